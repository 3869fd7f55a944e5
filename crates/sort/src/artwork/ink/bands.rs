//! A coarse cover of a fill that crosses itself too often to be followed exactly.
//!
//! The fill is cut into level bands. In a band, each side counts as ink from its leftmost point to
//! its rightmost. No side enters a gap between such stretches, so the whole gap is inside the fill
//! or outside it, and the band's middle line tells which. The cover so holds all of the fill.

use kurbo::{Point, Rect};

use super::Quad;

const BANDS: usize = 256;

/// The part of one side that lies in a band.
struct Stretch {
    left: f64,
    right: f64,
    /// How the winding number changes where the side crosses the band's middle line.
    winding: i32,
}

/// Boxes that cover the inside of `polygons`.
pub(super) fn cover(polygons: &[Vec<Point>], even_odd: bool) -> Vec<Quad> {
    let sides = polygons.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let sides: Vec<_> = sides.filter(|(from, to)| from.is_finite() && to.is_finite()).collect();
    let frames = sides.iter().map(|&(&from, &to)| Rect::from_points(from, to));
    let frame = frames.reduce(|all, one| all.union(one)).unwrap_or_default();
    let level = |band: usize| frame.y0 + frame.height() * band as f64 / BANDS as f64;
    let is_inside = |winding: i32| if even_odd { winding % 2 != 0 } else { winding != 0 };

    let (mut quads, mut stretches) = (Vec::new(), Vec::new());
    for (top, bottom) in (0..BANDS).map(|band| (level(band), level(band + 1))) {
        stretches.extend(sides.iter().filter_map(|&(&from, &to)| stretch(from, to, top, bottom)));
        stretches.sort_unstable_by(|a, b| a.left.total_cmp(&b.left));
        let (mut boxes, mut winding) = (Vec::<Rect>::new(), 0);
        for next in stretches.drain(..) {
            match boxes.last_mut() {
                Some(last) if next.left <= last.x1 || is_inside(winding) => {
                    last.x1 = last.x1.max(next.right);
                }
                _ => boxes.push(Rect::new(next.left, top, next.right, bottom)),
            }
            winding += next.winding;
        }
        quads.extend(boxes.into_iter().map(Quad::of_rect));
    }
    quads
}

fn stretch(from: Point, to: Point, top: f64, bottom: f64) -> Option<Stretch> {
    if from.y.max(to.y) < top || from.y.min(to.y) > bottom {
        return None;
    }
    let x_in_band = |end: Point| match end.y.clamp(top, bottom) {
        y if y == end.y => end.x,
        y => from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
    };
    let (a, b, middle) = (x_in_band(from), x_in_band(to), top.midpoint(bottom));
    let winding = i32::from(to.y > middle) - i32::from(from.y > middle);
    Some(Stretch { left: a.min(b), right: a.max(b), winding })
}

#[cfg(test)]
mod tests {
    use kurbo::{BezPath, Shape};

    use super::*;

    #[test]
    fn the_cover_holds_the_fill_and_little_more() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || Point::new(random.f64() * 100.0, random.f64() * 100.0);
        let (mut outside, mut covered_outside) = (0, 0);
        for even_odd in [false, true].repeat(10) {
            let polygon: Vec<Point> = (0..12).map(|_| point()).collect();
            let mut path = BezPath::new();
            path.move_to(polygon[11]);
            polygon.iter().for_each(|&corner| path.line_to(corner));
            let quads = cover(&[polygon], even_odd);
            for at in (0..200).map(|_| point()) {
                let dot = Quad::new([at; 4]).bounds();
                let is_covered = quads.iter().any(|quad| quad.bounds().meets(dot));
                if path.winding(at) % if even_odd { 2 } else { i32::MAX } != 0 {
                    assert!(is_covered, "{at:?} of {}", path.to_svg());
                } else {
                    outside += 1;
                    covered_outside += usize::from(is_covered);
                }
            }
        }
        assert!(covered_outside * 20 < outside, "{covered_outside} of {outside}");
    }
}
