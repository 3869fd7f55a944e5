//! Finds operation numbers that no rule follows, so that a routing is never planned as a free list.

use brushplan_core::{Finding, FindingKind, Setting, message};
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::naming::AMOUNTS;
use super::unused::{set_aside, subject};
use crate::tasks::column::Column;
use crate::tasks::headings::{JOB, ORDER, PRODUCT};
use crate::text::spelling::has_word;
use crate::text::{InputError, quoted};

/// Headings with these words may number operations, among other uses.
const STAGES: &[&str] = &[
    "step",
    "op",
    "operation",
    "coat",
    "layer",
    "pass",
    "stage",
    "phase",
    "process",
    "vorgang",
    "arbeitsgang",
    "schritt",
];
/// These count the lines of an order, which may be made in any order.
const LINES: &[&str] = &["line", "pos", "position", "item", "row", "lot", "batch", "pallet"];

/// Speaks of operation numbers that no rule follows.
pub(super) fn judge_operations(
    body: &Body<'_>,
    has_rules: bool,
) -> Result<Option<Finding>, InputError> {
    let Body { table, chosen, columns, .. } = body;
    if has_rules || !chosen.job.is_empty() || chosen.sets_others_aside {
        return Ok(None);
    }
    let is_unread =
        |&at: &usize| !chosen.id.contains(&at) && !chosen.firsts.iter().any(|key| key.column == at);
    let has_numbers = |&at: &usize| {
        columns[at].filled().any(|(_, cell)| cell.contains(|c: char| c.is_ascii_digit()))
    };
    let operations = chosen.step_candidates.iter().copied().filter(is_unread).find(has_numbers);
    let names = [JOB, ORDER, PRODUCT].concat();
    let jobs = Vec::from_iter(
        names.iter().filter_map(|name| columns.iter().find(|own| own.is_headed(&[name]))),
    );
    let Some(operations) = operations.map(|at| &columns[at]) else {
        return refuse_counting_column(body, &jobs).map(|()| None);
    };
    let name = operations.name();
    let chain = |job: &Column| Setting::ChainBy.to(&job.heading);
    if !chosen.is_free() {
        let doubt = |job: &&Column| {
            let text = message![
                "there are no rules, and {name} is not read; if each job's rows are done in order, use ",
                chain(job)
            ];
            FindingKind::Doubt
                .says(text)
                .suggesting(chain(job))
                .at(Some(table.places().locate(table.header_place())))
        };
        return Ok(jobs.first().map(doubt));
    }

    let is_distinct = |column: &Column| {
        column.filled().map(|(_, cell)| cell).collect::<HashSet<_>>().len() == body.places.len()
    };
    let has_several = |job: &&&Column| has_several_operations(body, Some(job), operations);
    // Distinct orders with running numbers are a list in today's sequence, whatever their parts.
    let is_sequence = is_distinct(operations) && jobs.first().is_some_and(|job| is_distinct(job));
    let is_one_job =
        is_distinct(operations) && !has_word(&operations.heading, &["seq", "sequence"]);
    let cause = match jobs.iter().find(has_several) {
        Some(job) if !is_sequence => {
            let heading = quoted(&job.heading);
            message![
                "{name} numbers the operations of each {heading}; to do them in that order, use ",
                chain(job)
            ]
        }
        None if jobs.is_empty()
            && (is_one_job || !is_distinct(operations))
            && has_several_operations(body, None, operations) =>
        {
            let as_one = Setting::First.to(&operations.heading);
            message![
                "{name} numbers operations; to do them in that order, name the column of the jobs with ",
                Setting::ChainBy,
                ", or for a single job use ",
                as_one
            ]
        }
        _ => return Ok(None),
    };
    Err(table.error(table.header_place(), cause.and(set_aside())))
}

/// Each row's job, and its cell under `operations`. A row that names no job is part of the one above.
fn by_row<'a>(
    body: &Body<'_>,
    jobs: Option<&'a Column>,
    operations: &'a Column,
) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let mut job = "";
    body.tasks().map(move |task| {
        job = jobs.map(|jobs| jobs.cell(task)).filter(|own| !own.is_empty()).unwrap_or(job);
        (job, operations.cell(task))
    })
}

/// Whether some job has two different operations.
fn has_several_operations(body: &Body<'_>, jobs: Option<&Column>, operations: &Column) -> bool {
    let mut first_operations = HashMap::new();
    by_row(body, jobs, operations)
        .any(|(job, operation)| *first_operations.entry(job).or_insert(operation) != operation)
}

/// Refuses a list with a column that, by its cells, numbers the rows of each job.
fn refuse_counting_column(body: &Body<'_>, jobs: &[&Column]) -> Result<(), InputError> {
    let Some(job) = jobs.first().filter(|_| body.chosen.is_free()) else { return Ok(()) };
    let is_unread = |column: &&Column| !column.is_whole && subject(&column.heading).is_none();
    let mut unread = body.columns.iter().filter(is_unread);
    let Some(steps) = unread.find(|steps| counts_operations(body, job, steps)) else {
        return Ok(());
    };
    let (name, heading) = (steps.name(), quoted(&job.heading));
    let cause = message![
        "{name} may number the operations of each {heading}; to do them in that order, use ",
        Setting::ChainBy.to(&job.heading),
        " and ",
        Setting::StepColumn.to(&steps.heading)
    ];
    Err(body.table.error(body.table.header_place(), cause.and(set_aside())))
}

/// Under a heading like `Coat`, it is enough that no job has a number twice. Under any other, each
/// job must count 1, 2, 3 or 10, 20, 30.
fn counts_operations(body: &Body<'_>, jobs: &Column, steps: &Column) -> bool {
    let has = |words| has_word(&steps.heading, words);
    if steps.heading.is_empty() || has(AMOUNTS) || has(LINES) {
        return false;
    }
    let mut by_job = HashMap::<_, Vec<u32>>::new();
    for (job, step) in by_row(body, Some(jobs), steps) {
        let Ok(number) = step.parse() else { return false };
        by_job.entry(job).or_default().push(number);
    }
    by_job.values_mut().for_each(|numbers| numbers.sort_unstable());
    let count_by = |unit: u32| {
        by_job.values().all(|numbers| numbers.iter().zip(1..).all(|(&own, at)| own == at * unit))
    };
    let are_distinct = || by_job.values().all(|numbers| numbers.is_sorted_by(|a, b| a < b));
    by_job.len() < body.places.len()
        && if has(STAGES) { are_distinct() } else { count_by(1) || count_by(10) }
}
