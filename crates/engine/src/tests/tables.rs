//! From-to tables with no detours, against brute force and against each other.

use std::time::Duration;

use brushplan_core::{Outcome, Stop};
use fastrand::Rng;

use super::priced::{chains, routing, solved, unlimited};
use super::priced_oracle::{Case, Fees, NEVER, Size, tenths};
use crate::technique::Technique::{self, BranchAndCut, Detours, OrderPasses, Swaps};
use crate::technique::without;
use crate::tuning::Tuning;

/// `case` on an uneven table, perhaps with forbidden changes and colors to go by way of.
fn on_a_table(case: Case, random: &mut Rng) -> Case {
    let (colors, odds) = (case.colors, [2, 4, 10, 1000][random.usize(..4)]);
    let mut cell = || match random.u32(..odds) {
        0 => NEVER,
        _ => [random.u32(..8), random.u32(..90)][random.usize(..2)],
    };
    let mut fees: Vec<Vec<u32>> =
        (0..colors).map(|_| (0..colors).map(|_| cell()).collect()).collect();
    let via: Vec<usize> = (0..colors).filter(|_| random.u32(..colors as u32 * 2) == 0).collect();
    // The brute force does not follow a task with no color on a way from a color back to itself.
    if random.bool() || !via.is_empty() && case.tasks.iter().any(Vec::is_empty) {
        (0..colors).for_each(|color| fees[color][color] = 0);
    }
    let loaded = Vec::from_iter(case.loaded.first().copied());
    Case { fees: Fees::FromTo(fees), slots: None, loaded, via, ..case }
}

/// Orders with few rules, of which some share a product and some have a choice.
fn order_list(random: &mut Rng, orders: usize) -> Case {
    let [has_twins, has_choices] = [random.u32(..3) == 0, random.u32(..4) == 0];
    let color =
        |order: usize| vec![if has_twins && random.bool() { random.usize(..3) } else { order }];
    let mut tasks: Vec<Vec<usize>> = (0..orders).map(color).collect();
    tasks
        .iter_mut()
        .take(usize::from(has_choices) * 4)
        .for_each(|own| own.push(random.usize(..orders)));
    let pairs = (0..random.usize(..orders))
        .map(|_| (random.usize(..orders), random.usize(..orders), false));
    let rules = pairs.filter(|rule| rule.0 < rule.1).collect();
    on_a_table(
        Case { tasks, rules, ..chains(orders, &[], None, vec![0; random.usize(..2)]) },
        random,
    )
}

fn with_only(methods: &[Technique], case: &Case, tuning: &Tuning) -> Outcome {
    let mut others = vec![Swaps, OrderPasses, BranchAndCut, Detours];
    others.retain(|method| !methods.contains(method));
    // Branching alone can take very long where one color has tasks with different rules.
    let limit = (methods == [BranchAndCut]).then_some(Duration::from_millis(500));
    without(&others, || solved(case, &unlimited().time_limit(limit), tuning))
}

/// Whatever is claimed must be true. Returns whether the search came to a proof.
fn is_proved(case: &Case, outcome: &Outcome, optimum: Option<u32>) -> bool {
    match optimum.map(tenths) {
        None => assert!(outcome.no_plan().is_some(), "{case:?}"),
        Some(_) if outcome.no_plan().is_some() => {
            assert_ne!(outcome.stop(), Stop::Impossible, "{case:?}")
        }
        Some(cost) => assert!((outcome.cost_bound()..=outcome.cost()).contains(&cost), "{case:?}"),
    }
    matches!(outcome.stop(), Stop::Proved | Stop::Impossible)
}

#[test]
fn every_mix_agrees_with_brute_force() {
    let (mut impossible, mut with_ways, mut with_gain_from_detours) = (0, 0, 0);
    for seed in 0..4000 {
        let mixed = Case::random(seed, Size { tasks: 9, colors: 5, chains: 5 });
        let case = on_a_table(mixed, &mut Rng::with_seed(seed));
        let optimum = case.optimum_if_any(false).map(|optimum| optimum.0);
        let first = solved(&case, &unlimited().time_limit(Some(Duration::ZERO)), &Tuning::SHIPPED);
        is_proved(&case, &first, optimum);
        let outcome = solved(
            &case,
            &unlimited(),
            if seed % 2 == 0 { &Tuning::SMALL } else { &Tuning::SHIPPED },
        );
        assert!(is_proved(&case, &outcome, optimum), "{case:?}");
        assert!(
            outcome.lower_bound() <= case.optimum_if_any(true).map_or(0, |own| own.1),
            "{case:?}"
        );
        impossible += usize::from(optimum.is_none());
        with_ways += usize::from(outcome.plan().pickups().any(|step| step.tasks().is_empty()));
        let anywhere = Case { via: (0..case.colors).collect(), ..case };
        with_gain_from_detours +=
            usize::from(anywhere.optimum_if_any(false).map(|own| own.0) != optimum);
    }
    assert!(impossible > 200 && with_ways > 200 && with_gain_from_detours > 500);
}

#[test]
fn each_method_that_proves_is_right_by_itself() {
    let mut proofs = [0; 3];
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let case = match seed % 2 {
            0 => order_list(random, 9),
            _ => on_a_table(Case::random(seed, Size { tasks: 12, colors: 6, chains: 4 }), random),
        };
        let optimum = case.optimum_if_any(false).map(|optimum| optimum.0);
        for (count, method) in proofs.iter_mut().zip([OrderPasses, BranchAndCut, Detours]) {
            *count += usize::from(is_proved(
                &case,
                &with_only(&[method], &case, &Tuning::SMALL),
                optimum,
            ));
        }
    }
    assert!(proofs[0] == 600 && proofs[1] > 450 && proofs[2] > 200, "{proofs:?}");
}

#[test]
fn passes_and_branching_agree_beyond_brute_force_and_swaps_come_near() {
    let (mut proofs, mut hits) = (0, 0);
    for seed in 0..30 {
        let case = order_list(&mut Rng::with_seed(seed), 20);
        let exact = with_only(&[OrderPasses], &case, &Tuning::SMALL);
        let optimum = exact
            .no_plan()
            .is_none()
            .then(|| (exact.cost().to_string().parse::<f64>().unwrap() * 10.0).round() as u32);
        assert!(is_proved(&case, &exact, optimum));
        proofs += usize::from(is_proved(
            &case,
            &with_only(&[BranchAndCut], &case, &Tuning::SMALL),
            optimum,
        ));
        hits += usize::from(with_only(&[Swaps], &case, &Tuning::SMALL).cost() == exact.cost());
    }
    assert!(proofs > 20 && hits > 15, "{proofs} {hits}");
}

#[test]
fn a_proof_gives_one_plan_on_any_number_of_threads() {
    let lists = (0..4).map(|seed| order_list(&mut Rng::with_seed(seed), 30));
    for case in lists.chain([Case { via: Vec::new(), ..routing(1, 4, 5) }]) {
        let alone = solved(&case, &unlimited(), &Tuning::SMALL);
        for threads in [2, 5] {
            assert_eq!(solved(&case, &unlimited().threads(threads), &Tuning::SMALL), alone);
        }
    }
}
