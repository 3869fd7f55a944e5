//! Counts the pick-ups of each color that the tasks left still need.
//!
//! **Claim.** Apart from those in the middle of a piece, a color needs at least as many pick-ups as
//! (a) it has tiers left, (b) pieces left end with it, and (c) pieces left start with it, less one
//! if it is in hand.
//!
//! **Proof.** The first is the [per-color bound](crate::color_bound). A piece's last color
//! begins a pick-up and its first color ends one, and no pick-up begins or ends twice.
//!
//! A pick-up that a piece begins is paid for with the piece. Each other costs at least the cheapest
//! way in to its color.

use crate::alphabet::Alphabet;
use crate::color_bound::Tiers;
use crate::graph::Graph;
use crate::price::Price;

/// What one task adds to a tally.
#[derive(Clone, Copy)]
enum Share {
    Tier { tier: u32, color: u32 },
    Piece { first: u32, last: u32, piece: u32 },
    Nothing,
}

/// What all the tallies of one graph have in common.
pub struct Shares {
    of_task: Vec<Share>,
    tiers: usize,
    way_in: Vec<Price>,
    /// The price and the number of each piece's pick-ups after its first.
    inside: Vec<(Price, i32)>,
}

impl Shares {
    /// `price` gives the price of a change from one color to another, or with none the least way in.
    pub fn new(
        graph: &Graph,
        tiers: &Tiers,
        alphabet: &Alphabet,
        price: impl Fn(Option<u32>, u32) -> Price,
    ) -> Self {
        let share = |(&color, &tier): (&u32, &u32)| match alphabet.ends_of(color) {
            Some((first, last)) => {
                Share::Piece { first, last, piece: color - alphabet.first_piece() as u32 }
            }
            None if alphabet.set(color).is_some() => Share::Nothing,
            None => Share::Tier { tier, color },
        };
        let inside = |piece: usize| {
            let changes = alphabet.pieces[piece].windows(2);
            let count = changes.len() as i32;
            (changes.map(|pair| price(Some(pair[0]), pair[1])).sum(), count)
        };
        Self {
            of_task: graph.color.iter().zip(&tiers.of_task).map(share).collect(),
            tiers: tiers.count(),
            way_in: (0..alphabet.colors as u32).map(|color| price(None, color)).collect(),
            inside: (0..alphabet.pieces.len()).map(inside).collect(),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    tiers: i32,
    starts: i32,
    ends: i32,
}

impl Count {
    /// The pick-ups that no piece begins.
    fn unshared(self) -> i32 {
        (self.tiers.max(self.starts) - self.ends).max(0)
    }
}

pub struct Tally<'a> {
    shares: &'a Shares,
    in_tier: Vec<i32>,
    of_color: Vec<Count>,
    price: Price,
    pickups: i32,
    tiers: i32,
    needed_colors: u128,
}

impl<'a> Tally<'a> {
    /// With every task left.
    pub fn new(shares: &'a Shares) -> Self {
        let mut tally = Self {
            shares,
            in_tier: vec![0; shares.tiers],
            of_color: vec![Count::default(); shares.way_in.len()],
            price: 0,
            pickups: 0,
            tiers: 0,
            needed_colors: 0,
        };
        (0..shares.of_task.len()).for_each(|task| tally.add(task, 1));
        tally
    }

    /// Counts a task as left, or with -1 as painted.
    #[inline(always)]
    pub fn add(&mut self, task: usize, sign: i32) {
        match self.shares.of_task[task] {
            Share::Tier { tier, color } => {
                let tasks = &mut self.in_tier[tier as usize];
                *tasks += sign;
                if *tasks == sign.max(0) {
                    self.tiers += sign;
                    self.recount(color, |count| count.tiers += sign);
                    if self.of_color[color as usize].tiers == sign.max(0) {
                        self.needed_colors ^= 1u128.unbounded_shl(color);
                    }
                }
            }
            Share::Piece { first, last, piece } => {
                let (price, pickups) = self.shares.inside[piece as usize];
                self.price += if sign > 0 { price } else { -price };
                self.pickups += sign * pickups;
                self.recount(first, |count| count.starts += sign);
                self.recount(last, |count| count.ends += sign);
            }
            Share::Nothing => {}
        }
    }

    #[inline(always)]
    fn recount(&mut self, color: u32, change: impl FnOnce(&mut Count)) {
        let count = &mut self.of_color[color as usize];
        let before = count.unshared();
        change(count);
        let more = count.unshared() - before;
        self.pickups += more;
        self.price += Price::from(more) * self.shares.way_in[color as usize];
    }

    /// The bound on the number of pick-ups, with nothing in hand.
    pub fn pickups(&self) -> usize {
        self.pickups as usize
    }

    /// The bound on their price, on a machine that holds one color.
    pub fn price(&self) -> Price {
        self.price
    }

    pub fn tiers(&self) -> usize {
        self.tiers as usize
    }

    /// Whether having `color` in hand takes one pick-up off the bound.
    pub fn can_spare_one(&self, color: u32) -> bool {
        let count = self.of_color[color as usize];
        count.starts > count.tiers.max(count.ends)
    }

    /// Whether a task is left that only `color` will do for.
    pub fn needs(&self, color: u32) -> bool {
        self.of_color[color as usize].tiers > 0
    }

    /// The first 128 colors that it [needs](Self::needs), as bits.
    pub fn needed_colors(&self) -> u128 {
        self.needed_colors
    }
}
