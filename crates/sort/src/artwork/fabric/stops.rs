//! What the stops of a drawing hold in order, and the designs side by side that may share them.

use brushplan_core::{DisjointSets, Finding, FindingKind, Setting, counted};
use hashbrown::HashSet;

use super::FabricSteps;
use crate::artwork::ink::{Contact, Ink, overlaps};
use crate::artwork::options::pixels;
use crate::artwork::{Artwork, Monitor, Order, Rule, SortOptions, Unit};

/// Where stops are local, units that are nearer than this belong to one design.
pub(crate) const LOCAL_GAP_MM: f64 = 2.0;

/// A stop that the file asks for.
#[derive(Clone, Copy)]
pub(crate) struct MachineStop {
    pub task: usize,
    /// Whether it comes straight after the task. Where in a clone its stop comes is not known.
    pub is_sure: bool,
}

/// Gives `artwork` the barriers and the rules of its `stops`, which rise, and of its fabric `steps`.
pub(crate) fn hold_steps(
    artwork: &mut Artwork,
    stops: &[MachineStop],
    steps: &FabricSteps,
    options: &SortOptions,
    monitor: &Monitor,
) {
    for stop in stops {
        let unit = artwork.unit_of(stop.task);
        artwork.units[unit].stops = true;
        artwork.units[unit].is_barrier |= !options.local_stops;
    }
    if stops.len() > usize::from(!options.local_stops) {
        let designs = designs(artwork, stops, steps, monitor);
        let stopping = stops.iter().map(|stop| designs[artwork.unit_of(stop.task)]);
        let count = stopping.collect::<HashSet<_>>().len();
        if options.local_stops {
            artwork.units.iter_mut().zip(designs).for_each(|(unit, design)| unit.design = design);
            artwork.rules.extend(rules_of_stops(artwork));
            // Designs that are in their best order already may still have stops to share.
            artwork.is_always_written |= count > 1;
            let designs = counted(count, "design");
            let note = format!("found {designs} with stops; each stop holds only its own");
            artwork.notes.push(FindingKind::Remark.says(note));
        } else if count > 1 {
            let effect =
                format!("would let {count} designs that lie side by side share their stops");
            artwork.notes.push(Finding::hint(Setting::LocalStops, effect, None));
        }
    }
    let designs = Vec::from_iter(artwork.units.iter().map(|unit| unit.design));
    let has_stop = have_sure_stops(artwork, stops, steps, &designs);
    let blocks = artwork.color_blocks();
    for (&[first, second], has_stop) in steps.pairs.iter().zip(has_stop) {
        // Only the change of color stops the machine between these two.
        let needs_stop = blocks[first] != blocks[second] && !has_stop;
        if needs_stop {
            artwork.color_stops.push((first, second));
        }
        artwork.keep_in_order([first, second], needs_stop, "fabric may be laid between them");
    }
    // Stops are then added, even if the order is the best already.
    artwork.is_always_written |= options.has_needles() && !artwork.color_stops.is_empty();
}

/// For each pair of the `steps`, whether its own design is sure to stop between its two tasks.
fn have_sure_stops(
    artwork: &Artwork,
    stops: &[MachineStop],
    steps: &FabricSteps,
    designs: &[u32],
) -> Vec<bool> {
    let keyed = |task| (designs[artwork.unit_of(task)], task);
    let mut sure = Vec::from_iter(stops.iter().filter(|it| it.is_sure).map(|it| keyed(it.task)));
    sure.sort_unstable();
    let has_stop = |&[first, second]: &[usize; 2]| {
        let from = keyed(first);
        sure.get(sure.partition_point(|&stop| stop < from)).is_some_and(|&it| it < (from.0, second))
    };
    steps.pairs.iter().map(has_stop).collect()
}

/// For each unit, the first unit of its design. A design is a cluster of painted units that lie
/// close, or that a fabric step links.
fn designs(
    artwork: &Artwork,
    stops: &[MachineStop],
    steps: &FabricSteps,
    monitor: &Monitor,
) -> Vec<u32> {
    let unit_of = |task| artwork.unit_of(task) as u32;
    let inks: Vec<&Ink> = artwork.units.iter().map(|unit| &unit.ink).collect();
    let painted: Vec<u32> = artwork.painted_units().map(|(number, _)| number).collect();
    let contact = Contact { clearance: pixels(LOCAL_GAP_MM), disc: None };
    let near = overlaps(&inks, &painted, contact, monitor).pairs;
    let mut sets = DisjointSets::new(inks.len());
    near.into_iter().for_each(|(one, other)| sets.join(one, other));
    steps.pairs.iter().for_each(|&[first, second]| sets.join(unit_of(first), unit_of(second)));
    let all = |sets: &mut DisjointSets| {
        Vec::from_iter((0..inks.len() as u32).map(|unit| sets.least(unit)))
    };
    // Where fabric is laid at the stop of another design, as when they share their stops already,
    // the two are one design, so that this stop stays between the steps.
    let has_own_stop = have_sure_stops(artwork, stops, steps, &all(&mut sets));
    let blocks = artwork.color_blocks();
    for (&[first, second], has_own_stop) in steps.pairs.iter().zip(has_own_stop) {
        if blocks[first] == blocks[second]
            && !has_own_stop
            && let Some(next) = stops.get(stops.partition_point(|stop| stop.task < first))
            && next.task < second
        {
            sets.join(unit_of(first), unit_of(next.task));
        }
    }
    all(&mut sets)
}

/// The rules by which no unit passes one of its own [`Unit::design`] that [`Unit::stops`].
fn rules_of_stops(artwork: &Artwork) -> Vec<Rule> {
    let mut by_design: Vec<_> = artwork.painted_units().collect();
    by_design.sort_by_key(|(_, unit)| unit.design);
    let reason = "the machine stops between them";
    let rule = |earlier, later| Rule { earlier, later, is_strict: false, reason };
    let mut rules = Vec::new();
    for design in by_design.chunk_by(|a, b| a.1.design == b.1.design) {
        let mut last_stop = None;
        for stretch in design.split_inclusive(|(_, unit)| unit.stops) {
            let stop = stretch.last().filter(|(_, unit)| unit.stops).map(|&(number, _)| number);
            for &(unit, _) in stretch {
                rules.extend(last_stop.map(|earlier| rule(earlier, unit)));
                rules.extend(stop.filter(|&stop| stop != unit).map(|later| rule(unit, later)));
            }
            last_stop = stop;
        }
    }
    rules
}

/// The units whose stops `order` does not need, since the machine stops again in the same pick-up
/// before their design goes on. Only those that `may_go` are given.
pub(crate) fn needless_stops(
    units: &[Unit],
    order: &Order,
    may_go: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let ends_pickup: HashSet<usize> =
        order.pickups.iter().filter_map(|tasks| Some(tasks.last()? + 1)).collect();
    // The designs that are sewn from here up to the next stop, if the pick-up has one.
    let mut before_next_stop: Option<HashSet<u32>> = None;
    let mut needless = Vec::new();
    for &number in order.units.iter().rev().filter(|&&unit| units[unit].is_painted()) {
        let unit = &units[number];
        before_next_stop.take_if(|_| ends_pickup.contains(&unit.tasks.end));
        let can_wait = before_next_stop.as_mut().is_some_and(|sewn| sewn.insert(unit.design));
        if unit.stops && can_wait && may_go(number) {
            needless.push(number);
        } else if unit.stops {
            before_next_stop = Some([unit.design].into());
        }
        // A stop further on is in another pick-up than what comes before this unit.
        before_next_stop
            .take_if(|_| unit.tasks.clone().skip(1).any(|task| ends_pickup.contains(&task)));
    }
    needless
}
