//! A bound for machines with slots: only so many colors can stay loaded while others come and go.
//!
//! Take one chain for each color. A *gap* is a stretch of it from one task of that color to a later
//! one. If the color stays on the machine through a gap, the gap's other colors have `slots - 1`
//! places, so all but the dearest `slots - 1` are loaded meanwhile. Their price is the gap's *span*.
//!
//! **Claim.** For any `r ≥ 0`, a plan's price times `1 + r (slots - 1)` is at least the price of the
//! colors that are needed and not loaded, plus, for each gap, the less of its color's price and `r`
//! times its span.
//!
//! **Proof.** The plan pays for each first load, and again in each gap through which the color does
//! not stay. At most `slots - 1` colors stay through any one load, so the spans of the other gaps
//! add up to at most `slots - 1` times the plan's price.

use std::cmp::Reverse;

use crate::graph::Graph;
use crate::instance::Instance;
use crate::method::{Claim, Method, Precedence, Situation, Turn};
use crate::price::Price;
use crate::resources::Ended;

/// The values tried for `r` are this number over 1, 2, 3 and on, with ever longer strides.
const HIGHEST_RATE: Price = 16;
const LOWEST_RATE_DIVISOR: Price = 1 << 16;
/// In choosing a chain, a task of its color is worth this many other steps.
const WORTH_OF_A_GAP: u32 = 16;

struct Gap {
    price: Price,
    span: Price,
}

pub struct SlotOccupancyBound {
    /// The colors that some task needs, and that have no chain yet.
    waiting: Vec<u32>,
    first_loads: Price,
    gaps: Vec<Gap>,
}

impl SlotOccupancyBound {
    /// Returns `None` unless the machine has slots.
    pub fn new(instance: &Instance) -> Option<Self> {
        let (_, loaded) = instance.model.slots()?;
        let mut tasks = vec![0u32; instance.alphabet.len()];
        instance.graph.color.iter().for_each(|&label| tasks[label as usize] += 1);
        let colors = 0..instance.alphabet.colors as u32;
        let waiting = colors.clone().filter(|&color| tasks[color as usize] > 1).collect();
        loaded.iter().for_each(|&color| tasks[color as usize] = 0);
        let unloaded = colors.filter(|&color| tasks[color as usize] > 0);
        let first_loads = unloaded.map(|color| instance.model.way_in(color)).sum();
        Some(Self { waiting, first_loads, gaps: Vec::new() })
    }

    fn add_gaps(&mut self, instance: &Instance, color: u32) {
        let mut others = Vec::new();
        let chain = chain_rich_in(&instance.graph, color);
        for stretch in chain.split_inclusive(|&label| label == color).skip(1) {
            let Some(between) = stretch.strip_suffix(&[color]) else { break };
            others.extend(between.iter().filter(|&&own| (own as usize) < instance.alphabet.colors));
            others.sort_unstable_by_key(|&other| (Reverse(instance.model.way_in(other)), other));
            others.dedup();
            // A gap with no span counts for nothing, so it is joined to the next.
            if others.len() >= instance.capacity() {
                let loaded_meanwhile = others.drain(..).skip(instance.capacity() - 1);
                let span = loaded_meanwhile.map(|other| instance.model.way_in(other)).sum();
                self.gaps.push(Gap { price: instance.model.way_in(color), span });
            }
        }
    }

    /// The bound for `r` = [`HIGHEST_RATE`] / `divisor`. Every division rounds it down.
    fn bound(&self, slots: usize, divisor: Price) -> Price {
        let worth = |gap: &Gap| gap.price.min(gap.span.saturating_mul(HIGHEST_RATE) / divisor);
        let sum = self.first_loads + self.gaps.iter().map(worth).sum::<Price>();
        sum.saturating_mul(divisor) / (divisor + HIGHEST_RATE * (slots - 1) as Price)
    }
}

/// The labels along a long chain that has `color` often.
fn chain_rich_in(graph: &Graph, color: u32) -> Vec<u32> {
    let (mut worth, mut next) = (vec![0u32; graph.len()], vec![None; graph.len()]);
    for v in (0..graph.len()).rev() {
        for link in &graph.after[v] {
            let step = if graph.color[link.task()] == color { WORTH_OF_A_GAP } else { 1 };
            let onward = worth[link.task()].saturating_add(step * link.gap());
            if onward >= worth[v] {
                (worth[v], next[v]) = (onward, Some(link.task() as u32));
            }
        }
    }
    let own = (0..graph.len() as u32).filter(|&v| graph.color[v as usize] == color);
    let first = own.max_by_key(|&v| worth[v as usize]);
    let tasks = std::iter::successors(first, |&v| next[v as usize]);
    tasks.map(|v| graph.color[v as usize]).collect()
}

impl Method for SlotOccupancyBound {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let (graph, mut work) = (&instance.graph, 0);
        resources.without(graph.len() * 16 + size_of_val(&*self.gaps) * 2)?;
        while work <= budget
            && !resources.is_stopped()
            && let Some(color) = self.waiting.pop()
        {
            self.add_gaps(instance, color);
            work += graph.size() * 2;
        }
        let next = |divisor: &Price| Some(divisor + 1 + divisor / 8);
        let divisors = std::iter::successors(Some(1), next);
        for divisor in divisors.take_while(|&divisor| divisor <= LOWEST_RATE_DIVISOR) {
            // Loads cost whole units, so a part of one counts as one.
            let bound = self.bound(instance.capacity(), divisor);
            best.raise_bound(instance.scale.units(bound - 1) + 1);
            work += self.gaps.len() as u64 * 4;
        }
        if self.waiting.is_empty() { Err(Ended::NothingLeft) } else { Ok(work) }
    }

    /// It is soon done, so it need not wait for the ladder.
    fn claim(&self, _: &Situation) -> Claim {
        Claim { least_weight: 0.5, precedence: Precedence::Joins, ..Claim::USUAL }
    }
}
