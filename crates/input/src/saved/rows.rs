//! Reads a table as a plan that does its rows in their order.
//!
//! The numbers of the steps are not read, since they are stale once a row has been moved.

use std::borrow::Cow;

use brushplan_check::check;
use brushplan_core::{BETWEEN_VALUES, ColorId, FindingKind, Plan, Problem, TaskId};
use hashbrown::HashMap;

use super::{Rejection, by_name};
use crate::table::{HeaderTest, Table};
use crate::tasks::{OwnRows, TaskFile, plan_columns};
use crate::text::spelling::{canonical, letters};
use crate::text::{InputError, MOST_TASKS, listed, quoted};

/// A plan as `brushplan solve` saves it with `-o` or `--csv`, perhaps with its rows moved by hand.
///
/// ```
/// use brushplan::{Input, PlanTable, ReadOptions};
///
/// let tasks = b"id,color,after\ndoor,red,\nsign,blue,\ngate,red,";
/// let Input::Tasks(file) = Input::read("job.csv", tasks, &ReadOptions::new())? else { panic!() };
/// let moved = b"step,id,color,after\n1,door,red,\n2,sign,blue,\n1,gate,red,";
/// assert_eq!(PlanTable::read(moved, &file)?.replay()?.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlanTable<'a> {
    problem: &'a Problem,
    /// The rows, or the first that stands for nothing in the problem.
    entries: Result<Vec<Entry>, Rejection>,
}

/// What one row says. It has a task, a color or both.
#[derive(Clone, Copy, Debug)]
struct Entry {
    task: Option<TaskId>,
    color: Option<ColorId>,
}

/// The columns of a plan: the user's own, or else the color and the task that `--csv` gives.
struct Shape<'a> {
    problem: &'a Problem,
    own: Option<&'a OwnRows<'a>>,
    headings: Vec<String>,
    keys: Vec<usize>,
    colors: Vec<usize>,
}

/// A row of the plan, with its cells in the order of a [`Shape`].
struct Row {
    place: usize,
    cells: Vec<String>,
    step_color: String,
    task: Option<TaskId>,
    has_no_task: bool,
    /// Where tasks have no names, a row with only a color is a step with no task if none is left for it.
    may_have_no_task: bool,
}

/// A cell without what a trip through a spreadsheet may add or drop.
fn loose(cell: &str) -> String {
    let cell = canonical(cell).replace('\'', "");
    let digits = cell.trim_start_matches('0');
    if digits.is_empty() && !cell.is_empty() { "0".into() } else { digits.into() }
}

impl<'a> Shape<'a> {
    fn all(file: &'a TaskFile<'_>) -> Vec<Self> {
        let problem = file.problem();
        let own = file.own_rows().map(|rows| Self {
            problem,
            own: Some(rows),
            headings: rows.columns.headings.clone(),
            keys: rows.columns.keys.clone(),
            colors: rows.columns.colors.clone(),
        });
        let headings = vec!["color".into(), "task".into()];
        let plain = Self { problem, own: None, headings, keys: vec![1], colors: vec![0] };
        own.into_iter().chain([plain]).collect()
    }

    /// Where each of our columns is among `headings`, if the keys are there.
    fn columns<S: AsRef<str>>(&self, headings: &[S]) -> Option<Vec<Option<usize>>> {
        let mut free: HashMap<String, Vec<usize>> = HashMap::new();
        for (column, heading) in headings.iter().enumerate().rev() {
            free.entry(loose(heading.as_ref())).or_default().push(column);
        }
        let found: Vec<_> =
            self.headings.iter().map(|heading| free.get_mut(&loose(heading))?.pop()).collect();
        self.keys.iter().all(|&key| found[key].is_some()).then_some(found)
    }

    fn cells(&self, task: TaskId) -> Vec<Cow<'a, str>> {
        self.own.map_or_else(
            || vec!["".into(), self.problem.task_name(task).into()],
            |own| own.cells(task),
        )
    }

    /// The color that a row's own cells give.
    fn color_in<S: AsRef<str>>(&self, cells: &[S]) -> String {
        let values = self.colors.iter().map(|&at| cells[at].as_ref()).filter(|own| !own.is_empty());
        Vec::from_iter(values).join(BETWEEN_VALUES)
    }

    fn rows(&self, table: &Table<'_>, columns: &[Option<usize>]) -> Result<Vec<Row>, InputError> {
        let headings = table.headings();
        let step_color = headings.iter().rposition(|heading| heading == plan_columns::COLOR);
        let has_steps = !columns.contains(&Some(0))
            && headings.first().is_some_and(|first| letters(first).ends_with("step"));
        let job = self.own.and_then(|own| own.columns.job);
        let (mut source, mut cells, mut rows) = (table.rows(), Vec::new(), Vec::<Row>::new());
        while let Some(place) = source.next(&mut cells)? {
            table.refuse_uncalculated(place, |at| {
                self.keys.iter().any(|&key| columns[key] == Some(at))
            })?;
            let cell = |column: Option<usize>| cells.get(column?).map(|cell| cell.to_string());
            let mut ours: Vec<_> =
                columns.iter().map(|&column| cell(column).unwrap_or_default()).collect();
            let mut names = self.keys.iter().filter(|key| !self.colors.contains(key)).peekable();
            let has_names = names.peek().is_some();
            let is_unnamed = names.all(|&key| ours[key].is_empty());
            let step_color = cell(step_color).unwrap_or_default();
            let has_color = !self.color_in(&ours).is_empty();
            let is_step = ![plan_columns::START, plan_columns::END].contains(&&*cells[0]);
            if is_unnamed && !has_color && (step_color.is_empty() || !is_step) {
                continue;
            } else if rows.len() == 2 * MOST_TASKS {
                return Err(table.error(place, "the plan has more rows than any problem"));
            }
            if let (Some(job), Some(above)) = (job.filter(|&job| ours[job].is_empty()), rows.last())
            {
                ours[job].clone_from(&above.cells[job]);
            }
            let has_no_task = is_unnamed && (!has_color || has_names && has_steps);
            let is_bare =
                |(at, cell): (usize, &String)| cell.is_empty() || self.colors.contains(&at);
            let may_have_no_task = has_steps && !has_names && ours.iter().enumerate().all(is_bare);
            rows.push(Row {
                place,
                cells: ours,
                step_color,
                task: None,
                has_no_task,
                may_have_no_task,
            });
        }
        Ok(rows)
    }

    /// Gives the rows that have no task yet the first free one that agrees with them in `columns`.
    fn match_tasks(&self, rows: &mut [Row], columns: &[usize], form: impl Fn(&str) -> String) {
        let mut is_taken = vec![false; self.problem.tasks().len()];
        rows.iter().filter_map(|row| row.task).for_each(|task| is_taken[task.index()] = true);
        let mut free: HashMap<Vec<String>, Vec<TaskId>> = HashMap::new();
        for task in self.problem.tasks().rev().filter(|task| !is_taken[task.index()]) {
            let cells = self.cells(task);
            let key = columns.iter().map(|&at| form(&cells[at])).collect();
            free.entry(key).or_default().push(task);
        }
        for row in rows.iter_mut().filter(|row| row.task.is_none() && !row.has_no_task) {
            let key: Vec<_> = columns.iter().map(|&at| form(&row.cells[at])).collect();
            row.task = free.get_mut(&key).and_then(Vec::pop);
        }
    }

    fn entries(&self, table: &Table<'_>, rows: &[Row]) -> Result<Vec<Entry>, Rejection> {
        let names = || self.problem.colors().map(|color| (self.problem.color_name(color), color));
        let exact = by_name(self.problem, names());
        let alike: HashMap<_, _> = names().map(|(name, color)| (loose(name), color)).collect();
        let entry = |row: &Row| {
            if row.task.is_none() && !row.has_no_task && !row.may_have_no_task {
                let key = listed(self.keys.iter().map(|&key| &row.cells[key]));
                return Err(format!("the row with {key} is a repeat, or is not among the tasks"));
            }
            // The task's own cell, such as `T1|T2`, says nothing of the step. An edited one does.
            let written = &self.color_in(&row.cells);
            let is_own = row
                .task
                .is_some_and(|task| loose(&self.color_in(&self.cells(task))) == loose(written));
            let name = if is_own || written.is_empty() { &row.step_color } else { written };
            let color = exact.get(name.as_str()).or_else(|| alike.get(&loose(name)));
            let color = color.or_else(|| exact.get(&*table.shown_numbers.bare(name))).copied();
            if color.is_none() && !name.is_empty() {
                let name = quoted(name);
                return Err(format!("the color {name} is not in the problem or its costs"));
            }
            Ok(Entry { task: row.task, color })
        };
        let reject = |row: &Row, cause: String| {
            Rejection(
                FindingKind::InvalidPlan.says(cause).at(Some(table.places().locate(row.place))),
            )
        };
        rows.iter().map(|row| entry(row).map_err(|cause| reject(row, cause))).collect()
    }
}

impl<'a> PlanTable<'a> {
    /// Reads a text or a workbook, and finds the task of `file` that each row stands for.
    ///
    /// # Errors
    ///
    /// If it is not a table with the columns that tell the tasks apart.
    pub fn read(bytes: &[u8], file: &'a TaskFile<'_>) -> Result<Self, InputError> {
        let shapes = Shape::all(file);
        let fits =
            |cells: &[Cow<'_, str>]| shapes.iter().any(|shape| shape.columns(cells).is_some());
        let table = Table::open(bytes, None, &HeaderTest::new(&|cells, _| fits(cells).into(), 1))?;
        let found = shapes.iter().find_map(|shape| Some((shape, shape.columns(table.headings())?)));
        let (shape, columns) = found.ok_or_else(|| {
            let needed = listed(shapes[0].keys.iter().map(|&key| &shapes[0].headings[key]));
            InputError::new(format!(
                "a plan is what brushplan saves as JSON or CSV, or a table with the headings {needed}"
            ))
        })?;
        let mut rows = shape.rows(&table, &columns)?;
        // Whole rows come first, since the keys of a routing may be the same for two of its rows.
        let shared: Vec<_> = (0..columns.len()).filter(|&at| columns[at].is_some()).collect();
        let whole = if shape.own.is_some() { &shared } else { &shape.keys };
        shape.match_tasks(&mut rows, whole, str::to_owned);
        shape.match_tasks(&mut rows, whole, loose);
        shape.match_tasks(&mut rows, &shape.keys, loose);
        // Only one of the two tables may have the format that shows 7 as T07.
        let (of_tasks, of_plan) = (&file.problem().shown_numbers, &table.shown_numbers);
        if !of_tasks.is_empty() || !of_plan.is_empty() {
            let bare = |cell: &str| loose(&of_plan.bare(&of_tasks.bare(cell)));
            shape.match_tasks(&mut rows, whole, bare);
            shape.match_tasks(&mut rows, &shape.keys, bare);
        }
        Ok(Self { problem: file.problem(), entries: shape.entries(&table, &rows) })
    }

    /// Gives the plan, if the order of the rows keeps every rule. A new step begins where the color
    /// changes or a strict rule asks for one.
    ///
    /// # Errors
    ///
    /// The first thing wrong with the plan.
    pub fn replay(&self) -> Result<Plan, Rejection> {
        let (problem, entries) = (self.problem, self.entries.as_ref().map_err(Clone::clone)?);
        let written = plan_as_colored(problem, entries);
        check(problem, &written).map_err(|error| Rejection(error.into()))?;
        // Once either-or rows have been moved, their other colors may suit their new neighbours.
        let tasks: Option<Vec<_>> = entries.iter().map(|entry| entry.task).collect();
        let recolored = tasks.map(|tasks| problem.plan_in_order(&tasks));
        let price = |plan: &Plan| (problem.cost_of(plan), plan.len());
        Ok(recolored
            .filter(|plan| {
                problem.forbidden_change(plan).is_none() && price(plan) < price(&written)
            })
            .unwrap_or(written))
    }
}

/// Takes the color that each row gives, or else its task's first.
fn plan_as_colored(problem: &Problem, entries: &[Entry]) -> Plan {
    let own = |entry: &Entry| entry.task.and_then(|task| problem.colors_of(task).first().copied());
    let is_colorless = |entry: &Entry| entry.task.is_some() && own(entry).is_none();
    // A task with no color that opens a step takes the color of the next row that has one.
    let mut colors: Vec<_> = entries.iter().map(|entry| entry.color.or(own(entry))).collect();
    (1..colors.len()).rev().for_each(|next| colors[next - 1] = colors[next - 1].or(colors[next]));

    let mut steps: Vec<(ColorId, Vec<TaskId>)> = Vec::new();
    // For each task, the count of steps at which a strict rule last barred it from the latest.
    let mut barred_at = vec![0; problem.tasks().len()];
    for (entry, color) in entries.iter().zip(colors) {
        let current = steps.last().map(|step| step.0);
        let suits = current.is_some() && (color == current || is_colorless(entry));
        if !suits || entry.task.is_none_or(|task| barred_at[task.index()] == steps.len()) {
            steps.push((color.or(current).unwrap_or(ColorId(0)), Vec::new()));
        }
        let (Some(task), count) = (entry.task, steps.len()) else { continue };
        steps[count - 1].1.push(task);
        let strict = problem.rules_from(task).iter().filter(|rule| rule.is_strict());
        strict.for_each(|rule| barred_at[rule.after().index()] = count);
    }
    let mut plan = Plan::new();
    steps.into_iter().for_each(|(color, tasks)| plan.push(color, tasks));
    plan
}
