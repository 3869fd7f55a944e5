//! Compares a file that has been read back with the blocks that went into it.

use super::design::{Arrival, Block, Design, LONGEST_THREADED_JUMP, Point};
use super::thread::Thread;

/// What one pick-up should sew.
pub(super) struct Expected<'a> {
    pub thread: &'a Thread,
    /// None, for a stop.
    pub blocks: Vec<&'a Block>,
}

/// How many trims each block has gained, or else the first other way in which `found` is not the
/// `expected` pick-ups.
pub(super) fn added_trims(expected: &[Expected], found: &Design) -> Result<Vec<usize>, String> {
    let (blocks, threads, wanted) = (found.blocks.len(), found.threads.len(), expected.len());
    if blocks != wanted || threads != wanted {
        return Err(format!("it has {blocks} blocks and {threads} threads, not {wanted}"));
    }
    let compare = |(place, expected): (usize, &Expected)| {
        let added = added_in_block(expected, &found.blocks[place], found.threads[place].rgb);
        added.map_err(|cause| format!("block {} {cause}", place + 1))
    };
    expected.iter().enumerate().map(compare).collect()
}

fn added_in_block(expected: &Expected, found: &Block, rgb: [u8; 3]) -> Result<usize, &'static str> {
    if rgb != expected.thread.rgb {
        return Err("has another color");
    }
    let mut found = found.arrivals();
    let mut here = Point::ORIGIN;
    let mut added = 0;
    for expected in expected.blocks.iter().flat_map(|block| block.arrivals()) {
        let Arrival { stitch, is_cut, .. } = found.next().ok_or("has lost stitches")?;
        if stitch.to != expected.stitch.to {
            return Err("has a stitch in another place");
        }
        // A longer move may need so many jumps that a machine trims.
        let is_short = (stitch.to - here).length().max(expected.jumped) <= LONGEST_THREADED_JUMP;
        match (expected.is_cut, is_cut) {
            (true, false) => return Err("has lost a trim"),
            (false, true) if is_short => return Err("has a trim in the middle of a stitch"),
            (false, true) => added += 1,
            _ => {}
        }
        here = stitch.to;
    }
    if found.next().is_some() { Err("has gained stitches") } else { Ok(added) }
}
