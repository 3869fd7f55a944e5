//! What the linear program's duals say of an order's start.
//!
//! **Claim.** An order costs at least the duals' bound, plus the reduced cost of each arc so far,
//! plus a cut's weight for each use of it that cannot be the one that its [`Reason`] promises.
//!
//! **Proof.** By [`Duals`], a cut adds its weight for each use beyond the first, and the promised
//! use is another one. All that is left out of the sum is at least zero.
//!
//! The rest of the order adds its own reduced costs. It must still enter each group that is not
//! begun and leave each that is not done, by arcs whose other ends are still to be had.

use brushplan_core::Lists;

use super::lp::{Duals, Program, Reason};
use super::network::Network;
use super::problem::Visit;
use super::rows::{has, insert, is_subset, overlaps};
use crate::price::{Price, UNREACHABLE};

pub struct Guide {
    pub duals: Duals,
    nodes: usize,
    /// For each pair of nodes. It is `UNREACHABLE` for an arc that no order within the target has.
    reduced: Vec<Price>,
    /// For each of the duals' cuts, a row of the items in its reason.
    items_of_cut: Vec<Vec<u64>>,
    /// For each group, the least reduced cost from each other group, and to each. The lowest come first.
    ways_in: Lists<Way>,
    ways_out: Lists<Way>,
}

#[derive(Clone, Copy)]
struct Way {
    reduced: Price,
    group: u32,
    /// The last twin of that group. Node 0 has none.
    last_item: Option<u32>,
}

impl Guide {
    pub fn new(network: &Network, program: Program) -> Option<Self> {
        let (duals, nodes) = (program.duals?, network.len());
        let mut reduced = vec![UNREACHABLE; nodes * nodes];
        for [from, to] in program.case.arcs.iter().map(|pair| pair.map(usize::from)) {
            reduced[from * nodes + to] = duals.reduced_cost(network, from, to).max(0);
        }
        // Twins in one color are one node of a walk.
        (0..nodes).for_each(|node| reduced[node * nodes + node] = 0);
        let mut items_of_cut = Vec::new();
        for (cut, _) in &duals.cuts {
            let row = items_of_cut.push_mut(vec![0; network.group_of_item.len().div_ceil(64)]);
            if let Reason::LastWayOut(groups) | Reason::FirstWayIn(groups) = &cut.reason {
                groups
                    .ones()
                    .flat_map(|group| &network.twins[group])
                    .for_each(|&item| insert(row, item as usize));
            }
        }
        let between = |from: usize, to: usize| {
            let rows =
                network.nodes_of(from).map(|node| &reduced[node * nodes..][network.nodes_of(to)]);
            rows.flatten().copied().fold(UNREACHABLE, Price::min)
        };
        let ways_in = ways(network, |own, other| between(other, own));
        let ways_out = ways(network, between);
        Some(Self { duals, nodes, reduced, items_of_cut, ways_in, ways_out })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.reduced) + self.ways_in.bytes() + self.ways_out.bytes()
    }

    /// The node of a visit in its item's color number `choice`.
    #[inline]
    pub fn node_of(network: &Network, visit: Visit, choice: usize) -> usize {
        network.nodes_of(network.group_of_item[visit.item as usize] as usize).start + choice
    }

    #[inline]
    pub fn reduced_cost(&self, from: usize, to: usize) -> Price {
        self.reduced[from * self.nodes + to]
    }

    /// The least that the reduced costs of the rest add, once the items of `done` are and the order
    /// stands at `node`. It gives up once that passes `most`.
    pub fn ahead(&self, network: &Network, done: &[u64], node: usize, most: Price) -> Price {
        let here = network.group_of(node) as u32;
        let is_left = |item: u32| !has(done, item as usize);
        let (mut entering, mut leaving) = (0, 0);
        for group in 1..network.groups() {
            let twins = &network.twins[group];
            if is_left(twins[0]) {
                let is_open = |way: &&Way| way.group == here || way.last_item.is_some_and(is_left);
                entering +=
                    self.ways_in[group].iter().find(is_open).map_or(UNREACHABLE, |way| way.reduced);
            }
            if is_left(twins[twins.len() - 1]) || group == here as usize {
                let is_open = |way: &&Way| way.last_item.is_none_or(is_left);
                leaving += self.ways_out[group]
                    .iter()
                    .find(is_open)
                    .map_or(UNREACHABLE, |way| way.reduced);
            }
            if entering.max(leaving) > most {
                break;
            }
        }
        entering.max(leaving)
    }

    /// What the cuts add for an arc that is taken when the items of `done` are.
    #[inline]
    pub fn surcharge(&self, from: usize, to: usize, done: &[u64]) -> Price {
        let mut sum = 0;
        self.duals.cuts_with(from, to, |number| {
            let ((cut, weight), items) = (&self.duals.cuts[number], &self.items_of_cut[number]);
            let is_extra = match cut.reason {
                Reason::LastWayOut(_) => !is_subset(items, done),
                Reason::FirstWayIn(_) => overlaps(items, done),
                Reason::Branching => false,
            };
            if is_extra && *weight > 0 {
                sum += weight;
            }
        });
        sum
    }
}

fn ways(network: &Network, reduced: impl Fn(usize, usize) -> Price) -> Lists<Way> {
    let mut lists = Lists::default();
    for own in 0..network.groups() {
        let way = |other: usize| Way {
            reduced: reduced(own, other),
            group: other as u32,
            last_item: network.twins[other].last().copied(),
        };
        let others = (0..network.groups()).filter(|&other| other != own);
        let mut ways: Vec<Way> = others.map(way).filter(|way| way.reduced < UNREACHABLE).collect();
        ways.sort_by_key(|way| way.reduced);
        lists.push(ways);
    }
    lists
}
