//! What `--explain` says of a drawing.

use super::*;

fn named(id: &str, x: f32, fill: &str) -> String {
    format!("<rect id='{id}' x='{x}' width='8' height='8' fill='{fill}'/>")
}

#[track_caller]
fn assert_says(sorted: &Sorted, words: &[&str]) {
    let text = sorted.explanation();
    assert!(words.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn a_repeat_is_explained_by_the_shapes_that_overlap() {
    let shapes = [("a", 0.0, "red"), ("far", 50.0, "blue"), ("b", 5.0, "blue"), ("c", 10.0, "red")];
    let sorted = sorted(&shapes.map(|(id, x, fill)| named(id, x, fill)).concat());
    let chain = "#ff0000 needs 2: a:fill → b:fill (#0000ff) → c:fill";
    assert_says(&sorted, &["b lies on a.", chain, "has 3 steps, so it is optimal"]);
    assert!(!sorted.explanation().contains("far"));
}

#[test]
fn colors_that_hold_each_other_up_are_explained_together() {
    let shapes = [("a", 0.0, "red"), ("b", 5.0, "blue"), ("c", 50.0, "blue"), ("d", 55.0, "red")];
    let sorted = sorted(&shapes.map(|(id, x, fill)| named(id, x, fill)).concat());
    assert_says(
        &sorted,
        &["need 3 between them", "a:fill (#ff0000) → b:fill", "c:fill (#0000ff) → d:fill"],
    );
}

#[test]
fn an_arrow_that_is_no_overlap_has_its_own_reason() {
    let [a, b, c] = [("a", 0.0, "red"), ("b", 20.0, "blue"), ("c", 40.0, "red")]
        .map(|(id, x, fill)| named(id, x, fill));
    let piece = sorted(&format!("<g opacity='.5'>{a}{b}{c}</g>{}", named("d", 70.0, "red")));
    assert_says(&piece, &["a:fill to c:fill move as one piece"]);
    let pinned = sorted(&format!("{a}{}{c}", b.replace("/>", " onclick='grow()'/>")));
    assert_says(&pinned, &["a:fill comes before b:fill because one is left in place"]);
}

#[test]
fn rules_on_the_safe_side_prove_nothing() {
    let hair = |color| format!("<path d='M0 50h90' stroke='{color}' stroke-width='1e-6'/>");
    let sorted = sorted(&["red", "blue", "red"].map(hair).concat());
    assert_says(&sorted, &["the only proved bound is 1 pen change"]);
    assert!(!sorted.explanation().contains("optimal"));
}
