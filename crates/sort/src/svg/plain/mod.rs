//! Restates a drawing as plain SVG for usvg, which drops what it does not know.
//!
//! Styles are resolved into attributes. Text, images and unknown paints get stand-ins that cover
//! at least what they may, so no font or linked file is opened. Each element that draws is marked
//! with an id that leads back to the source.

mod copy;
mod expansion;
mod restate;
mod stand_in;
mod text;

use resvg::usvg;
use roxmltree::{Document, NodeId};

pub(super) use stand_in::is_unseen_outline;

use super::DrawingError;
use super::index::SvgIndex;
use super::source::{Element, Limit};

/// Starts the ids that we add. An element's mark is this and its node's number.
const MARK: char = '!';
/// A group whose ink only some programs draw.
pub(super) const UNPAINTED: &str = "!unpainted";
/// Paints that stand in for an image or mesh, and for a color that cannot be worked out.
pub(super) const OWN_COLOR: &str = "!own";
pub(super) const UNKNOWN_COLOR: &str = "!unknown";
/// Starts the mark of an element inside a clone or a `switch`, which is part of a larger owner.
const PART_MARK: &str = "!part";

/// The drawing as usvg understands it. If it `is_plotted`, a stroke of no width is a hairline.
pub(super) fn tree(index: &SvgIndex, is_plotted: bool) -> Result<usvg::Tree, DrawingError> {
    let text = restate::restate(index, is_plotted)?;
    let document = Document::parse(&text).map_err(unreadable)?;
    expansion::check(&document)?;
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href, ..usvg::Resolvers::default() };
    usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(explain)
}

/// The element of the source that an id in the [`tree`] marks.
pub(super) fn marked<'a>(index: &SvgIndex<'a>, id: &str) -> Option<Element<'a>> {
    index.document.get_node(NodeId::new(id.strip_prefix(MARK)?.parse().ok()?))
}

/// The element inside an owner that an id in the [`tree`] marks. Only text and strokes that do not
/// scale have such marks.
pub(super) fn marked_part<'a>(index: &SvgIndex<'a>, id: &str) -> Option<Element<'a>> {
    index.document.get_node(NodeId::new(id.strip_prefix(PART_MARK)?.parse().ok()?))
}

fn explain(error: usvg::Error) -> DrawingError {
    match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
            Limit::ELEMENTS.refusal()
        }
        usvg::Error::InvalidSize => DrawingError::malformed(
            None,
            "the drawing has no size; give <svg> a positive width and height",
        ),
        other => unreadable(other),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> DrawingError {
    DrawingError::malformed(None, format!("the drawing cannot be read: {cause}"))
}
