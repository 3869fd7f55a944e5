//! Accounts for every child of one layer. Each set of states here is a block's, with a bit for each.

use std::collections::HashMap;

use crate::error::Result;
use crate::graph::Graph;
use crate::index::Questions;
use crate::layer::{Child, Layer};

/// Counts the tiers of which each state has a task left. It needs a pick-up for each.
pub struct Tiers {
    pub left: Vec<usize>,
    /// Each task's color and level.
    of_task: Vec<(usize, usize)>,
    /// For each tier, how many of its tasks are not done.
    not_done: HashMap<(usize, usize), usize>,
}

impl Tiers {
    pub fn new(graph: &Graph) -> Self {
        let of_task: Vec<_> = graph.color.iter().copied().zip(graph.levels()).collect();
        let mut not_done = HashMap::new();
        of_task.iter().for_each(|&tier| *not_done.entry(tier).or_default() += 1);
        Self { left: vec![not_done.len()], of_task, not_done }
    }

    pub fn take_off(&mut self, done: Vec<usize>) {
        done.iter().for_each(|&task| *self.not_done.entry(self.of_task[task]).or_default() -= 1);
    }
}

pub struct Judge<'a> {
    pub own: &'a Layer<'a>,
    /// The pick-ups that a child may still take, if there can be any child.
    pub spare: Option<usize>,
    pub is_final: bool,
    pub next: Questions<'a>,
    /// The same states on the table's graph, and the table's layer for the spare pick-ups.
    pub table: Option<(&'a Layer<'a>, Questions<'a>)>,
}

/// The states for which a pick-up of one color does each of these.
#[derive(Clone, Copy, Default)]
struct Pickup {
    finishes_tier: u64,
    finishes_color: u64,
    is_listed: u64,
}

impl Judge<'_> {
    /// Gives the tiers that each of `children` has left, or a child that should be among them.
    pub fn layer(&self, tiers: &Tiers, mut children: &[Child]) -> Result<Vec<usize>, Child> {
        let tier = |slot: &usize| tiers.of_task[self.own.open[*slot]];
        let mut slots: Vec<usize> = (0..self.own.open.len()).collect();
        slots.sort_by_key(tier);
        // A tier can be finished only if all its tasks are open or done.
        let by_tier = slots.chunk_by(|a, b| tier(a) == tier(b)).map(|own| (tier(&own[0]), own));
        let open: Vec<_> =
            by_tier.filter(|(tier, own)| own.len() == tiers.not_done[tier]).collect();

        let mut left = Vec::with_capacity(children.len());
        for (number, block) in self.own.blocks.iter().enumerate() {
            let mut pickups = vec![Pickup::default(); self.own.graph.colors];
            for &((color, level), slots) in &open {
                let after = slots.iter().map(|&slot| block.painted[slot] | block.ready[slot]);
                let finishes = after.fold(block.any_ready(slots), |all, states| all & states);
                pickups[color].finishes_tier |= finishes;
                // Every other task of the color comes before one of level 1.
                if level == 1 && self.is_final {
                    pickups[color].finishes_color = finishes;
                }
            }
            let (listed, rest) =
                children.split_at(children.partition_point(|c| c.0 / 64 == number));
            for &(parent, color) in listed {
                pickups[color].is_listed |= 1 << (parent % 64);
                let finishes = pickups[color].finishes_tier >> (parent % 64) & 1;
                left.push(tiers.left[parent] - finishes as usize);
            }
            children = rest;
            self.block(number, &tiers.left[number * 64..], &pickups)?;
        }
        Ok(left)
    }

    fn block(&self, number: usize, tiers: &[usize], pickups: &[Pickup]) -> Result<(), Child> {
        let fit = |finished: usize| {
            let fits = tiers.iter().take(64).map(|left| Some(left - finished) <= self.spare);
            fits.rev().fold(0, |states, fits| states << 1 | u64::from(fits))
        };
        let (fits, fits_with_one_less) = (fit(0), fit(1));
        // A state that can finish a color need only pick up the lowest such color.
        let forced = pickups.iter().fold(0, |all, pickup| all | pickup.finishes_color);
        let mut unserved = forced;
        for (color, pickup) in pickups.iter().enumerate() {
            // A pick-up that paints nothing is no better than any other.
            let useful = self.own.blocks[number].any_ready(&self.own.slots[color]);
            let mut owed = useful & !forced | pickup.finishes_color & unserved;
            unserved &= !pickup.finishes_color;
            owed &= fits | fits_with_one_less & pickup.finishes_tier;
            owed &= !pickup.is_listed;
            if let Some((easier, table)) = self.table.as_ref().filter(|_| owed != 0) {
                owed = table.met(&easier.front(number, color), owed);
            }
            if owed != 0 {
                owed &= !self.next.met(&self.own.tips(number, color), owed);
            }
            if owed != 0 {
                return Err((number * 64 + owed.trailing_zeros() as usize, color));
            }
        }
        Ok(())
    }
}
