//! What the readers share: decoding, spelling, places, limits and messages.

mod error;
pub(crate) mod json;
pub(crate) mod places;
pub(crate) mod spelling;

use std::borrow::Cow;

pub use error::{InputError, InputWarning, quoted};
pub(crate) use error::{line_at, listed};
pub(crate) use places::{Places, Warnings};

/// The most tasks that a reader takes for one problem.
pub(crate) const MOST_TASKS: usize = 10_000_000;

/// The most rules that a reader takes for one problem.
pub(crate) const MOST_RULES: usize = 50_000_000;

/// DOS programs end a text file with this.
const CTRL_Z: char = '\u{1a}';

/// Follows a byte-order mark, and otherwise reads UTF-8. `advice` says how to save the file.
pub fn decode<'a>(bytes: &'a [u8], advice: &str) -> Result<Cow<'a, str>, InputError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(InputError::new(format!("this is a binary file, not text; {advice}")));
    }
    if malformed {
        let place = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("the text is not valid {}; {advice}", encoding.name());
        return Err(InputError::at(&text, place, cause));
    }
    Ok(text)
}

/// Drops the blank end of a text, with any closing Ctrl-Z.
pub(crate) fn trim_end(text: &str) -> &str {
    text.trim_end_matches(|c| is_space(c) || c == CTRL_Z)
}

/// The lines that are not blank.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.chars().all(is_space))
}

/// White space, including the invisible kinds that come along from a web page.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Where `part`, a slice of `text`, begins in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
