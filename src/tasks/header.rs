//! Finds a table's header, its separator and its columns.

use std::borrow::Cow;

use super::cells::Rows;
use super::spelling::{letters, rule_word_near};
use crate::input::{InputError, is_space, offset_in, quoted};

/// The header is sought among this many lines that are not blank.
const TOP_LINES: usize = 100;

/// The headings of one column, as [`letters`] gives them. An earlier group wins over a later one.
type Headings = &'static [&'static [&'static str]];

const ID: Headings = &[&["id"], &["task", "name"], &["taskid", "taskname"]];
const COLOR: Headings = &[&["color"], &["colour", "tool", "class"]];
const AFTER: Headings =
    &[&["after"], &["predecessors", "dependson"], &["predecessor", "dependencies"]];
const STRICTLY_AFTER: Headings = &[&["strictlyafter"]];

/// Whether `word` is a heading that tables may have for `after`.
pub(super) fn means_after(word: &str) -> bool {
    AFTER.iter().any(|group| group.contains(&letters(word).as_str()))
}

pub(super) struct Columns {
    pub(super) id: usize,
    pub(super) color: usize,
    /// The columns of rules, and whether they are strict.
    pub(super) rules: Vec<(usize, bool)>,
    /// A cell from here on can only have spilled out of another.
    pub(super) width: usize,
    /// The cells of the header, with the empty ones.
    pub(super) cells: usize,
}

/// A row that may be the header.
struct Candidate<'a> {
    place: usize,
    cells: Vec<Cow<'a, str>>,
    letters: Vec<String>,
    below: Rows<'a>,
}

/// The columns, and the rows below the header. The header is the first row that, with some
/// separator, names the most of the columns that we need.
pub(super) fn find(text: &str) -> Result<(Columns, Rows<'_>), InputError> {
    let mut separators = vec![b',', b';', b'\t'];
    let mut best: Option<Candidate<'_>> = None;
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_matches(is_space).is_empty());
    for line in lines.take(TOP_LINES) {
        if let Some(separator) = declared_separator(line) {
            separators = vec![separator];
            continue;
        }
        for &separator in &separators {
            let (mut below, mut cells) =
                (Rows { text, offset: offset_in(text, line), separator }, Vec::new());
            let Ok(Some(place)) = below.next(&mut cells) else { continue };
            let letters = cells.iter().map(|cell| letters(cell)).collect();
            let row = Candidate { place, cells, letters, below };
            if row.score() > best.as_ref().map_or(0, Candidate::score) {
                best = Some(row);
            }
        }
        if best.as_ref().is_some_and(|row| row.score() == 3) {
            break;
        }
    }
    let header = best
        .ok_or_else(|| InputError::new("there is no header; begin with the row id,color,after"))?;
    let columns = header.columns().map_err(|cause| InputError::at(text, header.place, cause))?;
    Ok((columns, header.below))
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<u8> {
    let (word, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    let separator =
        rest.bytes().next().filter(|&byte| byte == b'\t' || byte.is_ascii_punctuation());
    separator.filter(|&byte| byte != b'"' && word.eq_ignore_ascii_case("sep"))
}

impl Candidate<'_> {
    fn headed(&self, group: &[&str]) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&column| group.contains(&self.letters[column].as_str()))
    }

    fn score(&self) -> usize {
        let has =
            |headings: Headings| headings.iter().any(|group| self.headed(group).next().is_some());
        [has(ID), has(COLOR), has(AFTER) || has(STRICTLY_AFTER)]
            .into_iter()
            .filter(|&has| has)
            .count()
    }

    fn column(&self, headings: Headings, ours: &str) -> Result<Option<usize>, String> {
        for group in headings {
            let mut columns = self.headed(group);
            let Some(first) = columns.next() else { continue };
            let Some(second) = columns.next() else { return Ok(Some(first)) };
            let (first, second) = (quoted(&self.cells[first]), quoted(&self.cells[second]));
            return Err(format!(
                "both {first} and {second} could be the {ours} column; give the heading \"{ours}\" to just one"
            ));
        }
        Ok(None)
    }

    fn columns(&self) -> Result<Columns, String> {
        for (cell, letters) in self.cells.iter().zip(&self.letters) {
            if let Some(meant) =
                rule_word_near(cell).filter(|meant| meant.replace('_', "") != *letters)
            {
                return Err(format!(
                    "the heading {} would be ignored; did you mean \"{meant}\"?",
                    quoted(cell)
                ));
            }
        }
        let missing = |ours: &str| {
            format!("the header has no \"{ours}\" column; it needs id, color and after")
        };
        let id = self.column(ID, "id")?.ok_or_else(|| missing("id"))?;
        let color = self.column(COLOR, "color")?.ok_or_else(|| missing("color"))?;
        let after = self.column(AFTER, "after")?.map(|column| (column, false));
        let strict = self.column(STRICTLY_AFTER, "strictly_after")?.map(|column| (column, true));
        let rules: Vec<_> = after.into_iter().chain(strict).collect();
        let last_rule =
            rules.iter().map(|&(column, _)| column).max().ok_or_else(|| missing("after"))?;
        // Below an empty heading stand notes, unless they could be the rest of a list of ids.
        let ends_with_rules = self.cells[last_rule + 1..].iter().all(|cell| cell.is_empty());
        let width = if ends_with_rules { last_rule + 1 } else { self.cells.len() };
        Ok(Columns { id, color, rules, width, cells: self.cells.len() })
    }
}
