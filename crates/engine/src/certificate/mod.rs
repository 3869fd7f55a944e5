//! Certificates of the lower bound, in the format that the manual gives.
//!
//! The search only keeps [notes] on how it reached each bound, and takes the same course as without
//! them. Afterwards the [writer] runs again just the passes that the final bound rests on, with that
//! bound as their target, and writes each layer as it is made.

mod lines;
mod notes;
mod writer;

pub use notes::{Notes, Portion, Reason, Step, Term, Terms};
pub use writer::write;
