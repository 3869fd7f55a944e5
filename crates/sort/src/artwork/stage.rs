//! The stages of a sort, as its caller hears of them.

use std::fmt;
use std::sync::Arc;

/// What a sort is busy with. Stages come in this order, and the last three may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Parsing the file.
    Reading,
    /// Finding where each shape leaves ink.
    Outlines,
    /// Finding which shapes overlap.
    Overlaps,
    /// Searching, as [`on_progress`](brushplan_core::Options::on_progress) tells.
    Searching,
    /// Writing an order.
    Writing,
    /// Rendering the result and comparing it with the source.
    Comparing,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reading => "reading",
            Self::Outlines => "following outlines",
            Self::Overlaps => "finding overlaps",
            Self::Searching => "searching",
            Self::Writing => "writing",
            Self::Comparing => "comparing pictures",
        })
    }
}

/// The caller's function for [`SortOptions::on_stage`](crate::SortOptions::on_stage).
#[derive(Clone)]
pub(crate) struct OnStage(pub Arc<dyn Fn(Stage, f32) + Send + Sync>);

impl fmt::Debug for OnStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnStage")
    }
}
