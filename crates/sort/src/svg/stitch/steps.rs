//! What the steps of the work hold in order: stops, cutwork, and the laying of fabric.

use std::ops::Range;

use brushplan_core::counted;

use super::Sewing;
use super::fabric::Fabric;
use super::thread::color_blocks;
use crate::artwork::designs::{LOCAL_GAP_MM, designs, rules_of_stops};
use crate::artwork::options::pixels;
use crate::artwork::{Artwork, Hint, Monitor, Rule, SortOptions, Trust};
use crate::svg::coat::Coat;
use crate::svg::naming::{listed, note};
use crate::svg::source::is_shape;

const FABRIC: &str = "fabric may be laid between them";
const STOP: &str = "the machine stops between them";

/// A design that has been read into units.
pub(crate) struct Steps<'s, 'a> {
    pub sewing: &'s Sewing<'a>,
    pub coats: &'s [Coat<'a>],
    /// The coats of each unit.
    pub units: &'s [Range<usize>],
}

impl Steps<'_, '_> {
    /// Adds the barriers and rules of the steps to `artwork`, and says so in its notes.
    pub fn hold(&self, artwork: &mut Artwork, options: &SortOptions, monitor: &Monitor) {
        self.hold_stops(artwork, options, monitor);
        self.hold_fabric(artwork);
        self.hold_cutwork(artwork);
        // Stops are then added, even if the order is the best already.
        artwork.is_always_written |= options.has_needles() && !artwork.color_stops.is_empty();
        let unknown =
            (0..self.coats.len()).filter(|&coat| self.sewing.is_unknown(&self.coats[coat]));
        let unknown: Vec<usize> = unknown.collect();
        for &coat in unknown.iter().chain(&self.sewing.fabric.barriers) {
            artwork.units[self.unit_of(coat)].is_barrier = true;
            artwork.trust = artwork.trust.min(Trust::Colors);
        }
        let mut owners: Vec<_> = unknown.iter().map(|&coat| self.coats[coat].owner).collect();
        owners.dedup();
        let why = "its stitch method or guide line is not understood, so it may be sewn anywhere";
        artwork.notes.extend(note("left in place", why, &owners));
    }

    /// Nothing passes a blade: the cloth must be whole for what is sewn before it, and the edge
    /// that is sewn after it must have been cut.
    fn hold_cutwork(&self, artwork: &mut Artwork) {
        let sewn: Vec<_> = (0..self.coats.len())
            .filter_map(|place| Some((place, self.coats[place].task.as_ref()?)))
            .collect();
        let is_cutwork = |place: usize| self.sewing.is_cutwork(&self.coats[place]);
        let threads = sewn.iter().filter(|(place, _)| !is_cutwork(*place));
        let threads: hashbrown::HashSet<_> = threads.map(|(_, task)| task.outline.rgb).collect();
        let mut blades = Vec::new();
        for (at, &(place, task)) in sewn.iter().enumerate().filter(|(_, it)| is_cutwork(it.0)) {
            blades.push(self.coats[place].owner);
            artwork.units[self.unit_of(place)].is_barrier = true;
            artwork.colors[task.own_color as usize].is_held = true;
            // Ink/Stitch changes needles only where the RGB changes. A blade that looks like a
            // thread keeps its neighbours, so that this thread never comes next to it.
            if threads.contains(&task.outline.rgb) {
                for &(neighbour, _) in &sewn[at.saturating_sub(1)..sewn.len().min(at + 2)] {
                    artwork.units[self.unit_of(neighbour)].is_barrier = true;
                }
                artwork.trust = artwork.trust.min(Trust::Colors);
            }
        }
        blades.dedup();
        let why = "it is cutwork, and no sewing may pass a cut";
        artwork.notes.extend(note("left in place", why, &blades));
    }

    fn unit_of(&self, coat: usize) -> usize {
        self.units.partition_point(|unit| unit.end <= coat)
    }

    fn stops(&self, coat: &Coat) -> bool {
        coat.task.is_some() && self.sewing.stitches[coat.owner].stops
    }

    fn hold_stops(&self, artwork: &mut Artwork, options: &SortOptions, monitor: &Monitor) {
        for (unit, coats) in artwork.units.iter_mut().zip(self.units) {
            unit.stops = self.coats[coats.clone()].iter().any(|coat| self.stops(coat));
            unit.is_barrier |= unit.stops && !options.local_stops;
        }
        let stops = artwork.units.iter().filter(|unit| unit.stops).count();
        if stops < if options.local_stops { 1 } else { 2 } {
            return;
        }
        let designs = self.designs(artwork, monitor);
        let stopping = artwork.units.iter().zip(&designs).filter(|(unit, _)| unit.stops);
        let count = stopping.map(|(_, design)| design).collect::<hashbrown::HashSet<_>>().len();
        if options.local_stops {
            artwork.units.iter_mut().zip(designs).for_each(|(unit, design)| unit.design = design);
            artwork.rules.extend(rules_of_stops(&artwork.units, false, STOP));
            // Designs that are in their best order already may still have stops to share.
            artwork.is_always_written |= count > 1;
            let designs = counted(count, "design");
            artwork.notes.push(format!("found {designs} with stops; each stop holds only its own"));
        } else if count > 1 {
            let effect =
                format!("would let {count} designs that lie side by side share their stops");
            artwork.hints.push(Hint { flag: "--local-stops", value: None, effect, pickups: None });
        }
    }

    /// For each unit, its design. Where fabric is laid at the stop of another design, as when they
    /// share their stops already, the two are one design, so that this stop stays between the steps.
    fn designs(&self, artwork: &Artwork, monitor: &Monitor) -> Vec<u32> {
        let unit_of = |coat| self.unit_of(coat) as u32;
        let mut linked: Vec<_> =
            self.sewing.fabric.pairs.iter().map(|&(a, b)| (unit_of(a), unit_of(b))).collect();
        let cluster = |linked: &[(u32, u32)]| {
            designs(&artwork.units, linked.iter().copied(), pixels(LOCAL_GAP_MM), monitor)
        };
        let (apart, blocks, count) = (cluster(&linked), color_blocks(self.coats), linked.len());
        let design_of = |coat| apart[self.unit_of(coat)];
        let (sure, all) = (SureStops::of(self, design_of), self.stopping_coats());
        for &(a, b) in &self.sewing.fabric.pairs {
            if blocks[a] == blocks[b] && !sure.has_between(design_of(a), a, b) {
                let between = all[all.partition_point(|&stop| stop < a)..].first();
                linked
                    .extend(between.filter(|&&stop| stop < b).map(|&it| (unit_of(a), unit_of(it))));
            }
        }
        if linked.len() == count { apart } else { cluster(&linked) }
    }

    fn stopping_coats(&self) -> Vec<usize> {
        (0..self.coats.len()).filter(|&coat| self.stops(&self.coats[coat])).collect()
    }

    /// Where only a change of color stops the machine between two coats, their rule is strict.
    fn hold_fabric(&self, artwork: &mut Artwork) {
        let Fabric { steps, pairs, .. } = &self.sewing.fabric;
        if steps.is_empty() {
            return;
        }
        let design_of = |coat| artwork.units[self.unit_of(coat)].design;
        let (stops, blocks) = (SureStops::of(self, design_of), color_blocks(self.coats));
        let painted: Vec<usize> =
            (0..self.coats.len()).filter(|&coat| self.coats[coat].task.is_some()).collect();
        let task_of = |coat| painted.partition_point(|&other| other < coat);
        let (mut rules, mut color_stops) = (Vec::new(), Vec::new());
        for &(a, b) in pairs {
            let (earlier, later) = (self.unit_of(a), self.unit_of(b));
            let needs_change = blocks[a] != blocks[b] && !stops.has_between(design_of(a), a, b);
            color_stops.extend(needs_change.then(|| (task_of(a), task_of(b))));
            let is_strict = needs_change
                && blocks[a] == blocks[self.units[earlier].end - 1]
                && blocks[b] == self.first_block(later, &blocks);
            let (earlier, later) = (earlier as u32, later as u32);
            rules.extend((earlier != later).then_some(Rule {
                earlier,
                later,
                is_strict,
                reason: FABRIC,
            }));
        }
        artwork.rules.extend(rules);
        artwork.color_stops = color_stops;
        let mut owners: Vec<_> = steps.iter().map(|&coat| self.coats[coat].owner).collect();
        owners.dedup();
        artwork.notes.push(format!(
            "{} taken as {}, in order with all inside: {}; --no-fabric frees {}",
            counted(steps.len(), "closed line"),
            if steps.len() == 1 { "a fabric step" } else { "fabric steps" },
            listed(&owners),
            if steps.len() == 1 { "it" } else { "them" },
        ));
    }

    fn first_block(&self, unit: usize, blocks: &[u32]) -> u32 {
        let sewn = self.units[unit].clone().find(|&coat| self.coats[coat].task.is_some());
        sewn.map_or(0, |coat| blocks[coat])
    }
}

/// The coats that the machine is sure to stop after, each with its design, in rising order.
/// Where in a clone its stop comes is not known, so it is not among them.
struct SureStops(Vec<(u32, usize)>);

impl SureStops {
    fn of(steps: &Steps, design_of: impl Fn(usize) -> u32) -> Self {
        let coats = steps.stopping_coats().into_iter();
        let shapes = coats.filter(|&coat| is_shape(steps.coats[coat].owner));
        let mut stops: Vec<_> = shapes.map(|coat| (design_of(coat), coat)).collect();
        stops.sort_unstable();
        Self(stops)
    }

    fn has_between(&self, design: u32, earlier: usize, later: usize) -> bool {
        let next = self.0.get(self.0.partition_point(|&stop| stop < (design, earlier)));
        next.is_some_and(|&stop| stop < (design, later))
    }
}
