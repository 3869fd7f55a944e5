//! Names that are numbers in a workbook's format, such as `0010` or `T01`.
//!
//! Such a name is given as the sheet shows it. A rule, a table of costs or a saved plan may still
//! call it by the bare number, which is what was typed into the cell.

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;

/// The bare number behind each text that a format made. Only workbooks have any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShownNumbers(Option<Arc<HashMap<String, String>>>);

impl ShownNumbers {
    pub fn insert(&mut self, shown: &str, bare: &str) {
        let all = Arc::make_mut(self.0.get_or_insert_default());
        all.entry_ref(shown).or_insert_with(|| bare.to_owned());
    }

    /// What is known of `names` alone.
    pub fn only<'a>(&self, names: impl Iterator<Item = &'a str>) -> Self {
        let mut kept = Self::default();
        for name in names {
            if let Some(bare) = self.behind(name) {
                kept.insert(name, bare);
            }
        }
        kept
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The number in a cell that shows `shown`, if a format made it look so.
    pub fn behind(&self, shown: &str) -> Option<&str> {
        self.0.as_ref()?.get(shown).map(String::as_str)
    }

    /// Drops the zeros that a format added, since `07` and `7` in two cells are one number.
    pub fn unpadded<'a>(&'a self, name: &'a str) -> &'a str {
        let is_only_padded = || name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        self.behind(name).filter(|_| is_only_padded()).unwrap_or(name)
    }

    /// `name` with bare numbers, also where it is made of two cells, like `0071/0010 (2)`.
    pub fn bare<'a>(&'a self, name: &'a str) -> Cow<'a, str> {
        if self.is_empty() {
            return name.into();
        }
        if let Some(bare) = self.behind(name) {
            return bare.into();
        }
        let (cells, repeat) = name.split_at(name.rfind(" (").unwrap_or(name.len()));
        let cells: Vec<_> =
            cells.split('/').map(|cell| self.behind(cell).unwrap_or(cell)).collect();
        (cells.join("/") + repeat).into()
    }

    /// Finds things by the bare form of their names. A form that two of them share finds neither.
    pub fn index<'a, T>(&self, named: impl Iterator<Item = (&'a str, T)>) -> HashMap<String, T> {
        let mut index = HashMap::<String, Option<T>>::new();
        for (name, thing) in named {
            let entry = index.entry(self.bare(name).into_owned());
            entry.and_modify(|shared| *shared = None).or_insert(Some(thing));
        }
        index.into_iter().filter_map(|(name, thing)| Some((name, thing?))).collect()
    }
}
