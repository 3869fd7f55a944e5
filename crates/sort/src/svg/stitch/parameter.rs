//! Ink/Stitch's parameters, as files of any age spell them.

use crate::svg::index::SvgIndex;
use crate::svg::source::Element;

pub(super) const INKSTITCH: &str = "http://inkstitch.org/namespace";
/// Larger numbers are no lengths that a machine could sew.
const LARGEST: f64 = 1e6;

/// A parameter, under its present name or the one before namespaces. An empty one is not set.
pub(super) fn parameter<'a>(node: Element<'a>, name: &str) -> Option<&'a str> {
    let is_it = |found: &roxmltree::Attribute| match found.namespace() {
        Some(space) => space == INKSTITCH && found.name() == name,
        None => found.name().strip_prefix("embroider_") == Some(name),
    };
    Some(node.attributes().find(is_it)?.value().trim()).filter(|value| !value.is_empty())
}

pub(super) fn is_on(node: Element, name: &str) -> bool {
    let words = ["true", "t", "yes", "y", "1"];
    parameter(node, name)
        .is_some_and(|value| words.iter().any(|word| word.eq_ignore_ascii_case(value)))
}

/// The numbers of a parameter. Many take one for both sides or ends, or one for each.
pub(super) fn numbers<'a>(node: Element<'a>, name: &str) -> impl Iterator<Item = f64> + use<'a> {
    let values = parameter(node, name).unwrap_or_default().split([' ', ',']);
    let numbers = values.filter_map(|value| value.parse::<f64>().ok());
    numbers.filter(|number| !number.is_nan()).map(|number| number.clamp(-LARGEST, LARGEST))
}

/// Whether a line is sewn there and back, and so ends at its start.
pub(super) fn is_repeated_evenly(node: Element) -> bool {
    numbers(node, "repeats").next().is_some_and(|count| count > 0.0 && count % 2.0 == 0.0)
}

/// Whether an element is a setting of Ink/Stitch or has a parameter.
pub(crate) fn has_parameters(node: Element) -> bool {
    node.tag_name().namespace() == Some(INKSTITCH)
        || node.attributes().any(|found| {
            found.namespace() == Some(INKSTITCH) || found.name().starts_with("embroider_")
        })
}

/// A setting of the whole file.
pub(super) fn setting<T: std::str::FromStr>(index: &SvgIndex, name: &str) -> Option<T> {
    let node = index.elements().find(|node| node.has_tag_name((INKSTITCH, name)))?;
    node.text()?.trim().parse().ok()
}

/// The version by which Ink/Stitch reads the parameters. A file with none is read as a new one.
pub(super) fn version(index: &SvgIndex) -> u32 {
    let unstated = || if index.elements().any(has_parameters) { 0 } else { u32::MAX };
    setting(index, "inkstitch_svg_version").unwrap_or_else(unstated)
}
