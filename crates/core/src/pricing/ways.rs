//! Steps with no task, by which a plan goes from one color of a from-to table to another.

use crate::finding::{Finding, Setting};
use crate::plan::Plan;
use crate::problem::{ChangeTable, ColorId, Cost, Prices, Problem};

/// A way is suggested if it saves at least one part in this many of the cost.
const NOTABLE: u128 = 10;

#[doc(hidden)]
impl Problem {
    pub fn table(&self) -> Option<&ChangeTable> {
        match &self.setup()?.prices {
            Prices::FromTo(table) => Some(table),
            Prices::PerColor(_) => None,
        }
    }

    /// For each step of `plan` and for its end, the change that leads to it, unless the color is simply there.
    fn changes(&self, plan: &Plan) -> Vec<Option<[ColorId; 2]>> {
        let mut in_hand = self.setup().and_then(|setup| setup.loaded.first().copied());
        let mut changes = Vec::with_capacity(plan.len());
        for to in self.colors_to_the_end(plan) {
            let from = in_hand.replace(to).filter(|&from| from != to || !changes.is_empty());
            changes.push(from.map(|from| [from, to]));
        }
        changes
    }

    /// The first step of `plan`, from 0, that the table forbids, with its change.
    pub fn forbidden_change(&self, plan: &Plan) -> Option<(usize, [ColorId; 2])> {
        let table = self.table()?;
        let mut changes = self.changes(plan).into_iter().enumerate();
        changes.find_map(|(step, change)| {
            Some((step, change.filter(|&[from, to]| table.cost(from, to) == Cost::NEVER)?))
        })
    }

    /// What `plan` costs, unless it has a forbidden change.
    pub fn cost_if_allowed(&self, plan: &Plan) -> Option<Cost> {
        self.forbidden_change(plan).is_none().then(|| self.cost_of(plan))
    }

    /// `plan` with steps through the colors that the machine may go by way of, wherever they save.
    pub fn with_ways(&self, plan: Plan) -> Plan {
        let via = self.setup().map_or(&[][..], |setup| &setup.via);
        let Some(table) = self.table().filter(|_| !via.is_empty()) else { return plan };
        let mut longer = Plan::new();
        let mut steps = plan.pickups();
        for change in self.changes(&plan) {
            for color in change.into_iter().flat_map(|change| cheapest_way(table, via, change)) {
                longer.push(color, []);
            }
            if let Some(step) = steps.next() {
                longer.push(step.color(), step.tasks().iter().copied());
            }
        }
        longer
    }

    /// Names the color that no task has and by way of which `plan` would save most, if that is much.
    pub(crate) fn hint_for_way(&self, plan: &Plan) -> Option<Finding> {
        let (table, setup) = (self.table()?, self.setup()?);
        let mut changes: Vec<[ColorId; 2]> = self.changes(plan).into_iter().flatten().collect();
        changes.sort_unstable();
        let saving = |way: ColorId| {
            let of_change = |alike: &[[ColorId; 2]]| {
                let [from, to] = alike[0];
                let round = table.cost(from, way) + table.cost(way, to);
                table.cost(from, to).0.saturating_sub(round.0) * alike.len() as u128
            };
            (changes.chunk_by(PartialEq::eq).map(of_change).sum::<u128>(), way)
        };
        let unused = self.colors().skip(self.own_colors).filter(|color| !setup.via.contains(color));
        let (saving, way) = unused.map(saving).max().filter(|&(saving, _)| saving > 0)?;
        let cost = self.cost_of(plan).0;
        let effect = format!(
            "would lower the cost to {} or less, but is right only if that color may be run with no work in it",
            Cost(cost - saving)
        );
        (saving >= cost / NOTABLE)
            .then(|| Finding::hint(Setting::Via.to(self.color_name(way)), effect, None))
    }
}

/// The colors of `via` on the cheapest way of a change, and of those the shortest. It is Dijkstra's search.
fn cheapest_way(table: &ChangeTable, via: &[ColorId], [from, to]: [ColorId; 2]) -> Vec<ColorId> {
    let mut open: Vec<_> =
        via.iter().map(|&color| (table.cost(from, color), vec![color])).collect();
    let mut best = (table.cost(from, to), Vec::new());
    let rank = |(cost, way): &(Cost, Vec<ColorId>)| (*cost, way.len());
    while let Some(nearest) = (0..open.len()).min_by_key(|&at| rank(&open[at]))
        && rank(&open[nearest]) < rank(&best)
    {
        let (cost, way) = open.swap_remove(nearest);
        let last = way[way.len() - 1];
        for other in &mut open {
            let next = other.1[other.1.len() - 1];
            if (cost + table.cost(last, next), way.len() + 1) < rank(other) {
                *other = (cost + table.cost(last, next), [&way[..], &[next]].concat());
            }
        }
        best = std::cmp::min_by_key(best, (cost + table.cost(last, to), way), rank);
    }
    best.1
}
