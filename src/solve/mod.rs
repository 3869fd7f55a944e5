//! The engine.

#![expect(dead_code, reason = "relaxations are not wired in yet")]

mod color_bound;
mod covering;
mod crew;
mod graph;
mod greedy;
mod options;
mod outcome;
mod pass;
mod schedule;
mod urgency;

use std::time::Instant;

use crew::Crew;
use graph::{Graph, Lists};
pub use options::{CancelToken, Options, Progress};
pub use outcome::{Outcome, Stop};
use pass::{Pass, Ranking};

use crate::plan::Plan;
use crate::problem::{ColorId, Problem};

/// Finds the plan with the fewest pick-ups, or the best that the limits allow.
pub fn solve(problem: &Problem, options: &Options) -> Outcome {
    let crew = Crew {
        deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
        cancel: options.cancel.as_ref(),
        memory: usize::try_from(options.memory_limit).unwrap_or(usize::MAX),
        parallel: false,
    };
    let graph = Graph::from_problem(problem);
    let mut word = greedy::greedy(&graph, &urgency::urgency(&graph, 0.3, 0.0));
    let tallest = graph.heights().into_iter().max().unwrap_or(0) as usize;
    let mut bound = color_bound::Tiers::new(&graph).count().max(tallest);
    let (mut width, mut limit) = (64, Stop::TimeLimit);
    let covered = std::cell::LazyCell::new(|| covering::with_covering(&graph));
    loop {
        if let Some(report) = &options.on_progress {
            report(Progress { pickups: word.len(), lower_bound: bound });
        }
        if bound == word.len() || crew.is_stopped() {
            break;
        }
        let urgency = urgency::urgency(&covered, 0.3, 0.0);
        let ranking = Ranking { urgency: &urgency, tier_weight: 1.0 };
        let target = word.len() - 1;
        let pass = Pass {
            graph: &covered,
            ranking,
            target,
            width,
            filter: None,
            tabulate: false,
            most_work: usize::MAX,
        };
        let report = pass.run(crew);
        bound = bound.max(report.bound);
        word = report.word.unwrap_or(word);
        if report.out_of_memory {
            limit = Stop::MemoryLimit;
            break;
        }
        width *= 4;
    }
    if options.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
        limit = Stop::Cancelled;
    }
    Outcome::new(plan_of(problem, &graph, &word), bound, limit)
}

/// Gives each task to the first pick-up that can paint it.
fn plan_of(problem: &Problem, graph: &Graph, word: &[u32]) -> Plan {
    let places = schedule::Schedule::new(word, graph.colors).earliest(graph);
    let tasks = places.iter().enumerate().map(|(v, &place)| (place as usize, v as u32));
    let pickups = Lists::grouped(word.len(), tasks);
    let mut plan = Plan::new();
    for (place, &color) in word.iter().enumerate() {
        if !pickups[place].is_empty() {
            plan.push(ColorId(color), pickups[place].iter().map(|&v| problem.order()[v as usize]));
        }
    }
    plan
}
