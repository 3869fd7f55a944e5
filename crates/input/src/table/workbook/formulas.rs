//! Finds the formulas of a sheet that were never worked out.
//!
//! A program that writes workbooks does not calculate them. It leaves the results out, or gives
//! every formula the result 0.

use calamine::Data;

use super::{Grid, shown};
use crate::text::InputError;

/// Cells are a row and a column.
#[derive(Default)]
pub(super) struct Formulas {
    missing: Vec<(u32, u32)>,
    zeros: Vec<(u32, u32)>,
    has_other_results: bool,
}

impl Formulas {
    /// `result` is what the file holds for the formula.
    pub(super) fn add(&mut self, row: u32, column: u32, result: &Data) {
        if *result == Data::Empty {
            self.missing.push((row, column));
        } else if shown::seconds(result) == Some(0.0) || shown::bare(result) == "0" {
            self.zeros.push((row, column));
        } else {
            self.has_other_results = true;
        }
    }

    /// A lone 0 is believed, unless the workbook itself `is_stale` by its own word.
    pub(super) fn note_in(self, grid: &mut Grid, is_stale: bool) -> Result<(), InputError> {
        let mut cells = self.missing;
        if !self.has_other_results && (is_stale || self.zeros.len() > 1) {
            cells.extend(self.zeros);
        }
        cells.into_iter().try_for_each(|(row, column)| grid.note_uncalculated(row, column))
    }
}
