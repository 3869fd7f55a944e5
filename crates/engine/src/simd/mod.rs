//! States stored side by side, so that one instruction tests hundreds. Both passes use it.

mod lanes;
mod scan;
mod tile;

pub(super) use lanes::vectorized;
pub use lanes::{BLOCK, Lanes, ones};
pub use scan::{Queries, Query, queries, scan};
pub use tile::{to_columns, words_of, write_rows};
