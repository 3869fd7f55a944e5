//! Which item may come next after the start of an order.
//!
//! A color is *no way* if going through it never costs less than going past it.
//!
//! **Claim.** If such a color is in hand, and a task of that color alone can join the step, no other
//! move need be tried.
//!
//! **Proof.** Move that task forward. If its old step is left empty, leaving that out costs no more.
//!
//! Twins can change places, so they are taken in the order of their numbers.

use brushplan_core::Lists;

use super::problem::{Hand, START, Sequencing};
use super::rows::{has, insert};
use crate::simd::ones;

/// With more colors, each is taken to be a way, since finding out takes their number cubed.
const MOST_COMPARED_COLORS: usize = 256;

pub struct Moves {
    /// The words in a row of items.
    pub words: usize,
    all: Vec<u64>,
    /// For each item, the words of a row in which it waits for others, with their bits.
    waits: Lists<(usize, u64)>,
    is_no_way: Vec<bool>,
    pub work: u64,
}

impl Moves {
    pub fn new(problem: &Sequencing) -> Self {
        let (items, colors) = (&problem.items, problem.colors());
        let words = items.len().div_ceil(64);
        let (mut all, mut waits) = (vec![0; words], Lists::default());
        for item in 0..items.len() {
            insert(&mut all, item);
            let mut row = vec![0; words];
            items.before[item].iter().for_each(|link| insert(&mut row, link.task()));
            if let Some(stage) = problem.stage_of(item as u32).checked_sub(1) {
                problem.stages[stage].clone().for_each(|earlier| insert(&mut row, earlier));
            }
            if let Some(network) = problem.network() {
                let twins = &network.twins[network.group_of_item[item] as usize];
                let earlier = &twins[..twins.partition_point(|&twin| (twin as usize) < item)];
                earlier.last().inspect(|&&twin| insert(&mut row, twin as usize));
            }
            waits.push(row.into_iter().enumerate().rev().filter(|own| own.1 != 0));
        }

        let mut tasks = vec![0; problem.alphabet.len()];
        items.color.iter().for_each(|&letter| tasks[letter as usize] += 1);
        let may_compare = colors <= MOST_COMPARED_COLORS && !problem.has_colorless;
        let mut work = (items.len() * words) as u64;
        let mut is_no_way = |middle: u32| {
            (0..colors as u32).chain([START]).all(|from| {
                work += colors as u64;
                let first_leg = problem.change(from, middle);
                (0..colors as u32)
                    .all(|to| first_leg + problem.change(middle, to) >= problem.change(from, to))
            })
        };
        let is_no_way = (0..colors)
            .map(|color| may_compare && tasks[color] > 1 && is_no_way(color as u32))
            .collect();
        Self { words, all, waits, is_no_way, work }
    }

    /// Lists the items that are not done and wait for none. Returns the work done.
    #[inline]
    pub fn find_ready(&self, done: &[u64], ready: &mut Vec<u32>) -> u64 {
        let mut work = 0;
        ready.clear();
        for (word, (all, own)) in self.all.iter().zip(done).enumerate() {
            for item in ones(all & !own).map(|bit| word * 64 + bit) {
                work += 1;
                if self.waits[item].iter().all(|&(word, bits)| bits & !done[word] == 0) {
                    ready.push(item as u32);
                }
            }
        }
        work
    }

    /// The only item that need be tried, if there is one. `barred` may be empty.
    #[inline]
    pub fn forced(
        &self,
        problem: &Sequencing,
        hand: Hand,
        ready: &[u32],
        barred: &[u64],
    ) -> Option<u32> {
        self.is_no_way.get(hand.color as usize).filter(|&&is_no_way| is_no_way)?;
        let joins = |&item: &u32| {
            problem.items.color[item as usize] == hand.color
                && (barred.is_empty() || !has(barred, item as usize))
        };
        ready.iter().copied().find(joins)
    }
}
