//! The columns and rows that a written plan adds to the user's own, and which hold no tasks.

use std::borrow::Cow;

use crate::table::Table;

pub(crate) const STEP: &str = "plan step";
/// It gives the color of a step where the user's own cells do not.
pub(crate) const COLOR: &str = "step color";
pub(crate) const SLOT: &str = "step slot";
pub(crate) const CHANGEOVER: &str = "step changeover";

/// These stand in place of a step's number, in the rows around the steps.
pub(crate) const START: &str = "start";
pub(crate) const END: &str = "end";
pub(crate) const TOTAL: &str = "total";

pub(super) fn is_ours(heading: &str) -> bool {
    [STEP, COLOR, SLOT, CHANGEOVER].contains(&heading)
}

/// Whether a table is the output of `--csv --all-columns`, in which a step with no task is a row
/// with only its number and its color. No heading says so, and a routing may begin with a column
/// `step` too, so the rows must bear it out.
pub(super) fn has_bare_steps(table: &Table<'_>, colors: &[usize]) -> bool {
    let headings = table.headings();
    if !headings.first().is_some_and(|first| ["step", STEP].contains(&first.as_str()))
        || headings.iter().any(|heading| heading == CHANGEOVER)
    {
        return false;
    }
    let (mut rows, mut cells) = (table.rows(), Vec::new());
    let (mut last_step, mut was_bare) = (0, false);
    while let Ok(Some(_)) = rows.next(&mut cells) {
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        let is_bare = is_bare_step(&cells, colors);
        match cells[0].parse::<usize>() {
            Ok(step) if step == last_step + 1 || (step == last_step && !is_bare && !was_bare) => {
                (last_step, was_bare) = (step, is_bare);
            }
            _ => return false,
        }
    }
    !was_bare
}

pub(super) fn is_bare_step(cells: &[Cow<'_, str>], colors: &[usize]) -> bool {
    cells.iter().enumerate().skip(1).all(|(at, cell)| cell.is_empty() || colors.contains(&at))
}
