//! The one editor of SVG text. It changes attributes and styles, and leaves all else as it stands.

pub(super) mod ids;
pub(super) mod span;

use std::ops::Range;

use crate::svg::source::{Element, attribute};
use crate::svg::style::syntax::declarations;
use span::{attributes_end, locate, name, start_tag};

/// Text to put in place of a range of the source.
pub(super) type Edit = (Range<usize>, String);

/// A new value for a property of CSS.
#[derive(Clone)]
pub(super) struct NewStyle {
    pub name: String,
    pub value: String,
    pub important: bool,
}

/// The text of `range` with the `edits` in it. An edit inside text that another replaces is void.
pub(super) fn edited(source: &str, mut range: Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
    let mut text = String::with_capacity(range.len());
    for (replaced, new) in edits {
        if replaced.start >= range.start {
            text.extend([&source[range.start..replaced.start], &new]);
            range.start = replaced.end;
        }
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
        return append(node, format!(" {name}=\"{}\"", escaped(value, '"')));
    };
    let quote = if node.document().input_text()[old.end..].starts_with('"') { '"' } else { '\'' };
    (old, escaped(value, quote))
}

/// Puts `text` after the last attribute.
pub(super) fn append(node: Element, text: String) -> Edit {
    let end = attributes_end(node);
    (end..end, text)
}

/// The prefix of a namespace at `node`, and a declaration of it unless there is one. A new prefix
/// is the first of `names`, unless that is taken.
pub(super) fn prefix<'a>(node: Element<'a>, space: &str, names: [&'a str; 2]) -> (&'a str, String) {
    let new = if node.lookup_namespace_uri(Some(names[0])).is_none() { names[0] } else { names[1] };
    match node.lookup_prefix(space) {
        Some(prefix) => (prefix, String::new()),
        None => (new, format!(" xmlns:{new}=\"{space}\"")),
    }
}

/// The name of another kind of element, with the prefix that `node` has.
pub(super) fn name_like(node: Element, kind: &str) -> String {
    format!("{}{kind}", name(node).trim_end_matches(node.tag_name().name()))
}

/// Makes `node` another kind of element.
pub(super) fn set_kind(node: Element, kind: &str) -> Vec<Edit> {
    let mut starts = vec![node.range().start + "<".len()];
    if start_tag(node).end < node.range().end {
        starts.push(span::end_tag(node).start + "</".len());
    }
    starts.into_iter().map(|at| (at..at + name(node).len(), name_like(node, kind))).collect()
}

pub(super) fn remove_attribute(node: Element, space: Option<&str>, name: &str) -> Option<Edit> {
    locate(node, space, name).map(|(whole, _)| (whole, String::new()))
}

/// Sets properties where the element states them. If the drawing `has_sheet`, only the `style`
/// attribute is sure to win.
pub(super) fn set_style(node: Element, properties: &[NewStyle], has_sheet: bool) -> Vec<Edit> {
    let style = attribute(node, "style").unwrap_or_default();
    let stated = declarations(style);
    let (mut edits, mut in_style, mut added) = (Vec::new(), Vec::new(), String::new());
    for NewStyle { name, value, important } in properties {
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

pub(super) fn escaped(value: &str, quote: char) -> String {
    let entity = if quote == '"' { "&quot;" } else { "&apos;" };
    value.replace('&', "&amp;").replace('<', "&lt;").replace(quote, entity)
}
