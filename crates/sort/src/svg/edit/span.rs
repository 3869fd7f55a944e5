//! Where an element and its parts stand in the source's text.

use std::ops::Range;

use crate::svg::source::Element;

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

fn source(node: Element<'_>) -> &str {
    node.document().input_text()
}

/// The element's name as it is written, with its prefix.
pub fn name(node: Element<'_>) -> &str {
    let text = &source(node)[node.range().start + 1..];
    text.split(|next| SPACE.contains(&next) || "/>".contains(next)).next().unwrap_or_default()
}

pub fn start_tag(node: Element) -> Range<usize> {
    let (text, start) = (source(node), node.range().start);
    let mut at = start;
    loop {
        at += text[at..].find(['>', '"', '\'']).expect("the XML was parsed");
        if text[at..].starts_with('>') {
            return start..at + 1;
        }
        at += 2 + text[at + 1..].find(&text[at..=at]).expect("the XML was parsed");
    }
}

/// Where a new attribute goes: after the last one, before any space and `>` or `/>`.
pub fn attributes_end(node: Element) -> usize {
    source(node)[..start_tag(node).end - 1].trim_end_matches('/').trim_end_matches(SPACE).len()
}

/// The range of an attribute, with the space before it, and that of its value.
pub fn locate(
    node: Element,
    space: Option<&str>,
    name: &str,
) -> Option<(Range<usize>, Range<usize>)> {
    let range =
        node.attributes().find(|found| found.name() == name && found.namespace() == space)?.range();
    let value = range.start + source(node)[range.clone()].find(['"', '\''])? + 1;
    let start = source(node)[..range.start].trim_end_matches(SPACE).len();
    Some((start..range.end, value..range.end - 1))
}

/// The end tag of an element that has one.
pub fn end_tag(node: Element) -> Range<usize> {
    let end = node.range().end;
    source(node)[..end].rfind("</").expect("it has an end tag")..end
}

/// The end tag, with the line break and indentation before it.
pub fn closing(node: Element) -> Range<usize> {
    let tag = end_tag(node);
    tag.start - last_break(&source(node)[..tag.start]).len()..tag.end
}

/// The line break and indentation before an element.
pub fn indentation(node: Element<'_>) -> &str {
    last_break(&source(node)[..node.range().start])
}

fn last_break(text: &str) -> &str {
    let space = &text[text.trim_end_matches(SPACE).len()..];
    &space[space.rfind("\r\n").or_else(|| space.rfind('\n')).unwrap_or(space.len())..]
}

/// Where the space and comments that belong to an element start.
pub fn start(node: Element) -> usize {
    match node.prev_sibling_element() {
        Some(previous) => end(previous),
        None => node.parent_element().map_or(0, |parent| start_tag(parent).end),
    }
}

/// Where an element ends, with a comment that closes its line.
pub fn end(node: Element) -> usize {
    let (text, end) = (source(node), node.range().end);
    let comment = text[end..].trim_start_matches([' ', '\t']).strip_prefix("<!--");
    let after = comment.and_then(|comment| Some(comment.split_once("-->")?.1));
    let closes_line = after.filter(|after| after.starts_with(['\r', '\n']));
    closes_line.map_or(end, |after| text.len() - after.len())
}
