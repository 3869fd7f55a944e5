//! Small questions about SVG elements.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;
use roxmltree::{Document, Node};

const SVG: &str = "http://www.w3.org/2000/svg";
pub(crate) const XLINK: &str = "http://www.w3.org/1999/xlink";
pub(crate) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
pub(crate) const CONNECTOR_ENDS: [&str; 2] = ["connection-start", "connection-end"];

/// A node whose document and text are borrowed for equally long.
pub(crate) type Element<'a> = Node<'a, 'a>;

/// The name of an SVG element, and "" for anything else.
pub(crate) fn tag(node: Element<'_>) -> &str {
    let name = node.tag_name();
    if matches!(name.namespace(), None | Some(SVG)) { name.name() } else { "" }
}

/// An attribute without a namespace.
pub(crate) fn attribute<'a>(node: Element<'a>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|found| found.name() == name && found.namespace().is_none())
        .map(|found| found.value())
}

pub(crate) fn href(node: Element<'_>) -> Option<&str> {
    attribute(node, "href").or_else(|| node.attribute((XLINK, "href"))).map(str::trim)
}

/// The id that an element links to, if it is in this file.
pub(crate) fn link(node: Element<'_>) -> Option<&str> {
    href(node)?.strip_prefix('#')
}

/// The id of the element at one of the [`CONNECTOR_ENDS`] of an Inkscape connector.
pub(crate) fn connected_id<'a>(node: Element<'a>, end: &str) -> Option<&'a str> {
    node.attribute((INKSCAPE, end))?.strip_prefix('#')
}

/// The id in a value such as `url(#id)`.
pub(crate) fn url(value: &str) -> Option<&str> {
    let inside = value.split_once("url(")?.1.split(')').next()?;
    inside.trim_matches([' ', '"', '\'']).strip_prefix('#')
}

pub(crate) fn is_shape(node: Element) -> bool {
    matches!(tag(node), "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon")
}

/// Whether an element draws its children in place.
pub(crate) fn is_group(node: Element) -> bool {
    matches!(tag(node), "g" | "a" | "svg" | "switch")
}

/// Whether an element is drawn where it stands, unless it is hidden.
pub(crate) fn is_graphic(node: Element) -> bool {
    is_shape(node)
        || is_group(node)
        || matches!(tag(node), "use" | "text" | "flowRoot" | "image" | "foreignObject")
}

pub(crate) fn is_layer(node: Element) -> bool {
    node.attribute((INKSCAPE, "groupmode")) == Some("layer")
}

pub(crate) fn label(node: Element<'_>) -> &str {
    node.attribute((INKSCAPE, "label")).unwrap_or_default().trim_start()
}

/// Whether this is a layer that AxiDraw never plots.
pub(crate) fn is_notes_layer(node: Element) -> bool {
    is_layer(node) && label(node).starts_with('%') && !node.ancestors().skip(1).any(is_layer)
}

/// The line on which an element starts, from 1. This reads the text up to there.
pub(crate) fn line(node: Element) -> usize {
    node.document().text_pos_at(node.range().start).row as usize
}

pub(crate) fn children(node: Element<'_>) -> impl DoubleEndedIterator<Item = Element<'_>> {
    node.children().filter(Node::is_element)
}

/// The first element with each id.
pub(crate) type Ids<'a> = HashMap<&'a str, Element<'a>>;

pub(crate) fn ids<'a>(document: &'a Document<'a>) -> Ids<'a> {
    let named = document.descendants().filter_map(|node| Some((attribute(node, "id")?, node)));
    named.rev().collect()
}

/// The element that `node` shows, if it is a clone. A clone of something around it shows nothing.
pub(crate) fn original<'a>(node: Element<'a>, ids: &Ids<'a>) -> Option<Element<'a>> {
    let original = *ids.get(link(node).filter(|_| tag(node) == "use")?)?;
    node.ancestors().all(|holder| holder != original).then_some(original)
}

/// Whether `node` is drawn only by its clones, so that its style in place does not count.
pub(crate) fn is_template(node: Element) -> bool {
    let is_definition = |name: &&str| {
        matches!(*name, "defs" | "symbol" | "pattern" | "marker" | "mask" | "clipPath" | "filter")
            || name.ends_with("Gradient")
    };
    matches!(node.ancestors().map(tag).find(is_definition), Some("defs" | "symbol"))
}

/// A value for each node of one document.
pub(crate) struct PerNode<T>(Vec<T>);

impl<T: Clone + Default> PerNode<T> {
    pub fn new(document: &Document) -> Self {
        Self(vec![T::default(); document.descendants().len()])
    }
}

impl PerNode<bool> {
    /// Sets the flag of `node`, and says whether that is new.
    pub fn insert(&mut self, node: Element) -> bool {
        !std::mem::replace(&mut self[node], true)
    }
}

impl<T> Index<Element<'_>> for PerNode<T> {
    type Output = T;

    fn index(&self, node: Element) -> &T {
        &self.0[node.id().get_usize()]
    }
}

impl<T> IndexMut<Element<'_>> for PerNode<T> {
    fn index_mut(&mut self, node: Element) -> &mut T {
        &mut self.0[node.id().get_usize()]
    }
}
