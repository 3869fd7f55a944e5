//! Turns paths and strokes into polygons.

use kurbo::{Affine, CubicBez, ParamCurve, Point, QuadBez};
use resvg::tiny_skia::{self, LineCap, Path, PathBuilder, PathSegment, Stroke};

const MOST_STEPS_A_CURVE: f64 = 512.0;

/// A long stroke is outlined this many segments at a time, so that a scribble does not have to be
/// cut at each place where it crosses itself.
const STRETCH: usize = 16;

/// The points of each subpath, mapped by `transform`, within `tolerance` of the true curve.
///
/// Steps are even in the curve's parameter, so that two shapes that share a curve get the same
/// points whichever way each runs.
pub(crate) fn flatten(path: &Path, transform: Affine, tolerance: f64) -> Vec<Vec<Point>> {
    let map = |at: tiny_skia::Point| transform * Point::new(at.x.into(), at.y.into());
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        if let PathSegment::MoveTo(start) = segment {
            lines.push(vec![map(start)]);
        }
        let Some(line) = lines.last_mut() else { continue };
        let last = line[line.len() - 1];
        match segment {
            PathSegment::MoveTo(_) => {}
            PathSegment::Close => line.push(line[0]),
            PathSegment::LineTo(end) => line.push(map(end)),
            PathSegment::QuadTo(a, end) => {
                follow(QuadBez::new(last, map(a), map(end)).raise(), tolerance, line);
            }
            PathSegment::CubicTo(a, b, end) => {
                follow(CubicBez::new(last, map(a), map(b), map(end)), tolerance, line);
            }
        }
    }
    lines
}

fn follow(curve: CubicBez, tolerance: f64, line: &mut Vec<Point>) {
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).length();
    let bend = bend(curve.p0, curve.p1, curve.p2).max(bend(curve.p1, curve.p2, curve.p3));
    let steps = (0.75 * bend / tolerance).sqrt().ceil().min(MOST_STEPS_A_CURVE);
    line.extend((1..steps as u32).map(|step| curve.eval(f64::from(step) / steps)));
    line.push(curve.p3);
}

/// Outlines whose areas together are the stroke of `path`, within `tolerance` in its own units.
pub(super) fn stroke_outlines(path: &Path, stroke: &Stroke, tolerance: f32) -> Vec<Path> {
    let outline = |path: &Path, stroke: &Stroke| path.stroke(stroke, 0.25 / tolerance);
    if path.len() <= STRETCH {
        return outline(path, stroke).into_iter().collect();
    }
    let butt = Stroke { line_cap: LineCap::Butt, ..stroke.clone() };
    let mut outlines = Vec::new();
    for (mut segments, closed) in subpaths(path) {
        let mut add = |stretch: &[Segment], close: bool, stroke: &Stroke| {
            outlines.extend(join(stretch, close).and_then(|path| outline(&path, stroke)));
        };
        if segments.len() <= STRETCH {
            add(&segments, closed, stroke);
            continue;
        }
        if closed {
            segments.push(segments[0]);
        } else if stroke.line_cap != LineCap::Butt {
            add(&segments[..1], false, stroke);
            add(&segments[segments.len() - 1..], false, stroke);
        }
        // Stretches share a segment, so that each join lies inside one.
        for start in (0..segments.len() - 1).step_by(STRETCH) {
            add(&segments[start..segments.len().min(start + STRETCH + 1)], false, &butt);
        }
    }
    outlines
}

/// A segment and the point that it starts from.
type Segment = (tiny_skia::Point, PathSegment);

/// Each subpath's segments, and whether it is closed. Only a dot has a segment of no length.
fn subpaths(path: &Path) -> Vec<(Vec<Segment>, bool)> {
    let mut subpaths: Vec<(Vec<Segment>, bool)> = Vec::new();
    let (mut start, mut last) = Default::default();
    let is_dot = |&(from, segment): &Segment| segment == PathSegment::LineTo(from);
    for segment in path.segments() {
        let (drawn, end) = match segment {
            PathSegment::MoveTo(at) => {
                subpaths.push((Vec::new(), false));
                (start, last) = (at, at);
                continue;
            }
            PathSegment::Close => (PathSegment::LineTo(start), start),
            PathSegment::LineTo(end)
            | PathSegment::QuadTo(_, end)
            | PathSegment::CubicTo(_, _, end) => (segment, end),
        };
        let Some((segments, closed)) = subpaths.last_mut() else { continue };
        *closed = segment == PathSegment::Close;
        segments.pop_if(|last| is_dot(last));
        if segments.is_empty() || !is_dot(&(last, drawn)) {
            segments.push((last, drawn));
        }
        last = end;
    }
    subpaths
}

fn join(segments: &[Segment], close: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let start = segments.first()?.0;
    builder.move_to(start.x, start.y);
    for &(_, segment) in segments {
        match segment {
            PathSegment::LineTo(end) => builder.line_to(end.x, end.y),
            PathSegment::QuadTo(a, end) => builder.quad_to(a.x, a.y, end.x, end.y),
            PathSegment::CubicTo(a, b, end) => builder.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y),
            PathSegment::MoveTo(_) | PathSegment::Close => {}
        }
    }
    if close {
        builder.close();
    }
    builder.finish()
}
