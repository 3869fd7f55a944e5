//! What happens when the first order changes the picture.

use super::*;

fn carefully(body: &str) -> Sorted {
    let sorted = sort(svg(body).as_bytes(), &SortOptions::new(), &Options::new()).unwrap();
    oracle::assert_faithful(&svg(body), text(&sorted), false);
    sorted
}

#[test]
fn a_careful_sort_keeps_the_first_bound() {
    // Three piles of hairlines do not overlap, but are all drawn in one column of pixels.
    let pile = |(x, stroke)| format!("<path d='M{x} 20v9' stroke='{stroke}' stroke-width='.01'/>");
    let piles =
        [(50.01, "yellow"), (50.03, "blue"), (50.05, "yellow")].map(|at| pile(at).repeat(12));
    let sorted = carefully(&(row(0, "yellow") + &row(0, "blue") + &piles.concat()));
    assert_eq!((sorted.before(), sorted.plan().len(), sorted.lower_bound()), (5, 3, 2));
    assert_eq!(sorted.limit(), None);
    assert_notes(&sorted, "more careful sort");
}

#[test]
fn a_drawing_that_no_order_keeps_comes_back_as_it_was() {
    // Sorting brings the second sheet before the first, which then wins.
    let sheet = |fill| format!("<style>.x {{ fill: {fill} }}</style>");
    let body = format!(
        "<g>{}{}</g>{}{}",
        sheet("lime"),
        square(0, "class='x'"),
        sheet("red"),
        row(1, "blue red")
    );
    let sorted = carefully(&body);
    assert_eq!((text(&sorted), sorted.plan().len(), sorted.lower_bound()), (&svg(&body)[..], 3, 2));
    assert_notes(&sorted, "left as it is");
}
