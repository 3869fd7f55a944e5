//! The hoops and threads that an order takes at least, however the designs' boxes are laid out.
//!
//! **Hoops.** Add the gap to each side of every box and of the hoop. Then map each width, and each
//! height, by a function under which lengths that fit side by side still do. Boxes that fit in a
//! hoop then cover no more than its area (Fekete and Schepers). The function for `k` rounds a
//! length down to whole parts of `k + 1`, and counts each part as one of `k`. For unturned boxes of
//! one size the bound is exact. A box that may turn counts the lesser of its two ways.
//!
//! **Threads.** If some designs each put a thread on the machine `n` times, then so does every hoop
//! that holds one of them. So the thread counts an `n`th time for each hoop that they need.

use std::collections::BTreeMap;

use super::judge::Judge;
use super::lot::Lot;
use crate::stitches::design::Point;

/// How many ways of rounding are tried along each side.
const MOST_ROUNDINGS: usize = 12;

/// The area of each design and of the hoop, under one pair of functions.
struct Scale {
    designs: Vec<u64>,
    hoop: u64,
}

pub(super) struct Bounds {
    scales: Vec<Scale>,
}

impl Bounds {
    pub fn new(judge: &Judge) -> Self {
        let [plain, wide] = judge.spacing.gaps;
        let mut scales = scales(judge, plain, |_| true);
        if wide > plain && judge.batch.has_applique() {
            scales.extend(self::scales(judge, wide, |design| judge.batch.is_applique(design)));
        }
        Self { scales }
    }

    pub fn hoops(&self, lot: &Lot) -> usize {
        let hoops = |scale: &Scale| {
            let area = |it: &(usize, usize)| u128::from(scale.designs[it.0]) * it.1 as u128;
            lot.entries().iter().map(area).sum::<u128>().div_ceil(scale.hoop.into()) as usize
        };
        self.scales.iter().map(hoops).max().unwrap_or(0).max(usize::from(!lot.is_empty()))
    }

    /// It holds for a machine that starts each hoop with no thread on it.
    pub fn threads(&self, judge: &Judge, order: &Lot) -> usize {
        let mut users: BTreeMap<(usize, usize), Lot> = BTreeMap::new();
        for &(design, copies) in order.entries() {
            for &(thread, uses) in &judge.words.needs[design] {
                for nth in 0..uses {
                    let lot = users.entry((thread, nth)).or_default();
                    *lot = std::mem::take(lot).with(design, copies);
                }
            }
        }
        users.values().map(|lot| self.hoops(lot)).sum()
    }
}

/// Only the designs that `count` have an area.
fn scales(judge: &Judge, gap: i32, counts: impl Fn(usize) -> bool) -> Vec<Scale> {
    let padded = |size: Point| [size.x, size.y].map(|side| (side + gap) as u64);
    let hoop = padded(judge.batch.field);
    let ways_to_lie = |&size: &Point| {
        let [width, height] = padded(size);
        let turned = judge.spacing.may_turn.then_some([height, width]);
        let ways = [[width, height]].into_iter().chain(turned);
        Vec::from_iter(ways.filter(|way| way[0] <= hoop[0] && way[1] <= hoop[1]))
    };
    let designs = Vec::from_iter(judge.batch.sizes.iter().map(ways_to_lie));
    let [across, down] = [0, 1].map(|axis| {
        let in_a_row = designs.iter().flatten().map(|way| hoop[axis] / way[axis].max(1));
        let mut parts = Vec::from_iter((0..=3).chain(in_a_row));
        parts.sort_unstable();
        parts.dedup();
        parts.truncate(MOST_ROUNDINGS);
        parts
    });
    let scale = |parts: [u64; 2]| {
        let area = |way: &[u64; 2]| {
            rounded(way[0], hoop[0], parts[0]) * rounded(way[1], hoop[1], parts[1])
        };
        let least = |(design, ways): (usize, &Vec<[u64; 2]>)| {
            ways.iter().map(area).min().filter(|_| counts(design)).unwrap_or(0)
        };
        Scale { designs: designs.iter().enumerate().map(least).collect(), hoop: area(&hoop) }
    };
    across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y])).map(scale).collect()
}

/// The function for `k`, times `k` so that it is a whole number. For 0 it is the length itself.
fn rounded(length: u64, whole: u64, k: u64) -> u64 {
    match (k + 1) * length {
        _ if k == 0 => length,
        scaled if scaled % whole == 0 => length * k,
        scaled => scaled / whole * whole,
    }
}
