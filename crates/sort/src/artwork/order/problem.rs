//! States an artwork as the problem that is solved, replayed and given to the user.

use std::time::Duration;

use brushplan_core::{Options, Plan, Problem, TaskId};
use brushplan_engine::solve;

use super::graph::Graph;
use crate::artwork::Artwork;

/// A task for each of the artwork's, with the same number. With no `graph` there are no rules.
pub(super) fn problem<'a>(
    artwork: &Artwork,
    color_of: impl Fn(usize) -> &'a str,
    graph: Option<&Graph>,
) -> Problem {
    let mut builder = Problem::builder();
    for (number, task) in artwork.tasks.iter().enumerate() {
        builder.task(&task.name, color_of(number));
    }
    let id = |task: usize| TaskId(task as u32);
    if let Some(graph) = graph {
        for node in graph.nodes {
            for task in node.tasks.clone().skip(1) {
                builder.rule_with(id(task - 1), id(task), artwork.tasks[task].follows_stop);
            }
            // No order gains by parting a unit that takes one pick-up, and pieces slow the search.
            if node.is_block() {
                builder.keep_whole(id(node.tasks.start), id(node.tasks.end - 1));
            }
        }
        for (earlier, later) in graph.pairs() {
            let last = id(graph.nodes[earlier].tasks.end - 1);
            builder.rule_with(
                last,
                id(graph.nodes[later].tasks.start),
                graph.is_strict(earlier, later),
            );
        }
    }
    builder.build_with_distinct_ids().expect("rules lead to later tasks")
}

/// The pick-ups of a first plan in these colors. It estimates what a setting would gain.
pub(crate) fn first_count(artwork: &Artwork, color_names: &[String], graph: &Graph) -> usize {
    let color_of = |task: usize| color_names[artwork.tasks[task].color as usize].as_str();
    let at_once = Options::new().time_limit(Some(Duration::ZERO)).threads(1);
    solve(&problem(artwork, color_of, Some(graph)), &at_once).plan().len()
}

/// An `order` of the nodes as a plan for the artwork's `problem`.
pub(crate) fn plan(artwork: &Artwork, problem: &Problem, graph: &Graph, order: &[usize]) -> Plan {
    let mut plan = Plan::new();
    for tasks in graph.tasks_by_pickup(artwork, order) {
        let tasks = Vec::from_iter(tasks.into_iter().map(|task| TaskId(task as u32)));
        plan.push(problem.color_of(tasks[0]), tasks);
    }
    problem.with_best_slots(plan).0
}
