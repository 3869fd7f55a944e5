//! The starts of orders that have done the same number of items.
//!
//! Starts with the same *key* and the same [`Hand`] can go on in the same ways, so only the cheapest
//! is kept. A key is the items that are done, and if there are strict rules, those that are barred.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::problem::{Hand, Visit};
use crate::price::{Price, UNREACHABLE};

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Start {
    pub price: Price,
    /// The guide's bound with all that its visits so far add to it, in the guide's fine units.
    pub charged: Price,
    /// No order through it that is within the target costs less. It is in the same units.
    pub estimate: Price,
    /// Whether the estimate allows for what lies ahead of this very start.
    pub has_looked_ahead: bool,
    pub hand: Hand,
    pub node: u32,
    /// Its last visit, and the place in the trail of the start before.
    pub last: (Visit, u32),
    /// Another start with its key.
    pub sibling: u32,
}

pub struct Layer {
    /// The words of a key.
    stride: usize,
    keys: Vec<u64>,
    /// The latest start of each key.
    latest: Vec<u32>,
    starts: Vec<Start>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// No start that was dropped for lack of room has a lower estimate.
    pub cutoff: Price,
}

impl Layer {
    pub fn new(stride: usize) -> Self {
        let (index, hasher) = Default::default();
        Self {
            stride,
            keys: Vec::new(),
            latest: Vec::new(),
            starts: Vec::new(),
            index,
            hasher,
            cutoff: UNREACHABLE,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn key_count(&self) -> usize {
        self.latest.len()
    }

    pub fn bytes(&self) -> usize {
        self.starts.capacity() * size_of::<Start>()
            + self.keys.capacity() * 8
            + self.latest.capacity() * 16
    }

    pub fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.stride..][..self.stride]
    }

    pub fn starts_of(&self, number: usize) -> impl Iterator<Item = &Start> {
        let at = |place: u32| self.starts.get(place as usize);
        std::iter::successors(at(self.latest[number]), move |start| at(start.sibling))
    }

    pub fn least_estimate(&self) -> Price {
        self.starts.iter().map(|start| start.estimate).fold(self.cutoff, Price::min)
    }

    pub fn add(&mut self, key: &[u64], start: Start) {
        let Self { stride, keys, latest, starts, index, hasher, .. } = self;
        let key_of = |number: &u32| &keys[*number as usize * *stride..][..*stride];
        let entry = index.entry(
            hasher.hash_one(key),
            |number| key_of(number) == key,
            |number| hasher.hash_one(key_of(number)),
        );
        let number = *entry.or_insert(latest.len() as u32).get() as usize;
        if number == latest.len() {
            keys.extend_from_slice(key);
            latest.push(NONE);
        }
        let mut place = latest[number];
        while let Some(other) = starts.get_mut(place as usize) {
            if other.hand == start.hand {
                if start.price < other.price {
                    *other = Start { sibling: other.sibling, ..start };
                }
                return;
            }
            place = other.sibling;
        }
        starts.push(Start { sibling: latest[number], ..start });
        latest[number] = starts.len() as u32 - 1;
    }

    /// Raises each estimate that has not yet been raised to what `estimate` gives for the start and its key.
    pub fn look_ahead(&mut self, mut estimate: impl FnMut(&Start, &[u64]) -> Price) {
        for (key, &latest) in self.keys.chunks(self.stride).zip(&self.latest) {
            let mut place = latest;
            while let Some(start) = self.starts.get_mut(place as usize) {
                if !std::mem::replace(&mut start.has_looked_ahead, true) {
                    start.estimate = start.estimate.max(estimate(start, key));
                }
                place = start.sibling;
            }
        }
    }

    /// Keeps the `width` starts with the lowest estimates, of those that are at most `most`.
    pub fn keep_best(&mut self, width: usize, most: Price) {
        let mut estimates: Vec<Price> = self.starts.iter().map(|start| start.estimate).collect();
        let width = width.min(estimates.iter().filter(|&&estimate| estimate <= most).count());
        if self.len() <= width {
            return;
        }
        let (lower, &mut cutoff, _) = estimates.select_nth_unstable(width);
        let mut ties = lower.iter().filter(|&&estimate| estimate == cutoff).count();
        let mut kept = Self::new(self.stride);
        kept.cutoff = if cutoff <= most { self.cutoff.min(cutoff) } else { self.cutoff };
        for number in 0..self.key_count() {
            for &start in self.starts_of(number) {
                let is_tie_kept = start.estimate == cutoff && ties > 0;
                ties -= usize::from(is_tie_kept);
                if start.estimate < cutoff || is_tie_kept {
                    kept.add(self.key(number), start);
                }
            }
        }
        *self = kept;
    }
}
