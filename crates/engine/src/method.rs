//! What the ways to find plans and the ways to raise the bound have in common.

use crate::best::Best;
use crate::instance::Instance;
use crate::price::Price;
use crate::resources::{Ended, Resources};
use crate::tuning::Tuning;

/// What methods work on: an [`Instance`], or the [orders](super::sequencing) of a from-to table.
pub trait Subject: Sync {
    /// What its plans are written in.
    type Letter: Clone + Send + Sync;

    /// The work of one sweep over it.
    fn size(&self) -> u64;

    /// Whether colors are many, or each has few tasks.
    fn has_many_colors(&self, _: &Tuning) -> bool {
        false
    }
}

impl Subject for Instance {
    type Letter = u32;

    fn size(&self) -> u64 {
        self.graph.size()
    }

    fn has_many_colors(&self, tuning: &Tuning) -> bool {
        let colors = self.alphabet.colors;
        colors >= tuning.many_colors || self.graph.len() <= colors * tuning.rare_color_tasks
    }
}

/// What a method is given for one step.
pub struct Turn<'a, S: Subject = Instance> {
    pub instance: &'a S,
    /// The method offers it words, and raises its bound.
    pub best: &'a mut Best<S::Letter>,
    /// How much work the step should do.
    pub budget: u64,
    pub resources: Resources<'a>,
}

/// A new method needs only [`step`](Self::step), and a line in [`lineup`](super::lineup).
pub trait Method<S: Subject = Instance>: Send {
    /// Works for not much more than the budget. Returns the work done, or why it will
    /// never do more.
    ///
    /// Work is counted, in units of a few nanoseconds, and never timed.
    fn step(&mut self, turn: Turn<S>) -> Result<u64, Ended>;

    /// Bytes kept between steps.
    fn bytes(&self) -> usize {
        0
    }

    /// How much of the next round it asks for. No answer's correctness depends on it.
    fn claim(&self, _now: &Situation) -> Claim {
        Claim::USUAL
    }
}

/// Where the search stands before a round.
pub struct Situation {
    /// The cost of the best plan.
    pub cost: Price,
    /// The bound before the first round.
    pub first_bound: Price,
    /// The work of all rounds so far and of this one, for each of the two goals.
    pub clock: u64,
    /// The clock when the plan last got cheaper.
    pub last_gain: u64,
    /// Most proofs come before the clock reaches this, and need only the ladder.
    pub easy_work: u64,
    /// Whether colors are many, or each has few tasks.
    pub has_many_colors: bool,
}

/// A round gives one share of work to bounds and one to plans. This claims a part of one.
#[derive(Clone, Copy)]
pub struct Claim {
    /// Its weight among the methods with the same goal.
    pub weight: f64,
    /// The weight of a bound falls with how far it trails the leader, but not below this.
    pub least_weight: f64,
    /// The bound that it has reached, or soon expects to, with no help from other methods.
    pub own_bound: Price,
    pub precedence: Precedence,
    /// The part of its share that the other goal still gets. It is small when a proof is in sight.
    pub for_other_goal: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// It waits while another method with its goal goes first.
    Waits,
    /// It runs all the same.
    Joins,
    GoesFirst,
}

impl Claim {
    pub const USUAL: Self = Self {
        weight: 1.0,
        least_weight: 0.0,
        own_bound: 0,
        precedence: Precedence::Waits,
        for_other_goal: 1.0,
    };
}
