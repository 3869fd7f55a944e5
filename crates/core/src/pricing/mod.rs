//! What a given plan costs on a problem's machine. It uses no solver code.

mod in_order;
mod ways;

use hashbrown::HashMap;

use crate::paging::best_slots;
use crate::plan::Plan;
use crate::problem::{ColorId, Cost, Prices, Problem, Setup};

/// What the machine does for one step of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changeover {
    cost: Cost,
    slot: Option<usize>,
    is_load: bool,
    takes_out: Option<ColorId>,
}

impl Changeover {
    /// What the step costs.
    pub fn cost(self) -> Cost {
        self.cost
    }

    /// The slot that holds the step's color, from 1, if the machine has slots.
    pub fn slot(self) -> Option<usize> {
        self.slot
    }

    /// Whether the color has to be put on the machine for this step.
    pub fn is_load(self) -> bool {
        self.is_load
    }

    /// The color that leaves the slot to make room, if the machine has slots.
    pub fn takes_out(self) -> Option<ColorId> {
        self.takes_out
    }
}

impl Problem {
    /// What a plan that passes `check` costs: its pick-ups, unless there is a machine.
    pub fn cost_of(&self, plan: &Plan) -> Cost {
        match self.setup() {
            Some(_) => self.changeovers_to_the_end(plan).into_iter().map(Changeover::cost).sum(),
            None => Cost::of_count(plan.len()),
        }
    }

    /// `plan` with its slots, if the machine has any, and its cost.
    #[doc(hidden)]
    pub fn with_best_slots(&self, mut plan: Plan) -> (Plan, Cost) {
        let changeovers = self.changeovers_to_the_end(&plan);
        plan.set_slots(changeovers.iter().filter_map(|step| step.slot()));
        (plan, changeovers.into_iter().map(Changeover::cost).sum())
    }

    /// What the machine does for each step of a plan that passes `check`.
    ///
    /// If the machine has slots and the plan names none, the cheapest use of them is taken.
    pub fn changeovers(&self, plan: &Plan) -> Vec<Changeover> {
        let mut changeovers = self.changeovers_to_the_end(plan);
        changeovers.truncate(plan.len());
        changeovers
    }

    /// The change after the last step, if the machine must [end with](crate::Machine::end_with) a
    /// color that it does not hold by then. It is part of the plan's cost.
    pub fn closing_changeover(&self, plan: &Plan) -> Option<(ColorId, Changeover)> {
        let end = self.setup()?.end?;
        let closing = self.changeovers_to_the_end(plan).get(plan.len()).copied();
        closing.filter(|change| change.is_load).map(|change| (end, change))
    }

    /// The color of each step, and then the end color, unless the last step has it.
    fn colors_to_the_end(&self, plan: &Plan) -> Vec<ColorId> {
        let mut word: Vec<ColorId> = plan.pickups().map(|pickup| pickup.color()).collect();
        let end = self.setup().and_then(|setup| setup.end);
        word.extend(end.filter(|end| word.last() != Some(end)));
        word
    }

    fn changeovers_to_the_end(&self, plan: &Plan) -> Vec<Changeover> {
        let load = Changeover { cost: Cost::ONE, slot: None, is_load: true, takes_out: None };
        let Some(setup) = self.setup() else { return vec![load; plan.len()] };
        let word = self.colors_to_the_end(plan);
        if let (Some(count), Prices::PerColor(costs)) = (setup.slots, &setup.prices) {
            let given: Option<Vec<usize>> = plan.pickups().map(|pickup| pickup.slot()).collect();
            let given = given.filter(|_| !plan.is_empty());
            let slots = given.unwrap_or_else(|| best_slots(&word, count, &setup.loaded, costs));
            return with_slots(setup, costs, &word, &slots);
        }
        let step = |(step, &to): (usize, &ColorId)| {
            let from = step.checked_sub(1).map(|last| word[last]).or(setup.loaded.first().copied());
            let is_load = step > 0 || from != Some(to);
            let cost = match (&setup.prices, from) {
                (Prices::PerColor(costs), _) if is_load => costs[to.index()],
                (Prices::FromTo(table), Some(from)) if is_load => table.cost(from, to),
                _ => Cost::ZERO,
            };
            Changeover { cost, is_load, ..load }
        };
        word.iter().enumerate().map(step).collect()
    }
}

/// The end color may have no slot in `slots`. It then stays where it is, or takes that of the last step.
fn with_slots(setup: &Setup, costs: &[Cost], word: &[ColorId], slots: &[usize]) -> Vec<Changeover> {
    let mut held: HashMap<usize, ColorId> = (1..).zip(setup.loaded.iter().copied()).collect();
    let step = |(step, &color): (usize, &ColorId)| {
        let own_slot = || held.iter().filter(|own| *own.1 == color).map(|own| *own.0).min();
        let slot = slots.get(step).copied().or_else(own_slot).unwrap_or_else(|| slots[step - 1]);
        let old = held.insert(slot, color);
        let is_load = old != Some(color);
        let cost = if is_load { costs[color.index()] } else { Cost::ZERO };
        Changeover { cost, slot: Some(slot), is_load, takes_out: old.filter(|_| is_load) }
    };
    word.iter().enumerate().map(step).collect()
}
