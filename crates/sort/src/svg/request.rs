//! What every step of a sort is given.

use brushplan_core::Options;

use crate::artwork::{DrawingError, Monitor, SortOptions};

pub(super) type Result<T, E = DrawingError> = std::result::Result<T, E>;

#[derive(Clone, Copy)]
pub(super) struct Request<'r> {
    pub options: &'r SortOptions,
    pub limits: &'r Options,
    pub monitor: &'r Monitor,
}
