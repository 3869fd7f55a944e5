//! One file as a sort sees it: the blocks that are sewn, their designs, and the stops that must stay.

use brushplan_core::{Finding, FindingKind, numbered};

use super::design::{Design, Extent};
use super::error::Result;
use super::fabric::{FabricSign, find_designs_and_steps};
use super::file::StitchFile;
use super::format::Header;
use super::limits::check_time;
use super::sewn::Sewn;
use super::thread::Thread;
use crate::artwork::{Monitor, SortOptions, Stage};

pub(super) struct Source<'a> {
    pub file: &'a StitchFile,
    /// With all of its threads, but without its blocks.
    pub design: Design,
    pub header: Header,
    pub sewn: Vec<Sewn>,
    /// One for each of `sewn`.
    pub threads: Vec<Thread>,
    pub fabric: FabricSign,
}

impl<'a> Source<'a> {
    /// See [`StitchFile::read`].
    pub fn read(
        file: &'a StitchFile,
        may_lack_colors: bool,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Result<Self> {
        monitor.report(Stage::Reading, 0.0);
        let (mut design, header) = file.read(may_lack_colors)?;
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
        Ok(Self { file, design, header, sewn, threads, fabric })
    }

    /// A sequin covers cloth that the file does not describe, and its mode outlasts a block.
    pub fn has_sequins(&self) -> bool {
        matches!(&self.header, Header::Dst(header) if header.has_sequins)
    }

    /// Whether anything in it suggests that one of its stops is for more than a change of thread.
    pub fn may_have_fabric(&self) -> bool {
        self.fabric != FabricSign::None || self.sewn.iter().any(Sewn::needs_operator)
    }

    /// Its stitches, jumps and trims.
    pub fn step_count(&self) -> usize {
        self.sewn.iter().map(|sewn| sewn.block.steps.len()).sum()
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
        if let steps @ [_, ..] = &blocks(|sewn| sewn.is_fabric_step)[..] {
            let marked = match steps {
                [one] => format!("block {one} is marked as a fabric step"),
                _ => format!("{} are marked as fabric steps", numbered("block", steps)),
            };
            notes.push(marked + ", after which fabric may be laid or cut");
        }
        if let stops @ [_, ..] = &blocks(|sewn| sewn.stops_within_thread)[..] {
            let stops = numbered("block", stops);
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
        check_time(monitor)?;
        let thread = &design.threads[number];
        if let (Some(last), Some(last_thread)) = (sewn.last_mut(), threads.last()) {
            // With an empty block between them, the stop still follows the last block sewn.
            let repeats = design.threads[number - 1].identity() == thread.identity();
            let returns = !block.is_empty() && last_thread.identity() == thread.identity();
            last.stops_within_thread |= repeats || returns || last.block.ends_with_stop;
        }
        if !block.is_empty() {
            sewn.push(Sewn { lines: block.lines(), block, ..Sewn::default() });
            threads.push(thread.clone());
        }
    }
    if let Some(last) = sewn.last_mut() {
        last.stops_within_thread = false;
    }
    Ok((sewn, threads))
}
