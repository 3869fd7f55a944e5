//! Gathers coats into units, the things that are ordered.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashMap;
use kurbo::Point;
use resvg::tiny_skia::PathSegment;

use super::names::Namer;
use super::pieces::can_split;
use crate::artwork::ink::{Ink, Patch};
use crate::artwork::{Task, Unit};
use crate::svg::coat::Coat;
use crate::svg::holds::{Hold, Holds};
use crate::svg::index::SvgIndex;
use crate::svg::stitch::Sewing;

/// The coats of each unit. Those in `threads` are joined to the next.
pub(super) fn ranges<'a>(
    index: &SvgIndex<'a>,
    holds: &Holds,
    threads: &[Range<usize>],
    coats: &[Coat<'a>],
    split: bool,
) -> Vec<Range<usize>> {
    let mut is_joined_to_next = Vec::with_capacity(coats.len());
    for piece in coats.chunk_by(|a, b| a.piece == b.piece) {
        let is_whole = !(split && can_split(index, holds, piece));
        is_joined_to_next.extend(std::iter::repeat_n(is_whole, piece.len() - 1).chain([false]));
    }
    for thread in threads {
        is_joined_to_next[thread.clone()].fill(true);
    }
    let mut start = 0;
    let lasts = (0..coats.len()).filter(|&coat| !is_joined_to_next[coat]);
    lasts.map(|last| std::mem::replace(&mut start, last + 1)..last + 1).collect()
}

/// The coats that a machine paints.
pub(super) fn tasks<'a>(index: &'a SvgIndex<'a>, coats: &[Coat<'a>]) -> Vec<Task> {
    let mut namer = Namer::new(index);
    let task = |coat: &Coat<'a>| {
        let task = coat.task.as_ref()?;
        let (name, outline) = (namer.next(coat.owner, task.part), task.outline.clone());
        Some(Task { name, color: task.color, follows_stop: false, outline })
    };
    coats.iter().filter_map(task).collect()
}

/// A unit for each of `ranges`. The patches of the coats become its ink, and `cut_loose` has the
/// area of each coat that is a cut.
pub(super) fn units<'a>(
    holds: &Holds,
    sewing: Option<&Sewing<'a>>,
    coats: &mut [Coat<'a>],
    ranges: &[Range<usize>],
    mut cut_loose: BTreeMap<usize, Patch>,
) -> Vec<Unit> {
    let is_pinned = |coat: &Coat| holds.get(coat.owner).is_some_and(Hold::pins);
    let mut units: Vec<Unit> = Vec::with_capacity(ranges.len());
    for range in ranges {
        let next_piece = coats.get(range.end).map(|coat| coat.piece);
        let (own, mut patch) = (&mut coats[range.clone()], Patch::default());
        own.iter_mut().for_each(|coat| patch.add(std::mem::take(&mut coat.patch)));
        let first_task = units.last().map_or(0, |previous| previous.tasks.end);
        let tasks = own.iter().filter(|coat| coat.task.is_some()).count();
        let mut cut: Option<Patch> = None;
        for area in range.clone().filter_map(|coat| cut_loose.remove(&coat)) {
            cut.get_or_insert_with(|| patch.clone()).add(area);
        }
        units.push(Unit {
            cut: cut.map(|cut| Box::new(Ink::new(cut))),
            ends: ends(own),
            is_barrier: own.iter().any(is_pinned),
            starts_pair: next_piece == Some(own[own.len() - 1].piece),
            ..Unit::new(first_task..first_task + tasks, Ink::new(patch))
        });
    }
    if let Some(sewing) = sewing {
        anchor_commands(&mut units, ranges, coats, sewing);
    }
    units
}

/// Where the first path of `coats` starts, and where the last one ends.
fn ends(coats: &[Coat]) -> Option<[Point; 2]> {
    let paths = || coats.iter().flat_map(|coat| &coat.task).map(|task| &task.outline.path);
    let (first, last) = (paths().next()?, paths().next_back()?);
    let (mut exit, mut subpath_start) = (*last.points().last()?, last.points()[0]);
    for segment in last.segments() {
        match segment {
            PathSegment::MoveTo(start) => subpath_start = start,
            PathSegment::Close => exit = subpath_start,
            PathSegment::LineTo(end)
            | PathSegment::QuadTo(_, end)
            | PathSegment::CubicTo(_, _, end) => exit = end,
        }
    }
    Some([first.points()[0], exit].map(|at| Point::new(at.x.into(), at.y.into())))
}

/// Makes each Ink/Stitch command follow the object that it belongs to.
fn anchor_commands<'a>(
    units: &mut [Unit],
    ranges: &[Range<usize>],
    coats: &[Coat<'a>],
    sewing: &Sewing<'a>,
) {
    let mut unit_of = HashMap::new();
    for (unit, range) in ranges.iter().enumerate() {
        unit_of.extend(coats[range.clone()].iter().map(|coat| (coat.owner.id(), unit)));
    }
    for (unit, range) in units.iter_mut().zip(ranges) {
        let target = sewing.target_of(coats[range.start].owner);
        unit.anchor = target.and_then(|target| unit_of.get(&target.id()).copied());
    }
}
