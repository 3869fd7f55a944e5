//! Walks the levels of the JSON: the document, its tasks, one task, and a list of ids.

use std::borrow::Cow;
use std::fmt;

use brushplan_core::TaskId;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Reader;
use crate::text::json;

const SHAPE: &str = r#"an object like {"tasks":[{"id":"coat","color":"red","after":["prime"]}]}"#;

fn next_key<'a, M: MapAccess<'a>>(map: &mut M) -> Result<Option<Cow<'a, str>>, M::Error> {
    Ok(map.next_key()?.map(|key| json::name(key).unwrap_or_default()))
}

fn only_once<E: Error>(seen: bool, key: &str) -> Result<(), E> {
    if seen { Err(E::custom(format!("the key \"{key}\" is repeated; keep one"))) } else { Ok(()) }
}

pub(super) struct Document<'r, 'a>(pub(super) &'r mut Reader<'a>);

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
                self.0.other_keys.outer.push((key, map.next_value()?));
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
        let task = TaskId(self.0.list.len() as u32);
        while let Some(key) = next_key(&mut map)? {
            match &*key {
                "id" => only_once(id.replace(map.next_value()?).is_some(), &key)?,
                "color" => only_once(color.replace(map.next_value()?).is_some(), &key)?,
                "after" | "strictly_after" => {
                    let strict = key != "after";
                    only_once(std::mem::replace(&mut lists_seen[usize::from(strict)], true), &key)?;
                    map.next_value_seed(Seed(Ids { rules: &mut self.0.rules, task, strict }))?;
                }
                _ => {
                    let number = self.0.other_keys.number(key).map_err(Error::custom)?;
                    self.0.other_keys.add(number, task, map.next_value()?);
                }
            }
        }
        let id =
            id.ok_or_else(|| Error::custom("a task has no key \"id\"; give each task its own"))?;
        self.0.add_task(id, color).map_err(|fault| Error::custom(self.0.fault.insert(fault)))
    }
}

struct Ids<'r, 'a> {
    rules: &'r mut Vec<(&'a RawValue, TaskId, bool)>,
    task: TaskId,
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
            self.rules.push((id, self.task, self.strict));
        }
        Ok(())
    }
}
