//! Fits the nodes into a given row of pick-ups, splitting and moving as few as it can.
//!
//! Each node gets a *span*: the pick-ups in which it starts and ends. Pieces, and shapes that stay
//! unsplit, span the gap between two pick-ups, and each gap takes only one. They are placed first.

use super::graph::RuleGraph;

/// A plain node is tried in this many pick-ups, from its earliest on.
const MOST_CHOICES: usize = 16;

type Span = (usize, usize);

struct Fit<'f> {
    graph: &'f RuleGraph<'f>,
    pickups: &'f [u32],
    /// For each color, the pick-ups that have it.
    of_color: Vec<Vec<usize>>,
    fixed: Vec<Option<Span>>,
}

/// An order that follows `pickups`, if one is found. Pieces keep their `starts`, if any.
pub(super) fn fit(graph: &RuleGraph, pickups: &[u32], starts: &[usize]) -> Option<Vec<usize>> {
    let nodes = &graph.nodes;
    let of_color = graph.places_by_color(pickups);
    let mut fixed = vec![None; nodes.len()];
    for (node, &start) in starts.iter().enumerate() {
        fixed[node] = nodes[node].is_piece().then(|| (start, start + nodes[node].changes()));
    }
    let mut fit = Fit { graph, pickups, of_color, fixed };
    let earliest = fit.fix_gaps(&fit.latest()?)?;
    let latest = fit.latest()?;
    let wanted = fit.least_moved(&earliest, &latest);

    let mut ready = vec![0; nodes.len()];
    let (mut spans, mut last) = (Vec::with_capacity(nodes.len()), 0);
    for node in 0..nodes.len() {
        last = wanted[node].unwrap_or(last);
        let from = ready[node].max(last.min(latest[node]));
        let first = || fit.starts(node, (from, latest[node])).next().map(|at| (at, at));
        let span = fit.fixed[node].or_else(first)?;
        fit.pass_on(node, span, &mut ready);
        spans.push((span, node));
    }
    spans.sort_unstable();
    let order: Vec<usize> = spans.into_iter().map(|(_, node)| node).collect();
    graph.allows(&order).then_some(order)
}

impl Fit<'_> {
    /// The pick-ups from `low` to `high` in which `node` could start.
    fn starts(&self, node: usize, (low, high): Span) -> impl DoubleEndedIterator<Item = usize> {
        let colors = &self.graph.nodes[node].colors;
        let all = &self.of_color[colors[0] as usize];
        let all = &all[all.partition_point(|&at| at < low)..];
        let within = &all[..all.partition_point(|&at| at <= high)];
        within.iter().copied().filter(|&at| self.pickups[at..].starts_with(colors))
    }

    /// The nodes that wait for `node`, but for its other half if the two are one span.
    fn waiting_for(&self, node: usize) -> impl Iterator<Item = usize> {
        let is_joined = self.graph.nodes[node].unit.starts_pair
            && self.fixed[node].is_some()
            && self.fixed[node] == self.fixed[node + 1];
        self.graph.after(node).filter(move |&later| !(is_joined && later == node + 1))
    }

    fn pass_on(&self, node: usize, span: Span, ready: &mut [usize]) {
        self.waiting_for(node).for_each(|later| ready[later] = ready[later].max(span.1));
    }

    /// The last pick-up in which each node can start.
    fn latest(&self) -> Option<Vec<usize>> {
        let mut latest = vec![0; self.fixed.len()];
        for node in (0..latest.len()).rev() {
            let waiting = self.waiting_for(node).map(|later| latest[later]);
            let end = waiting.min().unwrap_or(self.pickups.len());
            let last = end.checked_sub(self.graph.nodes[node].changes());
            latest[node] = match self.fixed[node] {
                Some((start, _)) => start,
                None => self.starts(node, (0, last?)).next_back()?,
            };
        }
        Some(latest)
    }

    /// Gives gaps to the pieces, and to shapes that fit one. Returns each node's earliest start.
    fn fix_gaps(&mut self, latest: &[usize]) -> Option<Vec<usize>> {
        let nodes = &self.graph.nodes;
        let (mut ready, mut taken) = (vec![0; nodes.len()], vec![false; self.pickups.len()]);
        self.fixed.iter().flatten().for_each(|&(start, end)| taken[start..end].fill(true));
        for (index, node) in nodes.iter().enumerate() {
            let may_join =
                node.unit.starts_pair && !node.is_piece() && !nodes[index + 1].is_piece();
            if may_join && self.fixed[index].is_none() {
                let others = self.graph.after(index).map(|later| latest[later]);
                let end = others.fold(latest[index + 1], usize::min);
                let fits = |&at: &usize| {
                    at < end && !taken[at] && self.pickups[at + 1] == nodes[index + 1].first()
                };
                let from = ready[index].max(ready[index + 1]);
                let gap = self.starts(index, (from, end)).take(MOST_CHOICES).find(fits);
                self.fixed[index..=index + 1].fill(gap.map(|at| (at, at + 1)));
            }
            let is_free = |&at: &usize| !taken[at..at + node.changes()].contains(&true);
            let first = || self.starts(index, (ready[index], latest[index])).find(is_free);
            let span = self.fixed[index].or_else(|| first().map(|at| (at, at + node.changes())))?;
            self.fixed[index] = Some(span).filter(|span| span.0 < span.1);
            taken[span.0..span.1].fill(true);
            ready[index] = span.0;
            self.pass_on(index, span, &mut ready);
        }
        Some(ready)
    }

    /// Pick-ups for as many nodes as can keep their order among themselves.
    fn least_moved(&self, earliest: &[usize], latest: &[usize]) -> Vec<Option<usize>> {
        let mut choices = Vec::new();
        for node in 0..earliest.len() {
            let from = choices.len();
            if let Some((start, _)) = self.fixed[node] {
                choices.push((node, 2 * start + 1));
            } else {
                let starts = self.starts(node, (earliest[node], latest[node]));
                choices.extend(starts.take(MOST_CHOICES).map(|at| (node, 2 * at)));
            }
            // Falling, so that a rising sequence takes at most one choice of a node.
            choices[from..].reverse();
        }
        let mut wanted = vec![None; earliest.len()];
        for place in longest_rising(choices.iter().map(|choice| choice.1)) {
            let (node, key) = choices[place];
            wanted[node] = Some(key.div_ceil(2));
        }
        wanted
    }
}

/// The places of a longest sequence of `keys` that never falls, last first.
pub(super) fn longest_rising(keys: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut ends, mut previous): (Vec<(usize, usize)>, Vec<Option<usize>>) = Default::default();
    for (place, key) in keys.enumerate() {
        let length = ends.partition_point(|end| end.0 <= key);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter].1));
        match ends.get_mut(length) {
            Some(end) => *end = (key, place),
            None => ends.push((key, place)),
        }
    }
    std::iter::successors(ends.last().map(|end| end.1), |&place| previous[place]).collect()
}
