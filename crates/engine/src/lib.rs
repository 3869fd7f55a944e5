//! The engine: a plan and a bound at once, then better ones until they meet.
//!
//! A problem becomes an `Instance`: a graph and a `CostModel`. The `search` gives work to each
//! `Method` of the `lineup`, and most of those run a `Pass`.
//! A from-to table has methods of its own, in `sequencing`, which take the same rounds.

mod alphabet;
mod best;
mod bounds;
mod certificate;
mod color_bound;
mod colorless;
mod condense;
mod costs;
mod counted_pass;
mod counting;
mod covering;
mod first_plan;
mod graph;
mod improve;
mod instance;
mod lineup;
mod method;
mod model;
mod pass;
mod plans;
mod price;
mod priced;
mod priced_pass;
mod random;
mod reduce;
mod resources;
mod schedule;
mod search;
mod sequencing;
mod simd;
mod simplex;
mod split;
mod tally;
mod technique;
#[cfg(test)]
mod tests;
mod timeline;
mod translation;
mod tuning;
mod view;

use std::io::{self, Write};
use std::sync::Arc;

use brushplan_core::{ColorId, Lists, Plan, Prices, Problem};
use brushplan_core::{Options, Outcome};
use certificate::Notes;
use graph::Graph;
use improve::{best_word, word_in_given_order};
use instance::Instance;
use price::Price;
use resources::Resources;
use schedule::Schedule;
use tuning::Tuning;

/// The certificate for so few tasks is written sooner than threads are started.
const FEW_TASKS: usize = 64;

/// The memory that a search holds for a from-to table of so many colors.
pub fn table_bytes(colors: usize) -> usize {
    costs::table_bytes(colors)
}

/// Finds the plan with the fewest pick-ups, or the best that the limits allow.
///
/// If the tasks are legal in the order in which they were added, the plan is no worse than that.
pub fn solve(problem: &Problem, options: &Options) -> Outcome {
    solve_with(problem, options, &Tuning::SHIPPED)
}

fn solve_with(problem: &Problem, options: &Options, tuning: &Tuning) -> Outcome {
    let resources = Resources::new(options, tuning);
    if let Some(setup) = problem.setup()
        && let Prices::FromTo(table) = &setup.prices
    {
        return sequencing::solve(problem, setup, table, options, resources);
    } else if !problem.is_plain() {
        return priced::solve(problem, options, resources);
    }
    solve_plain(problem, options, resources, Notes::default()).0
}

/// Like [`solve`] for a plain problem, and then writes a certificate of the outcome's lower bound.
pub fn solve_with_proof(
    problem: &Problem,
    options: &Options,
    out: &mut (dyn Write + Send),
) -> io::Result<Outcome> {
    prove_with(problem, options, &Tuning::SHIPPED, out)
}

fn prove_with(
    problem: &Problem,
    options: &Options,
    tuning: &Tuning,
    out: &mut (dyn Write + Send),
) -> io::Result<Outcome> {
    assert!(problem.is_plain(), "only plain problems have certificates");
    let resources = Resources::new(options, tuning);
    let (outcome, instance) = solve_plain(problem, options, resources, Notes::kept());
    let threads = if instance.graph.len() <= FEW_TASKS { 1 } else { options.threads };
    let (bound, mut written) = (outcome.lower_bound() as Price, Ok(()));
    resources.with_threads(threads, |resources| {
        written = certificate::write(problem, &instance, bound, resources, out);
    });
    written.map(|()| outcome)
}

fn solve_plain(
    problem: &Problem,
    options: &Options,
    resources: Resources,
    notes: Notes,
) -> (Outcome, Arc<Instance>) {
    let instance = Arc::new(Instance::counted(Graph::from_problem(problem), 0).with_notes(notes));
    let given = || Some(word_in_given_order(problem));
    let (best, limit) =
        best_word(&instance, given, options.threads, resources, &|now| options.report(now));
    let plan = plan_of(problem, &instance.graph, &best.word);
    (Outcome::new(plan, best.bound as usize, limit), instance)
}

/// Gives each task to the first pick-up that can paint it.
fn plan_of(problem: &Problem, graph: &Graph, word: &[u32]) -> Plan {
    let places = Schedule::new(word.iter().copied(), graph.colors).earliest(graph);
    let tasks = places.iter().enumerate().map(|(v, &place)| (place as usize, v as u32));
    let pickups = Lists::grouped(word.len(), tasks);
    let mut plan = Plan::new();
    for (place, &color) in word.iter().enumerate() {
        plan.push(ColorId(color), pickups[place].iter().map(|&v| problem.order()[v as usize]));
    }
    plan
}
