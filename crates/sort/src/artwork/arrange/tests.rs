//! Seeded artworks, arranged and then checked from their rules and points alone.

use brushplan_core::{Options, Setting};
use fastrand::Rng;
use kurbo::Point;

use crate::artwork::options::millimetres;
use crate::artwork::tests::hint;
use crate::artwork::tests::{Digits, row};
use crate::artwork::{Artwork, Monitor, Rule, sort};
use crate::{SortOptions, Sorted};

/// Short lines in some colors, with `rules` between random pairs.
fn lines(rng: &mut Rng, count: usize, colors: u32, rules: usize) -> Artwork {
    let mut artwork = row(&Vec::from_iter((0..count).map(|_| rng.u32(..colors))));
    for unit in &mut artwork.units {
        let entry = Point::new(1000.0 * rng.f64(), 1000.0 * rng.f64());
        unit.ends = Some([entry, entry + (40.0 * rng.f64() - 20.0, 40.0 * rng.f64() - 20.0)]);
    }
    for _ in 0..rules {
        let (later, is_strict) = (rng.u32(1..count as u32), rng.u32(..8) == 0);
        artwork.rules.push(Rule { earlier: rng.u32(..later), later, is_strict, reason: "" });
    }
    Artwork { can_stop: true, ..artwork }
}

/// The result, and the order of its units.
fn sorted(artwork: Artwork, travel: bool) -> (Sorted, Vec<usize>) {
    let options = SortOptions::new().travel(travel);
    let sorted = sort(artwork, &Digits, &options, &Options::new(), &Monitor::default()).unwrap();
    let tasks = sorted.plan().pickups().flat_map(|pickup| pickup.tasks());
    let order = tasks.map(|task| task.index()).collect();
    (sorted, order)
}

fn way(artwork: &Artwork, order: &[usize]) -> f64 {
    let ends = |unit: usize| artwork.units[unit].ends.unwrap();
    millimetres(order.windows(2).map(|pair| ends(pair[0])[1].distance(ends(pair[1])[0])).sum())
}

#[test]
fn travel_adds_no_pickup_and_breaks_no_rule() {
    let (mut plain_total, mut short_total) = (0.0, 0.0);
    for seed in 0..100 {
        let make = || lines(&mut Rng::with_seed(seed), 2 + seed as usize, 3, seed as usize % 40);
        let (artwork, (plain, _), (short, order)) =
            (make(), sorted(make(), false), sorted(make(), true));
        assert_eq!(brushplan_check::check(short.problem(), short.plan()), Ok(()));
        let place = |unit: u32| order.iter().position(|&other| other == unit as usize);
        assert!(artwork.rules.iter().all(|rule| place(rule.earlier) < place(rule.later)), "{seed}");
        assert_eq!(short.plan().len(), plain.plan().len(), "{seed}");
        assert!((short.travel_mm() - way(&artwork, &order)).abs() < 1e-6, "{seed}");
        let as_drawn = Vec::from_iter(0..order.len());
        assert!((plain.travel_before_mm() - way(&artwork, &as_drawn)).abs() < 1e-6, "{seed}");
        assert!(short.travel_mm() <= plain.travel_mm(), "{seed}");
        plain_total += plain.travel_mm();
        short_total += short.travel_mm();
    }
    assert!(short_total < 0.55 * plain_total, "{plain_total} only became {short_total}");
}

#[test]
fn travel_is_shorter_than_going_to_the_nearest_line() {
    for seed in 0..10 {
        let make = || lines(&mut Rng::with_seed(seed), 150, 1, 0);
        let (artwork, mut nearest, mut left) = (make(), vec![0], Vec::from_iter(1..150));
        while !left.is_empty() {
            let jump = |&unit: &usize| way(&artwork, &[nearest[nearest.len() - 1], unit]);
            left.sort_by(|a, b| jump(b).total_cmp(&jump(a)));
            nearest.extend(left.pop());
        }
        assert!(sorted(make(), true).0.travel_mm() < 0.95 * way(&artwork, &nearest), "{seed}");
    }
}

#[test]
fn travel_is_suggested_where_it_saves_much() {
    let is_suggested = |count, travel| {
        let (sorted, _) = sorted(lines(&mut Rng::with_seed(1), count, 1, 0), travel);
        hint(&sorted, Setting::Travel).is_some()
    };
    assert!(is_suggested(50, false) && !is_suggested(50, true) && !is_suggested(2, false));
}

#[test]
fn nothing_passes_a_pause_and_it_costs_no_more_than_it_must() {
    // Three colors on each side of a pause share one pick-up across it.
    for half in [6, 150] {
        let mut artwork = lines(&mut Rng::with_seed(3), 2 * half, 3, 0);
        (0..).zip(&mut artwork.tasks).for_each(|(number, task)| task.color = number % 3);
        artwork.pauses.push(half as u32);
        let (sorted, order) = sorted(artwork, true);
        assert_eq!((sorted.plan().len(), sorted.lower_bound()), (5, 5));
        assert!(order[..half].iter().all(|&unit| unit < half));
    }
}

#[test]
fn units_of_one_setting_are_gathered_where_rules_allow() {
    let order = |rules: &[(u32, u32)]| {
        let mut artwork = row(&[0; 4]);
        (0..).zip(&mut artwork.units).for_each(|(number, unit)| unit.setting = number % 2);
        let rule = |&(earlier, later)| Rule { earlier, later, is_strict: false, reason: "" };
        artwork.rules.extend(rules.iter().map(rule));
        sorted(artwork, false).1
    };
    assert_eq!(order(&[]), [0, 2, 1, 3]);
    assert_eq!(order(&[(1, 2)]), [0, 1, 3, 2]);
}
