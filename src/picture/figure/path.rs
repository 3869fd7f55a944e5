//! Short path data for an outline.

use std::fmt::Write;

use brushplan_core::CancelToken;
use kurbo::{Affine, Point};
use resvg::tiny_skia::{self, Path, PathSegment};

/// Viewers lose their way far outside the figure.
const FARTHEST: f64 = 1e6;
/// An outline that strays no further than this looks the same.
pub(super) const UNSEEN: f64 = 0.25;
const COARSER: [f64; 3] = [1.0, 2.5, 6.0];
const COARSEST: f64 = 15.0;

/// The finest tolerance from [`UNSEEN`] on that `fits`. Once the job is cancelled, none is tried
/// between the finest and the coarsest.
pub(super) fn tolerance(cancel: Option<&CancelToken>, fits: impl Fn(f64) -> bool) -> f64 {
    let goes_on = |_: &f64| !cancel.is_some_and(CancelToken::is_cancelled);
    let mut tried = [UNSEEN].into_iter().chain(COARSER.into_iter().take_while(goes_on));
    tried.find(|&tolerance| fits(tolerance)).unwrap_or(COARSEST)
}

/// Whether these `lengths` add up to no more than `most`. It reads no further than it must.
pub(super) fn are_within(most: usize, mut lengths: impl Iterator<Item = usize>) -> bool {
    lengths.try_fold(most, usize::checked_sub).is_some()
}

/// `path` moved by `fit`, without the points that stray less than `tolerance` from the last one.
pub(super) fn data(path: &Path, fit: Affine, tolerance: f64) -> String {
    let within = |number: f64| number.clamp(-FARTHEST, FARTHEST);
    write(path, tolerance, |point| {
        let Point { x, y } = fit * point;
        Point::new(within(x), within(y))
    })
}

/// The same in the path's own coordinates, for a viewer that moves it by `fit`.
pub(super) fn own_data(path: &Path, fit: Affine, tolerance: f64) -> String {
    let [a, b, c, d, ..] = fit.as_coeffs();
    write(path, tolerance / a.hypot(b).max(c.hypot(d)), |point| point)
}

fn write(path: &Path, tolerance: f64, place: impl Fn(Point) -> Point) -> String {
    let decimals = (-tolerance.log10().floor()).clamp(0.0, 9.0) as i32;
    let mut pen = Pen { tolerance, steps: 10f64.powi(decimals), ..Pen::default() };
    let place = |point: tiny_skia::Point| place(Point::new(point.x.into(), point.y.into()));
    let mut start = Point::ZERO;
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                pen.catch_up();
                start = place(to);
                // The first is absolute, so that the data of several paths can be joined.
                pen.write(if pen.data.is_empty() { 'M' } else { 'm' }, &[start]);
            }
            PathSegment::LineTo(to) => pen.draw('l', &[to].map(place)),
            PathSegment::QuadTo(bend, to) => pen.draw('q', &[bend, to].map(place)),
            PathSegment::CubicTo(first, second, to) => {
                pen.draw('c', &[first, second, to].map(place));
            }
            PathSegment::Close => {
                pen.catch_up();
                pen.data.push('z');
                pen.at = start;
            }
        }
    }
    pen.catch_up();
    pen.data
}

#[derive(Default)]
struct Pen {
    data: String,
    at: Point,
    /// The end of the last segment, if it was left out.
    skipped: Option<Point>,
    tolerance: f64,
    /// Numbers are rounded to this many steps to the unit.
    steps: f64,
}

impl Pen {
    fn draw(&mut self, command: char, points: &[Point]) {
        let reach = points.iter().map(|point| point.distance(self.at)).fold(0.0, f64::max);
        let end = &points[points.len() - 1..];
        if reach < self.tolerance {
            self.skipped = Some(end[0]);
        } else if reach < 3.0 * self.tolerance {
            self.write('l', end);
        } else {
            self.write(command, points);
        }
    }

    /// Ends a line where it truly ends, so that a dot stays a dot.
    fn catch_up(&mut self) {
        if let Some(end) = self.skipped {
            self.write('l', &[end]);
        }
    }

    /// Both ends of each move are rounded before it is measured, so that no error adds up.
    fn write(&mut self, command: char, points: &[Point]) {
        let (from, steps) = (self.at, self.steps);
        let moves = points.iter().flat_map(|point| [(from.x, point.x), (from.y, point.y)]);
        self.data.push(command);
        for (place, (from, to)) in moves.enumerate() {
            // Adding 0 takes the sign from a negative zero.
            let number = ((to * steps).round() - (from * steps).round()) / steps + 0.0;
            let gap = if place > 0 && number >= 0.0 { " " } else { "" };
            write!(self.data, "{gap}{number}").expect("a string takes any write");
        }
        (self.at, self.skipped) = (points[points.len() - 1], None);
    }
}
