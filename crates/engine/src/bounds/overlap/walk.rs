//! A short random walk among groups, toward those that the program's solution leaves short.

use super::crowding::crowding;
use super::pool::{Group, Pool};
use super::program::Program;
use crate::graph::Graph;
use crate::random::Random;

/// Longer walks do worse, since the solution that steers them grows stale.
const STEPS: usize = 10;
/// The part of the walks that start from one color, and not from a group that has weight.
const FRESH_STARTS: f32 = 0.4;
/// The part of the others that start from two such groups together.
const JOINT_STARTS: f32 = 0.2;
/// The part of the steps that drop a color, and the part of those that add another.
const DROPS: f32 = 0.4;
const SWAPS: f32 = 0.3;
/// In pick-ups: what a group loses for each color, since small ones are quick and combine well.
const COLOR_COST: f64 = 0.15;
/// In pick-ups: the most that a step may lose, and the noise on the choice of a color to add.
const LENIENCE: f64 = 0.35;
const NOISE: f64 = 2.0;

pub struct Walk {
    /// The group where it stands, by its number in the pool.
    here: Option<usize>,
    /// The [`crowding`] of that group, once it is needed.
    crowding: Option<Vec<u32>>,
    /// The colors of the group that it is about to judge.
    next: Vec<u32>,
    steps_left: usize,
}

impl Walk {
    pub fn new(program: &Program, pool: &Pool, random: &mut Random) -> Self {
        let mut weighted: Vec<&[u32]> =
            program.weighted().map(|group| &*pool[group].colors).collect();
        let mut next = vec![random.below(program.least.len()) as u32];
        if !weighted.is_empty() && random.fraction() > FRESH_STARTS {
            next = weighted[random.below(weighted.len())].to_vec();
            if random.fraction() < JOINT_STARTS {
                weighted.retain(|other| other.iter().any(|color| next.contains(color)));
                next.extend(weighted[random.below(weighted.len())]);
                next.sort_unstable();
                next.dedup();
            }
        }
        Self { here: None, crowding: None, next, steps_left: STEPS }
    }

    /// Goes on until it ends or needs a group solved, whose colors it then gives. A group may take
    /// `limit` work. Also returns the work done.
    pub fn advance(
        &mut self,
        graph: &Graph,
        program: &Program,
        pool: &Pool,
        limit: u64,
        random: &mut Random,
    ) -> (Option<Vec<u32>>, u64) {
        let is_settled = |&group: &usize| pool[group].is_proved || pool[group].work * 4 > limit;
        let worth = |group: usize| {
            let shortfall = pool[group].shortfall(&program.spending) / program.mean_price;
            shortfall - COLOR_COST * pool[group].colors.len() as f64
        };
        let mut work = 0;
        while let Some(next) = pool.find(&self.next).filter(is_settled) {
            self.steps_left -= 1;
            if self.steps_left == 0 {
                return (None, work);
            }
            let lenience = LENIENCE * f64::from(random.fraction());
            self.here.take_if(|&mut here| worth(next) + lenience >= worth(here));
            self.crowding.take_if(|_| self.here.is_none());
            let here = &pool[*self.here.get_or_insert(next)];
            work += self.choose_next(graph, program, here, here.work * 2 > limit, random);
        }
        (Some(self.next.clone()), work)
    }

    /// Adds a color, drops one, or does both. Returns the work done.
    fn choose_next(
        &mut self,
        graph: &Graph,
        program: &Program,
        here: &Group,
        is_hard: bool,
        random: &mut Random,
    ) -> u64 {
        let mut work = 50;
        self.next = here.colors.to_vec();
        let drops = here.colors.len() > 2 && (is_hard || random.fraction() < DROPS);
        if drops {
            self.next.remove(random.below(here.colors.len()));
        }
        if !drops || random.fraction() < SWAPS {
            let crowding = self.crowding.get_or_insert_with(|| {
                work += graph.size() * 3;
                crowding(graph, here)
            });
            let promise = |color: u32| {
                let at = color as usize;
                let added = f64::from(crowding[at]) * f64::from(program.prices[at]);
                let shortfall = added.max(f64::from(program.least[at])) - program.spending[at];
                (shortfall / program.mean_price + NOISE * f64::from(random.fraction()), color)
            };
            let outside =
                (0..graph.colors as u32).filter(|c| here.colors.binary_search(c).is_err());
            self.next
                .extend(outside.map(promise).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1));
            self.next.sort_unstable();
            work += graph.colors as u64 * 2;
        }
        work
    }
}
