//! A first word of few pick-ups, in time close to linear.
//!
//! It takes a color that one pick-up finishes, or else the one whose paintable tasks weigh most.

use std::collections::BinaryHeap;

use crate::graph::{Graph, Word};
use crate::pass::Style;

const NONE: u32 = u32::MAX;

/// What the next pick-up of one color would paint.
#[derive(Clone)]
struct Pile {
    top: u32,
    /// The logarithm of its tasks' weight.
    urgency: f32,
    /// Tasks of this color that have not reached the pile.
    to_come: u32,
    changed: bool,
}

impl Pile {
    /// Orders piles. Urgencies are not negative, so their bits compare as they do.
    fn priority(&self) -> u32 {
        if self.to_come == 0 { u32::MAX } else { self.urgency.to_bits() }
    }
}

struct Greedy<'a> {
    graph: &'a Graph,
    heights: &'a [u32],
    waiting: Vec<u32>,
    /// The next task down in the same pile.
    under: Vec<u32>,
    piles: Vec<Pile>,
    changed: Vec<u32>,
    freed: Vec<u32>,
}

pub fn greedy(graph: &Graph, heights: &[u32]) -> Word {
    let waiting: Vec<u32> = (0..graph.len()).map(|v| graph.before[v].len() as u32).collect();
    let freed = (0..graph.len() as u32).filter(|&v| waiting[v as usize] == 0).collect();
    let empty = Pile { top: NONE, urgency: f32::NEG_INFINITY, to_come: 0, changed: false };
    let mut piles = vec![empty; graph.colors];
    graph.color.iter().for_each(|&color| piles[color as usize].to_come += 1);
    let under = vec![NONE; graph.len()];
    let mut state = Greedy { graph, heights, waiting, under, piles, changed: Vec::new(), freed };

    let (mut word, mut best_first) = (Word::new(), BinaryHeap::new());
    loop {
        state.pile_up_freed();
        for color in state.changed.drain(..) {
            state.piles[color as usize].changed = false;
            best_first.push((state.piles[color as usize].priority(), !color));
        }
        let current = std::iter::from_fn(|| best_first.pop()).find(|&(priority, color)| {
            let pile = &state.piles[!color as usize];
            pile.top != NONE && pile.priority() == priority
        });
        let Some((_, color)) = current else { return word };
        word.push(!color);
        state.paint(!color);
    }
}

impl Greedy<'_> {
    fn pile_up_freed(&mut self) {
        while let Some(task) = self.freed.pop() {
            let color = self.graph.color[task as usize];
            let pile = &mut self.piles[color as usize];
            self.under[task as usize] = std::mem::replace(&mut pile.top, task);
            let urgency = Style::USUAL.slope * self.heights[task as usize] as f32;
            pile.urgency = log_sum(pile.urgency, urgency);
            pile.to_come -= 1;
            if !std::mem::replace(&mut pile.changed, true) {
                self.changed.push(color);
            }
            self.release(task, false);
        }
    }

    fn paint(&mut self, color: u32) {
        let pile = &mut self.piles[color as usize];
        let mut task = std::mem::replace(&mut pile.top, NONE);
        pile.urgency = f32::NEG_INFINITY;
        while task != NONE {
            self.release(task, true);
            task = self.under[task as usize];
        }
    }

    /// Lifts the steps from `task`, or its loose rules.
    fn release(&mut self, task: u32, steps: bool) {
        for link in self.graph.after[task as usize].iter().filter(|link| link.is_step() == steps) {
            self.waiting[link.task()] -= 1;
            if self.waiting[link.task()] == 0 {
                self.freed.push(link.task() as u32);
            }
        }
    }
}

/// `ln(e^a + e^b)`, without overflow.
pub fn log_sum(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
