//! Finds objects that carry on one thread, which would unravel or trail if they were parted.

use std::ops::Range;

use kurbo::{Affine, Point};

use super::Sewing;
use super::parameter::{is_on, is_repeated_evenly, numbers, parameter};
use super::satin::Rails;
use crate::artwork::ink::flatten;
use crate::artwork::options::pixels;
use crate::svg::coat::{Coat, Part, Task};
use crate::svg::source::{Element, children, is_group, is_shape, tag};

/// Lines need no finer flattening than this to find their ends, in pixels.
pub(super) const TOLERANCE: f64 = 0.25;

pub(super) type Sewn<'c, 'a> = (&'c Coat<'a>, &'c Task);

#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

/// The coat of each task.
pub(super) fn sewn<'c, 'a>(coats: &'c [Coat<'a>]) -> Vec<Sewn<'c, 'a>> {
    coats.iter().filter_map(|coat| Some((coat, coat.task.as_ref()?))).collect()
}

impl<'a> Sewing<'a> {
    /// Ranges of coats that are each joined to the next.
    pub fn threads(&self, coats: &[Coat<'a>]) -> Vec<Range<usize>> {
        let sewn: Vec<_> = coats
            .iter()
            .enumerate()
            .filter_map(|(at, coat)| Some((at, (coat, coat.task.as_ref()?))))
            .collect();
        sewn.windows(2)
            .filter(|pair| self.continues(pair[0].1, pair[1].1))
            .map(|pair| pair[0].0..pair[1].0)
            .collect()
    }

    fn continues(&self, earlier: Sewn<'_, 'a>, later: Sewn<'_, 'a>) -> bool {
        if earlier.1.color != later.1.color || self.is_cut_after(earlier.0.owner) {
            return false;
        }
        if !self.is_locked(earlier, End::Last) || !self.is_locked(later, End::First) {
            return true;
        }
        let Some(gap) = self.collapse_length(earlier.0.owner) else { return false };
        let reaches =
            |ends: &[Point], (coat, _): Sewn| ends.iter().any(|&end| coat.patch.is_near(end, gap));
        match (self.line_ends(earlier), self.line_ends(later)) {
            (Some([_, end]), Some([start, _])) => end.distance(start) < gap.into(),
            (Some([_, end]), None) => reaches(&[end], later),
            (None, Some([start, _])) => reaches(&[start], earlier),
            (None, None) => {
                reaches(&self.rail_ends(earlier), later) || reaches(&self.rail_ends(later), earlier)
            }
        }
    }

    /// Whether a trim or a stop follows an object.
    pub fn is_cut_after(&self, owner: Element<'a>) -> bool {
        let is_cut = |node| self.stitches[node].trims || self.stitches[node].stops;
        // A clone has the trims of all its objects, but only that of the last one ends it.
        let last = self.object_at(owner, End::Last);
        is_cut(last) || last != owner && self.cut_clones.contains(&owner.id())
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
    fn is_locked(&self, (coat, task): Sewn<'_, 'a>, end: End) -> bool {
        let object = self.object_at(coat.owner, end);
        let is_forced = is_on(object, "force_lock_stitches");
        if task.part == Part::Stroke && self.stitches[object].is_manual && !is_forced {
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
    pub(super) fn line_ends(&self, (coat, task): Sewn<'_, 'a>) -> Option<[Point; 2]> {
        let stitches = self.stitches[coat.owner];
        let lines = (task.part == Part::Stroke && !stitches.is_satin && !stitches.is_ripple)
            .then(|| flatten(&task.outline.path, Affine::IDENTITY, TOLERANCE))?;
        let object = self.object_at(coat.owner, End::Last);
        let comes_back = !stitches.is_manual && is_repeated_evenly(object);
        let last = lines.last()?;
        Some([*lines.first()?.first()?, *if comes_back { last.first()? } else { last.last()? }])
    }

    fn rail_ends(&self, (coat, task): Sewn<'_, 'a>) -> Vec<Point> {
        let lines = || flatten(&task.outline.path, Affine::IDENTITY, TOLERANCE);
        let stitches = self.stitches[coat.owner];
        let rails = (stitches.is_satin || stitches.is_ripple).then(lines);
        match rails.as_deref() {
            None => Vec::new(),
            Some([line]) => vec![line[0], line[line.len() - 1]],
            Some(lines) => Rails::among(lines.to_vec()).iter().flat_map(Rails::ends).collect(),
        }
    }
}
