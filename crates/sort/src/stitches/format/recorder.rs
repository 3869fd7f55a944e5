//! Gathers the relative moves that a reader decodes into blocks, within the limits.

use brushplan_core::counted;

use crate::stitches::design::{Action, Block, Design, Extent, Point, Step};
use crate::stitches::error::{Result, damaged};
use crate::stitches::limits;
use crate::stitches::thread::Thread;

#[derive(Default)]
pub(super) struct Recorder {
    pub here: Point,
    blocks: Vec<Block>,
    /// The steps since the last stop.
    steps: Vec<Step>,
    /// Whether one of them is a stitch.
    has_stitch: bool,
    starts_with_trim: bool,
    step_count: usize,
    path_length: u64,
}

impl Recorder {
    pub fn push(&mut self, action: Action, by: Point) -> Result<()> {
        self.here = self.here + by;
        self.step_count += 1;
        self.path_length += u64::from(by.reach().unsigned_abs());
        limits::check_steps(self.step_count)?;
        limits::check_path(self.path_length)?;
        limits::check_side(self.here.reach())?;
        let step = Step::new(action, self.here);
        self.has_stitch |= step.is_stitch();
        self.steps.push(step);
        Ok(())
    }

    /// Records a trim that has a code of its own. One that comes before a block's first stitch
    /// cuts the thread of the block before.
    pub fn trim(&mut self) -> Result<()> {
        if !self.has_stitch {
            match self.blocks.last_mut() {
                Some(before) => before.ends_with_trim = !before.is_empty(),
                None => self.starts_with_trim = true,
            }
        }
        self.push(Action::Trim, Point::ORIGIN)
    }

    /// Records a trim that the file spells with its last `count` jumps.
    pub fn trim_before_jumps(&mut self, count: usize) {
        let first = self.steps.len() - count;
        if let Some(before) = self.steps[..first].last().filter(|step| step.action != Action::Trim)
        {
            self.steps.insert(first, Step::new(Action::Trim, before.to));
        }
    }

    pub fn stop(&mut self) -> Result<()> {
        let mut steps = std::mem::take(&mut self.steps);
        let end = steps.iter().rposition(|step| step.is_stitch()).map_or(0, |last| last + 1);
        let ends_with_trim = steps.drain(end..).any(|step| step.action == Action::Trim);
        if let Some(first) = steps.iter().position(|step| step.is_stitch()) {
            let start = steps[first].to;
            steps.splice(..first, [Step::new(Action::Jump, start)]);
        }
        self.has_stitch = false;
        let starts_with_trim = std::mem::take(&mut self.starts_with_trim) && !steps.is_empty();
        self.blocks.push(Block { steps, starts_with_trim, ends_with_trim, ends_with_stop: false });
        limits::check_blocks(self.blocks.len())
    }

    /// Ends the last block. The design has no threads yet.
    pub fn finish(mut self) -> Result<Design> {
        self.stop()?;
        let steps = self.blocks.iter().flat_map(|block| &block.steps);
        limits::check_side(Extent::of(steps.map(|step| step.to)).size().reach())?;
        let last_stitch = self.blocks.iter().rfind(|block| !block.is_empty()).map(Block::end);
        let parking = last_stitch.filter(|&last| last != self.here).map(|_| self.here);
        let mut design = Design { blocks: self.blocks, parking, ..Design::default() };
        mark_stops(&mut design);
        Ok(design)
    }

    /// Like [`Self::finish`], with a file's own list of `threads`, whose count is at `offset`.
    /// Programs list threads that are never sewn, and leave out those of empty blocks at the end.
    pub fn finish_with(self, mut threads: Vec<Thread>, offset: usize) -> Result<Design> {
        let design = self.finish()?;
        let sewn = design.blocks_up_to_last_sewn();
        if threads.len() < sewn {
            let cause = format!("it has {sewn} blocks, but threads for only {}", threads.len());
            return Err(damaged(offset, cause));
        }
        threads.resize_with(design.blocks.len(), Thread::default);
        Ok(Design { threads, ..design })
    }
}

/// Marks each block that an empty one parts from the next, and notes the other empty blocks.
fn mark_stops(design: &mut Design) {
    let mut idle = design.blocks.iter().filter(|block| block.is_empty()).count();
    for next in 1..design.blocks_up_to_last_sewn() {
        if design.blocks[next].is_empty() && !design.blocks[next - 1].is_empty() {
            design.blocks[next - 1].ends_with_stop = true;
            idle -= 1;
        }
    }
    if idle > 0 {
        design.caveats.push(format!("left out {} with no stitch", counted(idle, "block")));
    }
}

/// The caveat for a file that holds more than is read.
pub(super) fn lost_parts(format: &str) -> String {
    format!("the {format} file has parts beside its threads and stitches, which could not be kept")
}
