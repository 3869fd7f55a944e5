//! A table with a cost in each row.

use brushplan_core::ANY;

use super::Visit;
use super::amounts::Amount;
use crate::table::Table;
use crate::text::spelling::{has_word, letters, words};
use crate::text::{InputError, Warnings, quoted};

/// An earlier group wins over a later one.
pub(super) const COST_WORDS: [&[&str]; 2] = [
    &["cost", "costs"],
    &["minutes", "min", "mins", "seconds", "sec", "hours", "time", "price", "setup", "changeover"],
];

const MACHINE: &[&str] = &["machine", "line", "resource", "workcenter", "workcentre", "maschine"];

/// What the first row of a list is. The number is its score as a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeaderKind {
    /// The row holds the first cost.
    None = 1,
    /// It has jobs or operations too.
    Routing,
    /// We do not know the headings, but there are only two.
    Unknown,
    Known,
}

/// The columns of the colors and of the cost.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) attribute: Option<usize>,
    pub(super) from: Option<usize>,
    pub(super) to: usize,
    pub(super) cost: usize,
    pub(super) header: HeaderKind,
}

impl List {
    fn is_read(self, column: usize) -> bool {
        [self.attribute, self.from, Some(self.to), Some(self.cost)].contains(&Some(column))
    }

    /// Where another column could hold the costs too, names it, or fails if it is the likelier one.
    pub(super) fn judge_other_amounts(
        self,
        table: &Table<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        let headings = table.headings();
        let others: Vec<_> = (0..headings.len())
            .filter(|&at| !self.is_read(at) && has_word(&headings[at], &COST_WORDS.concat()))
            .collect();
        let names_a_change =
            |at: usize| has_word(&headings[at], &["setup", "changeover", "change"]);
        let likelier = others.iter().find(|&&at| names_a_change(at));
        let Some(&other) = likelier.or(others.first()) else { return Ok(()) };
        let is_plain = words(&headings[self.cost]).len() == 1 || names_a_change(self.cost);
        let [read, other] = [self.cost, other].map(|at| quoted(&headings[at]));
        if likelier.is_some() && !is_plain {
            let cause = format!(
                "both {read} and {other} could hold the costs; give the one that you mean the heading \"cost\""
            );
            return Err(table.error(table.header_place(), cause));
        }
        let text = format!(
            "the costs are read from {read}, and not {other}; remove the column that you do not mean"
        );
        warnings.add(table.header_place(), text);
        Ok(())
    }

    pub(super) fn visit(self, table: &Table<'_>, visit: &mut Visit<'_>) -> Result<(), InputError> {
        let Self { attribute, from, to, cost, header } = self;
        let is_headed = header != HeaderKind::None;
        let mut rows = if is_headed { table.rows() } else { table.rows_from(table.header_place()) };
        let (mut cells, headings) = (Vec::new(), table.headings());
        let (mut last_attribute, mut first_gap, mut has_wildcard) = (String::new(), None, false);
        let is_machine = |at: &usize| MACHINE.contains(&letters(&headings[*at]).as_str());
        let machines = (0..headings.len()).filter(|&at| !self.is_read(at)).find(is_machine);
        let mut machine = None;
        while let Some(place) = rows.next(&mut cells)? {
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
            table.refuse_uncalculated(place, |column| self.is_read(column))?;
            if is_headed && cell(cost) == headings[cost] {
                continue;
            }
            // An attribute that is named once holds for the rows below it.
            if let Some(name) = attribute.map(cell).filter(|name| !name.is_empty()) {
                name.clone_into(&mut last_attribute);
            }
            let (left, taken) = (from.map(cell), cell(to));
            if cell(cost).is_empty() {
                // It may be a note. If a task has this color, the machine will miss it.
                if left.is_some_and(|left| !left.is_empty() && left != taken) && !taken.is_empty() {
                    first_gap.get_or_insert(place);
                }
                continue;
            }
            if let Some(own) = machines.filter(|_| from.is_some()).map(cell)
                && !own.is_empty()
                && let first = machine.get_or_insert_with(|| own.to_owned())
                && first != own
            {
                let [first, own] = [first, own].map(quoted);
                let cause = format!(
                    "the table has costs for both {first} and {own}; keep only the rows of the machine that you plan"
                );
                return Err(table.error(place, cause));
            }
            has_wildcard |= left == Some(ANY) || taken == ANY;
            let is_unheaded = |column: usize| headings.get(column).is_none_or(String::is_empty);
            let next = cell(cost + 1);
            let has_spilled = (is_unheaded(cost + 1) || cells.len() > headings.len())
                && next.starts_with(|c: char| c.is_ascii_digit());
            if table.is_text() && has_spilled {
                let cause = format!(
                    "{} follows the cost in a cell of its own; write a decimal point, or put the cost in double quotes",
                    quoted(next)
                );
                return Err(table.error(place, cause));
            }
            if cell(to).is_empty() || from.is_some_and(|from| cell(from).is_empty()) {
                return Err(table.error(place, "a cost has no color; give each row its own"));
            }
            let attribute = attribute.map(|_| last_attribute.as_str());
            if attribute == Some("") {
                return Err(table.error(place, "the first cost names no attribute, such as Color"));
            }
            visit(Amount { attribute, from: left, to: taken, cell: cell(cost), place })?;
        }
        let cause = "this change has no cost, so a row with * would price it; write 0 if it is free, or X if it is forbidden";
        first_gap.filter(|_| has_wildcard).map_or(Ok(()), |place| Err(table.error(place, cause)))
    }
}
