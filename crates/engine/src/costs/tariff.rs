//! A problem's machine in whole prices, and the [`CostModel`] that suits it.

use std::sync::Arc;

use brushplan_core::{Cost, Prices, Problem};

use super::cheapest_changes::CheapestChanges;
use super::single_tool::{ChangePrices, SingleTool};
use super::slots::Slots;
use crate::model::{CostModel, Ends};
use crate::price::{Price, Scale};

/// What the search holds for a from-to table: its prices for all colors and for those in use, and
/// the way of each change.
pub fn table_bytes(colors: usize) -> usize {
    colors * colors * (2 * size_of::<Price>() + size_of::<u32>())
}

/// Colors are numbered as in the problem.
pub struct Tariff {
    pub scale: Scale,
    /// Present if there is a from-to table.
    pub changes: Option<CheapestChanges>,
    /// Present unless the machine is the same as one that holds a single color.
    pub slots: Option<usize>,
    pub loaded: Vec<u32>,
    /// The price of each color, with no step.
    own: Vec<Price>,
    has_strict_rules: bool,
}

impl Tariff {
    pub fn new(problem: &Problem) -> Self {
        let (setup, colors) = (problem.setup(), problem.colors().len());
        let has_strict_rules = problem.rules().any(|rule| rule.is_strict());
        // One slot differs from none only in that a strict rule is free.
        let slots =
            setup.and_then(|setup| setup.slots).filter(|&slots| slots > 1 || has_strict_rules);
        let loaded: Vec<u32> =
            setup.iter().flat_map(|setup| &setup.loaded).map(|color| color.0).collect();
        let (steps, counting) =
            (2 * problem.tasks().len() as u64, Prices::PerColor(vec![Cost::ONE; colors]));
        let (scale, own, changes) = match setup.map_or(&counting, |setup| &setup.prices) {
            Prices::PerColor(costs) => {
                let is_count = costs.iter().all(|&cost| cost == costs[0] && cost > Cost::ZERO);
                let has_free_steps = slots.is_some() || !loaded.is_empty();
                let scale = Scale::new(costs.iter().copied(), steps, has_free_steps || !is_count);
                (scale, costs.iter().map(|&cost| scale.price(cost)).collect(), None)
            }
            Prices::FromTo(table) => {
                let scale = Scale::new(table.costs(), steps * colors as u64, true);
                let prices = table.costs().map(|cost| scale.price(cost) + scale.step()).collect();
                (scale, vec![0; colors], Some(CheapestChanges::new(colors, prices)))
            }
        };
        Self { scale, changes, slots, loaded, own, has_strict_rules }
    }

    /// What it and its model hold.
    pub fn bytes(&self) -> usize {
        if self.changes.is_some() { table_bytes(self.own.len()) } else { 0 }
    }

    /// The model for words in `colors`, which rise and include those in the slots. A machine
    /// without slots starts with `in_hand`.
    pub fn model(
        &self,
        colors: &[u32],
        in_hand: Option<u32>,
        has_pieces: bool,
    ) -> Arc<dyn CostModel> {
        match self.slots {
            Some(slots) => Arc::new(self.with_slots(slots, colors)),
            None => Arc::new(self.single_tool(colors, in_hand, has_pieces)),
        }
    }

    fn single_tool(&self, colors: &[u32], loaded: Option<u32>, has_pieces: bool) -> SingleTool {
        let step = self.scale.step();
        let each =
            |price: &dyn Fn(u32) -> Price| colors.iter().map(|&to| price(to)).collect::<Vec<_>>();
        let (own, table, as_first) = match &self.changes {
            Some(changes) => {
                let table = ChangePrices::new(Arc::clone(&changes.prices), self.own.len());
                let first =
                    |to| loaded.filter(|&from| from != to).map_or(step, |from| table.of(from, to));
                (each(&|_| 0), table.part(colors), each(&first))
            }
            None => {
                let own = |color: u32| self.own[color as usize];
                let first = |to| if loaded == Some(to) { -own(to) } else { 0 };
                (each(&|color| own(color) + step), ChangePrices::default(), each(&first))
            }
        };
        SingleTool::new(own, table, [as_first, each(&|_| 0)], has_pieces, self.has_strict_rules)
    }

    fn with_slots(&self, slots: usize, colors: &[u32]) -> Slots {
        let loads: Vec<Price> = colors.iter().map(|&color| self.own[color as usize]).collect();
        let new = |old: &u32| colors.partition_point(|other| other < old) as u32;
        let ends = Ends { start: self.loaded.iter().map(new).collect(), end: Vec::new() };
        Slots::new(slots, &loads, self.scale.step(), ends)
    }
}
