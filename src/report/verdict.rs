//! The sentences that say how good a plan is.

use brushplan_core::{ColorId, Finding, Trade, counted};

use super::{Answer, OwnOrder};

impl Answer<'_> {
    /// "23 → 5 thread changes, the fewest possible". With costs it is like "12 → 9 changeovers,
    /// cost 165 → 90, the least possible".
    pub(crate) fn verdict(&self) -> String {
        format!("{}, {}", self.saving(self.before), self.proof())
    }

    /// The part of the verdict that gives the figures, beside those `before`.
    pub(crate) fn saving(&self, before: Option<OwnOrder>) -> String {
        let from = |figure: Option<String>| figure.map_or_else(String::new, |old| old + " → ");
        let first_color = self.plan.pickups().next().map(|step| step.color());
        let changes = counted(self.changes_in(self.plan.len(), first_color), self.trade.change());
        let old = before.map(|own| self.changes_in(own.pickups, own.first_color).to_string());
        let old_cost = from(before.and_then(|own| own.cost).map(|cost| cost.to_string()));
        let cost = match (self.cost, self.counted_cost()) {
            (Some((cost, _)), Some(noun)) if noun != self.trade.change() => {
                format!(", {old_cost}{}", counted(cost.whole(), noun))
            }
            (Some((cost, _)), None) => format!(", cost {old_cost}{cost}"),
            _ => String::new(),
        };
        format!("{}{changes}{cost}", from(old))
    }

    /// The part of the verdict that says what is proved.
    pub(crate) fn proof(&self) -> String {
        match (self.cost, self.counted_cost()) {
            (Some(_), None) if self.is_optimal() => "the least possible".into(),
            _ if self.is_optimal() => "the fewest possible".into(),
            (Some((_, bound)), None) => format!("not proved optimal; the cost is at least {bound}"),
            (Some((_, bound)), Some(_)) => {
                format!("not proved optimal; the lower bound is {bound}")
            }
            (None, _) => {
                let bound = self.trade.changes_in(self.lower_bound);
                format!("not proved optimal; the lower bound is {bound}")
            }
        }
    }

    /// Which limit ended the search and what it had found, for where no verdict is printed.
    pub(crate) fn unproved(&self) -> Option<Finding> {
        Some(Finding::stopped(
            self.limit?,
            &format!(" with {}, {}", self.saving(None), self.proof()),
        ))
    }

    /// What the cost counts, if the machine has no costs of the user's.
    fn counted_cost(&self) -> Option<&'static str> {
        let setup = self.problem.setup().filter(|setup| !setup.has_costs)?;
        match setup.slots {
            Some(_) => Some(self.trade.load()),
            None if self.trade == Trade::Painting => None,
            None => Some(self.trade.change()),
        }
    }

    /// A machine that is loaded with other colors must change before the first step too.
    fn changes_in(&self, pickups: usize, first_color: Option<ColorId>) -> usize {
        let loaded = self.problem.setup().map_or(&[][..], |setup| &setup.loaded);
        let changes_first =
            first_color.is_some_and(|it| !loaded.is_empty() && !loaded.contains(&it));
        if changes_first { pickups } else { self.trade.changes_in(pickups) }
    }
}
