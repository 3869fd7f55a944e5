//! The units that are painted, and the rules among them.

use std::ops::Range;

use brushplan_core::{Cost, Lists};

use super::price::{Price, Pricing};
use crate::artwork::Artwork;

/// An earlier and a later unit that keep their order.
pub(crate) type Pair = (u32, u32);

/// For each of `count` numbers, those that `pairs` lead to from it, in rising order.
pub(super) fn successors(count: usize, mut pairs: Vec<Pair>) -> Lists<u32> {
    pairs.sort_unstable();
    pairs.dedup();
    Lists::grouped(count, pairs.iter().map(|&(from, to)| (from as usize, to)))
}

/// What the search needs of a unit.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub tasks: Range<usize>,
    /// The color of each of its pick-ups. A node with more than one is a *block*: nothing
    /// may come between its colors, but it shares its first and last pick-up with its neighbours.
    pub colors: Vec<u32>,
    /// Whether it and the next node are the halves of one shape.
    pub starts_pair: bool,
}

impl Node {
    pub fn first(&self) -> u32 {
        self.colors[0]
    }

    pub fn last(&self) -> u32 {
        self.colors[self.changes()]
    }

    pub fn changes(&self) -> usize {
        self.colors.len() - 1
    }

    pub fn is_block(&self) -> bool {
        self.changes() > 0
    }
}

/// Nodes in the order drawn. Every rule leads to a later node.
pub(crate) struct Graph<'n> {
    pub nodes: &'n [Node],
    after: Lists<u32>,
    /// For each node, the earlier nodes of its color with which it may not share a pick-up.
    strictly_before: Lists<u32>,
    /// Whether two pick-ups in a row may have one color.
    can_stop: bool,
    /// The user's machine, if one was described.
    pub pricing: Option<&'n Pricing>,
}

impl<'n> Graph<'n> {
    pub fn new(nodes: &'n [Node], pairs: Vec<Pair>) -> Self {
        let [after, strictly_before] =
            [pairs, Vec::new()].map(|pairs| successors(nodes.len(), pairs));
        Self { nodes, after, strictly_before, can_stop: true, pricing: None }
    }

    /// Makes some of the graph's pairs `strict`. Unless the format `can_stop`, only a change of
    /// color stops the machine, and a pair that has none as it is drawn stays plain.
    pub fn with_strict(self, strict: &[Pair], can_stop: bool) -> Self {
        if strict.is_empty() {
            return self;
        }
        let (nodes, runs) = (self.nodes, self.runs(&self.as_drawn()));
        let matters = |&&(earlier, later): &&Pair| {
            let (earlier, later) = (earlier as usize, later as usize);
            nodes[earlier].last() == nodes[later].first()
                && (can_stop || runs[earlier] + nodes[earlier].changes() < runs[later])
        };
        let reversed = strict.iter().filter(matters).map(|pair| (pair.1, pair.0)).collect();
        Self { strictly_before: successors(nodes.len(), reversed), can_stop, ..self }
    }

    pub fn has_strict_rules(&self) -> bool {
        self.strictly_before.item_count() > 0
    }

    pub fn is_strict(&self, earlier: usize, later: usize) -> bool {
        self.strictly_before[later].binary_search(&(earlier as u32)).is_ok()
    }

    /// The nodes that wait for `node`.
    pub fn after(&self, node: usize) -> impl Iterator<Item = usize> {
        self.after[node].iter().map(|&later| later as usize)
    }

    fn strictly_before(&self, node: usize) -> impl Iterator<Item = usize> {
        self.strictly_before[node].iter().map(|&earlier| earlier as usize)
    }

    pub fn as_drawn(&self) -> Vec<usize> {
        (0..self.nodes.len()).collect()
    }

    /// One more than the highest color.
    pub fn color_range(&self) -> usize {
        self.nodes.iter().flat_map(|node| &node.colors).max().map_or(0, |&color| color as usize + 1)
    }

    /// The work of one pass over nodes and rules.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.after.item_count()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.nodes.len()).flat_map(|node| self.after(node).map(move |later| (node, later)))
    }

    /// The color of each pick-up that `order` takes.
    pub fn pickups(&self, order: &[usize]) -> Vec<u32> {
        let (starts, mut colors) = (self.starts(order), Vec::new());
        for &node in order {
            colors.truncate(starts[node]);
            colors.extend(&self.nodes[node].colors);
        }
        colors
    }

    /// The tasks of each pick-up that `order` takes.
    pub fn tasks_by_pickup(&self, artwork: &Artwork, order: &[usize]) -> Vec<Vec<usize>> {
        let starts = self.starts(order);
        let mut pickups = vec![Vec::new(); self.count(order)];
        for &node in order {
            let (tasks, mut pickup) = (self.nodes[node].tasks.clone(), starts[node]);
            for task in tasks.clone() {
                pickup += usize::from(task > tasks.start && artwork.needs_new_pickup(task));
                pickups[pickup].push(task);
            }
        }
        pickups
    }

    /// For each color, its places in `pickups`.
    pub fn places_by_color(&self, pickups: &[u32]) -> Vec<Vec<usize>> {
        let mut places = vec![Vec::new(); self.color_range()];
        pickups.iter().enumerate().for_each(|(place, &color)| places[color as usize].push(place));
        places
    }

    /// The pick-up of `order` in which each node starts.
    pub fn starts(&self, order: &[usize]) -> Vec<usize> {
        self.starts_under(order, self.has_strict_rules())
    }

    /// Like [`Self::starts`], if only a change of color began a pick-up.
    fn runs(&self, order: &[usize]) -> Vec<usize> {
        self.starts_under(order, false)
    }

    fn starts_under(&self, order: &[usize], has_stops: bool) -> Vec<usize> {
        let (mut starts, mut count, mut in_hand) = (vec![0; order.len()], 0, None);
        for &index in order {
            let node = &self.nodes[index];
            let is_in_this_pickup =
                |earlier: usize| starts[earlier] + self.nodes[earlier].changes() + 1 == count;
            let must_stop = has_stops && self.strictly_before(index).any(is_in_this_pickup);
            count += usize::from(in_hand != Some(node.first()) || must_stop);
            starts[index] = count - 1;
            (count, in_hand) = (count + node.changes(), Some(node.last()));
        }
        starts
    }

    pub fn count(&self, order: &[usize]) -> usize {
        self.pickups(order).len()
    }

    pub fn price(&self, order: &[usize]) -> Price {
        let pickups = self.pickups(order);
        let cost = self.pricing.map_or(Cost::of_count(pickups.len()), |it| it.cost(&pickups));
        Price { cost, pickups: pickups.len() }
    }

    /// Whether `order` keeps every rule, and the format can write it.
    pub fn allows(&self, order: &[usize]) -> bool {
        self.keeps_pairs(order) && self.rules_for_missed_stops(order).is_empty()
    }

    /// For each stop that `order` needs and that the format cannot write, two rules that hold a
    /// node of another color there.
    pub fn rules_for_missed_stops(&self, order: &[usize]) -> Vec<(usize, usize)> {
        if self.can_stop || !self.has_strict_rules() {
            return Vec::new();
        }
        let (nodes, runs, mut rules) = (self.nodes, self.runs(order), Vec::new());
        for later in 0..nodes.len() {
            let is_missed =
                |&earlier: &usize| runs[earlier] + nodes[earlier].changes() == runs[later];
            for earlier in self.strictly_before(later).filter(is_missed) {
                let separator = (earlier + 1..later)
                    .find(|&node| nodes[node].colors != [nodes[later].first()])
                    .expect("the color changes between them as they are drawn");
                rules.extend([(earlier, separator), (separator, later)]);
            }
        }
        rules
    }

    pub fn keeps_pairs(&self, order: &[usize]) -> bool {
        let places = places(order);
        self.pairs().all(|(earlier, later)| places[earlier] < places[later])
    }
}

/// Each node's place in `order`.
pub(super) fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    places
}
