//! Rough pictures of the blocks of a design, by which a user can tell which thread each needs.

use std::fmt::Write;

use super::design::{Extent, Point};
use super::file::StitchFile;
use crate::artwork::DrawingError;

/// A sketch keeps about this many stitches of the whole design.
const MOST_POINTS: usize = 60_000;

/// SVG path data for each block that sews, and the box around them all.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub view_box: String,
    pub blocks: Vec<String>,
}

impl StitchFile {
    /// A sketch, if the file is sound but has no colors.
    #[doc(hidden)]
    pub fn sketch_if_colorless(&self) -> Option<Sketch> {
        if !matches!(self.read(false), Err(DrawingError::NeedsThreads { .. })) {
            return None;
        }
        let (design, _) = self.read(true).ok()?;
        let blocks = Vec::from_iter(
            design.blocks.iter().filter(|own| !own.is_empty()).map(|own| own.lines()),
        );
        let points = || blocks.iter().flatten().flatten().copied();
        // An odd stride keeps both sides of a satin column.
        let stride = (points().count() / MOST_POINTS) | 1;
        let path = |lines: &Vec<Vec<_>>| {
            let mut data = String::new();
            for line in lines {
                for (place, Point { x, y }) in
                    line.iter().step_by(stride).chain(line.last()).enumerate()
                {
                    write!(data, "{}{x} {y}", if place == 0 { 'M' } else { 'L' })
                        .expect("a string takes any write");
                }
            }
            data
        };
        let extent = Extent::of(points());
        let (Point { x: left, y: top }, Point { x: width, y: height }) =
            (extent.min, extent.size());
        Some(Sketch {
            view_box: format!("{left} {top} {} {}", width.max(1), height.max(1)),
            blocks: blocks.iter().map(path).collect(),
        })
    }
}
