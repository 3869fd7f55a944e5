//! A JSON list of objects as a table, with a column for each key.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::grid::Grid;
use super::{HeaderTest, Table};
use crate::text::{InputError, json, offset_in, quoted};

/// Stands before each item of a cell that was a JSON list, so that an item may hold a comma.
pub(crate) const LIST_MARK: char = '\u{1f}';

/// A JSON value as the text of a cell. `null` is empty, and what is nested stays JSON.
pub(crate) fn cell_of_json(value: &RawValue) -> Cow<'_, str> {
    fn scalar(value: &RawValue) -> Cow<'_, str> {
        json::name(value).unwrap_or(if value.get() == "null" { "" } else { value.get() }.into())
    }
    if !value.get().starts_with('[') {
        return scalar(value);
    }
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
    let items = items.into_iter().map(scalar).filter(|item| !item.is_empty());
    items.fold(String::new(), |cell, item| cell + LIST_MARK.encode_utf8(&mut [0; 4]) + &item).into()
}

/// The keys and values of an object, in their order and with any repeats.
struct Record<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Record<'a> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Self(Vec::new()))
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Record<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a task like {"id":"coat","color":"red"}"#)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

#[derive(serde::Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    tasks: Vec<Record<'a>>,
}

impl Table<'static> {
    /// Reads a list of objects, which may stand under the key `tasks`.
    pub(crate) fn from_records(text: &str) -> Result<Self, InputError> {
        let records = if text.trim_start().starts_with('[') {
            serde_json::from_str(text)
        } else {
            serde_json::from_str(text).map(|document: Document<'_>| document.tasks)
        };
        let records: Vec<Record<'_>> = records.map_err(|error| json::error(&error))?;
        // Each key's column, and the last record that had it.
        let mut columns: HashMap<Cow<'_, str>, (u32, u32)> = HashMap::new();
        let mut grid = Grid::default();
        for (number, Record(entries)) in (1..).zip(records) {
            for (raw_key, value) in entries {
                let (key, next) = (json::name(raw_key).unwrap_or_default(), columns.len() as u32);
                let (column, last) = columns.entry(key.clone()).or_insert((next, 0));
                if *last == number {
                    let cause = format!("the key {} is repeated; keep one", quoted(&key));
                    return Err(InputError::at(text, offset_in(text, raw_key.get()), cause));
                } else if *last == 0 {
                    grid.push(0, *column, if key.is_empty() { " " } else { &key })?;
                }
                *last = number;
                grid.push(number, *column, &cell_of_json(value))?;
            }
        }
        // The first row is the header, whatever it holds.
        grid.into_table("record".into(), &HeaderTest::new(&|_, _| 1, 1))
    }
}
