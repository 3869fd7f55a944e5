//! Finds a table's header below any title, and its separator.

use std::borrow::Cow;

use super::Rows;
use crate::text::{filled_lines, line_at, offset_in};

/// The header is sought among this many lines that are not blank.
pub(super) const TOP_LINES: usize = 100;

/// Rates a row, given with the rows below it.
type Score<'a> = dyn Fn(&[Cow<'_, str>], Rows<'_>) -> usize + 'a;

/// Tells a header from other rows. The first row with the highest score is the header.
pub struct HeaderTest<'a> {
    /// It is zero for a row that has nothing of a header.
    pub(super) score: &'a Score<'a>,
    /// The score that ends the search.
    pub(super) full: usize,
    /// The number of the only line or row that may be the header.
    pub(crate) row: Option<usize>,
    /// Whether a sheet keeps an empty column between tables that stand side by side.
    pub(crate) keeps_gaps: bool,
}

impl<'a> HeaderTest<'a> {
    pub fn new(score: &'a Score<'a>, full: usize) -> Self {
        Self { score, full, row: None, keeps_gaps: false }
    }

    pub(super) fn allows(&self, number: impl FnOnce() -> usize) -> bool {
        self.row.is_none_or(|row| row == number())
    }
}

#[derive(Clone, Debug, Default)]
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
        let (mut separators, mut candidates) = (vec![b',', b';', b'\t'], Vec::new());
        for line in filled_lines(text).take(TOP_LINES) {
            let rows = |&separator: &u8| Rows { text, offset: offset_in(text, line), separator };
            match declared_separator(line) {
                Some(separator) => separators = vec![separator],
                None if !test.allows(|| line_at(text, offset_in(text, line))) => {}
                None => candidates.extend(separators.iter().map(rows)),
            }
        }
        Self::among(candidates.into_iter(), test)
    }

    /// The best of the rows with which the `candidates` begin. While nothing scores, the first wide
    /// row of words is kept, so that a message can list what are probably the headings.
    pub(super) fn among<'a>(
        candidates: impl Iterator<Item = Rows<'a>>,
        test: &HeaderTest<'_>,
    ) -> Self {
        let mut best = Self { separator: b',', ..Self::default() };
        let mut best_width = 0;
        for mut rows in candidates {
            let mut cells = Vec::new();
            let Ok(Some(place)) = rows.next(&mut cells) else { continue };
            let score = (test.score)(&cells, rows);
            let is_word = |cell: &&Cow<'_, str>| cell.starts_with(|c: char| !c.is_ascii_digit());
            let width = 1 + 2 * cells.iter().filter(is_word).count();
            // A note beside one row makes it only a little wider than the header.
            if score > best.score || (best.score == 0 && 3 * width > 4 * best_width) {
                let cells = cells.into_iter().map(Cow::into_owned).collect();
                best = Self { cells, place, end: rows.offset, separator: rows.separator, score };
                best_width = width;
            }
            if best.score >= test.full {
                break;
            }
        }
        best
    }
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<u8> {
    let (word, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    let separator =
        rest.bytes().next().filter(|&byte| byte == b'\t' || byte.is_ascii_punctuation());
    separator.filter(|&byte| byte != b'"' && word.eq_ignore_ascii_case("sep"))
}
