//! Laws that the optimum keeps at any size, so that they can be checked beyond brute force.

use brushplan_core::Cost;

use super::priced::{routing, solved, unlimited};
use super::priced_oracle::{Case, Fees, Size, tenths};
use crate::technique::{Technique, without};
use crate::tuning::Tuning;

fn optimum(case: &Case) -> Cost {
    let outcome = solved(case, &unlimited(), &Tuning::SHIPPED);
    assert!(outcome.is_optimal(), "{case:?}");
    outcome.cost()
}

/// The table and the either-or task keep the counted pass from doing the work.
#[test]
fn uniform_costs_give_the_plain_count() {
    for seed in 0..6 {
        let plain = Case {
            fees: Fees::None,
            slots: None,
            loaded: Vec::new(),
            via: Vec::new(),
            ..routing(seed, 7, 6)
        };
        let count = solved(&plain, &unlimited(), &Tuning::SHIPPED).plan().len() as u32;
        let each = Case { fees: Fees::PerColor(vec![7; 6]), ..plain.clone() };
        let table = Case { fees: Fees::FromTo(vec![vec![7; 6]; 6]), ..plain.clone() };
        let mut either = each.clone();
        either.tasks.push(vec![0, 1]);
        let costs =
            without(&[Technique::Counting], || [each, either, table].map(|case| optimum(&case)));
        assert_eq!(costs, [7 * count, 7 * count, 7 * (count - 1)].map(tenths));
    }
}

/// The cases side by side, with no color in common.
fn union(cases: &[Case]) -> Case {
    let mut all =
        Case { colors: 0, tasks: vec![], rules: vec![], pieces: vec![], ..cases[0].clone() };
    let mut fees = Vec::new();
    for case in cases {
        let (first, color) = (all.tasks.len(), all.colors);
        all.tasks.extend(case.tasks.iter().map(|own| own.iter().map(|c| c + color).collect()));
        all.rules.extend(case.rules.iter().map(|&(a, b, strict)| (a + first, b + first, strict)));
        all.pieces.extend(case.pieces.iter().map(|&(a, b)| (a + first, b + first)));
        all.colors += case.colors;
        fees.extend(fees_of(case));
    }
    Case { fees: Fees::PerColor(fees), ..all }
}

fn fees_of(case: &Case) -> Vec<u32> {
    match &case.fees {
        Fees::PerColor(fees) => fees.clone(),
        _ => vec![10; case.colors],
    }
}

/// A case whose prices add up: it has no table, nothing loaded, and no task without a color.
fn additive(mut case: Case, slots: Option<usize>) -> Case {
    case.tasks.iter_mut().filter(|colors| colors.is_empty()).for_each(|colors| colors.push(0));
    Case {
        fees: Fees::PerColor(fees_of(&case)),
        slots,
        loaded: Vec::new(),
        via: Vec::new(),
        ..case
    }
}

#[test]
fn a_disjoint_union_costs_the_sum_of_its_parts() {
    for (seed, slots) in (0..12).zip([None, None, Some(2)].into_iter().cycle()) {
        let mixed = (0..8)
            .map(|part| Case::random(seed * 8 + part, Size { tasks: 24, colors: 5, chains: 4 }));
        let routings = (0..3).map(|part| routing(seed * 3 + part, 5, 5));
        let parts: Vec<Case> = mixed.chain(routings).map(|case| additive(case, slots)).collect();
        assert_eq!(optimum(&union(&parts)), parts.iter().map(optimum).sum(), "{seed}");
    }
}

#[test]
fn a_union_that_is_not_split_costs_the_same() {
    for (seed, slots) in (0..30u64).zip([None, None, Some(2)].into_iter().cycle()) {
        let part = |part| Case::random(seed * 3 + part, Size { tasks: 12, colors: 4, chains: 3 });
        let parts: Vec<Case> = (0..3).map(|number| additive(part(number), slots)).collect();
        let whole = without(&[Technique::Split, Technique::Reductions], || optimum(&union(&parts)));
        assert_eq!(whole, parts.iter().map(optimum).sum(), "{seed}");
    }
}
