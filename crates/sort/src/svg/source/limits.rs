//! The limits that docs/reference/drawings.md states, and the refusal for each.

use crate::artwork::DrawingError;
use crate::svg::request::Result;

/// The most of something that a drawing may have.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub const BYTES: Self = Self::new(128 << 20, "bytes when unpacked, expanded or sorted");
    pub const ELEMENTS: Self = Self::new(1_000_000, "elements, clones included");
    pub const NODES: Self = Self::new(4_000_000, "elements, comments and runs of text");
    pub const ATTRIBUTES: Self = Self::new(1000, "attributes on one element");
    pub const NESTING: Self = Self::new(256, "levels of nesting, clones included");
    pub const ENTITIES: Self = Self::new(10_000, "entities");
    pub const STYLE_STEPS: Self = Self::new(100_000_000, "steps of matching style rules");
    pub const DASHES: Self = Self::new(10_000_000, "dashes");
    pub const PAINTING: Self =
        Self::new(100_000, "canvases' worth of painting, with its layers, filters and tiles");
    pub const LAYERS: Self = Self::new(2000, "canvases' worth of layers and tiles at a time");

    const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.refusal()) }
    }

    pub fn refusal(self) -> DrawingError {
        let limit = format!("it may have at most {} {}", self.most, self.what);
        DrawingError::TooLarge { file: None, limit }
    }
}
