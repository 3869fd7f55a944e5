//! The linear program: the least spending on each color, in fractions, that gives each group what it needs.
//!
//! It only makes suggestions. Its solution steers the walk, and its dual values are the weights.

use std::sync::{Arc, Mutex};

use super::pool::Pool;
use super::weights;
use super::weights::WHOLE;
use crate::certificate::{Portion, Reason, Term};
use crate::random::Random;
use crate::resources::Resources;
use crate::simplex::{Simplex, Status};

/// A smaller shortfall is put down to rounding.
const TOLERANCE: f64 = 1e-4;
/// The most groups taken in between two walks.
const MOST_NEW_ROWS: usize = 8;
/// All groups are looked at again once one in this many is new.
const REVIEW: usize = 64;
/// Costs differ from 1 at random by at most this much, so that few pivots tie.
const PERTURBATION: f64 = 1e-5;
/// No spending comes near this.
const UNBOUNDED: f64 = 1e12;
/// The pivots between two looks at the limits, and the most of those turns for one new group.
const PIVOTS_AT_ONCE: usize = 64;
const MOST_TURNS: usize = 1024;

pub struct Program {
    /// What a pick-up of each color costs, and the mean of that.
    pub prices: Vec<u32>,
    pub mean_price: f64,
    /// What each color costs alone.
    pub least: Vec<u32>,
    /// What the solution spends on each color.
    pub spending: Vec<f64>,
    /// What the solution's weights prove.
    pub bound: usize,
    /// The rows that had weight when the bound last rose.
    proving: Vec<Row>,
    rows: Vec<Row>,
    /// How many rows there were when the idle ones were last dropped.
    rows_kept: usize,
    /// Its first variables are the colors.
    simplex: Option<Simplex>,
    /// The size of the pool at the last look at its new groups, and at all of them.
    seen: usize,
    reviewed: usize,
}

#[derive(Clone, Copy)]
struct Row {
    /// Its number in the pool.
    group: usize,
    weight: u32,
}

impl Program {
    pub fn new(tiers: &[u32], prices: Vec<u32>) -> Self {
        let least: Vec<u32> =
            tiers.iter().zip(&prices).map(|(tiers, price)| tiers * price).collect();
        Self {
            mean_price: prices.iter().copied().map(f64::from).sum::<f64>() / prices.len() as f64,
            prices,
            spending: least.iter().copied().map(f64::from).collect(),
            bound: least.iter().sum::<u32>() as usize,
            least,
            proving: Vec::new(),
            rows: Vec::new(),
            rows_kept: 0,
            simplex: None,
            seen: 0,
            reviewed: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.least.len() * 128 + self.simplex.as_ref().map_or(0, Simplex::bytes) * 2
    }

    /// The groups that the bound rests on.
    pub fn weighted(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().filter(|row| row.weight > 0).map(|row| row.group)
    }

    /// Why its bound holds.
    pub fn reason(&self, pool: &Pool) -> Reason {
        let groups = self.proving.iter().map(|row| (&*pool[row.group].colors, row.weight));
        let term = |&Row { group, weight }: &Row| Term {
            portion: Portion::Group(Arc::clone(&pool[group].colors)),
            weight,
            notes: pool[group].notes.clone(),
        };
        let terms = Arc::new(Mutex::new(self.proving.iter().map(term).collect()));
        Reason::Sum { whole: weights::whole(self.least.len(), groups), terms }
    }

    /// Takes in groups of the pool that are short, the worst first. Returns the work done, or `None`
    /// if the solver fails.
    pub fn take_in(&mut self, pool: &Pool, resources: Resources) -> Option<u64> {
        if (pool.len() - self.reviewed) * REVIEW >= pool.len() {
            (self.seen, self.reviewed) = (0, pool.len());
        }
        let mut short: Vec<usize> =
            (std::mem::replace(&mut self.seen, pool.len())..pool.len()).collect();
        let mut work = short.len() as u64 * 4;
        for _ in 0..MOST_NEW_ROWS {
            short.retain(|&group| pool[group].shortfall(&self.spending) > TOLERANCE);
            let depth = |&group: &usize| {
                (
                    pool[group].shortfall(&self.spending)
                        / (pool[group].colors.len() as f64).sqrt(),
                    group,
                )
            };
            let worst = short.iter().map(depth).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, worst)) = worst.filter(|_| !resources.is_stopped()) else { break };
            work += short.len() as u64 * 8 + self.add(pool, worst, resources)?;
        }
        Some(work)
    }

    fn add(&mut self, pool: &Pool, group: usize, resources: Resources) -> Option<u64> {
        let is_cluttered = self.rows.len() > self.rows_kept * 3 / 2 + 32;
        let (mut simplex, known) = match self.simplex.take().filter(|_| !is_cluttered) {
            Some(simplex) => (simplex, self.rows.len()),
            None => {
                self.rows.retain(|row| pool[row.group].shortfall(&self.spending) > -TOLERANCE);
                self.rows_kept = self.rows.len() + 1;
                (self.without_rows(), 0)
            }
        };
        self.rows.push(Row { group, weight: 0 });
        for group in self.rows[known..].iter().map(|row| &pool[row.group]) {
            let colors = group.colors.iter().map(|&color| color as usize);
            simplex.add_row(colors, group.need.into(), UNBOUNDED);
        }
        let mut turns = (0..MOST_TURNS).take_while(|_| !resources.is_stopped());
        let mut next_status = || turns.next().map(|_| simplex.solve(f64::INFINITY, PIVOTS_AT_ONCE));
        let mut statuses = std::iter::from_fn(&mut next_status);
        let Status::Optimal = statuses.find(|status| !matches!(status, Status::Unfinished))? else {
            return None;
        };

        let colors = &simplex.state.variables[..self.least.len()];
        self.spending = colors.iter().map(|color| color.value).collect();
        for (row, dual) in self.rows.iter_mut().zip(simplex.duals()) {
            row.weight = (dual * f64::from(WHOLE)) as u32;
        }
        let weighted = |row: &Row| (&*pool[row.group].colors, pool[row.group].need, row.weight);
        let bound = weights::bound(&self.least, self.rows.iter().map(weighted));
        if bound > self.bound {
            self.bound = bound;
            self.proving = self.rows.iter().copied().filter(|row| row.weight > 0).collect();
        }
        let entries: usize = self.rows.iter().map(|row| pool[row.group].colors.len() + 4).sum();
        let work = std::mem::take(&mut simplex.work) + (entries + self.least.len()) as u64 * 2;
        self.simplex = Some(simplex);
        Some(work)
    }

    fn without_rows(&self) -> Simplex {
        let (mut simplex, mut random) = (Simplex::default(), Random::new(0));
        simplex.reserve(self.rows.len() + 32);
        for &least in &self.least {
            let cost = 1.0 - PERTURBATION * f64::from(random.fraction());
            let column = simplex.add_column(cost, UNBOUNDED, Vec::new());
            simplex.state.variables[column].least = least.into();
        }
        simplex.refresh();
        simplex
    }
}
