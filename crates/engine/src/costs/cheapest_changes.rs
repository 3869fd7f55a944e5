//! The cheapest ways through a from-to table, by the algorithm of Floyd and Warshall.
//!
//! A search prices each change as its cheapest way, and the steps along it are put in at the end.

use std::sync::Arc;

use super::single_tool::ChangePrices;
use crate::price::{Price, UNREACHABLE};

const DIRECT: u32 = u32::MAX;

/// What a search holds for a from-to table: its prices for all colors and for those in use, and
/// the way of each change.
pub fn table_bytes(colors: usize) -> usize {
    colors * colors * (2 * size_of::<Price>() + size_of::<u32>())
}

pub struct CheapestChanges {
    colors: usize,
    /// A row for each color that is left. From a color to itself is still a change.
    prices: Arc<Vec<Price>>,
    by_way_of: Vec<u32>,
    /// No price in a row is higher. Most rows can be skipped once that has come down.
    dearest: Vec<Price>,
}

impl CheapestChanges {
    /// At first every change is direct.
    pub fn new(colors: usize, prices: Vec<Price>) -> Self {
        let (by_way_of, dearest) = (vec![DIRECT; prices.len()], vec![UNREACHABLE; colors]);
        Self { colors, prices: Arc::new(prices), by_way_of, dearest }
    }

    pub fn prices(&self) -> ChangePrices {
        ChangePrices::new(Arc::clone(&self.prices), self.colors)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&**self.prices) + size_of_val(&*self.by_way_of)
    }

    /// Lets ways lead through `middle` too. Returns the work done.
    pub fn allow(&mut self, middle: u32) -> u64 {
        let (colors, place) = (self.colors, middle as usize);
        let prices = Arc::make_mut(&mut self.prices);
        let onward = prices[place * colors..][..colors].to_vec();
        let others = onward.iter().enumerate().filter(|&(to, _)| to != place);
        let shortest_second_leg = others.map(|(_, &price)| price).min().unwrap_or(0);
        let rows = prices.chunks_mut(colors).zip(self.by_way_of.chunks_mut(colors));
        let mut work = colors as u64 * 2;
        for ((row, ways), dearest) in rows.zip(&mut self.dearest) {
            let first_leg = row[place];
            if first_leg + shortest_second_leg >= *dearest {
                continue;
            }
            *dearest = 0;
            for ((price, way), second_leg) in row.iter_mut().zip(ways).zip(&onward) {
                if first_leg + second_leg < *price {
                    (*price, *way) = (first_leg + second_leg, middle);
                }
                *dearest = (*dearest).max(*price);
            }
            work += colors as u64 / 2;
        }
        work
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
