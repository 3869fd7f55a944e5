//! The plan that does tasks in a given order.

use crate::plan::Plan;
use crate::problem::{ColorId, Prices, Problem, TaskId};

impl Problem {
    /// Does `tasks` in their order, in as few steps as their colors and the strict rules allow.
    ///
    /// The plan is legal only if the order is; `check` says.
    pub fn plan_in_order(&self, tasks: &[TaskId]) -> Plan {
        let (mut plan, mut start) = (Plan::new(), 0);
        // The colors that suit every task of the step so far. Empty means any.
        let mut common: Vec<ColorId> = Vec::new();
        let mut barred_from = vec![usize::MAX; self.tasks().len()];
        for (place, &task) in tasks.iter().enumerate() {
            let own = self.colors_of(task);
            let suits = |color: &ColorId| own.is_empty() || own.contains(color);
            if barred_from[task.index()] == start || !common.is_empty() && !common.iter().any(suits)
            {
                plan.push(self.cheapest_next(&plan, &common), tasks[start..place].iter().copied());
                start = place;
                common.clear();
            }
            if common.is_empty() {
                common.extend(own)
            } else {
                common.retain(suits)
            }
            for rule in self.rules_from(task).iter().filter(|rule| rule.is_strict()) {
                barred_from[rule.after().index()] = start;
            }
        }
        if start < tasks.len() {
            plan.push(self.cheapest_next(&plan, &common), tasks[start..].iter().copied());
        }
        plan
    }

    /// The one of `colors` that costs least as the next step. With none, any color will do.
    fn cheapest_next(&self, plan: &Plan, colors: &[ColorId]) -> ColorId {
        let loaded = self.setup().map_or(&[][..], |setup| &setup.loaded);
        let last = plan.pickups().next_back().map(|step| step.color()).or(loaded.first().copied());
        let cost = |to: &&ColorId| match &self.setup()?.prices {
            _ if plan.is_empty() && loaded.contains(to) => None,
            Prices::PerColor(costs) => Some(costs[to.index()]),
            Prices::FromTo(table) => Some(table.cost(last?, **to)),
        };
        colors.iter().min_by_key(cost).copied().or(last).unwrap_or(ColorId(0))
    }
}
