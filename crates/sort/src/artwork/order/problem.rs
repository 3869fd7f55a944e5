//! States an artwork as the problem that is solved, replayed and given to the user.

use brushplan_core::{ColorId, Machine, MachineError, Plan, Problem, TaskId};

use super::graph::RuleGraph;
use super::price::Pricing;
use crate::artwork::needles::{Halt, Threading, on_needles};
use crate::artwork::{Artwork, Color, Medium};

/// A task for each of the artwork's, with the same number. With no `graph` there are no rules.
pub(super) fn problem<'a>(
    artwork: &Artwork,
    color_of: impl Fn(usize) -> &'a str,
    graph: Option<&RuleGraph>,
) -> Problem {
    let mut builder = Problem::builder();
    for (number, task) in artwork.tasks.iter().enumerate() {
        builder.task(&task.name, color_of(number));
    }
    let id = |task: usize| TaskId(task as u32);
    if let Some(graph) = graph {
        let has_table = graph.pricing.is_some_and(|pricing| pricing.problem.table().is_some());
        let tasks = |node: usize| graph.nodes[node].unit.tasks.clone();
        for node in 0..graph.nodes.len() {
            for task in tasks(node).skip(1) {
                builder.rule_with(id(task - 1), id(task), artwork.tasks[task].follows_stop);
            }
            // Only on a from-to table can it pay to part a unit that takes one pick-up.
            if graph.nodes[node].is_piece() || has_table && tasks(node).len() > 1 {
                builder.keep_whole(id(tasks(node).start), id(tasks(node).end - 1));
            }
        }
        for (earlier, later) in graph.pairs() {
            let is_strict = graph.is_strict(earlier, later);
            builder.rule_with(id(tasks(earlier).end - 1), id(tasks(later).start), is_strict);
        }
    }
    builder.build_with_distinct_ids().expect("rules lead to later tasks")
}

/// The artwork on `machine`, if one is described. `of_task` are places in `colors`.
pub(crate) fn pricing(
    artwork: &Artwork,
    colors: &[Color],
    of_task: &[u32],
    machine: &Machine,
) -> Result<Option<Pricing>, MachineError> {
    if *machine == Machine::new() {
        return Ok(None);
    }
    let color_of = |task: usize| colors[of_task[task] as usize].name.as_str();
    let problem = problem(artwork, color_of, None).with_machine(machine)?;
    let mut ids = vec![ColorId(0); colors.len()];
    for (task, &color) in problem.tasks().zip(of_task) {
        ids[color as usize] = problem.color_of(task);
    }
    Ok(Some(Pricing { machine: machine.clone(), problem, ids }))
}

/// An `order` of the nodes as a plan for the artwork's `problem`.
pub(crate) fn plan(problem: &Problem, graph: &RuleGraph, order: &[usize]) -> Plan {
    let mut plan = Plan::new();
    for tasks in graph.tasks_by_pickup(order) {
        let tasks = Vec::from_iter(tasks.into_iter().map(|task| TaskId(task as u32)));
        plan.push(problem.color_of(tasks[0]), tasks);
    }
    match stops_anyway(problem, graph.artwork, &plan) {
        Some(stops) => on_needles(problem, &plan, &stops),
        None => problem.with_best_slots(problem.with_ways(plan)).0,
    }
}

/// When the cones of a [`plan`] go on. It is empty but for a stitch file on several needles.
pub(crate) fn threading(problem: &Problem, artwork: &Artwork, plan: &Plan) -> Threading {
    let stops = stops_anyway(problem, artwork, plan);
    stops.map(|stops| Threading::of(problem, plan, &stops)).unwrap_or_default()
}

/// The steps of `order`, from 1, after which the machine stops for nothing but a change of cones.
pub(crate) fn added_halts(graph: &RuleGraph, order: &[usize]) -> Vec<usize> {
    let pricing = graph.pricing.filter(|pricing| has_needles(&pricing.problem, graph.artwork));
    let Some(Pricing { problem, .. }) = pricing else { return Vec::new() };
    let plan = plan(problem, graph, order);
    let stops = stops_anyway(problem, graph.artwork, &plan).expect("it has needles");
    let halts = Threading::of(problem, &plan, &stops).halts;
    halts.iter().map(Halt::after_step).filter(|step| !stops[step - 1]).collect()
}

fn has_needles(problem: &Problem, artwork: &Artwork) -> bool {
    artwork.medium == Medium::Stitches && problem.setup().is_some_and(|it| it.slots > Some(1))
}

/// For a stitch file on several needles, whether the operator comes after each step in any case.
fn stops_anyway(problem: &Problem, artwork: &Artwork, plan: &Plan) -> Option<Vec<bool>> {
    let stops = |task: &TaskId| artwork.operator_stops.binary_search(&task.index()).is_ok();
    let steps = plan.pickups().map(|step| step.tasks().iter().any(stops));
    has_needles(problem, artwork).then(|| steps.collect())
}
