//! The sentences that say how good a plan is.

use brushplan_core::{Cost, Finding, Trade, counted};

use super::{Answer, OwnOrder, starts_loaded};

impl Answer<'_> {
    /// "23 → 5 thread changes, the fewest possible". With costs it is like "12 → 9 changeovers,
    /// cost 165 → 90, the least possible".
    pub(crate) fn verdict(&self) -> String {
        format!("{}, {}", self.saving(self.before), self.proof())
    }

    /// The part of the verdict that gives the figures, beside those `before`.
    pub(crate) fn saving(&self, before: Option<OwnOrder>) -> String {
        let from = |figure: Option<String>| figure.map_or_else(String::new, |old| old + " → ");
        let changes = self.count_of_changes();
        let old = before.map(|own| {
            (self.changes_in(own.pickups, own.starts_loaded) + usize::from(own.has_closing))
                .to_string()
        });
        let old_cost = from(before.and_then(|own| own.cost).map(|cost| cost.to_string()));
        let cost = match (self.cost, self.counted_cost()) {
            (Some((cost, _)), Some(noun)) if noun != self.trade.change() => {
                format!(", {old_cost}{}", counted(cost.whole(), noun))
            }
            (Some((cost, _)), None) => format!(", cost {old_cost}{cost}"),
            _ => String::new(),
        };
        format!("{}{}{cost}", from(old), counted(changes, self.trade.change()))
    }

    /// The part of the verdict that says what is proved.
    pub(crate) fn proof(&self) -> String {
        let count = self.trade.changes_in(self.lower_bound);
        let bound = match self.cost {
            // The cost counts the first step too, where the changes do not.
            Some((cost, bound)) if self.counted_cost() == Some(self.trade.change()) => {
                Cost::of_count(
                    (self.count_of_changes() + bound.whole()).saturating_sub(cost.whole()),
                )
            }
            Some((_, bound)) => bound,
            None => Cost::of_count(count),
        };
        let is_count = self.cost.is_none() || self.counted_cost().is_some();
        match (self.is_optimal(), is_count) {
            (true, true) => "the fewest possible".into(),
            (true, false) => "the least possible".into(),
            (false, true) => format!("not proved optimal; the lower bound is {bound}"),
            (false, false) => format!("not proved optimal; the cost is at least {bound}"),
        }
    }

    /// Which limit ended the search and what it had found, for where no verdict is printed.
    pub(crate) fn unproved(&self) -> Option<Finding> {
        let (limit, saving) = (self.limit?, self.saving(None));
        Some(Finding::stopped(limit, &format!(" with {saving}, {}", self.proof())))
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

    fn count_of_changes(&self) -> usize {
        let closing = self.problem.closing_changeover(self.plan).is_some();
        self.changes_in(self.plan.len(), starts_loaded(self.problem, self.plan))
            + usize::from(closing)
    }

    /// A machine that holds one other color must change before the first step too. One that holds
    /// several has none of them in hand, and what it must load is counted apart.
    fn changes_in(&self, pickups: usize, starts_loaded: bool) -> usize {
        let holds_one =
            self.problem.setup().is_some_and(|it| it.slots <= Some(1) && it.loaded.len() == 1);
        if holds_one && !starts_loaded { pickups } else { self.trade.changes_in(pickups) }
    }
}
