//! What a search gives back.

use crate::plan::Plan;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The plan meets the lower bound.
    Proved,
    /// The time ran out.
    TimeLimit,
    /// Nothing was left to try within the memory limit.
    MemoryLimit,
    /// The cancel token was cancelled.
    Cancelled,
}

/// The best plan found, and how good it is known to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    plan: Plan,
    lower_bound: usize,
    stop: Stop,
}

impl Outcome {
    /// `limit` is what ended the search if the plan is not optimal.
    pub(crate) fn new(plan: Plan, lower_bound: usize, limit: Stop) -> Self {
        assert!(lower_bound <= plan.len(), "a lower bound exceeds a plan");
        let stop = if lower_bound == plan.len() { Stop::Proved } else { limit };
        Self { plan, lower_bound, stop }
    }

    /// The best plan found. It is always valid.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// No plan has fewer pick-ups.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the plan is proved to have the fewest pick-ups.
    pub fn is_optimal(&self) -> bool {
        self.plan.len() == self.lower_bound
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }
}
