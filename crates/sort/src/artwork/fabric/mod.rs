//! Turns the lines and the stops that a format reports into the rules that keep fabric safe.
//!
//! Fabric is laid or cut while the machine stands still, so such a rule keeps a stop between two
//! tasks as well as their order. A drawing states its `stops`, and its thin `lines` show where
//! fabric may lie. A stitch file cannot say what a stop is for, so it keeps each one in a design.

mod enclosure;
mod lines;
mod stops;

use brushplan_core::{Finding, FindingKind};

pub(crate) use enclosure::enclosures;
pub(crate) use lines::{FabricSteps, ThinLines};
pub(crate) use stops::{LOCAL_GAP_MM, MachineStop, hold_steps, needless_stops};

use super::{Artwork, Rule};

impl Artwork {
    /// Keeps the order of two tasks. If it `needs_stop`, the machine also stops between them.
    pub fn keep_in_order(
        &mut self,
        [first, second]: [usize; 2],
        needs_stop: bool,
        reason: &'static str,
    ) {
        let (earlier, later) = (self.unit_of(first), self.unit_of(second));
        // Where either unit has a further pick-up between the two, the machine stops at that one.
        let rest_of_earlier = first + 1..self.units[earlier].tasks.end;
        let mut between = rest_of_earlier.chain(self.units[later].tasks.start + 1..=second);
        if earlier != later {
            let is_strict = needs_stop && !between.any(|task| self.needs_new_pickup(task));
            let [earlier, later] = [earlier as u32, later as u32];
            self.rules.push(Rule { earlier, later, is_strict, reason });
        }
    }
}

/// The warning for a file that cannot stop a machine with several needles at each fabric step.
pub(crate) fn missing_stops(kind: FindingKind, cause: &str, advice: &str) -> Finding {
    kind.says(format!(
        "{cause}, and a machine with several needles changes them without stopping; {advice}"
    ))
}
