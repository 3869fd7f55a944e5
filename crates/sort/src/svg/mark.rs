//! A mark is the ink of one fill or one stroke.

use kurbo::{Affine, Point};

use super::source::Element;
use crate::artwork::ink::{Patch, flatten};
use crate::artwork::{Brush, Outline};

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
pub(super) struct Mark<'a> {
    /// The shape, clone, text or image.
    pub owner: Element<'a>,
    /// The owner, or the outermost group around it that stays whole.
    pub piece: Element<'a>,
    /// Empty once it has gone into its unit's ink.
    pub patch: Patch,
    /// `None` for ink that shows on a screen but that no machine paints.
    pub task: Option<MarkTask>,
    /// The line that a laser would cut along, if this is the fine stroke of a shape with no fill.
    pub hairline: Option<Box<Outline>>,
    /// `None` for ink that a browser does not draw as a part of its own.
    pub shown: Option<Shown<'a>>,
}

/// Where a mark is found in usvg's tree.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    /// How many paths come before it, depth first.
    pub path: usize,
    pub part: Part,
    /// The owner, or the element inside it if that is known.
    pub source: Element<'a>,
}

/// What a machine does for a mark.
pub(super) struct MarkTask {
    pub part: Part,
    /// Its `pen`, but in a piece that needs several pens, a color that stands for them all.
    pub color: u32,
    /// Its `own_color`, or one of the pens that share that color.
    pub pen: u32,
    pub own_color: u32,
    pub outline: Outline,
}

impl<'a> Mark<'a> {
    /// A mark that no machine paints.
    pub fn unpainted(owner: Element<'a>, patch: Patch) -> Self {
        Self { owner, piece: owner, patch, task: None, hairline: None, shown: None }
    }
}

impl Brush {
    pub(super) fn part(self) -> Part {
        if matches!(self, Self::Fill { .. }) { Part::Fill } else { Part::Stroke }
    }
}

impl Outline {
    /// The points of each subpath, within `tolerance` of the true curve.
    pub(super) fn lines(&self, tolerance: f64) -> Vec<Vec<Point>> {
        flatten(&self.path, Affine::IDENTITY, tolerance)
    }

    /// The nodes of each subpath, with no points on the curves between them.
    pub(super) fn nodes(&self) -> Vec<Vec<Point>> {
        self.lines(f64::INFINITY)
    }
}

pub(super) fn tasks<'m>(marks: &'m [Mark]) -> impl DoubleEndedIterator<Item = &'m MarkTask> {
    marks.iter().flat_map(|mark| &mark.task)
}

pub(super) fn has_several_pens(marks: &[Mark]) -> bool {
    differ(tasks(marks).map(|task| task.pen))
}

/// Whether some two of the values are not equal.
pub(super) fn differ<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_some_and(|first| values.any(|other| other != first))
}
