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

/// The pick-ups and the bound when `shape` is drawn between two red squares.
fn between_reds(shape: &str) -> (usize, usize) {
    let sorted = sorted(&format!("{}{shape}{}", row(0, "red"), row(9, "red")));
    (sorted.plan().len(), sorted.lower_bound())
}

#[test]
fn a_value_that_only_some_programs_read_pins_its_shape() {
    for attributes in [
        "y='50PX'",
        "y='3rem'",
        "y='30vw'",
        "y='9ch'",
        "y='40Q'",
        "y='calc(9px)'",
        "y='2.5em'",
        "y='2.5em' font-size='larger'",
        "y='2ex' font-size='9'",
        "stroke-width='2rem'",
        "style='stroke-width:1em'",
        "stroke-width='9' style='stroke-width:revert'",
        "style='FILL:lime'",
        "style='Stroke-Width:20'",
        "style='stroke-linecap:Square'",
        "stroke-width='9' style='stroke-width:initial'",
        "style='fill:var(--from-the-page)'",
        "style='fill:oklch(50% 0.2 20)'",
        "style='--a:var(--b);--b:var(--a);fill:var(--a, red)'",
        "style='display:contents'",
        "style='-webkit-transform:scale(9)'",
        "style='mask-image:linear-gradient(red, blue)'",
        "transform='scale(.1)' style='transform:none'",
        "transform='rotate(9)' style='transform-box:fill-box'",
        "style='outline:9px solid'",
        "transform='rotate(9deg)'",
    ] {
        let sorted = sorted(&format!(
            "{}{}{}",
            row(0, "red blue"),
            square(4, &format!("fill='blue' {attributes}")),
            row(9, "red")
        ));
        assert_eq!(
            (sorted.plan().len(), sorted.lower_bound()),
            (sorted.before(), 1),
            "{attributes}"
        );
        assert_notes(&sorted, "programs read differently");
    }
}

#[test]
fn a_shape_that_only_some_programs_draw_is_not_passed() {
    let unseen = "<rect x='30' width='3rem' height='3rem'/>";
    assert_eq!(between_reds(&(row(2, "blue") + unseen + &row(8, "blue"))), (3, 1));
}

#[test]
fn a_value_that_all_programs_read_alike_pins_nothing() {
    for attributes in [
        "y='2em' font-size='9'",
        "rx='auto'",
        "stroke-width='null'",
        "FILL='lime'",
        "style='stroke-width:initial;opacity:unset;fill:initial'",
        "style='outline:none;Cursor:pointer'",
    ] {
        let shape = square(4, &format!("fill='blue' {attributes}"));
        assert_eq!(between_reds(&shape), (2, 2), "{attributes}");
    }
}

#[test]
fn spaces_round_a_length_do_not_hide_a_shape() {
    assert_ink("<rect x='20 ' width=' 50 ' height='50 '/>", &[[65., 45.]], &[[9., 9.]]);
}
