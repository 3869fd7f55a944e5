//! When to change which cones, for a plan whose needles are chosen.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use brushplan_core::{ColorId, Cost, Plan, Problem};
use hashbrown::HashMap;

/// Putting one cone on a machine with several needles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    needle: usize,
    color: ColorId,
    takes_out: Option<ColorId>,
    cost: Cost,
}

impl Load {
    /// The needle, from 1.
    pub fn needle(self) -> usize {
        self.needle
    }

    /// The thread that goes on.
    pub fn color(self) -> ColorId {
        self.color
    }

    /// The thread that comes off, unless the needle is empty.
    pub fn takes_out(self) -> Option<ColorId> {
        self.takes_out
    }

    /// What it costs.
    pub fn cost(self) -> Cost {
        self.cost
    }
}

/// A time at which a machine with several needles must stand still, for cones to be changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt {
    after_step: usize,
    loads: Vec<Load>,
}

impl Halt {
    /// The step of the plan, from 1, after which it comes.
    pub fn after_step(&self) -> usize {
        self.after_step
    }

    /// The cones that are changed, in the order of their needles.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }
}

/// Every load of a plan, at its time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threading {
    /// Before the first step.
    pub first: Vec<Load>,
    pub halts: Vec<Halt>,
}

impl Threading {
    /// The fewest halts for the slots of `plan`, besides those at which the machine `stops` anyway.
    pub fn of(problem: &Problem, plan: &Plan, stops: &[bool]) -> Self {
        // A time is the number of steps that have been sewn. Each load has a span of them.
        let (mut spans, mut idle_from) = (Vec::new(), HashMap::new());
        for (time, (step, change)) in plan.pickups().zip(problem.changeovers(plan)).enumerate() {
            let needle = change.slot().expect("the machine has needles");
            let earliest = idle_from.insert(needle, time + 1).unwrap_or(0);
            if change.is_load() {
                let (takes_out, cost) = (change.takes_out(), change.cost());
                spans
                    .push((earliest..=time, Load { needle, color: step.color(), takes_out, cost }));
            }
        }
        let last_stop =
            |span: &RangeInclusive<usize>| span.clone().rfind(|&time| time == 0 || stops[time - 1]);
        let mut visits = BTreeMap::from([(0, Vec::new())]);
        // The halts that cannot be avoided come first, since they may serve other loads too.
        for at_stops in [false, true] {
            for (span, _) in &spans {
                let stop = last_stop(span);
                if stop.is_some() == at_stops && visits.range(span.clone()).next().is_none() {
                    visits.insert(stop.unwrap_or(*span.end()), Vec::new());
                }
            }
        }
        for (span, load) in spans {
            visits.range_mut(span).next().expect("every span has a visit").1.push(load);
        }
        visits.values_mut().for_each(|loads| loads.sort_by_key(|load: &Load| load.needle));
        let first = visits.remove(&0).unwrap_or_default();
        let halts = visits.into_iter().map(|(after_step, loads)| Halt { after_step, loads });
        Self { first, halts: halts.filter(|halt| !halt.loads.is_empty()).collect() }
    }
}
