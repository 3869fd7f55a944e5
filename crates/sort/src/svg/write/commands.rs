//! Adds Ink/Stitch trims and stops to the source's text, and takes stops out of it.

use std::mem::take;
use std::ops::Range;

use crate::svg::edit::Edit;
use crate::svg::edit::span::{attributes_end, closing, locate, name};
use crate::svg::index::SvgIndex;
use crate::svg::source::Element;
use crate::svg::stitch::{Commands, INKSTITCH, has_parameters};

/// A file with parameters and no version is upgraded as a very old one, which alters its strokes.
/// This is the newest version that every Ink/Stitch from 3.2 reads without a warning.
const VERSION: u32 = 3;

pub(super) const TRIM: &str = "trim_after";
pub(super) const STOP: &str = "stop_after";

/// The prefix of Ink/Stitch's namespace at `node`, and a declaration of it unless there is one.
fn prefix(node: Element<'_>) -> (&str, String) {
    let is_free = node.lookup_namespace_uri(Some("inkstitch")).is_none();
    let new = if is_free { "inkstitch" } else { "inkstitch-sorted" };
    match node.lookup_prefix(INKSTITCH) {
        Some(prefix) => (prefix, String::new()),
        None => (new, format!(" xmlns:{new}=\"{INKSTITCH}\"")),
    }
}

/// Turns on these `parameters` of an object, such as `trim_after`.
pub(super) fn turn_on(object: Element, parameters: &[&str]) -> Vec<Edit> {
    let (prefix, mut declaration) = prefix(object);
    let end = attributes_end(object);
    let mut edits = Vec::new();
    for name in parameters {
        let set = locate(object, Some(INKSTITCH), name)
            .or_else(|| locate(object, None, &format!("embroider_{name}")));
        edits.push(match set {
            Some((_, value)) => (value, "True".to_owned()),
            None => (end..end, format!("{} {prefix}:{name}=\"True\"", take(&mut declaration))),
        });
    }
    edits
}

/// The metadata that a file needs with its first parameter, unless it has one already.
pub(super) fn version(index: &SvgIndex) -> Option<String> {
    let root = index.document.root_element();
    let (metadata, (prefix, declaration)) =
        (format!("{}metadata", name(root).trim_end_matches("svg")), prefix(root));
    let element = format!("{prefix}:inkstitch_svg_version");
    (!index.elements().any(has_parameters))
        .then(|| format!("<{metadata}><{element}{declaration}>{VERSION}</{element}></{metadata}>"))
}

/// The edits of the source that put a trim after each of the `objects`.
pub(in crate::svg) fn trim_edits(index: &SvgIndex, objects: &[Element]) -> Vec<Edit> {
    let mut edits: Vec<Edit> =
        objects.iter().flat_map(|&object| turn_on(object, &[TRIM])).collect();
    if let Some(metadata) = version(index).filter(|_| !objects.is_empty()) {
        let closing = closing(index.document.root_element()).start;
        edits.push((closing..closing, metadata));
    }
    edits
}

/// The text of the stops that go, in rising order.
pub(super) fn stops(commands: &Commands) -> Vec<Range<usize>> {
    let parameters = commands.unstopped.iter().flat_map(|&object| {
        [
            locate(object, Some(INKSTITCH), "stop_after"),
            locate(object, None, "embroider_stop_after"),
        ]
    });
    let symbols = commands.symbols.iter().map(|symbol| symbol.range());
    let mut ranges: Vec<_> = parameters.flatten().map(|(whole, _)| whole).chain(symbols).collect();
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup();
    ranges
}
