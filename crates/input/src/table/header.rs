//! Finds a table's header below any title, and its separator.

use std::borrow::Cow;

use super::Rows;
use crate::text::{filled_lines, offset_in};

/// The header is sought among this many lines that are not blank.
pub(super) const TOP_LINES: usize = 100;

/// Rates a row, given with the rows below it.
type Score<'a> = dyn Fn(&[Cow<'_, str>], Rows<'_>) -> usize + 'a;

/// Tells a header from other rows. The first row with the highest score is the header.
pub struct HeaderTest<'a> {
    /// It is zero for a row that has nothing of a header.
    pub score: &'a Score<'a>,
    /// The score that ends the search.
    pub full: usize,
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
                None => candidates.extend(separators.iter().map(rows)),
            }
        }
        Self::among(candidates.into_iter(), test)
    }

    /// The best of the rows with which the `candidates` begin. While nothing scores, the widest is
    /// kept, so that a message can list what are probably the headings.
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
            let width = cells.iter().filter(|cell| !cell.is_empty()).count();
            if score > best.score || (best.score == 0 && width > best_width) {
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
