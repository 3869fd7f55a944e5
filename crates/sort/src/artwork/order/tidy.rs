//! Among orders with as few pick-ups, looks for the one that splits least, and then moves least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fit::{fit, longest_rising};
use super::follow::follow;
use super::graph::{RuleGraph, places};
use super::price::Price;

/// How many nodes and rules the trials may visit in all: some milliseconds' worth.
const BUDGET: usize = 600_000;

/// The price, split shapes and moved nodes.
fn rank(graph: &RuleGraph, order: &[usize]) -> (Price, usize, usize) {
    let places = places(order);
    let pairs = (0..order.len()).filter(|&node| graph.nodes[node].unit.starts_pair);
    let splits = pairs.filter(|&node| places[node + 1] != places[node] + 1);
    (graph.price(order), splits.count(), order.len() - longest_rising(order.iter().copied()).len())
}

pub(crate) fn tidy(graph: &RuleGraph, order: Vec<usize>) -> Vec<usize> {
    let (mut pickups, starts) = (graph.pickups(&order), graph.starts(&order));
    let mut best = (rank(graph, &order), order);
    // Takes the order that fits the `other` pick-ups, if that is better.
    let mut offer = |other: &[u32], starts: &[usize], pickups: &mut Vec<u32>| {
        let fitted = fit(graph, other, starts).map(|order| (rank(graph, &order), order));
        let Some(better) = fitted.filter(|fitted| fitted.0 < best.0) else { return false };
        *pickups = graph.pickups(&better.1);
        best = better;
        true
    };
    let by_place = by_place_in_drawing(graph, &pickups, &starts);
    offer(&pickups.clone(), &starts, &mut pickups);
    let greedy = graph.pickups(&follow(graph, &graph.as_drawn()));
    for other in [by_place, greedy] {
        if other.len() <= pickups.len() {
            offer(&other, &[], &mut pickups);
        }
    }

    if graph.pricing.is_some() {
        // Pricing an order with slots takes too long for thousands of trials.
        return best.1;
    }

    // Move one pick-up, or two that a shape may span, or turn red, blue, red into blue, red, blue.
    let (mut trials, mut distance) = (BUDGET / (graph.size() + pickups.len() + 16), 1);
    while distance < pickups.len() && trials > 0 {
        let mut improved = false;
        let moves = (0..pickups.len()).flat_map(|from| (0..6).map(move |variant| (from, variant)));
        for (from, variant) in moves {
            let mut other = pickups.clone();
            let Some(window) = other.get_mut(from..=from + distance).filter(|_| trials > 0) else {
                break;
            };
            match variant {
                0 => window.rotate_left(1),
                1 if distance > 1 => window.rotate_right(1),
                2 if distance > 2 => window.rotate_left(2),
                3 if distance > 3 => window.rotate_right(2),
                4 if distance > 1 => {
                    window.rotate_left(1);
                    window[distance] = window[0];
                }
                5 if distance > 1 => {
                    window.rotate_right(1);
                    window[0] = window[distance];
                }
                _ => continue,
            }
            trials -= 1;
            improved |= offer(&other, &[], &mut pickups);
        }
        distance = if improved { 1 } else { distance + 1 };
    }
    best.1
}

/// The same pick-ups, as near as the rules allow to the order of their nodes' mean places.
fn by_place_in_drawing(graph: &RuleGraph, pickups: &[u32], starts: &[usize]) -> Vec<u32> {
    let (mut sums, mut later) = (vec![(0, 0); pickups.len()], vec![Vec::new(); pickups.len()]);
    let end = |node: usize| starts[node] + graph.nodes[node].changes();
    for (node, &start) in starts.iter().enumerate() {
        sums[start..=end(node)].iter_mut().for_each(|sum| *sum = (sum.0 + node, sum.1 + 1));
        (start..end(node)).for_each(|pickup| later[pickup].push(pickup + 1));
    }
    for (a, b) in graph.pairs().filter(|&(a, b)| end(a) != starts[b]) {
        later[end(a)].push(starts[b]);
    }
    let mut waiting = vec![0; pickups.len()];
    later.iter().flatten().for_each(|&pickup| waiting[pickup] += 1);
    let key = |pickup: usize| Reverse((sums[pickup].0 / sums[pickup].1, pickup));
    let mut ready: BinaryHeap<_> =
        (0..pickups.len()).filter(|&pickup| waiting[pickup] == 0).map(key).collect();
    let mut colors = Vec::new();
    while let Some(Reverse((_, pickup))) = ready.pop() {
        colors.push(pickups[pickup]);
        for &next in &later[pickup] {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                ready.push(key(next));
            }
        }
    }
    colors
}
