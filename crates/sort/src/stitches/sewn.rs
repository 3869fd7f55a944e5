//! A block with what a sort has found out about it.

use super::design::{Block, Point};

/// A block that has a stitch.
#[derive(Clone, Default)]
pub(super) struct Sewn {
    pub block: Block,
    /// The thread that it leaves.
    pub lines: Vec<Vec<Point>>,
    /// The block before it in its design, if that design keeps its order.
    pub follows: Option<usize>,
    /// Whether fabric may be laid or cut after it.
    pub is_fabric_step: bool,
    /// Whether the file stops after it although the thread stays the same.
    pub stops_within_thread: bool,
}

impl Sewn {
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let lines = self.lines.iter().map(|line| line.iter().copied().map(&to).collect()).collect();
        Self { block: self.block.moved(to), lines, ..*self }
    }

    /// Whether even a machine that changes its own needles must stop after it.
    pub fn needs_operator(&self) -> bool {
        self.is_fabric_step || self.stops_within_thread
    }
}
