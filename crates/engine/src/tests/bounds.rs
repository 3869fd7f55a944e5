//! Each bound, and each way to find plans, by itself.

use fastrand::Rng;

use super::oracle::Case;
use super::{UNLIMITED, counted, small_cases};
use crate::best::Best;
use crate::bounds::{Ladder, Sums, color_groups};
use crate::color_bound::Tiers;
use crate::graph::Graph;
use crate::instance::Instance;
use crate::method::Method;
use crate::method::Turn;
use crate::plans::{Beams, Repair};

/// So little that passes pause on their way.
const BUDGET: u64 = 5000;

fn optimum_of(graph: &Graph) -> usize {
    Case::from_graph(graph).optimum()
}

/// Problems that the first plan and bound leave open, with those two and their optimum.
fn open_cases() -> impl Iterator<Item = (Instance, Best, usize)> {
    (0..100).filter_map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let case = if seed % 2 == 0 {
            Case::chains(4, 5, 4, random)
        } else {
            Case::braid(60, 3, 3, random)
        };
        let (best, instance) = (counted(&case.graph()).first(), counted(&case.graph()));
        (!best.is_proved()).then(|| (instance, best, case.optimum()))
    })
}

fn assert_brackets(best: &Best, instance: &Instance, optimum: usize) {
    let case = Case::from_graph(&instance.graph);
    assert!(best.bound as usize <= optimum && case.accepts(&best.word), "{case:?}");
}

#[test]
fn tiers_are_a_bound_however_little_work_they_get() {
    let mut stronger = 0;
    for (case, graph, optimum) in small_cases(1000) {
        let (hasty, full) = (Tiers::within(&graph, 0).count(), Tiers::new(&graph).count());
        assert!(graph.colors <= hasty && hasty <= full && full <= optimum, "{case:?}");
        stronger += usize::from(hasty < full);
    }
    assert!(stronger > 200);
}

#[test]
fn color_groups_add_up_to_a_bound() {
    let mut stronger = 0;
    for (instance, first, optimum) in open_cases() {
        let groups = color_groups::deal(&vec![1; instance.graph.colors], 2);
        let sum: usize = (0..2)
            .map(|group| optimum_of(&color_groups::project(&instance.graph, &groups[group])))
            .sum();
        assert!(sum <= optimum);
        stronger += usize::from(sum > first.bound as usize);
    }
    assert!(stronger > 5, "{stronger}");
}

#[test]
fn sums_run_out_without_passing_the_optimum() {
    let mut stronger = 0;
    for (instance, mut best, optimum) in open_cases() {
        let (first, mut sums) = (best.bound, Sums::new(&instance));
        while sums
            .step(Turn {
                instance: &instance,
                best: &mut best,
                budget: BUDGET,
                resources: UNLIMITED,
            })
            .is_ok()
        {}
        assert_brackets(&best, &instance, optimum);
        stronger += usize::from(best.bound > first);
    }
    assert!(stronger > 10, "{stronger}");
}

#[test]
fn the_ladder_alone_proves_the_optimum() {
    let mut rungs = 0;
    for (instance, mut best, optimum) in open_cases() {
        let mut ladder = Ladder::new(best.bound, UNLIMITED.tuning);
        while !best.is_proved() {
            ladder
                .step(Turn {
                    instance: &instance,
                    best: &mut best,
                    budget: BUDGET,
                    resources: UNLIMITED,
                })
                .unwrap();
            assert_brackets(&best, &instance, optimum);
            rungs += usize::from(ladder.bytes() > 0);
        }
    }
    assert!(rungs > 200, "{rungs}");
}

#[test]
fn beams_alone_prove_the_optimum() {
    for (instance, mut best, optimum) in open_cases() {
        let mut beams = Beams::new(&instance, UNLIMITED.tuning);
        while !best.is_proved() {
            beams
                .step(Turn {
                    instance: &instance,
                    best: &mut best,
                    budget: BUDGET,
                    resources: UNLIMITED,
                })
                .unwrap();
            assert_brackets(&best, &instance, optimum);
        }
    }
}

#[test]
fn repair_shortens_a_long_word_and_keeps_it_valid() {
    for seed in 0..4 {
        let graph = Case::banded(300, 20, 5, &mut Rng::with_seed(seed)).graph();
        let (case, mut best) = (Case::from_graph(&graph), counted(&graph).first());
        let instance = counted(&graph);
        let (first, mut repair) = (best.word.len(), Repair::new(&instance, &best));
        for _ in 0..20 {
            repair
                .step(Turn {
                    instance: &instance,
                    best: &mut best,
                    budget: BUDGET,
                    resources: UNLIMITED,
                })
                .unwrap();
            assert!(case.accepts(&best.word));
        }
        assert!(best.word.len() < first);
    }
}
