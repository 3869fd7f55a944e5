//! Makes an order obey new rules, and moves only the nodes that must wait.
//!
//! A new search moves every stroke of a large plot, and so makes about as many changes in the
//! picture as the last few rules repaired. Deferring makes few, but takes more pick-ups.

use super::graph::RuleGraph;

/// Up to this many nodes, a repair may move them all.
pub(crate) const MOST_NODES_MOVED: usize = 20_000;
/// In the first of these rounds of repair, deferring is never chosen, and after the last, always.
const ROUNDS_OF_SEARCH: usize = 3;
/// In between, it may take this part more pick-ups than the search.
const PRICE: usize = 8;

/// `order` deferred, if in this `round` of repair that is better than the `searched` one.
pub(crate) fn deferred_if_better(
    graph: &RuleGraph,
    order: &[usize],
    searched: &[usize],
    round: usize,
) -> Option<Vec<usize>> {
    let most = graph.count(searched) * (PRICE + 1) / PRICE;
    (round > 1)
        .then(|| defer(graph, order))
        .filter(|deferred| round > ROUNDS_OF_SEARCH || graph.count(deferred) <= most)
        .filter(|deferred| graph.allows(deferred))
}

/// Each node stays in its pick-up, or takes the next one of its color that the rules allow.
fn defer(graph: &RuleGraph, order: &[usize]) -> Vec<usize> {
    let pickups = graph.pickups(order);
    let mut of_color = graph.places_by_color(&pickups);
    let (mut starts, mut count) = (graph.starts(order), pickups.len());
    for (index, node) in graph.nodes.iter().enumerate() {
        let own = &mut of_color[node.first() as usize];
        let next = own.partition_point(|&pickup| pickup < starts[index]);
        if next == own.len() {
            own.push(count.max(starts[index]));
            count = own[next] + 1;
        }
        starts[index] = own[next];
        let end = own[next] + node.changes();
        graph.after(index).for_each(|later| starts[later] = starts[later].max(end));
    }
    let mut deferred = graph.as_drawn();
    // A rule leads to a later node that starts no sooner than the first ends, so none breaks.
    deferred.sort_by_key(|&node| (starts[node], starts[node] + graph.nodes[node].changes()));
    deferred
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::artwork::order::follow::follow;
    use crate::artwork::tests::row;

    #[test]
    fn only_the_nodes_that_must_wait_move() {
        let artwork = row(&[1, 0, 0, 1, 0, 1]);
        let order = [1, 2, 0, 3, 4, 5];
        let deferred = |pairs: &[_]| defer(&RuleGraph::new(&artwork, None, pairs), &order);
        assert_eq!(deferred(&[(3, 4)]), order);
        assert_eq!(deferred(&[(0, 2)]), [1, 0, 3, 2, 4, 5]);
        assert_eq!(deferred(&[(0, 2), (2, 3)]), [1, 0, 2, 4, 3, 5]);
    }

    #[test]
    fn a_costly_deferral_waits_for_the_late_rounds() {
        let artwork = row(&[1, 0, 0, 1, 0, 1]);
        let (order, searched) = ([1, 2, 4, 0, 3, 5], [0, 3, 5, 1, 2, 4]);
        let graph = RuleGraph::new(&artwork, None, &[(0, 2)]);
        let count = |searched: &[usize], round| {
            deferred_if_better(&graph, &order, searched, round).map(|order| graph.count(&order))
        };
        assert_eq!([1, 3, 4].map(|round| count(&searched, round)), [None, None, Some(3)]);
        assert_eq!([1, 2].map(|round| count(&[1, 0, 3, 5, 2, 4], round)), [None, Some(3)]);
    }

    #[test]
    fn the_result_obeys_every_rule_also_with_pieces() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let piece = |_| {
                let first = random.u32(..3);
                Vec::from_iter((first..first + random.u32(1..=3)).map(|color| color % 3))
            };
            let pieces: Vec<_> = (0..12).map(piece).collect();
            let mut artwork = row(&pieces.concat());
            artwork.units.truncate(pieces.len());
            let mut start = 0;
            for (unit, colors) in artwork.units.iter_mut().zip(&pieces) {
                unit.tasks = start..start + colors.len();
                start = unit.tasks.end;
            }
            let pair = |later| (random.u32(..later), later);
            let pairs: Vec<_> = (1..12).chain(1..12).map(pair).collect();
            let [old, new] = [&pairs[..5], &pairs].map(|it| RuleGraph::new(&artwork, None, it));
            let mut guide = old.as_drawn();
            random.shuffle(&mut guide);
            let order = follow(&old, &guide);
            assert!(new.allows(&defer(&new, &order)));
            assert_eq!(old.count(&defer(&old, &order)), old.count(&order));
        }
    }
}
