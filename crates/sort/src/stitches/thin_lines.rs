//! Finds the thin lines of each block, which may place, tack down or join a piece of fabric.
//!
//! A line is thin if it is no satin or fill. It lies on bare cloth where no satin or fill of its
//! own block or an earlier one does. In doubt a line counts as thin, since a needless one costs a
//! thread change and a missed one spoils the work.

use super::canvas::Canvas;
use super::cells::{Cells, points_between};
use super::design::{Extent, Point};
use crate::artwork::fabric::enclosures;

// Lengths are in tenths of a millimetre.
const SHORTEST_RUN: f64 = 100.0;
/// A dot is too small to count as a fill, however much thread it has, and so a run must spread
/// this far. A ring of the shortest length does.
const LEAST_SPREAD: f64 = 30.0;
/// A run is measured in strides of at least this, so that a narrow zigzag counts by its progress.
const STRIDE: f64 = 12.0;
/// How often a stitch is tested for lying on bare cloth.
const PITCH: i32 = 4;
/// From the inner cells of a satin or fill to half a millimetre past its edge.
const SOLID_MARGIN: i32 = 10;
/// A tack-down lies up to this far from its placement line.
const PATH_WIDTH: i32 = 22;
const LEAST_SHARE_OF_PATH: f64 = 0.75;

/// What thin lines one block has.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineSigns {
    /// Whether it has a run of 10 mm or more, and no satin or fill.
    pub is_line_only: bool,
    /// Whether it has a run of 10 mm or more on bare cloth.
    pub has_bare_run: bool,
    /// Whether its lines surround 1 cm² or more.
    pub surrounds_cloth: bool,
}

/// Looks at the blocks of one file in the order in which they are sewn.
#[derive(Default)]
pub(super) struct LineFinder {
    /// The satins and fills so far.
    covered: Cells,
}

impl LineFinder {
    /// `lines` is the thread of the next block.
    pub fn next_block(&mut self, lines: &[Vec<Point>]) -> LineSigns {
        let solid = Cells::along(lines).solid();
        self.covered.add(&solid.grown(SOLID_MARGIN));
        let bare_runs = long_runs(lines, &self.covered);
        let is_line_only = solid.is_empty() && !long_runs(lines, &solid).is_empty();
        let thin = if solid.is_empty() { lines } else { &bare_runs };
        LineSigns {
            is_line_only,
            has_bare_run: !bare_runs.is_empty(),
            surrounds_cloth: !enclosures(&Canvas::default().lines(thin)).is_empty(),
        }
    }
}

/// Whether the thread of each of two blocks lies mostly beside that of the other.
pub(super) fn share_a_path(first: &[Vec<Point>], second: &[Vec<Point>]) -> bool {
    let first = Cells::along(first);
    let second = Cells::along(second);
    first.share_in(&second.grown(PATH_WIDTH)) >= LEAST_SHARE_OF_PATH
        && second.share_in(&first.grown(PATH_WIDTH)) >= LEAST_SHARE_OF_PATH
}

/// The stretches of `lines` outside `covered` that are long enough to count.
fn long_runs(lines: &[Vec<Point>], covered: &Cells) -> Vec<Vec<Point>> {
    let mut runs = Vec::new();
    let mut run: Vec<Point> = Vec::new();
    let mut end_run = |run: &mut Vec<Point>| {
        if is_long(run) {
            runs.push(run.clone());
        }
        run.clear();
    };
    for line in lines {
        for stitch in line.windows(2) {
            // Of each stitch, the run keeps only the first and the last bare point.
            let mut last_bare = None;
            for point in points_between(stitch[0], stitch[1], PITCH) {
                if covered.contains(point) {
                    run.extend(last_bare.take());
                    end_run(&mut run);
                } else if run.is_empty() {
                    run.push(point);
                } else {
                    last_bare = Some(point);
                }
            }
            run.extend(last_bare);
        }
        end_run(&mut run);
    }
    runs
}

fn is_long(run: &[Point]) -> bool {
    let [first, .., last] = run else { return false };
    let mut length = 0.0;
    let mut from = *first;
    for &point in run {
        let stride = (point - from).length();
        if stride >= STRIDE {
            length += stride;
            from = point;
        }
    }
    length += (*last - from).length();
    length >= SHORTEST_RUN && Extent::of(run.iter().copied()).size().length() >= LEAST_SPREAD
}
