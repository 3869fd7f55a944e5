//! Bounds from a linear program over the [network](super::network)'s arcs.
//!
//! | from the top | job |
//! |---|---|
//! | `tree`, `branching` | Divide the orders into cases until each is ruled out |
//! | `program`, `cuts` | Find the cheapest fractional walk of one case |
//! | `duals` | Works out the bound from the weights that the simplex proposes, in whole numbers |

mod branching;
mod cuts;
mod duals;
mod program;
mod tree;

pub use cuts::Reason;
pub use duals::Duals;
pub use program::{Program, Standing};
pub use tree::{BranchAndCut, FIRST_PATIENCE};
