//! Judges a sorted drawing with resvg and an XML parser alone. The fuzz targets use it too.

use std::collections::HashSet;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;
use roxmltree::{Document, ParsingOptions};

/// Every drawing is stretched to a square of this many pixels.
const SIDE: usize = 400;

pub fn parse(svg: &str) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(svg, options).expect(svg)
}

fn render(svg: &str) -> Vec<[u8; 4]> {
    let (options, resolvers) = (usvg::Options::default(), usvg::Resolvers::default());
    let tree = usvg::Tree::from_xmltree(&parse(svg), &options, &resolvers).expect(svg);
    let [across, down] = [tree.size().width(), tree.size().height()].map(|side| SIDE as f32 / side);
    let mut pixmap = Pixmap::new(SIDE as u32, SIDE as u32).unwrap();
    pixmap.fill(Color::from_rgba8(128, 128, 128, 255));
    resvg::render(&tree, Transform::from_scale(across, down), &mut pixmap.as_mut());
    pixmap.data().as_chunks().0.to_vec()
}

/// Whether some pixels differ by more than swapping two shapes that touch can explain.
pub fn picture_differs(before: &str, after: &str) -> bool {
    let differ = |(a, b): ([u8; 4], [u8; 4])| (0..3).map(|at| a[at].abs_diff(b[at])).max().unwrap();
    let differences: Vec<u8> = render(before).into_iter().zip(render(after)).map(differ).collect();
    let is_patch = |corner: usize| {
        (0..9).all(|at| differences.get(corner + at / 3 * SIDE + at % 3).is_some_and(|&by| by > 4))
    };
    (0..differences.len()).any(|at| differences[at] > 128 || is_patch(at))
}

/// The ids of a drawing, which must be unique.
pub fn ids(svg: &str) -> HashSet<String> {
    let mut ids = HashSet::new();
    for id in parse(svg).descendants().filter_map(|node| node.attribute("id")) {
        assert!(ids.insert(id.to_owned()), "{id} is repeated in {svg}");
    }
    ids
}

/// Panics unless `after` has the picture, the comments and the ids of `before`. Groups inside
/// `layers` may lose their ids.
pub fn assert_faithful(before: &str, after: &str, layers: bool) {
    assert!(!picture_differs(before, after), "the picture changed:\n{before}\n{after}");
    let comments = |svg: &str| svg.matches("<!--").count();
    assert_eq!(comments(before), comments(after), "comments:\n{before}\n{after}");
    let kept = ids(after);
    for node in parse(before).descendants().filter(|node| !(layers && node.has_tag_name("g"))) {
        assert!(
            node.attribute("id").is_none_or(|id| kept.contains(id)),
            "{node:?} is lost: {after}"
        );
    }
}
