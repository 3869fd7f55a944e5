//! What the verdict and the pictures say of the file as it came.

use super::Answer;
use crate::{Machine, Options, Picture, SortOptions, Sorted, sort};

/// Squares side by side in these `fills`, on white paper if it `has_paper`.
fn sorted(fills: &[&str], has_paper: bool, options: &SortOptions) -> Sorted {
    let paper = if has_paper { r#"<rect width="100" height="10" fill="white"/>"# } else { "" };
    let square = |(x, fill)| format!(r#"<rect x="{x}0" width="8" height="8" fill="{fill}"/>"#);
    let squares: String = fills.iter().enumerate().map(square).collect();
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 10">{paper}{squares}</svg>"#
    );
    sort(svg.as_bytes(), options, &Options::new()).unwrap()
}

fn saving(sorted: &Sorted) -> String {
    let answer = Answer::of_sorted(sorted);
    answer.saving(answer.before)
}

fn storyboard(sorted: &Sorted) -> String {
    let mut picture = Picture::new();
    picture.add_drawing("", sorted);
    picture.svg()
}

#[test]
fn the_first_step_is_a_change_only_where_one_other_color_is_in_hand() {
    let on = |machine: Machine| {
        let options = SortOptions::new().machine(machine.loaded("blue"));
        saving(&sorted(&["red", "blue", "red", "lime", "blue"], false, &options))
    };
    assert_eq!(on(Machine::new()), "5 → 2 pen changes");
    assert_eq!(on(Machine::new().slots(1)), "5 → 2 pen changes, 5 → 2 pen loads");
    assert_eq!(on(Machine::new().slots(2)), "4 → 2 pen changes, 2 → 2 pen loads");
}

#[test]
fn before_begins_with_the_first_color_of_the_users_own_file() {
    let options = SortOptions::new().machine(Machine::new().loaded("red"));
    let merged =
        sorted(&["#fe0000", "blue", "red", "blue"], false, &options.clone().merge_colors(3.0));
    assert_eq!(saving(&merged), "4 → 1 pen change");
    let skipped = sorted(&["red", "blue", "red"], true, &options.layers(true).skip([255; 3]));
    assert_eq!(saving(&skipped), "4 → 1 pen change");
}

#[test]
fn a_picture_shows_no_order_that_the_file_did_not_have() {
    let (fills, options) = (["red", "red", "blue", "red"], SortOptions::new().layers(true));
    let with_paper = storyboard(&sorted(&fills, true, &options));
    assert!(with_paper.contains("Before") && with_paper.contains("Drawn now"));
    assert!(!storyboard(&sorted(&fills, true, &options.skip([255; 3]))).contains("Before"));
}
