//! What the ways to find plans and the ways to raise the bound have in common.

use super::crew::Crew;
use super::standing::Standing;
use super::subject::Subject;

pub trait Method: Send {
    /// Works on `standing`, for not much more than `budget`. Returns the work done, or `None` if it
    /// has nothing left to try within the memory limit.
    ///
    /// Work is counted, in units of a few nanoseconds, and never timed.
    fn step(
        &mut self,
        subject: &Subject,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
    ) -> Option<usize>;

    /// Bytes kept between steps.
    fn held(&self) -> usize;
}
