//! Splits a table into rows of trimmed cells.
//!
//! The `csv` crate would take `a, "b, c"` for three cells, and would let a quote that is never
//! closed swallow the tasks below it without a word.

use std::borrow::Cow;

use crate::text::{InputError, is_space};

/// A spreadsheet has 16,384 columns.
const MOST_COLUMNS: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub(super) text: &'a str,
    /// Where the next row begins.
    pub(super) offset: usize,
    /// An ASCII character.
    pub(super) separator: u8,
}

impl<'a> Rows<'a> {
    /// Fills `cells` with the next row, and gives its place.
    pub fn next(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<Option<usize>, InputError> {
        let row = self.offset;
        cells.clear();
        if row >= self.text.len() {
            return Ok(None);
        }
        while cells.len() < MOST_COLUMNS {
            cells.push(self.cell()?);
            let end = self.text.as_bytes().get(self.offset);
            self.offset += 1;
            if end != Some(&self.separator) {
                return Ok(Some(row));
            }
        }
        Err(InputError::at(self.text, row, format!("a row holds at most {MOST_COLUMNS} cells")))
    }

    /// Moves to the next separator or line end, and gives what lay before it.
    fn plain(&mut self) -> &'a str {
        let rest = &self.text[self.offset..];
        let ends = |byte| byte == self.separator || byte == b'\n' || byte == b'\r';
        let length = rest.bytes().position(ends).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn cell(&mut self) -> Result<Cow<'a, str>, InputError> {
        let plain = self.plain().trim_start_matches(is_space);
        if !plain.starts_with('"') {
            return Ok(plain.trim_end_matches(is_space).into());
        }
        let (text, open) = (self.text, self.offset - plain.len());
        let unclosed = || {
            let mend = "close it at the end of the cell, and write a quote inside a cell as \"\"";
            InputError::at(
                text,
                open,
                format!("a cell begins with a quote but does not end with one; {mend}"),
            )
        };
        let mut close = open + 1;
        loop {
            close += text[close..].find('"').ok_or_else(unclosed)?;
            if !text[close + 1..].starts_with('"') {
                break;
            }
            close += 2;
        }
        self.offset = close + 1;
        let (inside, after) = (&text[open + 1..close], self.plain().trim_end_matches(is_space));
        if after.is_empty() {
            let inside = inside.trim_matches(is_space);
            Ok(if inside.contains('"') {
                inside.replace("\"\"", "\"").into()
            } else {
                inside.into()
            })
        } else if inside.contains(['\n', '\r', char::from(self.separator)]) {
            Err(unclosed())
        } else {
            // A typed cell such as `"Big" door`.
            Ok(text[open..close + 1 + after.len()].into())
        }
    }
}
