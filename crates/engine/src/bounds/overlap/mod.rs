//! A bound from groups of colors that may overlap.
//!
//! Each group, solved alone, says what its colors cost between them. A linear
//! [program] finds the least spending on each color that satisfies all groups so far, and a [walk]
//! looks for a group that those numbers leave short. The bound itself comes from [weights].

mod crowding;
mod pool;
mod program;
mod trial;
mod walk;
pub mod weights;

use pool::Pool;
use program::Program;
use trial::Trial;
use walk::Walk;

use crate::color_bound::Tiers;
use crate::instance::Instance;
use crate::method::{Claim, Method, Precedence, Situation, Turn};
use crate::price::Price;
use crate::random::Random;
use crate::resources::{Ended, Resources};

/// One group may take this part of the work so far, so ever larger groups come within reach.
const TRIALS: u64 = 500;
/// It may always take this much for each task and rule of the whole graph, and more
/// where it needs the priced pass.
const LEAST_TRIAL_WORK: u64 = 16;
const LEAST_PRICED_TRIAL_WORK: u64 = 256;
/// The method ends after this many walks in a row that met no new group.
const MOST_IDLE_WALKS: u32 = 2000;
/// Its weight where colors are many. Among few, it has the inverse.
const FAVOR: f64 = 4.0;

pub struct Overlap {
    pool: Pool,
    program: Program,
    walk: Option<Walk>,
    trial: Option<Trial>,
    idle_walks: u32,
    random: Random,
    work: u64,
}

impl Overlap {
    /// The program reckons in floating point, and would steer badly on dearer plans.
    pub const MOST_COST: Price = 1 << 24;

    pub fn new(instance: &Instance) -> Self {
        let tiers = Tiers::new(&instance.graph).of_each_color();
        let prices = (0..tiers.len() as u32).map(|color| instance.way_in(color) as u32).collect();
        Self {
            pool: Pool::default(),
            program: Program::new(&tiers, prices),
            walk: None,
            trial: None,
            idle_walks: 0,
            random: Random::new(0),
            work: 0,
        }
    }

    fn advance(
        &mut self,
        instance: &Instance,
        budget: u64,
        resources: Resources,
    ) -> Result<u64, Ended> {
        let graph = &instance.graph;
        if let Some(trial) = &mut self.trial {
            let work = trial.advance(budget, resources)?;
            if let Some(trial) = self.trial.take_if(|trial| trial.is_over()) {
                self.pool.insert(trial.into_group());
            }
            return Ok(work);
        }
        let Some(walk) = &mut self.walk else { return self.begin_walk(resources) };
        let least = if instance.is_counted { LEAST_TRIAL_WORK } else { LEAST_PRICED_TRIAL_WORK };
        let limit = (self.work / TRIALS).max(graph.size() * least);
        let (wanted, mut work) =
            walk.advance(graph, &self.program, &self.pool, limit, &mut self.random);
        if let Some(colors) = wanted {
            work += self.trial.insert(Trial::new(instance, colors, limit, resources)).work;
            self.idle_walks = 0;
        } else {
            self.walk = None;
        }
        Ok(work)
    }

    /// First lets the program take in what the last walk found.
    fn begin_walk(&mut self, resources: Resources) -> Result<u64, Ended> {
        let work = self.program.take_in(&self.pool, resources).ok_or(Ended::NothingLeft)?;
        self.walk = Some(Walk::new(&self.program, &self.pool, &mut self.random));
        self.idle_walks += 1;
        (self.idle_walks <= MOST_IDLE_WALKS).then_some(work + 100).ok_or(Ended::NothingLeft)
    }
}

impl Method for Overlap {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let held = self.pool.bytes() + self.program.bytes() + instance.graph.len() * 80;
        let work = self.advance(instance, budget, resources.without(held)?);
        best.raise_bound(self.program.bound as Price);
        instance.notes.add(self.program.bound as Price, || self.program.reason(&self.pool));
        work.inspect(|work| self.work += work)
    }

    fn claim(&self, now: &Situation) -> Claim {
        let claim = Claim { own_bound: self.program.bound as Price, ..Claim::USUAL };
        if now.has_many_colors {
            Claim { weight: FAVOR, precedence: Precedence::Joins, ..claim }
        } else {
            Claim { weight: 1.0 / FAVOR, ..claim }
        }
    }

    fn bytes(&self) -> usize {
        self.pool.bytes() + self.program.bytes() + self.trial.as_ref().map_or(0, Trial::bytes)
    }
}
