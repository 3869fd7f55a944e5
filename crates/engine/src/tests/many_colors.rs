//! The methods for problems with many colors.

use fastrand::Rng;

use super::oracle::Case;
use super::{UNLIMITED, counted, small_cases};
use crate::bounds::color_groups::project;
use crate::bounds::overlap::weights;
use crate::bounds::overlap::weights::WHOLE;
use crate::bounds::{Overlap, Sums};
use crate::graph::Graph;
use crate::method::Method;
use crate::method::Turn;
use crate::reduce::Reduced;
use crate::resources::Resources;
use crate::tuning::Tuning;

/// Narrow enough for the oracle, with a few tasks in each color.
fn colorful(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    Case::braid(random.usize(20..50), 3, random.u32(5..14), random)
}

fn optimum_of(graph: &Graph) -> usize {
    Case::from_graph(graph).optimum()
}

#[test]
fn reductions_keep_the_optimum_and_give_back_a_plan() {
    let (mut solitary, mut split) = (0, 0);
    for case in small_cases(600).map(|case| case.0).chain((0..150).map(colorful)) {
        let (graph, optimum) = (case.graph(), case.optimum());
        let reduced = Reduced::new(&graph, false, UNLIMITED).unwrap();
        assert_eq!(optimum_of(&reduced.graph) + reduced.solitary, optimum, "{case:?}");
        let word = counted(&reduced.graph).first().word;
        let restored = reduced.restore(&graph, &word);
        assert!(Case::from_graph(&graph).accepts(&restored), "{case:?}");
        assert!(restored.len() <= word.len() + reduced.solitary);
        solitary += usize::from(reduced.solitary > 0 && reduced.graph.len() > 0);
        split += usize::from(reduced.graph.colors + reduced.solitary > graph.colors);
    }
    assert!(solitary > 100 && split > 100, "{solitary} {split}");
}

#[test]
fn a_group_keeps_just_the_rules_that_chains_give() {
    let mut random = Rng::with_seed(0);
    for tasks in [20, 120, 135, 250, 270, 500, 560] {
        let graph = Case::braid(tasks, 3, 4, &mut random).graph();
        let members: Vec<usize> = (0..tasks).filter(|&v| graph.color[v] < 2).collect();
        let (whole, part) = (gaps(&graph), gaps(&project(&graph, &[0, 1])));
        for (a, b) in (0..members.len()).flat_map(|a| (0..a).map(move |b| (b, a))) {
            assert_eq!(part[a][b], whole[members[a]][members[b]], "{tasks}: {a} {b}");
        }
    }
}

/// For each two tasks that a chain joins, whether some such chain has a step.
fn gaps(graph: &Graph) -> Vec<Vec<Option<bool>>> {
    let mut gaps = vec![vec![None; graph.len()]; graph.len()];
    for (before, after, strict) in Case::from_graph(graph).rules.into_iter().rev() {
        gaps[after][after] = Some(false);
        for (end, onward) in gaps[after].clone().into_iter().enumerate() {
            gaps[before][end] = gaps[before][end].max(onward.map(|step| step || strict));
        }
    }
    gaps
}

#[test]
fn any_weights_give_a_bound() {
    let (mut random, mut stronger) = (Rng::with_seed(0), 0);
    for (case, graph, optimum) in small_cases(600) {
        let need = |colors: &[u32]| optimum_of(&project(&graph, colors)) as u32;
        let all = 0..graph.colors as u32;
        let least: Vec<u32> = all.clone().map(|color| need(&[color])).collect();
        let groups: Vec<Vec<u32>> =
            (0..4).map(|_| all.clone().filter(|_| random.u32(..3) > 0).collect()).collect();
        let most = [WHOLE / 2, WHOLE, u32::MAX][random.usize(..3)];
        let weighted = groups.iter().map(|group| (&group[..], need(group), random.u32(..=most)));
        let bound = weights::bound(&least, weighted);
        assert!(bound <= optimum, "{case:?}");
        stronger += usize::from(bound > least.iter().sum::<u32>() as usize);
    }
    assert!(stronger > 30, "{stronger}");
}

#[test]
fn three_pairs_at_half_weight_round_up() {
    let pairs = [[0, 1], [1, 2], [0, 2]];
    assert_eq!(weights::bound(&[1; 3], pairs.iter().map(|pair| (&pair[..], 3, WHOLE / 2))), 5);
}

#[test]
fn overlapping_groups_beat_disjoint_ones_and_never_pass_the_optimum() {
    let mut stronger = 0;
    for (case, tuning) in (0..60).map(colorful).zip([Tuning::SMALL, Tuning::SHIPPED].iter().cycle())
    {
        let (resources, optimum) = (Resources { tuning, ..UNLIMITED }, case.optimum());
        let instance = counted(&case.graph());
        let bound_of = |method: &mut dyn Method| {
            let mut best = instance.first();
            (0..400)
                .map_while(|_| {
                    method
                        .step(Turn {
                            instance: &instance,
                            best: &mut best,
                            budget: 5000,
                            resources,
                        })
                        .ok()
                })
                .count();
            best.bound as usize
        };
        let bound = bound_of(&mut Overlap::new(&instance));
        assert!(bound <= optimum, "{case:?}");
        stronger += usize::from(bound > bound_of(&mut Sums::new(&instance)));
    }
    assert!(stronger > 12, "{stronger}");
}
