//! A word taken apart into a finished start, a stretch to be solved again, and an untouched end.
//!
//! **Claim.** Any word that paints the tasks *left* may take the stretch's place.
//!
//! **Proof.** The other tasks are painted by the start, as early as they can be, or by the end, as
//! late as they can be. So no rule leads from the end's tasks to those left, nor from those left to
//! the start's. A stretch never begins or ends inside a piece, so pieces stay whole.

use brushplan_core::Lists;

use crate::graph::Word;
use crate::instance::Instance;
use crate::model::{Ends, Stretch};
use crate::timeline::{Timeline, UNPAINTED, latest};

/// The letters on either side of a stretch that are looked at, for each color that the machine holds.
const CONTEXT: usize = 12;

pub struct Sweep {
    start: Timeline,
    pub stretch: Word,
    /// The word that the sweep began with. The end is its part from `end` on.
    old: Word,
    end: usize,
    /// The tasks that each letter of `old` is the last to be able to paint.
    due: Lists<u32>,
    /// The place in the start that paints each task.
    painted_at: Vec<u32>,
    /// The tasks that neither the start nor the end paints, in order.
    pub left: Vec<u32>,
}

impl Sweep {
    pub fn new(instance: &Instance, old: Word) -> Self {
        let latest = latest(&instance.graph, &instance.alphabet, &old);
        let due = latest.iter().zip(0..).map(|(&place, v)| (place as usize, v));
        Self {
            start: Timeline::new(&instance.alphabet, []),
            stretch: Word::new(),
            end: 0,
            due: Lists::grouped(old.len(), due),
            painted_at: vec![UNPAINTED; latest.len()],
            left: Vec::new(),
            old,
        }
    }

    /// The most that a sweep holds.
    pub fn bytes(instance: &Instance, pickups: usize) -> usize {
        instance.graph.len() * 12 + instance.graph.colors * 48 + pickups * 20
    }

    pub fn is_over(&self) -> bool {
        self.end == self.old.len()
    }

    pub fn word(&self) -> Word {
        [&self.start.word, &self.stretch, &self.old[self.end..]].concat()
    }

    /// Takes about `more` letters from the end into the stretch, and leaves it about `length`.
    pub fn slide(&mut self, instance: &Instance, more: usize, length: usize) {
        let Instance { graph, alphabet, .. } = instance;
        let first_cut_from = |word: &[u32], from: usize| {
            let is_in_piece = |at: usize| {
                word[at.saturating_sub(1)..=at].iter().any(|&own| alphabet.is_piece(own))
            };
            (from..word.len()).find(|&at| !is_in_piece(at)).unwrap_or(word.len())
        };
        for place in self.end..first_cut_from(&self.old, self.end + more) {
            self.stretch.push(self.old[place]);
            self.left.extend(&self.due[place]);
            self.end += 1;
        }
        let finished = first_cut_from(&self.stretch, self.stretch.len().saturating_sub(length));
        self.stretch.drain(..finished).for_each(|letter| self.start.push(letter));
        let Self { start, painted_at, left, .. } = self;
        left.sort();
        left.retain(|&v| {
            let v = v as usize;
            painted_at[v] = start.next(alphabet, graph.color[v], &graph.before[v], painted_at);
            painted_at[v] == UNPAINTED
        });
    }

    /// What the machine holds before the stretch, which has `pickups`, and needs after it.
    pub fn ends(&self, instance: &Instance, pickups: &[u32]) -> Ends {
        let context = CONTEXT * instance.capacity();
        let (start, end) = (&self.start.word, &self.old[self.end..]);
        instance.model.ends(&Stretch {
            before: &instance.alphabet.pickups(&start[start.len().saturating_sub(context)..]),
            is_from_start: start.len() <= context,
            pickups,
            after: &instance.alphabet.pickups(&end[..end.len().min(context)]),
        })
    }
}
