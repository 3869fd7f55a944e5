//! Puts stitches on the canvas of an artwork.

use kurbo::Line;
use resvg::tiny_skia::PathBuilder;

use super::design::Point;
use crate::artwork::ink::{Ink, Patch};
use crate::artwork::options::pixels;
use crate::artwork::{Brush, Outline};

pub(super) const THREAD_MM: f64 = 0.4;
/// Threads that only touch do not overlap, however their places are rounded.
const ROUNDING_MM: f64 = 0.002;

#[derive(Clone, Copy, Default)]
pub(super) struct Canvas {
    pub top_left: Point,
}

impl Canvas {
    pub fn point(self, point: Point) -> kurbo::Point {
        let (Point { x, y }, scale) = (point - self.top_left, f64::from(pixels(0.1)));
        kurbo::Point::new(f64::from(x) * scale, f64::from(y) * scale)
    }

    pub fn lines(self, lines: &[Vec<Point>]) -> Vec<Vec<kurbo::Point>> {
        lines.iter().map(|line| line.iter().map(|&point| self.point(point)).collect()).collect()
    }

    pub fn ink<'a>(self, lines: impl IntoIterator<Item = &'a Vec<Point>>) -> Ink {
        let stitches = lines.into_iter().flat_map(|line| {
            let lone = (line.len() == 1).then(|| [line[0]; 2]);
            line.windows(2).map(|pair| [pair[0], pair[1]]).chain(lone)
        });
        let stitches = stitches.map(|[from, to]| Line::new(self.point(from), self.point(to)));
        Ink::new(Patch::of_lines(stitches, pixels(THREAD_MM - ROUNDING_MM)))
    }

    pub fn outline(self, lines: &[Vec<Point>], rgb: [u8; 3]) -> Outline {
        let mut path = PathBuilder::new();
        for line in self.lines(lines) {
            path.move_to(line[0].x as f32, line[0].y as f32);
            // A lone stitch is a line to itself.
            for point in &line[usize::from(line.len() > 1)..] {
                path.line_to(point.x as f32, point.y as f32);
            }
        }
        let path = path.finish().expect("a block has a stitch");
        Outline { path, brush: Brush::Stroke { width: pixels(THREAD_MM) }, rgb }
    }
}
