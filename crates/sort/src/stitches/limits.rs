//! The largest designs that are sorted. docs/reference/stitch-formats.md states the same figures.

use super::error::{Result, too_large};
use crate::artwork::{DrawingError, Monitor};

const MOST_BYTES: usize = 64 << 20;
/// Stitches, jumps and trims.
pub(super) const MOST_STEPS: usize = 5_000_000;
pub(super) const MOST_BLOCKS: usize = 10_000;
/// 3 m. A PES file states a width in 15 bits.
pub(super) const LONGEST_SIDE: i32 = 30_000;
/// 100 km. The time to look at a design grows with the length of its thread.
const LONGEST_PATH: u64 = 1_000_000_000;

pub(super) fn check_bytes(bytes: &[u8]) -> Result<()> {
    check(bytes.len() <= MOST_BYTES, "64 MiB")
}

pub(super) fn check_steps(count: usize) -> Result<()> {
    check(count <= MOST_STEPS, "5,000,000 stitches and jumps")
}

pub(super) fn check_blocks(count: usize) -> Result<()> {
    check(count <= MOST_BLOCKS, "10,000 blocks")
}

pub(super) fn check_order_copies(count: usize) -> Result<()> {
    check(count <= 10_000, "10,000 copies")
}

/// Every file of an order is in memory until all are written.
pub(super) fn check_order_steps(count: u64) -> Result<()> {
    check(count <= 50_000_000, "50,000,000 stitches and jumps in its different hoops")
}

pub(super) fn check_side(side: i32) -> Result<()> {
    check(side <= LONGEST_SIDE, "3 m of width or height")
}

pub(super) fn check_path(length: u64) -> Result<()> {
    check(length <= LONGEST_PATH, "100 km of stitches and jumps")
}

pub(super) fn check_time(monitor: &Monitor) -> Result<()> {
    if monitor.is_overdue() { Err(DrawingError::Cancelled) } else { Ok(()) }
}

fn check(is_within: bool, limit: &str) -> Result<()> {
    if is_within { Ok(()) } else { Err(too_large(format!("it has more than {limit}"))) }
}
