//! Compares a file that has been read back with the blocks that went into it.

use super::design::{Arrival, Block, Design, LONGEST_THREADED_JUMP, Point};
use super::thread::Thread;

/// What one pick-up should sew.
pub(super) struct Expected<'a> {
    pub thread: &'a Thread,
    /// None, for a stop.
    pub blocks: Vec<&'a Block>,
}

/// The first way in which `found` is not the `expected` pick-ups, if there is one.
pub(super) fn difference(expected: &[Expected], found: &Design) -> Option<String> {
    if [found.blocks.len(), found.threads.len()] != [expected.len(); 2] {
        let (blocks, threads) = (found.blocks.len(), found.threads.len());
        return Some(format!(
            "it has {blocks} blocks and {threads} threads, not {}",
            expected.len()
        ));
    }
    let found = found.blocks.iter().zip(&found.threads);
    (1..).zip(expected.iter().zip(found)).find_map(|(number, (expected, (block, thread)))| {
        let is_recolored = expected.thread.rgb != thread.rgb;
        let cause = is_recolored
            .then_some("has another color")
            .or_else(|| stitch_difference(&expected.blocks, block))?;
        Some(format!("block {number} {cause}"))
    })
}

fn stitch_difference(expected: &[&Block], found: &Block) -> Option<&'static str> {
    let (mut found, mut here) = (found.arrivals(), Point::ORIGIN);
    for expected in expected.iter().flat_map(|block| block.arrivals()) {
        let Some(Arrival { stitch, is_cut, .. }) = found.next() else {
            return Some("has lost stitches");
        };
        if stitch.to != expected.stitch.to {
            return Some("has a stitch in another place");
        }
        if expected.is_cut && !is_cut {
            return Some("has lost a trim");
        }
        // A longer move may need so many jumps that a machine trims. See `added_trims`.
        let is_short = (stitch.to - here).length() <= LONGEST_THREADED_JUMP;
        if is_cut && !expected.is_cut && is_short && expected.jumped <= LONGEST_THREADED_JUMP {
            return Some("has a trim in the middle of a stitch");
        }
        here = stitch.to;
    }
    found.next().map(|_| "has gained stitches")
}

/// How many trims `found` has where `expected` has none. They must have the same stitches.
pub(super) fn added_trims(expected: &[&Block], found: &Block) -> usize {
    let pairs = expected.iter().flat_map(|block| block.arrivals()).zip(found.arrivals());
    pairs.filter(|(expected, found)| found.is_cut && !expected.is_cut).count()
}
