//! The ranges of blocks that the user holds together.

use std::ops::Range;

use brushplan_core::counted;

use super::error::{Result, unsuitable};

/// Ranges of blocks, counted from 0.
pub(super) struct Kept(Vec<Range<usize>>);

impl Kept {
    /// Reads ranges like `3-5`, for designs of up to `blocks` blocks.
    pub fn read(ranges: &[String], blocks: usize) -> Result<Self> {
        let read = |text: &str| {
            let fault = |cause: &str| unsuitable(format!("cannot keep {text:?}: {cause}"));
            let (first, last) =
                text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
            let numbers = first.trim().parse::<usize>().ok().zip(last.trim().parse().ok());
            let advice = "for a stitch file, give a range of blocks like 3-5, counted from 1";
            match numbers.filter(|&(first, last)| (1..=last).contains(&first)) {
                Some((first, last)) if last <= blocks => Ok(first - 1..last),
                Some(_) => Err(fault(&format!("the design has only {}", counted(blocks, "block")))),
                None => Err(fault(advice)),
            }
        };
        ranges.iter().flat_map(|list| list.split(',')).map(read).collect::<Result<_>>().map(Self)
    }

    /// Divides a design's blocks into the pieces that move whole.
    pub fn pieces(&self, blocks: usize) -> Vec<Range<usize>> {
        let mut pieces: Vec<Range<usize>> = Vec::new();
        for block in 0..blocks {
            let is_held = self.0.iter().any(|range| range.start < block && block < range.end);
            match pieces.last_mut().filter(|_| is_held) {
                Some(piece) => piece.end += 1,
                None => pieces.push(block..block + 1),
            }
        }
        pieces
    }
}
