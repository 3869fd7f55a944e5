//! Gathers the units of a run that the machine can do without stopping or being set anew.

use std::collections::BTreeSet;

use super::run::Run;

/// For each member, how many stops must come before it in its run. Sorting by this lets designs
/// that do not wait for each other reach their stops together.
pub(super) fn stops_before(run: &Run, stops: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut counts = vec![0; run.len()];
    for member in 0..run.len() {
        let after = |&earlier: &usize| counts[earlier] + u32::from(stops(run.nodes[earlier]));
        counts[member] = run.earlier[member].iter().map(after).max().unwrap_or(0);
    }
    counts
}

/// The members in an order that keeps to one setting for as long as the rules allow.
pub(super) fn by_setting(run: &Run, setting: impl Fn(usize) -> u32) -> Vec<usize> {
    let mut waits: Vec<usize> = run.earlier.iter().map(Vec::len).collect();
    let with_setting = |member: usize| (setting(run.nodes[member]), member);
    let mut ready: BTreeSet<_> =
        (0..run.len()).filter(|&member| waits[member] == 0).map(with_setting).collect();
    let (mut order, mut is_done) = (Vec::with_capacity(run.len()), vec![false; run.len()]);
    // The first member that is left waits for nothing.
    for first in 0..run.len() {
        if is_done[first] {
            continue;
        }
        let (held, _) = with_setting(first);
        while let Some(&(_, member)) = ready.range((held, 0)..=(held, usize::MAX)).next() {
            ready.remove(&(held, member));
            is_done[member] = true;
            order.push(member);
            for &later in &run.later[member] {
                waits[later] -= 1;
                ready.extend((waits[later] == 0).then(|| with_setting(later)));
            }
        }
    }
    order
}
