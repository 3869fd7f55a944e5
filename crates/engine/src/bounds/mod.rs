//! Ways to raise the lower bound. Each solves relaxations: problems that every plan also solves.

mod climb;
pub mod color_groups;
mod division;
mod group_search;
mod ladder;
pub mod overlap;
mod projection;
mod slot_occupancy;
mod sums;
mod tightness;

pub use ladder::Ladder;
pub use overlap::Overlap;
pub use slot_occupancy::SlotOccupancyBound;
pub use sums::Sums;
pub use tightness::Tightness;
