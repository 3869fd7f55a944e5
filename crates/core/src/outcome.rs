//! What a search gives back.

use crate::finding::Finding;
use crate::plan::Plan;
use crate::problem::{Cost, Problem};
use crate::stop::Stop;

/// The best plan found, and how good it is known to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    plan: Plan,
    lower_bound: usize,
    cost: Cost,
    cost_bound: Cost,
    stop: Stop,
    no_plan: Option<Finding>,
}

impl Outcome {
    /// `limit` is what ended the search if the plan is not optimal.
    #[doc(hidden)]
    pub fn new(plan: Plan, lower_bound: usize, limit: Stop) -> Self {
        let (cost, cost_bound) = (Cost::of_count(plan.len()), Cost::of_count(lower_bound));
        Self { plan, lower_bound, cost, cost_bound, stop: limit, no_plan: None }.judged()
    }

    /// The same for a problem that may have a machine. It gives the plan its slots, if it needs any.
    #[doc(hidden)]
    pub fn priced(
        problem: &Problem,
        plan: Plan,
        lower_bound: usize,
        cost_bound: Cost,
        limit: Stop,
    ) -> Self {
        let (plan, cost) = problem.with_best_slots(plan);
        Self { plan, lower_bound, cost, cost_bound, stop: limit, no_plan: None }.judged()
    }

    #[doc(hidden)]
    pub fn without_plan(stop: Stop, why: Finding) -> Self {
        Self { stop, no_plan: Some(why), ..Self::new(Plan::new(), 0, stop) }
    }

    fn judged(self) -> Self {
        let is_sound = self.lower_bound <= self.plan.len() && self.cost_bound <= self.cost;
        assert!(is_sound, "a lower bound exceeds a plan");
        Self { stop: if self.is_optimal() { Stop::Proved } else { self.stop }, ..self }
    }

    /// The best plan found. It is valid, unless there is [`no_plan`](Self::no_plan).
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Why there is no plan, which only [forbidden](crate::Costs::forbid) changes can cause. The
    /// plan is then empty, and [`stop`](Self::stop) says whether one may yet exist.
    pub fn no_plan(&self) -> Option<&Finding> {
        self.no_plan.as_ref()
    }

    /// No plan has fewer pick-ups.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// What the plan costs: its pick-ups, unless the problem has a [`Machine`](crate::Machine).
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// No plan costs less.
    pub fn cost_bound(&self) -> Cost {
        self.cost_bound
    }

    /// Whether the plan is proved to cost the least, which without a machine is the fewest pick-ups.
    pub fn is_optimal(&self) -> bool {
        self.no_plan.is_none() && self.cost == self.cost_bound
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }
}
