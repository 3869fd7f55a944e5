//! Numbers each distinct name, with no allocation for each.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::problem::Names;

#[derive(Default)]
pub(super) struct Symbols {
    names: Names,
    /// Each name's hash and number. With the hash at hand, growing reads no name again.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Symbols {
    /// Names are numbered from 0 in the order in which they first come.
    pub(super) fn number(&mut self, name: &str) -> usize {
        let hash = self.hasher.hash_one(name) as u32;
        // The table takes its tags from the high bits, and its places from the low ones.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let same = |&(other, number): &(u32, u32)| {
            other == hash && self.names.get(number as usize) == name
        };
        match self.table.entry(widen(hash), same, |&(hash, _)| widen(hash)) {
            Entry::Occupied(known) => known.get().1 as usize,
            Entry::Vacant(free) => {
                free.insert((hash, self.names.len() as u32));
                self.names.push(name);
                self.names.len() - 1
            }
        }
    }

    pub(super) fn name(&self, number: usize) -> &str {
        self.names.get(number)
    }
}
