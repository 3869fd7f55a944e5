//! Gathers marks into units, the things that are ordered.

use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::Point;

use super::Drawing;
use crate::artwork::ink::{Ink, Patch};
use crate::artwork::{Task, Unit};
use crate::svg::mark::{Mark, tasks};
use crate::svg::source::{PerNode, tag};

impl Drawing<'_> {
    /// The marks of each unit. Those in `threads` are joined to the next.
    pub(super) fn unit_ranges(&self, threads: &[Range<usize>]) -> Vec<Range<usize>> {
        // A plotter would draw both halves of a split shape.
        let may_split = self.options.split && !self.controls.has_any();
        let mut is_joined_to_next = Vec::with_capacity(self.marks.len());
        for piece in self.pieces() {
            let is_whole = !(may_split && self.can_split(piece));
            is_joined_to_next.extend(std::iter::repeat_n(is_whole, piece.len() - 1).chain([false]));
        }
        for thread in threads {
            is_joined_to_next[thread.clone()].fill(true);
        }
        let mut start = 0;
        let lasts = (0..self.marks.len()).filter(|&mark| !is_joined_to_next[mark]);
        lasts.map(|last| std::mem::replace(&mut start, last + 1)..last + 1).collect()
    }

    /// The marks that a machine paints, with names for the user like `sun:fill`.
    pub(super) fn named_tasks(&self) -> Vec<Task> {
        let mut places = PerNode::<u32>::new(self.index.document);
        self.index.elements().zip(1..).for_each(|(node, place)| places[node] = place);
        // How many fills and strokes of each element have been named. A clone may have many.
        let mut counts = PerNode::<[u32; 2]>::new(self.index.document);
        let mut named = Vec::new();
        for &Mark { owner, ref task, .. } in &self.marks {
            let Some(task) = task else { continue };
            // No valid id has these signs, so one that does could equal a name made here.
            let id = self.index.id(owner).filter(|id| !id.is_empty() && !id.contains(['@', '/']));
            let id = id.map_or_else(|| format!("{}@{}", tag(owner), places[owner]), str::to_owned);
            let count = &mut counts[owner][task.part as usize];
            *count += 1;
            let number = if *count > 1 { format!("/{count}") } else { String::new() };
            let name = format!("{id}{number}:{}", task.part.property());
            let outline = task.outline.clone();
            named.push(Task { name, color: task.color, follows_stop: false, outline });
        }
        named
    }

    /// The artwork's units. The patches of the marks become their ink, and `cut_loose` has the
    /// area of each mark that is a cut.
    pub(super) fn take_units(&mut self, mut cut_loose: BTreeMap<usize, Patch>) -> Vec<Unit> {
        let mut unit_of = PerNode::new(self.index.document);
        for (unit, range) in self.units.iter().enumerate() {
            self.marks[range.clone()].iter().for_each(|mark| unit_of[mark.owner] = Some(unit));
        }
        let mut units: Vec<Unit> = Vec::with_capacity(self.units.len());
        for range in &self.units {
            let next_piece = self.marks.get(range.end).map(|mark| mark.piece);
            let own = &mut self.marks[range.clone()];
            let mut patch = Patch::default();
            own.iter_mut().for_each(|mark| patch.add(std::mem::take(&mut mark.patch)));
            let first_task = units.last().map_or(0, |previous| previous.tasks.end);
            let mut cut: Option<Patch> = None;
            for area in range.clone().filter_map(|mark| cut_loose.remove(&mark)) {
                cut.get_or_insert_with(|| patch.clone()).add(area);
            }
            // An Ink/Stitch command follows the object that it belongs to.
            let target = self.sewing.as_ref().and_then(|sewing| sewing.targets[own[0].owner]);
            units.push(Unit {
                cut: cut.map(|cut| Box::new(Ink::new(cut))),
                ends: ends(own),
                is_barrier: own.iter().any(|mark| self.holds.pins(mark.owner)),
                starts_pair: next_piece == Some(own[own.len() - 1].piece),
                anchor: target.and_then(|target| unit_of[target]),
                ..Unit::new(first_task..first_task + tasks(own).count(), Ink::new(patch))
            });
        }
        units
    }
}

/// Where the first path of `marks` starts, and where the last one ends.
fn ends(marks: &[Mark]) -> Option<[Point; 2]> {
    let start = tasks(marks).next()?.outline.path.points()[0];
    let lines = tasks(marks).next_back()?.outline.nodes();
    // A subpath of one point draws nothing.
    let end = lines.iter().rfind(|line| line.len() > 1).or(lines.last())?.last()?;
    Some([Point::new(start.x.into(), start.y.into()), *end])
}
