//! Everything that is said of a plan, worded once for the command, Python, the page and pictures.
//!
//! An [`Answer`] gathers what is known of one plan, and each file here writes it in one form.

// Without the jobs, only pictures read an answer.
#![cfg_attr(not(feature = "jobs"), allow(dead_code))]

mod json;
#[cfg(feature = "jobs")]
mod progress;
#[cfg(feature = "drawing")]
mod sorted;
mod steps;
pub(crate) mod table;
mod task_file;
mod verdict;

use brushplan_check::Explanation;
use brushplan_core::{CancelToken, Cost, Outcome, Plan, Problem, Stop};
use serde::Serialize;

#[cfg(feature = "jobs")]
pub use self::progress::{progress, stage};

/// A plan, with all that a report may say of it.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) plan: &'a Plan,
    pub(crate) lower_bound: usize,
    /// What a pick-up is called, such as "pick-up" or "thread".
    pub(crate) noun: &'static str,
    /// What is done to a task, such as "paint" or "sew".
    pub(crate) verb: &'static str,
    /// The steps, from 1 and in rising order, after which fabric may be laid or cut.
    pub(crate) fabric_stops: Vec<usize>,
    /// The pick-ups of the file's own order, if that is a plan.
    pub(crate) before: Option<usize>,
    /// What the file's own order costs, if it is a plan and there is a machine.
    pub(crate) cost_before: Option<Cost>,
    /// If there is a machine, the plan's cost and a bound below which no plan's lies.
    pub(crate) cost: Option<(Cost, Cost)>,
    /// The word that the plan spells, if its tasks are the letters of words.
    pub(crate) supersequence: Option<String>,
    /// The limit that ended the search before a proof.
    pub(crate) limit: Option<Stop>,
    /// Cuts the explanation short.
    pub(crate) cancel: Option<CancelToken>,
    /// What was assumed, held in place or changed, a line each.
    pub(crate) notes: Vec<String>,
    pub(crate) hints: Vec<Hint>,
    /// Further fields of the JSON object, each a key and its value as JSON text.
    pub(crate) fields: Vec<(&'static str, String)>,
}

/// A flag that would help. The command prints the sentence, and the page makes it a button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// With its dashes, like `--layers`.
    pub flag: &'static str,
    /// The value to give the flag, if it takes one.
    pub value: Option<String>,
    /// Why it would help, naming the flag.
    pub sentence: String,
}

impl<'a> Answer<'a> {
    /// A plan and its bound, with nothing else to say.
    pub(crate) fn new(problem: &'a Problem, plan: &'a Plan, lower_bound: usize) -> Self {
        Self {
            problem,
            plan,
            lower_bound,
            noun: "pick-up",
            verb: "paint",
            fabric_stops: Vec::new(),
            before: None,
            cost_before: None,
            cost: None,
            supersequence: None,
            limit: None,
            cancel: None,
            notes: Vec::new(),
            hints: Vec::new(),
            fields: Vec::new(),
        }
    }

    pub(crate) fn of_outcome(problem: &'a Problem, outcome: &'a Outcome) -> Self {
        let limit = Some(outcome.stop()).filter(|&stop| stop != Stop::Proved);
        let cost = problem.has_machine().then(|| (outcome.cost(), outcome.cost_bound()));
        Self { limit, cost, ..Self::new(problem, outcome.plan(), outcome.lower_bound()) }
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.cost.map_or(self.plan.len() == self.lower_bound, |(cost, bound)| cost == bound)
    }

    /// What `--explain` prints.
    pub(crate) fn explanation(&self) -> Explanation<'a> {
        let explanation =
            Explanation::until(self.cancel.as_ref(), self.problem, self.plan, self.lower_bound);
        self.cost.into_iter().fold(explanation, |why, (_, bound)| why.with_cost_bound(bound))
    }

    /// The notes and then the hints, a line each.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().chain(self.hints.iter().map(|hint| &hint.sentence)).map(String::as_str)
    }

    /// The verdict, with the limit that was reached and the remarks indented under it.
    pub(crate) fn report(&self) -> String {
        let (verdict, limit) = (self.verdict(), self.limit_reached());
        let lines = [verdict.as_str()].into_iter().chain(limit.as_deref()).chain(self.remarks());
        lines.collect::<Vec<_>>().join("\n  ")
    }
}

/// "board 3: " for one of several boards, and otherwise nothing.
pub(crate) fn board_label(board: Option<usize>) -> String {
    board.map_or_else(String::new, |number| format!("board {number}: "))
}
