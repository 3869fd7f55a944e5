//! Which units keep their order.

use super::ink::{Bounds, Contact, Disc, Ink, InkIndex, overlaps};
use super::order::Pair;
use super::{Artwork, Brush, Monitor, SortOptions, Stage, Unit, pauses};

/// The rules among an artwork's units. Each leads to a later unit, so they have no cycle.
#[derive(Clone)]
pub(super) struct Rules<'a> {
    artwork: &'a Artwork,
    monitor: &'a Monitor,
    /// For each unit, the area in which it keeps its order with others.
    inks: Vec<&'a Ink>,
    /// The disc that an overlap must hold to count, if thin ones are ignored.
    disc: Option<Disc>,
    /// For each unit, whether it is too thin for any of its overlaps to count.
    is_thin: Vec<bool>,
    pub pairs: Vec<Pair>,
    /// Whether work was cut short, and units that may not overlap were paired.
    pub is_rough: bool,
}

impl<'a> Rules<'a> {
    /// The format's own rules, and those that overlaps and barriers make among the painted units.
    pub fn of(artwork: &'a Artwork, options: &SortOptions, monitor: &'a Monitor) -> Self {
        let pairs: Vec<_> = artwork.rules.iter().map(|rule| (rule.earlier, rule.later)).collect();
        assert!(pairs.iter().all(|pair| pair.0 < pair.1), "a rule leads to an earlier unit");
        let disc = (options.ignored_overlap > 0.0).then(|| Disc::new(options.ignored_overlap));
        let ink = |unit: &'a Unit| match &unit.cut {
            Some(cut) if options.holds_cuts() => cut,
            _ => &unit.ink,
        };
        let inks: Vec<&Ink> = artwork.units.iter().map(ink).collect();
        let is_thin = |(number, ink): (usize, &&Ink)| {
            disc.is_some_and(|disc| {
                monitor.report(Stage::Overlaps, number as f32 / artwork.units.len() as f32);
                !monitor.is_cancelled() && !disc.fits_in(ink)
            })
        };
        let is_thin = inks.iter().enumerate().map(is_thin).collect();
        let mut rules = Self { artwork, monitor, inks, disc, is_thin, pairs, is_rough: false };
        let painted: Vec<u32> = artwork.painted_units().map(|(number, _)| number).collect();
        rules.add_among(&painted, options.clearance);
        if disc.is_some() {
            rules.add_between_thin_and_thick(&painted, options.solid_outlines);
        }
        rules.pairs.extend(pauses::rules(artwork, &rules.pairs));
        rules
    }

    /// A fine line keeps its order with a broad fill, which would hide it. With `holds_all`, it does
    /// so with whatever is not fine, such as the outline that cuts it loose.
    fn add_between_thin_and_thick(&mut self, units: &[u32], holds_all: bool) {
        let (mut thin, mut thick): (Vec<u32>, Vec<u32>) =
            units.iter().partition(|&&unit| self.is_thin[unit as usize]);
        let has_fill = |&unit: &u32| {
            let tasks = &self.artwork.tasks[self.artwork.units[unit as usize].tasks.clone()];
            tasks.iter().any(|task| matches!(task.outline.brush, Brush::Fill { .. }))
        };
        if !holds_all {
            thin.retain(|unit| !has_fill(unit));
            thick.retain(has_fill);
        }
        let ink = |unit: u32| self.inks[unit as usize];
        let index = InkIndex::new(thick.iter().map(|&unit| ink(unit)));
        for line in thin {
            for place in index.overlapping(ink(line), |place| ink(thick[place])) {
                self.pairs.push((line.min(thick[place]), line.max(thick[place])));
            }
        }
    }

    /// Adds the rules among all units, with those that no machine paints.
    pub fn add_among_all(&mut self, clearance: f32) {
        self.add_among(&Vec::from_iter(0..self.artwork.units.len() as u32), clearance);
    }

    /// Everything with ink in `place` keeps its order.
    pub fn add_at(&mut self, place: Bounds) {
        let units = (0..).zip(&self.artwork.units);
        let there: Vec<u32> =
            units.filter_map(|(number, unit)| unit.ink.enters(place).then_some(number)).collect();
        self.pairs.extend(there.windows(2).map(|pair| (pair[0], pair[1])));
    }

    /// Among `units`, those that overlap keep their order, and none passes a barrier.
    fn add_among(&mut self, units: &[u32], clearance: f32) {
        let thick: Vec<u32> =
            units.iter().copied().filter(|&unit| !self.is_thin[unit as usize]).collect();
        let contact = Contact { clearance, disc: self.disc.filter(|_| clearance == 0.0) };
        let found = overlaps(&self.inks, &thick, contact, self.monitor);
        self.is_rough |= found.is_rough;
        let copy = |unit: u32| self.artwork.copies.partition_point(|&first| first <= unit);
        self.pairs.extend(found.pairs.into_iter().filter(|pair| copy(pair.0) == copy(pair.1)));

        let (mut last_barrier, mut since) = (None, 0);
        for (place, &unit) in units.iter().enumerate() {
            self.pairs.extend(last_barrier.map(|barrier| (barrier, unit)));
            if self.artwork.units[unit as usize].is_barrier {
                self.pairs.extend(units[since..place].iter().map(|&earlier| (earlier, unit)));
                (last_barrier, since) = (Some(unit), place + 1);
            }
        }
    }
}
