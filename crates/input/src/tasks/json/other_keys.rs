//! The keys that the format does not define: some plainly hold rules, and some may.

use std::borrow::Cow;

use brushplan_core::TaskId;
use hashbrown::HashMap;
use serde_json::value::RawValue;

use crate::table::{LIST_MARK, cell_of_json};
use crate::tasks::column::Column;
use crate::tasks::headings::{
    OUTLINE_CODE, OUTLINE_LEVEL, Sound, Trust, means_after, rule_meaning, sound,
};
use crate::tasks::links::{RuleColumn, read_rules};
use crate::tasks::list::TaskList;
use crate::tasks::suspects::{Suspects, loose_entries};
use crate::text::spelling::rule_word_near;
use crate::text::{InputError, offset_in, quoted};

/// This many strings of a nested value are enough to judge it.
const STRINGS_JUDGED: usize = 1000;

#[derive(Default)]
pub(super) struct OtherKeys<'a> {
    numbers: HashMap<Cow<'a, str>, usize>,
    /// The values of each key of the tasks.
    pub(super) columns: Vec<Column>,
    /// The lists and objects that tasks hold under a key, as far as it is sampled.
    nested: Vec<(usize, TaskId, &'a RawValue)>,
    /// The keys beside `tasks`.
    pub(super) outer: Vec<(Cow<'a, str>, &'a RawValue)>,
}

impl<'a> OtherKeys<'a> {
    /// The number of a task's key, or the error for one that is nearly ours.
    pub(super) fn number(&mut self, key: Cow<'a, str>) -> Result<usize, String> {
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        if let Some(meant) = rule_word_near(&key).or(means_after(&key).then_some("after")) {
            let key = quoted(&key);
            return Err(format!("the key {key} would be ignored; did you mean \"{meant}\"?"));
        }
        let mut column = Column::new(&key, rule_meaning(&key).is_some());
        column.is_key = true;
        self.columns.push(column);
        self.numbers.insert(key, self.columns.len() - 1);
        Ok(self.columns.len() - 1)
    }

    pub(super) fn add(&mut self, number: usize, task: TaskId, value: &'a RawValue) {
        let column = &mut self.columns[number];
        if column.wants_more() && !matches!(value.get(), "true" | "false" | "{}") {
            let cell = cell_of_json(value);
            if !column.is_whole && cell.trim_start_matches(LIST_MARK).starts_with(['{', '[']) {
                self.nested.push((number, task, value));
            }
            column.push(task, &cell);
        }
    }

    /// Adds the rules under the keys whose meaning is plain, and warns of the keys in doubt.
    pub(super) fn read(&self, text: &str, list: &mut TaskList<'_>) -> Result<(), InputError> {
        let plain = self.columns.iter().filter_map(|column| {
            let (role, _) = rule_meaning(&column.heading)?;
            Some(RuleColumn { column, role, trust: Trust::AllOrNothing })
        });
        read_rules(list, &Vec::from_iter(plain))?;

        let mut suspects = Suspects { list, names: HashMap::new() };
        let mut is_settled: Vec<_> = self.columns.iter().map(|column| column.is_whole).collect();
        for &(number, task, value) in &self.nested {
            let key = &self.columns[number].heading;
            if !is_settled[number] && may_hold_rules(key, value, Some(task), &suspects) {
                is_settled[number] = true;
                suspects.list.warn(task, unread(key));
            }
        }
        for (column, _) in self.columns.iter().zip(is_settled).filter(|(_, settled)| !settled) {
            let is_outline = column.is_headed(OUTLINE_LEVEL) || column.is_headed(OUTLINE_CODE);
            match column.filled().next() {
                Some((task, _)) if is_outline => suspects.list.warn(task, unread(&column.heading)),
                _ => suspects.judge(column, false),
            }
        }
        for (key, value) in &self.outer {
            if may_hold_rules(key, value, None, &suspects) {
                suspects.list.warnings.add(offset_in(text, value.get()), unread(key));
            }
        }
        Ok(())
    }
}

fn unread(key: &str) -> String {
    format!(
        "the key {} is not read, but may hold rules; list the tasks that come first under each task's \"after\"",
        quoted(key)
    )
}

/// Whether a list, an object or a text like `a -> b` names two tasks, of which `own` is one if it is
/// given, or is not empty and has a key that sounds like rules.
fn may_hold_rules(key: &str, value: &RawValue, own: Option<TaskId>, suspects: &Suspects) -> bool {
    let json = value.get();
    let least = if own.is_some() { 1 } else { 2 };
    if !json.starts_with(['[', '{', '"']) || json[1..json.len() - 1].trim().is_empty() {
        return false;
    }
    // Every second piece is a string, unless an escaped quote upsets the count for a while.
    let strings = || json.split('"').skip(1).step_by(2).take(STRINGS_JUDGED);
    let names_task = |text: &&str| {
        !suspects.is_small_number(text)
            && suspects.list.find(text).is_some_and(|task| Some(task) != own)
    };
    if json.starts_with('"') {
        let named = loose_entries(json).take(STRINGS_JUDGED).filter(names_task);
        return sound(key) == Sound::Likely || json.contains(['<', '>']) && named.count() >= least;
    }
    sound(key) == Sound::Likely
        || (sound(key) == Sound::Possible && own.is_none())
        || strings().any(|text| rule_meaning(text).is_some())
        || strings().filter(names_task).count() >= least
}
