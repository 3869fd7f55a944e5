//! Finds the designs that lie side by side in an artwork, so that a stop holds only its own.

use std::time::Duration;

use brushplan_core::Options;

use super::ink::{Contact, Ink, overlaps};
use super::order::{Painted, Pair, search};
use super::rules::Rules;
use super::{Artwork, Monitor, Order, Rule, SortOptions, Unit};

/// Under `--local-stops`, units that are nearer than this belong to one design.
pub(crate) const LOCAL_GAP_MM: f64 = 2.0;

/// For each unit, the first unit of its design. A design is a cluster of painted units that are
/// less than `gap` apart or `linked`, as a fabric step is with what it surrounds.
pub(crate) fn designs(
    units: &[Unit],
    linked: impl IntoIterator<Item = Pair>,
    gap: f32,
    monitor: &Monitor,
) -> Vec<u32> {
    let inks: Vec<&Ink> = units.iter().map(|unit| &unit.ink).collect();
    let painted: Vec<u32> = painted(units).map(|(number, _)| number).collect();
    let mut firsts: Vec<u32> = (0..units.len() as u32).collect();
    let find = |firsts: &mut [u32], mut unit: u32| {
        while firsts[unit as usize] != unit {
            firsts[unit as usize] = firsts[firsts[unit as usize] as usize];
            unit = firsts[unit as usize];
        }
        unit
    };
    for (a, b) in
        overlaps(&inks, &painted, Contact::Within(gap), monitor).pairs.into_iter().chain(linked)
    {
        let (a, b) = (find(&mut firsts, a), find(&mut firsts, b));
        firsts[a.max(b) as usize] = a.min(b);
    }
    (0..units.len() as u32).map(|unit| find(&mut firsts, unit)).collect()
}

/// The rules by which no unit passes one of its own [`Unit::design`] that [`Unit::stops`].
/// If they are to be `strict`, what follows the stop needs a new pick-up.
pub(crate) fn rules_of_stops(units: &[Unit], strict: bool, reason: &'static str) -> Vec<Rule> {
    let mut by_design: Vec<_> = painted(units).collect();
    by_design.sort_by_key(|(_, unit)| unit.design);
    let mut rules = Vec::new();
    for design in by_design.chunk_by(|a, b| a.1.design == b.1.design) {
        let mut last_stop = None;
        for stretch in design.split_inclusive(|(_, unit)| unit.stops) {
            let stop = stretch.last().filter(|(_, unit)| unit.stops).map(|&(number, _)| number);
            for &(unit, _) in stretch {
                let after = last_stop.map(|earlier| (earlier, unit, strict));
                let before = stop.filter(|&stop| stop != unit).map(|later| (unit, later, false));
                let rule = |(earlier, later, is_strict)| Rule { earlier, later, is_strict, reason };
                rules.extend(after.into_iter().chain(before).map(rule));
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
    let ends_pickup: hashbrown::HashSet<usize> =
        order.pickups.iter().filter_map(|tasks| Some(tasks.last()? + 1)).collect();
    // The designs that are sewn from here up to the next stop, if the pick-up has one.
    let mut before_next_stop: Option<hashbrown::HashSet<u32>> = None;
    let mut needless = Vec::new();
    for &number in order.units.iter().rev().filter(|&&unit| !units[unit].tasks.is_empty()) {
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

/// The pick-ups of a first plan in which the designs need not keep their own order, so that only
/// overlaps hold the units. `artwork` is left as it was.
pub(crate) fn pickups_if_freed(
    artwork: &mut Artwork,
    options: &SortOptions,
    monitor: &Monitor,
) -> usize {
    let own_rules = std::mem::take(&mut artwork.rules);
    let painted = Painted::of(artwork, None);
    let graph = painted.graph(&Rules::of(artwork, options, monitor).pairs);
    let at_once = Options::new().time_limit(Some(Duration::ZERO)).threads(1);
    let first_plan = search(&graph, &graph.as_drawn(), &at_once);
    artwork.rules = own_rules;
    graph.count(&first_plan.order)
}

fn painted(units: &[Unit]) -> impl Iterator<Item = (u32, &Unit)> {
    (0..).zip(units).filter(|(_, unit)| !unit.tasks.is_empty())
}
