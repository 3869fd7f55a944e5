//! Says why a count cannot be beaten, in terms that a person can check. It uses no solver code.
//!
//! Claim: if a chain of rules holds k runs of one color, each parted from the next by a task of
//! another color or by a strict rule, every plan picks that color up at least k times. Proof: the
//! tasks of the chain are painted in its order, and two runs that shared a pick-up would have
//! what parts them in that pick-up too. A pick-up has one color, so the needs of colors, and of
//! [`groups`] that share no color, add up.

mod chain;
mod groups;
mod least_cost;
mod longest_paths;
mod repeats;
mod words;

use std::cmp::Reverse;

pub use chain::{Chain, Link};
use groups::Group;
use longest_paths::LongestPaths;
use repeats::Repeat;
pub use words::Reason;

use brushplan_core::{CancelToken, ColorId, Cost, Outcome, Plan, Problem, TaskId, Trade};

/// After a cancellation, a step goes on until it has visited this many tasks and rules, so that a
/// small problem is still explained in full.
const WORK_WHEN_CANCELLED: u64 = 1_000_000;

/// Whether a step that has done this much `work` should end because of `cancel`.
fn is_cut_short(cancel: Option<&CancelToken>, work: u64) -> bool {
    work > WORK_WHEN_CANCELLED && cancel.is_some_and(CancelToken::is_cancelled)
}

/// Why a problem takes the pick-ups that it does. Display it for the plain words.
///
/// ```
/// use brushplan::{Explanation, Options, read_csv, solve};
///
/// let problem = read_csv(b"id,color,after\nbase,red,\nstripe,white,base\ntrim,red,stripe")?;
/// let why = Explanation::of(&problem, &solve(&problem, &Options::new()));
/// assert_eq!(why.bound(), 3);
/// assert!(why.to_string().contains("base → stripe (white) → trim"));
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    problem: &'a Problem,
    pickups: usize,
    lower_bound: usize,
    cost: Cost,
    /// What search has shown that every plan costs, if that is known.
    cost_bound: Option<Cost>,
    /// The pick-ups that each color needs alone. One that no task depends on needs none.
    needs: Vec<usize>,
    /// The colors that need the most come first.
    repeats: Vec<Repeat>,
    groups: Vec<Group>,
    /// For this many colors, a longer chain may exist but was not sought.
    unsought: usize,
    has_untried_groups: bool,
    is_interrupted: bool,
    trade: Trade,
    /// What a task is called.
    noun: &'static str,
}

impl<'a> Explanation<'a> {
    /// Explains what `solve` found for `problem`.
    pub fn of(problem: &'a Problem, outcome: &Outcome) -> Self {
        Self::new(problem, outcome.plan(), outcome.lower_bound())
            .with_cost_bound(outcome.cost_bound())
    }

    /// Explains a valid `plan` for `problem`, and the `lower_bound` that search reached.
    pub fn new(problem: &'a Problem, plan: &Plan, lower_bound: usize) -> Self {
        Self::until(None, problem, plan, lower_bound)
    }

    /// Like [`Self::new`], but with only the reasons that are found before `cancel` is cancelled.
    #[doc(hidden)]
    pub fn until(
        cancel: Option<&CancelToken>,
        problem: &'a Problem,
        plan: &Plan,
        lower_bound: usize,
    ) -> Self {
        let mut paths = LongestPaths::new(problem);
        let mut uses = vec![0; problem.colors().len()];
        plan.pickups().for_each(|pickup| uses[pickup.color().index()] += 1);
        let budget = repeats::budget(&paths);
        let (mut repeats, unsought) = repeats::repeats(problem, &mut paths, &uses, budget, cancel);
        repeats.sort_by_key(|repeat| (Reverse(repeat.needs), repeat.color));

        let mut needs: Vec<usize> = problem.colors().map(|c| paths.is_needed(c).into()).collect();
        repeats.iter().for_each(|repeat| needs[repeat.color.index()] = repeat.needs);
        let (mut groups, has_untried_groups) = groups::groups(&mut paths, &needs, &uses, cancel);
        groups.sort_by_key(|group| (Reverse(group.needs), group.colors[0]));
        Self {
            problem,
            pickups: plan.len(),
            lower_bound,
            cost: problem.cost_of(plan),
            cost_bound: None,
            needs,
            repeats,
            groups,
            unsought,
            has_untried_groups,
            is_interrupted: cancel.is_some_and(CancelToken::is_cancelled),
            trade: Trade::default(),
            noun: "task",
        }
    }

    #[doc(hidden)]
    pub fn with_cost_bound(self, cost_bound: Cost) -> Self {
        Self { cost_bound: Some(cost_bound), ..self }
    }

    #[doc(hidden)]
    pub fn in_trade(self, trade: Trade) -> Self {
        Self { trade, ..self }
    }

    /// Calls each task a `noun`, such as "shape".
    #[doc(hidden)]
    pub fn of_tasks_called(self, noun: &'static str) -> Self {
        Self { noun, ..self }
    }

    /// The lower bound on pick-ups that the whole explanation shows, with chains and groups.
    pub fn bound(&self) -> usize {
        self.chain_bound() + self.groups.iter().map(|group| group.gain).sum::<usize>()
    }

    /// The lower bound that the chains add up to, with one pick-up for each color that has none.
    /// A color that every task can do without counts for nothing.
    pub fn chain_bound(&self) -> usize {
        self.needs.iter().sum()
    }

    /// Each color that needs more than one pick-up, how many, and tasks that force it. Each task
    /// waits for the one before it, directly or through others.
    pub fn chains(&self) -> impl Iterator<Item = (ColorId, usize, Vec<TaskId>)> {
        (self.repeats.iter()).map(|own| (own.color, own.needs, own.chain.tasks().collect()))
    }

    /// Groups of two or three colors that need more pick-ups together than apart, how many, and
    /// chains of tasks that force it. No color is in two groups.
    pub fn groups(&self) -> impl Iterator<Item = (&[ColorId], usize, Vec<Vec<TaskId>>)> {
        self.groups.iter().map(|group| {
            let chains = group.orders.iter().map(|order| order.chain.tasks().collect());
            (&group.colors[..], group.needs, chains.collect())
        })
    }
}
