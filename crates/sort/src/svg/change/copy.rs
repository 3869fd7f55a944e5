//! Writes a drawing with some of its clones replaced by copies.

use std::str::FromStr;

use hashbrown::HashMap;
use svgtypes::{Length, LengthUnit, Transform};

use crate::svg::edit::ids::NewIds;
use crate::svg::edit::span::{attributes_end, name, start_tag};
use crate::svg::edit::{Edit, edited, is_from_entity, remove_attribute, set_attribute};
use crate::svg::index::SvgIndex;
use crate::svg::source::{
    Element, INKSCAPE, Limit, XLINK, attribute, children, is_graphic, is_layer, link, tag,
};
use crate::svg::style::original;

const CONNECTIONS: [&str; 2] = ["connection-start", "connection-end"];

/// Makes the copies.
pub(super) struct Copier<'a> {
    index: &'a SvgIndex<'a>,
    is_sewn: bool,
    /// For each id, the Ink/Stitch connectors that end there.
    connectors: HashMap<&'a str, Vec<Element<'a>>>,
}

/// One text that is being written.
struct Writing<'a> {
    ids: NewIds<'a>,
    /// The originals around the present place.
    open: Vec<Element<'a>>,
    bytes: usize,
}

impl<'a> Copier<'a> {
    pub fn new(index: &'a SvgIndex<'a>, is_sewn: bool) -> Self {
        let mut connectors: HashMap<_, Vec<_>> = HashMap::new();
        for node in index.elements() {
            connected_ids(node).for_each(|(_, id)| connectors.entry(id).or_default().push(node));
        }
        Self { index, is_sewn, connectors }
    }

    /// The original of `clone`, if a copy of it would be drawn and sewn like the clone.
    pub fn original(&self, clone: Element<'a>) -> Option<Element<'a>> {
        let original = original(clone, &self.index.ids)?;
        let connectors = |node| self.index.id(node).and_then(|id| self.connectors.get(id));
        let is_inside = |node: &Element| node.ancestors().any(|holder| holder == original);
        let can_be_copied = |node: Element<'a>| {
            !is_from_entity(node) && connectors(node).is_none_or(|all| all.iter().all(is_inside))
        };
        let is_possible = offset(clone).is_some()
            && !is_from_entity(clone)
            && connectors(clone).is_none()
            && tag(original) != "svg"
            && original.descendants().all(can_be_copied)
            && (!self.is_sewn || is_sewn_alike(clone, original));
        is_possible.then_some(original)
    }

    /// The drawing with copies in place of `clones`, unless that is too long.
    pub fn text(&self, clones: &[Element<'a>]) -> Option<String> {
        let source = self.index.document.input_text();
        let mut writing =
            Writing { ids: NewIds::beside(&self.index.ids), open: Vec::new(), bytes: 0 };
        let edits = clones
            .iter()
            .map(|&clone| Some((clone.range(), self.copy(clone, None, &mut writing)?)));
        Some(edited(source, 0..source.len(), edits.collect::<Option<_>>()?))
    }

    /// A group with the attributes of `clone` around a copy of its original. The group keeps the
    /// clone's id unless it is given a `new_id`.
    fn copy(
        &self,
        clone: Element<'a>,
        new_id: Option<&str>,
        writing: &mut Writing<'a>,
    ) -> Option<String> {
        let (source, original) = (self.index.document.input_text(), self.original(clone)?);
        let group = format!("{}g", name(clone).trim_end_matches("use"));
        let dropped = [
            (None, "x"),
            (None, "y"),
            (None, "width"),
            (None, "height"),
            (None, "href"),
            (Some(XLINK), "href"),
        ];
        let mut edits: Vec<_> = dropped
            .iter()
            .filter_map(|&(space, name)| remove_attribute(clone, space, name))
            .collect();
        edits.extend(new_id.map(|id| set_attribute(clone, None, "id", id)));
        let [x, y] = offset(clone)?;
        if [x, y] != [0.0; 2] {
            let transform = attribute(clone, "transform").unwrap_or_default();
            let transform = format!("{transform} translate({x} {y})");
            edits.push(set_attribute(clone, None, "transform", transform.trim_start()));
        }
        let attributes = edited(
            source,
            clone.range().start + 1 + name(clone).len()..attributes_end(clone),
            edits,
        );
        // A clone may hold a title or a description.
        let own: String =
            children(clone).filter(|&it| !is_graphic(it)).map(|it| &source[it.range()]).collect();

        let mut new_ids = HashMap::new();
        for id in original.descendants().filter_map(|node| attribute(node, "id")) {
            new_ids.insert(id, format!("{id}{}", writing.ids.suffix(id, |_| false)));
        }
        let mut edits = Vec::new();
        if tag(original) == "symbol" {
            edits.extend(self.symbol_as_group(clone, original));
        }
        writing.open.push(original);
        self.edit_inside(original, &new_ids, &mut edits, writing)?;
        writing.open.pop();
        let content = edited(source, original.range(), edits);
        writing.bytes += original.range().len() + attributes.len();
        Limit::BYTES.check(source.len() + writing.bytes).ok()?;
        Some(format!("<{group}{attributes}>{own}{content}</{group}>"))
    }

    /// Gives `node` and all in it their `new_ids`, and copies the clones among them too.
    fn edit_inside(
        &self,
        node: Element<'a>,
        new_ids: &HashMap<&str, String>,
        edits: &mut Vec<Edit>,
        writing: &mut Writing<'a>,
    ) -> Option<()> {
        let new_id = attribute(node, "id").and_then(|id| new_ids.get(id)).map(String::as_str);
        if self.original(node).is_some_and(|inner| !writing.open.contains(&inner)) {
            edits.push((node.range(), self.copy(node, new_id, writing)?));
            return Some(());
        }
        edits.extend(new_id.map(|id| set_attribute(node, None, "id", id)));
        edits
            .extend(remove_attribute(node, Some(INKSCAPE), "groupmode").filter(|_| is_layer(node)));
        for (end, id) in connected_ids(node) {
            edits.extend(
                new_ids
                    .get(id)
                    .map(|new| set_attribute(node, Some(INKSCAPE), end, &format!("#{new}"))),
            );
        }
        for child in children(node) {
            // The copy goes on using the original's definitions.
            if matches!(tag(child), "defs" | "style" | "script" | "metadata") {
                edits.push((child.range(), String::new()));
            } else {
                self.edit_inside(child, new_ids, edits, writing)?;
            }
        }
        Some(())
    }

    /// Makes a symbol a group, or an `svg` of the size of its `clone` if it is scaled to fit.
    fn symbol_as_group(&self, clone: Element<'a>, symbol: Element<'a>) -> Vec<Edit> {
        let (source, range) = (self.index.document.input_text(), symbol.range());
        let is_scaled = attribute(symbol, "viewBox").is_some();
        let new_name = if is_scaled { "svg" } else { "g" };
        let mut starts = vec![range.start + 1];
        if start_tag(symbol).end < range.end {
            starts.extend(source[..range.end].rfind("</").map(|end_tag| end_tag + 2));
        }
        let local_name =
            |start| start + name(symbol).len() - "symbol".len()..start + name(symbol).len();
        let mut edits: Vec<Edit> =
            starts.into_iter().map(|start| (local_name(start), new_name.into())).collect();
        for side in ["width", "height"].into_iter().filter(|_| is_scaled) {
            let size = attribute(clone, side).or(attribute(symbol, side)).unwrap_or("100%");
            edits.push(set_attribute(symbol, None, side, size));
        }
        edits
    }
}

/// The `x` and `y` of a clone, if a transform can express them.
fn offset(clone: Element) -> Option<[f64; 2]> {
    let [x, y] = ["x", "y"].map(|name| {
        let length = Length::from_str(attribute(clone, name).unwrap_or("0").trim()).ok()?;
        matches!(length.unit, LengthUnit::None | LengthUnit::Px).then_some(length.number)
    });
    Some([x?, y?])
}

fn connected_ids(node: Element<'_>) -> impl Iterator<Item = (&'static str, &str)> {
    let id = move |end| Some((end, node.attribute((INKSCAPE, end))?.strip_prefix('#')?));
    CONNECTIONS.into_iter().filter_map(id)
}

/// Ink/Stitch turns the angle of a fill with its clone but not with a group, reads parameters and
/// commands on a clone, and does not scale a nested `svg`.
fn is_sewn_alike(clone: Element, original: Element) -> bool {
    let is_upright = |node: Element| {
        let transform = Transform::from_str(attribute(node, "transform").unwrap_or_default());
        transform.is_ok_and(|it| it.b == 0.0 && it.c == 0.0 && it.a > 0.0 && it.a == it.d)
    };
    let is_shared = |node: &Element| {
        clone.ancestors().any(|it| it == *node) && original.ancestors().any(|it| it == *node)
    };
    let has_parameter = clone
        .attributes()
        .any(|it| it.namespace().is_some_and(|space| space.contains("inkstitch")));
    clone
        .ancestors()
        .chain(original.ancestors().skip(1))
        .filter(|it| !is_shared(it))
        .all(is_upright)
        && !has_parameter
        && !link(clone).is_some_and(|id| id.starts_with("inkstitch_"))
        && attribute(original, "viewBox").is_none()
}
