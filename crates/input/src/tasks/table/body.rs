//! Gathers the rows below the header into columns.

use std::borrow::Cow;

use brushplan_core::{Message, TaskId, spreadsheet_cell};

use super::columns::Columns;
use super::plan_columns::{has_bare_steps, is_bare_step};
use crate::layout::ColumnRole;
use crate::table::Table;
use crate::tasks::column::Column;
use crate::tasks::headings::JOB;
use crate::tasks::list::too_many_tasks;
use crate::text::spelling::{has_word, letters};
use crate::text::{InputError, MOST_TASKS, Warnings, quoted};

const NAME: &[&str] = &["name", "taskname", "task", "primary", "primarycolumn"];
const TOTAL: &[&str] = &["total", "totals", "grandtotal", "subtotal", "sum", "summe"];

/// The rows that hold tasks. The first is the row of task 0, and so on.
pub(super) struct Body<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) chosen: Columns,
    pub(super) columns: Vec<Column>,
    pub(super) places: Vec<usize>,
    /// The number of each row, counted from 1 below the header.
    pub(super) numbers: Vec<u32>,
    /// The tasks whose name is indented, and how far.
    pub(super) indents: Vec<(TaskId, usize)>,
}

impl<'a> Body<'a> {
    pub(super) fn read(
        table: &'a Table<'a>,
        chosen: &Columns,
        warnings: &mut Warnings<'_>,
    ) -> Result<Self, InputError> {
        let (headings, places) = (table.headings(), table.places());
        let roles = chosen.roles(headings.len());
        let mut body = Self::empty(table, chosen, &roles);
        let mut essential = [&chosen.id[..], &chosen.color, &chosen.job].concat();
        essential.extend(chosen.step.into_iter().chain(chosen.stated_rules()));
        essential.extend(chosen.names.first().filter(|_| chosen.id.is_empty()));
        // Without a further column, a task would look like such a step too.
        let has_other_cells = match chosen.job[..] {
            [] => !chosen.id.is_empty() || !chosen.names.is_empty(),
            _ => headings.len() > chosen.color.len() + 2,
        };
        let has_bare_steps = has_other_cells && has_bare_steps(table, &chosen.color);
        let selects =
            Vec::from_iter(chosen.conditions.iter().chain(&chosen.firsts).map(|own| own.column));
        let may_order = |at: usize| !chosen.job.is_empty() && chosen.step_candidates.contains(&at);
        let is_read = |at: usize| {
            roles.get(at).is_some_and(Option::is_some) || may_order(at) || selects.contains(&at)
        };
        // In the export of a project planner, the indentation of the names shows the outline.
        let is_name = |column: &Column| column.is_headed(NAME);
        let name_column = body.columns.iter().position(is_name).filter(|_| body.is_project());
        let header_number = places.row_number(table.header_place()).unwrap_or(0);
        let mut spills = table.is_text().then(|| SpillGuard::new(headings, chosen));
        let (mut rows, mut cells) = (table.rows(), Vec::new());
        let (mut number, mut first_skipped, mut first_aside) = (0, None, None);

        while let Some(place) = rows.next(&mut cells)? {
            table.refuse_uncalculated(place, is_read)?;
            // A row of empty cells has its number. A blank line may be half of a CRLF.
            let counts = cells.len() > 1 || !cells[0].is_empty();
            number = (places.row_number(place))
                .map_or(number + usize::from(counts), |number| number - header_number);
            let repeats_header =
                |&at: &usize| cells.get(at).is_some_and(|cell| *cell == headings[at]);
            if cells.iter().all(|cell| cell.is_empty()) || essential.iter().all(repeats_header) {
                continue;
            }
            if let Some(stray) = spills.as_mut().and_then(|spills| spills.stray_cell(&cells)) {
                let fix = "put a cell that holds the separator in double quotes, or give each column a heading";
                let cause = format!("the row has too many cells, at {}; {fix}", quoted(stray));
                return Err(places.error(place, cause));
            }
            let is_empty = |&at: &usize| cells.get(at).is_none_or(|cell| cell.is_empty());
            let mut own = (0..cells.len()).filter(|at| !chosen.of_plan.contains(at));
            if own.all(|at| is_empty(&at))
                || (has_bare_steps && is_bare_step(&cells, &chosen.color))
            {
                continue;
            }
            if chosen.is_free() && is_total_or_heading(&cells, chosen, headings.len()) {
                first_aside.get_or_insert(place);
                continue;
            }
            if essential.iter().all(is_empty) {
                first_skipped.get_or_insert(place);
                continue;
            }
            if table.is_text() && !chosen.of_plan.is_empty() {
                cells.iter_mut().for_each(take_off_guard);
            }
            if body.places.len() == MOST_TASKS {
                return Err(places.error(place, too_many_tasks()));
            }
            let task = TaskId(body.places.len() as u32);
            body.places.push(place);
            body.numbers.push(number as u32);
            if body.columns.len() < cells.len() {
                body.columns.resize_with(cells.len(), Column::default);
            }
            body.columns.iter_mut().zip(&cells).for_each(|(column, cell)| column.push(task, cell));
            let name = name_column.and_then(|at| cells.get(at)).filter(|name| !name.is_empty());
            if let Some(indent @ 1..) = name.map(|name| table.indent(name)) {
                body.indents.push((task, indent));
            }
        }
        if let Some(place) = first_skipped {
            warnings.add(place, "rows like this one, with no id, job or color, are left out");
        }
        if let Some(place) = first_aside {
            warnings
                .add(place, "rows like this one are taken for totals or headings, and left out");
        }
        Ok(body)
    }

    fn empty(table: &'a Table<'a>, chosen: &Columns, roles: &[Option<ColumnRole>]) -> Self {
        let column = |(at, name): (usize, &String)| Column::new(name, roles[at].is_some());
        let mut columns: Vec<_> = table.headings().iter().enumerate().map(column).collect();
        let others = chosen.aliases.iter().chain(&chosen.operation).chain(&chosen.step_candidates);
        let selecting = chosen.conditions.iter().chain(&chosen.firsts).map(|own| &own.column);
        others.chain(selecting).chain(&chosen.of_plan).for_each(|&at| columns[at].is_whole = true);
        // Jobs are looked at even if nobody has named them.
        for column in &mut columns {
            column.is_whole |= chosen.operation.is_some() && column.is_headed(JOB);
            // Any column may turn out to name the rows, or to be worth a hint.
            column.keeps_all |= chosen.is_free() || chosen.id.is_empty();
        }
        let (places, numbers, indents) = Default::default();
        Self { table, chosen: chosen.clone(), columns, places, numbers, indents }
    }

    pub(super) fn error(&self, task: TaskId, cause: impl Into<Message>) -> InputError {
        self.table.error(self.places[task.index()], cause)
    }

    pub(super) fn stated_rules(&self) -> impl Iterator<Item = &Column> {
        self.chosen.stated_rules().map(|column| &self.columns[column])
    }

    /// Whether it is the export of a project planner.
    pub(super) fn is_project(&self) -> bool {
        self.stated_rules().any(|column| column.is_headed(&["predecessors"]))
    }

    pub(super) fn tasks(&self) -> impl ExactSizeIterator<Item = TaskId> + use<> {
        (0..self.places.len() as u32).map(TaskId)
    }

    /// The filled cells of `task` in `columns`, with spaces between them.
    pub(super) fn joined(&self, columns: &[usize], task: TaskId) -> Cow<'_, str> {
        if let [only] = columns {
            return self.columns[*only].cell(task).into();
        }
        let cells = columns.iter().map(|&column| self.columns[column].cell(task));
        cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ").into()
    }
}

/// Whether a row of a list with no rules sums others up, or heads a group of them.
fn is_total_or_heading(cells: &[Cow<'_, str>], chosen: &Columns, width: usize) -> bool {
    let cell = |at: usize| cells.get(at).map_or("", |cell| cell);
    let is_label = |cell: &str| TOTAL.contains(&letters(cell).as_str());
    let name = chosen.id.first().or(chosen.names.first()).map(|&at| cell(at));
    let mut colors = chosen.color.iter().map(|&at| cell(at));
    match name {
        // A spreadsheet writes `red Total` under each group.
        Some("") if colors.clone().any(|color| has_word(color, TOTAL)) => true,
        Some("") if width > 2 && chosen.color.first() == Some(&0) => {
            (1..cells.len()).all(|at| cell(at).is_empty())
        }
        None if colors.clone().any(is_label) => true,
        _ => colors.any(str::is_empty) && cells.iter().any(|cell| is_label(cell)),
    }
}

/// A written plan has an apostrophe before what a spreadsheet could take for a formula.
fn take_off_guard(cell: &mut Cow<'_, str>) {
    let is_guarded = |rest: &&str| spreadsheet_cell(rest).trim_start_matches('"').starts_with('\'');
    if let Some(rest) =
        cell.strip_prefix('\'').filter(|rest| !rest.starts_with('\'')).filter(is_guarded)
    {
        *cell = rest.to_owned().into();
    }
}

/// Finds a cell that spilled out of a list typed without quotes, and would lose its rule.
struct SpillGuard {
    /// The columns of stated rules, in rising order.
    lists: Vec<usize>,
    /// A cell from here on can only have spilled out of another.
    width: usize,
    header_cells: usize,
    longest_row: Option<usize>,
}

impl SpillGuard {
    fn new(headings: &[String], chosen: &Columns) -> Self {
        let mut lists: Vec<_> = chosen.stated_rules().collect();
        lists.sort_unstable();
        // Below an empty heading stand notes, unless they could be the rest of a list of ids.
        let past_lists = lists.last().map(|last| last + 1);
        let width = past_lists.filter(|&past| headings[past..].iter().all(String::is_empty));
        let header_cells = headings.len();
        Self { lists, width: width.unwrap_or(header_cells), header_cells, longest_row: None }
    }

    /// A cell with no heading, or one that follows a list in a row longer than any above it.
    fn stray_cell<'a>(&mut self, cells: &'a [Cow<'_, str>]) -> Option<&'a str> {
        let filled = |at: usize| cells.get(at).map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let is_longest = self.longest_row.is_some_and(|longest| cells.len() > longest);
        self.longest_row = self.longest_row.max(Some(cells.len().max(self.header_cells)));
        let lists = if is_longest { &self.lists[..] } else { &[] };
        (self.width..cells.len())
            .find_map(filled)
            .or_else(|| lists.iter().find_map(|&list| filled(list).and(filled(list + 1))))
    }
}
