//! Finds where a machine with several needles must be told to stop for fabric.
//!
//! A machine with one needle stops at each change of thread, and designs rely on that.

use std::collections::BTreeSet;

use super::Sewing;
use super::thread::Sewn;
use crate::artwork::{Artwork, Order};
use crate::svg::source::{Element, is_shape};

/// The tasks that get a stop after them in `order`, and the clones inside which one is missing.
///
/// A stop goes at the first change of thread after a fabric step, and at the last one before a
/// step that is sewn round earlier work, as where a backing is laid.
pub(super) fn fabric_stops<'a>(
    sewing: &Sewing<'a>,
    tasks: &[Sewn<'_, 'a>],
    artwork: &Artwork,
    order: &Order,
) -> (Vec<usize>, Vec<Element<'a>>) {
    let sewn = order.pickups.concat();
    // For each task, its place among those that are sewn, and the places of its pick-up.
    let mut places = vec![(0, 0..0); sewn.len()];
    let mut pickup = 0..0;
    for own in &order.pickups {
        pickup = pickup.end..pickup.end + own.len();
        pickup.clone().for_each(|place| places[sewn[place]] = (place, pickup.clone()));
    }
    let owner = |place: usize| tasks[sewn[place]].0.owner;
    let mut stops = BTreeSet::new();
    let mut missed = BTreeSet::new();
    for &(earlier, later) in &artwork.color_stops {
        let ((from, first_pickup), (to, last_pickup)) = (&places[earlier], &places[later]);
        let mut changes = Vec::new();
        if sewing.fabric.ends.contains(&earlier) {
            changes.push(first_pickup.end);
        }
        if sewing.fabric.starts.binary_search(&later).is_ok() {
            changes.push(last_pickup.start);
        }
        for change in changes {
            // A stop follows a whole object, and the thread may change between fill and stroke.
            let near = [change.wrapping_sub(1), change.wrapping_sub(2), change];
            let can_stop = |&at: &usize| (*from..*to).contains(&at) && owner(at) != owner(at + 1);
            match near.into_iter().find(can_stop) {
                Some(at) if is_shape(owner(at)) && sewing.stops_after(owner(at)) => {}
                Some(at) => stops.extend([sewn[at]]),
                None => missed.extend([owner(change.min(*to))]),
            }
        }
    }
    (stops.into_iter().collect(), missed.into_iter().collect())
}
