//! Finds the rectangles that lie directly above others.

use super::Rectangle;

/// The top or bottom edge of a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) y: i64,
    pub(super) x1: i64,
    pub(super) x2: i64,
    pub(super) rectangle: usize,
}

/// One edge of each rectangle, in reading order.
pub(super) fn sorted_edges(rectangles: &[Rectangle], y: impl Fn(&Rectangle) -> i64) -> Vec<Edge> {
    let edge =
        |(rectangle, r): (usize, &Rectangle)| Edge { y: y(r), x1: r.x1, x2: r.x2, rectangle };
    let mut edges: Vec<Edge> = rectangles.iter().enumerate().map(edge).collect();
    // One wide key compares without a branch.
    edges.sort_unstable_by_key(|edge| {
        (i128::from(edge.y) << 64) + (i128::from(edge.x1) + (1 << 63))
    });
    edges
}

/// Calls `contact(above, below)` for each pair that shares a positive length of edge.
///
/// The rectangles do not overlap, so the bottom edges on one line are disjoint, and so are the top
/// edges. One merge of the two lists therefore meets every pair.
pub(super) fn for_each(rectangles: &[Rectangle], mut contact: impl FnMut(usize, usize)) {
    let (bottoms, tops) = (sorted_edges(rectangles, |r| r.y2), sorted_edges(rectangles, |r| r.y1));
    let (mut next_bottom, mut next_top) = (0, 0);
    while let (Some(bottom), Some(top)) = (bottoms.get(next_bottom), tops.get(next_top)) {
        if bottom.y == top.y && bottom.x1.max(top.x1) < bottom.x2.min(top.x2) {
            contact(bottom.rectangle, top.rectangle);
        }
        if (bottom.y, bottom.x2) <= (top.y, top.x2) {
            next_bottom += 1;
        } else {
            next_top += 1;
        }
    }
}
