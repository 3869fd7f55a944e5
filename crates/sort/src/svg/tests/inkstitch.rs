//! Ink/Stitch designs, as they are sewn.

use super::*;

const SYMBOLS: &str = "<defs><symbol id='inkstitch_stop'><circle r='1'/></symbol>
    <symbol id='inkstitch_trim'><circle r='1'/></symbol>
    <symbol id='inkstitch_ignore_object'/><symbol id='inkstitch_ignore_layer'/></defs>";
/// Marks a file as a design.
pub(super) const DESIGN: &str =
    "<metadata><inkstitch:inkstitch_svg_version>3</inkstitch:inkstitch_svg_version></metadata>";

pub(super) fn command(name: &str, target: &str) -> String {
    format!(
        "{SYMBOLS}<g id='command'><path d='M90 90H95' stroke='black' inkscape:connection-start='#symbol' \
         inkscape:connection-end='#{target}'/><use id='symbol' xlink:href='#inkstitch_{name}' x='90' y='90'/></g>"
    )
}

pub(super) fn satin(rails: &str, attributes: &str) -> String {
    format!(
        "<path d='{rails}' fill='none' stroke='blue' inkstitch:satin_column='True' {attributes}/>"
    )
}

pub(super) fn run(id: &str, path: &str, stroke: &str, attributes: &str) -> String {
    format!("<path id='{id}' d='{path}' fill='none' stroke='{stroke}' {attributes}/>")
}

#[test]
fn satin_covers_the_area_between_its_rails() {
    for rails in [
        "M10 30H90 M10 70H90",
        "M10 30H90 M90 70H10",
        "M30 0V100 M10 30H90 M10 70H90",
        "M10 30H90 M10 70H90 M20 0V100 M40 0V100 M80 0V100",
    ] {
        assert_ink(
            &satin(rails, ""),
            &[[12., 50.], [50., 35.], [88., 50.]],
            &[[60., 20.], [95., 50.]],
        );
    }
}

#[test]
fn compensation_widens_an_object() {
    let rails = "M10 40H90 M10 60H90";
    assert_ink(&satin(rails, ""), &[], &[[50., 37.]]);
    for wider in [
        "pull_compensation_mm='0 1'",
        "pull_compensation_percent='20'",
        "random_width_increase_percent='20'",
    ] {
        assert_ink(&satin(rails, &format!("inkstitch:{wider}")), &[[50., 37.]], &[[50., 33.]]);
    }
    assert_ink(&square(0, "inkstitch:expand_mm='1'"), &[[11., 4.]], &[[13., 4.]]);
}

#[test]
fn a_stop_is_a_barrier_but_no_pickup() {
    let with_stop = |stop: &str, command: &str| {
        counts(
            &(row(0, "blue")
                + &square(1, &format!("id='x' fill='red' {stop}"))
                + command
                + &row(5, "blue")
                + &row(7, "red")),
        )
    };
    assert_eq!(with_stop("", DESIGN), (4, 2));
    assert_eq!(with_stop("inkstitch:stop_after='true'", ""), (4, 3));
    assert_eq!(with_stop("", &command("stop", "x")), (4, 3));
}

#[test]
fn a_command_follows_its_object_which_is_not_split() {
    let trimmed = square(1, "id='x' fill='red' stroke='blue'") + &command("trim", "x");
    let sorted = sorted(
        &(row(0, "blue") + &trimmed + &row(4, "red") + &square(8, "fill='red' stroke='blue'")),
    );
    assert_eq!((sorted.plan().len(), sorted.splits()), (2, 1));
    assert!(
        text(&sorted).contains("id='x' fill='red' stroke='blue'/><g id='command'>"),
        "{}",
        text(&sorted)
    );
}

#[test]
fn what_is_not_sewn_costs_nothing() {
    let layer = "<g inkscape:groupmode='layer'><circle cy='50' r='5'/><use xlink:href='#inkstitch_ignore_layer'/></g>";
    for unsewn in [
        square(1, "inkstitch:ignore_object='true'"),
        square(1, "id='x'") + &command("ignore_object", "x"),
        format!("{SYMBOLS}{layer}"),
        format!("{DESIGN}<text y='90'>note</text><image y='50' width='9' height='9'/>"),
    ] {
        assert_eq!(counts(&(row(0, "red") + &unsewn + &row(7, "red"))), (1, 1), "{unsewn}");
    }
}

#[test]
fn an_ignored_layer_does_not_switch_off_a_new_one() {
    let ignored = "<g id='layer01' inkscape:groupmode='layer'><circle cy='50' r='5'/>
        <use xlink:href='#inkstitch_ignore_layer'/></g>";
    let body = [SYMBOLS, &row(0, "red"), ignored, &row(7, "red")].concat();
    let sorted = sort_file(&svg(&body), SortOptions::new().layers(true));
    assert!(text(&sorted).contains(ignored) && sorted.plan().len() == 1);
}

#[test]
fn the_stroke_is_sewn_first_only_if_the_object_says_so() {
    let order = |attributes| tasks(&sorted(&(square(0, attributes) + DESIGN))).concat();
    assert_eq!(order("id='x' stroke='red' inkstitch:stroke_first='true'"), "x:strokex:fill");
    assert_eq!(order("id='x' stroke='red' paint-order='stroke'"), "x:fillx:stroke");
}

#[test]
fn objects_that_continue_one_thread_stay_together() {
    // The first run lies under a blue line and the second over another, so they part to save one.
    let design = |start: usize, attributes: &str| {
        let runs = run("a", "M10 10H40", "red", attributes)
            + &run("b", &format!("M{start} 10H90"), "red", "");
        let (under, over) = (run("u", "M80 0V30", "blue", ""), run("o", "M20 0V30", "blue", ""));
        let (first, last) = (run("f", "M70 25H90", "red", ""), run("l", "M10 25H30", "red", ""));
        counts(&[DESIGN, &first, &under, &runs, &over, &last].concat())
    };
    assert_eq!(design(60, ""), (5, 3));
    assert_eq!(design(42, ""), (5, 5));
    assert_eq!(design(42, "inkstitch:trim_after='true'"), (5, 3));
    assert_eq!(design(60, "inkstitch:ties='3'"), (5, 5));
    assert_eq!(design(42, "inkstitch:repeats='2'"), (5, 3));
    let (manual, forced) =
        ("inkstitch:stroke_method='manual_stitch'", "inkstitch:force_lock_stitches='True'");
    assert_eq!(design(60, manual), (5, 5));
    assert_eq!(design(42, forced), (5, 3));
    assert_eq!(design(42, &format!("{manual} {forced}")), (5, 3));
    assert_eq!(design(60, "inkstitch:ties='False'"), (5, 3));
}

#[test]
fn old_files_and_clones_have_their_locks_read_too() {
    let design = |first: &str| {
        let (under, over) = (run("u", "M80 0V30", "blue", ""), run("o", "M20 0V30", "blue", ""));
        let (start, last) = (run("f", "M70 25H90", "red", ""), run("l", "M10 25H30", "red", ""));
        counts(&[&start, &under, first, &run("b", "M60 10H90", "red", ""), &over, &last].concat())
    };
    let cloned = |line| format!("<defs><g id='g'>{line}</g></defs><use href='#g'/>");
    for (attributes, pickups) in [("inkstitch:ties='False'", 5), ("embroider_ties='True'", 3)] {
        let line = run("a", "M10 10H40", "red", attributes);
        assert_eq!([design(&line), design(&cloned(line))], [(5, pickups); 2]);
    }
    assert_eq!(
        design("<polyline points='10 10 40 10' stroke='red' fill='none' inkstitch:angle='0'/>"),
        (5, 5)
    );
}

#[test]
fn applique_lines_on_each_other_keep_their_order() {
    let outline = |stroke| run(stroke, "M10 10H90V90z", stroke, "stroke-width='.001'");
    assert_eq!(
        counts(&[DESIGN, &outline("red"), &outline("blue"), &outline("#f00")].concat()),
        (3, 3)
    );
}

#[test]
fn a_guide_line_holds_its_group_whole() {
    let guide =
        "<path d='M0 50H9' style='marker-start:url(#inkstitch-guide-line-marker);stroke:#000'/>";
    let body =
        format!("{}<g>{}{guide}</g>{}", row(0, "blue"), row(2, "red blue red"), row(7, "blue"));
    assert_eq!(counts(&body), (5, 4));
}

#[test]
fn a_fill_of_many_threads_shares_no_pickup() {
    let tartan = "fill='red' inkstitch:fill_method='tartan_fill'";
    assert_eq!(counts(&(square(0, tartan) + &square(4, tartan) + &row(8, "red"))), (3, 3));
}

#[test]
fn a_plain_drawing_gains_no_parameter() {
    assert!(!text(&sorted(&row(0, "red blue red"))).contains(" inkstitch:"));
}

#[test]
fn a_stroke_of_no_width_is_sewn() {
    let line = |id, path, stroke| run(id, path, stroke, "stroke-width='0'");
    let ends = |middle: String| {
        [line("a", "M5 10H95", "red"), middle, line("c", "M5 10H95", "red")].concat()
    };
    let (over, apart) = (ends(line("b", "M5 10H95", "blue")), ends(line("b", "M5 50H95", "blue")));
    assert_eq!(counts(&format!("{DESIGN}{over}")), (3, 3));
    assert_eq!(counts(&format!("{DESIGN}{apart}")), (3, 2));
    assert_eq!(counts(&over), (0, 0));
}
