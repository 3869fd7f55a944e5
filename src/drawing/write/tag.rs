//! Copies an element's own text, with small changes to its start tag.

use std::ops::Range;

use hashbrown::HashMap;

use crate::drawing::coat::Part;
use crate::drawing::source::{Element, Ids};

/// Text to put in place of a range of the source.
pub(super) type Edit = (Range<usize>, String);

/// The element's name as it is written, with its prefix.
pub(super) fn name(node: Element<'_>) -> &str {
    let text = &node.document().input_text()[node.range().start + 1..];
    text.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default()
}

/// Where a new attribute goes: after the last one, before any space and `>` or `/>`.
pub(super) fn attributes_end(node: Element) -> usize {
    let tag = &node.document().input_text()[..start_tag(node).end - 1];
    tag.trim_end_matches('/').trim_end().len()
}

pub(super) fn start_tag(node: Element) -> Range<usize> {
    let (text, start) = (node.document().input_text(), node.range().start);
    let mut at = start;
    while let Some(found) = text[at..].find(['>', '"', '\'']).map(|found| at + found) {
        if text[found..].starts_with('>') {
            return start..found + 1;
        }
        at = found + 2 + text[found + 1..].find(&text[found..=found]).expect("the XML was parsed");
    }
    unreachable!("the XML was parsed")
}

/// Where the end tag of an element with children starts.
pub(super) fn content_end(node: Element) -> usize {
    node.document().input_text()[..node.range().end].rfind("</").expect("it has children")
}

/// The range of an attribute, with the space before it, and that of its value.
pub(super) fn locate(
    node: Element,
    space: Option<&str>,
    name: &str,
) -> Option<(Range<usize>, Range<usize>)> {
    let text = node.document().input_text();
    let range =
        node.attributes().find(|found| found.name() == name && found.namespace() == space)?.range();
    let value = range.start + text[range.clone()].find(['"', '\''])? + 1;
    Some((text[..range.start].trim_end().len()..range.end, value..range.end - 1))
}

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

/// Hands out ids that the drawing does not have.
pub(super) struct NewIds<'s, 'a> {
    taken: &'s Ids<'a>,
    /// For each id handed out or asked for, the last number tried after it.
    tried: HashMap<String, usize>,
}

impl<'s, 'a> NewIds<'s, 'a> {
    pub fn beside(taken: &'s Ids<'a>) -> Self {
        Self { taken, tried: HashMap::new() }
    }

    /// What to put after `stem` to make a new id: nothing if it is new itself, else a number.
    /// `is_given_up` says that the element with the id `stem` will lose it.
    pub fn suffix(&mut self, stem: &str, is_given_up: bool) -> String {
        let is_new = |ids: &Self, id: &str| {
            (is_given_up && id == stem || !ids.taken.contains_key(id))
                && !ids.tried.contains_key(id)
        };
        let (mut number, mut suffix) = (self.tried.get(stem).copied().unwrap_or(1), String::new());
        while !is_new(self, &format!("{stem}{suffix}")) {
            number += 1;
            suffix = format!("-{number}");
        }
        self.tried.extend([(format!("{stem}{suffix}"), 1), (stem.to_owned(), number)]);
        suffix
    }
}
