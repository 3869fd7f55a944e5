//! Warns of columns and keys that are not read and may hold rules.

use brushplan_core::{Setting, TaskId, message};
use hashbrown::HashMap;

use super::column::Column;
use super::headings::{Sound, sound};
use super::links::{entries, linked_id};
use super::list::TaskList;
use crate::text::quoted;
use crate::text::spelling::{is_whole_number, means_nothing};

/// A smaller number that matches an id may well be a quantity.
const LARGE_NUMBER: f64 = 1000.0;

/// This many entries of a cell are enough to judge it.
const ENTRIES_JUDGED: usize = 20;
const CELLS_JUDGED: usize = 1000;

pub(super) struct Suspects<'a, 'f> {
    pub(super) list: &'a mut TaskList<'f>,
    /// Some of the names that the tasks have beside their ids.
    pub(super) names: HashMap<&'a str, TaskId>,
}

impl Suspects<'_, '_> {
    /// Whether `entry` could match an id by chance.
    pub(super) fn is_small_number(&self, entry: &str) -> bool {
        // Where the rows are numbered, any number up to their count is some task's id.
        let limit = LARGE_NUMBER.max(10.0 * self.list.len() as f64);
        entry.parse::<f64>().is_ok_and(|number| number.abs() < limit)
    }

    /// The task that `entry` may mean in the row of `own`.
    fn find(&self, own: TaskId, entry: &str) -> Option<TaskId> {
        let find = |id: &str| self.list.find(id).or_else(|| self.list.find_in_row(own, id));
        find(entry)
            .or_else(|| find(linked_id(entry)?))
            .or_else(|| self.names.get(entry).copied())
            .or_else(|| find(&entry.to_lowercase()))
            .or_else(|| find(&entry.to_uppercase()))
    }

    /// Whether `cell` lists only other tasks, and if so, whether that is beyond chance.
    fn lists_tasks(&self, own: TaskId, cell: &str) -> Option<bool> {
        let judge = |entries: &mut dyn Iterator<Item = &str>| {
            let mut is_telling = None;
            for entry in entries.take(ENTRIES_JUDGED) {
                self.find(own, entry).filter(|&task| task != own)?;
                is_telling = is_telling.max(Some(!self.is_small_number(entry)));
            }
            is_telling
        };
        let is_decimal = cell
            .split_once(',')
            .is_some_and(|parts| <[_; 2]>::from(parts).into_iter().all(is_whole_number));
        let is_list = !is_decimal && entries(cell).nth(1).is_some();
        (judge(&mut entries(cell)).map(|is_telling| is_telling || is_list))
            .or_else(|| judge(&mut entries(cell).flat_map(loose_entries)))
    }

    /// The first cell that makes `column` suspect. If it `follows_rules`, one id is enough, since
    /// that may have spilled out of a list.
    pub(super) fn evidence<'c>(
        &self,
        column: &'c Column,
        follows_rules: bool,
    ) -> Option<(TaskId, &'c str)> {
        let cells: Vec<_> =
            column.filled().filter(|(_, cell)| !means_nothing(cell)).take(CELLS_JUDGED).collect();
        let sound = sound(&column.heading);
        if sound == Sound::Likely {
            return cells.first().copied();
        }
        let verdicts: Vec<_> =
            cells.iter().map(|&(own, cell)| self.lists_tasks(own, cell)).collect();
        let is_mostly_ids = 2 * verdicts.iter().flatten().count() >= cells.len();
        let is_possible = sound == Sound::Possible || column.heading.is_empty();
        let telling = verdicts.iter().position(|&verdict| verdict == Some(true));
        let place = match telling {
            Some(_) => telling.filter(|_| is_mostly_ids || is_possible || follows_rules),
            None if is_mostly_ids && sound == Sound::Possible => {
                verdicts.iter().position(Option::is_some)
            }
            None => None,
        };
        place.map(|place| cells[place])
    }

    /// Warns of a column or a key that is not read, if it is suspect.
    pub(super) fn judge(&mut self, column: &Column, follows_rules: bool) {
        let Some((task, cell)) = self.evidence(column, follows_rules) else { return };
        let (name, example) = (column.name(), quoted(entries(cell).next().unwrap_or_default()));
        let doubt = message!["{name} is not read, but may hold rules, such as {example}; "];
        if column.is_key {
            return self
                .list
                .warn(task, doubt.and("list the tasks that come first under \"after\""));
        }
        let fix = (!column.heading.is_empty()).then(|| Setting::AfterColumn.to(&column.heading));
        let advice = match fix {
            Some(_) => message!["name it with ", Setting::AfterColumn],
            None => "give it the heading \"after\"".into(),
        };
        let text = message![doubt, "if it lists the tasks that come first, ", advice];
        self.list.warnings.add_with_fix(self.list.place(task), text, fix);
    }
}

/// The words of a list that has other separators than ours, like `a|b`, `a and b` or `['a' 'b']`.
pub(super) fn loose_entries(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "|/&+<>[](){}'\",;".contains(c));
    words.filter(|word| !["", "-", "and"].contains(word))
}
