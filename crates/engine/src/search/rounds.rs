//! The search of one instance.
//!
//! Its methods run side by side in *rounds*. Each starts from what was known when the round began
//! and stops by counted work, not by the clock. Their results are merged in a fixed order. So the
//! search takes the same course at any speed and on any number of threads.

use brushplan_core::CancelToken;

use super::account::{Account, Goal};
use super::portfolio::Portfolio;
use crate::best::Best;
use crate::instance::{Instance, Part};
use crate::plans::Beams;
use crate::resources::Resources;

/// Chooses the methods for an instance. It is given the beams, which have begun already.
pub type Lineup = fn(&Instance, &Best, Account, Resources) -> Vec<Account>;

pub struct Search {
    pub part: Part,
    pub best: Best,
    /// Absent if the opening ends in a proof.
    portfolio: Option<Portfolio>,
}

impl Search {
    /// Runs the *opening*, in which beams go alone and start no threads. It proves small problems.
    pub fn new(part: Part, mut best: Best, lineup: Lineup, resources: Resources) -> Self {
        let instance = &part.instance;
        let resources = resources.less(instance.graph.bytes());
        let mut beams = Account::new(Beams::new(instance, resources.tuning), Goal::PlanAndBound, 2)
            .needing_views(instance, resources);
        let opening = resources.tuning.shortest_round / 4;
        if instance.graph.size() * 64 <= opening {
            beams.credit(opening);
            let resources = resources.with_memory(resources.memory / 8);
            best = beams.spend(instance, &best, resources).unwrap_or(best);
        }
        let portfolio = (!best.is_proved()).then(|| {
            Portfolio::new(lineup(instance, &best, beams, resources), instance, &best, resources)
        });
        Self { part, best, portfolio }
    }

    /// Whether a round can still achieve anything.
    pub fn is_open(&self) -> bool {
        !self.best.is_proved() && self.portfolio.as_ref().is_some_and(Portfolio::is_open)
    }

    /// Whether more memory might have led to the proof that it lacks.
    pub fn met_memory_limit(&self) -> bool {
        !self.best.is_proved() && self.portfolio.as_ref().is_some_and(Portfolio::met_memory_limit)
    }

    /// Bytes kept between rounds.
    pub fn bytes(&self) -> usize {
        self.part.instance.graph.bytes() + self.portfolio.as_ref().map_or(0, Portfolio::bytes)
    }

    /// Returns the work that the round was given.
    pub fn round(&mut self, resources: Resources) -> u64 {
        let Self { part: Part { instance, .. }, best, portfolio: Some(portfolio) } = self else {
            return 0;
        };
        let resources = resources.less(instance.graph.bytes());
        let work = portfolio.credit(instance, best, resources);
        let settled = CancelToken::new();
        let found =
            portfolio.spend(instance, best, Resources { settled: Some(&settled), ..resources });
        if settled.is_cancelled() {
            // The other methods were cut off at no fixed point, so what they found is not used.
            best.bound = best.cost;
            return work;
        }
        found.iter().flatten().for_each(|found| best.merge_bounds(found));
        // A proof promises the same plan every time. If a limit cut the round short, a method merged
        // earlier might have found another optimal word, so only the first may end the search.
        let was_cut_short = resources.is_stopped();
        for (turn, found) in found.into_iter().enumerate() {
            if let Some(found) = found
                && (found.cost > best.bound || turn == 0 || !was_cut_short)
            {
                best.merge(found);
            }
        }
        work
    }
}
