//! The extension in the real Inkscape. CI runs these tests, and they fail if it is missing.

use crate::{DOTS, Folder};

const APPLY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drawing/apply.sh");
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The drawing after Apply. `fields` are those of the dialog that the user has changed.
fn apply(folder: &Folder, drawing: &str, fields: &[(&str, &str)], actions: &str) -> String {
    let environment = r#"export HOME="$PWD" INKSCAPE_PROFILE_DIR="$PWD/profile""#;
    folder.run(&format!("{environment}; $B install-extension"), 0);
    let fields = fields.iter().map(|(name, value)| format!(" brushplan.sort.{name}='{value}'"));
    let fields: String = fields.collect();
    let preferences = format!("<inkscape version='1'><group id='extensions'{fields}/></inkscape>");
    folder.put("profile/preferences.xml", preferences);
    folder.put("in.svg", drawing);
    let run = format!("xvfb-run --auto-servernum sh '{APPLY}' in.svg out.svg '{actions}'");
    folder.run(&format!("{environment}; {run}"), 0);
    folder.get("out.svg")
}

/// The value of an attribute in each element that has it, in the file's order.
fn values(drawing: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(drawing).unwrap();
    let all = document.descendants().flat_map(|node| node.attributes());
    all.filter(|found| found.name() == attribute).map(|found| found.value().to_owned()).collect()
}

#[test]
#[ignore = "needs inkscape, xvfb, xauth and xdotool"]
fn apply_sorts_safely_with_the_dialog_as_it_opens() {
    let tag = apply(&Folder::new(), include_str!("../../examples/tag.svg"), &[], "");
    assert_eq!(values(&tag, "stroke"), ["blue", "red", "red"]);

    let design = DOTS.replace("id=\"a\"", "xmlns:i='http://inkstitch.org/namespace' i:angle='0'");
    let sorted = apply(&Folder::new(), &design, &[], "");
    assert_ne!(values(&sorted, "fill"), ["red", "blue", "red"]);
    assert_eq!(values(&sorted, "trim_after"), ["True"]);
}

#[test]
#[ignore = "needs inkscape, xvfb, xauth and xdotool"]
fn apply_takes_the_files_lists_and_numbers_of_the_dialog() {
    let folder = Folder::new();
    folder.put("my pens.csv", "name,color\nCherry,#c01030\nNavy,#102060\nLeaf,#108020\n");
    folder.put("costs.csv", "color,cost\nCherry,2\nNavy,5\n");
    let path = |name| folder.0.path().join(name).display().to_string();
    let fields = [
        ("layers", "1"),
        ("palette", &path("my pens.csv")),
        ("costs", &path("costs.csv")),
        ("skip", "white"),
        ("merge-colors", "2.5"),
        ("slots", "2"),
        ("loaded", "Navy, Cherry"),
        ("clearance", "0.25"),
    ];
    let drawing = DOTS.replace("</svg>", "<circle cx='45' cy='5' r='4' fill='white'/></svg>");
    let sorted = apply(&folder, &drawing, &fields, "");
    let document = roxmltree::Document::parse(&sorted).unwrap();
    let labels = document.descendants().filter_map(|node| node.attribute((INKSCAPE, "label")));
    let mut pens: Vec<_> = labels.filter_map(|label| label.split(' ').nth(1)).collect();
    pens.sort_unstable();
    assert_eq!(pens, ["Cherry", "Navy"], "{sorted}");
}

#[test]
#[ignore = "needs inkscape, xvfb, xauth and xdotool"]
fn apply_keeps_the_selection_whole() {
    let dot = |x, fill| format!("<circle cx='{x}' cy='5' r='4' fill='{fill}'/>");
    let group = [dot(5, "red"), dot(15, "blue"), dot(25, "red")].concat();
    let others = [dot(35, "blue"), dot(45, "red")].concat();
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='99' height='9'><g id='g'>{group}</g>{others}</svg>"
    );
    let sorted = apply(&Folder::new(), &drawing, &[("keep", "1")], "select-by-id:g;");
    let mut pickups = values(&sorted, "fill");
    pickups.dedup();
    assert_eq!(pickups.len(), 4, "{sorted}");
}
