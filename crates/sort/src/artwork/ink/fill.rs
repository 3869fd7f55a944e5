//! Cuts the inside of polygons into trapezoids, sweeping a level line downward.
//!
//! The line stops at each corner and crossing. Between stops the edges keep their order, so the
//! fill rule says which gaps are inside. A trapezoid grows for as long as its two edges bound one.

use kurbo::Point;

use super::Quad;

#[derive(Clone, Copy)]
struct Edge {
    top: Point,
    bottom: f64,
    slope: f64,
    winding: i32,
}

impl Edge {
    fn x_at(&self, y: f64) -> f64 {
        self.top.x + self.slope * (y - self.top.y)
    }
}

/// An edge that the line crosses.
struct Crossed {
    edge: usize,
    x: f64,
    /// The right edge and the top of the trapezoid that has this edge on its left.
    open: Option<(usize, f64)>,
}

/// The trapezoids inside `polygons`, but for slivers thinner than `grain`. Tells `spend` of its
/// work as it goes, and gives up when that says `false`.
pub(super) fn trapezoids(
    polygons: &[Vec<Point>],
    even_odd: bool,
    grain: f64,
    spend: &mut impl FnMut(u64) -> bool,
) -> Option<Vec<Quad>> {
    let edges = edges(polygons);
    let mut quads = Vec::new();
    let mut close = |left: &mut Crossed, bottom: f64| {
        if let Some((right, top)) = left.open.take() {
            quads.extend(trapezoid(&edges[left.edge], &edges[right], top, bottom, grain));
        }
    };
    let mut crossed: Vec<Crossed> = Vec::new();
    let (mut next, mut y) = (0, f64::NEG_INFINITY);
    while next < edges.len() || !crossed.is_empty() {
        spend(crossed.len() as u64 + 1).then_some(())?;
        while edges.get(next).is_some_and(|edge| edge.top.y <= y) {
            crossed.push(Crossed { edge: next, x: 0.0, open: None });
            next += 1;
        }
        let next_top = edges.get(next).map_or(f64::INFINITY, |edge| edge.top.y);
        let corner = crossed.iter().map(|at| edges[at.edge].bottom).fold(next_top, f64::min);
        let least = (y + grain).max(y.next_up()).min(corner);
        for at in &mut crossed {
            at.x = edges[at.edge].x_at(y.midpoint(least));
        }
        crossed.sort_by(|a, b| a.x.total_cmp(&b.x));

        let (mut winding, mut left) = (0, 0);
        let inside = |winding: i32| if even_odd { winding % 2 != 0 } else { winding != 0 };
        for index in 0..crossed.len() {
            let (was_inside, edge) = (inside(winding), crossed[index].edge);
            winding += edges[edge].winding;
            if !was_inside {
                left = index;
                continue;
            }
            close(&mut crossed[index], y);
            if !inside(winding) && crossed[left].open.is_none_or(|(right, _)| right != edge) {
                close(&mut crossed[left], y);
                crossed[left].open = Some((edge, y));
            }
        }

        let crossings = crossed.windows(2).filter_map(|pair| {
            let (a, b) = (&edges[pair[0].edge], &edges[pair[1].edge]);
            (a.x_at(corner) > b.x_at(corner) + grain)
                .then(|| y + (b.x_at(y) - a.x_at(y)) / (a.slope - b.slope))
        });
        y = crossings.fold(corner, f64::min).max(least);
        crossed.retain_mut(|at| {
            let ended = edges[at.edge].bottom <= y;
            if ended {
                close(at, y);
            }
            !ended
        });
    }
    Some(quads)
}

/// The edges that are not level, from the top down.
fn edges(polygons: &[Vec<Point>]) -> Vec<Edge> {
    let sides = polygons.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let mut edges: Vec<Edge> = sides
        .filter(|(from, to)| from.y != to.y && from.is_finite() && to.is_finite())
        .map(|(&from, &to)| {
            let (top, end, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
            Edge { top, bottom: end.y, slope: (end.x - top.x) / (end.y - top.y), winding }
        })
        .collect();
    edges.sort_unstable_by(|a, b| a.top.y.total_cmp(&b.top.y));
    edges
}

fn trapezoid(left: &Edge, right: &Edge, top: f64, bottom: f64, grain: f64) -> Option<Quad> {
    let [[a, b], [d, c]] = [top, bottom].map(|y| {
        let (left, right) = (left.x_at(y), right.x_at(y));
        [Point::new(left.min(right), y), Point::new(left.max(right), y)]
    });
    let area = (b.x - a.x).midpoint(c.x - d.x) * (bottom - top);
    let length = (b.x.max(c.x) - a.x.min(d.x)).max(bottom - top);
    (area > length * grain / 4.0).then(|| Quad::new([a, b, c, d]))
}
