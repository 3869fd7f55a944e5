//! Checks that new colors changed nothing else in a drawing.
//!
//! A color may also reach a mask or a pattern through a clone, and a style rule may select by it.
//! The sort compares its result with the recolored drawing, so only this check can see that.

use hashbrown::{HashMap, HashSet};
use resvg::usvg::{Group, Node, Paint, Path, Tree};

use crate::artwork::palette::Rgb;
use crate::svg::paint::{colors, paints};

/// An opacity is written with three decimals.
const OPACITY_TOLERANCE: f32 = 0.005;

pub(super) struct SideEffects<'c> {
    changes: &'c HashMap<Rgb, Rgb>,
    /// If something else changed, the old colors that may have caused it.
    pub suspects: Option<HashSet<Rgb>>,
    /// The colors that should have changed, and somewhere did not.
    pub unchanged: HashSet<Rgb>,
}

impl<'c> SideEffects<'c> {
    /// Compares two drawings that should differ only by `changes` of their flat colors.
    pub fn of(old: &Tree, new: &Tree, changes: &'c HashMap<Rgb, Rgb>) -> Self {
        let mut found = Self { changes, suspects: None, unchanged: HashSet::new() };
        found.group(old.root(), new.root(), true);
        found
    }

    /// Colors `may_change` except in masks and patterns.
    fn group(&mut self, old: &Group, new: &Group, may_change: bool) {
        let facts = |it: &Group| {
            let effects = (it.filters().len(), it.clip_path().is_some(), it.mask().is_some());
            (it.children().len(), it.opacity(), it.blend_mode(), it.transform(), effects)
        };
        if facts(old) != facts(new) {
            return self.suspect(old.children());
        }
        if let Some((old, new)) = old.mask().zip(new.mask()) {
            self.group(old.root(), new.root(), false);
        }
        for (old, new) in old.children().iter().zip(new.children()) {
            match (old, new) {
                (Node::Group(old), Node::Group(new)) => self.group(old, new, may_change),
                (Node::Path(old), Node::Path(new)) if self.is_alike(old, new, may_change) => {}
                _ => self.suspect(std::slice::from_ref(old)),
            }
        }
    }

    fn is_alike(&mut self, old: &Path, new: &Path, may_change: bool) -> bool {
        let is_near = |a: f32, b: f32| (a - b).abs() < OPACITY_TOLERANCE;
        let has_same_fill = match (old.fill(), new.fill()) {
            (Some(a), Some(b)) => {
                self.paint(a.paint(), b.paint(), may_change)
                    && a.rule() == b.rule()
                    && is_near(a.opacity().get(), b.opacity().get())
            }
            // A line with no area loses its black fill, which would otherwise become a task.
            (Some(a), None) => old.stroke().is_some() && flat(a.paint()) == Some([0; 3]),
            (None, b) => b.is_none(),
        };
        let has_same_stroke = match (old.stroke(), new.stroke()) {
            (Some(a), Some(b)) => {
                self.paint(a.paint(), b.paint(), may_change)
                    && a.to_tiny_skia() == b.to_tiny_skia()
                    && is_near(a.opacity().get(), b.opacity().get())
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        let has_same_shape = old.data() == new.data() && old.is_visible() == new.is_visible();
        has_same_fill && has_same_stroke && has_same_shape
    }

    fn paint(&mut self, old: &Paint, new: &Paint, may_change: bool) -> bool {
        if let (Paint::Pattern(old), Paint::Pattern(new)) = (old, new) {
            self.group(old.root(), new.root(), false);
            return true;
        }
        let Some(color) = flat(old).filter(|_| may_change) else {
            return colors(old) == colors(new);
        };
        let wanted = self.changes.get(&color).copied();
        if wanted.is_some() && flat(new) == Some(color) {
            self.unchanged.insert(color);
        }
        flat(new).is_some_and(|new| new == color || Some(new) == wanted)
    }

    /// Suspects every color in `nodes`.
    fn suspect(&mut self, nodes: &[Node]) {
        self.suspects.get_or_insert_default();
        for node in nodes {
            match node {
                Node::Group(group) => self.suspect(group.children()),
                Node::Path(path) => {
                    self.suspects.get_or_insert_default().extend(paints(path).flat_map(colors));
                }
                // Text and images have been replaced by paths.
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }
}

/// The color of a paint that has only one.
fn flat(paint: &Paint) -> Option<Rgb> {
    let colors = colors(paint);
    colors.first().copied().filter(|first| colors.iter().all(|color| color == first))
}
