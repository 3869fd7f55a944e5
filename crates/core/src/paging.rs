//! The cheapest use of a machine's slots for a given row of colors.
//!
//! Between two uses a color either *stays* in its slot, which saves a load, or leaves. Each step
//! needs one slot for its own color, so at most `slots - 1` stays may pass over it.
//!
//! With equal costs it is best to take out the color that is needed last (Belady's rule). Otherwise
//! the best stays are a flow of least cost: `slots - 1` units run along the steps, and each may
//! take a stay as a short cut that earns its color's cost.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::problem::{ColorId, Cost};

/// Past this many steps times slots, Belady's rule serves for unequal costs too.
const MOST_FLOW_WORK: usize = 1 << 22;
const NEVER: usize = usize::MAX;

/// The longest row, with the colors loaded before it, for which the slots are surely the best.
pub fn most_exact_steps(slots: usize) -> usize {
    MOST_FLOW_WORK / slots
}

/// The slot of each step, from 1. `loaded` fills the first slots at the start.
pub fn best_slots(
    word: &[ColorId],
    slots: usize,
    loaded: &[ColorId],
    costs: &[Cost],
) -> Vec<usize> {
    // Loading the first colors is as if they were the first steps.
    let uses: Vec<usize> = loaded.iter().chain(word).map(|color| color.index()).collect();
    let (mut next_use, mut upcoming) = (vec![NEVER; uses.len()], vec![NEVER; costs.len()]);
    for (step, &color) in uses.iter().enumerate().rev() {
        next_use[step] = std::mem::replace(&mut upcoming[color], step);
    }
    let is_unequal = uses.iter().any(|&color| costs[color] != costs[uses[0]]);
    let mut stays = vec![true; uses.len()];
    if is_unequal && slots < costs.len() && uses.len() <= most_exact_steps(slots) {
        stays = best_stays(&next_use, slots - 1, |step| costs[uses[step]].0 as i128);
    }

    // The colors on the machine, the next to leave last.
    let mut held: BTreeSet<(bool, usize, usize)> = BTreeSet::new();
    let mut place_of = vec![None; costs.len()];
    let mut slot_of = Vec::with_capacity(uses.len());
    for (step, &color) in uses.iter().enumerate() {
        let slot = match place_of[color] {
            Some((slot, key)) => {
                held.remove(&key);
                slot
            }
            None if held.len() < slots => held.len() + 1,
            None => {
                let leaving = held.pop_last().and_then(|(.., color)| place_of[color].take());
                leaving.expect("a full machine holds a color").0
            }
        };
        let key = (!stays[step] || next_use[step] == NEVER, next_use[step], color);
        held.insert(key);
        place_of[color] = Some((slot, key));
        slot_of.push(slot);
    }
    slot_of.split_off(loaded.len())
}

/// For each step, whether its color stays until its next use.
///
/// Node `i` lies just before step `i`, so the stay after step `i` leads from node `i + 1` to the
/// node of the next use. Each unit takes the shortest path that the others leave.
fn best_stays(next_use: &[usize], units: usize, saving: impl Fn(usize) -> i128) -> Vec<bool> {
    let nodes = next_use.len() + 1;
    let mut stays: Vec<bool> = (1..).zip(next_use).map(|(next, &used)| next == used).collect();
    let mut last_use = vec![NEVER; nodes];
    for (step, &next) in next_use.iter().enumerate().filter(|&(_, &next)| next != NEVER) {
        last_use[next] = if stays[step] { NEVER } else { step };
    }
    // Potentials keep the lengths of arcs from being negative. They start as plain distances.
    let mut potential = vec![0i128; nodes];
    for node in 1..nodes {
        let step = last_use[node];
        let by_stay = if step == NEVER { 0 } else { potential[step + 1] - saving(step) };
        potential[node] = potential[node - 1].min(by_stay);
    }
    let mut idle = vec![0u32; nodes];
    for _ in 0..units {
        let (mut distance, mut came) = (vec![i128::MAX; nodes], vec![(0, None); nodes]);
        let mut nearest = BinaryHeap::from([Reverse((0, 0))]);
        // Most arcs have no length, and the nodes that they reach can skip the heap.
        let mut as_near = Vec::new();
        distance[0] = 0;
        while let Some(Reverse((far, node))) = as_near.pop().or_else(|| nearest.pop()) {
            if far > distance[node] {
                continue;
            }
            let (before, earlier) = (node.wrapping_sub(1), last_use[node]);
            let arcs = [
                (node + 1 < nodes).then(|| (node + 1, 0, None)),
                (node > 0 && idle[before] > 0).then_some((before, 0, None)),
                (node > 0 && next_use[before] != NEVER && !stays[before])
                    .then(|| (next_use[before], -saving(before), Some(before))),
                (earlier != NEVER && stays[earlier])
                    .then(|| (earlier + 1, saving(earlier), Some(earlier))),
            ];
            for (to, length, stay) in arcs.into_iter().flatten() {
                let further = far + length + potential[node] - potential[to];
                if further < distance[to] {
                    (distance[to], came[to]) = (further, (node, stay));
                    let entry = Reverse((further, to));
                    if further == far { as_near.push(entry) } else { nearest.push(entry) }
                }
            }
        }
        potential.iter_mut().zip(distance).for_each(|(potential, far)| *potential += far);
        // No later unit finds a shorter path, so none saves anything either.
        if potential[nodes - 1] >= 0 {
            break;
        }
        let mut node = nodes - 1;
        while node > 0 {
            match came[node] {
                (_, Some(step)) => stays[step] = !stays[step],
                (from, None) if from < node => idle[from] += 1,
                (_, None) => idle[node] -= 1,
            }
            node = came[node].0;
        }
    }
    stays
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every slot for every load.
    fn cheapest(word: &[ColorId], held: &mut [Option<ColorId>], costs: &[Cost]) -> Cost {
        let Some((&color, rest)) = word.split_first() else { return Cost::ZERO };
        if held.contains(&Some(color)) {
            return cheapest(rest, held, costs);
        }
        let in_slot = |slot: usize| {
            let mut held = held.to_vec();
            held[slot] = Some(color);
            cheapest(rest, &mut held, costs)
        };
        costs[color.index()] + (0..held.len()).map(in_slot).min().unwrap()
    }

    #[test]
    fn no_other_use_of_the_slots_is_cheaper() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1500 {
            let (slots, dearest) = (random.u32(1..=4), random.u32(1..12));
            let costs: Vec<Cost> = (0..6).map(|_| random.u32(0..=dearest).into()).collect();
            let loaded: Vec<ColorId> = (0..random.u32(0..=slots)).map(ColorId).collect();
            let word: Vec<_> = (0..random.u32(0..13)).map(|_| ColorId(random.u32(0..6))).collect();
            let mut held: Vec<_> = (0..slots as usize).map(|at| loaded.get(at).copied()).collect();
            let best = cheapest(&word, &mut held, &costs);
            let chosen = word.iter().zip(best_slots(&word, slots as usize, &loaded, &costs));
            let loads = chosen.filter(|&(&c, slot)| held[slot - 1].replace(c) != Some(c));
            assert_eq!(loads.map(|(color, _)| costs[color.index()]).sum::<Cost>(), best);
        }
    }
}
