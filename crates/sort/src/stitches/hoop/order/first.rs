//! Divides an order by filling one hoop after another.

use std::cmp::Reverse;

use super::judge::Judge;
use super::lot::{Division, Lot};

/// The work that one way of filling may take before it is given up.
const MOST_WORK: u64 = 100_000_000;

/// Each hoop takes the copies in the order of the files, until the next does not fit. There is no
/// answer if the job is cancelled.
pub(super) fn in_order_given(judge: &mut Judge, copies: &[usize]) -> Option<Division> {
    let (mut division, mut lot) = (Division::default(), Lot::default());
    for (design, &count) in copies.iter().enumerate() {
        let mut left = count;
        while left > 0 {
            if judge.is_cancelled() {
                return None;
            }
            let fitting = judge.room_for(&lot, design, left);
            (lot, left) = (lot.with(design, fitting), left - fitting);
            if left > 0 {
                division.add(std::mem::take(&mut lot), 1);
            }
        }
    }
    division.add(lot, 1);
    Some(division)
}

/// The best of `given` and a few other ways to fill the hoops.
pub(super) fn best(judge: &mut Judge, copies: &[usize], given: &Division) -> Division {
    let sizes = &judge.batch.sizes;
    let largest_first = |key: &dyn Fn(usize) -> u64| {
        let mut designs = Vec::from_iter(0..copies.len());
        designs.sort_by_key(|&design| Reverse(key(design)));
        designs
    };
    let by_area = largest_first(&|design| judge.area(design));
    let by_height = largest_first(&|design| sizes[design].y as u64);
    let by_width = largest_first(&|design| sizes[design].x as u64);
    let mut best = (judge.score(given), given.clone());
    for (designs, by_threads) in
        [(&by_area, true), (&by_area, false), (&by_height, false), (&by_width, false)]
    {
        let Some(division) = filled(judge, copies, designs, by_threads) else { continue };
        let score = judge.score(&division);
        if score < best.0 {
            best = (score, division);
        }
    }
    best.1
}

/// Fills each hoop from the first of the `designs` on, and repeats it while the copies last. If it
/// goes `by_threads`, the design that adds the fewest threads is tried next.
fn filled(
    judge: &mut Judge,
    copies: &[usize],
    designs: &[usize],
    by_threads: bool,
) -> Option<Division> {
    let end = judge.work + MOST_WORK;
    let (mut division, mut left) = (Division::default(), copies.to_vec());
    loop {
        let mut untried = Vec::from_iter(designs.iter().rev().copied().filter(|&it| left[it] > 0));
        let mut lot = Lot::default();
        while let Some(design) = untried.pop() {
            if judge.work > end || judge.is_cancelled() {
                return None;
            }
            let count = judge.room_for(&lot, design, left[design]);
            lot = lot.with(design, count);
            if by_threads && count > 0 {
                untried.retain(|&other| Some(judge.area(other)) <= judge.spare_area(&lot));
                untried.sort_by_cached_key(|&other| {
                    let together = judge.threads(&lot.clone().with(other, 1));
                    let alone = judge.threads(&Lot::default().with(other, 1));
                    (Reverse(together), alone, judge.area(other))
                });
            }
        }
        let repeats = lot.entries().iter().map(|&(design, count)| left[design] / count);
        let Some(times) = repeats.min() else { return Some(division) };
        lot.entries().iter().for_each(|&(design, count)| left[design] -= count * times);
        division.add(lot, times);
    }
}
