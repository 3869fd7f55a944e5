//! Gathers the units of a pick-up that the machine can do without stopping or being set anew.

use std::collections::BTreeSet;

use super::part::PickupPart;

/// For each member, how many stops must come before it in its part. Sorting by this lets designs
/// that do not wait for each other reach their stops together.
pub(super) fn stops_before(part: &PickupPart, stops: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut counts = vec![0; part.len()];
    for member in 0..part.len() {
        let after = |&earlier: &usize| counts[earlier] + u32::from(stops(part.nodes[earlier]));
        counts[member] = part.earlier[member].iter().map(after).max().unwrap_or(0);
    }
    counts
}

/// The members in an order that keeps to one setting for as long as the rules allow.
pub(super) fn by_setting(part: &PickupPart, setting: impl Fn(usize) -> u32) -> Vec<usize> {
    let mut waits: Vec<usize> = part.earlier.iter().map(Vec::len).collect();
    let with_setting = |member: usize| (setting(part.nodes[member]), member);
    let mut ready: BTreeSet<_> =
        (0..part.len()).filter(|&member| waits[member] == 0).map(with_setting).collect();
    let mut order = Vec::with_capacity(part.len());
    for first in 0..part.len() {
        // The first member that is left waits for nothing, so one that is not ready is done.
        let (held, _) = with_setting(first);
        if !ready.contains(&(held, first)) {
            continue;
        }
        while let Some(&(_, member)) = ready.range((held, 0)..=(held, usize::MAX)).next() {
            ready.remove(&(held, member));
            order.push(member);
            for &later in &part.later[member] {
                waits[later] -= 1;
                if waits[later] == 0 {
                    ready.insert(with_setting(later));
                }
            }
        }
    }
    order
}
