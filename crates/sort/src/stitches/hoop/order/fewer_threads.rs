//! Exchanges copies between hoops, so that designs with the same threads come together.
//!
//! An exchange that adds threads is sometimes taken too, less and less often, so that the search
//! can leave a division that no single exchange improves.

use fastrand::Rng;

use super::judge::Judge;
use super::lot::{Division, Lot};

/// An order gets this much work for each pair of places that a design has in a hoop, up to a limit.
const WORK_PER_PAIR: u64 = 200_000;
const MOST_WORK: u64 = 400_000_000;
/// At the start, how many in a thousand of the exchanges that add one thread are taken.
const FIRST_CHANCE: u64 = 200;

/// A division with no more hoops or threads than `division`. None has fewer threads than `bound`.
pub(super) fn search(judge: &mut Judge, division: Division, bound: usize) -> Division {
    let (mut hoops, _) = division.open();
    let mut threads = Vec::from_iter(hoops.iter().map(|lot| judge.threads(lot)));
    let places: u64 = hoops.iter().map(|lot| lot.entries().len() as u64).sum();
    let work = (WORK_PER_PAIR * places * places).min(MOST_WORK);
    let (end, mut random) = (judge.work + work, Rng::with_seed(1));
    let mut best = (judge.score(&division), division.clone());
    let (mut total, mut present) = (best.0.1, division);
    while hoops.len() > 1 && best.0.1 > bound && judge.may_work_until(end) {
        let chance = (FIRST_CHANCE * (end - judge.work) / work) as u32;
        judge.work += 100;
        let pair = [(); 2].map(|()| below(hoops.len(), &mut random));
        let Some(new) = exchange(&hoops, pair, &mut random) else { continue };
        if new.iter().any(|lot| judge.spare_area(lot).is_none()) {
            continue;
        }
        let new_threads = new.each_ref().map(|lot| judge.threads(lot));
        let new_total =
            total + new_threads[0] + new_threads[1] - threads[pair[0]] - threads[pair[1]];
        let empties_a_hoop = new.iter().any(Lot::is_empty);
        let splits_a_file = pair.iter().any(|&hoop| present.0[&hoops[hoop]] > 1);
        let harm = (new_total + usize::from(splits_a_file)).saturating_sub(total);
        let is_wanted = empties_a_hoop || (0..harm).all(|_| random.u32(..1000) < chance);
        if !is_wanted || !new.iter().all(|lot| judge.fits(lot)) {
            continue;
        }
        for ((hoop, lot), count) in pair.into_iter().zip(new).zip(new_threads) {
            present.remove(&hoops[hoop]);
            present.add(lot.clone(), 1);
            (hoops[hoop], threads[hoop]) = (lot, count);
        }
        total = new_total;
        if let Some(empty) = pair.into_iter().find(|&hoop| hoops[hoop].is_empty()) {
            hoops.swap_remove(empty);
            threads.swap_remove(empty);
        }
        let score = (present.hoops(), total, present.0.len());
        if score < best.0 {
            best = (score, present.clone());
        }
    }
    best.1
}

/// It draws 32 bits on every machine, so that all of them give the same hoops.
fn below(count: usize, random: &mut Rng) -> usize {
    random.u32(..count as u32) as usize
}

/// A `pair` of hoops after some copies have changed places, unless that changes nothing.
fn exchange(hoops: &[Lot], pair: [usize; 2], random: &mut Rng) -> Option<[Lot; 2]> {
    let [first, second] = pair.map(|hoop| &hoops[hoop]);
    let draws = [[1, 0], [1, 1], [1, 1], [1, 1], [2, 1], [2, 2]][below(6, random)];
    let (given, taken) = (some_of(first, draws[0], random), some_of(second, draws[1], random));
    (pair[0] != pair[1] && given != taken)
        .then(|| [first.exchanged(&given, &taken), second.exchanged(&taken, &given)])
}

/// Copies of up to so many of the designs in `lot`.
fn some_of(lot: &Lot, draws: usize, random: &mut Rng) -> Lot {
    let mut some = Lot::default();
    for _ in 0..draws {
        let (design, count) = lot.entries()[below(lot.entries().len(), random)];
        // Threads are saved only when the last copy of a design leaves.
        let count = if below(2, random) == 0 { count } else { 1 + below(count, random) };
        if some.designs().all(|other| other != design) {
            some = some.with(design, count);
        }
    }
    some
}
