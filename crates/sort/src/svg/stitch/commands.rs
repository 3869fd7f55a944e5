//! Adds Ink/Stitch trims and stops to the source's text, and takes stops out of it.

use std::collections::BTreeSet;
use std::mem::take;
use std::ops::Range;

use brushplan_core::Finding;

use super::Sewing;
use super::parameter::{INKSTITCH, has_parameters};
use crate::svg::edit::span::{closing, locate};
use crate::svg::edit::{Edit, append, name_like, prefix};
use crate::svg::index::SvgIndex;
use crate::svg::source::Element;

/// A file with parameters and no version is upgraded as a very old one, which alters its strokes.
/// This is the newest version that every Ink/Stitch from 3.2 reads without a warning.
const VERSION: u32 = 3;
const PREFIXES: [&str; 2] = ["inkstitch", "inkstitch-sorted"];
pub(crate) const TRIM: &str = "trim_after";
const STOP: &str = "stop_after";

/// The changes to a file's commands, and what to tell the user.
#[derive(Default)]
pub(crate) struct Commands {
    /// The places of the marks that get a trim after them.
    pub trims: BTreeSet<usize>,
    /// The places of the marks that get a stop after them.
    pub stops: BTreeSet<usize>,
    /// The text of the stops that go, in rising order.
    pub removed: Vec<Range<usize>>,
    pub notes: Vec<Finding>,
}

impl Commands {
    pub fn adds_any(&self) -> bool {
        !self.trims.is_empty() || !self.stops.is_empty()
    }

    /// The edits of an `object` that add the commands after its `mark`.
    pub fn after(&self, mark: usize, object: Element) -> Vec<Edit> {
        match (self.trims.contains(&mark), self.stops.contains(&mark)) {
            (true, true) => turn_on(object, &[TRIM, STOP]),
            (true, false) => turn_on(object, &[TRIM]),
            (false, true) => turn_on(object, &[STOP]),
            (false, false) => Vec::new(),
        }
    }
}

/// Turns on these `parameters` of an object.
pub(crate) fn turn_on(object: Element, parameters: &[&str]) -> Vec<Edit> {
    let (prefix, mut declaration) = prefix(object, INKSTITCH, PREFIXES);
    let edit = |name: &&str| match stated(object, name).next() {
        Some((_, value)) => (value, "True".to_owned()),
        None => append(object, format!("{} {prefix}:{name}=\"True\"", take(&mut declaration))),
    };
    parameters.iter().map(edit).collect()
}

/// Adds the metadata that a file needs with its first parameter, unless it has one already.
pub(crate) fn version(index: &SvgIndex) -> Option<Edit> {
    let root = index.document.root_element();
    let (prefix, declaration) = prefix(root, INKSTITCH, PREFIXES);
    let (metadata, end) = (name_like(root, "metadata"), closing(root).start);
    let element = format!("{prefix}:inkstitch_svg_version");
    let text = format!("<{metadata}><{element}{declaration}>{VERSION}</{element}></{metadata}>");
    (!index.elements().any(has_parameters)).then_some((end..end, text))
}

/// The attribute and the value of a parameter, under its present name and then its old one.
fn stated(object: Element, name: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let old = locate(object, None, &format!("embroider_{name}"));
    locate(object, Some(INKSTITCH), name).into_iter().chain(old)
}

impl Sewing<'_> {
    /// The text of the parameters and the symbols that make the machine stop after an `object`.
    pub(super) fn text_of_stops(&self, object: Element) -> Vec<Range<usize>> {
        let mut ranges: Vec<_> = stated(object, STOP).map(|(whole, _)| whole).collect();
        for command in self.commands[object].iter().filter(|command| command.name == "stop") {
            match command.group() {
                Some(group) => ranges.push(group.range()),
                None => ranges.extend([command.symbol.range(), command.connector.range()]),
            }
        }
        ranges
    }
}
