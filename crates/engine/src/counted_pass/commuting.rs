//! Of two pick-ups that do not depend on each other, only one order is tried.
//!
//! Let a state come from its parent `p` by color `a`. Its pick-up of a color `b < a` is *out of
//! turn* if none of the tasks that it would paint has a rule from a task of color `a`.
//!
//! **Claim.** An exact pass may skip every pick-up that is out of turn, unless it is *forced* by
//! [finishing](super::finishing) a color, or a state of the layer before had a forced one. If no
//! state of this layer has one either, the next layer still holds each child that can meet the
//! target, or one that has painted more.
//!
//! **Proof.** `b` paints the same tasks before `a` as after it, so `p b a` has painted all that
//! `p a b` has. If the skipped child can meet the target, so can `p b`. By the claim for the layer
//! before, this layer holds a state `q` that has painted all that `p b` has. If `q` has a forced
//! pick-up, that is tried and is as good as any. Otherwise `q a`, or any useful pick-up if `a` is
//! idle, is a child that has painted more than the skipped one, or as much by a higher color. It may
//! be skipped too, but neither can rise for ever, so some such child is tried.

use super::track::{Block, Child};
use super::window::Window;
use crate::simd::{Lanes, vectorized};

vectorized! {
    /// For each of the window's runs, the states whose pick-up of its color is out of turn.
    pub fn out_of_turn(window: &Window, block: &Block, states: &[Child]) -> Vec<Lanes> {
        let graph = &*window.graph;
        let mut came_by = vec![Lanes::NONE; graph.colors];
        let mut came_by_higher = Lanes::first(states.len());
        for (state, child) in states.iter().enumerate() {
            came_by[child.color as usize].insert(state);
        }
        let (mut skipped, mut passed) = (Vec::with_capacity(window.runs.len()), 0);
        for (color, slots) in &window.runs {
            for &lower in &came_by[passed..=*color as usize] {
                came_by_higher &= !lower;
            }
            passed = *color as usize + 1;
            let mut independent = came_by_higher;
            for slot in slots.clone() {
                for link in &graph.before[window.tasks[slot] as usize] {
                    independent &= !(block.ready[slot] & came_by[graph.color[link.task()] as usize]);
                }
            }
            skipped.push(independent);
        }
        skipped
    }
}
