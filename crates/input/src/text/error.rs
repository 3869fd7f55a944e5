//! The errors and warnings of every reader, and the wording that their messages share.

use std::fmt;

use crate::layout::TableLayout;

/// A message quotes this many characters of the user's text.
const QUOTED_CHARS: usize = 60;

/// A message lists this many headings or sheets.
const LISTED_NAMES: usize = 30;

/// A line of text, a row of a sheet or a record of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// What comes before the number, such as `line`.
    pub(super) noun: String,
    pub(super) number: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.noun, self.number)
    }
}

fn write_located(f: &mut fmt::Formatter<'_>, at: Option<&Location>, text: &str) -> fmt::Result {
    match at {
        Some(location) => write!(f, "{location}: {text}"),
        None => f.write_str(text),
    }
}

/// Why input was refused. The message gives the place, the cause and how to fix it.
///
/// ```
/// let error = brushplan::read_csv(b"id,color,after\ncoat,red,prime\n").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(error.to_string().contains("prime"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(super) location: Option<Location>,
    cause: String,
    layout: Option<Box<TableLayout>>,
}

impl InputError {
    /// The line, row or record of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.number)
    }

    /// The sheets and headings that were found, if the fault is in a table of tasks.
    pub fn layout(&self) -> Option<&TableLayout> {
        self.layout.as_deref()
    }

    #[doc(hidden)]
    pub fn new(cause: impl Into<String>) -> Self {
        Self { location: None, cause: cause.into(), layout: None }
    }

    #[doc(hidden)]
    pub fn on_line(number: usize, cause: impl Into<String>) -> Self {
        Self { location: Some(Location { noun: "line".into(), number }), ..Self::new(cause) }
    }

    /// An error at a byte offset. Lines are counted only here, so that good files never pay for it.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::on_line(line_at(text, offset), cause)
    }

    pub(crate) fn with_layout(self, layout: TableLayout) -> Self {
        Self { layout: Some(Box::new(layout)), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_located(f, self.location.as_ref(), &self.cause)
    }
}

impl std::error::Error for InputError {}

/// Something in a file that was left unread, or read in a way that its author should confirm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputWarning {
    pub(super) location: Option<Location>,
    pub(super) text: String,
    pub(super) fix: Option<(&'static str, String)>,
}

impl InputWarning {
    /// The line, row or record that it concerns, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.number)
    }

    /// The flag and the value that it suggests, such as `("--after-column", "Gate")`.
    pub fn suggestion(&self) -> Option<(&'static str, &str)> {
        self.fix.as_ref().map(|(flag, value)| (*flag, value.as_str()))
    }

    #[doc(hidden)]
    pub fn new(text: impl Into<String>) -> Self {
        Self { location: None, text: text.into(), fix: None }
    }
}

impl fmt::Display for InputWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_located(f, self.location.as_ref(), &self.text)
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
    let mut names = names.into_iter().filter(|name| !name.as_ref().is_empty());
    let shown: Vec<_> =
        names.by_ref().take(LISTED_NAMES).map(|name| quoted(name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
