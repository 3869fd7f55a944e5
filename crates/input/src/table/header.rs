//! Finds a table's header below any title, and its separator.

use std::borrow::Cow;

use super::Rows;
use crate::text::{is_space, offset_in};

/// The header is sought among this many lines that are not blank.
const TOP_LINES: usize = 100;

/// Rates a row, given with the rows below it.
type Score<'a> = dyn Fn(&[Cow<'_, str>], Rows<'_>) -> usize + 'a;

/// Tells a header from other rows. The first row with the highest score is the header.
pub struct HeaderTest<'a> {
    /// It is zero for a row that has nothing of a header.
    pub score: &'a Score<'a>,
    /// The score that ends the search.
    pub full: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) cells: Vec<String>,
    pub(super) place: usize,
    /// Where the next row begins.
    pub(super) end: usize,
    pub(super) separator: u8,
    pub(super) score: usize,
}

impl Header {
    /// Tries each separator on each line near the top.
    pub(super) fn in_text(text: &str, test: &HeaderTest<'_>) -> Self {
        let mut separators = vec![b',', b';', b'\t'];
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim_matches(is_space).is_empty());
        let mut best = Self::empty();
        for line in lines.take(TOP_LINES) {
            if let Some(separator) = declared_separator(line) {
                separators = vec![separator];
                continue;
            }
            for &separator in &separators {
                best.consider(Rows { text, offset: offset_in(text, line), separator }, test);
            }
            if best.score >= test.full {
                break;
            }
        }
        best
    }

    /// Tries the rows at `places` in a text that we wrote.
    pub(super) fn among(
        text: &str,
        places: impl Iterator<Item = usize>,
        test: &HeaderTest<'_>,
    ) -> Self {
        let mut best = Self::empty();
        for offset in places.take(TOP_LINES) {
            best.consider(Rows { text, offset, separator: b',' }, test);
            if best.score >= test.full {
                break;
            }
        }
        best
    }

    fn empty() -> Self {
        Self { cells: Vec::new(), place: 0, end: 0, separator: b',', score: 0 }
    }

    /// Becomes the next of `rows` if that is better. While nothing scores, the widest row is kept,
    /// so that a message can list what are probably the headings.
    fn consider(&mut self, mut rows: Rows<'_>, test: &HeaderTest<'_>) {
        let mut cells = Vec::new();
        let Ok(Some(place)) = rows.next(&mut cells) else { return };
        let score = (test.score)(&cells, rows);
        let is_wider = || {
            let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
            filled > self.cells.iter().filter(|cell| !cell.is_empty()).count()
        };
        if score > self.score || (self.score == 0 && is_wider()) {
            let cells = cells.into_iter().map(Cow::into_owned).collect();
            *self = Self { cells, place, end: rows.offset, separator: rows.separator, score };
        }
    }
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<u8> {
    let (word, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    let separator =
        rest.bytes().next().filter(|&byte| byte == b'\t' || byte.is_ascii_punctuation());
    separator.filter(|&byte| byte != b'"' && word.eq_ignore_ascii_case("sep"))
}
