//! One file as a sort sees it: the blocks that are sewn, their designs, and the stops that must stay.

use brushplan_core::{Finding, FindingKind};

use super::design::{Block, Design, Extent, Point};
use super::error::Result;
use super::fabric::{FabricSign, find_designs_and_steps};
use super::file::StitchFile;
use super::format::Header;
use super::thread::Thread;
use crate::artwork::{DrawingError, Monitor, SortOptions, Stage};

/// A block that has a stitch.
#[derive(Clone)]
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
    fn new(block: Block, lines: Vec<Vec<Point>>) -> Self {
        Self { block, lines, follows: None, is_fabric_step: false, stops_within_thread: false }
    }

    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let lines = self.lines.iter().map(|line| line.iter().copied().map(&to).collect()).collect();
        Self { block: self.block.moved(to), lines, ..*self }
    }

    /// Whether even a machine that changes its own needles must stop after it.
    pub fn needs_operator(&self) -> bool {
        self.is_fabric_step || self.stops_within_thread
    }
}

pub(super) struct Source<'a> {
    pub file: &'a StitchFile,
    /// With all of its threads, but without its blocks.
    pub design: Design,
    pub sewn: Vec<Sewn>,
    /// One for each of `sewn`.
    pub threads: Vec<Thread>,
    pub fabric: FabricSign,
}

impl<'a> Source<'a> {
    /// `design` is what has been read from `file`.
    pub fn new(
        file: &'a StitchFile,
        mut design: Design,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (mut sewn, threads) = take_sewn_blocks(&mut design, monitor)?;
        let mut fabric = FabricSign::None;
        if options.fabric {
            fabric = find_designs_and_steps(&mut sewn, &threads, options, monitor)?;
        }
        // With no colors, any stop may be one within a thread, so the file counts as one design.
        if threads.iter().any(Thread::is_placeholder) {
            for (number, block) in sewn.iter_mut().enumerate() {
                block.follows = number.checked_sub(1);
            }
        }
        Ok(Self { file, design, sewn, threads, fabric })
    }

    /// A sequin covers cloth that the file does not describe, and its mode outlasts a block.
    pub fn has_sequins(&self) -> bool {
        matches!(&self.design.header, Header::Dst(header) if header.has_sequins)
    }

    /// Whether anything in it suggests that one of its stops is for more than a change of thread.
    pub fn may_have_fabric(&self) -> bool {
        self.fabric != FabricSign::None || self.sewn.iter().any(Sewn::needs_operator)
    }

    pub fn design_count(&self) -> usize {
        self.sewn.iter().filter(|sewn| sewn.follows.is_none()).count()
    }

    pub fn extent(&self) -> Extent {
        Extent::of(self.sewn.iter().flat_map(|sewn| &sewn.lines).flatten().copied())
    }

    /// What the report says of it, whether or not it is written anew.
    pub fn notes(&self) -> Vec<Finding> {
        let blocks = |is_wanted: fn(&Sewn) -> bool| -> Vec<usize> {
            (1..=self.sewn.len()).filter(|number| is_wanted(&self.sewn[number - 1])).collect()
        };
        let mut notes = Vec::new();
        match &blocks(|sewn| sewn.is_fabric_step)[..] {
            [] => {}
            [one] => notes.push(format!(
                "block {one} is marked as a fabric step, after which fabric may be laid or cut"
            )),
            many => notes.push(format!(
                "{} are marked as fabric steps, after which fabric may be laid or cut",
                listed(many)
            )),
        }
        if let stops @ [_, ..] = &blocks(|sewn| sewn.stops_within_thread)[..] {
            let stops = listed(stops);
            notes.push(format!("the file stops within one thread after {stops}, and still does"));
        }
        if self.threads.iter().any(Thread::is_only_an_index) {
            notes.push("the file gives only palette indexes, not true colors, so blocks with one index are taken as one thread".into());
        }
        notes.into_iter().map(|note| FindingKind::Remark.says(note)).collect()
    }
}

/// Takes the blocks that have a stitch out of `design`, and gives the thread of each.
fn take_sewn_blocks(design: &mut Design, monitor: &Monitor) -> Result<(Vec<Sewn>, Vec<Thread>)> {
    let mut sewn: Vec<Sewn> = Vec::new();
    let mut threads: Vec<Thread> = Vec::new();
    for (number, block) in std::mem::take(&mut design.blocks).into_iter().enumerate() {
        monitor.report(Stage::Outlines, 0.0);
        if monitor.is_overdue() {
            return Err(DrawingError::Cancelled);
        }
        let thread = &design.threads[number];
        if let (Some(last), Some(last_thread)) = (sewn.last_mut(), threads.last()) {
            // With an empty block between them, the stop still follows the last block sewn.
            let repeats = design.threads[number - 1].identity() == thread.identity();
            let returns = !block.is_empty() && last_thread.identity() == thread.identity();
            last.stops_within_thread |= repeats || returns || last.block.ends_with_stop;
        }
        if !block.is_empty() {
            let lines = block.lines();
            sewn.push(Sewn::new(block, lines));
            threads.push(thread.clone());
        }
    }
    if let Some(last) = sewn.last_mut() {
        last.stops_within_thread = false;
    }
    Ok((sewn, threads))
}

/// "block 2", or "blocks 2, 3 and 5".
fn listed(numbers: &[usize]) -> String {
    const MOST: usize = 30;
    let mut words: Vec<String> = numbers.iter().take(MOST).map(usize::to_string).collect();
    words.extend((numbers.len() > MOST).then(|| format!("{} more", numbers.len() - MOST)));
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("blocks {} and {last}", others.join(", ")),
        _ => format!("block {}", words.concat()),
    }
}
