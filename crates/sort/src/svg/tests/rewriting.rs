//! The result is the user's own file.

use super::*;

#[test]
fn text_is_moved_as_it_stands() {
    let before = r#"
  <metadata>mine</metadata>
  <g id="top" inkscape:label="A &amp; B" xmlns:my="urn:my" my:note='x>y'>
    <title>first</title>
    <!-- the sun -->
    <path id="sun" d="M 0,0 h 8.00 v8 z" fill="red"/>
    <rect id="sea" x="10" width="8" height="8" fill="blue"/> <!-- wet -->
    <rect id="off" display="none"/>
  </g>
  <rect id="top-2" x="20" width="8" height="8" fill="red"/>
  <rect id="sky" x="0" width="14" height="4" fill="blue"/>
  <rect id="ray" x="20" width="4" height="4" fill="red"/>
"#;
    let after = r#"
  <metadata>mine</metadata>
  <g id="top" inkscape:label="A &amp; B" xmlns:my="urn:my" my:note='x>y'>
    <title>first</title>
    <!-- the sun -->
    <path id="sun" d="M 0,0 h 8.00 v8 z" fill="red"/>
  </g>
  <rect id="top-2" x="20" width="8" height="8" fill="red"/>
  <rect id="ray" x="20" width="4" height="4" fill="red"/>
  <g id="top-3" inkscape:label="A &amp; B" xmlns:my="urn:my" my:note='x>y'>
    <rect id="sea" x="10" width="8" height="8" fill="blue"/> <!-- wet -->
    <rect id="off" display="none"/>
  </g>
  <rect id="sky" x="0" width="14" height="4" fill="blue"/>
"#;
    assert_eq!(text(&sorted(before)), svg(after));
}

#[test]
fn a_split_turns_a_part_off_in_the_way_that_the_shape_is_styled() {
    for (whole, fill, stroke) in [
        (
            "style='fill:red; stroke:blue'",
            "style='fill:red; stroke:none'",
            "style='fill:none; stroke:blue'",
        ),
        ("fill='red' stroke='blue'", "fill='red' stroke='none'", "fill='none' stroke='blue'"),
        ("stroke='blue'", "stroke='none'", r#"stroke='blue' fill="none""#),
    ] {
        let shapes = [0, 1].map(|place| square(place, &format!("id='s{place}' {whole}"))).concat();
        let splitting = |split: usize| {
            let shapes = [
                square(split, &format!("id='s{split}' {fill}")),
                square(1 - split, &format!("id='s{}' {whole}", 1 - split)),
                square(split, &format!("id='s{split}-stroke' {stroke}")),
            ];
            svg(&shapes.concat())
        };
        let found = text(&sorted(&shapes)).to_owned();
        assert!([0, 1].map(splitting).contains(&found), "{found}");
    }
}

#[test]
fn the_fewest_shapes_move() {
    let named = |fills: &str| -> String {
        let fills = fills.split(' ').enumerate();
        fills.map(|(at, fill)| square(at, &format!("id='{at}' fill='{fill}'"))).collect()
    };
    let order = |fills| tasks(&sorted(&named(fills))).concat().replace(":fill", "");
    assert_eq!(order("red blue blue blue red red red red"), "12304567");
    assert_eq!(order("red red red blue blue lime red"), "0126345");
}

#[test]
fn prefixed_elements_and_entities_last() {
    let file = r#"<!DOCTYPE s:svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY both "fill:red;stroke:blue;">
<!ENTITY dot "<s:circle cx='50' cy='50' r='3' fill='blue'/><s:circle cx='60' cy='50' r='3' fill='red'/>">]>
<s:svg xmlns:s="&ns;" width="100" height="100"><s:rect width="5" height="5" style="&both;"/>
<s:g>&dot;</s:g><s:rect x="10" width="5" height="5" style="&both;"/></s:svg>"#;
    let sorted = sort_file(file, SortOptions::new());
    assert_eq!((sorted.before(), sorted.plan().len()), (4, 3));
    let sorted = sort_file(&file.replace("&dot;", ""), SortOptions::new());
    assert_eq!((sorted.plan().len(), text(&sorted).matches("&both;").count()), (2, 1));
}
