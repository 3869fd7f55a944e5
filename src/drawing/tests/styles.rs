//! Style sheets that would restyle a moved, repeated or split element.

use super::*;

#[test]
fn a_rule_by_position_holds_the_siblings_in_order() {
    for rule in ["g rect:first-child", "g rect + rect"] {
        let inside = row(1, "red blue red");
        let body = format!(
            "<style>{rule} {{ fill: lime }}</style><circle r='1'/><g>{inside}</g><circle cy='50' r='1'/>"
        );
        let sorted = sorted(&body);
        assert_eq!(sorted.before() - sorted.plan().len(), 1);
        assert!(text(&sorted).contains(&inside));
    }
}

#[test]
fn a_drawing_held_by_its_style_sheet_is_not_called_optimal() {
    let sorted = sorted(&format!(
        "<style>rect:first-child {{ fill: lime }}</style>{}",
        row(0, "red blue red")
    ));
    assert_eq!((sorted.plan().len(), sorted.lower_bound()), (3, 2));
    assert_notes(
        &sorted,
        "left in place because a style rule depends on the order inside it: the whole drawing",
    );
}

#[test]
fn a_group_that_a_rule_names_is_not_repeated() {
    let inside = square(1, "fill='red'") + &square(2, "class='x'") + &square(3, "fill='red'");
    let body =
        format!("<style>#g .x {{ fill: blue }}</style>{}<g id='g'>{inside}</g>", row(0, "blue"));
    assert_eq!(counts(&(body + &row(4, "blue"))), (5, 4));
}

#[test]
fn a_split_overrides_the_style_sheet_unless_that_insists() {
    let three: String = (0..3).map(|place| square(place, "")).collect();
    assert_eq!(
        counts(&format!("<style>rect {{ fill: red; stroke: blue }}</style>{three}")),
        (6, 2)
    );
    assert_eq!(
        counts(&format!("<style>rect {{ fill: red !important; stroke: blue }}</style>{three}")),
        (6, 6)
    );
}

#[test]
fn the_cascade_follows_weight_and_then_order() {
    let sheet = "<style>/* a { */ .a.b { fill: lime } .a { fill: red } .b { fill: blue } rect { fill: gold }</style>";
    let body = [
        square(0, "class='a b'"),
        square(1, "class='b'"),
        square(2, "class='a' style='fill:#000'"),
    ];
    assert_eq!(colors(&sorted(&(body.concat() + sheet))), ["#00ff00", "#0000ff", "#000000"]);
}

#[test]
fn a_style_that_programs_read_differently_pins_its_shape_and_forbids_a_proof() {
    for rule in [
        ".x { transform: scale(9) }",
        ".x { width: 90px }",
        "@media print { .x { fill: red } }",
        ".x { stroke-width: var(--wide) }",
    ] {
        let body = row(0, "red blue red") + &square(3, "class='x'") + &row(4, "blue");
        let sorted = sorted(&format!("<style>{rule}</style>{body}"));
        assert_eq!((sorted.plan().len(), sorted.lower_bound()), (4, 1), "{rule}");
    }
}
