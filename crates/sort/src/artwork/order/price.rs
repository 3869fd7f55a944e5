//! What an order costs on the user's machine.

use std::time::Duration;

use brushplan_core::{ColorId, Cost, Machine, Options, Plan, Problem};
use brushplan_engine::solve;

use crate::artwork::Color;
use crate::artwork::palette::parse_color;

/// What orders are compared by: their cost, and then their pick-ups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Price {
    pub cost: Cost,
    pub pickups: usize,
}

/// A machine, and the colors of one artwork on it.
pub(crate) struct Pricing {
    pub machine: Machine,
    /// The tasks on the machine, with no rules.
    pub problem: Problem,
    /// The problem's number for each of the artwork's colors that is painted.
    pub ids: Vec<ColorId>,
}

impl Pricing {
    fn plan(&self, pickups: &[u32]) -> Plan {
        self.problem.with_ways(self.direct_plan(pickups))
    }

    /// What the pick-ups cost with no steps between them, unless that is forbidden.
    pub fn direct_cost(&self, pickups: &[u32]) -> Option<Cost> {
        self.problem.cost_if_allowed(&self.direct_plan(pickups))
    }

    fn direct_plan(&self, pickups: &[u32]) -> Plan {
        let mut plan = Plan::new();
        pickups.iter().for_each(|&color| plan.push(self.ids[color as usize], []));
        plan
    }

    pub fn allows(&self, pickups: &[u32]) -> bool {
        self.problem.forbidden_change(&self.plan(pickups)).is_none()
    }

    /// A forbidden change counts as a vast cost.
    pub fn cost(&self, pickups: &[u32]) -> Cost {
        self.problem.cost_of(&self.plan(pickups))
    }

    /// The slot of each pick-up, from 1, or nothing if the machine has no slots.
    pub fn slots(&self, pickups: &[u32]) -> Vec<usize> {
        let changeovers = self.problem.changeovers(&self.plan(pickups));
        changeovers.iter().filter_map(|step| step.slot()).collect()
    }

    /// What the colors cost at least, whatever the rules.
    pub fn cost_of_colors(&self) -> Cost {
        solve(&self.problem, &Options::new().time_limit(Some(Duration::ZERO))).cost_bound()
    }
}

/// Gives colors the names that `machine` has for them, so that `red` finds `#ff0000`.
pub(crate) fn name_as_on(machine: &Machine, colors: &mut [Color]) {
    let names: Vec<&str> = machine.color_names().collect();
    for &name in &names {
        let Some(rgb) = parse_color(name) else { continue };
        if colors.iter().any(|color| color.name == name) {
            continue;
        }
        let mut alike = colors.iter_mut().filter(|color| color.rgb == Some(rgb));
        // Two threads may look alike, and then only their own names tell them apart.
        if let (Some(only), None) = (alike.next(), alike.next())
            && !names.contains(&only.name.as_str())
        {
            name.clone_into(&mut only.name);
        }
    }
}
