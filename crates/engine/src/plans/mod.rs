//! Ways to find shorter words.

mod annealing;
mod beams;
mod repair;
mod sweep;

pub use annealing::Annealing;
pub use beams::Beams;
pub use repair::Repair;
