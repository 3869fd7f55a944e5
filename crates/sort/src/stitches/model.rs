//! States the blocks on the cloth as an artwork: a task for each, and the rules between them.

use std::ops::Range;

use brushplan_core::{Finding, Trade};

use super::canvas::Canvas;
use super::design::{Design, Extent};
use super::error::Result;
use super::format::Header;
use super::keep::Kept;
use super::sewn::Sewn;
use super::source::Source;
use super::thread::{Stock, Thread};
use crate::artwork::{Artwork, Color, Medium, Output, SortOptions, Task, Unit};

const OWN_ORDER: &str = "they are of one design, which keeps its order and every stop";
const SAME_THREAD: &str = "the file stops between them within one thread";

/// One copy of a file's design, where it lies on the cloth.
pub(super) struct Placed {
    /// Its file, among those of the job.
    pub source: usize,
    /// What the sheet calls that file.
    pub name: String,
    /// What the names of its tasks begin with.
    pub label: String,
    pub blocks: Vec<Sewn>,
}

/// What is to be sorted, and the file that it becomes.
pub(super) struct SewingJob<'a> {
    /// Some may have no copy here, if they go into other hoops.
    pub sources: &'a [Source<'a>],
    pub stock: &'a Stock,
    /// In the order of their sources.
    pub copies: Vec<Placed>,
    /// The hoop, or else the design.
    pub extent: Extent,
    pub header: Header,
    /// The new file, without blocks or threads.
    pub blank: Design,
    /// What to give back if nothing is gained. A hoop is always written.
    pub unchanged: Option<Output>,
    pub notes: Vec<Finding>,
    /// Whether it is one of several hoops, whose report gives the notes that they share once.
    pub is_part_of_order: bool,
    pub options: &'a SortOptions,
}

impl SewingJob<'_> {
    /// The place of each source that has a copy here.
    fn used(&self) -> impl Iterator<Item = usize> + Clone {
        self.copies.chunk_by(|a, b| a.source == b.source).map(|copies| copies[0].source)
    }

    pub fn used_sources(&self) -> impl Iterator<Item = &Source<'_>> + Clone {
        self.used().map(|source| &self.sources[source])
    }

    /// The artwork, and the thread of each of its colors.
    pub fn artwork(&self) -> Result<(Artwork, Vec<Thread>)> {
        let used = self.stock.used_by(self.used());
        let threads = Vec::from_iter(used.iter().map(|&it| self.stock.threads[it].clone()));
        let color = |(&place, thread): (&usize, &Thread)| Color {
            name: self.stock.names[place].clone(),
            rgb: Some(thread.rgb),
            is_held: thread.is_held(),
            code: thread.code.clone(),
        };
        let corner = Canvas { top_left: self.extent.min }.point(self.extent.max);
        let mut artwork = Artwork {
            medium: Medium::Stitches,
            trade: Trade::Embroidery,
            canvas: [corner.x as f32, corner.y as f32],
            colors: used.iter().zip(&threads).map(color).collect(),
            pickups_before: Some(self.copies.iter().map(|copy| copy.blocks.len()).sum()),
            can_stop: true,
            can_halt: self.header.format().stop(false).is_some(),
            is_always_written: self.unchanged.is_none(),
            notes: self.notes.clone(),
            ..Artwork::default()
        };
        let most_blocks = self.sources.iter().map(|source| source.sewn.len()).max();
        let kept = Kept::read(&self.options.keep, most_blocks.unwrap_or(0))?;
        for copy in &self.copies {
            let color = |thread: &usize| used.partition_point(|other| other < thread);
            let colors = Vec::from_iter(self.stock.of_blocks[copy.source].iter().map(color));
            self.add_copy(&mut artwork, copy, &colors, &kept);
        }
        Ok((artwork, threads))
    }

    /// `colors` has the color of each of the copy's blocks.
    fn add_copy(&self, artwork: &mut Artwork, copy: &Placed, colors: &[usize], kept: &Kept) {
        let canvas = Canvas { top_left: self.extent.min };
        let first_task = artwork.tasks.len();
        let blocks = &copy.blocks;
        for (number, (block, &color)) in blocks.iter().zip(colors).enumerate() {
            if block.needs_operator() {
                artwork.operator_stops.push(artwork.tasks.len());
            }
            artwork.tasks.push(Task {
                name: format!("{}block {}", copy.label, number + 1),
                color: color as u32,
                // Blocks that are held together keep the stops between them.
                follows_stop: number > 0
                    && (self.options.fabric || blocks[number - 1].stops_within_thread),
                outline: canvas
                    .outline(&block.lines, artwork.colors[color].rgb.unwrap_or_default()),
            });
        }
        artwork.copies.push(artwork.units.len() as u32);
        for Range { start, end } in kept.pieces(blocks.len()) {
            let ink = canvas.ink(blocks[start..end].iter().flat_map(|block| &block.lines));
            let ends = [blocks[start].block.start(), blocks[end - 1].block.end()];
            let unit = Unit::new(first_task + start..first_task + end, ink);
            artwork.units.push(Unit { ends: Some(ends.map(|end| canvas.point(end))), ..unit });
        }
        keep_stops(artwork, blocks, first_task);
    }
}

/// Each block comes after the one before it in its design, with a stop between them. A stop
/// within one thread stays too, even between two designs.
fn keep_stops(artwork: &mut Artwork, blocks: &[Sewn], first_task: usize) {
    for (later, block) in blocks.iter().enumerate().skip(1) {
        let tasks = |earlier: usize| [first_task + earlier, first_task + later];
        if let Some(earlier) = block.follows {
            artwork.keep_in_order(tasks(earlier), true, OWN_ORDER);
        }
        if blocks[later - 1].stops_within_thread {
            artwork.keep_in_order(tasks(later - 1), true, SAME_THREAD);
        }
    }
}
