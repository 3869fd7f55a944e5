//! The changes that an order can make, as the arcs of a network.
//!
//! *Twins* are items with the same colors, rules and stage, and a *group* is a set of them. A
//! *node* is a group in one of its colors. Node 0 is a group of its own, and stands for both ends.
//!
//! **Claim.** Every order is a closed walk from node 0 that leaves each group at least once and at
//! most once for each twin, and the walk costs no more than the order.
//!
//! **Proof.** Take each row of twins in one color as one node. Only the repeats of a color that
//! strict rules force are left out of the cost.

use brushplan_core::Lists;
use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::problem::{START, Sequencing, Visit};
use crate::price::{Price, UNREACHABLE};

pub const MOST_NODES: usize = 1024;
/// Twins are not looked for in a larger graph.
const MOST_SIZE: u64 = 1 << 20;

pub struct Network {
    pub group_of_item: Vec<u32>,
    /// The items of each group, in rising order.
    pub twins: Lists<u32>,
    /// Each group's nodes begin at its entry and end at the next.
    first_node: Vec<usize>,
    /// The group of each node, and the color in which it begins.
    pub nodes: Vec<(u32, u32)>,
    /// For each group, all that come before it, and all that come after it.
    pub earlier: Vec<FixedBitSet>,
    pub later: Vec<FixedBitSet>,
    /// A row for each node that is left. It is `UNREACHABLE` where no order has such a change.
    costs: Vec<Price>,
    /// What every order costs beyond its arcs.
    pub fixed_cost: Price,
}

impl Network {
    pub fn new(problem: &Sequencing) -> Option<Self> {
        let items = &problem.items;
        if problem.has_colorless || items.size() > MOST_SIZE {
            return None;
        }
        let mut known = HashMap::new();
        let mut group_of_item = Vec::with_capacity(items.len());
        for item in 0..items.len() {
            let rules = [&items.before, &items.after].map(|rules| {
                let mut links: Vec<_> =
                    rules[item].iter().map(|link| (link.task(), link.is_step())).collect();
                links.sort_unstable();
                links
            });
            let next = known.len() as u32 + 1;
            group_of_item.push(
                *known
                    .entry((items.color[item], problem.stage_of(item as u32), rules))
                    .or_insert(next),
            );
        }
        let groups = known.len() + 1;
        let twins = Lists::grouped(
            groups,
            group_of_item.iter().zip(0..).map(|(&group, item)| (group as usize, item)),
        );
        let (mut nodes, mut first_node) = (vec![(0, START)], vec![0, 1]);
        for group in 1..groups {
            nodes.extend(
                problem.colors_of(twins[group][0]).iter().map(|&color| (group as u32, color)),
            );
            first_node.push(nodes.len());
            if nodes.len() > MOST_NODES
                || nodes.len().pow(2) * size_of::<Price>() > problem.memory / 8
            {
                return None;
            }
        }
        let mut network = Self {
            group_of_item,
            twins,
            first_node,
            nodes,
            earlier: vec![FixedBitSet::with_capacity(groups); groups],
            later: vec![FixedBitSet::with_capacity(groups); groups],
            costs: Vec::new(),
            fixed_cost: problem.changes.scale.units(problem.inside),
        };
        network.close_rules(problem);
        let pairs =
            (0..network.len()).flat_map(|from| (0..network.len()).map(move |to| (from, to)));
        network.costs = pairs.map(|(from, to)| network.find_cost(problem, from, to)).collect();
        Some(network)
    }

    /// Groups are numbered by their first twins, so rules lead to later ones.
    fn close_rules(&mut self, problem: &Sequencing) {
        for group in 1..self.groups() {
            let (done, rest) = self.earlier.split_at_mut(group);
            let stage = &problem.stages[problem.stage_of(self.twins[group][0])];
            rest[0].insert_range(1..self.group_of_item[stage.start] as usize);
            for link in &problem.items.before[self.twins[group][0] as usize] {
                let other = self.group_of_item[link.task()] as usize;
                rest[0].union_with(&done[other]);
                rest[0].insert(other);
            }
            rest[0].ones().for_each(|other| self.later[other].insert(group));
        }
    }

    fn find_cost(&self, problem: &Sequencing, from: usize, to: usize) -> Price {
        let ((own, color), (other, next_color)) = (self.nodes[from], self.nodes[to]);
        let (own, other) = (own as usize, other as usize);
        let is_possible = match (own, other) {
            _ if own == other => from != to && self.twins[own].len() > 1,
            (0, _) => self.earlier[other].is_clear(),
            (_, 0) => self.later[own].is_clear(),
            _ => {
                !self.earlier[own].contains(other)
                    && self.later[own].is_disjoint(&self.earlier[other])
            }
        };
        let price = match (own, other) {
            _ if !is_possible => UNREACHABLE,
            (0, _) => problem.change(START, next_color),
            (_, 0) => 0,
            _ => problem.link(problem.exit(Visit { item: self.twins[own][0], color }), next_color),
        };
        if price < UNREACHABLE { problem.changes.scale.units(price) } else { UNREACHABLE }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn groups(&self) -> usize {
        self.twins.len()
    }

    #[inline]
    pub fn group_of(&self, node: usize) -> usize {
        self.nodes[node].0 as usize
    }

    #[inline]
    pub fn nodes_of(&self, group: usize) -> std::ops::Range<usize> {
        self.first_node[group]..self.first_node[group + 1]
    }

    /// How often a walk can leave the group.
    #[inline]
    pub fn most_visits(&self, group: usize) -> usize {
        self.twins[group].len().max(1)
    }

    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> Price {
        self.costs[from * self.len() + to]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.costs) + self.group_of_item.len() * 8
    }

    /// An order that walks each arc as often as it is listed. The arcs must form a closed walk.
    pub fn order_of(
        &self,
        arcs: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Option<Vec<Visit>> {
        let onward = Lists::grouped(self.len(), arcs);
        // This is Hierholzer's way to find a walk over all arcs. It gives the nodes last first.
        let (mut used, mut path, mut walk) = (vec![0; self.len()], vec![0], Vec::new());
        while let Some(&node) = path.last() {
            match onward[node].get(used[node]) {
                Some(&next) => path.push(next),
                None => walk.extend(path.pop()),
            }
            used[node] += 1;
        }
        walk.retain(|&node| node != 0);
        let mut visits_left = vec![0; self.groups()];
        walk.iter().for_each(|&node| visits_left[self.group_of(node)] += 1);
        let mut items_left: Vec<&[u32]> =
            (0..self.groups()).map(|group| &self.twins[group]).collect();
        let mut order = Vec::new();
        for &node in walk.iter().rev() {
            let (group, color) = (self.group_of(node), self.nodes[node].1);
            // One twin is held back for each later visit.
            visits_left[group] -= 1;
            let now = items_left[group].len().checked_sub(visits_left[group])?;
            order.extend(
                items_left[group].split_off(..now)?.iter().map(|&item| Visit { item, color }),
            );
        }
        (order.len() == self.group_of_item.len()).then_some(order)
    }
}
