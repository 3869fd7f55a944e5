//! Chooses groups that share no color, so that their needs add up to as much as possible.

use std::cmp::Reverse;

use super::Group;

/// The search for a better choice than the greedy one ends after looking at this many groups.
const MOST_STEPS: u32 = 200_000;

/// The places in `groups` of the best choice found. It ends early at a gain of `enough`.
pub(super) fn pack(groups: &[Group], colors: usize, enough: usize) -> Vec<usize> {
    // Greedy order: the most gain for each color used up, and then the easiest to read.
    let mut order: Vec<usize> = (0..groups.len()).collect();
    order.sort_by_key(|&place| {
        let group = &groups[place];
        (Reverse(6 * group.gain / group.colors.len()), group.colors.len(), group.orders.len())
    });
    let mut is_taken = vec![false; colors];
    let mark = |is_taken: &mut [bool], group: &Group, mark: bool| {
        group.colors.iter().for_each(|color| is_taken[color.index()] = mark)
    };
    // The chosen groups, as places in `order`.
    let (mut chosen, mut gain) = (Vec::new(), 0);
    let (mut best, mut best_gain) = (Vec::new(), 0);
    let (mut next, mut steps) = (0, 0u32);
    loop {
        for (rank, &place) in order.iter().enumerate().skip(next) {
            let group = &groups[place];
            steps = steps.saturating_add(1);
            if group.colors.iter().all(|color| !is_taken[color.index()]) {
                mark(&mut is_taken, group, true);
                chosen.push(rank);
                gain += group.gain;
            }
        }
        if gain > best_gain {
            (best, best_gain) = (chosen.iter().map(|&rank| order[rank]).collect(), gain);
        }
        let Some(last) = chosen.pop().filter(|_| best_gain < enough && steps < MOST_STEPS) else {
            return best;
        };
        mark(&mut is_taken, &groups[order[last]], false);
        gain -= groups[order[last]].gain;
        next = last + 1;
    }
}
