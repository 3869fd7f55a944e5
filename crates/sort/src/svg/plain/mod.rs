//! Restates a drawing as plain SVG for usvg, which drops what it does not know.
//!
//! Styles are resolved into attributes. Text, images and unknown paints get stand-ins that cover
//! at least what they may, so no font or linked file is opened. Each element that draws gets
//! an id that leads back to the source.

mod copy;
mod expansion;
pub(super) mod ids;
mod restate;
mod stand_in;
mod text;

use resvg::usvg;
use roxmltree::Document;

pub(super) use restate::SLOW_FILTERS;
pub(super) use stand_in::is_unseen_outline;
pub(super) use text::spans;

use super::index::SvgIndex;
use super::request::Result;
use super::source::{Limit, parse};
use crate::artwork::DrawingError;

/// The drawing as usvg understands it. If it `is_plotted`, a stroke of no width is a hairline.
pub(super) fn tree(index: &SvgIndex, is_plotted: bool) -> Result<usvg::Tree> {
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

/// The same for the `text` of a drawing that has been edited.
pub(super) fn tree_of(text: &str, is_plotted: bool) -> Result<usvg::Tree> {
    tree(&SvgIndex::of(&parse(text)?)?, is_plotted)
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
