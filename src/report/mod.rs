//! Everything that is said of a plan, worded once for the command, Python, the page and pictures.
//!
//! An [`Answer`] gathers what is known of one plan, and each file here writes it in one form.

// Without the jobs, only pictures read an answer.
#![cfg_attr(not(feature = "jobs"), allow(dead_code))]

mod json;
#[cfg(feature = "drawing")]
mod needles;
#[cfg(feature = "drawing")]
mod order;
#[cfg(feature = "drawing")]
mod sorted;
mod steps;
pub(crate) mod table;
mod task_file;
#[cfg(all(test, feature = "drawing"))]
mod tests;
mod verdict;

use brushplan_check::Explanation;
use brushplan_core::{
    CancelToken, ColorId, Cost, Finding, FindingKind, Outcome, Plan, Problem, Reporter, Stop, Trade,
};
use brushplan_input::TaskFile;
#[cfg(feature = "drawing")]
pub(crate) use order::contents;

/// A plan, with all that a report may say of it.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) plan: &'a Plan,
    pub(crate) lower_bound: usize,
    pub(crate) trade: Trade,
    /// The file of tasks, whose own rows a sheet shows.
    pub(crate) file: Option<&'a TaskFile<'a>>,
    /// What is known of a stitch file.
    #[cfg(feature = "drawing")]
    pub(crate) sheet: Option<&'a brushplan_sort::Sheet>,
    /// The steps, from 1 and in rising order, after which fabric may be laid or cut.
    pub(crate) fabric_stops: Vec<usize>,
    /// For a stitch file on several needles: after how many steps cones are changed, and a line for
    /// each cone. The first is before the start.
    pub(crate) threadings: Vec<(usize, Vec<String>)>,
    /// The file's own order, if that is a plan.
    pub(crate) before: Option<OwnOrder>,
    /// The color of each of its pick-ups, or nothing if the problem does not have them.
    pub(crate) colors_before: Vec<ColorId>,
    /// If there is a machine, the plan's cost and a bound below which no plan's lies.
    pub(crate) cost: Option<(Cost, Cost)>,
    /// The word that the plan spells, if its tasks are the letters of words.
    pub(crate) supersequence: Option<String>,
    /// The limit that ended the search before a proof.
    pub(crate) limit: Option<Stop>,
    /// Cuts the explanation short.
    pub(crate) cancel: Option<CancelToken>,
    /// The warnings, notes and hints.
    pub(crate) findings: Vec<Finding>,
    /// Further fields of the JSON object, each a key and its value as JSON text.
    pub(crate) fields: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnOrder {
    pub pickups: usize,
    /// Whether its first color is on the machine at the start.
    pub starts_loaded: bool,
    /// Whether it must still change to the end color.
    pub has_closing: bool,
    /// If there is a machine that can price it.
    pub cost: Option<Cost>,
}

impl<'a> Answer<'a> {
    /// A plan and its bound, with nothing else to say.
    pub(crate) fn new(problem: &'a Problem, plan: &'a Plan, lower_bound: usize) -> Self {
        Self {
            problem,
            plan,
            lower_bound,
            trade: Trade::Painting,
            file: None,
            #[cfg(feature = "drawing")]
            sheet: None,
            fabric_stops: Vec::new(),
            threadings: Vec::new(),
            before: None,
            colors_before: Vec::new(),
            cost: None,
            supersequence: None,
            limit: None,
            cancel: None,
            findings: Vec::new(),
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

    pub(crate) fn explanation(&self) -> Explanation<'a> {
        let why =
            Explanation::until(self.cancel.as_ref(), self.problem, self.plan, self.lower_bound);
        let why = self.cost.into_iter().fold(why, |why, (_, bound)| why.with_cost_bound(bound));
        why.in_trade(self.trade)
    }

    /// Why the search ended early, if it did, and then the other findings.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = Finding> {
        let stopped = self.limit.map(|limit| Finding::stopped(limit, ""));
        stopped.into_iter().chain(self.findings.iter().cloned())
    }

    /// The verdict after `label`, with the remarks indented under it. Only a warning that the
    /// machine will not stop comes before it.
    pub(crate) fn report(&self, label: &str, reporter: Reporter) -> String {
        let (mut first, mut rest) = (String::new(), String::new());
        for finding in self.remarks() {
            match finding.kind() {
                FindingKind::MissingStops => {
                    first = format!("{label}{}\n", reporter.line(&finding))
                }
                _ => rest += &format!("\n  {}", reporter.line(&finding)),
            }
        }
        format!("{first}{label}{}{rest}", self.verdict())
    }
}

/// Whether the first color of `plan` is on the machine at the start.
fn starts_loaded(problem: &Problem, plan: &Plan) -> bool {
    let first = problem.setup().zip(plan.pickups().next());
    first.is_some_and(|(setup, step)| setup.loaded.contains(&step.color()))
}

/// "board 3: " for one of several boards, and otherwise nothing.
pub(crate) fn board_label(board: Option<usize>) -> String {
    board.map_or_else(String::new, |number| format!("board {number}: "))
}
