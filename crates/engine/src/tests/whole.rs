//! `solve` from end to end. Most tests use small thresholds, so that small problems take every path.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use brushplan_check::check;
use brushplan_core::{CancelToken, Options, Outcome, Stop};
use fastrand::Rng;

use super::oracle::Case;
use super::{UNLIMITED, small_cases};
use crate::solve_with;
use crate::tuning::Tuning;

/// The shipped thresholds, but with as many threads as a test asks for.
const SHIPPED: Tuning = Tuning { oversubscribe: true, ..Tuning::SHIPPED };

fn solved(case: &Case, options: &Options) -> Outcome {
    solved_with(case, options, &Tuning::SMALL)
}

fn solved_with(case: &Case, options: &Options, tuning: &Tuning) -> Outcome {
    let problem = case.problem();
    let outcome = solve_with(&problem, options, tuning);
    check(&problem, outcome.plan()).unwrap();
    outcome
}

fn proved(case: &Case, threads: usize) -> Outcome {
    proved_with(case, threads, &Tuning::SMALL)
}

fn proved_with(case: &Case, threads: usize, tuning: &Tuning) -> Outcome {
    let outcome = solved_with(case, &Options::new().time_limit(None).threads(threads), tuning);
    assert_eq!(outcome.stop(), Stop::Proved);
    outcome
}

#[test]
fn it_agrees_with_brute_force_also_reversed_and_renamed() {
    let mut random = Rng::with_seed(0);
    for (case, _, optimum) in small_cases(1500) {
        for case in [case.reversed(), case.renamed(&mut random), case] {
            for tuning in [&Tuning::SMALL, &SHIPPED] {
                assert_eq!(proved_with(&case, 1, tuning).plan().len(), optimum, "{case:?}");
            }
        }
    }
}

#[test]
fn it_agrees_with_brute_force_across_word_boundaries() {
    let mut random = Rng::with_seed(0);
    for tasks in [63, 64, 65, 127, 128, 129] {
        let case = Case::braid(tasks, 3, random.u32(3..7), &mut random);
        let optimum = case.optimum();
        for tuning in [&Tuning::SMALL, &SHIPPED] {
            assert_eq!(proved_with(&case, 2, tuning).plan().len(), optimum, "{case:?}");
        }
    }
}

#[test]
fn a_proof_gives_the_same_plan_on_any_number_of_threads() {
    let mut random = Rng::with_seed(0);
    for _ in 0..8 {
        let case = Case::banded(150, 25, 6, &mut random);
        let alone = proved(&case, 1);
        assert_eq!(proved(&case.reversed(), 2).plan().len(), alone.plan().len());
        for threads in [2, 3, 8] {
            assert_eq!(proved(&case, threads), alone);
        }
    }
}

#[test]
fn the_shipped_thresholds_give_the_same_plan_on_any_number_of_threads() {
    let random = &mut Rng::with_seed(0);
    for case in [Case::chains(7, 12, 8, random), Case::chains(40, 3, 28, random)] {
        let alone = proved_with(&case, 1, &SHIPPED);
        assert_eq!(proved(&case, 1).plan().len(), alone.plan().len());
        for threads in [2, 3, 8] {
            assert_eq!(proved_with(&case, threads, &SHIPPED), alone);
        }
    }
}

#[test]
fn tests_get_as_many_threads_as_they_ask_for() {
    for threads in [2, 3, 8] {
        let mut started = 0;
        UNLIMITED.with_threads(threads, |_| started = rayon::current_num_threads());
        assert_eq!(started, threads);
    }
}

#[test]
fn stopped_anywhere_it_brackets_the_optimum() {
    let (mut random, mut unproved) = (Rng::with_seed(0), 0);
    for _ in 0..6 {
        let case = Case::banded(150, 25, 6, &mut random);
        let best = proved(&case, 1);
        let mut limits = Vec::new();
        for step in 0..10 {
            let (token, reports) = (CancelToken::new(), AtomicUsize::new(0));
            let options = Options::new().cancel_token(token.clone());
            limits.push(options.on_progress(move |_| {
                if reports.fetch_add(1, Ordering::Relaxed) == step {
                    token.cancel();
                }
            }));
            limits.push(Options::new().time_limit(Some(Duration::from_micros(50 << step))));
        }
        for options in &limits {
            let outcome = solved(&case, options);
            assert!((outcome.lower_bound()..=outcome.plan().len()).contains(&best.plan().len()));
            assert!(!outcome.is_optimal() || outcome == best);
            unproved += usize::from(!outcome.is_optimal());
        }
    }
    assert!(unproved > 20);
}

#[test]
fn it_says_why_it_stopped() {
    let case = Case::chains(30, 30, 10, &mut Rng::with_seed(0));
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let stop = |options: Options| solved(&case, &options).stop();
    assert_eq!(stop(Options::new().time_limit(Some(Duration::ZERO))), Stop::TimeLimit);
    assert_eq!(stop(Options::new().cancel_token(cancelled)), Stop::Cancelled);
    assert_eq!(stop(Options::new().time_limit(None).memory_limit(0)), Stop::MemoryLimit);
}

#[test]
fn with_too_little_memory_for_a_proof_it_improves_the_plan_and_then_ends() {
    let case = Case::banded(3000, 60, 6, &mut Rng::with_seed(0));
    let first = solved(&case, &Options::new().time_limit(Some(Duration::ZERO)));
    let cramped = solved(&case, &Options::new().time_limit(None).memory_limit(400_000));
    assert_eq!(cramped.stop(), Stop::MemoryLimit);
    assert!(cramped.plan().len() < first.plan().len());
}

#[test]
fn components_that_do_not_fit_side_by_side_take_turns() {
    let component = Case::chains(4, 6, 4, &mut Rng::with_seed(0));
    let mut case = component.copies(60);
    case.colors.iter_mut().zip(0..).for_each(|(color, task)| *color += task / 24 * 4);
    let outcome = solved(&case, &Options::new().time_limit(None).memory_limit(2 << 20));
    assert_eq!((outcome.stop(), outcome.plan().len()), (Stop::Proved, 60 * component.optimum()));
}

#[test]
fn nothing_to_paint_takes_no_pickups() {
    assert!(proved(&Case { colors: Vec::new(), rules: Vec::new() }, 1).plan().is_empty());
}

#[test]
fn large_easy_shapes_are_proved_by_the_first_plan() {
    let size = 70_000;
    let tower = |colors: u32| Case {
        colors: (0..size as u32).map(|v| v % colors).collect(),
        rules: (1..size).map(|v| (v - 1, v, false)).collect(),
    };
    let palette = Case { colors: (0..size as u32).collect(), rules: Vec::new() };
    let fan = Case { rules: (1..size).map(|v| (0, v, false)).collect(), ..tower(5) };
    for (case, optimum) in [(tower(2), size), (tower(20_000), size), (palette, size), (fan, 5)] {
        let outcome = solved(&case, &Options::new().time_limit(Some(Duration::ZERO)));
        assert_eq!((outcome.lower_bound(), outcome.plan().len()), (optimum, optimum));
    }
}
