//! Finds two rectangles that overlap.

use std::collections::BTreeMap;

use super::Rectangle;
use super::contact::sorted_edges;

/// Up to here, trying every pair is quicker than sorting.
const FEW: usize = 48;

/// Two rectangles that share an area, the earlier one first. None may be empty or inverted.
pub(super) fn find(rectangles: &[Rectangle]) -> Option<(usize, usize)> {
    if rectangles.len() <= FEW { by_pairs(rectangles) } else { by_sweep(rectangles) }
}

fn by_pairs(rectangles: &[Rectangle]) -> Option<(usize, usize)> {
    rectangles.iter().enumerate().find_map(|(second, b)| {
        let overlaps =
            |a: &Rectangle| a.y1.max(b.y1) < a.y2.min(b.y2) && a.x1.max(b.x1) < a.x2.min(b.x2);
        Some((rectangles[..second].iter().position(overlaps)?, second))
    })
}

/// Moves a line down the board. The rectangles that it crosses are disjoint so far, so a new one
/// can only overlap the last of them that begins left of its right edge.
fn by_sweep(rectangles: &[Rectangle]) -> Option<(usize, usize)> {
    let mut bottoms = sorted_edges(rectangles, |r| r.y2).into_iter().peekable();
    let mut crossed = BTreeMap::new();
    for top in sorted_edges(rectangles, |r| r.y1) {
        while let Some(bottom) = bottoms.next_if(|bottom| bottom.y <= top.y) {
            crossed.remove(&bottom.x1);
        }
        if let Some((_, &(x2, other))) = crossed.range(..top.x2).next_back()
            && x2 > top.x1
        {
            return Some((top.rectangle.min(other), top.rectangle.max(other)));
        }
        crossed.insert(top.x1, (top.x2, top.rectangle));
    }
    None
}
