//! Speaks of the columns that are not read. Some may hold rules, and some could steer the plan.

use std::cell::LazyCell;

use brushplan_core::{Finding, FindingKind, Message, Setting, Suggestion, TaskId, message};
use hashbrown::HashSet;

use super::body::Body;
use super::selection::Cells;
use crate::tasks::column::Column;
use crate::tasks::headings::{ID, Sound, sound};
use crate::tasks::links::entries;
use crate::tasks::list::TaskList;
use crate::tasks::suspects::Suspects;
use crate::text::spelling::{letters, means_nothing, words};
use crate::text::{InputError, quoted};

pub(super) fn set_aside() -> Message {
    message![
        "; to set it aside and plan the rows in any order, use ",
        Setting::AfterColumn.to("none")
    ]
}

/// Warns of each column that may hold rules. A table with no other rules is refused for one, since
/// its plan would keep no order at all.
pub(super) fn judge_possible_rules(
    body: &Body<'_>,
    list: &mut TaskList<'_>,
) -> Result<(), InputError> {
    let Body { table, chosen, columns, .. } = body;
    if chosen.sets_others_aside {
        return Ok(());
    }
    let names = columns.iter().filter(|column| !column.is_whole && column.is_headed(&ID.concat()));
    let names = names.flat_map(Column::filled).map(|(task, name)| (name, task)).collect();
    let mut suspects = Suspects { list, names };
    // An order with several rows is no id, but a rule could still name it.
    let orders = LazyCell::new(|| {
        let cells = chosen.names.iter().flat_map(|&at| columns[at].filled());
        cells.map(|(_, order)| order).collect::<HashSet<_>>()
    });
    let after_rules: HashSet<_> = chosen.stated_rules().map(|column| column + 1).collect();
    for (at, column) in columns.iter().enumerate().filter(|(_, column)| !column.is_whole) {
        let naming_an_order = || {
            let mut cells = column.filled().filter(|_| sound(&column.heading) != Sound::Harmless);
            cells.find(|(_, cell)| entries(cell).any(|entry| orders.contains(entry)))
        };
        if !chosen.is_free() {
            suspects.judge(column, table.is_text() && after_rules.contains(&at));
        } else if let Some((task, cell)) = suspects.evidence(column, false).or_else(naming_an_order)
        {
            let (name, example) = (column.name(), quoted(entries(cell).next().unwrap_or_default()));
            let read = match column.heading.as_str() {
                "" => "give it the heading \"after\"".into(),
                heading => message!["use ", Setting::AfterColumn.to(heading)],
            };
            let doubt = message![
                "{name} may hold rules, such as {example}; if it lists the tasks that come first, "
            ];
            return Err(body.error(task, message![doubt, read, set_aside()]));
        }
    }
    Ok(())
}

/// What a planner's column is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Due,
    Priority,
    Status,
    Machine,
}

pub(super) fn subject(heading: &str) -> Option<Subject> {
    const FILLERS: &[&str] = &["date", "day", "by", "no", "id", "name", "code", "order", "job"];
    let mut words = words(heading);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    Some(match words.concat().as_str() {
        "due" | "duedate" | "deadline" | "delivery" | "ship" | "need" | "needed" | "required"
        | "promised" | "termin" | "liefertermin" => Subject::Due,
        "priority" | "prio" | "urgency" | "urgent" | "rush" | "priorität" => Subject::Priority,
        "status" | "done" | "complete" | "completed" | "finished" => Subject::Status,
        "machine" | "workcenter" | "workcentre" | "productionline" | "press" | "booth"
        | "maschine" => Subject::Machine,
        _ => return None,
    })
}

/// One note for all the columns like `Due` that tell the `kept` rows apart, and are not used.
pub(super) fn note_on_useful_columns(cells: Cells<'_>, kept: &[TaskId]) -> Option<Finding> {
    let columns = cells.body.columns.iter().enumerate().filter(|(_, column)| !column.is_whole);
    let mut uses = columns.filter_map(|(at, column)| {
        let subject = subject(&column.heading)?;
        let values = cells.distinct(at, kept.iter().copied());
        (values.len() > 1).then(|| use_of(subject, &column.heading, &values))
    });
    let clause = |(setting, effect): (Suggestion, &str)| message![setting, " {effect}"];
    let first = message!["some columns are not used: ", clause(uses.next()?)];
    Some(FindingKind::Remark.says(uses.fold(first, |all, own| message![all, "; ", clause(own)])))
}

fn use_of(subject: Subject, heading: &str, values: &[&str]) -> (Suggestion, &'static str) {
    const URGENT: &[&str] =
        &["urgent", "rush", "critical", "highest", "hot", "high", "yes", "y", "x", "true"];
    const DONE: &[&str] = &[
        "done",
        "closed",
        "complete",
        "completed",
        "finished",
        "shipped",
        "yes",
        "y",
        "x",
        "true",
    ];
    let among = |words: &[&str]| {
        words.iter().find_map(|word| values.iter().find(|own| letters(own) == *word))
    };
    let mut filled = values.iter().filter(|value| !value.is_empty() && !means_nothing(value));
    let has_numbers = filled.clone().all(|value| value.contains(|c: char| c.is_ascii_digit()));
    let any = filled.next().unwrap_or(&values[0]);
    let is = |value: &&str| format!("{heading}={value}");
    match subject {
        Subject::Due => (Setting::First.to(heading), "does the earliest first"),
        Subject::Priority if has_numbers => {
            (Setting::First.to(heading), "does the lowest numbers first")
        }
        Subject::Priority => {
            (Setting::First.to(is(among(URGENT).unwrap_or(any))), "does those rows first")
        }
        Subject::Status
            if let Some(done) =
                among(DONE).filter(|_| among(&["open"]).is_none() || values.len() > 2) =>
        {
            (Setting::Where.to(format!("{heading}!={done}")), "plans only the others")
        }
        Subject::Status => {
            (Setting::Where.to(is(among(&["open"]).unwrap_or(any))), "plans only those rows")
        }
        Subject::Machine => (Setting::Where.to(is(any)), "plans only that machine"),
    }
}
