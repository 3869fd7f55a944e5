//! Which pick-ups finish a tier, and which finish their color.
//!
//! **Claim.** If a pick-up would finish its color, no other need be tried from that state.
//!
//! **Proof.** Any word that finishes the state has this color somewhere. Move that pick-up to the
//! front and strike out the color's others: each task is painted no later in the order than before.
//!
//! That keeps one best plan but not every plan, so a pass that builds a table may not use it.

use std::sync::Arc;

use super::track::Block;
use super::window::Window;
use crate::color_bound::Tiers;
use crate::simd::Lanes;

pub struct OpenTiers {
    tiers: Arc<Tiers>,
    unopened: Vec<u32>,
    /// The tier and slot of each task whose tier is wholly open, in order.
    open: Vec<(u32, u32)>,
}

/// What the pick-up of one color does for the states of a block.
#[derive(Clone, Copy)]
pub struct Finishes {
    pub tier: Lanes,
    pub color: Lanes,
}

impl OpenTiers {
    pub fn new(tiers: &Arc<Tiers>) -> Self {
        let mut unopened = vec![0; tiers.count()];
        tiers.of_task.iter().for_each(|&tier| unopened[tier as usize] += 1);
        Self { tiers: Arc::clone(tiers), unopened, open: Vec::new() }
    }

    /// Call once for each layer.
    pub fn follow(&mut self, window: &Window) {
        let tier = |task: u32| self.tiers.of_task[task as usize];
        window.opened.iter().for_each(|&task| self.unopened[tier(task) as usize] -= 1);
        self.open.clear();
        let slots = window.tasks.iter().zip(0..).map(|(&task, slot)| (tier(task), slot));
        self.open.extend(slots.filter(|&(tier, _)| self.unopened[tier as usize] == 0));
        self.open.sort_unstable();
    }

    #[inline(always)]
    pub fn finishes(&self, block: &Block, color: u32) -> Finishes {
        let first = |color: u32| self.tiers.first_of_color[color as usize];
        let place = |tier: u32| self.open.partition_point(|open| open.0 < tier);
        let own = &self.open[place(first(color))..place(first(color + 1))];
        let mut finishes = Finishes { tier: Lanes::NONE, color: Lanes::NONE };
        for tier in own.chunk_by(|a, b| a.0 == b.0) {
            let (mut some_ready, mut none_left) = (Lanes::NONE, Lanes::ALL);
            for &(_, slot) in tier {
                some_ready |= block.ready[slot as usize];
                none_left &= block.painted[slot as usize] | block.ready[slot as usize];
            }
            finishes.tier |= some_ready & none_left;
            if tier[0].0 == first(color) {
                finishes.color = some_ready & none_left;
            }
        }
        finishes
    }
}
