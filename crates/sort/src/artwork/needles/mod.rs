//! Chooses the needle of each thread, so that the loads of a plan gather into few halts.
//!
//! A cone can go on at any time between its needle's last use and its own first. So `search` chooses
//! which steps need a load, each load takes the needle that has been idle longest, and `halts` finds
//! the fewest times that serve them all. Where the machine stops anyway, a halt is free.

mod halts;
mod search;
#[cfg(test)]
mod tests;

use brushplan_core::{Changeover, ColorId, Plan, Prices, Problem};
pub(crate) use halts::Threading;
pub use halts::{Halt, Load};
use hashbrown::HashSet;

/// `plan`, which has no slots, on the needles that take the fewest halts for its least cost. The
/// machine `stops` anyway after the steps that are marked.
///
/// Where threads differ in cost, it is the fewest for one cheapest choice of the loads.
pub(crate) fn on_needles(problem: &Problem, plan: &Plan, stops: &[bool]) -> Plan {
    let setup = problem.setup().expect("a machine has the needles");
    let count = setup.slots.expect("it has needles");
    let mut word = Vec::from_iter(plan.pickups().map(|step| step.color()));
    let mut loads = Vec::from_iter(problem.changeovers(plan).into_iter().map(Changeover::is_load));
    let mut stops = stops.to_vec();
    // The thread to end with is like one more step, before which the machine stands still.
    if let Some(end) = setup.end.filter(|end| word.last() != Some(end)) {
        stops[word.len() - 1] = true;
        word.push(end);
        loads.push(problem.closing_changeover(plan).is_some());
    }
    let costs_alike = matches!(&setup.prices, Prices::PerColor(costs)
        if word.iter().all(|color| costs[color.index()] == costs[word[0].index()]));
    if costs_alike && let Some(best) = search::loads(&word, count, &setup.loaded, &stops) {
        loads = best;
    }
    let mut placed = Plan::new();
    for (step, needle) in plan.pickups().zip(needles(&word, &loads, count, &setup.loaded)) {
        placed.push_in_slot(step.color(), needle, step.tasks().iter().copied());
    }
    placed
}

/// The needle of each step, from 1, if only the steps that `loads` marks may put a cone on.
fn needles(word: &[ColorId], loads: &[bool], count: usize, loaded: &[ColorId]) -> Vec<usize> {
    // Whether the cone of each step must stay for a later one.
    let (mut stays, mut awaited) = (vec![false; word.len()], HashSet::new());
    for (step, color) in word.iter().enumerate().rev() {
        stays[step] = awaited.remove(color);
        if !loads[step] {
            awaited.insert(*color);
        }
    }
    // Each needle's thread, and the step from which it is idle.
    let at_start = |color: &ColorId| (*color, (!awaited.contains(color)).then_some(0));
    let mut held = Vec::from_iter(loaded.iter().map(at_start));
    let needle_for = |(step, &color): (usize, &ColorId)| {
        if held.len() < count && held.iter().all(|needle| needle.0 != color) {
            held.push((color, None));
        }
        let idle = (0..held.len()).filter_map(|needle| Some((held[needle].1?, needle)));
        let own = held.iter().position(|needle| needle.0 == color);
        let needle = own.or_else(|| Some(idle.min()?.1)).expect("the loads leave a needle idle");
        held[needle] = (color, (!stays[step]).then_some(step + 1));
        needle + 1
    };
    word.iter().enumerate().map(needle_for).collect()
}
