//! What is said of the cones on a machine with several needles.

use brushplan_sort::{Load, Sorted};
use serde_json::{Value, json};

use super::steps::readable_color;

/// See [`Answer::threadings`](super::Answer::threadings).
pub(super) fn threadings(sorted: &Sorted) -> Vec<(usize, Vec<String>)> {
    if !sorted.has_needles() {
        return Vec::new();
    }
    let problem = sorted.problem();
    let name = |color| readable_color(problem.color_name(color));
    let has_costs = problem.setup().is_some_and(|setup| setup.has_costs);
    let line = |load: &Load| {
        let off = load.takes_out().map_or_else(String::new, |old| name(old) + " off, ");
        let cost = if has_costs { format!(" (cost {})", load.cost()) } else { String::new() };
        format!("needle {}: {off}{} on{cost}", load.needle(), name(load.color()))
    };
    let halts = sorted.halts().iter().map(|halt| (halt.after_step(), halt.loads()));
    let all = [(0, sorted.first_loads())].into_iter().chain(halts);
    all.map(|(steps, loads)| (steps, loads.iter().map(line).collect())).collect()
}

/// The fields that the JSON object gains.
pub(super) fn fields(sorted: &Sorted) -> Vec<(&'static str, String)> {
    if !sorted.has_needles() {
        return Vec::new();
    }
    let name = |color| sorted.problem().color_name(color);
    let loads = |loads: &[Load]| {
        Value::from_iter(loads.iter().map(|load| {
            let (color, takes_out) = (name(load.color()), load.takes_out().map(name));
            json!({ "slot": load.needle(), "color": color, "takes_out": takes_out })
        }))
    };
    let halts = sorted.halts().iter();
    let halts =
        halts.map(|it| json!({ "after_step": it.after_step(), "loads": loads(it.loads()) }));
    vec![
        ("first_loads", loads(sorted.first_loads()).to_string()),
        ("halts", Value::from_iter(halts).to_string()),
    ]
}
