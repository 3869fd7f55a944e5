//! The states of one layer on one graph, in both of their forms.
//!
//! As *columns*, a block of states has one [`Lanes`] for each slot, and a rule is applied to all of
//! them at once. As *rows*, each state has one bit for each slot, and can be copied by itself.

use std::ops::Range;
use std::sync::Arc;

use super::window::Window;
use crate::graph::Graph;
use crate::resources::Resources;
use crate::simd::{BLOCK, Lanes, to_columns, vectorized, words_of, write_rows};

/// A state of the next layer: one of this layer, and a pick-up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Child {
    /// Lower is better, and a child that dominates another is always lower.
    pub rank: u32,
    pub parent: u32,
    pub color: u32,
    /// The tiers that it has left.
    pub tiers: u32,
}

/// One block of a layer, ready to be expanded.
pub struct Block {
    /// By slot, the states that have painted it.
    pub painted: Vec<Lanes>,
    /// By slot, the states whose next pick-up of its color would paint it.
    pub ready: Vec<Lanes>,
    pub states: usize,
}

/// For each state of a block, its `words` words of `painted` and of `ready`.
pub struct Rows {
    painted: Vec<u64>,
    ready: Vec<u64>,
    words: usize,
}

impl Rows {
    #[inline(always)]
    pub fn of(&self, state: usize) -> (&[u64], &[u64]) {
        let words = state * self.words..(state + 1) * self.words;
        (&self.painted[words.clone()], &self.ready[words])
    }
}

pub struct Track {
    pub window: Window,
    /// Each block's columns, by the slots of the layer before.
    pub carried: Vec<Vec<Lanes>>,
    /// How many states have painted each of those slots.
    pub counts: Vec<u32>,
    pub states: usize,
    /// Each block's rows, once it is expanded.
    pub rows: Vec<Rows>,
}

impl Track {
    /// The one state that has painted nothing.
    pub fn new(graph: &Arc<Graph>) -> Self {
        let window = Window::new(graph);
        Self { window, carried: vec![Vec::new()], counts: Vec::new(), states: 1, rows: Vec::new() }
    }

    /// What it holds, and what expanding its layer and selecting the children may take.
    pub fn bytes(&self) -> usize {
        let rows = self.carried.len() * BLOCK * self.window.words() * size_of::<u64>();
        rows * 8 + self.window.graph.len() * 10
    }

    /// Makes `children` the layer.
    pub fn advance(&mut self, children: &[Child], resources: Resources) {
        let blocks: Vec<&[Child]> = children.chunks(BLOCK).collect();
        self.carried = resources.map(&blocks, |block| columns(self, block));
        self.rows.clear();
        self.states = children.len();
        self.counts.clear();
        self.counts.resize(self.window.tasks.len(), 0);
        self.carried.iter().for_each(|columns| add_counts(columns, &mut self.counts));
        self.window.advance(&self.counts, self.states);
    }

    /// How many states have painted the task now in `slot`.
    pub fn count(&self, slot: usize) -> u32 {
        self.counts.get(self.window.old_slot[slot] as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn row(&self, child: &Child) -> (&[u64], &[u64], Range<usize>) {
        let parent = child.parent as usize;
        let (painted, ready) = self.rows[parent / BLOCK].of(parent % BLOCK);
        (painted, ready, self.window.slots_of_color(child.color))
    }

    /// Whether two children have painted the same tasks.
    pub fn same(&self, a: &Child, b: &Child) -> bool {
        let word = |(painted, ready, slots): &(&[u64], &[u64], Range<usize>), word: usize| {
            painted[word] | ready[word] & mask(slots, word)
        };
        let (a, b) = (self.row(a), self.row(b));
        (0..self.window.words()).all(|index| word(&a, index) == word(&b, index))
    }
}

/// The bits of `slots` within one word of a row.
#[inline(always)]
pub fn mask(slots: &Range<usize>, word: usize) -> u64 {
    let from = |slot: usize| u64::MAX.unbounded_shl(slot.saturating_sub(word * 64) as u32);
    from(slots.start) & !from(slots.end)
}

vectorized! {
    fn add_counts(columns: &[Lanes], counts: &mut [u32]) {
        counts.iter_mut().zip(columns).for_each(|(count, column)| *count += column.count());
    }
}

vectorized! {
    /// The columns of at most one block of children.
    pub fn columns(track: &Track, children: &[Child]) -> Vec<Lanes> {
        let mut columns = vec![Lanes::NONE; track.window.words() * 64];
        let (tiles, _) = columns.as_chunks_mut::<64>();
        for (state, child) in children.iter().enumerate().take(BLOCK) {
            let (painted, ready, slots) = track.row(child);
            for (tile, &bits) in tiles.iter_mut().zip(painted) {
                words_of(tile)[state] = bits;
            }
            for word in slots.start / 64..slots.end.div_ceil(64) {
                words_of(&mut tiles[word])[state] |= ready[word] & mask(&slots, word);
            }
        }
        tiles.iter_mut().for_each(|tile| to_columns(tile, children.len()));
        columns
    }
}

vectorized! {
    /// Applies the rules to the block at `index`.
    pub fn block(track: &Track, index: usize) -> Block {
        let (window, carried) = (&track.window, &track.carried[index]);
        let states = (track.states - index * BLOCK).min(BLOCK);
        let column = |&old: &u32| carried.get(old as usize).copied().unwrap_or(Lanes::NONE);
        let painted: Vec<Lanes> = window.old_slot.iter().map(column).collect();
        let (mut ready, present) = (Vec::with_capacity(painted.len()), Lanes::first(states));
        for slot in 0..painted.len() {
            let mut free = present & !painted[slot];
            for link in &window.before[slot] {
                let other = link.task();
                free &= if link.is_step() { painted[other] } else { painted[other] | ready[other] };
            }
            ready.push(free);
        }
        Block { painted, ready, states }
    }
}

vectorized! {
    pub fn rows(block: &Block, words: usize) -> Rows {
        let (mut painted, mut ready) = (vec![0; block.states * words], vec![0; block.states * words]);
        write_rows(&block.painted, words, &mut painted);
        write_rows(&block.ready, words, &mut ready);
        Rows { painted, ready, words }
    }
}
