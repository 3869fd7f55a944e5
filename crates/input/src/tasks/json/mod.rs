//! Reads a task graph in JSON, one task at a time, with no tree of the whole in memory.

mod other_keys;
mod visitors;

use std::borrow::Cow;

use brushplan_core::{Problem, Rule, ShownNumbers, TaskId};
use other_keys::OtherKeys;
use serde::de::Deserializer;
use serde_json::value::RawValue;

use super::color_faults::ColorSource;
use super::file::{Origin, TaskFile};
use super::links::BATCH;
use super::list::{TaskList, too_many_rules};
use crate::options::ReadOptions;
use crate::table::Table;
use crate::text::{
    InputError, MOST_RULES, Places, Warnings, decode, json, offset_in, quoted, trim_end,
};

/// Reads a task graph in JSON. Tasks come in any order.
///
/// [`Input::read`](crate::Input::read) does the same, and gives the warnings about other keys that
/// may hold rules.
///
/// ```
/// let problem = brushplan::read_json(br#"{"tasks":[
///     {"id":"coat", "color":"red", "after":["prime"], "strictly_after":["sand"]},
///     {"id":"prime", "color":"grey"},
///     {"id":"sand", "color":"red"}
/// ]}"#)?;
/// assert_eq!((problem.tasks().len(), problem.rules().len()), (3, 2));
/// # Ok::<(), brushplan::InputError>(())
/// ```
///
/// # Errors
///
/// For broken JSON, a cycle, an unknown or repeated id, colors that differ only in letter case,
/// or a key that is nearly `after` or `strictly_after`.
pub fn read_json(bytes: &[u8]) -> Result<Problem, InputError> {
    read(bytes, &ReadOptions::new()).map(TaskFile::into_problem)
}

/// A bare list of tasks, or one whose keys are named in `options`, is read as a table.
pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<TaskFile<'static>, InputError> {
    let text = decode(bytes, json::SAVE_ADVICE)?;
    let text = trim_end(&text);
    if options.sheet.is_some() {
        return Err(InputError::new("this is not a workbook, so it has no sheets to choose"));
    } else if text.trim_start().starts_with('[') || options.needs_table() {
        return super::table::read_table(Table::from_records(text)?, options);
    }
    let mut reader = Reader {
        text,
        list: TaskList::new(Warnings::new(Places::in_text(text)), ShownNumbers::default()),
        rules: Vec::new(),
        other_keys: OtherKeys::default(),
        fault: None,
    };
    let mut parser = serde_json::Deserializer::from_str(text);
    match parser.deserialize_map(visitors::Document(&mut reader)).and_then(|()| parser.end()) {
        Ok(()) => reader.finish(),
        Err(error) => Err(reader.fault.unwrap_or_else(|| json::error(&error))),
    }
}

/// Values are taken as raw slices of the text, which keeps their place and a number's digits.
struct Reader<'a> {
    text: &'a str,
    list: TaskList<'a>,
    /// Each rule as the id that it names, the task that waits, and strictness.
    rules: Vec<(&'a RawValue, TaskId, bool)>,
    other_keys: OtherKeys<'a>,
    /// Our own error, which serde could only carry as text.
    fault: Option<InputError>,
}

impl<'a> Reader<'a> {
    fn place(&self, value: &RawValue) -> usize {
        offset_in(self.text, value.get())
    }

    fn name(&self, value: &'a RawValue, what: &str) -> Result<Cow<'a, str>, InputError> {
        json::name(value).ok_or_else(|| {
            let cause = format!("{what} is a string or a number, not {}", quoted(value.get()));
            self.list.error_at(self.place(value), cause)
        })
    }

    fn add_task(
        &mut self,
        id: &'a RawValue,
        color: Option<&'a RawValue>,
    ) -> Result<(), InputError> {
        let (place, id) = (self.place(id), self.name(id, "an id")?);
        let color = color.ok_or_else(|| {
            let fix = "give it one, or null if it needs none";
            self.list.error_at(place, format!("task {} has no key \"color\"; {fix}", quoted(&id)))
        })?;
        if color.get() == "null" {
            self.list.add_task(&id, [""], place)?;
        } else if color.get().starts_with('[') {
            let choices: Vec<&RawValue> = serde_json::from_str(color.get()).unwrap_or_default();
            let names = choices.into_iter().map(|choice| self.name(choice, "a color"));
            self.list.add_task(&id, names.collect::<Result<Vec<_>, _>>()?, place)?;
        } else {
            self.list.add_task(&id, [self.name(color, "a color")?], place)?;
        }
        if self.rules.len() > MOST_RULES {
            return Err(self.list.error_at(place, too_many_rules()));
        }
        Ok(())
    }

    fn resolved_rules(&self) -> Result<Vec<Rule>, InputError> {
        let mut rules = Vec::with_capacity(self.rules.len());
        for batch in self.rules.chunks(BATCH) {
            let ids = batch.iter().map(|rule| self.name(rule.0, "an id"));
            let ids = ids.collect::<Result<Vec<_>, _>>()?;
            let ids: Vec<&str> = ids.iter().map(|id| &**id).collect();
            for ((&(value, after, strict), id), found) in
                batch.iter().zip(&ids).zip(self.list.find_all(&ids))
            {
                let before = found.or_else(|| self.list.find(id));
                let before = before.ok_or_else(|| self.list.unknown(id, self.place(value)))?;
                rules.push(Rule { before, after, strict });
            }
        }
        Ok(rules)
    }

    fn finish(mut self) -> Result<TaskFile<'static>, InputError> {
        self.list.add_stated(self.resolved_rules()?)?;
        drop(self.rules);
        let source = ColorSource { heading: "color", is_named: false, either: None };
        source.judge_further_columns(&self.other_keys.columns, |_, _| false, &mut self.list)?;
        self.other_keys.read(self.text, &mut self.list)?;
        source.judge_colors(&mut self.list)?;
        let (problem, warnings) = self.list.finish()?;
        Ok(TaskFile { problem, warnings, notes: Vec::new(), origin: Origin::Json })
    }
}
