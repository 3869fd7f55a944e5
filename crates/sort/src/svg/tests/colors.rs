//! Which tasks a drawing has, and their colors.

use super::*;

#[test]
fn every_spelling_of_a_color_is_one_color() {
    let reds = [
        square(0, "fill='red'"),
        square(1, "fill='#F00'"),
        square(2, "style='fill: rgb(255, 0, 0)' fill='blue'"),
        square(3, "fill='rgb(100%,0%,0%)' fill-opacity='.5'"),
        square(4, "fill='hsl(0, 100%, 50%)'"),
        square(5, "color='RED' fill='currentColor'"),
        square(6, "class='warm' fill='blue'"),
        square(7, "fill='#ff0000 icc-color(print, 0, 1, 1, 0)'"),
        format!("<g fill='#ff0000'>{}</g>", square(8, "fill='inherit'")),
        square(9, "fill='url(#swatch)'"),
    ];
    let swatch = "<linearGradient id='swatch'><stop stop-color='red'/></linearGradient>";
    let body = format!("<style>.warm {{ fill: red }}</style>{swatch}{}", reds.concat());
    assert_eq!(colors(&sorted(&body)), ["#ff0000"]);
}

#[test]
fn what_leaves_no_ink_is_no_task() {
    for hidden in
        ["fill='none'", "display='none'", "visibility='hidden'", "opacity='0'", "fill-opacity='0'"]
    {
        assert_eq!(
            counts(&(row(0, "red") + &square(0, hidden) + &row(0, "red"))),
            (1, 1),
            "{hidden}"
        );
    }
    assert_eq!(
        colors(&sorted("<path d='M0 0L9 9' stroke='red'/><line x2='9' fill='blue'/>")),
        ["#ff0000"]
    );
    assert_eq!(counts(""), (0, 0));
}

#[test]
fn gradients_with_the_same_stops_are_one_color() {
    let gradients = "<linearGradient id='a'><stop stop-color='red'/><stop offset='1' stop-color='blue'/></linearGradient>
        <radialGradient id='b' href='#a'/>";
    let sorted = sorted(&(row(0, "url(#a) red url(#b)") + gradients));
    assert_eq!(colors(&sorted), ["gradient #ff0000 #0000ff", "#ff0000"]);
}

#[test]
fn an_unknown_color_forbids_a_proof() {
    let sorted = sorted(&row(0, "red url(inks.svg#a) red"));
    assert_eq!((sorted.plan().len(), sorted.lower_bound(), sorted.limit()), (3, 1, None));
    assert_notes(&sorted, "cannot be worked out");
}

#[test]
fn tasks_are_named_by_id_or_place() {
    let body = square(0, "id='sun' stroke='red'")
        + &square(1, "id='sun' fill='red'")
        + "<defs><g id='two'><circle r='1'/><circle r='2'/></g></defs><use id='clone' href='#two' fill='red'/>";
    assert_eq!(
        tasks(&sorted(&body)),
        ["sun:fill", "sun:stroke", "rect@3:fill", "clone:fill", "clone/2:fill"]
    );
}

#[test]
fn paint_order_puts_the_stroke_first() {
    assert_eq!(
        colors(&sorted(&square(1, "stroke='red' paint-order='stroke'"))),
        ["#ff0000", "#000000"]
    );
}
