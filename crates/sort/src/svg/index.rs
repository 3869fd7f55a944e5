//! What is known of a drawing from its XML alone.

use hashbrown::HashMap;
use roxmltree::Document;

use super::request::Result;
use super::source::{Element, Ids, attribute, children, ids, is_graphic, link, tag, url};
use super::style::Styles;

pub(super) struct SvgIndex<'a> {
    pub document: &'a Document<'a>,
    pub ids: Ids<'a>,
    pub styles: Styles<'a>,
    /// For each id, the elements that are drawn with it: its clones, or what it clips or paints.
    pub users: HashMap<&'a str, Vec<Element<'a>>>,
}

impl<'a> SvgIndex<'a> {
    pub fn of(document: &'a Document<'a>) -> Result<Self> {
        let ids = ids(document);
        let styles = Styles::of(document, &ids)?;
        let mut users: HashMap<_, Vec<_>> = HashMap::new();
        for node in document.descendants().filter(|&node| !tag(node).is_empty()) {
            // A hyperlink draws nothing of its target.
            let shown = link(node).filter(|_| tag(node) != "a");
            let used = styles.references(node).chain(shown);
            for (&id, _) in used.filter_map(|id| ids.get_key_value(id)) {
                users.entry(id).or_default().push(node);
            }
        }
        Ok(Self { document, ids, styles, users })
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Element<'a>> + use<'a> {
        self.document.descendants().filter(Element::is_element)
    }

    /// The element's id, if that leads to it and not to an earlier one.
    pub fn id(&self, node: Element<'a>) -> Option<&'a str> {
        attribute(node, "id").filter(|id| self.ids.get(id) == Some(&node))
    }

    pub fn users_of(&self, node: Element<'a>) -> &[Element<'a>] {
        self.id(node).and_then(|id| self.users.get(id)).map_or(&[], Vec::as_slice)
    }

    /// The `use` elements that show `node` itself.
    pub fn clones_of(&self, node: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        self.users_of(node).iter().copied().filter(|&user| tag(user) == "use")
    }

    /// Whether `node`, or a group around it, is drawn somewhere else too.
    pub fn is_reused(&self, node: Element<'a>) -> bool {
        node.ancestors().any(|outer| !self.users_of(outer).is_empty())
    }

    pub fn linked(&self, node: Element<'a>) -> Option<Element<'a>> {
        self.ids.get(link(node)?).copied()
    }

    /// The element that a property such as `clip-path` names.
    pub fn named_by(&self, node: Element<'a>, property: &str) -> Option<Element<'a>> {
        self.ids.get(url(self.styles.get(node, property)?)?).copied()
    }
}

/// Whether the children of `node` are drawn one after another, so that they can be reordered.
///
/// Illustrator wraps a drawing in a `switch` that every other program resolves to its one group.
pub(super) fn is_wrapper(node: Element) -> bool {
    match tag(node) {
        "switch" => {
            let mut offered = alternatives(node);
            offered
                .next()
                .is_some_and(|only| tag(only) == "g" && attribute(only, "systemLanguage").is_none())
                && offered.next().is_none()
        }
        other => matches!(other, "g" | "a" | "svg"),
    }
}

/// The children of a `switch` that need no extension.
pub(super) fn alternatives(switch: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    children(switch)
        .filter(|&child| is_graphic(child) && attribute(child, "requiredExtensions").is_none())
}
