//! Layers for plotters.

use super::*;
use crate::artwork::tests::said;
use crate::svg::source::INKSCAPE;

fn layered(body: &str) -> Sorted {
    sort_file(&svg(body), SortOptions::new().layers(true))
}

/// The id and label of each group that a plotter program would take for a layer.
fn layers(sorted: &Sorted) -> Vec<String> {
    let document = oracle::parse(text(sorted));
    let groups = document.descendants().filter(|node| {
        let is_marked = node.has_attribute("id") || node.has_attribute((INKSCAPE, "groupmode"));
        node.has_tag_name("g") && (is_marked || node.parent() == Some(document.root_element()))
    });
    let name = |group: roxmltree::Node| {
        [group.attribute("id"), group.attribute((INKSCAPE, "label"))]
            .map(Option::unwrap_or_default)
            .join(": ")
    };
    groups.map(name).collect()
}

fn layer(label: &str, inside: &str) -> String {
    format!("<g id='old {label}' inkscape:groupmode='layer' inkscape:label='{label}'>{inside}</g>")
}

#[test]
fn each_pickup_is_a_numbered_layer_with_no_layer_inside() {
    let body = layer("7", &row(0, "red red #123456")) + &layer("3", &row(3, "red #123456 #123456"));
    let sorted = layered(&body);
    assert_eq!(layers(&sorted), ["layer01: 01 red", "layer02: 02 #123456"]);
    assert_eq!(text(&sorted).matches("inkscape:label='7'").count(), 2);
}

#[test]
fn a_pen_is_the_stroke_or_else_the_fill_and_nothing_is_split() {
    let body = square(0, "fill='red' stroke='blue'")
        + &row(1, "lime")
        + &square(2, "fill='gold' stroke='blue'");
    let sorted = layered(&body);
    assert_eq!((sorted.before(), sorted.splits()), (3, 0));
    assert_eq!(colors(&sorted), ["#0000ff", "#00ff00"]);
}

#[test]
fn a_marker_takes_no_pen() {
    for attributes in ["", "transform='scale(2)'"] {
        let marker = "<marker id='m'><circle r='3' fill='red'/></marker>";
        let arrow = format!("<path d='M9 9H30' stroke='blue' marker-end='url(#m)' {attributes}/>");
        assert_eq!(colors(&layered(&format!("{marker}{arrow}"))), ["#0000ff"]);
    }
}

#[test]
fn layers_are_written_even_if_the_order_stays_and_only_once() {
    let file = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\n  <path d='M0 0H9' stroke='red'/>\n</svg>";
    let once = sort_file(file, SortOptions::new().layers(true));
    assert_eq!(layers(&once), ["layer01: 01 red"]);
    assert_eq!(text(&sort_file(text(&once), SortOptions::new().layers(true))), text(&once));
}

#[test]
fn a_layer_of_notes_stays_outermost_and_keeps_its_number() {
    let sorted = layered(&(layer("%1 notes", &row(0, "lime")) + &row(1, "red blue blue red red")));
    assert_eq!(layers(&sorted), ["old %1 notes: %1 notes", "layer02: 02 blue", "layer03: 03 red"]);
}

#[test]
fn a_layer_of_notes_with_no_number_is_not_merged_with_a_new_one() {
    let notes = layer("% notes", &row(0, "lime"));
    let sorted = layered(&(notes.clone() + &row(1, "red blue")));
    assert_eq!(layers(&sorted)[1..], ["layer02: 02 red", "layer03: 03 blue"]);
    assert_notes(&sorted, "vpype");
    assert_eq!(layers(&layered(&(row(1, "red blue") + &notes)))[1], "layer02: 02 blue");
}

#[test]
fn axidraw_settings_stay_with_their_shapes() {
    let body = layer("1+h30+S15+D500 brush", &row(0, "red blue"))
        + &layer("2+H60", &(layer("+H9", &row(2, "red")) + &row(3, "red")))
        + &layer("+D500+S15+H30", &row(4, "red"))
        + &layer("5 +H1", &row(5, "blue"));
    let once = layered(&body);
    assert_eq!(once.plan().len(), 2);
    let expected = [
        "layer01: 01+H30+S15+D500 red",
        "layer01-2: 01+H60 red",
        "layer02: 02+H30+S15+D500 blue",
        "layer02-2: 02 blue",
    ];
    assert_eq!(layers(&once), expected);
    assert_eq!(text(&sort_file(text(&once), SortOptions::new().layers(true))), text(&once));
}

#[test]
fn nothing_passes_a_pause() {
    let expected =
        ["layer01: 01 blue", "layer02: 02 red", "layer02-2: !02 red", "layer03: 03 blue"];
    let (before, after) = (layer("1", &row(0, "red blue")), row(2, "blue blue red"));
    let (mut sorted, empty) =
        (layers(&layered(&(before.clone() + &layer("!2", &after)))), layer("!", ""));
    let swapped =
        expected.map(|text| text.replace("red", "*").replace("blue", "red").replace('*', "blue"));
    assert!(sorted == expected || sorted == swapped, "{sorted:?}");
    sorted = layers(&layered(&[before, empty, after].concat()));
    assert_eq!((sorted.len(), &sorted[2][..]), (5, "old !: !"), "{sorted:?}");
    assert_eq!(sorted.concat().matches(": !").count(), 1, "{sorted:?}");
}

#[test]
fn an_empty_layer_that_waits_stays_where_it_is() {
    let unseen = "<path d='M0 50H9' stroke='red' visibility='hidden'/>";
    for wait in [layer("!", ""), layer("+D9000 dry", ""), layer("! remove paper", unseen)] {
        for wrapped in [false, true] {
            let body = layer("a", &row(0, "red blue red")) + &wait;
            let found = layers(&layered(&if wrapped { format!("<g>{body}</g>") } else { body }));
            assert!(found.len() >= 3 && found[found.len() - 1].starts_with("old "), "{found:?}");
        }
        let between = [row(0, "red blue"), wait, row(3, "red blue")].concat();
        assert_eq!(layered(&between).plan().len(), 3);
    }
}

#[test]
fn named_layers_of_one_color_and_different_widths_are_different_pens() {
    let pen = |label: &str, y: u32, color: &str, width: &str| {
        let line =
            format!("<path d='M0 {y}H9' fill='none' stroke='{color}' stroke-width='{width}'/>");
        layer(label, &line).replace(&format!("id='old {label}'"), "")
    };
    let plot = |labels: [&str; 2], widths: [&str; 2]| {
        let [first, last] =
            [0, 1].map(|at| pen(labels[at], 10 + 60 * at as u32, "black", widths[at]));
        layered(&(first + &pen("red", 40, "red", "1") + &last))
    };
    let three = plot(["fine", "bold"], ["0.2mm", "2mm"]);
    assert_eq!(
        layers(&three),
        ["layer01: 01 black 0.2mm", "layer02: 02 red", "layer03: 03 black 2mm"]
    );
    assert!(three.is_optimal());
    assert_eq!(text(&sort_file(text(&three), SortOptions::new().layers(true))), text(&three));
    assert_eq!(plot(["fine", "fine again"], ["0.2mm", "0.756"]).plan().len(), 2);
    assert_eq!(plot(["", ""], ["0.2mm", "2mm"]).plan().len(), 2);

    let one_layer = layer("all", &(pen("", 10, "black", "1") + &pen("", 40, "black", "5")));
    assert_eq!(colors(&layered(&one_layer)), ["#000000"]);
}

#[test]
fn ink_is_what_a_plotter_draws() {
    let has_ink = |shape: &str| has_ink_with(shape, [70., 50.], SortOptions::new().layers(true));
    let line = |attributes| format!("<path d='M10 50H90' fill='none' stroke='blue' {attributes}/>");
    let clip = "<clipPath id='c'><rect width='30' height='99'/></clipPath>";
    assert!(has_ink(&(line("clip-path='url(#c)'") + clip)));
    for unseen in ["stroke-width='0'", "stroke-opacity='0'", "opacity='0'"] {
        assert!(
            has_ink(&line(unseen)) && colors(&layered(&line(unseen))) == ["#0000ff"],
            "{unseen}"
        );
    }
}

#[test]
fn a_group_keeps_its_id_only_if_something_refers_to_it() {
    let group = format!("<g id='logo'>{}</g>{}", row(0, "red"), row(2, "blue red"));
    let options = SortOptions::new().layers(true).keep("logo");
    let kept = sort(svg(&group).as_bytes(), &options, &Options::new()).unwrap();
    assert!(!text(&kept).contains("logo"));
    for user in [
        "<script>draw('logo')</script>",
        "<a href='#logo'/>",
        "<path d='M0 90H9' stroke='red' inkscape:connection-end='#logo'/>",
    ] {
        let sorted = layered(&(group.clone() + user));
        assert!(text(&sorted).contains("id='logo'"), "{user}");
        assert!(said(&sorted).contains("saxi"), "{user}");
    }
    let parted = layered(&format!("<g id='logo'>{}</g><a href='#logo'/>", row(0, "red blue")));
    assert_eq!(text(&parted).matches("id='logo'").count(), 1);
}

#[test]
fn the_report_names_what_layers_cannot_keep() {
    let clone = square(0, "id='x'") + "<use href='#x' x='20'/>";
    assert_notes(&layered(&clone), "saxi plots no clones");
    assert_notes(&layered(&(row(0, "red") + &square(1, "fill='none'"))), "no stroke and no fill");
    let two = layer("+H1", &row(0, "red")) + &layer("+H2", &row(1, "red"));
    let whole = layered(&format!("<g opacity='.5'>{two}</g>{}", row(3, "blue")));
    assert_notes(&whole, "left with its own layers");
    assert!(text(&whole).contains(&two) && !text(&whole).contains("01 red"));
    let mixed = layered(&format!("<g opacity='.5'>{}</g>{}", row(0, "red blue"), row(2, "red")));
    assert_notes(&mixed, "it needs several pens");
    assert_notes(&mixed, "ungroup or unlink it");
    assert_eq!(colors(&mixed), ["#ff0000 and #0000ff in piece 1", "#ff0000"]);
    assert_eq!(layers(&mixed), ["layer01: 01 red and blue in piece 1", "layer02: 02 red"]);
}

#[test]
fn a_plain_sort_that_shuffles_numbered_layers_points_to_layers() {
    let warns = |labels: [&str; 2], fills: [&str; 2]| {
        let body = layer(labels[0], &row(0, fills[0])) + &layer(labels[1], &row(5, fills[1]));
        let sorted = sorted(&body);
        assert_eq!(sorted.plan().len(), 2);
        said(&sorted).contains("use --layers")
    };
    assert!(warns(["1 a", "2 b"], ["red blue", "red blue"]));
    assert!(!warns(["a", "b"], ["red blue", "red blue"]));
    assert!(!warns(["1 a", "2 b"], ["red", "red blue"]));
}

#[test]
fn the_report_says_when_layers_themselves_would_change_the_picture() {
    let file = svg(&format!("<style>svg > rect {{ stroke: lime }}</style>{}", row(0, "red blue")));
    let sorted = sort(file.as_bytes(), &SortOptions::new().layers(true), &Options::new()).unwrap();
    assert_eq!(text(&sorted), file);
    assert_notes(&sorted, "layers would change the picture in any order");
}

#[test]
fn nothing_passes_a_pause_without_layers_either() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Each shape's class is the number of pauses that come before it.
        let (mut body, mut pauses) = (String::new(), 0);
        for y in 0..5 {
            let has_pause = rng.usize(..3) == 0;
            pauses += usize::from(has_pause);
            let shape = |x| {
                let paint = ["red", "blue", "gold"][rng.usize(..3)];
                format!("<circle class='{pauses}' cx='{x}5' cy='{y}5' r='4' fill='{paint}'/>")
            };
            let shapes: String = (0..(seed + y) % 4).map(shape).collect();
            body += &layer(&format!("{}part{y}", if has_pause { "!" } else { "" }), &shapes);
        }
        let sorted = sorted(&body);
        let mut seen = 0;
        for node in oracle::parse(text(&sorted)).descendants() {
            let label = node.attribute((INKSCAPE, "label")).unwrap_or_default();
            seen += usize::from(label.starts_with('!'));
            let before = node.attribute("class").map(|count| count.parse().unwrap());
            assert!(before.is_none_or(|before: usize| before == seen), "{}", text(&sorted));
        }
        assert_eq!(seen, pauses, "{}", text(&sorted));
    }
}

#[test]
fn a_drawing_with_plotter_settings_is_not_split() {
    let shapes = square(0, "fill='red' stroke='blue'") + &square(2, "fill='red' stroke='blue'");
    assert_eq!(sorted(&layer("+H30", &shapes)).splits(), 0);
    assert!(sorted(&layer("art", &shapes)).splits() > 0);
}
