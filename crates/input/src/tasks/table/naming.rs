//! Gives each row its id, and finds what else the rules may call it.

use std::borrow::Cow;

use brushplan_core::TaskId;
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::routing::Routing;
use super::unused::subject;
use crate::options::ReadOptions;
use crate::tasks::headings::{JIRA_ID, Sound, sound};
use crate::tasks::links::{entries, linked_id};
use crate::tasks::list::Aliases;
use crate::text::spelling::{canonical, has_word, is_whole_number, means_nothing};
use crate::text::{InputError, Warnings};

/// Where ids come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    /// The id column holds them.
    Own,
    /// Rules name rows by number, so the names in the id column may be repeated or missing.
    NumberedRows,
    /// A routing has no distinct ids, so they are made like `job/10`.
    JobAndStep,
    /// No column of an order list has distinct values, so its rows go by their numbers.
    Numbers,
}

/// A longer cell is a remark, and no name.
const LONGEST_NAME: usize = 40;
pub(super) const AMOUNTS: &[&str] = &[
    "qty", "quantity", "amount", "count", "pcs", "kg", "weight", "price", "cost", "time",
    "minutes", "hours", "note", "notes", "remark", "remarks", "comment", "comments",
];

/// Where no heading says which column holds the ids, takes one with distinct values.
pub(super) fn choose_id_column(
    body: &mut Body<'_>,
    options: &ReadOptions,
) -> Result<(), InputError> {
    let Body { chosen, columns, .. } = &*body;
    let is_distinct = |&at: &usize| {
        let mut seen = HashSet::new();
        columns[at].filled().filter(|(_, cell)| seen.insert(canonical(cell))).count()
            == body.places.len()
    };
    // In an order list, a column like `Name` may well hold the product, or the customer.
    let may_name_products = |&at: &usize| {
        chosen.is_free()
            && options.id_column.is_none()
            && !columns[at].is_headed(&["id"])
            && !is_distinct(&at)
    };
    if !chosen.job.is_empty() || chosen.id.first().is_some_and(|at| !may_name_products(at)) {
        return Ok(());
    }
    let first = (0..columns.len()).find(|at| !chosen.of_plan.contains(at));
    let may_be_names = |&at: &usize| {
        let column = &columns[at];
        let is_name = |cell: &str| {
            cell.len() <= LONGEST_NAME
                && (Some(at) == first || cell.starts_with(char::is_alphabetic))
        };
        chosen.is_free()
            && !column.is_whole
            && sound(&column.heading) == Sound::Harmless
            && !has_word(&column.heading, AMOUNTS)
            && subject(&column.heading).is_none()
            && column.filled().all(|(_, cell)| is_name(cell))
    };
    let others = (0..columns.len()).filter(may_be_names);
    let found = chosen.names.iter().copied().chain(others).find(is_distinct);
    if let Some(cause) = chosen.lacks_ids.clone().filter(|_| found.is_none()) {
        return Err(body.table.error(body.table.header_place(), cause));
    }
    body.chosen.aliases.retain(|&at| Some(at) != found);
    body.chosen.id = Vec::from_iter(found);
    found.inspect(|&at| body.columns[at].is_whole = true);
    Ok(())
}

impl Naming {
    pub(super) fn of(body: &Body<'_>) -> Self {
        let ids = || body.tasks().map(|task| body.joined(&body.chosen.id, task));
        if !body.chosen.job.is_empty() {
            let mut seen = HashSet::new();
            if !ids().all(|id| !id.is_empty() && seen.insert(id)) {
                return Self::JobAndStep;
            }
        } else if body.chosen.id.is_empty() {
            return Self::Numbers;
        }
        if rules_name_rows(body) { Self::NumberedRows } else { Self::Own }
    }

    /// The id that `task` should have. Unless it is its own, another task may want it too.
    pub(super) fn id<'a>(
        self,
        body: &'a Body,
        routing: Option<&Routing>,
        task: TaskId,
    ) -> Cow<'a, str> {
        let own = body.joined(&body.chosen.id, task);
        match (self, routing) {
            (Self::JobAndStep, Some(routing)) => {
                let operation = body.joined(body.chosen.operation.as_slice(), task);
                let step = [own, operation].into_iter().find(|step| !step.is_empty());
                let step = step.unwrap_or_else(|| routing.position(task).to_string().into());
                format!("{}/{step}", routing.job(task)).into()
            }
            (Self::NumberedRows, _) if own.is_empty() => {
                format!("row {}", body.numbers[task.index()]).into()
            }
            (Self::Numbers, _) => body.numbers[task.index()].to_string().into(),
            _ => own,
        }
    }

    pub(super) fn aliases(self, body: &Body<'_>, warnings: &mut Warnings<'_>) -> Aliases {
        let shown = &body.table.shown_numbers;
        let mut aliases = Aliases { within_job: self == Self::JobAndStep, ..Aliases::default() };
        let mut columns = body.chosen.aliases.iter().map(|&column| &body.columns[column]);
        let owned = |(task, cell): (TaskId, &str)| (shown.unpadded(cell).to_owned(), task);
        if self != Self::NumberedRows {
            let jira = columns.filter(|column| column.is_headed(JIRA_ID));
            aliases.names = jira.flat_map(|column| column.filled().map(owned)).collect();
            return aliases;
        }
        let numbered = columns.find_map(|column| {
            let numbers = column.filled().filter(|(_, cell)| is_whole_number(shown.unpadded(cell)));
            let names: HashMap<_, _> = numbers.map(owned).collect();
            (names.len() == body.places.len()).then_some(names)
        });
        aliases.are_row_numbers = true;
        aliases.names = numbered.unwrap_or_else(|| {
            let text = "the rules are read as row numbers, counted from 1 below the header";
            warnings.add(body.places[0], text);
            body.numbers.iter().map(u32::to_string).zip(body.tasks()).collect()
        });
        aliases
    }
}

/// Whether the tasks have names while the rules hold numbers, as in Smartsheet. Under our own
/// heading `after`, or among ids that are numbers, an unknown number is more likely a slip.
fn rules_name_rows(body: &Body<'_>) -> bool {
    let shown = &body.table.shown_numbers;
    let ids = || body.tasks().map(|task| body.joined(&body.chosen.id, task));
    let cells = || body.stated_rules().flat_map(|column| column.filled());
    let listed =
        || cells().flat_map(|(_, cell)| entries(cell)).filter(|entry| !means_nothing(entry));
    if body.stated_rules().any(|column| column.is_headed(&["after"]))
        || 2 * ids().filter(|id| is_whole_number(&shown.bare(id))).count() >= body.places.len()
        || !listed().all(|entry| entry.starts_with(|c: char| c.is_ascii_digit()))
    {
        return false;
    }
    let ids: HashSet<_> = ids().collect();
    listed().filter(|entry| !ids.contains(*entry)).any(|entry| {
        let number = linked_id(entry).or(entry.strip_suffix(".0")).unwrap_or(entry);
        is_whole_number(number) && !ids.contains(number)
    })
}
