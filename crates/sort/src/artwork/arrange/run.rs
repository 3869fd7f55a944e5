//! Stretches of an order inside which units may trade places at no cost.

use std::ops::Range;

use crate::artwork::order::Graph;

/// Consecutive nodes of one pick-up. A *member* is a node's index in `nodes`.
pub(super) struct Run {
    /// Where it stands in the order.
    pub places: Range<usize>,
    pub nodes: Vec<usize>,
    /// For each member, those that it keeps its order with.
    pub earlier: Vec<Vec<usize>>,
    pub later: Vec<Vec<usize>>,
}

impl Run {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Writes the members into the run's places in this order.
    pub fn put(&self, members: impl IntoIterator<Item = usize>, order: &mut [usize]) {
        for (place, member) in self.places.clone().zip(members) {
            order[place] = self.nodes[member];
        }
    }
}

/// The runs of two or more nodes of one `key`. A node with several pick-ups is in none.
pub(super) fn runs<K: PartialEq>(
    graph: &Graph,
    order: &[usize],
    key: impl Fn(usize) -> K,
) -> Vec<Run> {
    let (mut places, pickups) = (vec![0; order.len()], graph.starts(order));
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    let is_like = |a: usize, b: usize| {
        let is_block = graph.nodes[a].is_block() || graph.nodes[b].is_block();
        !is_block && pickups[a] == pickups[b] && key(a) == key(b)
    };
    let (mut runs, mut run_at, mut start) = (Vec::new(), vec![None; order.len()], 0);
    for end in 1..=order.len() {
        if end < order.len() && is_like(order[start], order[end]) {
            continue;
        }
        if end - start > 1 {
            run_at[start..end].fill(Some(runs.len()));
            let none = vec![Vec::new(); end - start];
            let nodes = order[start..end].to_vec();
            runs.push(Run { places: start..end, nodes, earlier: none.clone(), later: none });
        }
        start = end;
    }
    for (earlier, later) in graph.pairs().map(|(a, b)| (places[a], places[b])) {
        if let Some(run) = run_at[earlier].filter(|_| run_at[earlier] == run_at[later]) {
            let run = &mut runs[run];
            let [earlier, later] = [earlier, later].map(|place| place - run.places.start);
            run.later[earlier].push(later);
            run.earlier[later].push(earlier);
        }
    }
    runs
}
