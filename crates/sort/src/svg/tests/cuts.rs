//! Closed hairlines, which a laser cuts along.

use brushplan_core::Setting;
use fastrand::Rng;

use super::*;
use crate::artwork::tests::hint;

const FINE: &str = "fill='none' stroke='red' stroke-width='.37'";

/// Whether `cut` stays after a blue mark at `place`, although a red line before the mark invites
/// it to go first.
#[track_caller]
fn holds_at(cut: &str, [x, y]: [f64; 2], options: SortOptions) -> bool {
    let first = "<path d='M0 1H2' stroke='red'/><path d='M1 0V2' stroke='blue'/>";
    let mark = format!("<circle cx='{x}' cy='{y}' r='.2' fill='blue'/>");
    counts_with(&[first, &mark, cut].concat(), options).1 == 3
}

#[track_caller]
fn holds(cut: &str) -> bool {
    assert!(!holds_at(cut, [95.0, 50.0], SortOptions::new()), "{cut}");
    holds_at(cut, [50.0, 50.0], SortOptions::new())
}

fn path(data: &str) -> String {
    format!("<path d='{data}' {FINE}/>")
}

#[test]
fn every_kind_of_closed_hairline_is_a_cut() {
    let square = "d='M20 20H80V80H20z' fill='none' stroke='red'";
    let small = "d='M2 2H8V8H2z' fill='none' stroke='red' transform='scale(10)'";
    let fixed = "vector-effect:non-scaling-stroke";
    for cut in [
        format!("<rect x='20' y='20' width='60' height='60' rx='9' {FINE}/>"),
        format!("<ellipse cx='50' cy='50' rx='30' ry='9' {FINE}/>"),
        format!("<polygon points='20 20 80 20 50 80' {FINE}/>"),
        format!("<polyline points='20 20 80 20 50 80 20 20.2' {FINE}/>"),
        path("M20 20H80V80H20V20H25"),
        path("M15 15L20 20H80V80H20V20"),
        path("M9 9H15V15zM20 20H80V80H20zM40 40V60H60V40z"),
        path("M20 20H80M20 80H80M20 20V80M80 80V20"),
        format!("<path {square} stroke-width='0.1mm' stroke-dasharray='2'/>"),
        format!("<path {square} stroke-width='.001in'/>"),
        format!("<path d='M40 40H160V160H40z' transform='scale(.5)' {FINE}/>").replace(".37", ".7"),
        format!("<path {small} stroke-width='.3' style='{fixed}'/>"),
        format!("<path {small} style='{fixed};-inkscape-stroke:hairline'/>"),
        format!("<path {small} style='{fixed};/* cut */-inkscape-stroke:hairline'/>"),
        format!("<defs><circle id='c' r='30'/></defs><use href='#c' x='50' y='50' {FINE}/>"),
        format!("<g opacity='.5'>{}{}</g>", path("M20 20H80V80H20z"), path("M9 9H15")),
    ] {
        assert!(holds(&cut), "{cut}");
    }
    for other in [
        format!("<path {square} stroke-width='0.11mm'/>"),
        format!("<path {small} stroke-width='.3'/>"),
        path("M20 20H80V80H20V21"),
        path("M20 20H80V30H30V80H20z"),
        path("M20 20H80V80") + &path("M80 80H20V20").replace("red", "blue"),
        "<path d='M20 20H80V80H20zM40 40V60H60V40z' fill='red' stroke='red' stroke-width='.1'/>"
            .into(),
    ] {
        assert!(!holds(&other), "{other}");
    }
}

#[test]
fn ignoring_overlaps_frees_a_cut_unless_outlines_are_solid() {
    let in_parts = path("M20 20H80V80") + &path("M20 20V80H80");
    // The mark and the lines are too fine to make a rule by their own ink.
    let mark = "<path d='M0 1H2' stroke='red'/><path id='mark' d='M45 50H55' stroke='blue'/>";
    for cut in [path("M20 20H80V80H20z"), in_parts] {
        let file = svg(&format!("{mark}{cut}{}", row(8, "blue")));
        let count = |options: SortOptions| sort_file(&file, options).problem().rules().len();
        let ignoring = SortOptions::new().ignore_overlaps_mm(0.5);
        assert_eq!(count(ignoring.clone()), 0);
        assert!(count(ignoring.solid_outlines(true)) > 0);
    }
}

#[test]
fn a_cut_of_no_width_stays_after_its_inside() {
    let cut =
        "<rect id='cut' y='20' width='60' height='60' fill='none' stroke='red' stroke-width='0'/>";
    let mark = "<circle id='mark' cx='30' cy='50' r='2' fill='blue'/>";
    let sorted = sorted(&[&row(0, "red"), mark, cut, &row(2, "red"), &row(2, "blue")].concat());
    assert_eq!(sorted.plan().len(), 2);
    assert!(text(&sorted).find("'mark'") < text(&sorted).find("'cut'"));
}

/// Some cells of a grid have all four sides, each side a line of its own, in any order and direction.
#[test]
fn lines_that_meet_end_to_end_hold_just_what_they_surround() {
    const CELLS: usize = 4;
    let mut surrounded = 0;
    for seed in 0..25 {
        let mut rng = Rng::with_seed(seed);
        // Cells are counted from 1, so that a ring of outside cells lies round them.
        let mut walls = Vec::new();
        for (a, b) in (0..=CELLS).flat_map(|a| (1..=CELLS).map(move |b| (a, b))) {
            walls.extend([([a, b], [a + 1, b]), ([b, a], [b, a + 1])]);
        }
        walls.retain(|_| rng.usize(..4) > 0);
        let mut lines = Vec::new();
        for &(cell, next) in &walls {
            let mut ends = [next, [cell[0] + 1, cell[1] + 1]].map(|end| end.map(|at| 15 * at));
            rng.shuffle(&mut ends);
            let [[x1, y1], [x2, y2]] = ends;
            let line = format!("<line x1='{x1}' y1='{y1}' x2='{x2}' y2='{y2}' {FINE}/>");
            lines.extend(vec![line; rng.usize(1..3)]);
        }
        rng.shuffle(&mut lines);

        let mut outside = vec![[0, 0]];
        let mut next = 0;
        while let Some(&[x, y]) = outside.get(next) {
            next += 1;
            for near in [[x + 1, y], [x, y + 1], [x.max(1) - 1, y], [x, y.max(1) - 1]] {
                let is_open = !walls.contains(&(near.min([x, y]), near.max([x, y])));
                if is_open && near[0].max(near[1]) <= CELLS + 1 && !outside.contains(&near) {
                    outside.push(near);
                }
            }
        }
        for _ in 0..4 {
            let cell = [(); 2].map(|()| rng.usize(1..=CELLS));
            let middle = cell.map(|at| 15.0 * at as f64 + 7.5);
            let is_held = holds_at(&lines.concat(), middle, SortOptions::new());
            assert_eq!(is_held, !outside.contains(&cell), "seed {seed}, cell {cell:?}");
            surrounded += usize::from(is_held);
        }
    }
    assert!((20..80).contains(&surrounded), "{surrounded}");
}

#[test]
fn nested_cuts_keep_their_order_with_a_rule_each() {
    let ring = |number: usize| {
        let (radius, color) = (1.0 + number as f64 / 5.0, ["red", "blue"][number % 2]);
        format!(
            "<circle cx='50' cy='50' r='{radius}' fill='none' stroke='{color}' stroke-width='.05'/>"
        )
    };
    let sorted = sorted(&(0..200).map(ring).collect::<String>());
    assert_eq!((sorted.plan().len(), sorted.is_optimal()), (200, true));
    assert!(sorted.problem().rules().len() < 2000);
    assert_notes(&sorted, "200 closed hairlines taken as cuts");
    assert!(hint(&sorted, Setting::IgnoreOverlaps).is_none());
}
