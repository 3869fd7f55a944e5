//! States the blocks on the cloth as an artwork: a task for each, and the rules between them.

use std::ops::Range;

use super::canvas::Canvas;
use super::keep::Kept;
use super::source::Sewn;
use crate::artwork::{Artwork, SortOptions, Task, Unit};

const OWN_ORDER: &str = "they are of one design, which keeps its order and every stop";
const SAME_THREAD: &str = "the file stops between them within one thread";

/// One copy of a file's design, where it lies on the cloth.
pub(super) struct Placed {
    /// Its file, among those of the job.
    pub source: usize,
    /// What the names of its tasks begin with.
    pub label: String,
    pub blocks: Vec<Sewn>,
}

pub(super) struct Modeller<'a> {
    pub artwork: Artwork,
    pub canvas: Canvas,
    pub kept: Kept,
    pub options: &'a SortOptions,
}

impl Modeller<'_> {
    /// Adds the copies of one file. `colors` has the color of each of its blocks.
    pub fn add(&mut self, copies: &[Placed], colors: &[usize]) {
        let Some(first_copy) = copies.first() else { return };
        let pieces = self.kept.pieces(first_copy.blocks.len());
        for copy in copies {
            let (first_task, first_unit) =
                (self.artwork.tasks.len(), self.artwork.units.len() as u32);
            let blocks = &copy.blocks;
            let unit = |piece: &Range<usize>| Unit {
                ends: Some(
                    [blocks[piece.start].block.start(), blocks[piece.end - 1].block.end()]
                        .map(|end| self.canvas.point(end)),
                ),
                ..Unit::new(
                    first_task + piece.start..first_task + piece.end,
                    self.canvas.ink(blocks[piece.clone()].iter().flat_map(|block| &block.lines)),
                )
            };
            let units: Vec<Unit> = pieces.iter().map(unit).collect();

            let Artwork { tasks, colors: palette, .. } = &mut self.artwork;
            for (number, (block, &color)) in blocks.iter().zip(colors).enumerate() {
                tasks.push(Task {
                    name: format!("{}block {}", copy.label, number + 1),
                    color: color as u32,
                    // Blocks that are held together keep the stops between them.
                    follows_stop: number > 0
                        && (self.options.fabric || blocks[number - 1].stops_within_thread),
                    outline: self
                        .canvas
                        .outline(&block.lines, palette[color].rgb.unwrap_or_default()),
                });
            }
            self.artwork.copies.push(first_unit);
            self.artwork.units.extend(units);
            self.keep_stops(blocks, first_task);
        }
    }

    /// Each block comes after the one before it in its design, with a stop between them. A stop
    /// within one thread stays too, even between two designs.
    fn keep_stops(&mut self, blocks: &[Sewn], first_task: usize) {
        for (later, block) in blocks.iter().enumerate().skip(1) {
            let tasks = |earlier: usize| [first_task + earlier, first_task + later];
            if let Some(earlier) = block.follows {
                self.artwork.keep_in_order(tasks(earlier), true, OWN_ORDER);
            }
            if blocks[later - 1].stops_within_thread {
                self.artwork.keep_in_order(tasks(later - 1), true, SAME_THREAD);
            }
        }
    }
}
