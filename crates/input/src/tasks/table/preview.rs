//! Gathers the [`Preview`] of a table.

use super::unused::{Subject, subject};
use crate::layout::{ColumnPreview, Preview};
use crate::table::{LIST_MARK, Table};
use crate::text::spelling::means_nothing;

/// Enough rows below the headings to see what the columns hold, or to find the true headings.
const ROWS_BELOW: usize = 5;
const MOST_COLUMNS: usize = 100;
const MOST_VALUES: usize = 40;
const LONGEST_CELL: usize = 60;

pub(super) fn preview(table: &Table<'_>) -> Preview {
    let (places, header) = (table.places(), table.header_place());
    let blank = |heading: &String| ColumnPreview {
        values: Some(Vec::new()),
        has_digits: true,
        may_rank: matches!(subject(heading), Some(Subject::Due | Subject::Priority)),
        may_select: matches!(subject(heading), Some(Subject::Status | Subject::Machine)),
    };
    let mut columns = Vec::from_iter(table.headings().iter().take(MOST_COLUMNS).map(blank));
    let (mut source, mut cells, mut rows, mut below) =
        (table.rows_from(0), Vec::new(), Vec::new(), 0);
    // The reader names any fault.
    while let Some(place) = source.next(&mut cells).unwrap_or(None) {
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        below += usize::from(place > header);
        if below <= ROWS_BELOW {
            let shown = cells.iter().take(MOST_COLUMNS).map(|cell| {
                cell.trim_start_matches(LIST_MARK)
                    .replace(LIST_MARK, "; ")
                    .chars()
                    .take(LONGEST_CELL)
                    .collect()
            });
            rows.push((places.locate(place).number, shown.collect()));
        }
        for (column, cell) in
            columns.iter_mut().zip(&cells).filter(|own| place > header && !own.1.is_empty())
        {
            column.has_digits &= cell.contains(|c: char| c.is_ascii_digit()) || means_nothing(cell);
            if let Some(values) = &mut column.values
                && !values.iter().any(|value| value == cell)
            {
                values.push(cell.to_string());
                column.values.take_if(|values| values.len() > MOST_VALUES);
            }
        }
    }
    let header_row = places.locate(header).number;
    Preview { rows, header_row, columns, has_hidden_rows: !table.hidden.is_empty() }
}
