//! Which methods work on an instance. Each is chosen where it is sound and may pay.

use crate::best::Best;
use crate::bounds::{Ladder, Overlap, SlotOccupancyBound, Sums};
use crate::counting::Counting;
use crate::instance::Instance;
use crate::model::Additivity;
use crate::plans::Repair;
use crate::resources::Resources;
use crate::search::{Account, Goal};
use crate::technique::Technique;

/// Overlapping groups sweep the whole graph at each move, so they skip larger ones.
const MOST_SIZE_TO_SWEEP: u64 = 1 << 17;

/// The methods for the least cost, in the order in which their results are merged. The number with
/// each is its parts of the memory.
pub fn for_cost(
    instance: &Instance,
    best: &Best,
    beams: Account,
    resources: Resources,
) -> Vec<Account> {
    let additivity = instance.model.additivity();
    // Overlapping groups reckon in pick-ups of each color.
    let sweeps = additivity == Additivity::Pickups
        && instance.alphabet.is_plain()
        && instance.graph.colors >= resources.tuning.several_colors
        && instance.graph.size() <= MOST_SIZE_TO_SWEEP;

    let mut accounts = Vec::new();
    if Technique::Ladder.is_on() {
        let ladder = Ladder::new(best.bound, resources.tuning);
        accounts.push(Account::new(ladder, Goal::Bound, 8).needing_views(instance, resources));
    }
    if additivity >= Additivity::AtLeastGroups && Technique::ColorGroups.is_on() {
        accounts.push(Account::new(Sums::new(instance), Goal::Bound, 3));
    }
    if sweeps && best.cost <= Overlap::MOST_COST && Technique::OverlappingGroups.is_on() {
        accounts.push(Account::new(Overlap::new(instance), Goal::Bound, 2));
    }
    if let Some(occupancy) =
        SlotOccupancyBound::new(instance).filter(|_| Technique::SlotOccupancy.is_on())
    {
        accounts.push(Account::new(occupancy, Goal::Bound, 1));
    }
    accounts.extend(for_plans(instance, best, beams, resources));
    accounts
}

/// The methods that find plans for any instance. They also serve alone, to save steps at a cost
/// that is proved.
pub fn for_plans(instance: &Instance, best: &Best, beams: Account, _: Resources) -> Vec<Account> {
    let mut accounts = vec![beams];
    if Technique::Repair.is_on() {
        accounts.push(Account::new(Repair::new(instance, best), Goal::Plan, 2));
    }
    if !instance.is_counted && Technique::Counting.is_on() {
        accounts.push(Account::new(Counting::new(for_cost), Goal::PlanAndBound, 3));
    }
    accounts
}
