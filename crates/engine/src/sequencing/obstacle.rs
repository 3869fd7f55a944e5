//! Says why forbidden changes leave no plan, by the colors at fault.

use brushplan_core::{Finding, Stop};
use fixedbitset::FixedBitSet;

use super::problem::{START, Sequencing, Visit};
use crate::price::UNREACHABLE;

/// Each is about the change from one color to another.
#[derive(Clone, Copy)]
pub enum Obstacle {
    InPiece,
    AfterLoaded,
    AfterRule,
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
    } else {
        let mut pairs = needed.iter().copied().flat_map(pairs_from);
        pairs
            .find(|&[a, b]| is_cut_off(&[a, b]) && is_cut_off(&[b, a]))
            .map(|pair| (Obstacle::EitherWay, pair))
    }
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

/// `stop` is why the search ended, and the colors are given by name.
pub fn finding(stop: Stop, obstacle: Option<(Obstacle, [&str; 2])>) -> Finding {
    let cause = obstacle.map(|(obstacle, [from, to])| match obstacle {
        Obstacle::InPiece => format!("a piece that stays whole needs the forbidden change from {from:?} to {to:?}"),
        Obstacle::AfterLoaded => format!("every way from the loaded {from:?} to {to:?} has a forbidden change"),
        Obstacle::AfterRule => {
            format!("a task in {to:?} waits for one in {from:?}, but every way from {from:?} to {to:?} has a forbidden change")
        }
        Obstacle::EitherWay => format!("every way between {from:?} and {to:?} has a forbidden change"),
        Obstacle::InBestOrder => format!("the nearest order that was found needs the forbidden change from {from:?} to {to:?}"),
    });
    Finding::no_plan(
        stop,
        &cause.unwrap_or_else(|| "every order that was tried has a forbidden change".into()),
    )
}
