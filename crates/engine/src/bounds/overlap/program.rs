//! The linear program: the least spending on each color, in fractions, that gives each group what it needs.
//!
//! It only makes suggestions. Its solution steers the walk, and its dual values are the weights.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, Variable};
use web_time::Instant;

use super::pool::{Group, Pool};
use super::weights;
use super::weights::WHOLE;
use crate::resources::Resources;

/// A smaller shortfall is put down to rounding.
const TOLERANCE: f64 = 1e-4;
/// The most groups taken in between two walks.
const MOST_NEW_ROWS: usize = 8;
/// All groups are looked at again once one in this many is new.
const REVIEW: usize = 64;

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
    variables: Vec<Variable>,
    rows: Vec<Row>,
    /// How many rows there were when the idle ones were last dropped.
    rows_kept: usize,
    solution: Option<Solution>,
    /// The size of the pool at the last look at its new groups, and at all of them.
    seen: usize,
    reviewed: usize,
}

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
            variables: Vec::new(),
            rows: Vec::new(),
            rows_kept: 0,
            solution: None,
            seen: 0,
            reviewed: 0,
        }
    }

    /// A generous guess at what the solver holds.
    pub fn bytes(&self) -> usize {
        (self.least.len() + self.rows.len() * 8) * 256
    }

    /// The groups that the bound rests on.
    pub fn weighted(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().filter(|row| row.weight > 0).map(|row| row.group)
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
        let last = self.solution.take().filter(|_| !is_cluttered);
        let pivots = last.as_ref().map_or(0, |last| last.stats().lp_iterations);
        let outcome = if let Some(last) = last {
            self.rows.push(Row { group, weight: 0 });
            let need = f64::from(pool[group].need);
            last.add_constraint(self.terms(&pool[group]), ComparisonOp::Ge, need).ok()?.0
        } else {
            self.rows.retain(|row| pool[row.group].shortfall(&self.spending) > -TOLERANCE);
            self.rows.push(Row { group, weight: 0 });
            self.rows_kept = self.rows.len();
            self.problem(pool, resources).solve().ok()?
        };
        let solution = self.solution.insert(outcome.into_solution().ok()?);
        self.spending = self.variables.iter().map(|&count| solution.var_value(count)).collect();
        for (row, dual) in self.rows.iter_mut().zip(solution.duals()?) {
            row.weight = (dual * f64::from(WHOLE)) as u32;
        }
        let weighted = |row: &Row| (&*pool[row.group].colors, pool[row.group].need, row.weight);
        self.bound = self.bound.max(weights::bound(&self.least, self.rows.iter().map(weighted)));

        let entries: usize = self.rows.iter().map(|row| pool[row.group].colors.len() + 4).sum();
        let pivots = solution.stats().lp_iterations.saturating_sub(pivots);
        Some((entries + self.least.len()) as u64 * (pivots * 2 + 30))
    }

    fn problem(&mut self, pool: &Pool, resources: Resources) -> Problem {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        if let Some(deadline) = resources.deadline {
            problem.set_time_limit(deadline.saturating_duration_since(Instant::now()));
        }
        let variable = |&least: &u32| problem.add_var(1.0, (f64::from(least), f64::INFINITY));
        self.variables = self.least.iter().map(variable).collect();
        for group in self.rows.iter().map(|row| &pool[row.group]) {
            problem.add_constraint(self.terms(group), ComparisonOp::Ge, f64::from(group.need));
        }
        problem
    }

    fn terms(&self, group: &Group) -> Vec<(Variable, f64)> {
        group.colors.iter().map(|&color| (self.variables[color as usize], 1.0)).collect()
    }
}
