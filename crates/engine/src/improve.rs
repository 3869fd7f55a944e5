//! From the first plan to the last: the search for the least cost, and then for fewer steps.

use std::sync::Arc;

use brushplan_core::{Problem, Progress, Stop};

use crate::best::Best;
use crate::counting::Counting;
use crate::graph::Word;
use crate::instance::{Instance, Part};
use crate::lineup;
use crate::price::Price;
use crate::resources::Resources;
use crate::search::{Search, Solver};

/// The search for fewer steps gets the work of this many shortest rounds.
const ROUNDS_FOR_STEPS: u64 = 24;

/// The best word and bounds that `resources` allow, and what ended the search if it has no proof.
/// The word is no worse than the `given` one. `report` hears of each gain.
pub fn best_word(
    instance: &Arc<Instance>,
    given: impl FnOnce() -> Option<Word>,
    threads: usize,
    resources: Resources,
    report: &(dyn Fn(Progress) + Sync),
) -> (Best, Stop) {
    let mut best =
        instance.solve_tiny(resources.tuning.tiny_width).unwrap_or_else(|| instance.first());
    if !(best.is_proved() && instance.is_counted)
        && let Some(given) = given()
    {
        instance.offer(&mut best, &given);
    }
    let progress = |best: &Best| match instance.is_counted {
        true => best.progress(),
        false => best.progress_with_cost(instance.scale),
    };
    let mut reported = progress(&best);
    report(reported);
    let mut report_if_new = |now: Progress| {
        if std::mem::replace(&mut reported, now) != now {
            report(now);
        }
    };

    // The search works on a copy of the graph.
    let mut met_memory_limit = instance.graph.bytes() > resources.memory;
    if !best.is_proved() && !resources.is_stopped() && !met_memory_limit {
        let mut solver = Solver::new(Arc::clone(instance), best, lineup::for_cost, resources);
        report_if_new(solver.progress_with_cost());
        if solver.is_open() && !resources.is_stopped() {
            resources.with_threads(threads, |resources| {
                while solver.is_open() && !resources.is_stopped() {
                    solver.round(resources);
                    report_if_new(solver.progress_with_cost());
                }
            });
        }
        solver.close_notes();
        (best, met_memory_limit) = (solver.best(), solver.met_memory_limit());
    }
    let limit = resources.limit(met_memory_limit);
    if best.is_proved()
        && best.steps > best.fewest_steps
        && instance.scale.has_steps()
        && !resources.is_stopped()
    {
        // A quick proof of the cost may have left no time for a bound on the steps.
        Counting::new(lineup::for_cost).open(instance, &mut best, resources);
        save_steps(instance, &mut best, resources);
    }
    report_if_new(progress(&best));
    (best, limit)
}

/// A short search for a word with the same proved cost and fewer steps. Its result is no proof.
fn save_steps(instance: &Instance, best: &mut Best, resources: Resources) {
    let scale = instance.scale.breaking_ties();
    let (graph, alphabet) = (instance.graph.by_height(), instance.alphabet.clone());
    let tied =
        Instance::new(graph, alphabet, Arc::clone(&instance.model), scale, resources.memory / 8);
    let least_price = instance.scale.least_price(best.cost);
    let bound_for = |fewest_steps: usize| (least_price + fewest_steps as Price) / tied.unit;
    let start = Best {
        bound: bound_for(best.fewest_steps),
        fewest_steps: best.fewest_steps,
        ..tied.priced(best.word.clone())
    };
    let part = Part { instance: tied, letters: Vec::new() };
    let mut search = Search::new(part, start, lineup::for_plans, resources);
    let mut work = 0;
    while search.is_open()
        && search.best.steps > search.best.fewest_steps
        && work < resources.tuning.shortest_round * ROUNDS_FOR_STEPS
        && !resources.is_stopped()
    {
        work += search.round(resources).max(resources.tuning.shortest_round);
    }
    best.fewest_steps = search.best.fewest_steps;
    instance.offer(best, &search.best.word);
}

/// The colors of the plan that does the tasks in the order of adding, or as near to it as is legal.
pub fn word_in_given_order(problem: &Problem) -> Word {
    let plan = problem.plan_in_order(problem.order());
    let end = problem.setup().and_then(|setup| setup.end);
    plan.pickups().map(|pickup| pickup.color()).chain(end).map(|color| color.0).collect()
}
