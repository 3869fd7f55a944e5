//! What the pick-ups that an explanation shows must cost on a machine.

use brushplan_core::{ColorId, Cost, Prices, Setup};

use super::Explanation;

impl Explanation<'_> {
    /// A lower bound on the cost of any plan, and how a person can work it out.
    pub(super) fn least_cost(&self, setup: &Setup) -> (Cost, String) {
        let needed = || self.problem.colors().filter(|color| self.needs[color.index()] > 0);
        let loaded = || needed().filter(|color| setup.loaded.contains(color));
        let but_loaded = if loaded().next().is_some() { ", with the loaded one free" } else { "" };
        match &setup.prices {
            Prices::PerColor(costs) if setup.slots.is_some() => {
                let loads = needed().filter(|color| !setup.loaded.contains(color));
                let how = "Each color that is needed and not in a slot must be loaded, which costs";
                (loads.map(|color| costs[color.index()]).sum(), how.to_owned())
            }
            Prices::PerColor(costs) => {
                let cost = |color: ColorId| costs[color.index()];
                let free = loaded().map(cost).sum();
                let how = format!("At each color's own cost{but_loaded}, these cost at least");
                (self.total(cost, cost, free), how)
            }
            Prices::FromTo(table) => {
                let from_another = |to: ColorId| {
                    let others = self.problem.colors().filter(|&from| from != to);
                    others.map(|from| table.cost(from, to)).min().unwrap_or(Cost::ZERO)
                };
                // Without strict rules, two pick-ups of one color in a row can be made one.
                let is_strict = self.problem.rules().any(|rule| rule.is_strict());
                let again = |color: ColorId| match is_strict {
                    true => from_another(color).min(table.cost(color, color)),
                    false => from_another(color),
                };
                let (free, which) = match setup.loaded[..] {
                    [] => {
                        (needed().map(from_another).max(), ", with the dearest free as the first")
                    }
                    _ => (loaded().map(from_another).max(), but_loaded),
                };
                let how =
                    format!("By the cheapest change to each color{which}, these cost at least");
                (self.total(from_another, again, free.unwrap_or(Cost::ZERO)), how)
            }
        }
    }

    /// The cost of the pick-ups shown, less `free`, given that of a color's `first` pick-up and of
    /// each `later` one. What a group adds is charged as its cheapest color.
    fn total(
        &self,
        first: impl Fn(ColorId) -> Cost,
        later: impl Fn(ColorId) -> Cost,
        free: Cost,
    ) -> Cost {
        let times = |cost: Cost, count: usize| cost.0 * count as u128;
        let alone = self.problem.colors().map(|color| match self.needs[color.index()] {
            0 => 0,
            needs => first(color).0 + times(later(color), needs - 1),
        });
        let together = self.groups.iter().map(|group| {
            let cheapest = group.colors.iter().map(|&color| later(color)).min();
            times(cheapest.unwrap_or(Cost::ZERO), group.gain)
        });
        Cost(alone.chain(together).sum::<u128>() - free.0)
    }
}
