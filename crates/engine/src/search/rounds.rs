//! The search of one instance: an opening by beams, and then the rounds of a portfolio.

use super::account::{Account, Goal, has_room_for_views};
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
            let views =
                if has_room_for_views(instance, resources) { instance.view_bytes() } else { 0 };
            Portfolio::new(lineup(instance, &best, beams, resources), &best, views)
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
        portfolio.round(instance, best, resources)
    }
}
