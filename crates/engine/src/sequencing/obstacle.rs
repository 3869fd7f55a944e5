//! Says why forbidden changes leave no plan, by the colors at fault.

use std::collections::BTreeSet;
use std::ops::Range;

use brushplan_core::{ColorId, Cost, Finding, Problem, Setting, Stop, message};
use fixedbitset::FixedBitSet;

use super::problem::{START, Sequencing, Visit};
use crate::price::UNREACHABLE;

/// Each is about the change from one color to another.
#[derive(Clone, Copy)]
pub enum Obstacle {
    InPiece,
    AfterLoaded,
    AfterRule,
    AfterStage,
    EitherWay,
    /// This one is no proof.
    InBestOrder,
}

/// A plain reason for which no plan exists, if there is one.
pub fn obstacle(problem: &Sequencing) -> Option<(Obstacle, [u32; 2])> {
    let Sequencing { items, alphabet, changes, .. } = problem;
    let colors = 0..problem.colors() as u32;
    if !changes.prices.cells().contains(&UNREACHABLE) {
        return None;
    }
    let runs = items.color.iter().filter_map(|&letter| alphabet.piece(letter));
    if let Some(&pair) = runs
        .flat_map(|run| run.array_windows())
        .find(|&&[a, b]| problem.change(a, b) == UNREACHABLE)
    {
        return Some((Obstacle::InPiece, pair));
    }

    let allowed = |from: u32| {
        let mut row = FixedBitSet::with_capacity(colors.len());
        row.extend(
            colors.clone().filter(|&to| problem.link(from, to) < UNREACHABLE).map(|to| to as usize),
        );
        row
    };
    let mut reach: Vec<FixedBitSet> = colors.clone().map(allowed).collect();
    for middle in 0..reach.len() {
        let onward = reach[middle].clone();
        reach.iter_mut().filter(|row| row.contains(middle)).for_each(|row| row.union_with(&onward));
    }
    let is_cut_off = |&[from, to]: &[u32; 2]| !reach[from as usize].contains(to as usize);
    let is_color = |letter: &u32| colors.contains(letter);
    let mut needed: Vec<u32> = items.color.iter().copied().filter(is_color).collect();
    needed.sort_unstable();
    needed.dedup();

    let pairs_from = |from: u32| needed.iter().map(move |&to| [from, to]);
    let rules = (0..items.len())
        .flat_map(|v| items.after[v].iter().map(move |w| [items.color[v], items.color[w.task()]]));
    if let Some(pair) = changes.loaded.into_iter().flat_map(pairs_from).find(is_cut_off) {
        Some((Obstacle::AfterLoaded, pair))
    } else if let Some(pair) = rules.filter(|pair| pair.iter().all(is_color)).find(is_cut_off) {
        Some((Obstacle::AfterRule, pair))
    } else if let Some(pair) = between_stages(problem).find(is_cut_off) {
        Some((Obstacle::AfterStage, pair))
    } else {
        let mut pairs = needed.iter().copied().flat_map(pairs_from);
        pairs
            .find(|&[a, b]| is_cut_off(&[a, b]) && is_cut_off(&[b, a]))
            .map(|pair| (Obstacle::EitherWay, pair))
    }
}

/// Each color that a stage needs, with each that the next one needs.
fn between_stages(problem: &Sequencing) -> impl Iterator<Item = [u32; 2]> {
    let needed = |stage: &Range<usize>| {
        let letters = problem.items.color[stage.clone()].iter().copied();
        BTreeSet::from_iter(letters.filter(|&letter| (letter as usize) < problem.colors()))
    };
    problem.stages.windows(2).flat_map(move |pair| {
        let later = needed(&pair[1]);
        needed(&pair[0])
            .into_iter()
            .flat_map(move |from| later.clone().into_iter().map(move |to| [from, to]))
    })
}

/// The first forbidden change of an order.
pub fn in_order(problem: &Sequencing, order: &[Visit]) -> Option<(Obstacle, [u32; 2])> {
    let (word, _) = problem.word_of(order);
    let steps = problem.alphabet.pickups(&word);
    let mut changes = [START].iter().chain(&*steps).zip(&*steps);
    let (&from, &to) = changes.find(|&(&from, &to)| problem.change(from, to) == UNREACHABLE)?;
    let from = problem.changes.loaded.filter(|_| from == START).unwrap_or(from);
    Some((Obstacle::InBestOrder, [from, to]))
}

/// `stop` is why the search ended.
pub fn finding(
    problem: &Problem,
    stop: Stop,
    obstacle: Option<(Obstacle, [ColorId; 2])>,
) -> Finding {
    let Some((obstacle, [left, taken])) = obstacle else {
        return Finding::no_plan(stop, "every order that was tried has a forbidden change");
    };
    let [from, to] = [left, taken].map(|color| problem.color_name(color));
    let cause = match obstacle {
        Obstacle::InPiece => {
            format!("a piece that stays whole needs the forbidden change from {from:?} to {to:?}")
        }
        Obstacle::AfterLoaded => {
            format!("every way from the loaded {from:?} to {to:?} has a forbidden change")
        }
        Obstacle::AfterRule => {
            format!(
                "a task in {to:?} waits for one in {from:?}, but every way from {from:?} to {to:?} has a forbidden change"
            )
        }
        Obstacle::AfterStage => {
            format!(
                "{to:?} must come after {from:?}, but every way from {from:?} to {to:?} has a forbidden change"
            )
        }
        Obstacle::EitherWay => {
            format!("every way between {from:?} and {to:?} has a forbidden change")
        }
        Obstacle::InBestOrder if stop != Stop::Impossible => {
            format!("the nearest order needs the forbidden change from {from:?} to {to:?}")
        }
        Obstacle::InBestOrder => {
            format!("each order has a forbidden change, such as that from {from:?} to {to:?}")
        }
    };
    let is_allowed =
        |from, to| problem.table().is_some_and(|table| table.cost(from, to) != Cost::NEVER);
    // The colors that no task has come last.
    let Some(way) = problem.colors().rfind(|&way| is_allowed(left, way) && is_allowed(way, taken))
    else {
        return Finding::no_plan(stop, cause);
    };
    let via = Setting::Via.to(problem.color_name(way));
    Finding::no_plan(
        stop,
        message![
            cause,
            "; ",
            via,
            " would open a way, if that color may be run with no work in it"
        ],
    )
}
