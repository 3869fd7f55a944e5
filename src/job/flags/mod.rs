//! Groups of flags, which turn themselves into the library's options.
//!
//! A group with a help heading is flattened after the flags that have none, since clap keeps a
//! heading for all that follows.

mod colors;
pub(super) mod input;
pub(super) mod limits;
pub mod listing;
pub(super) mod machine;
pub(super) mod picture;
pub(super) mod plan_file;
pub(super) mod proof;
pub(super) mod sorting;
pub(super) mod units;
