//! Says why a sorted artwork takes its pick-ups, by naming the shapes that force each repeat.

use std::collections::BTreeSet;
use std::ops::Range;

use brushplan_check::{Explanation, Link};
use brushplan_core::{Problem, TaskId, counted, printable};
use hashbrown::HashMap;

use super::{Artwork, Medium, SortOptions};

/// No more arrows than this get a line of their own.
const MOST_REMARKS: usize = 20;

/// What is kept of an artwork, to tell later why one task waits for another.
#[derive(Clone, Debug)]
pub(super) struct Causes {
    /// What an arrow means unless a remark says otherwise.
    pub legend: String,
    /// The painted units, in the file's order.
    units: Vec<UnitFacts>,
    /// The reasons of the format's own rules, by their units.
    reasons: HashMap<(u32, u32), &'static str>,
    /// Whether every rule is known to be needed.
    pub are_exact: bool,
}

#[derive(Clone, Debug)]
struct UnitFacts {
    number: u32,
    tasks: Range<usize>,
    is_barrier: bool,
    stops: bool,
    /// How many pauses come before it.
    pauses: usize,
}

impl Causes {
    pub fn of(artwork: &Artwork, options: &SortOptions, are_exact: bool) -> Self {
        let units = artwork.painted_units().map(|(number, unit)| UnitFacts {
            number,
            tasks: unit.tasks.clone(),
            is_barrier: unit.is_barrier,
            stops: unit.stops,
            pauses: artwork.pauses_before(number),
        });
        let reasons = artwork.rules.iter().map(|rule| ((rule.earlier, rule.later), rule.reason));
        let (things, lies) = match artwork.medium {
            Medium::Drawing => ("Shapes", "lies on"),
            Medium::Stitches => ("Blocks", "is sewn over"),
        };
        let near = if options.clearance > 0.0 { ", or within the clearance of it" } else { "" };
        let inside = if options.solid_outlines { ", or one is inside the other" } else { "" };
        let legend = format!(
            "{things} that overlap keep their order: a → b means that b {lies} a{near}{inside}."
        );
        Self { legend, units: units.collect(), reasons: reasons.collect(), are_exact }
    }

    fn unit_of(&self, task: TaskId) -> &UnitFacts {
        &self.units[self.units.partition_point(|unit| unit.tasks.end <= task.index())]
    }

    /// Why two units keep their order, if not because they overlap.
    fn other_than_overlap(&self, earlier: &UnitFacts, later: &UnitFacts) -> Option<&'static str> {
        let barrier = [earlier, later].into_iter().find(|unit| unit.is_barrier);
        match self.reasons.get(&(earlier.number, later.number)) {
            Some(reason) => Some(reason),
            None if earlier.pauses != later.pauses => Some("a pause lies between them"),
            None if barrier?.stops => {
                Some("the machine stops after one, and nothing passes a stop")
            }
            None => Some("one is left in place, and nothing passes it"),
        }
    }

    /// A line for each piece in the chains, and for each arrow that is no overlap.
    pub fn remarks(&self, problem: &Problem, why: &Explanation) -> Vec<String> {
        let name = |task: usize| printable(problem.task_name(TaskId(task as u32)));
        let (mut pieces, mut arrows) = (BTreeSet::new(), BTreeSet::new());
        for (_, chain) in why.reasons().flat_map(|reason| reason.chains) {
            for pair in chain.links.windows(2).filter(|pair| pair[1].0 != Link::Distant) {
                let (earlier, later) = (pair[0].1, pair[1].1);
                let [first, second] = [earlier, later].map(|task| self.unit_of(task));
                let whole = [first, second].into_iter().filter(|unit| unit.tasks.len() > 1);
                pieces.extend(whole.map(|unit| (unit.tasks.start, unit.tasks.end - 1)));
                if first.tasks != second.tasks {
                    let reason = self.other_than_overlap(first, second);
                    arrows.extend(reason.map(|reason| (earlier.index(), later.index(), reason)));
                }
            }
        }
        let arrows = arrows.into_iter().map(|(earlier, later, reason)| {
            format!("{} comes before {} because {reason}.", name(earlier), name(later))
        });
        let pieces = pieces.into_iter().map(|(first, last)| {
            let (first, last) = (name(first), name(last));
            format!(
                "{first} to {last} move as one piece, so an overlap with any part holds them all."
            )
        });
        let mut remarks: Vec<String> = arrows.chain(pieces).collect();
        if let more @ 1.. = remarks.len().saturating_sub(MOST_REMARKS) {
            remarks.truncate(MOST_REMARKS);
            remarks.push(format!("{} of these kinds are left out.", counted(more, "more line")));
        }
        remarks
    }
}
