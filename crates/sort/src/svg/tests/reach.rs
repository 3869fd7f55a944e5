//! Where each of Ink/Stitch's stitch types is sewn.

use super::inkstitch::{DESIGN, command, run, satin};
use super::*;

const GUIDE: &str = "style='marker-start:url(#inkstitch-guide-line-marker)'";
const RIPPLE: &str = "inkstitch:stroke_method='ripple_stitch'";

fn blue(path: &str, attributes: &str) -> String {
    run("x", path, "blue", attributes)
}

#[test]
fn a_ripple_fills_its_outline_and_runs_to_its_target() {
    let triangle = DESIGN.to_owned() + &blue("M10 10H50L10 50z", RIPPLE);
    assert_ink(&triangle, &[[20., 20.]], &[[45., 45.], [70., 70.]]);
    for name in ["target_point", "ripple_target"] {
        assert_ink(&(triangle.clone() + &command(name, "x")), &[[70., 70.]], &[[80., 30.]]);
    }
}

#[test]
fn a_ripple_follows_its_guide_line_even_if_that_is_hidden_or_moved() {
    let guided = |guide: &str| format!("{DESIGN}<g>{}{guide}</g>", blue("M10 40V60", RIPPLE));
    for guide in [
        format!("<path d='M10 50H80' {GUIDE}/>"),
        format!("<path d='M0 0H35' transform='translate(10 50) scale(2)' display='none' {GUIDE}/>"),
        format!("<path d='M10 40H80M10 60H80' inkstitch:satin_column='True' {GUIDE}/>"),
    ] {
        assert_ink(&guided(&guide), &[[60., 42.], [75., 58.]], &[[60., 30.], [60., 70.]]);
    }
}

#[test]
fn a_ripple_of_two_lines_is_sewn_between_them() {
    let ripple = DESIGN.to_owned() + &blue("M10 30H90M10 70H90", RIPPLE);
    assert_ink(&ripple, &[[50., 50.]], &[[50., 20.]]);
}

#[test]
fn manual_stitch_sews_straight_from_node_to_node() {
    let arch = |attributes| blue("M10 50C10 0 90 0 90 50", attributes);
    assert_ink(
        &(arch("inkstitch:stroke_method='manual_stitch'") + DESIGN),
        &[[50., 50.]],
        &[[50., 35.]],
    );
    assert_ink(&(arch("") + DESIGN), &[], &[[50., 50.]]);
}

#[test]
fn old_spellings_count_only_in_old_files() {
    for old in ["inkstitch:stroke_method='1'", "embroider_manual_stitch='True'"] {
        let arch = blue("M10 50C10 0 90 0 90 50", old);
        assert_ink(&arch, &[[50., 50.]], &[]);
        assert_ink(&(arch + DESIGN), &[], &[[50., 50.]]);
    }
}

#[test]
fn crosses_fill_whole_cells() {
    let crosses = |more| square(0, &format!("inkstitch:fill_method='cross_stitch' {more}"));
    assert_ink(&crosses(""), &[[16., 4.]], &[[19., 4.]]);
    assert_ink(&crosses("inkstitch:pattern_size_mm='6'"), &[[24., 4.]], &[[28., 4.]]);
    assert_ink(&crosses("inkstitch:fill_coverage='1'"), &[[23., 4.]], &[[26., 4.]]);
    assert_ink(&crosses("inkstitch:fill_coverage='100'"), &[], &[[10., 4.]]);
}

#[test]
fn negative_compensation_and_insets_reach_outward() {
    let pushed =
        |by| satin("M20 40H60 M20 60H60", &format!("inkstitch:push_compensation_mm='{by}'"));
    assert_ink(&pushed("-2"), &[[66., 50.], [14., 50.]], &[[70., 50.], [40., 36.]]);
    assert_ink(&pushed("2"), &[], &[[66., 50.]]);
    assert_ink(
        &satin("M20 40H60 M20 60H60", "inkstitch:contour_underlay_inset_mm='-1'"),
        &[[40., 37.]],
        &[],
    );
    assert_ink(&square(0, "inkstitch:fill_underlay_inset_mm='-1'"), &[[11., 4.]], &[[13., 4.]]);
    let meander = "inkstitch:fill_method='meander_fill' inkstitch:zigzag_width_mm='2'";
    assert_ink(&square(0, meander), &[[11., 4.]], &[[13., 4.]]);
}

#[test]
fn clips_narrow_fills_and_plain_lines_only() {
    let clipped = |clip: &str, shape: &str| {
        format!(
            "{DESIGN}<clipPath id='c' {clip}><rect width='40' height='99'/></clipPath><g clip-path='url(#c)'>{shape}</g>"
        )
    };
    let (fill, line) = ("<rect y='40' width='90' height='20'/>", blue("M10 50H90", ""));
    assert_ink(&clipped("", fill), &[[20., 50.]], &[[60., 50.]]);
    assert_ink(&clipped("", &line), &[[20., 50.]], &[[60., 50.]]);
    for sewn_past in [
        clipped("", &satin("M10 40H90 M10 60H90", "")),
        clipped("", &blue("M10 50H90", "inkstitch:stroke_method='manual_stitch'")),
        clipped("", &blue("M50 50H90", "")),
        clipped(
            "",
            &blue("M38 10V90", "stroke-width='50' inkstitch:stroke_method='zigzag_stitch'"),
        ),
        clipped("transform='translate(-5)'", fill),
        format!("{DESIGN}<svg width='40' height='99'>{fill}</svg>"),
    ] {
        assert_ink(&sewn_past, &[[60., 50.]], &[]);
    }
}

#[test]
fn an_unknown_method_may_be_sewn_anywhere_and_is_named() {
    for unknown in [
        square(3, "id='x' inkstitch:fill_method='weave'"),
        blue("M30 50H40", "inkstitch:stroke_method='chain_stitch'"),
        satin("M10 40H90 M10 60H90", "id='x' inkstitch:satin_method='braid'"),
        format!("<g>{}<circle r='9' {GUIDE}/></g>", blue("M30 50H40", RIPPLE)),
    ] {
        let sorted = sorted(&[DESIGN, &row(0, "red"), &unknown, &row(8, "red")].concat());
        assert_eq!((sorted.plan().len(), sorted.is_optimal()), (3, false), "{unknown}");
        assert_notes(&sorted, "may be sewn anywhere: \"x\"");
    }
    let no_stroke = square(3, "inkstitch:stroke_method='chain_stitch'");
    assert_eq!(counts(&[DESIGN, &row(0, "red"), &no_stroke, &row(8, "red")].concat()), (3, 2));
}

#[test]
fn subpaths_within_the_collapse_length_are_joined_by_a_stitch() {
    // 3 mm are 11.3 pixels.
    let gap = |width: u32, attributes| blue(&format!("M10 50H45m{width} 0H90"), attributes);
    let across = &[[50., 50.]];
    assert_ink(&(gap(11, "") + DESIGN), across, &[[50., 52.]]);
    assert_ink(&(gap(12, "") + DESIGN), &[], across);
    assert_ink(&(gap(11, "inkstitch:force_lock_stitches='True'") + DESIGN), &[], across);
    assert_ink(&(gap(11, "inkstitch:repeats='2'") + DESIGN), &[], across);
    assert_ink(&(gap(18, "inkstitch:min_jump_stitch_length_mm='5'") + DESIGN), across, &[]);
    let setting = "<metadata><inkstitch:collapse_len_mm>2</inkstitch:collapse_len_mm></metadata>";
    assert_ink(&(gap(11, "") + DESIGN + setting), &[], across);
    assert_ink(&(blue("M55 50H90M10 50H45", "") + DESIGN), &[], across);
    assert_ink(&gap(11, ""), &[], across);

    let cloned = format!("<defs>{}</defs><use href='#x'/>", gap(11, ""));
    let neighbours = run("a", "M10 50H45", "blue", "") + &run("b", "M55 50H90", "blue", "");
    let fill = "<path d='M45 50L20 30V70zM55 50L80 30V70z' fill='blue'/>".to_owned();
    let clip = "<clipPath id='c'><path d='M0 0H46V99H0zM54 0H99V99H54z'/></clipPath>";
    let clipped = blue("M10 50H90", "clip-path='url(#c)'") + clip;
    for joined in [cloned, neighbours, fill, clipped] {
        assert_ink(&(joined + DESIGN), across, &[[50., 54.]]);
    }
}

#[test]
fn a_slanted_zigzag_reaches_past_the_ends_of_its_line() {
    let zigzag = |path, angle: i32| {
        let method = "stroke-width='20' inkstitch:stroke_method='zigzag_stitch'";
        blue(path, &format!("{method} inkstitch:zigzag_angle='{angle}'")) + DESIGN
    };
    assert_ink(&zigzag("M30 50H60", 0), &[], &[[62., 50.]]);
    for angle in [45, -45] {
        assert_ink(
            &zigzag("M30 50H60", angle),
            &[[69., 58.], [21., 42.]],
            &[[72., 50.], [45., 62.]],
        );
    }
    assert_ink(&zigzag("M20 50H60V90", 60), &[[76., 50.], [73., 37.]], &[[82., 50.]]);
    assert_ink(&(blue("M30 50H60", "inkstitch:zigzag_angle='80'") + DESIGN), &[], &[[62., 50.]]);
}
