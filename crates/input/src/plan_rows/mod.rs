//! Gives the user's own rows back in a plan's order, as text or as a workbook.

mod text;
#[cfg(feature = "workbook")]
mod workbook;

use std::borrow::Cow;
use std::io;

use brushplan_core::{ColorId, Cost, Plan, Problem, TaskId};

use crate::tasks::{OwnRows, TaskFile, plan_columns};

/// A table with a row for each task, each step that has none, the start, the end and the total.
struct PlanRows<'a> {
    problem: &'a Problem,
    own: &'a OwnRows<'a>,
    lines: Vec<Line>,
    /// Whether the user's own cells leave the color of some line open.
    has_colors: bool,
    has_slots: bool,
}

#[derive(Clone, Copy, Default)]
struct Line {
    step: Step,
    task: Option<TaskId>,
    color: Option<ColorId>,
    slot: Option<usize>,
    /// Only the first line of a step has it.
    changeover: Option<Cost>,
}

#[derive(Clone, Copy, Default)]
enum Step {
    Start,
    Number(usize),
    End,
    #[default]
    Total,
}

impl Step {
    fn text(self) -> Cow<'static, str> {
        match self {
            Self::Start => plan_columns::START.into(),
            Self::Number(number) => number.to_string().into(),
            Self::End => plan_columns::END.into(),
            Self::Total => plan_columns::TOTAL.into(),
        }
    }
}

fn own_rows<'a>(file: &'a TaskFile<'_>) -> io::Result<&'a OwnRows<'a>> {
    file.own_rows()
        .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "the file is not a table"))
}

/// Whether the tasks of some step do not say which color it has.
fn has_choices(problem: &Problem, plan: &Plan) -> bool {
    let is_colorless = |tasks: &[_]| {
        !tasks.is_empty() && tasks.iter().all(|&task| problem.colors_of(task).is_empty())
    };
    problem.flexible_tasks().any(|task| problem.colors_of(task).len() > 1)
        || problem.has_machine() && plan.pickups().any(|step| is_colorless(step.tasks()))
}

impl<'a> PlanRows<'a> {
    fn new(file: &'a TaskFile<'_>, plan: &Plan) -> io::Result<Self> {
        let (problem, own) = (file.problem(), own_rows(file)?);
        let setup = problem.setup();
        let loaded = setup.map_or(&[][..], |setup| &setup.loaded);
        let has_slots = setup.is_some_and(|setup| setup.slots.is_some());
        let start = |(slot, &color)| Line {
            step: Step::Start,
            color: Some(color),
            slot: Some(slot),
            ..Line::default()
        };
        let mut lines: Vec<Line> = (1..).zip(loaded).map(start).collect();
        // Where changes are only counted, setting up an empty machine is none.
        let starts_free =
            loaded.is_empty() && !has_slots && setup.is_none_or(|setup| !setup.has_costs);
        for ((number, pickup), change) in (1..).zip(plan.pickups()).zip(problem.changeovers(plan)) {
            let mut line = Line {
                step: Step::Number(number),
                task: None,
                color: Some(pickup.color()),
                slot: change.slot(),
                changeover: Some(if number == 1 && starts_free {
                    Cost::ZERO
                } else {
                    change.cost()
                }),
            };
            if pickup.tasks().is_empty() {
                lines.push(line);
            }
            for &task in pickup.tasks() {
                lines.push(Line { task: Some(task), ..line });
                line.changeover = None;
            }
        }
        if let Some((color, change)) = problem.closing_changeover(plan) {
            let changeover = Some(change.cost());
            lines.push(Line {
                step: Step::End,
                task: None,
                color: Some(color),
                slot: change.slot(),
                changeover,
            });
        }
        let has_colors = has_choices(problem, plan) || lines.iter().any(|line| line.task.is_none());
        let total = lines.iter().filter_map(|line| line.changeover).sum();
        lines.push(Line { changeover: Some(total), ..Line::default() });
        Ok(Self { problem, own, lines, has_colors, has_slots })
    }

    fn headings(&self) -> Vec<&'a str> {
        let mut headings = vec![plan_columns::STEP];
        headings.extend(self.own.columns.headings.iter().map(String::as_str));
        headings.extend(self.has_colors.then_some(plan_columns::COLOR));
        headings.extend(self.has_slots.then_some(plan_columns::SLOT));
        headings.push(plan_columns::CHANGEOVER);
        headings
    }

    /// A cell for each heading.
    fn cells(&self, line: Line) -> Vec<Cow<'a, str>> {
        let mut cells = vec![line.step.text()];
        cells.extend(line.task.into_iter().flat_map(|task| self.own.cells(task)));
        cells.resize(1 + self.own.columns.headings.len(), "".into());
        if self.has_colors {
            cells.push(line.color.map_or("", |color| self.problem.color_name(color)).into());
        }
        if self.has_slots {
            cells.push(line.slot.map_or_else(String::new, |slot| slot.to_string()).into());
        }
        cells.push(line.changeover.map_or_else(String::new, |cost| cost.to_string()).into());
        cells
    }
}

/// For the printed sheet.
#[doc(hidden)]
impl TaskFile<'_> {
    pub fn own_headings(&self) -> Option<&[String]> {
        Some(&self.own_rows()?.columns.headings)
    }

    pub fn own_cells(&self, task: TaskId) -> Vec<Cow<'_, str>> {
        self.own_rows().map(|rows| rows.cells(task)).unwrap_or_default()
    }
}
