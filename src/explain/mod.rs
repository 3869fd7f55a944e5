//! Says why a count cannot be beaten, in terms that a person can check. It uses no solver code.
//!
//! Claim: if a chain of rules holds k runs of one color, each parted from the next by a task of
//! another color or by a strict rule, every plan picks that color up at least k times. Proof: the
//! tasks of the chain are painted in its order, and two runs that shared a pick-up would have
//! what parts them in that pick-up too. A pick-up has one color, so the colors' needs add up.

mod chain;
mod search;
mod words;

use chain::{Chain, Link};

use crate::plan::Plan;
use crate::problem::{ColorId, Problem, TaskId};

/// Why a problem takes the pick-ups that it does. Display it for the plain words.
///
/// ```
/// use brushplan::{Explanation, Options, read_csv, solve};
///
/// let problem = read_csv(b"id,color,after\nbase,red,\nstripe,white,base\ntrim,red,stripe")?;
/// let outcome = solve(&problem, &Options::new());
/// let why = Explanation::new(&problem, outcome.plan(), outcome.lower_bound());
/// assert_eq!(why.chain_bound(), 3);
/// assert!(why.to_string().contains("base → stripe (white) → trim"));
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    problem: &'a Problem,
    pickups: usize,
    lower_bound: usize,
    /// The colors that need the most come first.
    pub(crate) chains: Vec<Chain>,
    /// For this many colors, a longer chain may exist but was not sought.
    unsought: usize,
}

impl<'a> Explanation<'a> {
    /// Explains a valid `plan` for `problem`, and the `lower_bound` that search reached.
    pub fn new(problem: &'a Problem, plan: &Plan, lower_bound: usize) -> Self {
        let (mut chains, unsought) = search::chains(problem, plan, search::budget(problem));
        chains.sort_by_key(|chain| (std::cmp::Reverse(chain.needs), chain.color));
        Self { problem, pickups: plan.len(), lower_bound, chains, unsought }
    }

    /// The lower bound that the chains add up to, with one pick-up for each color that has none.
    pub fn chain_bound(&self) -> usize {
        self.problem.colors().len() + self.chains.iter().map(|chain| chain.needs - 1).sum::<usize>()
    }

    /// Each color that needs more than one pick-up, how many, and tasks that force it. Each task
    /// waits for the one before it, directly or through others.
    pub fn chains(&self) -> impl Iterator<Item = (ColorId, usize, Vec<TaskId>)> {
        self.chains.iter().map(|chain| (chain.color, chain.needs, chain.tasks().collect()))
    }
}
