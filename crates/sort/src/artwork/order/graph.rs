//! The units that are painted, and the rules among them.

use brushplan_core::{Cost, Lists};

use super::pairs::{Pair, successors};
use super::price::{Price, Pricing};
use super::unpainted::among_painted;
use crate::artwork::{Artwork, Unit};

/// A unit that is painted.
pub(crate) struct Node<'a> {
    pub unit: &'a Unit,
    /// Its place in [`Artwork::units`].
    pub number: u32,
    /// The color of each of its pick-ups. A node with more than one is a *piece*: nothing
    /// may come between its colors, but it shares its first and last pick-up with its neighbours.
    pub colors: Vec<u32>,
}

impl Node<'_> {
    pub fn first(&self) -> u32 {
        self.colors[0]
    }

    pub fn last(&self) -> u32 {
        self.colors[self.changes()]
    }

    pub fn changes(&self) -> usize {
        self.colors.len() - 1
    }

    pub fn is_piece(&self) -> bool {
        self.changes() > 0
    }
}

/// The nodes of an artwork in the order drawn. Every rule leads to a later node.
pub(crate) struct RuleGraph<'a> {
    pub artwork: &'a Artwork,
    /// The user's machine, if one was described.
    pub pricing: Option<&'a Pricing>,
    pub nodes: Vec<Node<'a>>,
    after: Lists<u32>,
    /// For each node, the earlier nodes of its color with which it may not share a pick-up.
    strictly_before: Lists<u32>,
}

impl<'a> RuleGraph<'a> {
    /// The graph that keeps these `pairs` of units, also where they pass an unpainted one.
    pub fn new(artwork: &'a Artwork, pricing: Option<&'a Pricing>, pairs: &[Pair]) -> Self {
        let (mut nodes, mut node_of) = (Vec::new(), vec![None; artwork.units.len()]);
        for (number, unit) in artwork.painted_units() {
            let is_new = |&task: &usize| task == unit.tasks.start || artwork.needs_new_pickup(task);
            let colors = unit.tasks.clone().filter(is_new).map(|task| artwork.tasks[task].color);
            node_of[number as usize] = Some(nodes.len() as u32);
            nodes.push(Node { unit, number, colors: colors.collect() });
        }
        let as_nodes = |(a, b): Pair| node_of[a as usize].zip(node_of[b as usize]);
        let pairs = among_painted(artwork, pairs).into_iter().filter_map(as_nodes);
        let after = successors(nodes.len(), pairs.collect());
        let mut graph = Self { artwork, pricing, nodes, after, strictly_before: Lists::default() };

        // Where only a change of color stops the machine, a rule that has none as drawn is plain.
        let starts = graph.starts(&graph.as_drawn());
        let needs_stop = |&(earlier, later): &Pair| {
            let [earlier, later] = [earlier as usize, later as usize];
            let is_apart = starts[earlier] + graph.nodes[earlier].changes() < starts[later];
            graph.nodes[earlier].last() == graph.nodes[later].first()
                && (artwork.can_stop || is_apart)
        };
        let strict = artwork.rules.iter().filter(|rule| rule.is_strict);
        let strict = strict.filter_map(|rule| as_nodes((rule.earlier, rule.later)));
        let reversed = strict.filter(needs_stop).map(|(earlier, later)| (later, earlier));
        graph.strictly_before = successors(graph.nodes.len(), reversed.collect());
        graph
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
    pub fn tasks_by_pickup(&self, order: &[usize]) -> Vec<Vec<usize>> {
        let starts = self.starts(order);
        let mut pickups = vec![Vec::new(); self.count(order)];
        for &node in order {
            let (tasks, mut pickup) = (self.nodes[node].unit.tasks.clone(), starts[node]);
            for task in tasks.clone() {
                pickup += usize::from(task > tasks.start && self.artwork.needs_new_pickup(task));
                pickups[pickup].push(task);
            }
        }
        pickups
    }

    /// For each color, its places in `pickups`.
    pub fn places_by_color(&self, pickups: &[u32]) -> Vec<Vec<usize>> {
        let mut places = vec![Vec::new(); self.artwork.colors.len()];
        pickups.iter().enumerate().for_each(|(place, &color)| places[color as usize].push(place));
        places
    }

    /// The pick-up of `order` in which each node starts.
    pub fn starts(&self, order: &[usize]) -> Vec<usize> {
        self.starts_under(order, self.has_strict_rules())
    }

    /// Unless the machine `has_stops`, only a change of color begins a pick-up.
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
    /// unit of another color there.
    pub fn rules_for_missed_stops(&self, order: &[usize]) -> Vec<Pair> {
        if self.artwork.can_stop || !self.has_strict_rules() {
            return Vec::new();
        }
        let (nodes, starts) = (&self.nodes, self.starts_under(order, false));
        let mut rules = Vec::new();
        for later in 0..nodes.len() {
            let is_missed =
                |&earlier: &usize| starts[earlier] + nodes[earlier].changes() == starts[later];
            for earlier in self.strictly_before(later).filter(is_missed) {
                let is_other = |node: &&Node| node.colors != [nodes[later].first()];
                let other = nodes[earlier + 1..later].iter().find(is_other);
                let other = other.expect("the color changes between them as they are drawn").number;
                rules.extend([(nodes[earlier].number, other), (other, nodes[later].number)]);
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
