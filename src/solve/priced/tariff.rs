//! A problem's machine in whole prices, and the [`Model`](super::model::Model) that suits it.

use super::model::{Ends, Hand, Price, Slots, Ways};
use super::scale::Scale;
use crate::problem::{Cost, Prices, Problem};

/// Colors are numbered as in the problem.
pub struct Tariff {
    pub scale: Scale,
    /// Present if there is a from-to table.
    pub ways: Option<Ways>,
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
        let (scale, own, ways) = match setup.map_or(&counting, |setup| &setup.prices) {
            Prices::PerColor(costs) => {
                let is_count = costs.iter().all(|&cost| cost == costs[0] && cost > Cost::ZERO);
                let has_free_steps = slots.is_some() || !loaded.is_empty();
                let scale = Scale::new(costs, steps, has_free_steps || !is_count);
                (scale, costs.iter().map(|&cost| scale.price(cost)).collect(), None)
            }
            Prices::FromTo(table) => {
                let table = &Vec::from_iter(table.costs());
                let scale = Scale::new(table, steps * colors as u64, true);
                let prices = table.iter().map(|&cost| scale.price(cost) + scale.step()).collect();
                (scale, vec![0; colors], Some(Ways::new(colors, prices)))
            }
        };
        Self { scale, ways, slots, loaded, own, has_strict_rules }
    }

    /// The model of a machine that holds one of `colors`, and starts with `loaded`.
    pub fn hand(&self, colors: &[u32], loaded: Option<u32>, has_pieces: bool) -> Hand {
        let step = self.scale.step();
        let each =
            |price: &dyn Fn(u32) -> Price| colors.iter().map(|&to| price(to)).collect::<Vec<_>>();
        let (own, table, as_first) = match &self.ways {
            Some(ways) => {
                let change =
                    |from: u32, to: u32| ways.prices[from as usize * self.own.len() + to as usize];
                let table = colors.iter().flat_map(|&from| each(&|to| change(from, to))).collect();
                let first =
                    |to| loaded.filter(|&from| from != to).map_or(step, |from| change(from, to));
                (each(&|_| 0), table, each(&first))
            }
            None => {
                let own = |color: u32| self.own[color as usize];
                let first = |to| if loaded == Some(to) { -own(to) } else { 0 };
                (each(&|color| own(color) + step), Vec::new(), each(&first))
            }
        };
        Hand::new(own, table, [as_first, each(&|_| 0)], has_pieces, self.has_strict_rules)
    }

    /// The model of a machine with `slots` for `colors`, which rise and include those loaded.
    pub fn with_slots(&self, slots: usize, colors: &[u32]) -> Slots {
        let loads: Vec<Price> = colors.iter().map(|&color| self.own[color as usize]).collect();
        let new = |old: &u32| colors.partition_point(|other| other < old) as u32;
        let ends = Ends { start: self.loaded.iter().map(new).collect(), end: Vec::new() };
        Slots::new(slots, &loads, self.scale.step(), ends)
    }
}
