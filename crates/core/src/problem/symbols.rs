//! Numbers each distinct name, with no allocation for each.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Names;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub names: Names,
    /// Each name's hash and number. With the hash at hand, growing reads no name again.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Symbols {
    /// Names are numbered from 0 in the order in which they first come.
    pub fn number(&mut self, name: &str) -> usize {
        let hash = self.hasher.hash_one(name) as u32;
        self.find_by_hash(name, hash).unwrap_or_else(|| {
            let number = self.names.len();
            self.table.insert_unique(widen(hash), (hash, number as u32), |&(hash, _)| widen(hash));
            self.names.push(name);
            number
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_by_hash(name, self.hasher.hash_one(name) as u32)
    }

    /// Finds each of `batch`. In a large table a look-up is four cache misses in a row, so
    /// this takes each step for the whole batch, where the misses overlap.
    pub fn find_all(&self, batch: &[&str]) -> Vec<Option<usize>> {
        let hashes: Vec<_> = batch.iter().map(|name| self.hasher.hash_one(name) as u32).collect();
        let guess = |&hash: &u32| Some(self.table.find(widen(hash), |entry| entry.0 == hash)?.1);
        let guesses: Vec<_> = hashes.iter().filter_map(guess).collect();
        guesses
            .iter()
            .for_each(|&guess| _ = black_box(self.names.get(guess as usize).bytes().next()));
        batch.iter().zip(hashes).map(|(name, hash)| self.find_by_hash(name, hash)).collect()
    }

    fn find_by_hash(&self, name: &str, hash: u32) -> Option<usize> {
        let same = |&(other, number): &(u32, u32)| {
            other == hash && self.names.get(number as usize) == name
        };
        self.table.find(widen(hash), same).map(|&(_, number)| number as usize)
    }
}

/// The table takes its tags from the high bits, and its places from the low ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
