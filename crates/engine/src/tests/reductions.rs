//! The changes to a graph that keep its optimum.

use fastrand::Rng;

use super::oracle::Case;
use super::{counted, small_cases};
use crate::covering::with_covering;
use crate::split::Split;

#[test]
fn covering_keeps_the_optimum() {
    let mut merged = 0;
    for (case, graph, optimum) in small_cases(1000) {
        let covered = with_covering(&graph, usize::MAX).0.unwrap().0;
        assert_eq!(Case::from_graph(&covered).optimum(), optimum, "{case:?}");
        merged += usize::from(covered.len() < graph.len());
    }
    assert!(merged > 300);
}

#[test]
fn covering_keeps_the_valid_words_of_long_graphs() {
    let mut random = Rng::with_seed(0);
    for tasks in [30, 63, 64, 65, 127, 128, 129, 200].repeat(2) {
        let graph = Case::banded(tasks, random.usize(2..30), random.u32(2..5), &mut random).graph();
        let (case, covered) = (
            Case::from_graph(&graph),
            Case::from_graph(&with_covering(&graph, usize::MAX).0.unwrap().0),
        );
        for _ in 0..4 {
            let word: Vec<u32> =
                (0..tasks * 4).map(|_| random.u32(..graph.colors as u32)).collect();
            let lengths: Vec<usize> = (0..word.len()).collect();
            let needed = lengths.partition_point(|&length| !case.accepts(&word[..length]));
            assert!(covered.accepts(&word[..needed]) && !covered.accepts(&word[..needed - 1]));
        }
    }
}

#[test]
fn the_optima_of_components_add_up() {
    let mut split_up = 0;
    for (case, graph, optimum) in small_cases(1000) {
        let whole = counted(&graph);
        let components = Split::new(&whole);
        let optimum_of = |number| {
            Case::from_graph(&components.component(&whole, number, 0).instance.graph).optimum()
        };
        let sum: usize = (0..components.len()).map(optimum_of).sum();
        assert_eq!(sum, optimum, "{case:?}");
        split_up += usize::from(components.len() > 1);
    }
    assert!(split_up > 200);
}
