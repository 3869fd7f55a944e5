//! What is sorted, whatever file it came from.
//!
//! A file format reads its file into an [`Artwork`] and implements [`Format`]. [`sort`] does the
//! rest, in these steps:
//!
//! 1. `rules` finds which units keep their order, from their `ink`, and `fabric` from the lines and
//!    stops that the format reports.
//! 2. `order` has the engine find the best order that keeps those rules, and `arrange` orders
//!    the units inside each pick-up. For a stitch file, `needles` gathers the loads into halts.
//! 3. The format writes that order, and says where the result differs from the source.
//! 4. If it differs anywhere, the `sorter` adds rules for those places and goes back to step 2.
//! 5. `replay` has the independent checker confirm the order, before the file is given.
//!
//! Lengths are in CSS pixels, 96 to the inch.

mod arrange;
mod before;
pub(crate) mod cuts;
mod error;
mod explanation;
pub(crate) mod fabric;
mod format;
pub(crate) mod hints;
pub(crate) mod ink;
mod model;
mod monitor;
mod needles;
pub(crate) mod options;
pub(crate) mod order;
pub(crate) mod palette;
mod pauses;
mod replay;
mod rules;
mod sheet;
mod sorted;
mod sorter;
pub(crate) mod stack;
mod stage;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use before::Before;
pub use error::DrawingError;
pub(crate) use format::{Format, Order, Output, Unchanged};
pub(crate) use model::{Artwork, Color, Medium, Rule, Task, Trust, Unit};
pub use model::{Brush, Outline};
pub(crate) use monitor::Monitor;
pub use needles::{Halt, Load};
pub use options::SortOptions;
pub use palette::Palette;
pub use sheet::{Sheet, SheetRow};
pub use sorted::Sorted;
pub(crate) use sorter::sort;
pub use stage::Stage;
