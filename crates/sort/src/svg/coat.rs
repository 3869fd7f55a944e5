//! One fill or one stroke.

use super::source::Element;
use crate::artwork::ink::Patch;
pub(super) use crate::artwork::{Brush, Outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Fill,
    Stroke,
}

impl Part {
    pub fn other(self) -> Self {
        if self == Self::Fill { Self::Stroke } else { Self::Fill }
    }

    pub fn property(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Stroke => "stroke",
        }
    }
}

/// Ink that an element leaves.
pub(super) struct Coat<'a> {
    /// The shape, clone, text or image.
    pub owner: Element<'a>,
    /// The owner, or the outermost group around it that stays whole.
    pub piece: Element<'a>,
    /// Empty once it has gone into its unit's ink.
    pub patch: Patch,
    /// `None` for ink that shows on a screen but that no machine paints.
    pub task: Option<Task>,
    /// The line that a laser would cut along, if this is the fine stroke of a shape with no fill.
    pub hairline: Option<Box<Outline>>,
}

/// What a machine does for a coat.
pub(super) struct Task {
    pub part: Part,
    pub color: u32,
    /// Its color by itself. In a piece that needs several pens, `color` stands for them all.
    pub own_color: u32,
    pub outline: Outline,
}

impl Brush {
    pub(super) fn part(self) -> Part {
        match self {
            Self::Fill { .. } => Part::Fill,
            Self::Stroke { .. } => Part::Stroke,
        }
    }
}
