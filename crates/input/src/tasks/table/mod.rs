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
use naming::{Namer, Naming};
pub(crate) use own_rows::OwnRows;
use routing::Routing;
use steps::StepOrder;

use super::color_faults::ColorSource;
use super::column::Column;
use super::file::{Origin, TaskFile};
use super::headings::{ID, JOB};
use super::links::{Aliases, RuleColumn, read_rules};
use super::list::TaskList;
use super::several_tools::{second_tool, second_tool_refusal};
use super::suspects::Suspects;
use crate::options::ReadOptions;
use crate::table::{HeaderTest, LIST_MARK, Table};
use crate::text::spelling::letters;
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
        if chained.chosen.step.is_some() {
            reading = chained;
        }
    }
    let Reading { problem, chosen, body, naming, routing, warnings } = reading;
    let layout = table.layout(chosen.roles(table.headings().len()));
    let mut keys = chosen.id.clone();
    if naming != Naming::Own {
        keys.extend(chosen.job.iter().chain(&chosen.operation).chain(&chosen.color));
    }
    let color = chosen.color[0];
    let job = chosen.job.first().copied().filter(|_| chosen.job.len() == 1);
    let headings = body.columns.into_iter().map(|column| column.heading).collect();
    let rows = OwnRows { table, layout, places: body.places, routing, headings, keys, color, job };
    Ok(TaskFile { problem, warnings, origin: Origin::Table(Box::new(rows)) })
}

fn read_with(
    table: &Table<'_>,
    options: &ReadOptions,
    warnings: Warnings<'_>,
) -> Result<Reading, InputError> {
    let (chosen, fault) = Columns::choose(table.headings(), options, !table.is_records());
    let layout = table.layout(chosen.roles(table.headings().len()));
    let result = match fault {
        Some(_) if table.score() == 0 => Err(no_header(table, options)),
        Some(cause) => (table.refuse_uncalculated(table.header_place(), |_| true))
            .and(Err(table.places().error(table.header_place(), cause))),
        None => read_rows(table, chosen, options, warnings),
    };
    result.map_err(|error| error.with_layout(layout))
}

/// The heading of the jobs, if they have several operations and no rule says in which order.
fn unchained_job<'a>(reading: &'a Reading, options: &ReadOptions) -> Option<&'a str> {
    let Reading { problem, chosen, body, .. } = reading;
    if options.chain_by.is_some() || !options.after_columns.is_empty() || chosen.operation.is_none()
    {
        return None;
    }
    let roles = chosen.roles(body.columns.len());
    let headed = |name: &&str| {
        let mut columns = body.columns.iter().zip(&roles);
        columns.find(|(column, role)| role.is_none() && letters(&column.heading) == *name)
    };
    let (jobs, _) = JOB.iter().find_map(headed)?;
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
    let seen = listed(table.headings());
    let named = [&options.chain_by, &options.color_column, &options.id_column];
    InputError::new(match named.into_iter().flatten().next() {
        _ if seen.is_empty() => "there is no header; begin with the row id,color,after".into(),
        Some(heading) => {
            format!("there is no column {}; the headings are {seen}", quoted(heading)).into()
        }
        None => message![
            "no header is recognised among {seen}; begin with the row id,color,after, or name the columns with ",
            Setting::IdColumn,
            ", ",
            Setting::ColorColumn,
            " and ",
            Setting::AfterColumn,
            " or ",
            Setting::ChainBy
        ],
    })
}

struct Reading {
    problem: Problem,
    /// Its step column is the one that was followed, whether or not it was named.
    chosen: Columns,
    warnings: Vec<InputWarning>,
    body: Body,
    naming: Naming,
    routing: Option<Routing>,
}

fn read_rows(
    table: &Table<'_>,
    mut columns: Columns,
    options: &ReadOptions,
    mut all_warnings: Warnings<'_>,
) -> Result<Reading, InputError> {
    let (chosen, warnings) = (&columns, &mut all_warnings);
    if options.either.as_deref() == Some("") {
        return Err(InputError::new(message!["the separator in ", Setting::Either, " is empty"]));
    }
    let body = Body::read(table, chosen, warnings)?;
    let routing = (!chosen.job.is_empty()).then(|| Routing::read(table, &body, chosen, warnings));
    let (routing, naming) =
        (routing.transpose()?, Naming::of(&body, chosen, table.shown_numbers()));

    let mut list = TaskList::new(table.places(), table.shown_numbers().clone());
    let mut namer = Namer {
        naming,
        body: &body,
        chosen,
        routing: routing.as_ref(),
        repeats: Default::default(),
    };
    let color_cells = ColorCells::new(&body, chosen, options);
    let mut colors = Vec::new();
    for (task, &place) in body.tasks().zip(&body.places) {
        color_cells.read(task, &mut colors);
        list.add_task(&namer.id(task, &list), colors.drain(..), place)?;
    }
    color_cells.judge_columns(&body, &list, warnings)?;

    let mut step = None;
    if let Some(routing) = &routing {
        let mut steps = StepOrder::new(table, &body, routing, chosen);
        list.add_links(routing.links(&mut steps, warnings)?)?;
        step = steps.column();
    }
    let aliases = naming.aliases(&body, chosen, table.shown_numbers(), warnings);
    let rules: Vec<_> = (chosen.rules.iter())
        .map(|&(column, role, trust)| RuleColumn { column: &body.columns[column], role, trust })
        .collect();
    read_rules(&mut list, &rules, &aliases, "column", warnings)?;
    outline::apply(&body, chosen, &mut list, warnings)?;
    warn_of_unread_columns(table, &body, chosen, &list, &aliases, warnings);
    let problem = list.finish(color_cells.source, warnings)?;
    columns.step = step;
    Ok(Reading { problem, chosen: columns, warnings: all_warnings.finish(), body, naming, routing })
}

/// The cells that give each task its colors.
struct ColorCells<'a> {
    columns: Vec<&'a Column>,
    source: ColorSource<'a>,
    either: Option<&'a str>,
    /// MS Project writes a resource's share of its time after the name, as in `Oven[50%]`.
    has_shares: bool,
}

impl<'a> ColorCells<'a> {
    fn new(body: &'a Body, chosen: &Columns, options: &'a ReadOptions) -> Self {
        let columns: Vec<_> = chosen.color.iter().map(|&column| &body.columns[column]).collect();
        let has_shares = letters(&columns[0].heading) == "resourcenames";
        let source = ColorSource {
            heading: &columns[0].heading,
            is_named: options.color_column.is_some(),
            has_choices: options.either.is_some(),
        };
        Self { columns, source, either: options.either.as_deref(), has_shares }
    }

    fn read(&self, task: TaskId, colors: &mut Vec<&'a str>) {
        for cell in self.columns.iter().map(|column| column.cell(task)) {
            match self.either {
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
    fn judge_columns(
        &self,
        body: &Body,
        list: &TaskList<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        if let Some((task, _)) = self.columns[1..].iter().find_map(|column| column.filled().next())
        {
            let heading = quoted(&self.columns[0].heading);
            let text = format!("any one of the colors in a row's {heading} columns will do for it");
            warnings.add(list.place(task), text);
        }
        let is_own_tool = |task, cell: &str| self.columns.iter().any(|own| own.cell(task) == cell);
        for column in &body.columns {
            let Some(task) = second_tool(column, self.source.heading, is_own_tool) else {
                continue;
            };
            let name = column.name("column");
            if !self.source.is_named {
                return Err(
                    list.error(list.place(task), second_tool_refusal(&name, self.source.heading))
                );
            }
            warnings.add(
                list.place(task),
                format!("{name} is not read, and its tools are not planned"),
            );
        }
        Ok(())
    }
}

fn warn_of_unread_columns(
    table: &Table<'_>,
    body: &Body,
    chosen: &Columns,
    list: &TaskList<'_>,
    aliases: &Aliases,
    warnings: &mut Warnings<'_>,
) {
    let names = body.columns.iter().filter(|column| {
        !column.is_whole && ID.concat().contains(&letters(&column.heading).as_str())
    });
    let names = names.flat_map(Column::filled).map(|(task, name)| (name, task)).collect();
    let suspects = Suspects { list, aliases, names };
    let mut follows_rules = vec![false; body.columns.len() + 1];
    chosen.stated_rules().for_each(|column| follows_rules[column + 1] = table.is_text());
    for (column, follows_rules) in body.columns.iter().zip(follows_rules) {
        if !column.is_whole {
            suspects.warn_of_column(column, follows_rules, warnings);
        }
    }
    let job = body.columns.iter().find(|column| JOB.contains(&letters(&column.heading).as_str()));
    let operation = chosen.operation.filter(|_| chosen.job.is_empty() && list.links().is_empty());
    if let (Some(job), Some(operation)) = (job, operation) {
        let name = body.columns[operation].name("column");
        let fix = Setting::ChainBy.to(&job.heading);
        let text = message![
            "there are no rules, and {name} is not read; if each job's rows are done in order, use ",
            fix.clone()
        ];
        warnings.add_with_fix(table.header_place(), text, Some(fix));
    }
}
