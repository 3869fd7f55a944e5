//! Where shapes leave ink.

use super::*;

const LINE: &str = "fill='none' stroke='blue' stroke-width='10'";

#[test]
fn a_hole_is_not_ink() {
    let frame =
        |rule, hole| format!("<path fill-rule='{rule}' d='M10 10H90V90H10z M30 30{hole}z'/>");
    assert_ink(&frame("evenodd", "H70V70H30"), &[[20., 50.]], &[[50., 50.]]);
    assert_ink(&frame("nonzero", "V70H70V30"), &[[20., 50.]], &[[50., 50.]]);
    assert_ink(&frame("nonzero", "H70V70H30"), &[[50., 50.]], &[[5., 5.]]);
}

#[test]
fn curves_are_followed() {
    assert_ink("<circle cx='50' cy='50' r='40'/>", &[[78., 78.]], &[[79., 79.]]);
    let ring = format!("<circle cx='50' cy='50' r='40' {LINE}/>");
    assert_ink(&ring, &[[50., 6.], [50., 14.]], &[[50., 4.], [50., 16.]]);
}

#[test]
fn shapes_that_only_touch_are_free() {
    let bands = |overlap: f32| {
        let band =
            |x, fill| format!("<rect x='{x}' width='{}' height='9' fill='{fill}'/>", 9. + overlap);
        counts(&[band(0, "red"), band(9, "blue"), band(18, "red")].concat())
    };
    assert_eq!((bands(0.0), bands(0.02)), ((3, 2), (3, 3)));
    let waves =
        "<g transform='rotate(17 50 50)'><path d='M20 10C50 30 0 60 30 90H0V10z' fill='red'/>
        <path d='M30 90C0 60 50 30 20 10H50C80 30 30 60 60 90z' fill='blue'/>
        <path d='M50 10C80 30 30 60 60 90H90V10z' fill='red'/></g>";
    assert_eq!(counts(waves), (3, 2));
}

#[test]
fn overlapping_shapes_of_one_color_keep_their_order() {
    let body = "<rect width='9' height='9' fill='blue'/><rect x='5' width='19' height='9' fill='red'/>
        <rect x='20' width='19' height='9' fill='red'/><rect x='35' width='9' height='9' fill='blue'/>";
    assert_eq!(counts(body), (3, 3));
}

#[test]
fn caps_and_joins_reach_past_the_path() {
    let line = |cap| format!("<path d='M20 50H80' stroke-linecap='{cap}' {LINE}/>");
    assert_ink(&line("butt"), &[[21., 54.]], &[[18., 50.], [50., 56.]]);
    assert_ink(&line("round"), &[[16., 50.]], &[[15.5, 54.5]]);
    assert_ink(&line("square"), &[[15.5, 54.5]], &[[14., 50.]]);
    let peak = |join| format!("<path d='M35 80L50 40L65 80' stroke-linejoin='{join}' {LINE}/>");
    assert_ink(&peak("miter"), &[[50., 28.]], &[[50., 24.]]);
    assert_ink(&peak("bevel"), &[[50., 39.]], &[[50., 36.]]);
}

#[test]
fn a_long_stroke_has_all_its_joins_and_caps() {
    let teeth = "l2 -20l2 20".repeat(20);
    let saw = format!("<path d='M10 60{teeth}' fill='none' stroke='blue' stroke-miterlimit='20'/>");
    let tips: Vec<_> = (0..20).map(|tooth| [12. + 4. * tooth as f32, 37.]).collect();
    assert_ink(&saw, &tips, &[[14., 37.], [50., 70.]]);
}

#[test]
fn dashes_count_with_their_gaps() {
    assert_ink(&format!("<path d='M0 50H90' stroke-dasharray='9 30' {LINE}/>"), &[[25., 50.]], &[]);
}

#[test]
fn transforms_stretch_strokes() {
    let line = format!("<g transform='scale(1 3)'><path d='M0 15H90' {LINE}/></g>");
    assert_ink(&line, &[[50., 31.]], &[[50., 29.]]);
    let fixed = "<path d='M0 500H900' transform='scale(.1)' vector-effect='non-scaling-stroke'";
    assert_ink(&format!("{fixed} {LINE}/>"), &[[50., 54.]], &[[50., 57.]]);
}

#[test]
fn markers_are_ink() {
    let arrow = "<marker id='m' overflow='visible'><circle r='9'/></marker>
        <path d='M10 50H60' stroke='blue' marker-end='url(#m)'/>";
    assert_ink(arrow, &[[60., 57.]], &[[30., 57.]]);
}

#[test]
fn a_filter_may_put_ink_anywhere_in_its_region() {
    let shadow = "<filter id='f' width='3'><feOffset dx='30'/></filter>
        <rect x='10' y='40' width='20' height='20' filter='url(#f)'/>";
    assert_ink(shadow, &[[50., 50.]], &[[75., 50.]]);
}

#[test]
fn a_hyperlink_is_drawn_with_its_paint_and_filter() {
    let link = "<filter id='f'><feOffset/></filter>
        <linearGradient id='g'><stop/></linearGradient>
        <a href='#f' fill='url(#g)' filter='url(#f)'><circle cx='50' cy='50' r='9'/></a>";
    assert_ink(link, &[[50., 50.]], &[[9., 9.]]);
}

#[test]
fn clips_take_ink_away() {
    let clipped = "<clipPath id='c'><circle r='20'/></clipPath>
        <g clip-path='url(#c)' transform='translate(50 50)'><rect width='50' height='50'/></g>";
    assert_ink(clipped, &[[60., 60.]], &[[68., 68.], [45., 45.]]);
    let window = "<svg x='10' y='10' width='30' height='30'><rect width='80' height='80'/></svg>";
    assert_ink(window, &[[35., 35.]], &[[45., 35.]]);
}

#[test]
fn text_and_images_take_their_boxes() {
    assert_ink(
        "<text x='40' y='50' font-size='10'>WW</text>",
        &[[58., 44.]],
        &[[20., 50.], [50., 70.]],
    );
    assert_ink("<text x='40' y='50' text-anchor='end'>WW</text>", &[[15., 44.]], &[[60., 50.]]);
    let lines =
        "<text font-size='6'><tspan x='9' y='9'>a</tspan><tspan x='9' y='80'>b</tspan></text>";
    assert_ink(lines, &[[11., 8.], [11., 79.]], &[[11., 40.]]);
    let bent = "<path id='p' d='M0 0' /><text><textPath href='#p'>anywhere</textPath></text>";
    assert_ink(bent, &[[90., 90.]], &[]);
    let image = "<image x='20' y='20' width='30' height='30' href='missing.png'/>";
    assert_ink(image, &[[45., 45.]], &[[55., 45.]]);
}

/// A text at 40, 20 in which `role` is Inkscape's.
fn inkscape_text(style: &str, inside: &str) -> String {
    let space = "xmlns:s='http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd'";
    let inside = inside.replace("role", "s:role");
    format!("<text {space} x='40' y='20' font-size='10' style='{style}'>{inside}</text>")
}

#[test]
fn text_whose_lines_have_no_stated_place_may_be_anywhere() {
    for (style, inside) in [
        ("white-space:pre", "M\nM"),
        ("white-space:pre-line", "<tspan x='40' y='20'>M\n</tspan><tspan>M</tspan>"),
        ("", "<tspan role='line'>M</tspan><tspan role='line'>M</tspan>"),
        ("inline-size:15px", "M M"),
        ("shape-inside:url(#frame)", "M M"),
    ] {
        assert_ink(&inkscape_text(style, inside), &[[44., 30.], [9., 90.]], &[]);
    }
}

#[test]
fn text_on_one_line_or_on_placed_lines_takes_only_its_boxes() {
    let placed =
        "<tspan role='line' x='40' y='20'>M\n</tspan><tspan role='line' x='40' y='32'>M</tspan>";
    for (style, inside) in [
        ("white-space:pre;inline-size:0", "M M\n"),
        ("white-space:normal", "M\nM"),
        ("", "<tspan role='line'>M</tspan>"),
        ("white-space:pre;inline-size:15px", placed),
        ("white-space:pre;shape-inside:url(#frame)", placed),
    ] {
        assert_ink(&inkscape_text(style, inside), &[[44., 16.]], &[[44., 60.]]);
    }
}

#[test]
fn outlined_text_takes_all_of_its_box() {
    let text = "<text id='t' x='30' y='50' font-size='20'>WW</text>";
    assert_ink(&format!("<g fill='none' stroke='blue'>{text}</g>"), &[[45., 44.]], &[[9., 9.]]);
    let clone = format!("<defs>{text}</defs><use href='#t' fill='none' stroke='blue'/>");
    assert_ink(&clone, &[[45., 44.]], &[[9., 90.]]);
}

#[test]
fn a_stroke_of_no_length_is_a_dot() {
    for dot in ["path d='M50 50z'", "path d='M50 50h0'", "line x1='50' y1='50' x2='50' y2='50'"] {
        assert_ink(
            &format!("<{dot} stroke-linecap='round' {LINE}/>"),
            &[[53., 50.]],
            &[[57., 50.]],
        );
    }
}

#[test]
fn clearance_is_measured_at_the_stated_size() {
    let body = "<path d='M0 0H9V9H0z' fill='red'/><path d='M10 0H19V9H10z'/><path d='M20 0H29V9H20z' fill='red'/>";
    let file = svg(body)
        .replace(r#"width="100" height="100""#, "width='50mm' height='50mm' viewBox='0 0 100 100'");
    let count = |mm| sort_file(&file, SortOptions::new().clearance_mm(mm)).plan().len();
    assert_eq!([0.0, 0.45, 0.55, f64::NAN].map(count), [2, 2, 3, 2]);
}
