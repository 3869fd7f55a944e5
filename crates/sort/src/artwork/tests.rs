//! Sorts artworks of a format that only records its order.

use brushplan_check::check;
use brushplan_core::{Cost, Costs, Finding, Machine, Options, Reporter, Setting};
use kurbo::{Line, Point};
use resvg::tiny_skia::{PathBuilder, Rect};

use super::ink::{Bounds, Ink, Patch};
use super::*;

/// Writes the tasks of each pick-up as digits, with a space between pick-ups.
pub(super) struct Digits;

impl Format for Digits {
    type Written = String;

    fn write(&self, _: &Artwork, order: &Order) -> Result<String, DrawingError> {
        let digits = |tasks: &Vec<usize>| tasks.iter().map(usize::to_string).collect::<String>();
        Ok(order.pickups.iter().map(digits).collect::<Vec<_>>().join(" "))
    }

    fn differences(&self, _: &String) -> Result<Vec<Bounds>, DrawingError> {
        Ok(Vec::new())
    }

    fn finish(
        &self,
        _: &Artwork,
        accepted: Result<String, Unchanged>,
    ) -> Result<Output, DrawingError> {
        Ok(Output { bytes: accepted.unwrap_or("unchanged".into()).into(), ..Output::default() })
    }
}

/// The notes and then the hints, as the command prints them.
pub(crate) fn said(sorted: &Sorted) -> String {
    let findings = sorted.notes().iter().chain(sorted.hints());
    findings.map(|finding| Reporter::FLAGS.line(finding) + "\n").collect()
}

pub(crate) fn hint(sorted: &Sorted, setting: Setting) -> Option<&Finding> {
    sorted.hints().iter().find(|hint| hint.suggestion().unwrap().setting == setting)
}

/// A unit for each of `colors`. None overlaps another.
pub(super) fn row(colors: &[u32]) -> Artwork {
    let path = PathBuilder::from_rect(Rect::from_xywh(0.0, 0.0, 1.0, 1.0).unwrap());
    let outline = Outline { path, brush: Brush::Stroke { width: 1.0 }, rgb: [0; 3] };
    let task = |(number, &color): (usize, &u32)| Task {
        name: number.to_string(),
        color,
        follows_stop: false,
        outline: outline.clone(),
    };
    let unit = |task: usize| {
        let start = Point::new(10.0 * task as f64, 0.0);
        let line = Line::new(start, start + (0.0, 5.0));
        Unit::new(task..task + 1, Ink::new(Patch::of_lines([line], 1.0)))
    };
    Artwork {
        colors: (0..4)
            .map(|color| Color { name: format!("c{color}"), ..Color::default() })
            .collect(),
        tasks: colors.iter().enumerate().map(task).collect(),
        units: (0..colors.len()).map(unit).collect(),
        ..Artwork::default()
    }
}

fn strict(earlier: u32, later: u32) -> Rule {
    Rule { earlier, later, is_strict: true, reason: "it must dry" }
}

fn sorted(artwork: Artwork) -> Sorted {
    let sorted = sort(artwork, &Digits, &SortOptions::new(), &Options::new(), &Monitor::default());
    let sorted = sorted.unwrap();
    assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
    sorted
}

fn written(artwork: Artwork) -> String {
    String::from_utf8(sorted(artwork).bytes().to_vec()).unwrap()
}

#[test]
fn a_strict_rule_stops_the_machine_in_one_color() {
    let rules = vec![strict(0, 1), strict(2, 3)];
    let artwork = Artwork { rules, can_stop: true, ..row(&[0, 0, 0, 0]) };
    assert_eq!(written(artwork), "02 13");
}

#[test]
fn a_format_that_cannot_stop_keeps_another_color_between() {
    let artwork = Artwork { rules: vec![strict(0, 2)], ..row(&[0, 1, 0, 1, 0]) };
    assert_eq!(written(artwork), "0 13 24");
}

#[test]
fn a_stop_inside_a_unit_lasts() {
    let mut artwork = Artwork { can_stop: true, ..row(&[0, 0, 1, 0]) };
    artwork.tasks[1].follows_stop = true;
    artwork.units[0].tasks = artwork.units[0].tasks.start..artwork.units.remove(1).tasks.end;
    let sorted = sorted(artwork);
    assert_eq!((sorted.before(), sorted.plan().len(), sorted.lower_bound()), (4, 3, 3));
}

#[test]
fn stops_that_no_rule_keeps_are_a_gain() {
    assert_eq!(written(row(&[0, 0])), "unchanged");
    assert_eq!(written(Artwork { pickups_before: Some(2), ..row(&[0, 0]) }), "01");
}

#[test]
fn lines_overlap_within_their_width() {
    let count = |apart: f64| {
        let mut artwork = row(&[0, 1, 0]);
        let line = Line::new((apart, 2.0), (20.0 - apart, 2.0));
        artwork.units[1].ink = Ink::new(Patch::of_lines([line], 1.0));
        sorted(artwork).plan().len()
    };
    assert_eq!([-3.0, 0.9, 1.1].map(count), [3, 3, 2]);
}

/// The least that `sort` may answer, by trying every order of the units.
fn cheapest(artwork: &Artwork, cost: impl Fn(&[u32]) -> u32) -> u32 {
    let (mut open, mut least) = (vec![Vec::<u32>::new()], u32::MAX);
    while let Some(order) = open.pop() {
        let is_ready = |&unit: &u32| {
            let mut waits = artwork.rules.iter().filter(|rule| rule.later == unit);
            !order.contains(&unit) && waits.all(|rule| order.contains(&rule.earlier))
        };
        let ready = (0..artwork.units.len() as u32).filter(is_ready);
        open.extend(ready.map(|unit| [&order[..], &[unit]].concat()));
        if order.len() == artwork.units.len() {
            let tasks = order.iter().flat_map(|&unit| artwork.units[unit as usize].tasks.clone());
            let mut colors: Vec<u32> = tasks.map(|task| artwork.tasks[task].color).collect();
            colors.dedup();
            least = least.min(cost(&colors));
        }
    }
    least
}

/// The cheapest loads for `colors` on a machine that holds two, and now has `held`.
fn loads(colors: &[u32], held: [Option<u32>; 2]) -> u32 {
    match colors.split_first() {
        None => 0,
        Some((&color, rest)) if held.contains(&Some(color)) => loads(rest, held),
        Some((&color, rest)) => {
            1 + color + loads(rest, [held[0], Some(color)]).min(loads(rest, [Some(color), held[1]]))
        }
    }
}

#[test]
fn pieces_and_machines_get_the_least_cost_of_any_order() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..60 {
        let mut artwork = row(&[(); 8].map(|()| random.u32(..4)));
        for _ in 0..2 {
            let at = random.u32(1..artwork.units.len() as u32) as usize;
            artwork.units[at - 1].tasks.end = artwork.units.remove(at).tasks.end;
        }
        let mut plain = |later| Rule { is_strict: false, ..strict(random.u32(..later), later) };
        artwork.rules = [1, 3, 4, 5].map(&mut plain).to_vec();
        let costs =
            Costs::per_color((0..4).map(|color| (format!("c{color}"), Cost::from(1 + color))));
        let (machine, least) = match round % 3 {
            0 => (Machine::new(), cheapest(&artwork, |colors| colors.len() as u32)),
            1 => {
                let cost = |colors: &[u32]| colors.iter().map(|color| 1 + color).sum();
                (Machine::new().costs(costs), cheapest(&artwork, cost))
            }
            _ => {
                let cost = |colors: &[u32]| loads(colors, [Some(3), None]);
                (Machine::new().costs(costs).slots(2).loaded("c3"), cheapest(&artwork, cost))
            }
        };
        let options = SortOptions::new().machine(machine);
        let sorted =
            sort(artwork, &Digits, &options, &Options::new(), &Monitor::default()).unwrap();
        assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
        assert_eq!([sorted.cost(), sorted.cost_bound()], [Cost::from(least); 2], "round {round}");
        assert_eq!(sorted.problem().cost_of(sorted.plan()), sorted.cost());
    }
}
