//! Small changes to a start tag.

use std::ops::Range;

use super::span::{attributes_end, locate};
use crate::svg::coat::Part;
use crate::svg::source::Element;

/// Text to put in place of a range of the source.
pub(super) type Edit = (Range<usize>, String);

/// Turns one part of a shape off, in the way that the element states its styles.
pub(super) fn without(node: Element, part: Part, has_sheet: bool) -> Edit {
    let (property, end) = (part.property(), attributes_end(node));
    let Some((_, style)) = locate(node, None, "style") else {
        return match locate(node, None, property) {
            _ if has_sheet => (end..end, format!(" style=\"{property}:none\"")),
            Some((_, value)) => (value, "none".to_owned()),
            None => (end..end, format!(" {property}=\"none\"")),
        };
    };
    let (text, off) = (&node.document().input_text()[style.clone()], format!("{property}:none"));
    let is_it = |declaration: &str| {
        declaration.split(':').next().is_some_and(|name| name.trim() == property)
    };
    // Entities, quotes and comments can hide a semicolon, so there the new value is added last.
    if text.contains(['&', '"', '\'', '*']) || !text.split(';').any(is_it) {
        let is_closed =
            text.trim().is_empty() || text.trim_end().ends_with(';') && !text.contains('&');
        return (style.end..style.end, if is_closed { off } else { format!(";{off}") });
    }
    let declarations: Vec<&str> = text
        .split(';')
        .map(|declaration| if is_it(declaration) { &off } else { declaration })
        .collect();
    (style, declarations.join(";"))
}
