//! Gives each row its id, and finds what else the rules may call it.

use std::borrow::Cow;

use brushplan_core::{ShownNumbers, TaskId};
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::columns::Columns;
use super::routing::Routing;
use crate::tasks::headings::JIRA_ID;
use crate::tasks::links::{Aliases, entries, is_whole_number, linked_id};
use crate::tasks::list::TaskList;
use crate::text::Warnings;
use crate::text::spelling::{canonical, letters, means_nothing};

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
    pub(super) fn of(body: &Body, chosen: &Columns, shown: &ShownNumbers) -> Self {
        let ids = || body.tasks().map(|task| body.joined(&chosen.id, task));
        if !chosen.job.is_empty() {
            let mut seen = HashSet::new();
            if !ids().all(|id| !id.is_empty() && seen.insert(id)) {
                return Self::JobAndStep;
            }
        }
        if rules_name_rows(body, chosen, shown) { Self::NumberedRows } else { Self::Own }
    }

    pub(super) fn aliases(
        self,
        body: &Body,
        chosen: &Columns,
        shown: &ShownNumbers,
        warnings: &mut Warnings<'_>,
    ) -> Aliases {
        let mut aliases = Aliases { within_job: self == Self::JobAndStep, ..Aliases::default() };
        let mut columns = chosen.aliases.iter().map(|&column| &body.columns[column]);
        let owned = |(task, cell): (TaskId, &str)| (shown.unpadded(cell).to_owned(), task);
        if self != Self::NumberedRows {
            let jira =
                columns.filter(|column| JIRA_ID.contains(&letters(&column.heading).as_str()));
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
fn rules_name_rows(body: &Body, chosen: &Columns, shown: &ShownNumbers) -> bool {
    let columns = || chosen.stated_rules().map(|column| &body.columns[column]);
    let ids = || body.tasks().map(|task| body.joined(&chosen.id, task));
    let cells = || columns().flat_map(|column| column.filled()).flat_map(|(_, cell)| entries(cell));
    let listed = || cells().filter(|entry| !means_nothing(entry));
    if columns().any(|column| letters(&column.heading) == "after")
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

/// Makes the id of each task in turn.
pub(super) struct Namer<'a> {
    pub(super) naming: Naming,
    pub(super) body: &'a Body,
    pub(super) chosen: &'a Columns,
    pub(super) routing: Option<&'a Routing>,
    /// How many tasks have wanted each name that is repeated.
    pub(super) repeats: HashMap<String, usize>,
}

impl<'a> Namer<'a> {
    pub(super) fn id(&mut self, task: TaskId, list: &TaskList<'_>) -> Cow<'a, str> {
        let own = self.body.joined(&self.chosen.id, task);
        let wanted = match (self.naming, self.routing) {
            (Naming::Own, _) => return own,
            (Naming::JobAndStep, Some(routing)) => {
                let operation = self.body.joined(self.chosen.operation.as_slice(), task);
                let step = [own, operation].into_iter().find(|step| !step.is_empty());
                let step = step.unwrap_or_else(|| routing.position(task).to_string().into());
                format!("{}/{step}", routing.job(task))
            }
            _ if own.is_empty() => format!("row {}", self.body.numbers[task.index()]),
            _ => own.into_owned(),
        };
        let mut id = wanted.clone();
        while list.find(&id).is_some() {
            let count = self.repeats.entry_ref(&*canonical(&wanted)).or_insert(1);
            *count += 1;
            id = format!("{wanted} ({count})");
        }
        id.into()
    }
}
