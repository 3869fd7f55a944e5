//! A plan's rows as text with separators.

use std::borrow::Cow;
use std::io::{self, Write};

use brushplan_core::{BETWEEN_VALUES, Plan, spreadsheet_cell};

use super::{PlanRows, has_choices, own_rows};
use crate::tasks::{TaskFile, plan_columns};
use crate::text::spelling::letters;

impl TaskFile<'_> {
    /// Writes the file's own rows in the order of `plan`, with each step's changeover and a total.
    ///
    /// Cells are parted by `separator`, or else as in the file. Both [`PlanTable`](crate::PlanTable)
    /// and [`Input`](crate::Input) read the result.
    ///
    /// # Errors
    ///
    /// If `out` fails, or if the file is not a table and so has no [`layout`](Self::layout).
    pub fn write_csv(
        &self,
        plan: &Plan,
        separator: Option<char>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let rows = PlanRows::new(self, plan)?;
        let separator = separator.unwrap_or(rows.own.table.separator());
        self.mark_as_utf8(&mut out)?;
        if ![',', ';', '\t'].contains(&separator) {
            writeln!(out, "sep={separator}")?;
        }
        write_row(&mut out, separator, rows.headings())?;
        for &line in &rows.lines {
            let mut cells = rows.cells(line);
            // Where lists are parted by semicolons, a spreadsheet takes 2.5 for the second of May.
            if let Some(changeover) = cells.last_mut().filter(|_| separator == ';') {
                *changeover = changeover.replace('.', ",").into();
            }
            write_row(&mut out, separator, cells)?;
        }
        Ok(())
    }

    /// Writes the file's own rows as CSV in the order of `plan`, each with its step in front.
    ///
    /// A step with no tasks is a row with only a color. Either-or tasks add a last column for the
    /// color of the step, and a machine with slots one for the slot.
    ///
    /// # Errors
    ///
    /// If `out` fails, or if the file is not a table and so has no [`layout`](Self::layout).
    pub fn write_rows(&self, plan: &Plan, mut out: impl Write) -> io::Result<()> {
        let (rows, problem) = (own_rows(self)?, self.problem());
        let (own_headings, colors) = (&rows.columns.headings, &rows.columns.colors);
        let has_choices = has_choices(problem, plan);
        let has_slots = plan.pickups().any(|pickup| pickup.slot().is_some());
        let is_taken = |ours: &str| own_headings.iter().any(|heading| letters(heading) == ours);

        self.mark_as_utf8(&mut out)?;
        let mut headings = vec![if is_taken("step") { plan_columns::STEP } else { "step" }];
        headings.extend(own_headings.iter().map(String::as_str));
        headings.extend(has_choices.then_some(plan_columns::COLOR));
        headings.extend(has_slots.then_some(if is_taken("slot") {
            plan_columns::SLOT
        } else {
            "slot"
        }));
        write_row(&mut out, ',', headings)?;

        for (step, pickup) in (1..).zip(plan.pickups()) {
            let (step, color) = (format!("{step}"), problem.color_name(pickup.color()));
            let slot = pickup.slot().map(|slot| slot.to_string());
            let last = [has_choices.then_some(color), slot.as_deref()];
            let only_color = pickup.tasks().is_empty().then(|| {
                let mut cells = vec![Cow::from(""); own_headings.len()];
                let values = color.splitn(colors.len(), BETWEEN_VALUES);
                colors.iter().zip(values).for_each(|(&at, value)| cells[at] = value.into());
                cells
            });
            for cells in pickup.tasks().iter().map(|&task| rows.cells(task)).chain(only_color) {
                let cells = [&*step].into_iter().chain(cells.iter().map(|cell| &**cell));
                write_row(&mut out, ',', cells.chain(last.into_iter().flatten()))?;
            }
        }
        Ok(())
    }

    /// Excel takes a file for UTF-8 only by this mark. ASCII needs none, and scripts prefer none.
    fn mark_as_utf8(&self, out: &mut impl Write) -> io::Result<()> {
        let is_ascii = own_rows(self)?.table.places().text.is_ascii()
            && self.problem().colors().all(|color| self.problem().color_name(color).is_ascii());
        out.write_all(if is_ascii { "" } else { "\u{feff}" }.as_bytes())
    }
}

fn write_row(
    out: &mut impl Write,
    separator: char,
    cells: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    for (place, text) in cells.into_iter().enumerate() {
        if place > 0 {
            write!(out, "{separator}")?;
        }
        // A dash or a negative number is no formula, and an apostrophe would spoil it for sums.
        let is_harmless = |rest: &str| {
            let rest = if separator == ';' { &rest.replace(',', ".") } else { rest };
            rest.is_empty() || rest.parse::<f64>().is_ok_and(f64::is_finite)
        };
        match text.as_ref() {
            text if text.strip_prefix('-').is_some_and(is_harmless) => write!(out, "{text}")?,
            text => match spreadsheet_cell(text) {
                cell if cell.contains(separator) && !cell.starts_with('"') => {
                    write!(out, "\"{cell}\"")?
                }
                cell => write!(out, "{cell}")?,
            },
        }
    }
    out.write_all(b"\n")
}
