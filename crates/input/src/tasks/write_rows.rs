//! The table of `--csv --all-columns`: the user's own rows in a plan's order.

use std::borrow::Cow;
use std::io::{self, Write};

use brushplan_core::{Plan, spreadsheet_cell};

use super::{OwnRows, TaskFile};
use crate::text::spelling::letters;

impl TaskFile<'_> {
    /// Writes the file's own rows as CSV in the order of `plan`, each with its step in front.
    ///
    /// A step with no tasks is a row with only a color. Either-or tasks add a last column for the
    /// color of the step, and a machine with slots one for the slot.
    ///
    /// # Errors
    ///
    /// If `out` fails, or if the file is not a table and so has no [`layout`](Self::layout).
    pub fn write_rows(&self, plan: &Plan, mut out: impl Write) -> io::Result<()> {
        let no_rows = || io::Error::new(io::ErrorKind::InvalidInput, "the file is not a table");
        let (rows, problem) = (self.own_rows().ok_or_else(no_rows)?, self.problem());
        // A step whose tasks have no color would otherwise lose its own.
        let is_colorless = |tasks: &[_]| {
            !tasks.is_empty() && tasks.iter().all(|&task| problem.colors_of(task).is_empty())
        };
        let has_choices = problem.flexible_tasks().any(|task| problem.colors_of(task).len() > 1)
            || problem.has_machine() && plan.pickups().any(|step| is_colorless(step.tasks()));
        let has_slots = plan.pickups().any(|pickup| pickup.slot().is_some());
        let is_taken = |ours: &str| rows.headings.iter().any(|heading| letters(heading) == ours);

        // Excel takes a file for UTF-8 only by this mark. ASCII needs none, and scripts prefer none.
        let is_ascii = rows.table.places().text.is_ascii()
            && problem.colors().all(|color| problem.color_name(color).is_ascii());
        out.write_all(if is_ascii { "" } else { "\u{feff}" }.as_bytes())?;
        let slot_heading = if is_taken("slot") { "step slot" } else { "slot" };
        let last = [has_choices.then_some(OwnRows::STEP_COLOR), has_slots.then_some(slot_heading)];
        let headings = rows.headings.iter().map(String::as_str).chain(last.into_iter().flatten());
        write_row(&mut out, if is_taken("step") { "plan step" } else { "step" }, headings)?;

        for (step, pickup) in (1..).zip(plan.pickups()) {
            let (step, color) = (format!("{step}"), problem.color_name(pickup.color()));
            let slot = pickup.slot().map(|slot| slot.to_string());
            let last = [has_choices.then_some(color), slot.as_deref()];
            let only_color = pickup.tasks().is_empty().then(|| {
                let mut cells = vec![Cow::from(""); rows.headings.len()];
                cells[rows.color] = color.into();
                cells
            });
            for cells in pickup.tasks().iter().map(|&task| rows.cells(task)).chain(only_color) {
                let cells = cells.iter().map(|cell| &**cell);
                write_row(&mut out, &step, cells.chain(last.into_iter().flatten()))?;
            }
        }
        Ok(())
    }
}

fn write_row<'a>(
    out: &mut impl Write,
    step: &str,
    cells: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    out.write_all(step.as_bytes())?;
    for text in cells {
        // A dash or a negative number is no formula, and an apostrophe would spoil it for sums.
        let is_harmless =
            |rest: &str| rest.is_empty() || rest.parse::<f64>().is_ok_and(f64::is_finite);
        if text.strip_prefix('-').is_some_and(is_harmless) {
            write!(out, ",{text}")?;
        } else {
            write!(out, ",{}", spreadsheet_cell(text))?;
        }
    }
    out.write_all(b"\n")
}
