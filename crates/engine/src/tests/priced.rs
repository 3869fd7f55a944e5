//! `solve` on machines, pieces and either-or colors, against brute force.

use std::time::Duration;

use brushplan_check::confirm;
use brushplan_core::{CancelToken, Options, Outcome, Stop};

use super::priced_oracle::{Case, Fees, Size, tenths};
use crate::solve_with;
use crate::tuning::Tuning;

pub fn unlimited() -> Options {
    Options::new().time_limit(None).threads(1)
}

pub fn solved(case: &Case, options: &Options, tuning: &Tuning) -> Outcome {
    let problem = case.problem();
    let outcome = solve_with(&problem, options, tuning);
    if outcome.no_plan().is_none() {
        assert_eq!(confirm(&problem, outcome.plan(), outcome.cost()), Ok(()), "{case:?}");
    }
    outcome
}

/// Returns whether the plan has more steps than another of its cost, and whether it has an empty one.
fn agrees_with_brute_force(case: &Case) -> [bool; 2] {
    let ((cost, steps), fewest) = (case.optimum(false), case.optimum(true).1);
    let first = solved(case, &unlimited().time_limit(Some(Duration::ZERO)), &Tuning::SHIPPED);
    assert!(first.cost_bound() <= tenths(cost) && first.lower_bound() <= fewest, "{case:?}");
    let [_, shipped] = [Tuning::SMALL, Tuning::SHIPPED].map(|tuning| {
        let outcome = solved(case, &unlimited(), &tuning);
        assert_eq!((outcome.cost(), outcome.stop()), (tenths(cost), Stop::Proved), "{case:?}");
        assert!(outcome.lower_bound() <= fewest, "{case:?}");
        outcome
    });
    let plan = shipped.plan();
    [plan.len() > steps, plan.pickups().any(|step| step.tasks().is_empty())]
}

#[test]
fn every_mix_agrees_with_brute_force() {
    let size = |seed| Size { tasks: if seed % 8 == 0 { 13 } else { 8 }, colors: 5, chains: 4 };
    let cases = (0..3000).map(|seed| Case::random(seed, size(seed)));
    let verdicts: Vec<[bool; 2]> = cases.map(|case| agrees_with_brute_force(&case)).collect();
    let [with_spare_steps, with_empty_steps] =
        [0, 1].map(|kind| verdicts.iter().filter(|verdict| verdict[kind]).count());
    assert!(with_spare_steps <= 3, "{with_spare_steps} plans have steps to spare");
    assert_eq!(with_empty_steps, 0);
}

/// Their rows take two words, and their tables are too large for exact handicaps.
#[test]
fn long_chains_and_many_colors_agree_with_brute_force() {
    for seed in 5000..5024 {
        let size = match seed % 2 {
            0 => Size { tasks: 90, colors: 6, chains: 2 },
            _ => Size { tasks: 30, colors: 48, chains: 2 },
        };
        let case = Case::random(seed, size);
        agrees_with_brute_force(&case);
    }
}

pub fn chains(
    colors: usize,
    chains: &[&[usize]],
    slots: Option<usize>,
    loaded: Vec<usize>,
) -> Case {
    let (mut tasks, mut rules) = (Vec::new(), Vec::new());
    for chain in chains {
        let first = tasks.len();
        tasks.extend(chain.iter().map(|&color| vec![color]));
        rules.extend((first + 1..tasks.len()).map(|task| (task - 1, task, false)));
    }
    Case {
        colors,
        tasks,
        rules,
        pieces: Vec::new(),
        fees: Fees::None,
        slots,
        loaded,
        via: Vec::new(),
    }
}

#[test]
fn the_loaded_color_gets_no_step_that_a_later_one_makes_needless() {
    let case = chains(2, &[&[0], &[1, 0]], None, vec![0]);
    for tuning in [Tuning::SMALL, Tuning::SHIPPED] {
        assert_eq!(solved(&case, &unlimited(), &tuning).plan().len(), 2);
    }
}

/// Jobs that each need every tool once, on each kind of machine in turn.
pub fn routing(seed: u64, jobs: usize, colors: usize) -> Case {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tasks: Vec<Vec<usize>> = (0..jobs * colors).map(|task| vec![task % colors]).collect();
    tasks.chunks_mut(colors).for_each(|job| random.shuffle(job));
    let rules = (1..tasks.len())
        .filter(|task| task % colors != 0)
        .map(|task| (task - 1, task, false))
        .collect();
    let mut row = || (0..colors).map(|_| random.u32(5..30)).collect::<Vec<_>>();
    let (fees, slots) = match seed % 3 {
        0 => (Fees::PerColor(row()), None),
        1 => (Fees::FromTo((0..colors).map(|_| row()).collect()), None),
        _ => (Fees::None, Some(2)),
    };
    Case {
        colors,
        tasks,
        rules,
        pieces: Vec::new(),
        fees,
        slots,
        loaded: vec![0],
        via: Vec::from_iter(0..colors * usize::from(seed % 3 == 1)),
    }
}

#[test]
fn a_proof_gives_one_plan_on_any_number_of_threads_and_one_cost_with_any_thresholds() {
    for seed in 0..6 {
        let case = routing(seed, 6, 6);
        let alone = solved(&case, &unlimited(), &Tuning::SMALL);
        assert!(alone.is_optimal());
        for threads in [2, 3, 8] {
            assert_eq!(solved(&case, &unlimited().threads(threads), &Tuning::SMALL), alone);
        }
        assert_eq!(solved(&case, &unlimited(), &Tuning::SHIPPED).cost(), alone.cost());
    }
}

#[test]
fn a_limit_gives_a_plan_and_a_bound() {
    for seed in 0..3 {
        let (case, token) = (routing(seed, 30, 12), CancelToken::new());
        let cramped = solved(&case, &unlimited().memory_limit(1 << 12), &Tuning::SHIPPED);
        assert_eq!(cramped.stop(), Stop::MemoryLimit);
        let options = unlimited().cancel_token(token.clone()).on_progress(move |_| token.cancel());
        let cancelled = solved(&case, &options, &Tuning::SHIPPED);
        assert_eq!(cancelled.stop(), Stop::Cancelled);
        assert!(cancelled.cost_bound() > tenths(0) && cancelled.lower_bound() >= 12);
    }
}

#[test]
fn a_search_with_no_method_left_does_not_blame_the_memory() {
    // Passes cannot hold so many colors in slots, and the counted search is soon done.
    let job: Vec<usize> = (0..130).collect();
    let backward: Vec<usize> = (0..130).rev().collect();
    let outcome =
        solved(&chains(130, &[&job, &backward], Some(2), vec![5]), &unlimited(), &Tuning::SMALL);
    assert_eq!(outcome.stop(), Stop::Exhausted);
}

#[test]
fn no_plan_is_worse_than_the_order_given() {
    let (at_once, mut tight) = (unlimited().time_limit(Some(Duration::ZERO)), 0);
    for seed in 0..1500 {
        let case = Case::random(seed, Size { tasks: 12, colors: 4, chains: 4 });
        let problem = case.problem();
        let given = problem.plan_in_order(&Vec::from_iter(problem.tasks()));
        if case.pieces.is_empty() {
            for tuning in [Tuning::SMALL, Tuning::SHIPPED] {
                let cost = solved(&case, &at_once, &tuning).cost();
                assert!(cost <= problem.cost_of(&given), "{case:?}");
                tight += usize::from(cost == problem.cost_of(&given));
            }
        }
    }
    assert!(tight > 100, "{tight}");
}
