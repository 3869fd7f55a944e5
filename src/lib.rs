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

#[cfg(feature = "drawing")]
mod artwork;
mod board;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod explain;
mod file_kind;
mod input;
#[cfg(feature = "jobs")]
#[doc(hidden)]
pub mod job;
mod lists;
#[cfg(feature = "picture")]
mod picture;
mod plan;
mod pricing;
mod problem;
#[cfg(feature = "picture")]
mod report;
mod saved;
mod solve;
#[cfg(feature = "drawing")]
mod sort;
#[cfg(feature = "drawing")]
mod stitches;
#[cfg(feature = "drawing")]
mod svg;
mod tasks;
mod wording;

#[cfg(feature = "drawing")]
pub use artwork::{DrawingError, Palette, SortOptions, Sorted, Stage};
pub use board::{Board, BoardFile, Rectangle, generate_boards};
pub use check::{CheckError, check};
pub use explain::Explanation;
pub use input::{
    ColumnRole, CostFile, Input, InputError, InputKind, InputWarning, ReadOptions, TableLayout,
};
#[cfg(feature = "picture")]
pub use picture::Picture;
pub use plan::{Pickup, Plan};
pub use pricing::Changeover;
pub use problem::{
    BuildError, ColorId, Cost, Costs, Machine, MachineError, ParseCostError, Problem,
    ProblemBuilder, Rule, TaskId,
};
pub use saved::{PlanFile, PlanTable, Rejection};
pub use solve::{CancelToken, Options, Outcome, Progress, Stop, solve};
#[cfg(feature = "drawing")]
pub use sort::{hoop, sort, sort_stitches};
#[cfg(feature = "drawing")]
pub use stitches::{HoopOptions, StitchFile, StitchFormat};
pub use tasks::{TaskFile, read_csv, read_json};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
