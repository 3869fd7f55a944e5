//! Arranges the units inside each pick-up, where their order costs no pick-up.
//!
//! `gather` saves stops and changes of setting, `route` shortens the way, and `apart` separates
//! neighbours that the format cannot have. Each moves units only inside a `part`, and within its
//! rules, so the pick-ups and the rules stay as they were.

mod apart;
mod gather;
mod part;
mod route;
#[cfg(test)]
mod tests;

use brushplan_core::{Finding, Setting};

use super::order::RuleGraph;
use super::{Format, Monitor};
use part::{PickupPart, parts};
use route::Route;
pub(super) use route::travel_mm;

/// Parts up to this long are routed again once it is known where the next one starts.
const SHORT_PART: usize = 64;
/// Shorter travel is suggested if it saves both this share of the way and this length.
const MUCH_SHARE: f64 = 1.0 / 3.0;
const MUCH_MM: f64 = 300.0;

/// `order` with few stops and changes of setting, with a short way if it is to `travel`, and if it
/// can be helped with no neighbours that clash in the `format`.
pub(super) fn arranged(
    graph: &RuleGraph,
    mut order: Vec<usize>,
    format: &impl Format,
    travel: bool,
    monitor: &Monitor,
) -> Vec<usize> {
    let stops_before = gather(graph, &mut order);
    if travel {
        order = shortened(graph, order, &stops_before, monitor);
    }
    if format.may_clash() {
        // Moves inside a part do not change which units of other colors come first.
        let unit = |node: usize| graph.nodes[node].number as usize;
        let mut places = vec![0; graph.artwork.units.len()];
        order.iter().enumerate().for_each(|(place, &node)| places[unit(node)] = place);
        let clash = |a, b| format.clashes(graph.artwork, [unit(a), unit(b)], &places);
        for part in gathered_parts(graph, &order, &stops_before) {
            apart::separate(&part, &mut order, &clash);
        }
    }
    order
}

/// A hint to shorten the travel, if going to the nearest unit each time would save much.
pub(super) fn travel_hint(graph: &RuleGraph, order: &[usize]) -> Option<Finding> {
    let now = travel_mm(graph, order);
    if now < MUCH_MM {
        return None;
    }
    let mut nearest = order.to_vec();
    let stops_before = gather(graph, &mut nearest);
    for part in gathered_parts(graph, &nearest, &stops_before) {
        part.put(Route::new(graph, &part, &nearest, false).nearest_first(), &mut nearest);
    }
    let then = travel_mm(graph, &nearest);
    let effect = format!("would shorten the travel to about {then:.0} mm");
    let saves_much = now - then >= MUCH_MM.max(MUCH_SHARE * now);
    saves_much.then(|| Finding::hint(Setting::Travel, effect, None))
}

/// Sorts each pick-up by the stops that must come first, which it returns, and then by setting.
fn gather(graph: &RuleGraph, order: &mut [usize]) -> Vec<u32> {
    let mut stops_before = vec![0; order.len()];
    if graph.nodes.iter().any(|node| node.unit.stops) {
        for part in parts(graph, order, |_| ()) {
            let counts = gather::stops_before(&part, |node| graph.nodes[node].unit.stops);
            part.nodes.iter().zip(counts).for_each(|(&node, count)| stops_before[node] = count);
            order[part.places].sort_by_key(|&node| stops_before[node]);
        }
    }
    if graph.nodes.iter().any(|node| node.unit.setting != 0) {
        for part in parts(graph, order, |node| stops_before[node]) {
            part.put(gather::by_setting(&part, |node| graph.nodes[node].unit.setting), order);
        }
    }
    stops_before
}

fn shortened(graph: &RuleGraph, given: Vec<usize>, stops: &[u32], monitor: &Monitor) -> Vec<usize> {
    let route_each = |mut order: Vec<usize>, goes_on: bool, longest: usize| {
        for part in gathered_parts(graph, &order, stops).iter().filter(|it| it.len() <= longest) {
            part.put(Route::new(graph, part, &order, goes_on).shortened(monitor), &mut order);
        }
        order
    };
    let order = route_each(route_each(given.clone(), false, usize::MAX), true, SHORT_PART);
    // A part that may end anywhere can end far from the next. Between fixed ends, none loses.
    let is_shorter = travel_mm(graph, &order) < travel_mm(graph, &given);
    if is_shorter { order } else { route_each(given, true, usize::MAX) }
}

/// The parts that share their stops and their setting. Halves of a shape that stand together are
/// in none, since moving one would split the shape.
fn gathered_parts(graph: &RuleGraph, order: &[usize], stops_before: &[u32]) -> Vec<PickupPart> {
    let mut alone = vec![None; order.len()];
    for pair in order.windows(2) {
        if graph.nodes[pair[0]].unit.starts_pair && pair[0] + 1 == pair[1] {
            pair.iter().for_each(|&node| alone[node] = Some(node));
        }
    }
    parts(graph, order, |node| (stops_before[node], graph.nodes[node].unit.setting, alone[node]))
}
