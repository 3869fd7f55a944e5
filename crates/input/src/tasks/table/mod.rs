//! Reads tasks from a table: a task list, a routing sheet or a project planner's export.

mod body;
mod columns;
mod naming;
mod outline;
mod own_rows;
mod routing;
mod steps;

use body::Body;
use brushplan_core::{Problem, Rule, Setting, TaskId, message};
use columns::Columns;
use hashbrown::HashSet;
use naming::Naming;
pub(crate) use own_rows::OwnRows;
use routing::Routing;

use super::color_faults::ColorSource;
use super::column::Column;
use super::file::{Origin, TaskFile};
use super::headings::{ID, JOB};
use super::links::{RuleColumn, read_rules};
use super::list::TaskList;
use super::suspects::Suspects;
use crate::options::ReadOptions;
use crate::table::{HeaderTest, LIST_MARK, Table};
use crate::text::{InputError, InputWarning, Warnings, is_space, listed, quoted};

/// Reads a table with the columns `id`, `color`, `after` and optionally `strictly_after`.
///
/// Cells are separated by commas, semicolons or tabs. One cell lists several ids with commas or
/// semicolons between them, and rows come in any order. [`Input::read`](crate::Input::read) does
/// the same with options, and gives the warnings about columns that may hold further rules.
///
/// ```
/// let problem = brushplan::read_csv(b"\
/// id,color,after
/// prime door,grey,
/// prime frame,grey,
/// top coat,red,prime door; prime frame
/// ")?;
/// assert_eq!((problem.tasks().len(), problem.rules().len()), (3, 2));
/// # Ok::<(), brushplan::InputError>(())
/// ```
///
/// # Errors
///
/// For a missing column, a cycle, an unknown or repeated id, colors that differ only in letter
/// case, several tools for one task, or a heading that is nearly `after` or `strictly_after`.
pub fn read_csv(bytes: &[u8]) -> Result<Problem, InputError> {
    read(bytes, &ReadOptions::new()).map(TaskFile::into_problem)
}

/// Reads a text or a workbook.
pub(crate) fn read<'a>(bytes: &'a [u8], options: &ReadOptions) -> Result<TaskFile<'a>, InputError> {
    let test =
        HeaderTest { score: &|cells, _| columns::score(cells, options), full: columns::FULL_SCORE };
    read_table(Table::open(bytes, options.sheet.as_deref(), &test)?, options)
}

pub(super) fn read_table<'a>(
    table: Table<'a>,
    options: &ReadOptions,
) -> Result<TaskFile<'a>, InputError> {
    let mut reading = read_with(&table, options, table.warnings())?;
    if let Some(job) = unchained_job(&reading, options) {
        let mut warnings = table.warnings();
        let name = quoted(job);
        let text = message![
            "the operations of each {name} are numbered, and so are done in order; to follow only the stated rules, name their column with ",
            Setting::AfterColumn
        ];
        warnings.add(table.header_place(), text);
        let chained = read_with(&table, &options.clone().chain_by(job), warnings)?;
        if chained.body.chosen.step.is_some() {
            reading = chained;
        }
    }
    let Reading { problem, body, naming, routing, warnings } = reading;
    let Body { chosen, columns, places, .. } = body;
    let layout = table.layout(chosen.roles(table.headings().len()));
    let mut keys = chosen.id.clone();
    if naming != Naming::Own {
        keys.extend(chosen.job.iter().chain(&chosen.operation).chain(&chosen.color));
    }
    let color = chosen.color[0];
    let job = chosen.job.first().copied().filter(|_| chosen.job.len() == 1);
    let headings = columns.into_iter().map(|column| column.heading).collect();
    let rows = OwnRows { table, layout, places, routing, headings, keys, color, job };
    Ok(TaskFile { problem, warnings, origin: Origin::Table(Box::new(rows)) })
}

fn read_with<'a>(
    table: &'a Table<'a>,
    options: &ReadOptions,
    mut warnings: Warnings<'_>,
) -> Result<Reading<'a>, InputError> {
    let (chosen, fault) = Columns::choose(table, options);
    let layout = table.layout(chosen.roles(table.headings().len()));
    let result = match fault {
        Some(_) if table.score() == 0 => Err(no_header(table, options)),
        Some(cause) => (table.refuse_uncalculated(table.header_place(), |_| true))
            .and(Err(table.error(table.header_place(), cause))),
        None if options.either.as_deref() == Some("") => {
            Err(InputError::new(message!["the separator in ", Setting::Either, " is empty"]))
        }
        None => Body::read(table, &chosen, &mut warnings)
            .and_then(|body| read_rows(body, options, warnings)),
    };
    result.map_err(|error| error.with_layout(layout))
}

/// The heading of the jobs, if they have several operations and no rule says in which order.
fn unchained_job<'a>(reading: &'a Reading<'_>, options: &ReadOptions) -> Option<&'a str> {
    let Reading { problem, body: Body { chosen, columns, .. }, .. } = reading;
    if options.chain_by.is_some() || !options.after_columns.is_empty() || chosen.operation.is_none()
    {
        return None;
    }
    let roles = chosen.roles(columns.len());
    let unread = || columns.iter().zip(&roles).filter(|(_, role)| role.is_none());
    let (jobs, _) = JOB.iter().find_map(|name| unread().find(|(own, _)| own.is_headed(&[name])))?;
    let mut seen = HashSet::new();
    let has_several_operations = !jobs.filled().all(|(_, job)| seen.insert(job));
    let is_in_one_job = |rule: Rule| {
        let job = jobs.cell(rule.before());
        !job.is_empty() && job == jobs.cell(rule.after())
    };
    let is_routing = has_several_operations && jobs.filled().count() == problem.tasks().len();
    (is_routing && !problem.rules().any(is_in_one_job)).then_some(&jobs.heading)
}

fn no_header(table: &Table<'_>, options: &ReadOptions) -> InputError {
    use Setting::{AfterColumn, ChainBy, ColorColumn, IdColumn};
    let (seen, begin) = (listed(table.headings()), "begin with the row id,color,after");
    let named = [&options.chain_by, &options.color_column, &options.id_column];
    let settings = message![IdColumn, ", ", ColorColumn, " and ", AfterColumn, " or ", ChainBy];
    InputError::new(match named.into_iter().flatten().next().map(|heading| quoted(heading)) {
        _ if seen.is_empty() => message!["there is no header; {begin}"],
        Some(heading) => message!["there is no column {heading}; the headings are {seen}"],
        None => message![
            "no header is recognised among {seen}; {begin}, or name the columns with ",
            settings
        ],
    })
}

struct Reading<'a> {
    problem: Problem,
    warnings: Vec<InputWarning>,
    /// Its step column is the one that was followed, whether or not it was named.
    body: Body<'a>,
    naming: Naming,
    routing: Option<Routing>,
}

fn read_rows<'a>(
    mut body: Body<'a>,
    options: &ReadOptions,
    warnings: Warnings<'_>,
) -> Result<Reading<'a>, InputError> {
    let mut list = TaskList::new(warnings, body.table.shown_numbers.clone());
    let has_jobs = !body.chosen.job.is_empty();
    let routing = has_jobs.then(|| Routing::read(&body, &mut list.warnings)).transpose()?;
    let naming = Naming::of(&body);
    let color_cells = ColorCells::new(&body, options);
    let mut colors = Vec::new();
    for (task, &place) in body.tasks().zip(&body.places) {
        let mut id = naming.id(&body, routing.as_ref(), task);
        if naming != Naming::Own {
            id = list.unused_id(&id).into();
        }
        color_cells.read(task, &mut colors);
        list.add_task(&id, colors.drain(..), place)?;
    }
    color_cells.judge_columns(&body, &mut list)?;

    let mut step = None;
    if let Some(routing) = &routing {
        let (chains, column) = steps::chain_jobs(&body, routing, &mut list.warnings)?;
        list.add_stated(chains)?;
        step = column;
    }
    list.aliases = naming.aliases(&body, &mut list.warnings);
    let rules: Vec<_> = (body.chosen.rules.iter())
        .map(|&(column, role, trust)| RuleColumn { column: &body.columns[column], role, trust })
        .collect();
    read_rules(&mut list, &rules)?;
    outline::apply(&body, &mut list)?;
    warn_of_unread_columns(&body, &mut list);
    warn_of_unread_operations(&body, &mut list);
    color_cells.source.judge_colors(&mut list)?;
    let (problem, warnings) = list.finish()?;
    body.chosen.step = step;
    Ok(Reading { problem, warnings, body, naming, routing })
}

/// The cells that give each task its colors.
struct ColorCells<'a> {
    columns: Vec<&'a Column>,
    source: ColorSource<'a>,
    /// MS Project writes a resource's share of its time after the name, as in `Oven[50%]`.
    has_shares: bool,
}

impl<'a> ColorCells<'a> {
    fn new(body: &'a Body<'_>, options: &'a ReadOptions) -> Self {
        let columns: Vec<_> = body.chosen.color.iter().map(|&at| &body.columns[at]).collect();
        let has_shares = columns[0].is_headed(&["resourcenames"]);
        let (is_named, either) = (options.color_column.is_some(), options.either.as_deref());
        let source = ColorSource { heading: &columns[0].heading, is_named, either };
        Self { columns, source, has_shares }
    }

    fn read(&self, task: TaskId, colors: &mut Vec<&'a str>) {
        for cell in self.columns.iter().map(|column| column.cell(task)) {
            match self.source.either {
                _ if cell.starts_with(LIST_MARK) => colors.extend(cell.split(LIST_MARK)),
                Some(either) => {
                    colors.extend(cell.split(either).map(|color| color.trim_matches(is_space)))
                }
                None => colors.push(cell),
            }
        }
        for color in colors.iter_mut().filter(|color| self.has_shares && color.ends_with("%]")) {
            *color = color.rsplit_once('[').map_or(*color, |(name, _)| name.trim_end());
        }
    }

    /// Speaks of the columns beside the first that hold colors too.
    fn judge_columns(&self, body: &Body<'_>, list: &mut TaskList<'_>) -> Result<(), InputError> {
        if let Some((task, _)) = self.columns[1..].iter().find_map(|column| column.filled().next())
        {
            let heading = quoted(&self.columns[0].heading);
            let text = format!("any one of the colors in a row's {heading} columns will do for it");
            list.warn(task, text);
        }
        let is_own_tool = |task, cell: &str| self.columns.iter().any(|own| own.cell(task) == cell);
        self.source.judge_further_columns(&body.columns, is_own_tool, list)
    }
}

fn warn_of_unread_columns(body: &Body<'_>, list: &mut TaskList<'_>) {
    let Body { table, chosen, columns, .. } = body;
    let names = columns.iter().filter(|column| !column.is_whole && column.is_headed(&ID.concat()));
    let names = names.flat_map(Column::filled).map(|(task, name)| (name, task)).collect();
    let mut suspects = Suspects { list, names };
    let after_rules: HashSet<_> = chosen.stated_rules().map(|column| column + 1).collect();
    for (at, column) in columns.iter().enumerate().filter(|(_, column)| !column.is_whole) {
        suspects.judge(column, table.is_text() && after_rules.contains(&at));
    }
}

fn warn_of_unread_operations(body: &Body<'_>, list: &mut TaskList<'_>) {
    let Body { table, chosen, columns, .. } = body;
    let job = columns.iter().find(|column| column.is_headed(JOB));
    let operation = chosen.operation.filter(|_| chosen.job.is_empty() && list.rules().is_empty());
    if let (Some(job), Some(operation)) = (job, operation) {
        let name = columns[operation].name();
        let fix = Setting::ChainBy.to(&job.heading);
        let text = message![
            "there are no rules, and {name} is not read; if each job's rows are done in order, use ",
            fix.clone()
        ];
        list.warnings.add_with_fix(table.header_place(), text, Some(fix));
    }
}
