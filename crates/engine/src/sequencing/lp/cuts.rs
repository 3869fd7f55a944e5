//! Sets of arcs of which every order uses one, and how to find those that a fractional walk misses.
//!
//! **Claim.** Let a set of nodes hold all nodes of some groups, and not node 0. Every order leaves
//! the set by an arc that has neither end in a group that comes before one of those groups.
//!
//! **Proof.** Take the arc by which it leaves for the last time. By then it has visited those groups,
//! and so all that comes before them.
//!
//! The same holds for the first way in, with the groups that come after. Without rules, these are
//! the subtour cuts of the travelling salesman; with them, those of Balas, Fischetti and Pulleyblank.

use brushplan_core::Lists;
use fixedbitset::FixedBitSet;

use crate::sequencing::network::Network;

/// A cut is of use only if the walk misses it by this much.
const SHORTFALL: f64 = 1e-3;
const NEGLIGIBLE: f64 = 1e-6;

/// The arcs from one set of nodes to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub tails: FixedBitSet,
    pub heads: FixedBitSet,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// An order uses one of its arcs once all these groups are done.
    LastWayOut(FixedBitSet),
    /// An order uses one of its arcs before any of these groups is begun.
    FirstWayIn(FixedBitSet),
    /// An order need use none. It is only a thing to branch on.
    Branching,
}

impl Cut {
    #[inline]
    pub fn has(&self, from: usize, to: usize) -> bool {
        self.tails.contains(from) && self.heads.contains(to)
    }

    /// How much of the walk is in it.
    pub fn use_in(&self, walk: &[Flow]) -> f64 {
        walk.iter().filter(|flow| self.has(flow.from, flow.to)).map(|flow| flow.amount).sum()
    }
}

/// How often a fractional walk takes an arc.
#[derive(Clone, Copy)]
pub struct Flow {
    pub from: usize,
    pub to: usize,
    pub amount: f64,
}

/// Finds cuts that `walk` misses. Also returns the work done.
pub fn missed_cuts(network: &Network, walk: &[Flow]) -> (Vec<Cut>, u64) {
    let mut finder = Finder::new(network, walk.to_vec());
    let mut cuts = Vec::new();
    // A group that has a whole way to the end is as good as the end, which keeps later paths short.
    for group in 1..network.groups() {
        if let Some(inside) = finder.narrow_set(group, None) {
            cuts.push(last_way_out(network, &inside, &network.earlier));
        }
        network
            .nodes_of(group)
            .for_each(|node| finder.is_end[node] |= network.nodes_of(group).len() == 1);
    }
    cuts.dedup();
    let mut work = finder.work;
    for (rules, is_forward) in [(&network.earlier, true), (&network.later, false)] {
        if !cuts.is_empty() && is_forward {
            break;
        }
        let turned = |&flow: &Flow| {
            if is_forward { flow } else { Flow { from: flow.to, to: flow.from, ..flow } }
        };
        let mut finder = Finder::new(network, walk.iter().map(turned).collect());
        for group in (1..network.groups()).filter(|&group| !rules[group].is_clear()) {
            let Some(inside) = finder.narrow_set(group, Some(&rules[group])) else { continue };
            let cut = match last_way_out(network, &inside, rules) {
                Cut { tails, heads, reason: Reason::LastWayOut(groups) } if !is_forward => {
                    Cut { tails: heads, heads: tails, reason: Reason::FirstWayIn(groups) }
                }
                cut => cut,
            };
            if !cuts.contains(&cut) {
                cuts.push(cut);
            }
        }
        work += finder.work;
    }
    (cuts, work)
}

fn last_way_out(network: &Network, inside: &FixedBitSet, earlier: &[FixedBitSet]) -> Cut {
    let mut whole = FixedBitSet::with_capacity(network.groups());
    let mut barred = whole.clone();
    for group in (1..network.groups())
        .filter(|&group| network.nodes_of(group).all(|node| inside.contains(node)))
    {
        whole.insert(group);
        barred.union_with(&earlier[group]);
    }
    let mut sides = [(); 2].map(|()| FixedBitSet::with_capacity(network.len()));
    for node in (0..network.len()).filter(|&node| !barred.contains(network.group_of(node))) {
        sides[usize::from(inside.contains(node))].insert(node);
    }
    let [heads, tails] = sides;
    Cut { tails, heads, reason: Reason::LastWayOut(whole) }
}

/// Sends flow along shortest paths, as Edmonds and Karp do.
struct Finder<'a> {
    network: &'a Network,
    walk: Vec<Flow>,
    /// Edge `2k` is arc `k` of the walk, and edge `2k + 1` is its way back.
    edges_from: Lists<usize>,
    room: Vec<f64>,
    is_end: Vec<bool>,
    work: u64,
}

impl<'a> Finder<'a> {
    fn new(network: &'a Network, walk: Vec<Flow>) -> Self {
        let edges = walk
            .iter()
            .enumerate()
            .flat_map(|(k, flow)| [(flow.from, 2 * k), (flow.to, 2 * k + 1)]);
        let is_end = (0..network.len()).map(|node| node == 0).collect();
        Self {
            network,
            edges_from: Lists::grouped(network.len(), edges),
            walk,
            room: Vec::new(),
            is_end,
            work: 0,
        }
    }

    fn head(&self, edge: usize) -> usize {
        if edge.is_multiple_of(2) { self.walk[edge / 2].to } else { self.walk[edge / 2].from }
    }

    /// If less than one whole walk leads from `group` to an end without passing the `barred` groups,
    /// gives the nodes on its side of the narrow place.
    fn narrow_set(&mut self, group: usize, barred: Option<&FixedBitSet>) -> Option<FixedBitSet> {
        let network = self.network;
        self.room.clear();
        self.room.extend(self.walk.iter().flat_map(|flow| [flow.amount, 0.0]));
        self.work += self.walk.len() as u64 / 2;
        let (mut sent, mut way_to) = (0.0, vec![0; network.len()]);
        let (mut reached, mut queue) = (FixedBitSet::with_capacity(network.len()), Vec::new());
        while sent < 1.0 - SHORTFALL {
            reached.clear();
            reached.insert_range(network.nodes_of(group));
            queue.clear();
            queue.extend(network.nodes_of(group));
            let mut next = 0;
            while let Some(&node) = queue.get(next).filter(|&&node| !self.is_end[node]) {
                next += 1;
                for &edge in
                    self.edges_from[node].iter().filter(|&&edge| self.room[edge] > NEGLIGIBLE)
                {
                    let head = self.head(edge);
                    if !barred.is_some_and(|barred| barred.contains(network.group_of(head)))
                        && !reached.put(head)
                    {
                        way_to[head] = edge;
                        queue.push(head);
                    }
                }
            }
            self.work += next as u64 * 4 + 8;
            let Some(&end) = queue.get(next) else { return Some(reached) };
            let mut path = vec![way_to[end]];
            while let tail = self.head(path[path.len() - 1] ^ 1)
                && network.group_of(tail) != group
            {
                path.push(way_to[tail]);
            }
            let amount = path.iter().map(|&edge| self.room[edge]).fold(f64::INFINITY, f64::min);
            for edge in path {
                self.room[edge] -= amount;
                self.room[edge ^ 1] += amount;
            }
            sent += amount;
        }
        None
    }
}
