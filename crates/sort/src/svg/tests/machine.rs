//! Drawings on a machine with slots or costs.

use brushplan_core::{Cost, Costs, Machine};

use super::*;
use crate::DrawingError;

fn on(machine: Machine, body: &str, options: SortOptions) -> Result<Sorted, DrawingError> {
    sort(svg(body).as_bytes(), &options.machine(machine), &Options::new())
}

#[test]
fn a_loaded_color_goes_first_under_the_name_that_the_user_gave() {
    let sorted =
        on(Machine::new().loaded("Blue"), &row(0, "red #00f"), SortOptions::new()).unwrap();
    assert_eq!(colors(&sorted), ["Blue", "#ff0000"]);
    assert_eq!(
        [sorted.cost_before(), sorted.cost(), sorted.cost_bound()],
        [2, 1, 1].map(Cost::from)
    );
}

#[test]
fn a_loaded_color_that_the_file_lacks_is_named() {
    let sorted = on(Machine::new().loaded("bleu"), &row(0, "red blue"), SortOptions::new());
    assert_notes(&sorted.unwrap(), r#"nothing needs the loaded color "bleu""#);
}

#[test]
fn with_enough_slots_the_steps_are_still_the_fewest() {
    let sorted = on(Machine::new().slots(6), &row(0, "red blue red blue red"), SortOptions::new());
    let sorted = sorted.unwrap();
    assert_eq!((sorted.before(), sorted.plan().len(), sorted.cost()), (5, 2, Cost::from(2)));
}

#[test]
fn a_pen_that_comes_back_gets_a_layer_with_its_slot() {
    let pile = ["red", "blue", "red"].map(|fill| row(0, fill)).concat();
    let sorted = on(Machine::new().slots(6), &pile, SortOptions::new().layers(true)).unwrap();
    for label in ["01 red", "02 blue", "07 red"] {
        assert!(text(&sorted).contains(label), "{}", text(&sorted));
    }
}

#[test]
fn a_color_without_a_cost_is_an_error() {
    let machine = Machine::new().costs(Costs::per_color([("red", Cost::from(2))]));
    let error = on(machine, &row(0, "red blue"), SortOptions::new()).unwrap_err();
    assert_eq!(error.to_string(), r##"the color "#0000ff" has no cost"##);
}

#[test]
fn a_detour_that_the_file_cannot_take_is_named() {
    let names = ["black", "gray", "white"];
    let cost = |from: usize, to: usize| Cost::from(if from.abs_diff(to) == 2 { 9 } else { 1 });
    let pairs = (0..3).flat_map(|from| (0..3).map(move |to| (from, to)));
    let table =
        pairs.filter(|(from, to)| from != to).map(|(a, b)| (names[a], names[b], cost(a, b)));
    let machine = Machine::new().costs(Costs::from_to(table));
    let sorted = on(machine, &row(0, "black white"), SortOptions::new()).unwrap();
    assert_eq!((sorted.cost(), sorted.is_optimal()), (Cost::from(9), false));
    assert_notes(&sorted, "by way of a color");
}
