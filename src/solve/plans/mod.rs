//! Ways to find shorter words.

mod beams;
mod repair;

pub use beams::Beams;
pub use repair::Repair;
