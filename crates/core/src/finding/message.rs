//! A sentence in which settings and the words of the trade are still open.

use super::setting::{Setting, Suggestion};

/// Joins parts into a [`Message`]. A literal is a format string, and any other part is text, a
/// [`Term`], a [`Setting`] or a [`Suggestion`].
#[macro_export]
#[doc(hidden)]
macro_rules! message {
    (@part $text:literal) => { format!($text) };
    (@part $part:expr) => { $part };
    ($($part:expr),+ $(,)?) => {
        $crate::Message::default()$(.and($crate::message!(@part $part)))+
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Text(String),
    Term(Term),
    Setting(Suggestion),
}

/// Stands for the [trade](super::Trade)'s word of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Step,
    Change,
    Verb,
    Slot,
    Count { pickups: usize },
}

impl Message {
    #[must_use]
    pub fn and(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }
}

impl<Text: AsRef<str>> From<Text> for Message {
    fn from(text: Text) -> Self {
        Self(vec![Part::Text(text.as_ref().to_owned())])
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        Self(vec![Part::Term(term)])
    }
}

impl From<Suggestion> for Message {
    fn from(suggestion: Suggestion) -> Self {
        Self(vec![Part::Setting(suggestion)])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Suggestion::from(setting).into()
    }
}
