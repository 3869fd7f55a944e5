//! The pruning rules within a pass.

use std::sync::Arc;

use fastrand::Rng;

use super::oracle::Case;
use super::{UNLIMITED, small_cases};
use crate::counted_pass::{BEAMS, CountedRun};
use crate::first_plan::solve_tiny;
use crate::graph::{Graph, Word};
use crate::pass::{Pass, Run, Style, Table};
use crate::price::Price;
use crate::technique::Technique::{Commuting, Dominance, FinishColors};
use crate::technique::{Technique, without};
use crate::view::{Direction, View};

/// With no memory for it, a view goes without covering.
fn plain(graph: &Graph) -> Arc<View> {
    View::new(graph, Direction::Forward, 0)
}

/// What a pass found, in pick-ups.
struct Report {
    word: Option<Word>,
    bound: usize,
    table: Option<Arc<dyn Table>>,
    work: u64,
    widest: usize,
}

fn ran(pass: Pass) -> Report {
    let mut run = CountedRun::new(pass);
    run.advance(u64::MAX, UNLIMITED);
    let report = run.report();
    let (word, table) = (report.word.clone(), report.table.clone());
    Report { word, table, bound: report.bound as usize, work: report.work, widest: report.widest }
}

/// A beam that drops nothing. Unlike an exact pass, it tries pick-ups in every order.
fn wide(view: &Arc<View>, target: usize) -> Pass {
    Pass::beam(view, target as Price, usize::MAX, Style::USUAL)
}

fn exact(view: &Arc<View>, target: usize) -> Pass {
    Pass::exact(view, target as Price, usize::MAX)
}

fn tabulating(view: &Arc<View>, target: usize) -> Pass {
    Pass { tabulate: true, ..exact(view, target) }
}

fn assert_optimal(report: &Report, graph: &Graph, optimum: usize) {
    let (case, word) = (Case::from_graph(graph), report.word.as_ref().unwrap());
    assert_eq!((word.len(), report.bound), (optimum, optimum), "{case:?}");
    assert!(case.accepts(word), "{case:?}");
}

/// How often a pass that prunes only by `rule` keeps fewer states than one that does not prune.
fn times_it_prunes(rule: Technique, other: Technique) -> usize {
    let prunes = |(_, graph, optimum): &(Case, Graph, usize)| {
        let run = || ran(wide(&plain(graph), 100));
        let (with, bare) = (without(&[other], run), without(&[rule, other], run));
        assert_optimal(&with, graph, *optimum);
        assert_optimal(&bare, graph, *optimum);
        with.widest < bare.widest
    };
    small_cases(500).filter(prunes).count()
}

#[test]
fn the_tiny_search_finds_the_optimum_or_gives_up() {
    let mut random = Rng::with_seed(0);
    let full = [62, 63, 64].map(|tasks| Case::braid(tasks, 3, 4, &mut random));
    let full = full.map(|case| (case.graph(), case.optimum()));
    let mut gave_up = 0;
    for (graph, optimum) in small_cases(1500).map(|case| (case.1, case.2)).chain(full) {
        let word = solve_tiny(&graph, usize::MAX).unwrap();
        assert!(word.len() == optimum && Case::from_graph(&graph).accepts(&word), "{graph:?}");
        let narrow = solve_tiny(&graph, 2);
        assert!(narrow.as_ref().is_none_or(|narrow| *narrow == word));
        gave_up += usize::from(narrow.is_none());
    }
    assert!(gave_up > 100, "{gave_up}");
    assert_eq!(solve_tiny(&Case::braid(65, 3, 4, &mut random).graph(), usize::MAX), None);
}

#[test]
fn dominance_keeps_the_optimum() {
    assert!(times_it_prunes(Dominance, FinishColors) > 100);
}

#[test]
fn finishing_a_color_keeps_the_optimum() {
    assert!(times_it_prunes(FinishColors, Dominance) > 100);
}

#[test]
fn skipping_pickups_out_of_turn_keeps_the_optimum_and_the_table() {
    let mut skipped = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let case = match seed % 3 {
            0 => Case::chains(4, 4, random.u32(3..7), random),
            1 => Case::braid(20, 4, random.u32(3..7), random),
            _ => Case::banded(14, 8, random.u32(3..7), random),
        };
        let (graph, optimum) = (case.graph(), case.optimum());
        let (view, backward) = (plain(&graph), View::new(&graph, Direction::Backward, usize::MAX));
        let run = |off: &[Technique]| without(off, || ran(exact(&view, optimum + 2)));
        for off in [&[][..], &[Dominance], &[FinishColors]] {
            assert_optimal(&run(off), &graph, optimum);
        }
        skipped += usize::from(run(&[FinishColors]).work < run(&[FinishColors, Commuting]).work);

        let tabulate = tabulating(&backward, optimum);
        let filter = Some(ran(tabulate).table.unwrap());
        let filtered = Pass { filter, ..exact(&view, optimum) };
        assert_optimal(&ran(filtered), &graph, optimum);
    }
    assert!(skipped > 20, "{skipped}");
}

#[test]
fn tiers_prune_only_what_misses_the_target() {
    let mut pruned = 0;
    for (_, graph, optimum) in small_cases(500) {
        let run =
            |target| without(&[Dominance, FinishColors], || ran(wide(&plain(&graph), target)));
        let (tight, short) = (run(optimum), run(optimum - 1));
        assert_optimal(&tight, &graph, optimum);
        assert_eq!((short.word, short.bound), (None, optimum));
        pruned += usize::from(tight.widest < run(100).widest);
    }
    assert!(pruned > 100);
}

#[test]
fn a_beam_brackets_the_optimum() {
    let mut missed = 0;
    for (index, (_, graph, optimum)) in small_cases(1000).enumerate() {
        let (view, style) = (plain(&graph), BEAMS.styles[index % BEAMS.styles.len()]);
        let report = ran(Pass::beam(&view, 100, 1 + index % 2, style));
        let word = report.word.unwrap();
        assert!(report.bound <= optimum && Case::from_graph(&graph).accepts(&word));
        missed += usize::from(word.len() > optimum);
    }
    assert!(missed > 5);
}

#[test]
fn a_table_prunes_only_what_misses_the_target() {
    let (mut random, mut pruned) = (Rng::with_seed(1), 0);
    for (_, graph, optimum) in small_cases(1000) {
        let tasks: Vec<u32> =
            (0..graph.len() as u32).filter(|&v| v == 0 || random.u32(..5) > 0).collect();
        let relaxed = View::new(&graph.part(&tasks), Direction::Backward, usize::MAX);
        let tabulate = tabulating(&relaxed, optimum + random.usize(..3));
        let table = ran(tabulate).table.unwrap();
        let view = plain(&graph);
        let run = |filter| {
            without(&[Dominance, FinishColors], || ran(Pass { filter, ..wide(&view, optimum) }))
        };
        let filtered = run(Some(table));
        assert_optimal(&filtered, &graph, optimum);
        pruned += usize::from(filtered.widest < run(None).widest);
    }
    assert!(pruned > 15, "{pruned}");
}

#[test]
fn rows_of_any_length_keep_the_optimum() {
    for (index, (case, _, optimum)) in small_cases(140).enumerate() {
        let graph = case.copies(1 + index).graph();
        let relaxed = View::new(&graph, Direction::Backward, 0);
        let table = ran(tabulating(&relaxed, optimum)).table;
        let view = plain(&graph);
        for filter in [None, table] {
            assert_optimal(&ran(Pass { filter, ..wide(&view, optimum) }), &graph, optimum);
        }
    }
}

/// Too large for the oracle. A pass without dominance stands in, which the tests above vouch for.
#[test]
fn layers_of_many_blocks_keep_the_optimum() {
    for seed in 0..2 {
        let graph = Case::chains(9, 5, 12, &mut Rng::with_seed(seed)).graph();
        let (view, backward) = (plain(&graph), View::new(&graph, Direction::Backward, 0));
        let first = ran(tabulating(&backward, 100));
        assert!(first.widest > 1024, "{}", first.widest);
        let optimum = without(&[Dominance], || ran(wide(&view, first.bound))).bound;
        assert_optimal(&first, &graph, optimum);
        let second = ran(Pass { filter: first.table, ..wide(&view, optimum) });
        assert_optimal(&second, &graph, optimum);
    }
}
