//! Groups the blocks of one file into designs, by how near their boxes come.

use brushplan_core::DisjointSets;

use super::design::{Extent, Point};

/// Fabric is cut larger than its line, so it may reach this far from the line's box.
pub(super) const FABRIC_GAP_MM: f64 = 15.0;

/// The box of a block, and how near another must come to be of its design.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub extent: Extent,
    pub reach_mm: f64,
}

/// For each block, the block before it in its design. The first of a design has none.
pub(super) fn predecessors(blocks: &[Footprint]) -> Vec<Option<usize>> {
    let mut from_the_left: Vec<usize> = (0..blocks.len()).collect();
    from_the_left.sort_by_key(|&block| blocks[block].extent.min.x);
    let mut designs = DisjointSets::new(blocks.len());
    for (place, &left) in from_the_left.iter().enumerate() {
        let farthest = blocks[left].extent.max.x + (FABRIC_GAP_MM * 10.0) as i32;
        let others = from_the_left[place + 1..].iter();
        for &right in others.take_while(|&&right| blocks[right].extent.min.x <= farthest) {
            if are_near(blocks[left], blocks[right]) {
                designs.join(left as u32, right as u32);
            }
        }
    }
    let mut last_of_design = vec![None; blocks.len()];
    (0..blocks.len())
        .map(|block| last_of_design[designs.least(block as u32) as usize].replace(block))
        .collect()
}

fn are_near(a: Footprint, b: Footprint) -> bool {
    let before = b.extent.min - a.extent.max;
    let after = a.extent.min - b.extent.max;
    let gap = Point::new(before.x.max(after.x).max(0), before.y.max(after.y).max(0));
    gap.length() <= a.reach_mm.max(b.reach_mm) * 10.0
}
