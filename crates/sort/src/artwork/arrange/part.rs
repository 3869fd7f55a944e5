//! Stretches of an order inside which units may trade places at no cost.

use std::ops::Range;

use crate::artwork::order::RuleGraph;

/// Consecutive nodes of one pick-up. A *member* is a node's index in `nodes`.
pub(super) struct PickupPart {
    /// Where it stands in the order.
    pub places: Range<usize>,
    pub nodes: Vec<usize>,
    /// For each member, those that it keeps its order with.
    pub earlier: Vec<Vec<usize>>,
    pub later: Vec<Vec<usize>>,
}

impl PickupPart {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Writes the members into the part's places in this order.
    pub fn put(&self, members: impl IntoIterator<Item = usize>, order: &mut [usize]) {
        for (place, member) in self.places.clone().zip(members) {
            order[place] = self.nodes[member];
        }
    }
}

/// The parts of two or more nodes of one `key`. A piece is in none.
pub(super) fn parts<K: PartialEq>(
    graph: &RuleGraph,
    order: &[usize],
    key: impl Fn(usize) -> K,
) -> Vec<PickupPart> {
    let pickups = graph.starts(order);
    let is_like = |&a: &usize, &b: &usize| {
        let is_piece = graph.nodes[a].is_piece() || graph.nodes[b].is_piece();
        !is_piece && pickups[a] == pickups[b] && key(a) == key(b)
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    // For each node, its part and which member of that it is.
    let mut members = vec![None; order.len()];
    for nodes in order.chunk_by(is_like) {
        let places = start..start + nodes.len();
        start = places.end;
        if nodes.len() > 1 {
            (0..).zip(nodes).for_each(|(at, &node)| members[node] = Some((parts.len(), at)));
            let [earlier, later] = [(); 2].map(|()| vec![Vec::new(); nodes.len()]);
            parts.push(PickupPart { places, nodes: nodes.to_vec(), earlier, later });
        }
    }
    for (earlier, later) in graph.pairs() {
        if let Some((part, earlier)) = members[earlier]
            && let Some((_, later)) = members[later].filter(|it| it.0 == part)
        {
            parts[part].later[earlier].push(later);
            parts[part].earlier[later].push(earlier);
        }
    }
    parts
}
