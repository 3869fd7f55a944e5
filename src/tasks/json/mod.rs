//! Reads a task graph in JSON, one task at a time, with no tree of the whole in memory.

mod visitors;

use std::borrow::Cow;

use hashbrown::HashSet;
use serde::de::{Deserializer, Error};
use serde_json::value::RawValue;

use super::header::means_after;
use super::list::TaskList;
use super::spelling::rule_word_near;
use crate::input::{InputError, decode, json, offset_in, quoted, trim_end};
use crate::problem::Problem;

/// Reads a task graph in JSON. Tasks come in any order, and other keys are ignored.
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
    let text = decode(bytes, json::SAVE_ADVICE)?;
    let text = trim_end(&text);
    let mut reader = Reader {
        text,
        list: TaskList::new(text),
        rules: Vec::new(),
        harmless_keys: HashSet::new(),
        fault: None,
    };
    let mut parser = serde_json::Deserializer::from_str(text);
    match parser.deserialize_map(visitors::Document(&mut reader)).and_then(|()| parser.end()) {
        Ok(()) => reader.list.finish(),
        Err(error) => Err(reader.fault.unwrap_or_else(|| json::error(&error))),
    }
}

/// Values are taken as raw slices of the text, which keeps their place and a number's digits.
struct Reader<'a> {
    text: &'a str,
    list: TaskList<'a>,
    /// The ids that the current task waits for, and whether strictly.
    rules: Vec<(&'a RawValue, bool)>,
    harmless_keys: HashSet<Cow<'a, str>>,
    /// Our own error, which serde could only carry as text.
    fault: Option<InputError>,
}

impl<'a> Reader<'a> {
    fn name(&self, value: &'a RawValue, what: &str) -> Result<(Cow<'a, str>, usize), InputError> {
        let place = offset_in(self.text, value.get());
        let wrong = || format!("{what} is a string or a number, not {}", quoted(value.get()));
        Ok((json::name(value).ok_or_else(|| self.list.error(place, wrong()))?, place))
    }

    fn add_task(
        &mut self,
        id: &'a RawValue,
        color: Option<&'a RawValue>,
    ) -> Result<(), InputError> {
        let (id, place) = self.name(id, "an id")?;
        let no_color = || {
            self.list
                .error(place, format!("task {} has no key \"color\"; give it one", quoted(&id)))
        };
        let (color, _) = self.name(color.ok_or_else(no_color)?, "a color")?;
        let task = self.list.task(&id, &color, place)?;
        for index in 0..self.rules.len() {
            let (before, strict) = self.rules[index];
            let (before, place) = self.name(before, "an id")?;
            self.list.rule(&before, task, strict, place)?;
        }
        self.rules.clear();
        Ok(())
    }

    fn other_key<E: Error>(&mut self, key: Cow<'a, str>) -> Result<(), E> {
        if !self.harmless_keys.contains(&key) {
            if let Some(meant) = rule_word_near(&key).or(means_after(&key).then_some("after")) {
                let key = quoted(&key);
                return Err(E::custom(format!(
                    "the key {key} would be ignored; did you mean \"{meant}\"?"
                )));
            }
            self.harmless_keys.insert(key);
        }
        Ok(())
    }
}
