//! Orders colored tasks for the fewest brush pick-ups, and proves that no order is better.
//!
//! Build a [`Problem`], [`solve`] it, and read the [`Plan`] from the [`Outcome`].
//!
//! ```
//! use brushplan::{Options, Problem, check, solve};
//!
//! let mut builder = Problem::builder();
//! let sky = builder.task("sky", "blue");
//! let sun = builder.task("sun", "yellow");
//! let sand = builder.task("sand", "yellow");
//! let sea = builder.task("sea", "blue");
//! builder.rule(sky, sun).rule(sand, sea);
//! let problem = builder.build()?;
//!
//! let outcome = solve(&problem, &Options::new());
//! assert_eq!(outcome.plan().len(), 3);
//! assert!(outcome.is_optimal());
//! check(&problem, outcome.plan())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "jobs")]
#[doc(hidden)]
pub mod job;
#[cfg(feature = "picture")]
mod picture;
mod proof;
#[cfg(feature = "picture")]
mod report;

pub use brushplan_check::{CheckError, Explanation, check};
pub use brushplan_core::{
    BuildError, CancelToken, Changeover, Changes, ColorId, Cost, Costs, Finding, FindingKind,
    Machine, MachineError, Options, Outcome, ParseCostError, Pickup, Plan, Problem, ProblemBuilder,
    Progress, Reporter, Rule, Setting, Severity, Stop, Suggestion, TaskId,
};
pub use brushplan_input::{
    Board, BoardFile, ColumnRole, CostFile, Input, InputError, InputKind, InputWarning, PlanFile,
    PlanTable, ReadOptions, Rectangle, Rejection, TableLayout, TaskFile, generate_boards, read_csv,
    read_json,
};
pub use brushplan_proof::ProofError;
#[cfg(feature = "drawing")]
pub use brushplan_sort::{
    DrawingError, Halt, Hoop, HoopOptions, Hoops, Load, Palette, SortOptions, Sorted, Stage,
    StitchFile, StitchFormat, hoop, hoops, sort, sort_stitches,
};
#[cfg(feature = "picture")]
pub use picture::Picture;
pub use proof::{check_proof, solve_with_proof};

/// Finds the plan with the fewest pick-ups, or the best that the limits allow.
///
/// If the tasks are legal in the order in which they were added, the plan is no worse than that.
///
/// # Panics
///
/// Every plan is replayed by [`check`] before it is given. One that fails is a fault of brushplan.
pub fn solve(problem: &Problem, options: &Options) -> Outcome {
    let outcome = brushplan_engine::solve(problem, options);
    if outcome.no_plan().is_none() {
        check(problem, outcome.plan()).expect("brushplan found a plan that is not valid");
    }
    outcome
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
