//! A table with a cost in each row.

use super::amounts::Amount;
use super::shape::Header;
use super::{Visit, shape};
use crate::table::Table;
use crate::text::spelling::words;
use crate::text::{InputError, Warnings, quoted};

/// The columns of the colors and of the cost.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) from: Option<usize>,
    pub(super) to: usize,
    pub(super) cost: usize,
    pub(super) header: Header,
}

impl List {
    fn is_read(self, column: usize) -> bool {
        [self.from, Some(self.to), Some(self.cost)].contains(&Some(column))
    }

    /// Where another column could hold the costs too, names it, or fails if it is the likelier one.
    pub(super) fn judge_other_amounts(
        self,
        table: &Table<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        let headings = table.headings();
        let others: Vec<_> = (0..headings.len())
            .filter(|&at| !self.is_read(at) && shape::may_head_costs(&headings[at]))
            .collect();
        let names_a_change = |at: usize| {
            words(&headings[at])
                .iter()
                .any(|word| ["setup", "changeover", "change"].contains(&&**word))
        };
        let likelier = others.iter().find(|&&at| names_a_change(at));
        let Some(&other) = likelier.or(others.first()) else { return Ok(()) };
        let is_plain = words(&headings[self.cost]).len() == 1 || names_a_change(self.cost);
        let [read, other] = [self.cost, other].map(|at| quoted(&headings[at]));
        if likelier.is_some() && !is_plain {
            let cause = format!(
                "both {read} and {other} could hold the costs; give the one that you mean the heading \"cost\""
            );
            return Err(table.places().error(table.header_place(), cause));
        }
        let text = format!(
            "the costs are read from {read}, and not {other}; remove the column that you do not mean"
        );
        warnings.add(table.header_place(), text);
        Ok(())
    }

    pub(super) fn visit(self, table: &Table<'_>, visit: &mut Visit<'_>) -> Result<(), InputError> {
        let Self { from, to, cost, header } = self;
        let is_headed = header != Header::None;
        let mut rows = if is_headed { table.rows() } else { table.rows_from(table.header_place()) };
        let (mut cells, headings) = (Vec::new(), table.headings());
        while let Some(place) = rows.next(&mut cells)? {
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
            table.refuse_uncalculated(place, |column| self.is_read(column))?;
            if cell(cost).is_empty() || (is_headed && cell(cost) == headings[cost]) {
                // A note or a repeated header. If a task has this color, the machine will miss it.
                continue;
            }
            let is_unheaded = |column: usize| headings.get(column).is_none_or(String::is_empty);
            let next = cell(cost + 1);
            let has_spilled = (is_unheaded(cost + 1) || cells.len() > headings.len())
                && next.starts_with(|c: char| c.is_ascii_digit());
            if table.is_text() && has_spilled {
                let cause = format!(
                    "{} follows the cost in a cell of its own; write a decimal point, or put the cost in double quotes",
                    quoted(next)
                );
                return Err(table.places().error(place, cause));
            }
            if cell(to).is_empty() || from.is_some_and(|from| cell(from).is_empty()) {
                return Err(table
                    .places()
                    .error(place, "a cost has no color; give each row its own"));
            }
            visit(Amount { from: from.map(cell), to: cell(to), cell: cell(cost), place })?;
        }
        Ok(())
    }
}
