//! Writes a drawing with some of its clones replaced by copies.

use std::str::FromStr;

use hashbrown::HashMap;
use svgtypes::{Length, LengthUnit, Transform};

use crate::svg::edit::ids::NewIds;
use crate::svg::edit::span::{attributes_end, name};
use crate::svg::edit::{
    Edit, edited, is_from_entity, name_like, remove_attribute, set_attribute, set_kind,
};
use crate::svg::index::SvgIndex;
use crate::svg::read::Drawing;
use crate::svg::source::{
    CONNECTOR_ENDS, Element, INKSCAPE, Limit, XLINK, attribute, children, connected_id, is_graphic,
    is_layer, link, original, tag,
};
use crate::svg::stitch::has_parameters;

/// For each id in an original, the one that it has in a copy.
type CopiedIds<'a> = HashMap<&'a str, String>;

/// Makes the copies.
pub(super) struct Copier<'a> {
    index: &'a SvgIndex<'a>,
    is_sewn: bool,
    /// For each id, the Ink/Stitch connectors that end there.
    connectors: HashMap<&'a str, Vec<Element<'a>>>,
}

/// One text that is being written.
struct Writing<'a> {
    copier: &'a Copier<'a>,
    ids: NewIds<'a>,
    /// The originals around the present place.
    open: Vec<Element<'a>>,
    bytes: usize,
}

impl<'a> Copier<'a> {
    pub fn new(&Drawing { index, ref sewing, .. }: &Drawing<'a>) -> Self {
        let mut connectors: HashMap<_, Vec<_>> = HashMap::new();
        for node in index.elements() {
            for id in CONNECTOR_ENDS.iter().filter_map(|end| connected_id(node, end)) {
                connectors.entry(id).or_default().push(node);
            }
        }
        Self { index, is_sewn: sewing.is_some(), connectors }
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
        let ids = NewIds::beside(&self.index.ids);
        let mut writing = Writing { copier: self, ids, open: Vec::new(), bytes: 0 };
        let edits = clones.iter().map(|&clone| Some((clone.range(), writing.copy(clone, None)?)));
        Some(edited(source, 0..source.len(), edits.collect::<Option<_>>()?))
    }
}

impl<'a> Writing<'a> {
    /// A group with the attributes of `clone` around a copy of its original. The group keeps the
    /// clone's id unless it is given a `new_id`.
    fn copy(&mut self, clone: Element<'a>, new_id: Option<&str>) -> Option<String> {
        let source = clone.document().input_text();
        let original = self.copier.original(clone)?;
        let dropped = ["x", "y", "width", "height", "href"];
        let mut edits: Vec<_> =
            dropped.iter().filter_map(|it| remove_attribute(clone, None, it)).collect();
        edits.extend(remove_attribute(clone, Some(XLINK), "href"));
        edits.extend(new_id.map(|id| set_attribute(clone, None, "id", id)));
        let [x, y] = offset(clone)?;
        if [x, y] != [0.0; 2] {
            let transform = attribute(clone, "transform").unwrap_or_default();
            let transform = format!("{transform} translate({x} {y})");
            edits.push(set_attribute(clone, None, "transform", transform.trim_start()));
        }
        let name_end = clone.range().start + 1 + name(clone).len();
        let attributes = edited(source, name_end..attributes_end(clone), edits);
        // A clone may hold a title or a description.
        let own: String =
            children(clone).filter(|&it| !is_graphic(it)).map(|it| &source[it.range()]).collect();

        let mut new_ids = CopiedIds::new();
        for id in original.descendants().filter_map(|node| attribute(node, "id")) {
            new_ids.insert(id, format!("{id}{}", self.ids.suffix(id, |_| false)));
        }
        let mut edits = if tag(original) == "symbol" { as_group(original, clone) } else { vec![] };
        self.open.push(original);
        edits.extend(self.edits_inside(original, &new_ids)?);
        self.open.pop();
        let content = edited(source, original.range(), edits);
        self.bytes += original.range().len() + attributes.len();
        Limit::BYTES.check(source.len() + self.bytes).ok()?;
        let group = name_like(clone, "g");
        Some(format!("<{group}{attributes}>{own}{content}</{group}>"))
    }

    /// Gives `node` and all in it their `new_ids`, and copies the clones among them too.
    fn edits_inside(&mut self, node: Element<'a>, new_ids: &CopiedIds) -> Option<Vec<Edit>> {
        let new_id = attribute(node, "id").and_then(|id| new_ids.get(id)).map(String::as_str);
        if self.copier.original(node).is_some_and(|inner| !self.open.contains(&inner)) {
            return Some(vec![(node.range(), self.copy(node, new_id)?)]);
        }
        let mut edits = Vec::from_iter(new_id.map(|id| set_attribute(node, None, "id", id)));
        if is_layer(node) {
            edits.extend(remove_attribute(node, Some(INKSCAPE), "groupmode"));
        }
        for end in CONNECTOR_ENDS {
            if let Some(id) = connected_id(node, end).and_then(|id| new_ids.get(id)) {
                edits.push(set_attribute(node, Some(INKSCAPE), end, &format!("#{id}")));
            }
        }
        for child in children(node) {
            // The copy goes on using the original's definitions.
            if matches!(tag(child), "defs" | "style" | "script" | "metadata") {
                edits.push((child.range(), String::new()));
            } else {
                edits.extend(self.edits_inside(child, new_ids)?);
            }
        }
        Some(edits)
    }
}

/// Makes a symbol a group, or an `svg` of the size of its `clone` if it is scaled to fit.
fn as_group(symbol: Element, clone: Element) -> Vec<Edit> {
    let is_scaled = attribute(symbol, "viewBox").is_some();
    let mut edits = set_kind(symbol, if is_scaled { "svg" } else { "g" });
    for side in ["width", "height"].into_iter().filter(|_| is_scaled) {
        let size = attribute(clone, side).or(attribute(symbol, side)).unwrap_or("100%");
        edits.push(set_attribute(symbol, None, side, size));
    }
    edits
}

/// The `x` and `y` of a clone, if a transform can express them.
fn offset(clone: Element) -> Option<[f64; 2]> {
    let [x, y] = ["x", "y"].map(|name| {
        let length = Length::from_str(attribute(clone, name).unwrap_or("0").trim()).ok()?;
        matches!(length.unit, LengthUnit::None | LengthUnit::Px).then_some(length.number)
    });
    Some([x?, y?])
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
    let around_either = clone.ancestors().chain(original.ancestors().skip(1));
    around_either.filter(|it| !is_shared(it)).all(is_upright)
        && !has_parameters(clone)
        && !link(clone).is_some_and(|id| id.starts_with("inkstitch_"))
        && attribute(original, "viewBox").is_none()
}
