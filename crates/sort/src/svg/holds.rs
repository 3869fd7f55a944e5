//! Which elements cannot be taken apart, which cannot move at all, and why.

use std::str::FromStr;

use hashbrown::HashSet;
use svgtypes::Length;

use super::index::{SvgIndex, is_wrapper};
use super::request::Result;
use super::source::{
    Element, INKSCAPE, PerNode, attribute, children, href, is_group, is_notes_layer, tag,
};
use crate::artwork::{DrawingError, SortOptions};

/// Why an element stays whole. Where several apply, the last one here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    Opacity,
    Mask,
    Blend,
    BoxClip,
    Named,
    Filter,
    Cloned,
    Effect,
    Entity,
    Position,
    Unpainted,
    Command,
    StitchMarker,
    Keep,
    Pause,
    Animated,
    Scripted,
    Unread,
    Linked,
}

impl Hold {
    /// Whether the children may still be reordered, as long as the wrapper is not repeated.
    pub fn only_forbids_copies(self) -> bool {
        self <= Self::Named
    }

    /// Whether its ink may be anywhere, or the machine waits there, so that nothing may pass it.
    pub fn pins(self) -> bool {
        self >= Self::Pause
    }

    /// Whether even its colors are not known.
    pub fn hides_colors(self) -> bool {
        self >= Self::Unread
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Opacity => "it has its own opacity",
            Self::Mask => "it has a mask",
            Self::Blend => "it blends as one",
            Self::BoxClip => "its clip is sized by its bounding box",
            Self::Named => "a style rule would treat a copy differently",
            Self::Filter => "it has a filter",
            Self::Cloned => "it is cloned",
            Self::Effect => "Inkscape builds it from a path effect or a 3D box",
            Self::Entity => "part of it comes from an XML entity",
            Self::Position => "a style rule depends on the order inside it",
            Self::Unpainted => "machines pass over it",
            Self::Command => "it has an Ink/Stitch command",
            Self::StitchMarker => "an Ink/Stitch pattern or guide line acts inside it",
            Self::Keep => "it was named to be kept",
            Self::Pause => "the plotter waits there",
            Self::Animated => "it is animated",
            Self::Scripted => "a script may change it",
            Self::Unread => {
                "it has a style that cannot be worked out or that programs read differently"
            }
            Self::Linked => "it shows part of another file",
        }
    }
}

pub(super) struct Holds(PerNode<Option<Hold>>);

impl Holds {
    pub fn get(&self, node: Element) -> Option<Hold> {
        self.0[node]
    }

    pub fn pins(&self, node: Element) -> bool {
        self.get(node).is_some_and(Hold::pins)
    }

    pub fn add(&mut self, node: Element, hold: Hold) {
        self.0[node] = self.0[node].max(Some(hold));
    }

    /// The reasons that SVG, CSS and the user give.
    pub fn of(index: &SvgIndex, options: &SortOptions) -> Result<Self> {
        let mut holds = Self(PerNode::new(index.document));
        holds.add_from_styles(index);
        holds.add_from_structure(index);
        holds.spread_pins(index);
        for id in &options.keep {
            let unknown = || DrawingError::UnknownId { id: id.clone() };
            holds.add(*index.ids.get(&id[..]).ok_or_else(unknown)?, Hold::Keep);
        }
        for layer in index.elements().filter(|&node| options.layers && is_notes_layer(node)) {
            holds.add(layer, Hold::Unpainted);
        }
        Ok(holds)
    }

    fn add_from_styles(&mut self, index: &SvgIndex) {
        let styles = &index.styles;
        let blends = blending(index);
        for node in index.elements() {
            let set = |name| styles.is_set(node, name);
            let isolates =
                blends[node] && (set("isolation") || set("clip-path") || tag(node) == "svg");
            let causes = [
                (styles.get(node, "opacity").is_some_and(is_translucent), Hold::Opacity),
                (set("mask"), Hold::Mask),
                (set("mix-blend-mode") || isolates, Hold::Blend),
                (is_box_clipped(index, node), Hold::BoxClip),
                (styles.resists_copying(node), Hold::Named),
                (set("filter"), Hold::Filter),
                (styles.is_unresolved(node), Hold::Unread),
            ];
            causes.into_iter().filter(|cause| cause.0).for_each(|(_, hold)| self.add(node, hold));
            if let Some(parent) = node.parent_element().filter(|_| styles.is_positional(node)) {
                self.add(parent, Hold::Position);
            }
        }
    }

    fn add_from_structure(&mut self, index: &SvgIndex) {
        let scripted = scripted_words(index);
        for node in index.elements() {
            if !index.users_of(node).is_empty() {
                self.add(node, Hold::Cloned);
            }
            let Some(parent) = node.parent_element() else { continue };
            let has = |name| node.has_attribute((INKSCAPE, name));
            if is_group(node) && (has("path-effect") || has("perspectiveID")) {
                self.add(node, Hold::Effect);
            }
            if !parent.range().contains(&node.range().start) {
                self.add(parent, Hold::Entity);
            }
            if tag(node).starts_with("animate") || tag(node) == "set" {
                self.add(index.linked(node).unwrap_or(parent), Hold::Animated);
            }
            let is_elsewhere = |href: &str| !href.is_empty() && !href.starts_with('#');
            if tag(node) == "use" && href(node).is_some_and(is_elsewhere) {
                self.add(node, Hold::Linked);
            }
            let is_named = attribute(node, "id").is_some_and(|id| scripted.contains(id));
            if is_named || node.attributes().any(|found| is_handler(&found)) {
                self.add(node, Hold::Scripted);
            }
        }
    }

    /// Pins whatever is drawn with something pinned, such as the clones of an animated symbol.
    fn spread_pins(&mut self, index: &SvgIndex) {
        let pin = |node| Some((node, self.get(node).filter(|hold| hold.pins())?));
        let mut open: Vec<_> = index.elements().filter_map(pin).collect();
        let mut seen = PerNode::<bool>::new(index.document);
        while let Some((pinned, hold)) = open.pop() {
            self.add(pinned, hold);
            for node in pinned.ancestors().take_while(|&node| seen.insert(node)) {
                open.extend(index.users_of(node).iter().map(|&user| (user, hold)));
                if matches!(tag(node), "text" | "switch" | "use") && !is_wrapper(node) {
                    self.add(node, hold);
                }
            }
        }
    }
}

/// For each element, whether something in it or in what it clones blends with what lies under it.
fn blending(index: &SvgIndex) -> PerNode<bool> {
    let has_mode = |&node: &Element| index.styles.is_set(node, "mix-blend-mode");
    let mut open: Vec<_> = index.elements().filter(has_mode).collect();
    let mut blends = PerNode::<bool>::new(index.document);
    while let Some(node) = open.pop() {
        let outer = index.users_of(node).iter().copied().chain(node.parent_element());
        open.extend(outer.filter(|&outer| blends.insert(outer)));
    }
    blends
}

fn is_translucent(opacity: &str) -> bool {
    !Length::from_str(opacity)
        .is_ok_and(|share| share.number >= if opacity.ends_with('%') { 100.0 } else { 1.0 })
}

fn is_box_clipped<'a>(index: &SvgIndex<'a>, node: Element<'a>) -> bool {
    index.named_by(node, "clip-path").is_some_and(|clip| {
        attribute(clip, "clipPathUnits") == Some("objectBoundingBox")
            || index.styles.get(clip, "clip-path").is_some()
            || children(clip).next().is_none()
    })
}

fn is_handler(found: &roxmltree::Attribute) -> bool {
    found.namespace().is_none() && found.name().starts_with("on")
}

/// Every word in a script, an event handler or an animation's timing, since any may be an id.
fn scripted_words<'a>(index: &SvgIndex<'a>) -> HashSet<&'a str> {
    let scripts = index.elements().filter(|&node| tag(node) == "script");
    let code = scripts.flat_map(|script| script.children()).filter_map(|child| child.text());
    let attributes = index.elements().flat_map(|node| node.attributes());
    let handlers =
        attributes.filter(|found| is_handler(found) || matches!(found.name(), "begin" | "end"));
    let is_gap = |letter: char| !(letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    code.chain(handlers.map(|found| found.value())).flat_map(|text| text.split(is_gap)).collect()
}
