//! What every part of brushplan shares: the problem, the plan and its price, the limits of a
//! search, and findings. Only what the crate `brushplan` exports is promised.

mod disjoint_sets;
mod finding;
mod lists;
mod options;
mod outcome;
mod paging;
mod plan;
mod pricing;
mod problem;
mod stop;
mod wording;

pub use finding::{Finding, FindingKind, Reporter, Setting, Severity, Suggestion};
pub use options::{CancelToken, Options, Progress};
pub use outcome::Outcome;
pub use plan::{Pickup, Plan};
pub use pricing::Changeover;
pub use problem::{
    BuildError, ChangeTable, Changes, ColorId, Cost, Costs, Machine, MachineError, ParseCostError,
    Problem, ProblemBuilder, Rule, TaskId,
};
pub use stop::Stop;
#[doc(hidden)]
pub use {
    disjoint_sets::DisjointSets,
    finding::{Location, Message, Term, Trade},
    lists::Lists,
    paging::{best_slots, most_exact_steps},
    problem::{
        ANY, BETWEEN_VALUES, Names, Piece, Prices, Setup, ShownNumbers, Symbols, as_one_value,
        loose_name, slip_for,
    },
    wording::*,
};
