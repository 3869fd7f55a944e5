//! What an order costs on the user's machine.

use std::time::Duration;

use brushplan_core::{ColorId, Cost, Machine, MachineError, Options, Plan, Problem};
use brushplan_engine::solve;

use super::problem::problem;
use crate::artwork::palette::parse_color;
use crate::artwork::{Artwork, Color};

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
    problem: Problem,
    /// The problem's number for each of the artwork's colors that is painted.
    ids: Vec<ColorId>,
}

impl Pricing {
    /// `of_task` are places in `colors`. There is no pricing unless a machine is described.
    pub fn new(
        artwork: &Artwork,
        colors: &[Color],
        of_task: &[u32],
        machine: &Machine,
    ) -> Result<Option<Self>, MachineError> {
        if *machine == Machine::new() {
            return Ok(None);
        }
        let color_of = |task: usize| colors[of_task[task] as usize].name.as_str();
        let problem = problem(artwork, color_of, None).with_machine(machine)?;
        let mut ids = vec![ColorId(0); colors.len()];
        for (task, &color) in problem.tasks().zip(of_task) {
            ids[color as usize] = problem.color_of(task);
        }
        Ok(Some(Self { machine: machine.clone(), problem, ids }))
    }

    fn plan(&self, pickups: &[u32]) -> Plan {
        let mut plan = Plan::new();
        pickups.iter().for_each(|&color| plan.push(self.ids[color as usize], []));
        plan
    }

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
