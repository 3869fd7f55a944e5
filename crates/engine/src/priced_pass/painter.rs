//! Applies moves to a *row*, which has one bit for each task that is painted.

use brushplan_core::Lists;

use crate::alphabet::Alphabet;
use crate::graph::Graph;
use crate::simd::ones;

/// The tasks within one word of a row that a task waits for.
#[derive(Clone, Copy)]
struct Waits {
    word: u32,
    all: u64,
    by_steps: u64,
}

pub struct RowPainter {
    /// The words in a row.
    pub words: usize,
    /// For each color, a row of the tasks that it can paint.
    paints: Vec<u64>,
    waits: Lists<Waits>,
    /// The task of each piece, if the graph has it.
    task_of_piece: Vec<Option<u32>>,
    first_piece: usize,
}

#[inline(always)]
pub fn has(row: &[u64], task: usize) -> bool {
    row[task / 64] >> (task % 64) & 1 == 1
}

#[inline(always)]
pub fn insert(row: &mut [u64], task: usize) {
    row[task / 64] |= 1 << (task % 64);
}

impl RowPainter {
    pub fn new(graph: &Graph, alphabet: &Alphabet) -> Self {
        let words = graph.len().div_ceil(64);
        let mut paints = vec![0; alphabet.colors * words];
        let mut task_of_piece = vec![None; alphabet.pieces.len()];
        let (mut waits, mut links) = (Lists::default(), Vec::new());
        for (v, &label) in graph.color.iter().enumerate() {
            let mut add = |color: u32| insert(&mut paints[color as usize * words..], v);
            match alphabet.set(label) {
                Some([]) => (0..alphabet.colors as u32).for_each(add),
                Some(set) => set.iter().copied().for_each(add),
                None if alphabet.is_piece(label) => {
                    task_of_piece[label as usize - alphabet.first_piece()] = Some(v as u32);
                }
                None => add(label),
            }
            // The nearest tasks are the likeliest to be unpainted, so they are looked at first.
            links.clear();
            links.extend_from_slice(&graph.before[v]);
            links.sort_unstable_by_key(|link| !link.task());
            waits.push(links.chunk_by(|a, b| a.task() / 64 == b.task() / 64).map(|links| {
                let bits = |steps_only: bool| {
                    let links = links.iter().filter(|link| link.is_step() || !steps_only);
                    links.fold(0, |bits, link| bits | 1 << (link.task() % 64))
                };
                Waits {
                    word: (links[0].task() / 64) as u32,
                    all: bits(false),
                    by_steps: bits(true),
                }
            }));
        }
        Self { words, paints, waits, task_of_piece, first_piece: alphabet.first_piece() }
    }

    #[inline(always)]
    pub fn paints(&self, color: u32) -> &[u64] {
        &self.paints[color as usize * self.words..][..self.words]
    }

    pub fn task_of(&self, piece: u32) -> Option<usize> {
        self.task_of_piece[piece as usize - self.first_piece].map(|task| task as usize)
    }

    /// Whether all that `task` waits for is painted.
    #[inline(always)]
    fn is_free(&self, row: &[u64], task: usize) -> bool {
        self.waits[task].iter().all(|waits| waits.all & !row[waits.word as usize] == 0)
    }

    #[inline(always)]
    pub fn is_ready(&self, row: &[u64], piece: u32) -> bool {
        self.task_of(piece).is_some_and(|task| !has(row, task) && self.is_free(row, task))
    }

    /// Whether a pick-up of `color` would paint anything.
    #[inline(always)]
    pub fn is_useful(&self, row: &[u64], color: u32) -> bool {
        self.paints(color).iter().zip(row).enumerate().any(|(word, (own, painted))| {
            ones(own & !painted).any(|bit| self.is_free(row, word * 64 + bit))
        })
    }

    /// Adds to `row` what one pick-up paints. `before` must be a copy of it.
    #[inline(always)]
    pub fn pick_up(&self, before: &[u64], row: &mut [u64], color: u32) {
        for (word, own) in self.paints(color).iter().enumerate() {
            for bit in ones(own & !before[word]) {
                let is_met = |waits: &Waits| {
                    let at = waits.word as usize;
                    waits.all & !row[at] | waits.by_steps & !before[at] == 0
                };
                let is_free = self.waits[word * 64 + bit].iter().all(is_met);
                row[word] |= u64::from(is_free) << bit;
            }
        }
    }

    /// Paints a piece's own task, if it is ready.
    pub fn paint_piece(&self, row: &mut [u64], piece: u32) {
        if let Some(task) = self.task_of(piece).filter(|&task| self.is_free(row, task)) {
            insert(row, task);
        }
    }

    /// Paints with the colors in `set` until nothing moves. Rules lead to later tasks, so one sweep does.
    #[inline(always)]
    pub fn exhaust(&self, row: &mut [u64], set: u128) {
        for word in 0..self.words {
            let of_half = |half: u64, first: usize| {
                ones(half)
                    .fold(0, |own, color| own | self.paints[(first + color) * self.words + word])
            };
            let own = of_half(set as u64, 0) | of_half((set >> 64) as u64, 64);
            for bit in ones(own & !row[word]) {
                row[word] |= u64::from(self.is_free(row, word * 64 + bit)) << bit;
            }
        }
    }

    /// Makes `row` the result of a move from `before`. `scratch` is as long as they are.
    #[inline(always)]
    pub fn play(
        &self,
        alphabet: &Alphabet,
        (letter, shares, free_colors): (u32, bool, u128),
        before: &[u64],
        row: &mut [u64],
        scratch: &mut [u64],
    ) {
        row.copy_from_slice(before);
        if let Some((first, last)) = alphabet.ends_of(letter) {
            if !shares {
                self.pick_up(before, row, first);
            }
            self.paint_piece(row, letter);
            scratch.copy_from_slice(row);
            self.pick_up(scratch, row, last);
        } else if free_colors == 0 {
            self.pick_up(before, row, letter);
        }
        if free_colors != 0 {
            self.exhaust(row, free_colors);
        }
    }
}
