//! Chooses the colors of either-or tasks for a given order, as a shortest path.

use super::problem::{Hand, Sequencing, Visit};
use crate::price::{Price, UNREACHABLE};

/// The cheapest way found to do a visit in one of its colors.
#[derive(Clone, Copy)]
struct Way {
    price: Price,
    hand: Hand,
    color: u32,
    /// The way of the visit before.
    parent: usize,
}

/// Gives `order` its cheapest colors, but for what strict rules add. Returns the work done.
pub fn choose_colors(problem: &Sequencing, order: &mut [Visit]) -> u64 {
    let mut ways = vec![Way { price: 0, hand: Hand::EMPTY, color: 0, parent: 0 }];
    let (mut last, mut work) = (0..1, 0);
    let penalty = problem.penalty();
    for &Visit { item, .. } in order.iter() {
        for &color in problem.colors_of(item) {
            let price_after = |way: &Way| {
                let price = if way.hand.is_idle && way.hand.color != color {
                    UNREACHABLE
                } else {
                    problem.link(way.hand.color, color)
                };
                // A forbidden change is only dear here, so that the fewest of them are chosen.
                way.price + if price < UNREACHABLE { price } else { penalty }
            };
            let prices = last.clone().map(|parent| (price_after(&ways[parent]), parent));
            let (price, parent) = prices.min().expect("every item has a color");
            let (_, hand) = problem.enter(ways[parent].hand, Visit { item, color }, false);
            ways.push(Way { price, hand, color, parent });
            work += last.len() as u64 * 2 + 8;
        }
        last = last.end..ways.len();
    }
    let mut at = last.min_by_key(|&at| (ways[at].hand.is_idle, ways[at].price)).unwrap_or(0);
    for visit in order.iter_mut().rev() {
        (visit.color, at) = (ways[at].color, ways[at].parent);
    }
    work
}
