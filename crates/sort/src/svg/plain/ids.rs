//! The ids that are added to the plain drawing.

use roxmltree::NodeId;

use crate::svg::index::SvgIndex;
use crate::svg::source::Element;

/// Starts the ids that we add. An element's id is this and its node's number.
pub(super) const ADDED_ID: char = '!';
/// A group whose ink only some programs draw.
pub(crate) const UNPAINTED: &str = "!unpainted";
/// Paints that stand in for an image or mesh, and for a color that cannot be worked out.
pub(crate) const OWN_COLOR: &str = "!own";
pub(crate) const UNKNOWN_COLOR: &str = "!unknown";
/// Starts the id of an element inside a clone or a `switch`, which is part of a larger owner.
pub(super) const PART_ID: &str = "!part";

/// The element of the source that an id in usvg's tree stands for.
pub(crate) fn source_of<'a>(index: &SvgIndex<'a>, id: &str) -> Option<Element<'a>> {
    index.document.get_node(NodeId::new(id.strip_prefix(ADDED_ID)?.parse().ok()?))
}

/// The element inside an owner that an id in usvg's tree stands for. Only text and strokes
/// that do not scale have such ids.
pub(crate) fn source_of_part<'a>(index: &SvgIndex<'a>, id: &str) -> Option<Element<'a>> {
    index.document.get_node(NodeId::new(id.strip_prefix(PART_ID)?.parse().ok()?))
}
