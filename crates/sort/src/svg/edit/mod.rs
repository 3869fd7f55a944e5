//! The one editor of SVG text. It changes attributes and styles, and leaves all else as it stands.

pub(super) mod ids;
pub(super) mod span;

use std::ops::Range;

use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, attribute};
use crate::svg::style::syntax::declarations;
use span::{attributes_end, locate};

/// Text to put in place of a range of the source.
pub(super) type Edit = (Range<usize>, String);

/// A new value for a property of CSS.
#[derive(Clone)]
pub(super) struct Property {
    pub name: String,
    pub value: String,
    pub important: bool,
}

/// The text of `range` with `edits`, which lie inside it and apart.
pub(super) fn edited(source: &str, mut range: Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
    let mut text = String::with_capacity(range.len());
    for (replaced, new) in edits {
        text.extend([&source[range.start..replaced.start], &new]);
        range.start = replaced.end;
    }
    text + &source[range]
}

/// Whether the text of `node` stands in an entity, where other elements may share it.
pub(super) fn is_from_entity(node: Element) -> bool {
    node.range().start < node.document().root_element().range().start && node.is_element()
}

/// Sets an attribute. Only one without a namespace can be added.
pub(super) fn set_attribute(node: Element, space: Option<&str>, name: &str, value: &str) -> Edit {
    let Some((_, old)) = locate(node, space, name) else {
        let end = attributes_end(node);
        return (end..end, format!(" {name}=\"{}\"", escaped(value, '"')));
    };
    let quote = if node.document().input_text()[old.end..].starts_with('"') { '"' } else { '\'' };
    (old, escaped(value, quote))
}

pub(super) fn remove_attribute(node: Element, space: Option<&str>, name: &str) -> Option<Edit> {
    locate(node, space, name).map(|(whole, _)| (whole, String::new()))
}

/// The drawing's text with these properties and the `other_edits`, if there are any properties.
pub(super) fn restyled<'a, 's>(
    index: &SvgIndex,
    properties: impl Iterator<Item = (Element<'a>, &'s [Property])>,
    other_edits: Vec<Edit>,
) -> Option<String> {
    let (source, has_sheet) = (index.document.input_text(), index.styles.has_sheet());
    let changed = properties.filter(|(_, properties)| !properties.is_empty());
    let edits: Vec<_> = changed.flat_map(|(node, all)| set_style(node, all, has_sheet)).collect();
    (!edits.is_empty()).then(|| edited(source, 0..source.len(), [edits, other_edits].concat()))
}

/// Sets properties where the element states them. If the drawing `has_sheet`, only the `style`
/// attribute is sure to win.
pub(super) fn set_style(node: Element, properties: &[Property], has_sheet: bool) -> Vec<Edit> {
    let style = attribute(node, "style").unwrap_or_default();
    let stated = declarations(style);
    let (mut edits, mut in_style, mut added) = (Vec::new(), Vec::new(), String::new());
    for Property { name, value, important } in properties {
        let text = format!("{name}:{value}{}", if *important { " !important" } else { "" });
        let count = in_style.len();
        let own = stated.iter().filter(|found| found.name[..] == *name);
        in_style.extend(own.map(|found| (found.range.clone(), text.clone())));
        let is_stated = in_style.len() > count;
        let needs_style = has_sheet || name.starts_with("--");
        if !is_stated && needs_style {
            added += &(text + ";");
        }
        if attribute(node, name).is_some() || !is_stated && !needs_style {
            edits.push(set_attribute(node, None, name, value));
        }
    }
    if !added.is_empty() || !in_style.is_empty() {
        // What is added goes first, since the old text may end in an open comment or string.
        let style = added + &edited(style, 0..style.len(), in_style);
        edits.push(set_attribute(node, None, "style", &style));
    }
    edits
}

fn escaped(value: &str, quote: char) -> String {
    let entity = if quote == '"' { "&quot;" } else { "&apos;" };
    value.replace('&', "&amp;").replace('<', "&lt;").replace(quote, entity)
}
