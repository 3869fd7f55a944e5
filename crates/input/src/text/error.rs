//! The errors and warnings of every reader, and the wording that their messages share.

use brushplan_core::{Finding, FindingKind, Location, Message, first_few};

use crate::layout::TableLayout;

/// A message quotes this many characters of the user's text.
const QUOTED_CHARS: usize = 60;

/// A message lists this many headings or sheets.
const LISTED_NAMES: usize = 30;

/// Why input was refused. The message gives the place, the cause and how to fix it.
///
/// ```
/// let error = brushplan::read_csv(b"id,color,after\ncoat,red,prime\n").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(error.to_string().contains("prime"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{finding}")]
pub struct InputError {
    finding: Finding,
    layout: Option<Box<TableLayout>>,
}

/// Something in a file that was left unread, or read in a way that its author should confirm.
pub type InputWarning = Finding;

impl InputError {
    /// The line, row or record of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.finding.line()
    }

    /// The sheets and headings that were found, if the fault is in a table of tasks.
    pub fn layout(&self) -> Option<&TableLayout> {
        self.layout.as_deref()
    }

    #[doc(hidden)]
    pub fn new(cause: impl Into<Message>) -> Self {
        Self::located(None, cause)
    }

    #[doc(hidden)]
    pub fn on_line(number: usize, cause: impl Into<Message>) -> Self {
        Self::located(Some(Location::line(number)), cause)
    }

    pub(super) fn located(location: Option<Location>, cause: impl Into<Message>) -> Self {
        Self { finding: FindingKind::BadInput.says(cause).at(location), layout: None }
    }

    /// An error at a byte offset. Lines are counted only here, so that good files never pay for it.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<Message>) -> Self {
        Self::on_line(line_at(text, offset), cause)
    }

    pub(crate) fn with_layout(self, layout: TableLayout) -> Self {
        Self { layout: Some(Box::new(layout)), ..self }
    }
}

impl From<InputError> for Finding {
    fn from(error: InputError) -> Self {
        error.finding
    }
}

/// The line of a byte offset. Lines end with LF, CRLF or CR.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| {
        bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    1 + (0..offset).filter(ends_line).count()
}

/// The user's text for a message: in quotes, cut short, and with no control character.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}

/// The names that are not empty, each in quotes, and cut short if they are many.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names = names.into_iter().filter(|name| !name.as_ref().is_empty());
    first_few(&Vec::from_iter(names), LISTED_NAMES, |name| quoted(name.as_ref()))
}
