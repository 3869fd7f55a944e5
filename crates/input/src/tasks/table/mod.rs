//! Reads tasks from a table: an order list, a routing sheet or a project planner's export.

mod body;
mod color_cells;
mod columns;
mod naming;
mod operations;
mod outline;
mod own_rows;
pub(crate) mod plan_columns;
mod preview;
mod ranking;
mod routing;
mod selection;
mod steps;
mod unused;

use std::borrow::Cow;

use body::Body;
use brushplan_core::{Finding, FindingKind, Problem, Rule, Setting, TaskId, message};
use color_cells::ColorCells;
use columns::Columns;
use hashbrown::HashSet;
use naming::Naming;
pub(crate) use own_rows::OwnRows;
use routing::Routing;
use selection::Cells;

use super::file::{Origin, TaskFile};
use super::headings::{JOB, Trust};
use super::links::{RuleColumn, read_rules};
use super::list::TaskList;
use crate::layout::TableLayout;
use crate::options::ReadOptions;
use crate::table::{HeaderTest, Rows, Table};
use crate::text::{InputError, InputWarning, Warnings, listed, quoted};

/// Reads a table with a column `color`, and for rules `id`, `after` and optionally `strictly_after`.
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
    let score = |cells: &[Cow<'_, str>], _: Rows<'_>| columns::score(cells, options);
    let mut test = HeaderTest::new(&score, columns::FULL_SCORE);
    test.row = options.header_row;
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
    let Reading { problem, mut warnings, body, naming, routing, kept, ranks } = reading;
    let layout = layout(&table, &body.chosen, options);
    let doubt = operations::judge_operations(&body, problem.rules().len() > 0);
    warnings.extend(doubt.map_err(|error| error.with_layout(layout.clone()))?);
    let notes = notes(Cells { body: &body, routing: routing.as_ref() }, &kept);
    let problem = selection::only(problem, &kept).in_stages(ranks);
    let (columns, rows) =
        OwnRows::columns_and_rows(body, naming, kept, !options.attributes.is_empty());
    let attributes = options.attributes.clone();
    let rows = OwnRows { table, layout, routing, attributes, columns, rows };
    Ok(TaskFile { problem, warnings, notes, origin: Origin::Table(Box::new(rows)) })
}

fn layout(table: &Table<'_>, chosen: &Columns, options: &ReadOptions) -> TableLayout {
    let preview = options.wants_preview.then(|| preview::preview(table));
    TableLayout { preview, ..table.layout(chosen.roles(table.headings().len())) }
}

fn notes(cells: Cells<'_>, kept: &[TaskId]) -> Vec<Finding> {
    let Body { chosen, places, .. } = cells.body;
    let mut notes = Vec::new();
    if !chosen.conditions.is_empty() {
        notes.push(FindingKind::Remark.says(format!(
            "planned {} of {} rows",
            kept.len(),
            places.len()
        )));
    }
    if chosen.is_free() {
        let among = if chosen.firsts.is_empty() { "" } else { " among equals" };
        notes.push(
            FindingKind::Remark.says(format!("no rules were read, so the order is free{among}")),
        );
    }
    notes.extend(unused::note_on_useful_columns(cells, kept));
    notes
}

fn read_with<'a>(
    table: &'a Table<'a>,
    options: &ReadOptions,
    mut warnings: Warnings<'_>,
) -> Result<Reading<'a>, InputError> {
    let (chosen, fault) = Columns::choose(table, options);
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
    result.map_err(|error| error.with_layout(layout(table, &chosen, options)))
}

/// The heading of the jobs, if they have several operations and no rule says in which order.
fn unchained_job<'a>(reading: &'a Reading<'_>, options: &ReadOptions) -> Option<&'a str> {
    let Reading { problem, body: Body { table, chosen, columns, .. }, naming, .. } = reading;
    // A list of records leaves out a key of rules that would be empty throughout.
    if chosen.is_free() && !(table.is_records() && *naming == Naming::Own) {
        return None;
    }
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
    let (seen, begin) = (listed(table.headings()), "begin with the row id,color,after");
    let named = [&options.chain_by, &options.color_column, &options.id_column];
    let named = named.into_iter().flatten().chain(&options.attributes);
    InputError::new(match named.map(|heading| quoted(heading)).next() {
        _ if seen.is_empty()
            && let Some(row) = options.header_row =>
        {
            message![
                Setting::HeaderRow.to(row),
                " names a row that is empty, or is not among the first hundred"
            ]
        }
        _ if seen.is_empty() => message!["there is no header; {begin}"],
        Some(heading) => message!["there is no column {heading}; the headings are {seen}"],
        None => message![
            "no column of colors or tools is recognised among {seen}; name it with ",
            Setting::ColorColumn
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
    /// The tasks that meet the conditions, and the rank of each. The problem still has all.
    kept: Vec<TaskId>,
    ranks: Vec<u32>,
}

fn read_rows<'a>(
    mut body: Body<'a>,
    options: &ReadOptions,
    warnings: Warnings<'_>,
) -> Result<Reading<'a>, InputError> {
    let mut list = TaskList::new(warnings, body.table.shown_numbers.clone());
    list.is_table = true;
    naming::choose_id_column(&mut body, options)?;
    let has_jobs = !body.chosen.job.is_empty();
    let routing = has_jobs.then(|| Routing::read(&body, &mut list.warnings)).transpose()?;
    let cells = Cells { body: &body, routing: routing.as_ref() };
    let is_kept = selection::kept_rows(cells, &mut list.warnings)?;
    let kept: Vec<TaskId> = body.tasks().filter(|task| is_kept[task.index()]).collect();
    let ranks = ranking::ranks(cells, &kept, &mut list.warnings)?;

    let naming = Naming::of(&body);
    let (mut color_cells, mut colors) = (ColorCells::new(&body, options), Vec::new());
    for (task, &place) in body.tasks().zip(&body.places) {
        let mut id = naming.id(&body, routing.as_ref(), task);
        if naming != Naming::Own {
            id = list.unused_id(&id).into();
        }
        if is_kept[task.index()] {
            color_cells.read(task, &mut colors)?;
            list.add_task(&id, colors.drain(..), place)?;
        } else {
            list.add_left_out(&id, color_cells.has_color(task), place)?;
        }
    }
    color_cells.judge_columns(&mut list)?;

    let mut step = None;
    if let Some(routing) = &routing {
        let (chains, column) = steps::chain_jobs(&body, routing, &is_kept, &mut list.warnings)?;
        list.add_stated(chains)?;
        step = column;
    }
    list.aliases = naming.aliases(&body, &mut list.warnings);
    // A written plan lacks the rows that were left out, which its rules may still name.
    let trust = |own| if body.chosen.of_plan.is_empty() { own } else { Trust::KnownIds };
    let rules: Vec<_> = (body.chosen.rules.iter())
        .map(|&(at, role, own)| RuleColumn { column: &body.columns[at], role, trust: trust(own) })
        .collect();
    read_rules(&mut list, &rules)?;
    outline::apply(&body, &mut list)?;
    selection::warn_of_parted_rules(&mut list);
    unused::judge_possible_rules(&body, &mut list)?;
    color_cells.judge_colors(&mut list)?;
    let (problem, warnings) = list.finish()?;
    body.chosen.step = step;
    Ok(Reading { problem, warnings, body, naming, routing, kept, ranks })
}
