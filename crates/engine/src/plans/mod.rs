//! Ways to find shorter words.

mod beams;
mod repair;
mod sweep;

pub use beams::Beams;
pub use repair::Repair;
