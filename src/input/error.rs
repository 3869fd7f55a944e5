//! The error of every reader, and the wording that their messages share.

use std::fmt;

/// A message quotes this many characters of the user's text.
const QUOTED_CHARS: usize = 60;

/// Why input was refused. The message gives the line, the cause and the likely mend.
///
/// ```
/// let error = brushplan::read_csv(b"id,color,after\ncoat,red,prime\n").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(error.to_string().contains("prime"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    line: Option<usize>,
    cause: String,
}

impl InputError {
    /// The line of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// An error at a byte offset. Lines are counted only here, so that good files never pay for it.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::on_line(line_at(text, offset), cause)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for InputError {}

/// The line of a byte offset. Lines end with LF, CRLF or CR.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| {
        bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    1 + (0..offset).filter(ends_line).count()
}

/// The user's text for a message: in quotes, cut short, and with no control character.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}
