//! The cheapest ways through a from-to table.
//!
//! The search prices each change as its cheapest way, and the steps along it are put in at the end.
//! That loses no plan, and makes sure that leaving out a pick-up never raises a price.

use std::sync::Arc;

use crate::price::{Price, UNREACHABLE};

const DIRECT: u32 = u32::MAX;

pub struct CheapestChanges {
    colors: usize,
    /// A row for each color that is left. From a color to itself is still a change.
    pub prices: Arc<Vec<Price>>,
    by_way_of: Vec<u32>,
}

impl CheapestChanges {
    /// The algorithm of Floyd and Warshall.
    pub fn new(colors: usize, mut prices: Vec<Price>) -> Self {
        let mut by_way_of = vec![DIRECT; prices.len()];
        // No price in a row is higher. Most rows can be skipped once that has come down.
        let mut dearest = vec![UNREACHABLE; colors];
        for middle in 0..colors {
            let onward = prices[middle * colors..][..colors].to_vec();
            let others = onward.iter().enumerate().filter(|&(to, _)| to != middle);
            let shortest_second_leg = others.map(|(_, &price)| price).min().unwrap_or(0);
            let rows = prices.chunks_mut(colors).zip(by_way_of.chunks_mut(colors));
            for ((row, ways), dearest) in rows.zip(&mut dearest) {
                let first_leg = row[middle];
                if first_leg + shortest_second_leg >= *dearest {
                    continue;
                }
                *dearest = 0;
                for ((price, way), second_leg) in row.iter_mut().zip(ways).zip(&onward) {
                    if first_leg + second_leg < *price {
                        (*price, *way) = (first_leg + second_leg, middle as u32);
                    }
                    *dearest = (*dearest).max(*price);
                }
            }
        }
        Self { colors, prices: Arc::new(prices), by_way_of }
    }

    /// Visits the colors between `from` and `to`, in order.
    pub fn between(&self, from: u32, to: u32, visit: &mut impl FnMut(u32)) {
        let middle = self.by_way_of[from as usize * self.colors + to as usize];
        if middle != DIRECT {
            self.between(from, middle, visit);
            visit(middle);
            self.between(middle, to, visit);
        }
    }
}
