//! Finds cheap orders: a few random swaps, then swaps that gain, over and over.
//!
//! A result that is a little worse is kept too, and ever less so as each cooling goes on.

use super::problem::{Sequencing, Visit};
use super::tour::{Distances, Tour};
use crate::method::{Claim, Method, Situation, Turn};
use crate::price::Price;
use crate::random::Random;
use crate::resources::Ended;

/// The most items, and the most items times colors, for which the nearest are looked up.
const MOST_ITEMS: usize = 1 << 16;
const MOST_PAIRS: usize = 1 << 24;
/// Kicks for each item in the first cooling. Each later one is longer by a quarter.
const FIRST_COOLING: usize = 8;
/// The usual loss that is accepted at the start of a cooling, in changes of the mean price.
/// Coolings take turns, since tables differ in what suits them.
const HEATS: [f32; 4] = [0.0, 0.1, 0.3, 1.0];
/// The tries at finding a random swap that the rules allow.
const TRIES: usize = 12;
/// Once it has gone this many times as long without a gain, it gets less of the work, down to this part.
const STALLED: u64 = 2;
const LEAST_PART: f64 = 0.125;

pub struct Swaps {
    distances: Option<Distances>,
    /// Where the search stands, and whether no swap gains there.
    order: Vec<Visit>,
    is_settled: bool,
    /// The cost and the steps of the best order that it has seen.
    seen: (Price, usize),
    shortest: i64,
    coolings: usize,
    kicks: usize,
    length_of_cooling: usize,
    random: Random,
    bytes: usize,
}

impl Swaps {
    pub fn new(problem: &Sequencing) -> Option<Self> {
        let items = problem.items.len();
        let fits = items <= MOST_ITEMS && items * problem.colors() <= MOST_PAIRS;
        // A swap could leave a task with no color alone in its step.
        (fits && !problem.has_colorless).then(|| Self {
            distances: None,
            order: Vec::new(),
            is_settled: false,
            seen: (Price::MAX, 0),
            shortest: i64::MAX,
            coolings: 0,
            kicks: 0,
            length_of_cooling: items * FIRST_COOLING,
            random: Random::new(0),
            bytes: Distances::bytes(problem) + items * 64,
        })
    }
}

/// Makes up to three random swaps within one stretch of random length.
fn kick(problem: &Sequencing, tour: &mut Tour, random: &mut Random) {
    let stage = match &problem.stages[..] {
        [only] => only,
        stages => &stages[problem.stage_of(random.below(problem.items.len()) as u32)],
    };
    let gaps = stage.len() + 1;
    let mut span = ((gaps as f32).powf(0.4 + 0.6 * random.fraction()) as usize + 3).min(gaps);
    let start = stage.start + random.below(gaps - span + 1);
    let mut left = 2 + random.below(2);
    for _ in 0..TRIES {
        let mut chosen = [(); 3].map(|()| start + random.below(span));
        chosen.sort_unstable();
        tour.work += 8;
        if chosen[0] == chosen[1] || chosen[1] == chosen[2] {
            continue;
        } else if !tour.may_swap(chosen) {
            span = (span * 3 / 4).max(span.min(5));
            continue;
        }
        tour.swap(chosen);
        left -= 1;
        if left == 0 {
            break;
        }
    }
}

impl Method<Sequencing> for Swaps {
    fn step(&mut self, turn: Turn<Sequencing>) -> Result<u64, Ended> {
        let Turn { instance: problem, best, budget, resources } = turn;
        resources.without(self.bytes)?;
        let Some(distances) = &self.distances else {
            self.distances = Some(Distances::new(problem));
            return Ok((problem.items.len() * problem.colors()) as u64 * 2);
        };
        if (best.cost, best.steps) < self.seen {
            self.order.clone_from(&best.word);
            self.is_settled = false;
        }
        let mut tour = Tour::new(problem, distances, &self.order);
        if !self.is_settled {
            (0..tour.gaps()).for_each(|gap| tour.wake(gap));
        }
        // A first descent that is cut short starts again, so it needs the time to get somewhere.
        let budget = budget.max(tour.gaps() as u64 * 1024);
        let has_choices = problem.has_choices;
        let mut found = None;
        while tour.work <= budget && !resources.is_stopped() {
            for _ in 0..16 {
                if self.is_settled {
                    kick(problem, &mut tour, &mut self.random);
                }
                let limit = if self.is_settled { u64::MAX } else { budget };
                while tour.descend(limit) && has_choices && tour.recolor() {}
                self.is_settled |= tour.work <= budget;
                if tour.length < self.shortest {
                    (self.shortest, found) = (tour.length, Some(tour.order()));
                }
                let left = 1.0 - self.kicks as f32 / self.length_of_cooling as f32;
                let mean = self.shortest as f32 / tour.gaps() as f32;
                let heat = HEATS[self.coolings % HEATS.len()] * left * left * mean;
                if tour.loss() as f32 <= heat * 2.0 * self.random.fraction() {
                    tour.keep();
                } else {
                    tour.go_back();
                }
                self.kicks += 1;
                if self.kicks >= self.length_of_cooling {
                    self.length_of_cooling += self.length_of_cooling / 4;
                    (self.coolings, self.kicks) = (self.coolings + 1, 0);
                }
                tour.work += 32;
            }
        }
        self.order = tour.order();
        if let Some(order) = found {
            problem.offer(best, order);
        }
        self.seen = (best.cost, best.steps);
        Ok(tour.work + problem.items.size())
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// The claim of a method that has proved `bound`. It leaves less to swaps the longer they go
/// without a gain.
pub fn claim_to_prove(bound: Price, now: &Situation) -> Claim {
    let part = (now.last_gain * STALLED) as f64 / now.clock as f64;
    Claim { own_bound: bound, for_other_goal: (part / 2.0).clamp(LEAST_PART, 0.5), ..Claim::USUAL }
}
