//! The engine.

mod options;
mod outcome;

use std::collections::HashSet;
use std::time::Instant;

pub use options::{CancelToken, Options, Progress};
pub use outcome::{Outcome, Stop};

use crate::plan::Plan;
use crate::problem::{ColorId, Problem};

/// Finds the plan with the fewest pick-ups, or the best that the limits allow.
pub fn solve(problem: &Problem, options: &Options) -> Outcome {
    let start = Instant::now();
    let (mut best, exhausted) = beam(problem, 1);
    let mut lower_bound = if exhausted { best.len() } else { problem.colors().len() };
    let (mut width, mut limit) = (1, Stop::TimeLimit);
    while lower_bound < best.len() && options.time_limit.is_none_or(|t| start.elapsed() < t / 4) {
        if let Some(report) = &options.on_progress {
            report(Progress { pickups: best.len(), lower_bound });
        }
        if options.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            limit = Stop::Cancelled;
            break;
        }
        width *= 2;
        let (plan, exhausted) = beam(problem, width);
        if plan.len() < best.len() {
            best = plan;
        }
        if exhausted {
            lower_bound = best.len();
        }
    }
    Outcome::new(best, lower_bound, limit)
}

/// The best plan of a beam search, and whether the beam dropped nothing.
fn beam(problem: &Problem, width: usize) -> (Plan, bool) {
    let mut layer = vec![(vec![false; problem.tasks().len()], Plan::new())];
    let mut exhausted = true;
    loop {
        if layer[0].0.iter().all(|&done| done) {
            return (layer.swap_remove(0).1, exhausted);
        }
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (done, plan) in &layer {
            let mut children: Vec<_> =
                problem.colors().filter_map(|color| pick_up(problem, done, plan, color)).collect();
            if let Some(finishing) = children.iter().position(|child| child.2) {
                children = vec![children.swap_remove(finishing)];
            }
            children.retain(|child| seen.insert(child.0.clone()));
            next.extend(children.into_iter().map(|(done, plan, _)| (done, plan)));
        }
        next.sort_by_cached_key(|(done, _)| done.iter().filter(|&&done| !done).count());
        exhausted &= next.len() <= width;
        next.truncate(width);
        layer = next;
    }
}

fn pick_up(
    problem: &Problem,
    done: &[bool],
    plan: &Plan,
    color: ColorId,
) -> Option<(Vec<bool>, Plan, bool)> {
    let (mut done, mut blocked) = (done.to_vec(), vec![false; done.len()]);
    let (mut painted, mut finishes) = (Vec::new(), true);
    for &task in problem.order() {
        if !done[task.index()] {
            let paint = problem.color_of(task) == color && !blocked[task.index()];
            finishes &= paint || problem.color_of(task) != color;
            done[task.index()] = paint;
            painted.extend(paint.then_some(task));
            for &rule in problem.rules_from(task) {
                blocked[rule.after().index()] |= !paint || problem.separates(rule);
            }
        }
    }
    (!painted.is_empty()).then(|| {
        let mut plan = plan.clone();
        plan.push(color, painted);
        (done, plan, finishes)
    })
}
