//! Overlaps that are ignored, outlines that are solid, and hairlines.

use std::f64::consts::PI;

use brushplan_core::{FindingKind, Setting};

use super::*;
use crate::artwork::tests::hint;

/// 0.5 mm in the units of [`svg`].
const HALF_MM: f64 = 0.5 * 96.0 / 25.4;

/// Sorts with the comparison of pictures on, which must let the first order pass.
#[track_caller]
fn ignoring(body: &str) -> Sorted {
    let options = SortOptions::new().ignore_overlaps_mm(0.5);
    let sorted = sort(svg(body).as_bytes(), &options, &Options::new()).unwrap();
    assert!(sorted.is_optimal() && sorted.notes().is_empty(), "{body}: {:?}", sorted.notes());
    sorted
}

/// Whether the blue `shape` keeps its place between two copies of the red `other`.
#[track_caller]
fn is_held(shape: &str, other: &str) -> bool {
    let other = format!("<g color='red'>{other}</g>");
    ignoring(&format!("{other}<g color='blue'>{shape}</g>{other}")).plan().len() == 3
}

fn line(data: &str, width: f64) -> String {
    format!("<path d='{data}' fill='none' stroke='currentColor' stroke-width='{width}'/>")
}

fn disc(x: f64, y: f64, radius: f64) -> String {
    format!("<circle cx='{x}' cy='{y}' r='{radius}' fill='currentColor'/>")
}

#[test]
fn a_crossing_counts_if_both_lines_are_wide_enough() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..12 {
        let mut through_middle = |width| {
            let (y, x) = (random.f64() * PI).sin_cos();
            line(
                &format!("M{} {}l{} {}", 50.0 - 30.0 * x, 50.0 - 30.0 * y, 60.0 * x, 60.0 * y),
                width,
            )
        };
        let widths = [[0.93, 3.0], [3.0, 0.93], [1.01, 1.01]][round % 3];
        let [blue, red] = widths.map(|share| through_middle(share * HALF_MM));
        assert_eq!(is_held(&blue, &red), round % 3 == 2, "{blue}{red}");
    }
}

/// The widest disc in the overlap of two circles is as wide as the overlap is deep.
#[test]
fn a_sliver_between_large_shapes_counts_by_its_depth() {
    let mut random = fastrand::Rng::with_seed(2);
    for depth in [0.3, 0.92, 1.02, 2.0].repeat(3) {
        let radii = [(); 2].map(|()| 4.0 + 16.0 * random.f64());
        let (y, x) = (random.f64() * 2.0 * PI).sin_cos();
        let apart = radii[0] + radii[1] - depth * HALF_MM;
        let red = disc(50.0 + apart * x, 50.0 + apart * y, radii[1]);
        assert_eq!(is_held(&disc(50.0, 50.0, radii[0]), &red), depth > 1.0, "{depth} {red}");
    }
}

#[test]
fn a_fine_line_that_fills_an_area_is_not_ignored() {
    let zigzag =
        |pitch: f64| line(&format!("M30 30{}", format!("h40v{pitch}h-40v{pitch}").repeat(4)), 1.0);
    let band = line("M41 33h18", 18.0);
    assert!(is_held(&zigzag(0.9), &band));
    assert!(!is_held(&zigzag(1.5), &band));
}

#[test]
fn a_fine_line_never_goes_under_a_fill() {
    assert!(is_held(&line("M45 50h10", 1.0), &disc(50.0, 50.0, 20.0)));
    assert!(!is_held(&line("M45 5h10", 1.0), &disc(50.0, 50.0, 20.0)));
}

#[test]
fn dense_hatching_may_change_a_whole_area() {
    let hatch = |at: usize| {
        let lines =
            line(&format!("M20 {}h60", 20 + at), 1.2) + &line(&format!("M{} 20v60", 20 + at), 1.2);
        lines.replacen("currentColor", "red", 1).replacen("currentColor", "blue", 1)
    };
    let hatching: String = (0..30).map(hatch).collect();
    for body in [format!("<g opacity='.8'>{hatching}</g>"), hatching] {
        assert_eq!(ignoring(&body).plan().len(), 2);
    }
}

#[test]
fn a_fine_line_must_still_keep_its_color() {
    // Sorting brings the second sheet before the first, which then wins.
    let sheet = |stroke| format!("<style>.x {{ stroke: {stroke} }}</style>");
    let body = format!(
        "<g>{}<path class='x' d='M0 50h9'/></g>{}{}",
        sheet("lime"),
        sheet("red"),
        row(1, "blue red")
    );
    let options = SortOptions::new().ignore_overlaps_mm(0.5);
    let sorted = sort(svg(&body).as_bytes(), &options, &Options::new()).unwrap();
    oracle::assert_faithful(&svg(&body), text(&sorted), false);
}

#[test]
fn a_plot_of_crossing_lines_gets_the_hint_with_its_gain() {
    let plot = |width| {
        let spoke = |at: usize| {
            let spoke = line(&format!("M{} 10L{} 90", 10 * at, 100 - 10 * at), width);
            spoke.replace("currentColor", ["red", "blue"][at % 2])
        };
        let sorted = sorted(&(1..9).map(spoke).collect::<String>());
        let hint = hint(&sorted, Setting::IgnoreOverlaps);
        hint.map(|hint| (hint.suggestion().unwrap().clone(), hint.kind()))
    };
    let leaves_two = FindingKind::Saving { pickups: Some(2) };
    assert_eq!(plot(1.0), Some((Setting::IgnoreOverlaps.to("0.5mm"), leaves_two)));
    assert_eq!(plot(3.0), Some((Setting::IgnoreOverlaps.to("1mm"), leaves_two)));
    assert_eq!(plot(6.0), None);
}

#[test]
fn a_solid_outline_covers_its_inside() {
    let covers = |data: &str, paint: &str| {
        let shape = format!("<path d='{data}' {paint}/>");
        assert!(!has_ink_with(&shape, [50.0, 50.0], SortOptions::new()));
        has_ink_with(&shape, [50.0, 50.0], SortOptions::new().solid_outlines(true))
    };
    let stroked = "fill='none' stroke='blue'";
    assert!(covers("M20 20H80V80H20z", stroked));
    assert!(covers("M20 20H80V80H20V20.4", stroked));
    assert!(covers("M20 20H80M80 20V80M80 80H20M20 80V20", stroked));
    assert!(covers("M20 20H80V80H20zM40 40V60H60V40z", "fill='blue'"));
    assert!(!covers("M20 20H80V80H20V30", stroked));
    assert!(!covers("M20 20H80V30H30V80H20z", stroked));
}

#[test]
fn hairlines_are_as_thin_as_they_are_drawn() {
    let lines = |width: f64, apart: f64| {
        let one = |(at, color): (f64, &str)| {
            line(&format!("M10 {}q40 20 80 0", 50.0 + at * apart), width)
                .replace("currentColor", color)
        };
        sorted(&[(0.0, "red"), (1.0, "blue"), (2.0, "red")].map(one).concat())
    };
    let result = |sorted: Sorted| (sorted.plan().len(), sorted.is_optimal());
    assert_eq!(result(lines(0.002, 0.005)), (2, true));
    assert_eq!(result(lines(0.002, 0.0)), (3, true));
    assert_eq!(result(lines(0.00001, 0.00005)), (3, false));
    assert_notes(&lines(0.00001, 0.00005), "too thin");
}

#[test]
fn fine_engraving_stays_before_the_outline_that_cuts_it_loose() {
    let lines = [("M0 1H5", "red"), ("M30 30H40", "blue"), ("M10 10H90V90H10z", "red")];
    let body = lines.map(|(path, color)| line(path, 0.1).replace("currentColor", color)).concat();
    let options = SortOptions::new().ignore_overlaps_mm(0.5).solid_outlines(true);
    let sorted = sort(svg(&body).as_bytes(), &options, &Options::new()).unwrap();
    assert_eq!(colors(&sorted), ["#0000ff", "#ff0000"]);
}

#[test]
fn a_fine_stroke_only_touches_within_the_depth_that_the_canvas_sets() {
    // That depth is 0.0061 here, and the stroke reaches 0.005 into the square.
    let square = "<rect x='10' y='50' width='80' height='20' fill='red'/>";
    let stroke = line("M10 49.995H90", 0.02).replace("currentColor", "blue");
    assert_eq!(counts(&[square, &stroke, square].concat()), (3, 2));
}
