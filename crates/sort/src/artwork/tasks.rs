//! States an artwork as a problem and its order as a plan, in the names that users see.

use brushplan_core::{Plan, Problem, TaskId};

use super::Artwork;
use super::order::{Graph, Painted};

/// The tasks of each pick-up, if the painted units go in `order`.
pub(super) fn pickups(
    artwork: &Artwork,
    painted: &Painted,
    graph: &Graph,
    order: &[usize],
) -> Vec<Vec<usize>> {
    let (starts, mut pickups) = (graph.starts(order), Vec::<Vec<usize>>::new());
    for &node in order {
        let tasks = artwork.units[painted.units[node] as usize].tasks.clone();
        for task in tasks.clone() {
            let is_new = match task == tasks.start {
                true => starts[node] == pickups.len(),
                false => artwork.needs_new_pickup(task),
            };
            match pickups.last_mut().filter(|_| !is_new) {
                Some(pickup) => pickup.push(task),
                None => pickups.push(vec![task]),
            }
        }
    }
    pickups
}

/// The artwork's tasks under the rules of `graph`, and `order` as a plan for them.
pub(super) fn problem_and_plan(
    artwork: &Artwork,
    painted: &Painted,
    graph: &Graph,
    order: &[usize],
) -> (Problem, Plan) {
    let mut builder = Problem::builder();
    let ids: Vec<TaskId> = (artwork.tasks.iter())
        .map(|task| builder.task(&task.name, &artwork.colors[task.color as usize].name))
        .collect();
    for task in artwork.units.iter().flat_map(|unit| unit.tasks.clone().skip(1)) {
        match artwork.tasks[task].follows_stop {
            true => builder.strict_rule(ids[task - 1], ids[task]),
            false => builder.rule(ids[task - 1], ids[task]),
        };
    }
    let tasks_of = |node: usize| &artwork.units[painted.units[node] as usize].tasks;
    for (earlier, later) in graph.pairs() {
        let (last, first) = (ids[tasks_of(earlier).end - 1], ids[tasks_of(later).start]);
        match graph.is_strict(earlier, later) {
            true => builder.strict_rule(last, first),
            false => builder.rule(last, first),
        };
    }
    let mut problem = builder.build_with_distinct_ids().expect("rules lead to later tasks");

    let mut plan = Plan::new();
    for tasks in pickups(artwork, painted, graph, order) {
        plan.push(problem.color_of(ids[tasks[0]]), tasks.iter().map(|&task| ids[task]));
    }
    if let Some(pricing) = graph.pricing {
        problem = pricing.on_machine(problem);
        plan.set_slots(pricing.slots(&graph.pickups(order)).into_iter());
    }
    (problem, plan)
}
