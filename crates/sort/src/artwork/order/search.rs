//! States the units as a problem for the engine, and reads its plan as an order.

use std::time::Duration;

use brushplan_core::{Cost, Options, Problem, Stop, TaskId};
use brushplan_engine::solve;
use web_time::Instant;

use super::follow::follow;
use super::graph::Graph;
use super::price::Pricing;

/// On a machine, the search for fewer pick-ups at the same cost takes no longer than this.
const TIE_BREAK_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Found {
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

/// The best order within the limits. It is no worse than following `hint`.
pub(crate) fn search(graph: &Graph, hint: &[usize], options: &Options) -> Found {
    let started = Instant::now();
    let found = ask_engine(graph, graph.pricing, follow(graph, hint), options);
    if graph.pricing.is_none() || graph.count(&found.order) == found.lower_bound {
        return found;
    }
    // A step in a loaded color is free, so many orders cost the same. Fewer steps are still better.
    let left =
        options.time_limit.map_or(TIE_BREAK_TIME, |all| all.saturating_sub(started.elapsed()));
    let mut brief = options.clone().time_limit(Some(left.min(TIE_BREAK_TIME)));
    brief.on_progress = None;
    let fewest = ask_engine(graph, None, found.order, &brief);
    Found { order: fewest.order, lower_bound: fewest.lower_bound.max(found.lower_bound), ..found }
}

/// The engine's order, unless the `known` one has a price as low.
fn ask_engine(
    graph: &Graph,
    pricing: Option<&Pricing>,
    known: Vec<usize>,
    options: &Options,
) -> Found {
    let (problem, starts) = problem(graph, pricing);
    let outcome = solve(&problem, options);
    let tasks = outcome.plan().pickups().flat_map(|pickup| pickup.tasks());
    let planned: Vec<usize> = tasks.filter_map(|task| starts[task.index()]).collect();
    let orders = [known, follow(graph, &planned), planned].into_iter();
    let best =
        orders.filter(|order| graph.keeps_pairs(order)).min_by_key(|order| graph.price(order));
    Found {
        order: best.expect("the known order keeps the rules"),
        lower_bound: outcome.lower_bound(),
        cost_bound: outcome.cost_bound(),
        stop: outcome.stop(),
        has_detour: outcome.plan().pickups().any(|pickup| pickup.tasks().is_empty()),
    }
}

/// The engine's problem, with a task for each pick-up of each node, and for each task the node
/// that it starts.
fn problem(graph: &Graph, pricing: Option<&Pricing>) -> (Problem, Vec<Option<usize>>) {
    let (mut builder, mut digits) = (Problem::builder(), itoa::Buffer::new());
    let (mut starts, mut ends) = (Vec::new(), Vec::<(TaskId, TaskId)>::new());
    for (index, node) in graph.nodes.iter().enumerate() {
        let mut so_far: Option<(TaskId, TaskId)> = None;
        for &color in &node.colors {
            let name = pricing.map_or(digits.format(color), |pricing| pricing.name(color));
            let task = builder.task("", name);
            starts.push(so_far.is_none().then_some(index));
            if let Some((_, previous)) = so_far {
                builder.strict_rule(previous, task);
            }
            so_far = Some((so_far.map_or(task, |(first, _)| first), task));
        }
        let (first, last) = so_far.expect("a node has a color");
        builder.keep_whole(first, last);
        ends.push((first, last));
    }
    for (earlier, later) in graph.pairs() {
        match graph.is_strict(earlier, later) {
            true => builder.strict_rule(ends[earlier].1, ends[later].0),
            false => builder.rule(ends[earlier].1, ends[later].0),
        };
    }
    let problem = builder.build_with_distinct_ids().expect("rules lead to later nodes");
    (if let Some(pricing) = pricing { pricing.on_machine(problem) } else { problem }, starts)
}
