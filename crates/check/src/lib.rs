//! Replays plans and explains their counts. It cannot import the engine, and so can catch it out.
//! Only what the crate `brushplan` exports is promised.

mod check;
mod explain;

pub use check::{CheckError, check, confirm};
pub use explain::{Chain, Explanation, Link, Reason};
