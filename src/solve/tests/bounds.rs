//! Each bound, and each way to find plans, by itself.

use fastrand::Rng;

use super::oracle::Case;
use super::{UNLIMITED, small_cases};
use crate::solve::bounds::{Ladder, Sums, color_groups};
use crate::solve::color_bound::Tiers;
use crate::solve::graph::Graph;
use crate::solve::method::Method;
use crate::solve::plans::{Beams, Repair};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;

/// So little that passes pause on their way.
const BUDGET: usize = 5000;

fn optimum_of(graph: &Graph) -> usize {
    Case::from_graph(graph).optimum()
}

/// Problems that the first plan and bound leave open, with that standing and their optimum.
fn open_cases() -> impl Iterator<Item = (Subject, Standing, usize)> {
    (0..100).filter_map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let case = if seed % 2 == 0 {
            Case::chains(4, 5, 4, random)
        } else {
            Case::braid(60, 3, 3, random)
        };
        let (standing, subject) =
            (Standing::first(&case.graph()), Subject::new(case.graph(), usize::MAX));
        (!standing.is_proved()).then(|| (subject, standing, case.optimum()))
    })
}

fn assert_brackets(standing: &Standing, subject: &Subject, optimum: usize) {
    let case = Case::from_graph(&subject.graph);
    assert!(standing.bound <= optimum && case.accepts(&standing.word), "{case:?}");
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
    for (subject, first, optimum) in open_cases() {
        let groups = color_groups::deal(&vec![1; subject.graph.colors], 2);
        let sum: usize = (0..2)
            .map(|group| optimum_of(&color_groups::project(&subject.graph, &groups[group])))
            .sum();
        assert!(sum <= optimum);
        stronger += usize::from(sum > first.bound);
    }
    assert!(stronger > 5, "{stronger}");
}

#[test]
fn sums_run_out_without_passing_the_optimum() {
    let mut stronger = 0;
    for (subject, mut standing, optimum) in open_cases() {
        let (first, mut sums) = (standing.bound, Sums::new(subject.graph.colors));
        while sums.step(&subject, &mut standing, BUDGET, UNLIMITED).is_some() {}
        assert_brackets(&standing, &subject, optimum);
        stronger += usize::from(standing.bound > first);
    }
    assert!(stronger > 10, "{stronger}");
}

#[test]
fn the_ladder_alone_proves_the_optimum() {
    let mut rungs = 0;
    for (subject, mut standing, optimum) in open_cases() {
        let mut ladder = Ladder::new(standing.bound);
        while !standing.is_proved() {
            ladder.step(&subject, &mut standing, BUDGET, UNLIMITED).unwrap();
            assert_brackets(&standing, &subject, optimum);
            rungs += usize::from(ladder.held() > 0);
        }
    }
    assert!(rungs > 200, "{rungs}");
}

#[test]
fn beams_alone_prove_the_optimum() {
    for (subject, mut standing, optimum) in open_cases() {
        let mut beams = Beams::new(&subject.graph);
        while !standing.is_proved() {
            beams.step(&subject, &mut standing, BUDGET, UNLIMITED).unwrap();
            assert_brackets(&standing, &subject, optimum);
        }
    }
}

#[test]
fn repair_shortens_a_long_word_and_keeps_it_valid() {
    for seed in 0..4 {
        let graph = Case::banded(300, 20, 5, &mut Rng::with_seed(seed)).graph();
        let (case, mut standing) = (Case::from_graph(&graph), Standing::first(&graph));
        let (first, mut repair) = (standing.word.len(), Repair::new(&graph, standing.word.len()));
        let subject = Subject::new(graph, usize::MAX);
        for _ in 0..20 {
            repair.step(&subject, &mut standing, BUDGET, UNLIMITED).unwrap();
            assert!(case.accepts(&standing.word));
        }
        assert!(standing.word.len() < first);
    }
}
