//! Units that show on a screen but are not painted, such as Ink/Stitch's command symbols.
//!
//! They cost no pick-up, so the search does not see them. Rules are led past them, and they are
//! put back afterwards.

use hashbrown::HashSet;

use super::graph::{Graph, Node, Pair, successors};
use super::price::Pricing;
use crate::artwork::{Artwork, Unit};

/// Past this many rules round one unpainted unit, they are led through one painted unit instead.
const MOST_BRIDGES: usize = 1 << 14;

/// Which units are nodes.
pub(crate) struct Painted {
    pub nodes: Vec<Node>,
    /// Each node's unit.
    pub units: Vec<u32>,
    node_of: Vec<Option<u32>>,
    /// The strict rules among nodes.
    strict: Vec<Pair>,
    can_stop: bool,
    pub pricing: Option<Pricing>,
}

impl Painted {
    pub fn of(artwork: &Artwork, pricing: Option<Pricing>) -> Self {
        let (mut nodes, mut units, mut node_of) = (Vec::new(), Vec::new(), Vec::new());
        for (number, &Unit { ref tasks, starts_pair, .. }) in (0..).zip(&artwork.units) {
            node_of.push((!tasks.is_empty()).then_some(nodes.len() as u32));
            if !tasks.is_empty() {
                let is_new = |&task: &usize| task == tasks.start || artwork.needs_new_pickup(task);
                let colors = tasks.clone().filter(is_new).map(|task| artwork.tasks[task].color);
                nodes.push(Node { tasks: tasks.clone(), colors: colors.collect(), starts_pair });
                units.push(number);
            }
        }
        let strict = (artwork.rules.iter().filter(|rule| rule.is_strict))
            .filter_map(|rule| node_of[rule.earlier as usize].zip(node_of[rule.later as usize]))
            .collect();
        Self { nodes, units, node_of, strict, can_stop: artwork.can_stop, pricing }
    }

    pub fn is_all(&self) -> bool {
        self.nodes.len() == self.node_of.len()
    }

    pub fn color_count(&self) -> usize {
        self.nodes.iter().flat_map(|node| &node.colors).collect::<HashSet<_>>().len()
    }

    /// The graph that keeps every rule among units, also those that pass an unpainted one.
    pub fn graph(&self, pairs: &[Pair]) -> Graph<'_> {
        let graph = Graph::new(&self.nodes, self.among_nodes(pairs));
        let mut graph = graph.with_strict(&self.strict, self.can_stop);
        graph.pricing = self.pricing.as_ref();
        graph
    }

    fn among_nodes(&self, pairs: &[Pair]) -> Vec<Pair> {
        if self.is_all() {
            return pairs.to_vec();
        }
        let mut before: Vec<Vec<u32>> = vec![Vec::new(); self.node_of.len()];
        let (after, mut rules) = (successors(self.node_of.len(), pairs.to_vec()), Vec::new());
        for (unit, &node) in self.node_of.iter().enumerate() {
            let mut sources = std::mem::take(&mut before[unit]);
            sources.sort_unstable();
            sources.dedup();
            let crowded = || sources.len() * after[unit].len() > MOST_BRIDGES;
            if let Some(funnel) = node.or_else(|| sources.last().copied().filter(|_| crowded())) {
                rules.extend(
                    sources
                        .iter()
                        .filter(|&&source| source != funnel)
                        .map(|&source| (source, funnel)),
                );
                sources = vec![funnel];
            }
            after[unit].iter().for_each(|&later| before[later as usize].extend(&sources));
        }
        rules
    }

    /// Every unit, given an `order` of the nodes that [`Self::graph`] allows. An unpainted unit
    /// goes as near as the rules let it to the place after the unit that `follows` names.
    pub fn with_unpainted(
        &self,
        order: &[usize],
        pairs: &[Pair],
        follows: impl Fn(usize) -> Option<usize>,
        between_pickups: bool,
    ) -> Vec<usize> {
        let mut units: Vec<usize> = order.iter().map(|&node| self.units[node] as usize).collect();
        if self.is_all() {
            return units;
        }
        // How many nodes come before each unit, itself included.
        let mut places = vec![0; self.node_of.len()];
        units.iter().enumerate().for_each(|(place, &unit)| places[unit] = place + 1);
        let after = successors(places.len(), pairs.to_vec());
        let after = |unit: usize| after[unit].iter().map(|&later| later as usize);
        let mut latest = vec![0; places.len()];
        for unit in (0..places.len()).rev() {
            let before_all = || after(unit).map(|later| latest[later]).min().unwrap_or(order.len());
            latest[unit] =
                if self.node_of[unit].is_some() { places[unit] - 1 } else { before_all() };
        }
        let ends_pickup = |place: usize| {
            place == 0
                || place == order.len()
                || self.nodes[order[place - 1]].last() != self.nodes[order[place]].first()
        };
        let mut earliest = vec![0; places.len()];
        for unit in 0..places.len() {
            if self.node_of[unit].is_none() {
                let wanted = follows(unit)
                    .map_or(0, |other| places[other])
                    .min(latest[unit])
                    .max(earliest[unit]);
                let mut nearby = (wanted..=latest[unit]).chain((earliest[unit]..wanted).rev());
                places[unit] =
                    nearby.find(|&place| !between_pickups || ends_pickup(place)).unwrap_or(wanted);
                units.push(unit);
            }
            after(unit).for_each(|later| earliest[later] = earliest[later].max(places[unit]));
        }
        units.sort_by_key(|&unit| places[unit]);
        units
    }
}
