//! A table whose headings repeat the colors of its rows.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::amounts::{Amount, is_amount};
use super::direction::Side;
use super::{Visit, color_key, direction};
use crate::table::Table;
use crate::text::spelling::means_nothing;
use crate::text::{InputError, Warnings, listed, quoted};

pub(super) struct Square<'a> {
    table: &'a Table<'a>,
    /// The column that names the rows.
    labels: usize,
    /// The headings of the columns after `labels`.
    headings: &'a [String],
    /// Which of those have a row. The others hold notes.
    has_row: Vec<bool>,
    /// The place of each row of costs.
    rows: Vec<usize>,
    side_of_rows: Side,
}

impl<'a> Square<'a> {
    /// Finds the rows and their direction. The headings stand `skew` columns left of their cells.
    pub(super) fn read(
        table: &'a Table<'a>,
        labels: usize,
        skew: usize,
        warnings: &mut Warnings<'_>,
    ) -> Result<Self, InputError> {
        let (corner, headings) = table.headings().split_at(labels + 1 - skew);
        let corner = corner.join(" ");
        table.refuse_uncalculated(table.header_place(), |column| column + skew > labels)?;
        let mut has_row: HashMap<_, _> =
            headings.iter().map(|heading| (color_key(table, heading), false)).collect();
        let mut label_of_rows = None;
        let (mut source, mut cells, mut rows) = (table.rows(), Vec::new(), Vec::new());
        while let Some(place) = source.next(&mut cells)? {
            table.refuse_uncalculated(place, |column| column == labels)?;
            let name = cells.get(labels).map_or("", |cell| cell);
            let costs = cells.get(labels + 1..).unwrap_or(&[]);
            if costs.iter().eq(headings) && name == corner.trim() {
                continue;
            }
            let key = color_key(table, name);
            let Some(seen) = has_row.get_mut(&*key).filter(|_| !name.is_empty()) else {
                if costs.iter().any(|cell| is_amount(cell)) {
                    let (name, headings) = (quoted(name), listed(headings));
                    let cause = format!(
                        "the row {name} has no column of that name; the headings are {headings}"
                    );
                    return Err(table.error(place, cause));
                }
                if rows.is_empty() {
                    label_of_rows = label_of_rows.or_else(|| direction::of_label(&cells.join(" ")));
                }
                continue;
            };
            *seen = true;
            rows.push(place);
            label_of_rows =
                label_of_rows.or_else(|| direction::of_label(&cells[..labels].join(" ")));
            let is_stray = |(at, cell): &(usize, &Cow<'_, str>)| {
                headings.get(*at).is_none_or(String::is_empty) && is_amount(cell)
            };
            if let Some((_, cell)) = costs.iter().enumerate().find(is_stray) {
                let cause = format!(
                    "{} stands under no color; write a decimal point, or put a cost with a comma in double quotes",
                    quoted(cell)
                );
                return Err(table.error(place, cause));
            }
        }
        // A word beside the rows says what they are more surely than the corner does.
        let side_of_rows = match label_of_rows {
            Some(side) => side,
            None => side_by_header(table, &corner, labels)?,
        };
        if side_of_rows == Side::To {
            let text =
                "as the labels say, each cost is read as from the column's color to the row's";
            warnings.add(table.header_place(), text);
        }
        let has_row = headings.iter().map(|heading| has_row[&*color_key(table, heading)]).collect();
        Ok(Self { table, labels, headings, has_row, rows, side_of_rows })
    }

    pub(super) fn visit(&self, visit: &mut Visit<'_>) -> Result<(), InputError> {
        let (table, first) = (self.table, self.labels + 1);
        let keys: Vec<_> = self.headings.iter().map(|heading| color_key(table, heading)).collect();
        for &place in &self.rows {
            let cells = table.row_at(place);
            let name = &*cells[self.labels];
            let key = color_key(table, name);
            // A zero on the diagonal is right even if it was never worked out.
            table.refuse_uncalculated(place, |column| {
                let at = column.wrapping_sub(first);
                self.has_row.get(at) == Some(&true)
                    && (keys[at] != key || cells.get(column).is_none_or(|cell| cell.is_empty()))
            })?;
            for (at, heading) in self.headings.iter().enumerate() {
                let mut cell = cells.get(first + at).map_or("", |cell| cell);
                if !self.has_row[at] && is_amount(cell) {
                    let fault = format!("the column {} has no row of that name", quoted(heading));
                    let cause = fault + "; add one, or remove the column";
                    return Err(table.error(table.header_place(), cause));
                } else if !self.has_row[at] {
                    continue;
                } else if keys[at] == key && is_blank(cell) {
                    cell = "0";
                }
                let (from, to) = match self.side_of_rows {
                    Side::From => (name, heading.as_str()),
                    Side::To => (heading.as_str(), name),
                };
                visit(Amount { from: Some(from), to, cell, place })?;
            }
        }
        Ok(())
    }
}

fn is_blank(cell: &str) -> bool {
    cell.is_empty() || means_nothing(cell) || matches!(cell, "x" | "X" | "×")
}

/// The side of the rows by the corner, or else by a label above the columns.
fn side_by_header(table: &Table<'_>, corner: &str, labels: usize) -> Result<Side, InputError> {
    let cells = table.row_at(table.header_place());
    let first_filled = cells.iter().find(|cell| !cell.is_empty());
    let is_indented = first_filled.is_some_and(|cell| table.indent(cell) > 0);
    let by_corner = direction::of_corner(corner.trim(), is_indented);
    let by_corner = by_corner.map_err(|cause| table.error(table.header_place(), cause))?;
    let by_label_above = || label_above_columns(table, labels).map(Side::opposite);
    Ok(by_corner.or_else(by_label_above).unwrap_or(Side::From))
}

fn label_above_columns(table: &Table<'_>, labels: usize) -> Option<Side> {
    let (mut rows, mut cells, mut side) = (table.rows_from(0), Vec::new(), None);
    while rows.next(&mut cells).ok()?? < table.header_place() {
        if cells.iter().any(|cell| !cell.is_empty()) {
            side = cells.iter().skip(labels + 1).find_map(|cell| direction::of_label(cell));
        }
    }
    side
}
