//! Fabric steps, shared stops, and what joins the objects of a design.

use brushplan_core::Setting;
use fastrand::Rng;

use super::inkstitch::{DESIGN, command, run};
use super::*;
use crate::artwork::tests::{hint, said};

const RING: &str = "M10 10H60V60H10z";
const STOP: &str = "inkstitch:stop_after='True'";

fn dot(id: &str, [x, y]: [u32; 2], fill: &str) -> String {
    format!("<circle id='{id}' cx='{x}' cy='{y}' r='2' fill='{fill}'/>")
}

fn order(sorted: &Sorted) -> Vec<&str> {
    tasks(sorted).into_iter().map(|task| task.split(':').next().unwrap()).collect()
}

/// The counts if `line` comes between two blue dots, of which the second is inside [`RING`].
fn counts_round(line: &str, options: SortOptions) -> (usize, usize) {
    let (outside, inside) = (dot("a", [90, 90], "blue"), dot("b", [35, 35], "blue"));
    let last = dot("z", [90, 90], "red");
    let under = run("under", "M0 10H20", "blue", "");
    counts_with(&[DESIGN, &outside, &under, line, &inside, &last].concat(), options)
}

#[test]
fn a_closed_thin_line_keeps_its_order_with_its_inside() {
    let halves = run("p", "M10 10H60V60", "red", "") + &run("q", "M10 13V60H60", "red", "");
    for line in [run("p", RING, "red", ""), halves, run("p", "M0 10H60V60H10V0", "red", "")] {
        assert_eq!(counts_round(&line, SortOptions::new()), (4, 3), "{line}");
        assert_eq!(counts_round(&line, SortOptions::new().fabric(false)), (4, 2), "{line}");
        assert_notes(&sorted(&(line + DESIGN)), "1 closed line taken as a fabric step");
    }
    for other in [
        run("p", "M10 10H60V60H10V16", "red", ""),
        run("p", "M10 10H45V45H10z", "red", ""),
        run("p", RING, "red", "stroke-width='8' inkstitch:stroke_method='zigzag_stitch'"),
    ] {
        assert_eq!(counts_round(&other, SortOptions::new()), (4, 2), "{other}");
    }
    let outlined = sorted(&format!("{DESIGN}<path d='{RING}' fill='red' stroke='blue'/>"));
    assert!(!said(&outlined).contains("fabric"));
}

#[test]
fn the_machine_still_stops_between_a_fabric_step_and_its_inside() {
    let design = |attributes| {
        let (name, motif) = (dot("name", [90, 90], "blue"), dot("motif", [35, 35], "red"));
        sorted(&[DESIGN, &run("p", RING, "red", attributes), &name, &motif].concat())
    };
    assert_eq!(order(&design("")), ["p", "name", "motif"]);
    assert_eq!(order(&design(STOP)), ["p", "motif", "name"]);
}

/// Appliqués of 11 mm in a row, each a placement line, a tack-down and a motif in these threads.
fn hoop(threads: &[[&str; 3]], stop: impl Fn(&str) -> (String, String)) -> String {
    let design = |(number, [place, tack, motif]): (usize, &[&str; 3])| {
        let line = |id: String, path, thread| {
            let (attribute, after) = stop(&id);
            run(&id, path, thread, &attribute) + &after
        };
        let lines = line(format!("p{number}"), "M4 4h44v44h-44z", place)
            + &line(format!("t{number}"), "M6 6h40v40h-40z", tack);
        format!(
            "<g transform='translate({})'>{lines}{}</g>",
            60 * number,
            dot(&format!("m{number}"), [26, 26], motif)
        )
    };
    let designs: String = threads.iter().enumerate().map(design).collect();
    svg(&(designs + DESIGN)).replace("width=\"100\"", "width=\"300\"")
}

/// The ids of the objects that a file sews between its stops.
fn between_stops(file: &str) -> Vec<Vec<String>> {
    let document = oracle::parse(file);
    let mut stretches = vec![Vec::new()];
    for node in document.descendants().filter(|node| node.has_attribute("id")) {
        stretches.last_mut().unwrap().push(node.attribute("id").unwrap().to_owned());
        stretches
            .extend(node.attributes().any(|found| found.name() == "stop_after").then(Vec::new));
    }
    stretches
}

#[test]
fn designs_side_by_side_share_their_stops() {
    for threads in [["red", "blue", "gold"], ["red"; 3]] {
        let file = hoop(&[threads; 3], |_| (STOP.to_owned(), String::new()));
        let sorted =
            sort(file.as_bytes(), &SortOptions::new().local_stops(true), &Options::new()).unwrap();
        assert_eq!(
            between_stops(text(&sorted)),
            [["p0", "p1", "p2"], ["t0", "t1", "t2"], ["m0", "m1", "m2"]]
        );
        assert_eq!(with_parameter(&sorted, "trim_after")[..2], ["p0", "p1"]);
        let plain = sort_file(&file, SortOptions::new());
        assert_eq!(between_stops(text(&plain)).len(), 7);
        assert!(hint(&plain, Setting::LocalStops).is_some());
    }
}

#[test]
fn a_shared_stop_command_goes_with_its_symbol() {
    let file = hoop(&[["red", "blue", "gold"]; 2], |id| {
        let symbol = command("stop", id)
            .replace("'symbol'", &format!("'s{id}'"))
            .replace("#symbol", &format!("#s{id}"));
        (String::new(), symbol)
    });
    let sorted =
        sort(file.as_bytes(), &SortOptions::new().local_stops(true), &Options::new()).unwrap();
    let has_stop = |id| text(&sorted).contains(&format!("connection-end='#{id}'"));
    assert_eq!(["p0", "p1", "t0", "t1"].map(has_stop), [false, true, false, true]);
    assert_eq!(text(&sorted).matches("'#inkstitch_stop'").count(), 2);
}

#[test]
fn every_design_keeps_a_stop_between_its_steps() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let threads = [(); 4].map(|()| [(); 3].map(|()| ["red", "blue", "gold"][rng.usize(..3)]));
        let file = hoop(&threads, |_| (STOP.to_owned(), String::new()));
        let options = SortOptions::new().local_stops(true).travel(seed % 2 == 0);
        let stretches =
            between_stops(text(&sort(file.as_bytes(), &options, &Options::new()).unwrap()));
        for design in 0..4 {
            let stretch = |step| {
                stretches.iter().position(|ids| ids.contains(&format!("{step}{design}"))).unwrap()
            };
            assert!(
                stretch('p') < stretch('t') && stretch('t') < stretch('m'),
                "{seed}: {stretches:?}"
            );
        }
    }
}

/// Two red lines that end on either side of a blue one, and must both come after a blue dot.
fn across_a_wall(attributes: &str, more: &str) -> String {
    let (wall, first) =
        (run("wall", "M50 10V90", "blue", ""), run("a", "M10 50H46", "red", attributes));
    let (base, second) = (dot("base", [20, 50], "blue"), run("b", "M54 50H90", "red", ""));
    [DESIGN, &base, &first, &wall, &second, more].concat()
}

/// The ids of the objects that have a parameter such as `trim_after`.
fn with_parameter(sorted: &Sorted, name: &str) -> Vec<String> {
    let document = oracle::parse(text(sorted));
    let has_it = |node: &roxmltree::Node| node.attributes().any(|found| found.name() == name);
    document.descendants().filter(has_it).map(|node| node.attribute("id").unwrap().into()).collect()
}

#[test]
fn new_neighbours_are_not_joined_over_another_thread() {
    let few_trims =
        |body: &str| sort_file(&svg(body), SortOptions::new().fabric(false).trim_over_mm(100.0));
    let parted = few_trims(&across_a_wall("", ""));
    assert_eq!(order(&parted), ["base", "wall", "b", "a"]);
    assert!(!text(&parted).contains("trim"));
    let forced = across_a_wall("inkstitch:force_lock_stitches='True'", "");
    assert_eq!(order(&few_trims(&forced)), ["base", "wall", "a", "b"]);

    let held = few_trims(&across_a_wall("", "").replace("M54 50H90", "M54 50H60V5H12V55"));
    assert_eq!(order(&held), ["base", "wall", "a", "b"]);
    assert_eq!(with_parameter(&held, "trim_after"), ["a"]);
}

#[test]
fn a_trim_takes_the_place_of_each_change_of_thread_that_goes() {
    let mut added = 0;
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let fills: Vec<_> = (0..12).map(|_| ["red", "blue", "gold"][rng.usize(..3)]).collect();
        let at_row =
            |row: usize| dot(&row.to_string(), [rng.u32(5..95), 8 * row as u32 + 4], fills[row]);
        let body: String = (0..12).map(at_row).collect();
        let options = SortOptions::new().travel(seed % 2 == 0);
        assert!(!text(&sort_file(&svg(&body), options.clone())).contains("trim"));

        let sorted = sort_file(&svg(&(body + DESIGN)), options);
        let rows: Vec<usize> = order(&sorted).iter().map(|id| id.parse().unwrap()).collect();
        let was_cut = |pair: &&[usize]| {
            let between = &fills[pair[0].min(pair[1])..=pair[0].max(pair[1])];
            fills[pair[0]] == fills[pair[1]] && between.iter().any(|&fill| fill != fills[pair[0]])
        };
        let due: Vec<_> = rows.windows(2).filter(was_cut).map(|pair| pair[0].to_string()).collect();
        assert_eq!(with_parameter(&sorted, "trim_after"), due, "{seed}");
        added += due.len();
    }
    assert!(added > 60, "{added}");
}

#[test]
fn trims_go_before_the_long_jumps_that_the_sort_made() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let dots: Vec<_> = (0..12)
            .map(|row| ([rng.u32(5..95), 8 * row + 4], ["red", "blue"][rng.usize(..2)]))
            .collect();
        let body: String = dots
            .iter()
            .enumerate()
            .map(|(id, &(at, fill))| dot(&id.to_string(), at, fill))
            .collect();
        let sorted = sort_file(
            &svg(&(body + DESIGN)),
            SortOptions::new().trim_over_mm(12.0).travel(seed % 2 == 0),
        );
        let document = oracle::parse(text(&sorted));
        let circles: Vec<_> =
            document.descendants().filter(|node| node.has_tag_name("circle")).collect();
        for pair in circles.windows(2) {
            let [from, to] =
                [0, 1].map(|at| pair[at].attribute("id").unwrap().parse::<usize>().unwrap());
            let [across, down] =
                [0, 1].map(|axis| f64::from(dots[from].0[axis].abs_diff(dots[to].0[axis])));
            let is_due = to != from + 1
                && dots[from].1 == dots[to].1
                && across.hypot(down) * 25.4 / 96.0 > 12.0;
            assert_eq!(
                pair[0].attributes().any(|found| found.name() == "trim_after"),
                is_due,
                "{seed}"
            );
        }
    }
}

#[test]
fn a_first_trim_brings_a_version_so_that_the_file_is_not_taken_for_an_old_one() {
    let file = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='99' height='9'>{}</svg>",
        row(0, "red blue red")
    );
    let trimmed =
        |file: &str, over| text(&sort_file(file, SortOptions::new().trim_over_mm(over))).to_owned();
    let with_trim = trimmed(&file, 5.0);
    let document = oracle::parse(&with_trim);
    let version = ("http://inkstitch.org/namespace", "inkstitch_svg_version");
    assert_eq!(
        document.descendants().find(|node| node.has_tag_name(version)).unwrap().text(),
        Some("3")
    );
    assert!(!trimmed(&file, 6.0).contains("inkstitch"));

    let old = svg(&(square(0, "fill='red' inkstitch:trim_after='False'") + &row(1, "blue red")));
    assert!(
        trimmed(&old, 5.0).contains("trim_after='True'") && !trimmed(&old, 5.0).contains("version")
    );
    assert_eq!(text(&sort_file(&old, SortOptions::new())), trimmed(&old, 5.0));
}

#[test]
fn designs_that_share_a_stop_already_keep_it_between_their_steps() {
    let step = |id, x: u32, inset: u32, stop| {
        let (left, right, [top, bottom]) = (x + inset, x + 44 - inset, [inset, 44 - inset]);
        run(id, &format!("M{left} {top}H{right}V{bottom}H{left}z"), "red", stop)
    };
    let placed = step("p0", 0, 0, "") + &step("p1", 55, 0, STOP);
    for tacked in [step("t0", 0, 2, "") + &step("t1", 55, 2, STOP), step("t0", 0, 2, STOP)] {
        let options = SortOptions::new().local_stops(true).travel(true);
        let file = svg(&[DESIGN, &placed, &tacked].concat());
        let sorted = sort(file.as_bytes(), &options, &Options::new()).unwrap();
        assert_eq!(order(&sorted)[..3], ["p0", "p1", "t0"]);
        assert_eq!(text(&sorted).matches("stop_after").count(), 2);
    }
}

#[test]
fn a_machine_with_needles_gets_the_stops_that_a_change_of_thread_made() {
    let on_needles = |body: &[&str], slots| {
        let options = SortOptions::new().machine(brushplan_core::Machine::new().slots(slots));
        let run = |file: &str| sort(file.as_bytes(), &options, &Options::new()).unwrap();
        let sorted = run(&svg(&(body.concat() + DESIGN)));
        assert_eq!(text(&run(text(&sorted))), text(&sorted));
        sorted
    };
    let stops = |body: &[&str], slots| with_parameter(&on_needles(body, slots), "stop_after");
    let (line, motif) = (run("line", RING, "red", ""), dot("motif", [35, 35], "blue"));
    assert_eq!(stops(&[&line, &motif], 6), ["line"]);
    assert_eq!(stops(&[&motif, &line], 6), ["motif"]);
    assert_eq!(stops(&[&line, &dot("under", [20, 20], "red"), &motif], 6), ["under"]);
    assert!(stops(&[&line, &motif], 1).is_empty());
    assert!(stops(&[&line, &dot("beside", [90, 90], "blue")], 6).is_empty());

    let stopping = run("line", RING, "red", STOP);
    assert!(!said(&on_needles(&[&stopping, &motif], 6)).contains("several needles"));
    let cloned = format!("<defs><g id='g'>{line}{motif}</g></defs><use id='copy' href='#g'/>");
    assert_notes(&on_needles(&[&cloned], 6), "no stop could be added");
}
