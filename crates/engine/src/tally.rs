//! Counts the pick-ups of each color that the tasks left still need.
//!
//! The *level* of a piece's first or last pick-up is the number of pick-ups of that color that one
//! chain needs from there on.
//!
//! **Claim.** Apart from those in the middle of a piece, a color needs (a) as many pick-ups as it has
//! tiers left, (b) `n + k - 1` if `n` pieces left end with it at level `k` or higher, and (c) as many
//! for those that start with it, less one if it is in hand.
//!
//! **Proof.** The first is the [per-color bound](crate::color_bound). A piece's last color begins a
//! pick-up and its first color ends one, and no pick-up begins or ends twice. The last of the `n` is
//! followed by `k - 1` more.
//!
//! A pick-up that a piece begins is paid for with the piece. Each other costs at least the cheapest
//! way in to its color.

use crate::alphabet::Alphabet;
use crate::color_bound::Tiers;
use crate::graph::Graph;
use crate::price::Price;

/// Past this many colors times tasks and rules, every level is taken to be 1.
const MOST_WORK: u64 = 1 << 22;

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
    /// The levels of each piece's first and last pick-up.
    levels: Vec<[usize; 2]>,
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
            levels: levels_of_pieces(graph, tiers, alphabet),
        }
    }
}

fn levels_of_pieces(graph: &Graph, tiers: &Tiers, alphabet: &Alphabet) -> Vec<[usize; 2]> {
    let mut levels = vec![[1, 1]; alphabet.pieces.len()];
    if levels.is_empty() || alphabet.colors as u64 * graph.size() > MOST_WORK {
        return levels;
    }
    // For each task, the highest level of the color among it and all that waits for it.
    let mut highest = vec![0; graph.len()];
    for color in 0..alphabet.colors as u32 {
        for (v, &label) in graph.color.iter().enumerate().rev() {
            highest[v] = graph.after[v].iter().map(|w| highest[w.task()]).max().unwrap_or(0);
            if label == color {
                let level = tiers.of_task[v] - tiers.first_of_color[color as usize] + 1;
                highest[v] = highest[v].max(level as usize);
            } else if let Some((first, last)) = alphabet.ends_of(label) {
                let [start, end] = &mut levels[label as usize - alphabet.first_piece()];
                *start = if first == color { highest[v] + 1 } else { *start };
                *end = if last == color { highest[v].max(1) } else { *end };
            }
        }
    }
    levels
}

/// The pieces left that start with one color, or that end with it.
#[derive(Clone, Default)]
struct Pieces {
    count: i32,
    at_level: Vec<i32>,
    /// The pick-ups that they need.
    need: i32,
}

impl Pieces {
    fn add(&mut self, level: usize, sign: i32) {
        self.at_level.resize(self.at_level.len().max(level), 0);
        self.at_level[level - 1] += sign;
        (self.count, self.need) = (0, 0);
        for (below, own) in self.at_level.iter().enumerate().rev().filter(|own| *own.1 > 0) {
            self.count += own;
            self.need = self.need.max(self.count + below as i32);
        }
    }
}

#[derive(Clone, Default)]
struct Count {
    tiers: i32,
    starts: Pieces,
    ends: Pieces,
}

impl Count {
    /// The pick-ups that no piece begins.
    fn unshared(&self) -> i32 {
        self.tiers.max(self.starts.need).max(self.ends.need) - self.ends.count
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
                let [start, end] = self.shares.levels[piece as usize];
                self.recount(first, |count| count.starts.add(start, sign));
                self.recount(last, |count| count.ends.add(end, sign));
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
        let count = &self.of_color[color as usize];
        count.starts.need > count.tiers.max(count.ends.need)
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
