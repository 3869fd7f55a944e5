//! Does away with one hoop at a time.
//!
//! The copies of the emptiest hoop wait in a pool. The heaviest goes into another hoop, and pushes
//! out the lightest copies that make room for it. A design weighs its area at first, and more each
//! time that it finds no free place, so the search does not go round in a circle.

use fastrand::Rng;

use super::judge::Judge;
use super::lot::{Division, Lot};

/// A small order is given up after this many tries for each of its designs.
const TRIES_PER_DESIGN: usize = 200;

/// A division with no more hoops than `division`, and no fewer than `bound`, for so much `work`.
pub(super) fn search(
    judge: &mut Judge,
    mut division: Division,
    bound: usize,
    work: u64,
) -> Division {
    let (end, mut random) = (judge.work + work, Rng::with_seed(1));
    while division.hoops() > bound {
        let (open, mut rest) = division.open();
        let Some(fewer) = without_emptiest(judge, open, end, &mut random) else { break };
        fewer.into_iter().for_each(|lot| rest.add(lot, 1));
        division = rest;
    }
    division
}

fn without_emptiest(
    judge: &mut Judge,
    mut hoops: Vec<Lot>,
    end: u64,
    random: &mut Rng,
) -> Option<Vec<Lot>> {
    let emptiest = (0..hoops.len()).max_by_key(|&hoop| judge.spare_area(&hoops[hoop]))?;
    let mut pool = hoops.swap_remove(emptiest);
    let mut weights = Vec::from_iter((0..judge.batch.sizes.len()).map(|design| judge.area(design)));
    for _ in 0..TRIES_PER_DESIGN * weights.len() {
        let Some(design) = pool.designs().max_by_key(|&design| weights[design]) else { break };
        let incoming = Lot::default().with(design, 1);
        let mut ways = Vec::new();
        for (hoop, lot) in hoops.iter().enumerate() {
            let lacking = judge.area(design).saturating_sub(judge.spare_area(lot)?);
            for outgoing in up_to_two(lot, design) {
                judge.work += 10;
                let copies = outgoing.iter().flatten();
                if copies.clone().map(|&it| judge.area(it)).sum::<u64>() >= lacking {
                    let weight: u64 = copies.map(|&it| weights[it]).sum();
                    ways.push((weight, random.u32(..), hoop, outgoing));
                }
            }
        }
        judge.work += 20 * ways.len() as u64;
        ways.sort_unstable();
        for (_, _, hoop, outgoing) in ways {
            if !judge.may_work_until(end) {
                return None;
            }
            let outgoing =
                outgoing.iter().flatten().fold(Lot::default(), |lot, &it| lot.with(it, 1));
            let changed = hoops[hoop].exchanged(&outgoing, &incoming);
            if judge.fits(&changed) {
                (hoops[hoop], pool) = (changed, pool.exchanged(&incoming, &outgoing));
                break;
            }
        }
        weights[design] += judge.area(design) / 8 + 1;
        if !judge.may_work_until(end) {
            break;
        }
    }
    pool.is_empty().then_some(hoops)
}

/// Each way to take up to two copies out of `lot`, other than those of the design that `stays`.
fn up_to_two(lot: &Lot, stays: usize) -> Vec<[Option<usize>; 2]> {
    let others = Vec::from_iter(lot.entries().iter().filter(|entry| entry.0 != stays));
    let mut ways = vec![[None, None]];
    for (place, &&(first, count)) in others.iter().enumerate() {
        ways.push([Some(first), None]);
        let seconds = &others[place + usize::from(count == 1)..];
        ways.extend(seconds.iter().map(|second| [Some(first), Some(second.0)]));
    }
    ways
}
