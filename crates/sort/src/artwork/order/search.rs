//! Has the engine solve the artwork's problem, and reads its plan as an order.

use brushplan_core::{Cost, Options, Problem, Stop};
use brushplan_engine::solve;

use super::follow::follow;
use super::graph::Graph;
use super::problem::problem;
use crate::artwork::Artwork;

pub(crate) struct Found {
    pub problem: Problem,
    pub order: Vec<usize>,
    /// No order has fewer pick-ups.
    pub lower_bound: usize,
    /// No order costs less.
    pub cost_bound: Cost,
    /// What ended the search if the order does not meet the bound.
    pub stop: Stop,
    /// Whether the engine's plan saves by changing to a color that it paints nothing in.
    pub has_detour: bool,
}

/// The best order within the limits. It is no worse than following `guide`.
pub(crate) fn search(
    artwork: &Artwork,
    graph: &Graph,
    guide: &[usize],
    options: &Options,
) -> Found {
    let color_of = |task: usize| artwork.colors[artwork.tasks[task].color as usize].name.as_str();
    let mut problem = problem(artwork, color_of, Some(graph));
    if let Some(pricing) = graph.pricing {
        problem = problem.with_machine(&pricing.machine).expect("it took these colors before");
    }
    let outcome = solve(&problem, options);
    let mut node_starting = vec![None; artwork.tasks.len()];
    (0..).zip(graph.nodes).for_each(|(at, node)| node_starting[node.tasks.start] = Some(at));
    let tasks = outcome.plan().pickups().flat_map(|pickup| pickup.tasks());
    let planned: Vec<usize> = tasks.filter_map(|task| node_starting[task.index()]).collect();
    let orders = [follow(graph, guide), follow(graph, &planned), planned].into_iter();
    let best =
        orders.filter(|order| graph.keeps_pairs(order)).min_by_key(|order| graph.price(order));
    Found {
        problem,
        order: best.expect("an order that follows a guide keeps the rules"),
        lower_bound: outcome.lower_bound(),
        cost_bound: outcome.cost_bound(),
        stop: outcome.stop(),
        has_detour: outcome.plan().pickups().any(|pickup| pickup.tasks().is_empty()),
    }
}
