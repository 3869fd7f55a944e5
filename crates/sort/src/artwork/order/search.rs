//! Has the engine solve the artwork's problem, and reads its plan as an order.

use std::time::Duration;

use brushplan_core::{Options, Outcome, Problem};
use brushplan_engine::solve;

use super::follow::follow;
use super::graph::RuleGraph;
use super::problem::problem;

pub(crate) struct Found {
    pub problem: Problem,
    /// The engine's own answer, whose bounds hold for every order.
    pub outcome: Outcome,
    pub order: Vec<usize>,
}

/// The best order within the limits. It is no worse than following `guide`.
pub(crate) fn search(graph: &RuleGraph, guide: &[usize], options: &Options) -> Found {
    let artwork = graph.artwork;
    let color_of = |task: usize| artwork.colors[artwork.tasks[task].color as usize].name.as_str();
    let mut problem = problem(artwork, color_of, Some(graph));
    if let Some(pricing) = graph.pricing {
        problem = problem.with_machine(&pricing.machine).expect("it took these colors before");
    }
    let outcome = solve(&problem, options);
    let mut node_starting = vec![None; artwork.tasks.len()];
    (0..).zip(&graph.nodes).for_each(|(at, node)| node_starting[node.unit.tasks.start] = Some(at));
    let tasks = outcome.plan().pickups().flat_map(|pickup| pickup.tasks());
    let planned: Vec<usize> = tasks.filter_map(|task| node_starting[task.index()]).collect();
    // With no plan, the guide still gives an order that keeps the rules.
    let planned = if outcome.no_plan().is_some() { follow(graph, guide) } else { planned };
    let orders = [follow(graph, guide), follow(graph, &planned), planned];
    let legal = orders.into_iter().filter(|order| graph.keeps_pairs(order));
    let order = legal.min_by_key(|order| graph.price(order)).expect("`follow` keeps the rules");
    Found { problem, outcome, order }
}

/// The pick-ups of a first plan in these colors. It estimates what a setting would gain.
pub(crate) fn first_count(graph: &RuleGraph, color_names: &[String]) -> usize {
    let color_of = |task: usize| color_names[graph.artwork.tasks[task].color as usize].as_str();
    let at_once = Options::new().time_limit(Some(Duration::ZERO)).threads(1);
    solve(&problem(graph.artwork, color_of, Some(graph)), &at_once).plan().len()
}
