//! Where a ripple is sewn: inside its outline, toward a target, or in copies along a guide line.

use kurbo::{Affine, BezPath, Line, ParamCurveNearest, PathEl, Point, Vec2};

use super::parameter::{is_on, numbers};
use super::satin::{Rails, length, segments};
use crate::svg::source::{Element, attribute};

/// Guide lines are followed this closely, in the drawing's own units.
const TOLERANCE: f64 = 0.01;
/// Ends that are nearer than this, in pixels, make a closed line.
const CLOSED: f64 = 0.05;

type Lines = Vec<Vec<Point>>;

/// What leads a ripple away from its outline, in the ripple's own coordinates.
pub(super) enum Lead {
    Target(Point),
    /// Copies follow the line, and are at most `scale` times the size of the outline.
    Line {
        line: Vec<Point>,
        scale: f64,
    },
    /// Copies are stretched from rail to rail, by the ends of `anchor` or else by their own.
    Satin {
        lines: Lines,
        anchor: Option<Vec<Point>>,
    },
}

impl Lead {
    /// Toward the `symbol` of a command.
    pub fn target(ripple: Element, symbol: Element) -> Option<Self> {
        let [x, y] =
            ["x", "y"].map(|name| attribute(symbol, name).unwrap_or("0").trim().parse().ok());
        Some(Self::Target(between(symbol, ripple)? * Point::new(x?, y?)))
    }

    /// Along `guide`, unless it or `anchor` is no path.
    pub fn guide(ripple: Element, guide: Element, anchor: Option<Element>) -> Option<Self> {
        let lines = lines_of(guide, ripple)?;
        if is_on(guide, "satin_column") {
            let anchor = match anchor {
                Some(anchor) => lines_of(anchor, ripple)?.into_iter().next(),
                None => None,
            };
            return (lines.len() > 1).then_some(Self::Satin { lines, anchor });
        }
        let scales =
            ["scale_start", "scale_end"].into_iter().flat_map(|name| numbers(ripple, name));
        let scale = scales.map(f64::abs).fold(100.0, f64::max) / 100.0;
        Some(Self::Line { line: lines.into_iter().next()?, scale })
    }
}

/// Where a ripple with this `outline` on the canvas is sewn: a convex area, and a margin round it.
/// `transform` puts its lead on the canvas too.
pub(super) fn spread(
    outline: &[Point],
    lead: Option<&Lead>,
    transform: Affine,
) -> (Vec<Point>, f64) {
    let place = |line: &[Point]| -> Vec<Point> { line.iter().map(|&at| transform * at).collect() };
    let farthest_from = |line: Line| {
        outline.iter().map(|&at| line.nearest(at, 0.0).distance_sq).fold(0.0, f64::max).sqrt()
    };
    let (points, margin) = match lead {
        None => (outline.to_vec(), 0.0),
        Some(Lead::Target(target)) => ([outline, &[transform * *target]].concat(), 0.0),
        Some(Lead::Line { line, scale }) => {
            let start = transform * line[0];
            (place(line), scale * farthest_from(Line::new(start, start)))
        }
        Some(Lead::Satin { lines, anchor }) => {
            let lines: Lines = lines.iter().map(|line| place(line)).collect();
            let (widths, rails) = match Rails::among(lines.clone()) {
                Some(rails) => (rails.widths(), rails.0.into()),
                None => (vec![0.0], lines),
            };
            let widest = widths.iter().copied().fold(0.0, f64::max);
            let handle = anchor.as_ref().map_or_else(|| outline.to_vec(), |line| place(line));
            let chord = Line::new(handle[0], handle[handle.len() - 1]);
            // A closed outline is centred between the rails, and has its own size at their start.
            let (size, unit) = match chord.length() {
                length if length < CLOSED => {
                    (radius(outline), widths[0].min(widths[widths.len() - 1]))
                }
                length => (farthest_from(chord), length),
            };
            (rails.concat(), size * widest / unit.max(CLOSED))
        }
    };
    (convex_hull(points), margin)
}

/// The greatest distance of a line from its centre of gravity.
fn radius(line: &[Point]) -> f64 {
    let sum: Vec2 = segments(line).map(|side| side.midpoint().to_vec2() * side.length()).sum();
    let centre = (sum / length(line)).to_point();
    line.iter().map(|at| at.distance(centre)).fold(0.0, f64::max)
}

fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let side = |points: &mut dyn Iterator<Item = &Point>| {
        let mut side: Vec<Point> = Vec::new();
        for &next in points {
            while matches!(side[..], [.., a, b] if (b - a).cross(next - a) <= 0.0) {
                side.pop();
            }
            side.push(next);
        }
        side
    };
    [side(&mut points.iter()), side(&mut points.iter().rev())].concat()
}

/// The lines of a path in the coordinates of `ripple`. They are read from the source, since
/// Ink/Stitch also follows a guide line that is hidden.
fn lines_of(path: Element, ripple: Element) -> Option<Lines> {
    let data = BezPath::from_svg(attribute(path, "d")?).ok()?;
    let transform = between(path, ripple)?;
    // Flattening takes time by the curve's size.
    let tolerance = TOLERANCE.max(data.control_box().size().max_side() * 1e-5);
    let mut lines: Lines = Vec::new();
    kurbo::flatten(data.is_finite().then_some(&data)?, tolerance, |element| {
        match (element, lines.last_mut()) {
            (PathEl::MoveTo(start), _) => lines.push(vec![transform * start]),
            (PathEl::LineTo(end), Some(line)) => line.push(transform * end),
            (_, Some(line)) => line.push(line[0]),
            (_, None) => {}
        }
    });
    Some(lines)
}

/// What takes the coordinates of one element to those of another.
fn between(from: Element, to: Element) -> Option<Affine> {
    let to_root = |node: Element| {
        let mut texts = node.ancestors().filter_map(|node| attribute(node, "transform"));
        texts.try_fold(Affine::IDENTITY, |inner, text| {
            let svgtypes::Transform { a, b, c, d, e, f } = text.parse().ok()?;
            Some(Affine::new([a, b, c, d, e, f]) * inner)
        })
    };
    Some(to_root(to)?.inverse() * to_root(from)?).filter(Affine::is_finite)
}
