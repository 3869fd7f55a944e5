//! Finds the formulas of a sheet that were never worked out.
//!
//! A program that writes workbooks does not calculate them. It leaves the results out, or gives
//! every formula the result 0.

use super::Grid;
use crate::text::InputError;

/// What a file holds as the result of a formula.
#[derive(Clone, Copy)]
pub(super) enum SavedResult {
    Missing,
    Zero,
    Other,
}

/// Cells are a row and a column.
#[derive(Default)]
pub(super) struct Formulas {
    missing: Vec<(u32, u32)>,
    zeros: Vec<(u32, u32)>,
    has_other_results: bool,
}

impl Formulas {
    pub(super) fn add(&mut self, row: u32, column: u32, result: SavedResult) {
        match result {
            SavedResult::Missing => self.missing.push((row, column)),
            SavedResult::Zero => self.zeros.push((row, column)),
            SavedResult::Other => self.has_other_results = true,
        }
    }

    /// A lone 0 is believed, unless the workbook itself `asks_for_calculation`.
    pub(super) fn note_in(
        self,
        grid: &mut Grid,
        asks_for_calculation: bool,
    ) -> Result<(), InputError> {
        let mut cells = self.missing;
        if !self.has_other_results && (asks_for_calculation || self.zeros.len() > 1) {
            cells.extend(self.zeros);
        }
        cells.into_iter().try_for_each(|(row, column)| grid.note_uncalculated(row, column))
    }
}
