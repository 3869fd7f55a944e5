//! Slices of a deep graph, solved apart.
//!
//! Take *posts* along one chain. A slice holds the tasks that come at least a step after one post,
//! and no later than the next.
//!
//! **Claim.** The optima of the slices add up to a lower bound.
//!
//! **Proof.** A slice is painted by the pick-ups after its first post's, up to its second post's.
//! These ranges do not overlap.

use crate::solve::graph::Graph;
use crate::solve::lists::Lists;

/// The tasks of each of `count` slices, with posts spread evenly along a longest chain.
pub fn slice(graph: &Graph, count: usize) -> Lists<u32> {
    let height = graph.heights();
    let tallest = (0..graph.len()).max_by_key(|&v| height[v]);
    let below = |&v: &usize| {
        graph.after[v].iter().max_by_key(|w| height[w.task()] + w.gap()).map(|w| w.task())
    };
    let chain: Vec<usize> = std::iter::successors(tallest, below).collect();

    // For each task, the posts that it is or follows; those that it follows by a step; and the
    // number from 0 of the first post that it is or precedes.
    let mut reached = vec![0; graph.len()];
    let mut passed = vec![0; graph.len()];
    let mut next = vec![count as u32 - 1; graph.len()];
    for post in 1..count {
        let task = chain[post * chain.len() / count];
        reached[task] = post as u32;
        next[task] = next[task].min(post as u32 - 1);
    }
    for v in 0..graph.len() {
        for u in &graph.before[v] {
            reached[v] = reached[v].max(reached[u.task()]);
            passed[v] =
                passed[v].max(if u.is_step() { reached[u.task()] } else { passed[u.task()] });
        }
    }
    for v in (0..graph.len()).rev() {
        next[v] = graph.after[v].iter().map(|w| next[w.task()]).fold(next[v], u32::min);
    }
    let between = (0..graph.len()).filter(|&v| passed[v] == next[v]);
    Lists::grouped(count, between.map(|v| (next[v] as usize, v as u32)))
}
