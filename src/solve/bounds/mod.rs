//! Ways to raise the lower bound. Each solves relaxations: problems that every plan also solves.

pub mod color_groups;
mod ladder;
pub mod slices;
mod sums;
mod tightness;

pub use ladder::Ladder;
pub use sums::Sums;
