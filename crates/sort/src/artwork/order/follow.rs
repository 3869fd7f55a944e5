//! A quick legal order that follows another one, which need not be legal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{RuleGraph, places};

/// Paints all it can with the color in hand, and otherwise the ready node that `guide` has first.
pub(super) fn follow(graph: &RuleGraph, guide: &[usize]) -> Vec<usize> {
    let (nodes, places) = (&graph.nodes, places(guide));
    let mut waiting = vec![0u32; nodes.len()];
    graph.pairs().for_each(|(_, later)| waiting[later] += 1);
    // A piece puts the color down, so it goes after the other nodes that start with it.
    let mut ready_in = vec![BinaryHeap::new(); graph.artwork.colors.len()];
    let mut ready = BinaryHeap::new();
    let mut freed: Vec<usize> = (0..nodes.len()).filter(|&node| waiting[node] == 0).collect();
    let mut done = vec![false; nodes.len()];
    let (mut order, mut color) = (Vec::with_capacity(nodes.len()), 0);
    loop {
        for node in freed.drain(..) {
            ready.push(Reverse(places[node]));
            ready_in[nodes[node].first() as usize]
                .push(Reverse((nodes[node].is_piece(), places[node])));
        }
        if order.is_empty() || ready_in[color].is_empty() {
            let mut first = std::iter::from_fn(|| ready.pop()).map(|Reverse(place)| guide[place]);
            let Some(node) = first.find(|&node| !done[node]) else { return order };
            ready.push(Reverse(places[node]));
            color = nodes[node].first() as usize;
        }
        let Reverse((_, place)) = ready_in[color].pop().expect("a ready node has this color");
        let node = guide[place];
        order.push(node);
        (done[node], color) = (true, nodes[node].last() as usize);
        for later in graph.after(node) {
            waiting[later] -= 1;
            if waiting[later] == 0 {
                freed.push(later);
            }
        }
    }
}
