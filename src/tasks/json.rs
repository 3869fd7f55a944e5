//! Reads a task graph in JSON, one task at a time, with no tree of the whole in memory.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashSet;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::list::TaskList;
use super::spelling::rule_word_near;
use crate::input::{InputError, decode, json, offset_in, quoted, trim_end};
use crate::problem::Problem;

const SHAPE: &str = r#"an object like {"tasks":[{"id":"coat","color":"red","after":["prime"]}]}"#;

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
    match parser.deserialize_map(Document(&mut reader)).and_then(|()| parser.end()) {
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
        let (color, _) =
            color.map(|color| self.name(color, "a color")).transpose()?.unwrap_or_default();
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
            if let Some(meant) = rule_word_near(&key) {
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

fn next_key<'a, M: MapAccess<'a>>(map: &mut M) -> Result<Option<Cow<'a, str>>, M::Error> {
    Ok(map.next_key()?.map(|key| json::name(key).unwrap_or_default()))
}

fn only_once<E: Error>(seen: bool, key: &str) -> Result<(), E> {
    if seen { Err(E::custom(format!("the key \"{key}\" is repeated; keep one"))) } else { Ok(()) }
}

struct Document<'r, 'a>(&'r mut Reader<'a>);

impl<'a> Visitor<'a> for Document<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SHAPE)
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let mut seen = false;
        while let Some(key) = next_key(&mut map)? {
            if key == "tasks" {
                only_once(std::mem::replace(&mut seen, true), &key)?;
                map.next_value_seed(Seed(Tasks(self.0)))?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        if seen {
            Ok(())
        } else {
            Err(Error::custom(format!("there is no key \"tasks\"; expected {SHAPE}")))
        }
    }
}

/// Lets a visitor that carries the reader stand where serde wants a type.
struct Seed<V>(V);

impl<'a, V: Visitor<'a>> DeserializeSeed<'a> for Seed<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<V::Value, D::Error> {
        parser.deserialize_any(self.0)
    }
}

struct Tasks<'r, 'a>(&'r mut Reader<'a>);

impl<'a> Visitor<'a> for Tasks<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tasks in [ ]")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut tasks: S) -> Result<(), S::Error> {
        while tasks.next_element_seed(Seed(Task(self.0)))?.is_some() {}
        Ok(())
    }
}

struct Task<'r, 'a>(&'r mut Reader<'a>);

impl<'a> Visitor<'a> for Task<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a task like {"id":"coat","color":"red"}"#)
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let (mut id, mut color, mut lists_seen) = (None, None, [false; 2]);
        while let Some(key) = next_key(&mut map)? {
            match &*key {
                "id" => only_once(id.replace(map.next_value()?).is_some(), &key)?,
                "color" => only_once(color.replace(map.next_value()?).is_some(), &key)?,
                "after" | "strictly_after" => {
                    let strict = key != "after";
                    only_once(std::mem::replace(&mut lists_seen[usize::from(strict)], true), &key)?;
                    map.next_value_seed(Seed(Ids { rules: &mut self.0.rules, strict }))?;
                }
                _ => {
                    self.0.other_key(key)?;
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        let id =
            id.ok_or_else(|| Error::custom("a task has no key \"id\"; give each task its own"))?;
        self.0.add_task(id, color).map_err(|fault| Error::custom(self.0.fault.insert(fault)))
    }
}

struct Ids<'r, 'a> {
    rules: &'r mut Vec<(&'a RawValue, bool)>,
    strict: bool,
}

impl<'a> Visitor<'a> for Ids<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a list of ids in [ ], like ["prime"]"#)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut ids: S) -> Result<(), S::Error> {
        while let Some(id) = ids.next_element()? {
            self.rules.push((id, self.strict));
        }
        Ok(())
    }
}
