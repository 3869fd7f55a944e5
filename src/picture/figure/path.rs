//! Short path data for an outline.

use std::fmt::Write;

use kurbo::{Affine, Point};
use resvg::tiny_skia::{self, Path, PathSegment};

use super::round;

/// Viewers lose their way far outside the figure.
const FARTHEST: f64 = 1e6;

/// `path` moved by `fit`, without the points that stray less than `tolerance` from the last one.
pub(super) fn data(path: &Path, fit: Affine, tolerance: f64) -> String {
    let mut pen = Pen { data: String::new(), at: Point::ZERO, skipped: None, tolerance };
    let place = |point: tiny_skia::Point| {
        let Point { x, y } = fit * Point::new(point.x.into(), point.y.into());
        Point::new(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST))
    };
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                pen.catch_up();
                pen.write('M', &[place(to)]);
            }
            PathSegment::LineTo(to) => pen.draw('L', &[to].map(place)),
            PathSegment::QuadTo(bend, to) => pen.draw('Q', &[bend, to].map(place)),
            PathSegment::CubicTo(first, second, to) => {
                pen.draw('C', &[first, second, to].map(place));
            }
            PathSegment::Close => {
                pen.catch_up();
                pen.data.push('z');
            }
        }
    }
    pen.catch_up();
    pen.data
}

struct Pen {
    data: String,
    at: Point,
    /// The end of the last segment, if it was left out.
    skipped: Option<Point>,
    tolerance: f64,
}

impl Pen {
    fn draw(&mut self, command: char, points: &[Point]) {
        let reach = points.iter().map(|point| point.distance(self.at)).fold(0.0, f64::max);
        let end = &points[points.len() - 1..];
        if reach < self.tolerance {
            self.skipped = Some(end[0]);
        } else if reach < 3.0 * self.tolerance {
            self.write('L', end);
        } else {
            self.write(command, points);
        }
    }

    /// Ends a line where it truly ends, so that a dot stays a dot.
    fn catch_up(&mut self) {
        if let Some(end) = self.skipped {
            self.write('L', &[end]);
        }
    }

    fn write(&mut self, command: char, points: &[Point]) {
        let coarse =
            |number: f64| if self.tolerance < 1.0 { round(number) } else { number.round() };
        let mut lead = command;
        for &point in points {
            write!(self.data, "{lead}{} {}", coarse(point.x), coarse(point.y))
                .expect("a string takes any write");
            (lead, self.at, self.skipped) = (' ', point, None);
        }
    }
}
