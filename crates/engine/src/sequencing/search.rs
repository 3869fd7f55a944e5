//! From the first order to the last.

use std::sync::Arc;

use brushplan_core::{Progress, Stop};

use super::colors::choose_colors;
use super::detours::Detours;
use super::lp::BranchAndCut;
use super::passes::Passes;
use super::problem::{Sequencing, Visit};
use super::spanning;
use super::swaps::Swaps;
use crate::best::Best;
use crate::costs::SingleTool;
use crate::counting::Counting;
use crate::resources::Resources;
use crate::search::{Account, Goal, Portfolio};
use crate::technique::Technique;
use crate::timeline::earliest;

/// Up to this size, a short search for the fewest steps comes first.
const MOST_SIZE_TO_COUNT: u64 = 1 << 11;

/// The methods for a from-to table, in the order in which their results are merged.
fn lineup(problem: &Sequencing, resources: Resources) -> Vec<Account<Sequencing>> {
    let mut accounts = Vec::new();
    if let Some(swaps) = Swaps::new(problem).filter(|_| Technique::Swaps.is_on()) {
        accounts.push(Account::new(swaps, Goal::Plan, 1));
    }
    if let Some(passes) = Passes::new(problem, resources).filter(|_| Technique::OrderPasses.is_on())
    {
        accounts.push(Account::new(passes, Goal::Bound, 8));
    }
    if let Some(network) = problem.network().filter(|_| Technique::BranchAndCut.is_on()) {
        accounts.push(Account::new(BranchAndCut::new(network), Goal::Bound, 3));
    }
    // The search for words gains only where one step can do tasks that have different rules.
    let colors_repeat =
        problem.network().is_none_or(|network| network.len() * 4 > (problem.colors() + 1) * 5);
    if colors_repeat && Technique::Detours.is_on() {
        accounts.push(Account::new(Detours::new(), Goal::Bound, 8));
    }
    accounts
}

/// The greedy order or the given one, with the bounds that counting gives.
pub fn first(problem: &Sequencing, resources: Resources) -> Best<Visit> {
    let Sequencing { tasks, alphabet, changes, .. } = problem;
    let (penalty, free) = (problem.penalty(), vec![0; problem.colors()]);
    let ends = [changes.as_first.iter().map(|&price| price.min(penalty)).collect(), free.clone()];
    let table = changes.prices.at_most(penalty);
    let model = SingleTool::new(free, table, ends, alphabet.has_pieces(), problem.has_strict_rules);
    let part = problem.as_words(Arc::new(model));
    let words = &part.instance;
    let mut greedy = words.first();
    if greedy.steps > greedy.fewest_steps
        && words.graph.size() <= MOST_SIZE_TO_COUNT
        && !resources.is_stopped()
    {
        Counting::new(crate::lineup::for_cost).open(words, &mut greedy, resources);
    }

    let own = |item: u32| Visit { item, color: problem.colors_of(item)[0] };
    // Items are numbered in the order in which their tasks were added, if that is legal.
    let given: Vec<Visit> = (0..problem.items.len() as u32).map(own).collect();
    let mut best = problem.priced(given.clone()).expect("the given order keeps the rules");
    let word = part.word_in_whole(&greedy.word);
    let order = problem.order_of(&word, &earliest(tasks, alphabet, &word));
    for mut order in [given, order] {
        problem.offer(&mut best, order.clone());
        if problem.has_choices {
            choose_colors(problem, &mut order);
            problem.offer(&mut best, order);
        }
    }
    let bound = words.bound_by_tally(greedy.fewest_steps).min(problem.ceiling);
    let bound = bound.max(spanning::bound(problem, resources));
    Best { bound, fewest_steps: greedy.fewest_steps, ..best }
}

/// Improves `best` as far as `resources` allow. Returns what ended the search if it has no proof.
pub fn improve(
    problem: &Sequencing,
    best: &mut Best<Visit>,
    threads: usize,
    resources: Resources,
    report: &(dyn Fn(Progress) + Sync),
) -> Stop {
    let mut reported = None;
    let mut report_if_new = |best: &Best<Visit>| {
        let now = best.progress_with_cost(problem.changes.scale);
        if best.cost < problem.ceiling && reported.replace(now) != Some(now) {
            report(now);
        }
    };
    report_if_new(best);
    let mut met_memory_limit = problem.tasks.bytes() > resources.memory;
    if !best.is_proved() && !resources.is_stopped() && !met_memory_limit {
        let resources = resources.less(problem.network().map_or(0, |network| network.bytes()));
        let mut portfolio = Portfolio::new(lineup(problem, resources), best, 0);
        let is_open = |portfolio: &Portfolio<_>, best: &Best<_>| {
            portfolio.is_open() && !best.is_proved() && !resources.is_stopped()
        };
        // The first round proves small problems, sooner than threads can be started.
        portfolio.round(problem, best, resources);
        if is_open(&portfolio, best) {
            resources.with_threads(threads, |resources| {
                while is_open(&portfolio, best) {
                    report_if_new(best);
                    portfolio.round(problem, best, resources);
                }
            });
        }
        met_memory_limit = portfolio.met_memory_limit();
    }
    let limit = resources.limit(met_memory_limit);
    if best.is_proved()
        && best.cost < problem.ceiling
        && best.steps > best.fewest_steps
        && problem.changes.scale.has_steps()
        && !resources.is_stopped()
        && let Some(passes) = Passes::new(problem, resources)
    {
        passes.save_steps(problem, best, resources);
    }
    report_if_new(best);
    limit
}
