//! Finds objects that carry on one thread, which would unravel or trail if they were parted.

use kurbo::Point;

use super::parameter::{is_on, is_repeated_evenly, numbers, parameter};
use super::satin::Rails;
use super::{Sewing, Stitches};
use crate::artwork::ink::Patch;
use crate::artwork::options::pixels;
use crate::svg::mark::{Mark, MarkTask, Part};
use crate::svg::source::{Element, children, is_group, is_shape, tag};

/// Lines need no finer flattening than this to find their ends, in pixels.
pub(super) const TOLERANCE: f64 = 0.25;

/// A mark that has a task.
pub(super) struct SewnMark<'m> {
    /// Its place among all marks.
    pub place: usize,
    pub owner: Element<'m>,
    pub patch: &'m Patch,
    pub task: &'m MarkTask,
    pub stitches: &'m Stitches,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

impl<'a> Sewing<'a> {
    /// The mark of each task.
    pub(super) fn sewn<'m>(&'m self, marks: &'m [Mark]) -> Vec<SewnMark<'m>> {
        let sewn = marks.iter().enumerate().filter_map(|(place, mark)| {
            let Mark { owner, ref patch, .. } = *mark;
            let task = mark.task.as_ref()?;
            Some(SewnMark { place, owner, patch, task, stitches: &self.stitches[owner] })
        });
        sewn.collect()
    }

    /// Whether the thread runs on from one mark into the next, so that they cannot be parted.
    pub(super) fn continues(&self, earlier: &SewnMark, later: &SewnMark) -> bool {
        if earlier.task.color != later.task.color || self.is_cut_after(earlier.owner) {
            return false;
        }
        if !self.is_locked(earlier, End::Last) || !self.is_locked(later, End::First) {
            return true;
        }
        let Some(gap) = self.collapse_length(earlier.owner) else { return false };
        let reaches =
            |ends: &[Point], to: &SewnMark| ends.iter().any(|&end| to.patch.is_near(end, gap));
        match (self.line_ends(earlier), self.line_ends(later)) {
            (Some([_, end]), Some([start, _])) => end.distance(start) < gap.into(),
            (Some([_, end]), None) => reaches(&[end], later),
            (None, Some([start, _])) => reaches(&[start], earlier),
            (None, None) => {
                reaches(&earlier.rail_ends(), later) || reaches(&later.rail_ends(), earlier)
            }
        }
    }

    /// Whether a trim or a stop follows an object.
    pub fn is_cut_after(&self, owner: Element<'a>) -> bool {
        // A clone has the trims of all its objects, but only that of the last one ends it.
        let last = self.stitches[self.object_at(owner, End::Last)];
        last.trims || last.stops || self.has_own_cut[owner]
    }

    /// How near the next object must start to be sewn on to with no lock, unless locks are forced.
    pub(super) fn collapse_length(&self, owner: Element<'a>) -> Option<f32> {
        let object = self.object_at(owner, End::Last);
        let own =
            numbers(object, "min_jump_stitch_length_mm").next().filter(|&length| length != 0.0);
        let length = pixels(own.unwrap_or(self.collapse_mm)).max(TOLERANCE as f32);
        (!is_on(object, "force_lock_stitches")).then_some(length)
    }

    /// Whether an object has a lock stitch at this end when the thread is cut there.
    fn is_locked(&self, mark: &SewnMark, end: End) -> bool {
        let object = self.object_at(mark.owner, end);
        let is_forced = is_on(object, "force_lock_stitches");
        if mark.task.part == Part::Stroke && self.stitches[object].is_manual && !is_forced {
            return false;
        }
        // Locks are on both sides (0), before (1), after (2) or on neither (3).
        let ties = match parameter(object, "ties") {
            Some("False") if self.version == 0 => "3",
            other => other.unwrap_or("0"),
        };
        match end {
            End::First => !matches!(ties, "2" | "3"),
            End::Last => is_forced || !matches!(ties, "1" | "3"),
        }
    }

    /// The first or last object that a clone shows. Any other object is its own.
    fn object_at(&self, owner: Element<'a>, end: End) -> Element<'a> {
        let (mut open, mut seen) = (vec![owner], hashbrown::HashSet::new());
        while let Some(node) = open.pop() {
            if is_shape(node) {
                return node;
            }
            let inside: Vec<_> = match tag(node) {
                _ if !seen.insert(node.id()) => continue,
                "use" => self.index.linked(node).into_iter().collect(),
                name if is_group(node) || name == "symbol" => children(node).collect(),
                _ => continue,
            };
            let sewn = inside.into_iter().filter(|&part| !self.unsewn[part]);
            if end == End::Last { open.extend(sewn) } else { open.extend(sewn.rev()) }
        }
        owner
    }

    /// Where a line starts and ends. Fills, satins and ripples may start and end anywhere.
    pub(super) fn line_ends(&self, mark: &SewnMark) -> Option<[Point; 2]> {
        let SewnMark { owner, task, stitches, .. } = *mark;
        if task.part == Part::Fill || stitches.is_satin || stitches.is_ripple {
            return None;
        }
        let lines = task.outline.nodes();
        let comes_back =
            !stitches.is_manual && is_repeated_evenly(self.object_at(owner, End::Last));
        let last = lines.last()?;
        Some([*lines.first()?.first()?, *if comes_back { last.first()? } else { last.last()? }])
    }
}

impl SewnMark<'_> {
    fn rail_ends(&self) -> Vec<Point> {
        if !self.stitches.is_satin && !self.stitches.is_ripple {
            return Vec::new();
        }
        let mut lines = self.task.outline.lines(TOLERANCE);
        if lines.len() > 1 {
            lines = Rails::among(lines).map_or_else(Vec::new, |rails| rails.0.into());
        }
        lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]).collect()
    }
}
