//! What is split, what stays whole, and what stays in place.

use super::*;

const DEFINITIONS: &str = "<filter id='filter' y='0' height='1' x='0' width='1'><feOffset/></filter>
    <mask id='mask'><rect width='100' height='100' fill='#ccc'/></mask>
    <clipPath id='clip'><rect width='100' height='5'/></clipPath>
    <clipPath id='boxed' clipPathUnits='objectBoundingBox'><rect width='.9' height='1'/></clipPath>";

fn outlined(count: usize, attributes: &str) -> String {
    (0..count)
        .map(|place| square(place, &format!("fill='red' stroke='blue' {attributes}")))
        .collect()
}

/// Red, blue and red in a group, between blue and red: 2 pick-ups if it comes apart, else 4.
fn grouped(attributes: &str) -> String {
    let inside = row(1, "red blue red");
    format!(
        "{DEFINITIONS}{}<g id='g' {attributes}>{inside}</g>{}",
        row(0, "blue"),
        row(4, "blue red")
    )
}

#[test]
fn shapes_are_split_only_where_that_saves() {
    let all = sorted(&outlined(4, ""));
    assert_eq!((all.before(), all.plan().len(), all.splits()), (8, 2, 3));
    let none = sorted(&(row(5, "red blue") + &outlined(1, "") + &row(7, "red")));
    assert_eq!((none.plan().len(), none.splits()), (2, 0));
    assert_eq!(counts_with(&outlined(4, ""), SortOptions::new().split(false)), (8, 8));
}

#[test]
fn a_shape_with_its_own_opacity_is_not_split() {
    let sorted = sorted(&outlined(3, "opacity='.5'"));
    assert_eq!((sorted.plan().len(), sorted.lower_bound()), (6, 6));
    assert_notes(&sorted, "kept whole because it has its own opacity: <rect> on line 1");
}

#[test]
fn a_plain_group_comes_apart() {
    for plain in
        ["transform='rotate(9)'", "clip-path='url(#clip)'", "fill-opacity='.5'", "opacity='1'"]
    {
        assert_eq!(counts(&grouped(plain)), (6, 2), "{plain}");
    }
}

#[test]
fn a_group_that_is_composited_as_one_moves_as_one() {
    for (attribute, why) in [
        ("opacity='.5'", "opacity"),
        ("filter='url(#filter)'", "filter"),
        ("mask='url(#mask)'", "mask"),
        ("style='mix-blend-mode:multiply'", "blends"),
        ("clip-path='url(#boxed)'", "bounding box"),
        ("inkscape:path-effect='#bend'", "path effect"),
    ] {
        assert_eq!(counts(&grouped(attribute)), (6, 4), "{attribute}");
        assert_notes(&sorted(&grouped(attribute)), why);
    }
}

#[test]
fn a_wrapper_round_everything_is_sorted_inside() {
    assert_eq!(counts(&format!("<g opacity='.5'>{}</g>", row(0, "red blue red"))), (3, 2));
}

#[test]
fn a_cloned_group_and_its_clone_stay_whole() {
    assert_eq!(counts(&(grouped("") + "<use href='#g' y='20'/>")), (8, 6));
}

#[test]
fn a_kept_group_stays_whole() {
    assert_eq!(counts_with(&grouped(""), SortOptions::new().keep("g")), (6, 4));
    let unknown = sort(svg("").as_bytes(), &SortOptions::new().keep("g"), &Options::new());
    assert!(unknown.unwrap_err().to_string().contains(r#"cannot keep "g""#));
}

#[test]
fn a_switch_stays_whole_with_room_for_each_alternative() {
    let switch = format!("<switch>{}{}</switch>", square(1, "systemLanguage='fr'"), square(3, ""));
    assert_ink(&switch, &[[34., 4.]], &[[54., 4.]]);
    assert!(has_ink_with(&switch, [14., 4.], SortOptions::new()));
}

#[test]
fn nothing_passes_what_may_have_ink_anywhere() {
    for (pinned, why) in [
        (
            "<circle cy='50' r='1'><animate attributeName='r' to='90' dur='1s'/></circle>",
            "animated",
        ),
        ("<circle id='ball' cy='50' r='1'/><script>grow('ball')</script>", "script"),
        ("<use href='a.svg#x'/><circle cy='50' r='1'/><use href='a.svg#y'/>", "another file"),
        ("<circle cy='50' r='1' onclick='grow()'/>", "script"),
    ] {
        let sorted = sorted(&(row(0, "red blue red") + pinned + &row(3, "red blue")));
        assert_eq!((sorted.before(), sorted.plan().len()), (6, 5), "{pinned}");
        assert_notes(&sorted, why);
    }
}
