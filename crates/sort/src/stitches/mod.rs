//! Sorts embroidery machine files, and fills a hoop with them.
//!
//! | step | modules |
//! |---|---|
//! | Read a file into a `design` | `file`, `format`, `thread_list` |
//! | Find its designs, fabric steps and stops | `source`, `sewn`, `fabric`, `grouping`, `thin_lines`, `cells` |
//! | Lay copies out, in one hoop or several | `hoop` |
//! | State the blocks as an artwork | `sorter`, `model`, `keep`, `canvas` |
//! | Write an order, read it back and compare | `writer`, `format`, `compare` |
//! | Say what the operator must know | `halts`, `sheet` |

mod canvas;
mod cells;
mod compare;
mod design;
mod error;
mod fabric;
mod file;
mod format;
mod grouping;
mod halts;
mod hoop;
mod keep;
mod limits;
mod model;
mod recolor;
mod sewn;
mod sheet;
mod sketch;
mod sorter;
mod source;
#[cfg(test)]
mod tests;
mod thin_lines;
mod thread;
mod thread_list;
mod writer;

pub use file::StitchFile;
pub use format::StitchFormat;
pub use format::sidecar::SIDECARS;
pub use hoop::{Hoop, HoopOptions, Hoops};
pub(crate) use hoop::{sort as sort_hoop, sort_order};
pub(crate) use sorter::sort;
