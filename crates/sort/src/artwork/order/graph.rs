//! The units that are painted, and the rules among them.

use brushplan_core::Cost;

use super::price::{Price, Pricing};

/// An earlier and a later unit that keep their order.
pub(crate) type Pair = (u32, u32);

/// For each node, the nodes that wait for it.
pub(super) struct Successors {
    starts: Vec<u32>,
    later: Vec<u32>,
}

impl Successors {
    pub fn new(nodes: usize, mut pairs: Vec<Pair>) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        let mut starts = vec![0; nodes + 1];
        pairs.iter().for_each(|pair| starts[pair.0 as usize + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        Self { starts, later: pairs.into_iter().map(|pair| pair.1).collect() }
    }

    pub fn of(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.later[self.starts[node] as usize..self.starts[node + 1] as usize]
            .iter()
            .map(|&later| later as usize)
    }

    fn has(&self, node: usize, later: usize) -> bool {
        let all = &self.later[self.starts[node] as usize..self.starts[node + 1] as usize];
        all.binary_search(&(later as u32)).is_ok()
    }
}

/// What the search needs of a unit.
#[derive(Clone, Debug)]
pub(crate) struct Node {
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
    pub(super) after: Successors,
    /// For each node, the earlier nodes of its color with which it may not share a pick-up.
    strictly_before: Successors,
    /// Whether two pick-ups in a row may have one color.
    can_stop: bool,
    /// The user's machine, if one was described.
    pub pricing: Option<&'n Pricing>,
}

impl<'n> Graph<'n> {
    pub fn new(nodes: &'n [Node], pairs: Vec<Pair>) -> Self {
        let [after, strictly_before] =
            [pairs, Vec::new()].map(|pairs| Successors::new(nodes.len(), pairs));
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
        Self { strictly_before: Successors::new(nodes.len(), reversed), can_stop, ..self }
    }

    pub fn has_strict_rules(&self) -> bool {
        !self.strictly_before.later.is_empty()
    }

    pub fn is_strict(&self, earlier: usize, later: usize) -> bool {
        self.strictly_before.has(later, earlier)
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
        self.nodes.len() + self.after.later.len()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.nodes.len()).flat_map(|node| self.after.of(node).map(move |later| (node, later)))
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
            let is_wet =
                |earlier: usize| starts[earlier] + self.nodes[earlier].changes() + 1 == count;
            let must_stop = has_stops && self.strictly_before.of(index).any(is_wet);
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
            for earlier in self.strictly_before.of(later).filter(is_missed) {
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
