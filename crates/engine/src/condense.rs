//! Leaves out the tasks that make no difference to which words are valid.
//!
//! **Claim.** Of the tasks that have one label and one stage, and no rules but those of the stage,
//! one can stand for all.
//!
//! **Proof.** The others can be painted along with it.
//!
//! An order list is mostly such tasks. The few that stay can then be joined by a rule for each
//! pair, in place of the barriers.

use crate::alphabet::Alphabet;
use crate::colorless::without_colorless;
use crate::graph::Graph;

pub fn condensed(graph: &Graph, alphabet: &Alphabet, barrier: Option<u32>) -> Graph {
    let is_barrier = |v: usize| Some(graph.color[v]) == barrier;
    let (mut kept, mut stage) = (Vec::new(), 0);
    let mut last_stage_with = vec![usize::MAX; graph.colors];
    for v in 0..graph.len() {
        stage += usize::from(is_barrier(v));
        let mut rules = graph.before[v].iter().chain(&graph.after[v]);
        let is_free = !is_barrier(v) && rules.all(|link| is_barrier(link.task()));
        let last_stage = &mut last_stage_with[graph.color[v] as usize];
        if !is_free || std::mem::replace(last_stage, stage) != stage {
            kept.push(v as u32);
        }
    }
    if kept.len() == graph.len() {
        return without_colorless(graph, alphabet, None).0;
    }
    without_colorless(&graph.part(&kept), alphabet, None).0
}
