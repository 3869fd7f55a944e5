//! A machine with a cost for each color, in whole prices, and the [`CostModel`] that suits it.

use std::sync::Arc;

use brushplan_core::{Cost, Prices, Problem};

use super::single_tool::{ChangePrices, SingleTool};
use super::slots::Slots;
use crate::model::{CostModel, Ends};
use crate::price::{Price, Scale};

/// Colors are numbered as in the problem.
pub struct Tariff {
    pub scale: Scale,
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
        let ones = vec![Cost::ONE; colors];
        let costs = match setup.map(|setup| &setup.prices) {
            Some(Prices::PerColor(costs)) => costs,
            _ => &ones,
        };
        let is_count = costs.iter().all(|&cost| cost == costs[0] && cost > Cost::ZERO);
        let has_free_steps = slots.is_some() || !loaded.is_empty();
        let steps = 2 * (problem.tasks().len() + 1) as u64;
        let scale = Scale::new(costs.iter().copied(), steps, has_free_steps || !is_count);
        let own = costs.iter().map(|&cost| scale.price(cost)).collect();
        Self { scale, slots, loaded, own, has_strict_rules }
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
        let each = |price: &dyn Fn(u32) -> Price| colors.iter().map(|&to| price(to)).collect();
        let own = each(&|color| self.own[color as usize] + self.scale.step());
        let as_first = each(&|to| if loaded == Some(to) { -self.own[to as usize] } else { 0 });
        let ends = [as_first, each(&|_| 0)];
        SingleTool::new(own, ChangePrices::default(), ends, has_pieces, self.has_strict_rules)
    }

    fn with_slots(&self, slots: usize, colors: &[u32]) -> Slots {
        let loads: Vec<Price> = colors.iter().map(|&color| self.own[color as usize]).collect();
        let new = |old: &u32| colors.partition_point(|other| other < old) as u32;
        let ends = Ends { start: self.loaded.iter().map(new).collect(), end: Vec::new() };
        Slots::new(slots, &loads, self.scale.step(), ends)
    }
}
