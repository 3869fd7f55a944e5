//! What an order costs on the user's machine.

use std::str::FromStr;
use std::time::Duration;

use brushplan_core::{ColorId, Cost, Machine, MachineError, Options, Plan, Problem};
use brushplan_engine::solve;

use crate::artwork::Color;

/// What orders are compared by: their cost, and then their pick-ups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Price {
    pub cost: Cost,
    pub pickups: usize,
}

/// A machine, and the colors of one artwork on it.
pub(crate) struct Pricing {
    pub machine: Machine,
    /// A task for each color that is painted, and no rules.
    problem: Problem,
    /// The problem's number for each of the artwork's colors that is painted.
    ids: Vec<Option<ColorId>>,
}

impl Pricing {
    /// `painted` are places in `colors`.
    pub fn new(
        colors: &[Color],
        painted: impl Iterator<Item = u32>,
        machine: &Machine,
    ) -> Result<Self, MachineError> {
        let (mut builder, mut tasks) = (Problem::builder(), vec![None; colors.len()]);
        for color in painted.map(|color| color as usize) {
            tasks[color].get_or_insert_with(|| builder.task("", &colors[color].name));
        }
        let problem = builder.build_with_distinct_ids().expect("there are no rules");
        let ids = tasks.iter().map(|task| task.map(|task| problem.color_of(task))).collect();
        Ok(Self { machine: machine.clone(), problem: problem.with_machine(machine)?, ids })
    }

    fn id(&self, color: u32) -> ColorId {
        self.ids[color as usize].expect("the color is painted")
    }

    pub fn name(&self, color: u32) -> &str {
        self.problem.color_name(self.id(color))
    }

    /// `problem`, which has the artwork's colors, on the machine.
    pub fn on_machine(&self, problem: Problem) -> Problem {
        problem.with_machine(&self.machine).expect("the machine took these colors before")
    }

    fn plan(&self, pickups: &[u32]) -> Plan {
        let mut plan = Plan::new();
        pickups.iter().for_each(|&color| plan.push(self.id(color), []));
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

    /// A note if the machine starts with colors that nothing is painted in, as after a slip in typing.
    pub fn note_on_unused(&self) -> Option<String> {
        let unused = self.problem.idle_loaded_colors();
        let names: Vec<_> = unused.map(|name| format!("{name:?}")).collect();
        (!names.is_empty())
            .then(|| format!("loaded, but not a color of this file: {}", names.join(", ")))
    }
}

/// Gives colors the names that `machine` has for them, so that `red` finds `#ff0000`.
pub(crate) fn name_as_on(machine: &Machine, colors: &mut [Color]) {
    let names: Vec<&str> = machine.color_names().collect();
    for &name in &names {
        let Ok(svgtypes::Color { red, green, blue, .. }) = svgtypes::Color::from_str(name) else {
            continue;
        };
        if colors.iter().any(|color| color.name == name) {
            continue;
        }
        let mut alike = colors.iter_mut().filter(|color| color.rgb == Some([red, green, blue]));
        // Two threads may look alike, and then only their own names tell them apart.
        if let (Some(only), None) = (alike.next(), alike.next())
            && !names.contains(&only.name.as_str())
        {
            name.clone_into(&mut only.name);
        }
    }
}
