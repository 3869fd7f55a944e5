//! Finds orders that keep a growing set of rules, within one time limit for them all.

use brushplan_core::{Options, Stop};
use web_time::Instant;

use super::order::{Found, Graph, Painted, search};
use super::rules::Rules;
use super::{Artwork, Monitor, Stage};

#[derive(Clone)]
pub(super) struct Searches<'a> {
    artwork: &'a Artwork,
    painted: &'a Painted,
    monitor: &'a Monitor,
    pub rules: Rules<'a>,
    /// What is left for the next search.
    pub limits: Options,
    /// Whether the caller allowed any search beyond the first plan.
    pub has_time: bool,
    /// The first limit that a search reached.
    pub stop: Stop,
}

impl<'a> Searches<'a> {
    pub fn new(
        artwork: &'a Artwork,
        painted: &'a Painted,
        rules: Rules<'a>,
        limits: &Options,
        monitor: &'a Monitor,
    ) -> Self {
        let has_time = limits.time_limit.is_none_or(|limit| !limit.is_zero());
        Self {
            artwork,
            painted,
            monitor,
            rules,
            limits: limits.clone(),
            has_time,
            stop: Stop::Proved,
        }
    }

    /// The painted units under the present rules.
    pub fn graph(&self) -> Graph<'a> {
        self.painted.graph(&self.rules.pairs)
    }

    /// The best order that the limits allow, and a lower bound.
    pub fn search(&mut self, graph: &Graph, guide: &[usize]) -> Found {
        self.monitor.report(Stage::Searching, 0.0);
        let started = Instant::now();
        let found = search(self.artwork, graph, guide, &self.limits);
        self.limits.time_limit =
            self.limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        // A later search would report the bound of a narrower problem.
        self.limits.on_progress = None;
        if self.stop == Stop::Proved {
            self.stop = found.stop;
        }
        found
    }

    /// `order` if it keeps the present rules, and otherwise the best order that does.
    ///
    /// The engine may answer a strict rule with a stop in one color. Where the format cannot write
    /// one, a unit of another color is held between the two, and the search runs again.
    pub fn obeying(&mut self, mut order: Vec<usize>) -> (Graph<'a>, Vec<usize>) {
        loop {
            let graph = self.graph();
            if !graph.keeps_pairs(&order) {
                order = self.search(&graph, &order).order;
            }
            let separators = graph.rules_for_missed_stops(&order);
            if separators.is_empty() {
                return (graph, order);
            }
            let unit = |node: usize| self.painted.units[node];
            self.rules.pairs.extend(separators.into_iter().map(|(a, b)| (unit(a), unit(b))));
        }
    }
}
