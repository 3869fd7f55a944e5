//! Finds which of many inks overlap one more.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Contact, Ink};

/// The boxes of some inks, each with the ink's place among them.
pub(crate) struct InkIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl InkIndex {
    pub fn new<'i>(inks: impl IntoIterator<Item = &'i Ink>) -> Self {
        let inked = inks.into_iter().enumerate().filter(|(_, ink)| !ink.quads.is_empty());
        let boxes =
            inked.map(|(place, ink)| GeomWithData::new(Rectangle::from_aabb(frame(ink)), place));
        Self(RTree::bulk_load(boxes.collect()))
    }

    /// The places of the inks that overlap `other`, in rising order. `ink_at` gives the inks again.
    pub fn overlapping<'i>(&self, other: &Ink, ink_at: impl Fn(usize) -> &'i Ink) -> Vec<usize> {
        let near = self.0.locate_in_envelope_intersecting(frame(other)).map(|found| found.data);
        let everywhere = other.bounds.grown(other.reach);
        let meets = |&at: &usize| ink_at(at).meets(other, Contact::default(), everywhere, &mut 0);
        let mut places: Vec<usize> = near.filter(meets).collect();
        places.sort_unstable();
        places
    }
}

fn frame(ink: &Ink) -> AABB<[f64; 2]> {
    let bounds = ink.bounds.grown(ink.reach.min(1e12));
    AABB::from_corners(bounds.min.map(f64::from), bounds.max.map(f64::from))
}
