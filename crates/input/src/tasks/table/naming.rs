//! Gives each row its id, and finds what else the rules may call it.

use std::borrow::Cow;

use brushplan_core::TaskId;
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::routing::Routing;
use crate::tasks::headings::JIRA_ID;
use crate::tasks::links::{entries, linked_id};
use crate::tasks::list::Aliases;
use crate::text::Warnings;
use crate::text::spelling::{is_whole_number, means_nothing};

/// Where ids come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    /// The id column holds them.
    Own,
    /// Rules name rows by number, so the names in the id column may be repeated or missing.
    NumberedRows,
    /// A routing has no distinct ids, so they are made like `job/10`.
    JobAndStep,
}

impl Naming {
    pub(super) fn of(body: &Body<'_>) -> Self {
        let ids = || body.tasks().map(|task| body.joined(&body.chosen.id, task));
        if !body.chosen.job.is_empty() {
            let mut seen = HashSet::new();
            if !ids().all(|id| !id.is_empty() && seen.insert(id)) {
                return Self::JobAndStep;
            }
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
