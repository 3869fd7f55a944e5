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

/// Going from red to blue costs `direct`, or 2 by way of green. Blue lies on red.
fn by_a_table(direct: Option<u32>, via: &[&str], others: &str) -> Result<Sorted, DrawingError> {
    let names = ["red", "blue", "green"];
    let cells = names
        .into_iter()
        .flat_map(|from| names.map(|to| (from, to, Cost::from(u32::from(from != to)))));
    let costs = match direct {
        Some(cost) => Costs::from_to(cells.chain([("red", "blue", Cost::from(cost))])),
        None => Costs::from_to(cells).forbid("red", "blue"),
    };
    let machine = via.iter().fold(Machine::new().costs(costs), |machine, color| machine.via(color));
    let stack =
        r#"<rect width="9" height="9" fill="red"/><rect width="5" height="5" fill="blue"/>"#;
    on(machine, &format!("{others}{stack}"), SortOptions::new())
}

#[test]
fn a_drawing_takes_a_detour_only_with_a_shape_or_where_it_may() {
    let green = r#"<rect x="20" width="9" height="9" fill="green"/>"#;
    for (direct, via, others, cost) in [
        (Some(50), &[][..], "", 50),
        (Some(50), &["green"], "", 2),
        (Some(50), &[], green, 2),
        (None, &["green"], "", 2),
        (None, &[], green, 2),
    ] {
        let sorted = by_a_table(direct, via, others).unwrap();
        assert_eq!([sorted.cost(), sorted.cost_bound()], [Cost::from(cost); 2]);
    }
    let by_way = by_a_table(Some(50), &["green"], "").unwrap();
    assert_eq!(by_way.cost_before(), Cost::from(50));
    assert_notes(&by_way, "the file cannot hold the 1 step with no work");
    assert!(matches!(by_a_table(None, &[], ""), Err(DrawingError::NoPlan(_))));
}
