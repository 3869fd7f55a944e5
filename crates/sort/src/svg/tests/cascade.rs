//! Colors and ink under comments, variables, keywords, selectors and clones. usvg's own cascade
//! cannot judge these, so the right values are given here, and tests/styles asks Chromium.

use super::*;
use crate::artwork::tests::said;

const RED: &str = "#ff0000";
const BLUE: &str = "#0000ff";

fn sort_unjudged(body: &str) -> Sorted {
    sort(svg(body).as_bytes(), &SortOptions::new(), &Options::new()).expect(body)
}

/// The colors of a drawing whose style is resolved, in the order of its tasks.
#[track_caller]
fn paints(body: &str) -> Vec<String> {
    let sorted = sort_unjudged(body);
    assert!(!said(&sorted).contains("worked out"), "{body}");
    let problem = sorted.problem();
    problem.tasks().map(|task| problem.color_name(problem.color_of(task)).to_owned()).collect()
}

/// Whether `shape` keeps apart two red dots at (50, 40), one drawn before it and one after.
#[track_caller]
fn reaches_the_dot(shape: &str) -> bool {
    let dot = "<circle cx='50' cy='40' r='.5' fill='red'/>";
    let sorted = sort_unjudged(&format!("{dot}{shape}{dot}"));
    assert!(sorted.is_optimal(), "{shape}: {:?}", sorted.notes());
    sorted.plan().len() == sorted.before()
}

#[test]
fn each_of_these_sheets_paints_the_square_blue() {
    for sheet in [
        ".k { /* fill: red; */ fill: blue }",
        ".k { fill: /* ; } */ blue /* it's */ ! /**/ IMPORTANT; fill: red }",
        "/* .k { fill: red } */ rect/**/.k { fill: blue }",
        ".k { font-family: 'a;b}'; fill: blue }",
        ".k { fill: blue; fill: nonsense; fill: red !nonsense; *fill: red }",
        ".k { fill: <!-- a note --> <![CDATA[ blue ]]> }",
        "@charset 'utf-8'; @font-face { src: url(data:;a) } .k { fill: blue",
        "@keyframes k { from { fill: red } } @media print { .other { fill: red } } .k { fill: blue }",
        "@media print { rect { fill: red } } .k { fill: blue }",
        ":root { --a: blue } .k { fill: var(--a, red) }",
        ":root { --a: red; --b: var(--a) } .k { --a: var(--c); --c: blue; fill: VAR( --a ) }",
        ":root { --a: red } .k { --a: initial; fill: var(--a, var(--b, rgb(0, 0, 255))) }",
        ":root { --a: 0 0 255 } .k { fill: rgb(var(--a) / 50%) }",
        ":root { --a: 9px; fill: blue } .k { fill: red; fill: var(--a) }",
        ":root { fill: blue } rect { fill: red } .k { fill: unset }",
        ":root { color: red; fill: currentcolor } .k { color: blue }",
        ":root { color: blue } rect { color: red } .k { color: currentColor; fill: currentColor }",
        ".k { fill: light-dark(blue, var(--dark, red)) }",
        "rect:not(.other):is(.k, .j) { fill: blue } .k.k { fill: red } .k:hover { fill: red }",
        "rect { fill: blue } :where(.k) { fill: red }",
        r"[class^='k'][x='0'] { fill: blue } .\6b { stroke: none }",
        "svg > rect:nth-last-of-type(odd) { fill: blue } rect:nth-child(1) { fill: red }",
    ] {
        let body = format!("<style>{sheet}</style>{}", square(0, "class='k'"));
        assert_eq!(paints(&body), [BLUE], "{sheet}");
    }
}

#[test]
fn each_of_these_sheets_leaves_only_the_named_square_in_place() {
    for sheet in [
        "<style>@media print { .k { fill: lime } }</style>",
        "<style media='print'>.k { fill: lime }</style>",
        "<style>@media print { :root { --a: red } } .k { fill: var(--a, lime) }</style>",
        "<style>.k, .j:nonsense { fill: lime }</style>",
        "<style>svg { .k { fill: lime } }</style>",
        "<style>@property --a { inherits: false } .k { fill: var(--a, lime) }</style>",
    ] {
        let body = row(0, "red blue red") + &square(3, "id='odd' class='k'") + &row(4, "blue");
        let sorted = sort_unjudged(&format!("{sheet}{body}"));
        assert_eq!((sorted.plan().len(), sorted.is_optimal()), (4, false), "{sheet}");
        assert_notes(&sorted, "programs read differently: \"odd\"");
    }
}

#[test]
fn a_stroke_is_as_wide_as_the_cascade_makes_it() {
    let line =
        |style| format!("<path d='M10 50H90' stroke='blue' stroke-width='1' style='{style}'/>");
    for (outer, style, is_wide) in [
        ("", "/* stroke-width: 1; */ stroke-width: 30", true),
        ("stroke-width:30", "stroke-width:inherit", true),
        ("stroke-width:30", "stroke-width:-5", false),
        ("--wide:30px", "stroke-width:var(--wide)", true),
        ("--wide:2", "stroke-width:var(--wide, 30)", false),
    ] {
        let shape = format!("<g style='{outer}'>{}</g>", line(style));
        assert_eq!(reaches_the_dot(&shape), is_wide, "{shape}");
    }
}

#[test]
fn each_clone_hands_down_its_own_variables() {
    let icon = "<symbol id='icon' viewBox='0 0 1 1'><rect width='1' height='1' fill='var(--a)'/></symbol>
        <defs><g id='outer' style='--a:var(--b, blue)'><use href='#icon' width='8' height='8'/></g></defs>";
    let clones = "<use href='#icon' width='8' height='8' style='--a:red'/>
        <use href='#outer' x='10'/><use href='#outer' x='20' style='--b:red'/>";
    assert_eq!(paints(&format!("{icon}{clones}")), [RED, BLUE, RED]);
    let sorted = sort_unjudged(&format!("{icon}{clones}<use id='bare' href='#icon' x='90'/>"));
    assert_notes(&sorted, "programs read differently: \"bare\"");
}

#[test]
fn a_clone_with_variables_is_placed_sized_and_clipped_like_any_other() {
    let icon = "<symbol id='a' viewBox='0 0 1 1'><rect width='9' height='1' fill='var(--a, blue)'/></symbol>";
    for (place, reaches) in [
        ("x='45' y='35' width='10' height='10'", true),
        ("x='45%' y='35%' width='10' height='4'", false),
        ("x='35' y='35' width='10' height='10'", false),
        ("x='20' y='15' width='10' height='10' transform='scale(2)'", true),
    ] {
        assert_eq!(reaches_the_dot(&format!("{icon}<use href='#a' {place}/>")), reaches, "{place}");
    }
}

#[test]
fn a_stroke_that_does_not_scale_is_found_in_any_clone() {
    let line = |y, effect| format!("<path d='M100 {y}H900' stroke-width='30' {effect}/>");
    let fixed = "vector-effect='non-scaling-stroke'";
    for (lines, reaches) in
        [(line(500, fixed) + &line(900, ""), true), (line(500, "") + &line(900, fixed), false)]
    {
        let shape = format!(
            "<defs><g id='a'>{lines}</g><use id='b' href='#a'/></defs>\
             <use href='#b' stroke='blue' transform='scale(.1)'/>"
        );
        assert_eq!(reaches_the_dot(&shape), reaches, "{lines}");
    }
}

#[test]
fn only_text_has_ink_inside_a_hollow_outline() {
    let hollow = "fill='none' stroke='blue' stroke-miterlimit='4.015625'";
    let text = "<text id='a' x='30' y='45' font-size='20'>word</text>";
    assert!(!reaches_the_dot(&format!("<rect x='9' y='9' width='80' height='80' {hollow}/>")));
    assert!(reaches_the_dot(&format!("<g {hollow}>{text}</g>")));
    assert!(reaches_the_dot(&format!("<defs>{text}</defs><use href='#a' {hollow}/>")));
    assert!(reaches_the_dot(&format!("<switch {hollow}>{text}</switch>")));
}

#[test]
fn a_rule_that_reaches_into_a_clone_from_outside_leaves_it_in_place() {
    let body = "<style>defs rect { fill: blue }</style>
        <defs><rect id='a' width='8' height='8'/></defs><use id='clone' href='#a'/>";
    assert_notes(&sort_unjudged(body), "programs read differently: \"clone\"");
    assert_eq!(paints(&body.replace("defs rect", "rect")), [BLUE]);
}

#[test]
fn a_group_that_isolates_a_blending_clone_stays_whole() {
    let body = format!(
        "<defs><rect id='a' width='8' height='8' style='mix-blend-mode:multiply'/></defs>{}\
         <g id='isolated' style='isolation:isolate'>{}<use href='#a' x='50'/></g>",
        row(0, "red"),
        row(1, "blue red")
    );
    assert_notes(&sort_unjudged(&body), "it blends as one: \"isolated\"");
}

#[test]
fn variables_and_clones_that_double_are_stopped() {
    let doubling: String =
        (0..60).map(|at| format!("--v{}:var(--v{at}) var(--v{at});", at + 1)).collect();
    let sorted = sort_unjudged(&square(0, &format!("style='--v0:red;{doubling}fill:var(--v60)'")));
    assert_notes(&sorted, "cannot be worked out");

    let cycle = "<g id='a'><text>a</text><use href='#b'/></g><g id='b'><use href='#a'/></g>";
    assert_eq!(sort_unjudged(cycle).plan().len(), 1);
}
