//! Checks that new colors changed nothing else in a drawing.
//!
//! A color may also reach a mask or a pattern through a clone, and a style rule may select by it.
//! The sort compares its result with the recolored drawing, so only this check can see that.

use hashbrown::{HashMap, HashSet};
use resvg::usvg::{Color, Group, Node, Paint, Path, Stop, Tree};

use crate::artwork::palette::Rgb;

/// An opacity is written with three decimals.
const OPACITY_TOLERANCE: f32 = 0.005;

#[derive(Default)]
pub(super) struct Findings {
    /// If something else changed, the old colors that may have caused it.
    pub suspects: Option<HashSet<Rgb>>,
    /// The colors that should have changed, and somewhere did not.
    pub unchanged: HashSet<Rgb>,
}

/// Compares two drawings that should differ only by `changes` of their flat colors.
pub(super) fn colors_with_side_effects(
    old: &Tree,
    new: &Tree,
    changes: &HashMap<Rgb, Rgb>,
) -> Findings {
    let mut walk = Walk { changes, findings: Findings::default() };
    walk.group(old.root(), new.root(), true);
    walk.findings
}

struct Walk<'c> {
    changes: &'c HashMap<Rgb, Rgb>,
    findings: Findings,
}

impl Walk<'_> {
    /// Colors `may_change` except in masks and patterns.
    fn group(&mut self, old: &Group, new: &Group, may_change: bool) {
        let facts = |it: &Group| {
            let effects = (it.filters().len(), it.clip_path().is_some(), it.mask().is_some());
            (it.children().len(), it.opacity(), it.blend_mode(), it.transform(), effects)
        };
        if facts(old) != facts(new) {
            return self.suspect_all_in(old);
        }
        if let Some((old, new)) = old.mask().zip(new.mask()) {
            self.group(old.root(), new.root(), false);
        }
        for pair in old.children().iter().zip(new.children()) {
            match pair {
                (Node::Group(old), Node::Group(new)) => self.group(old, new, may_change),
                (Node::Path(old), Node::Path(new)) => self.path(old, new, may_change),
                (Node::Group(old), _) => self.suspect_all_in(old),
                (Node::Path(old), _) => self.suspect(old),
                // Text and images have been replaced by paths.
                _ => {}
            }
        }
    }

    fn path(&mut self, old: &Path, new: &Path, may_change: bool) {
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
        if !(has_same_fill && has_same_stroke && has_same_shape) {
            self.suspect(old);
        }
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
            self.findings.unchanged.insert(color);
        }
        flat(new).is_some_and(|new| new == color || Some(new) == wanted)
    }

    fn suspect(&mut self, path: &Path) {
        let paints = [path.fill().map(|it| it.paint()), path.stroke().map(|it| it.paint())];
        self.findings
            .suspects
            .get_or_insert_default()
            .extend(paints.into_iter().flatten().flat_map(colors));
    }

    fn suspect_all_in(&mut self, group: &Group) {
        self.findings.suspects.get_or_insert_default();
        for child in group.children() {
            match child {
                Node::Group(inner) => self.suspect_all_in(inner),
                Node::Path(path) => self.suspect(path),
                _ => {}
            }
        }
    }
}

/// The color of a flat paint, or those of a gradient's stops.
fn colors(paint: &Paint) -> Vec<Rgb> {
    let rgb = |color: Color| [color.red, color.green, color.blue];
    let of_stops = |stops: &[Stop]| stops.iter().map(|stop| rgb(stop.color())).collect();
    match paint {
        Paint::Color(color) => vec![rgb(*color)],
        Paint::LinearGradient(gradient) => of_stops(gradient.stops()),
        Paint::RadialGradient(gradient) => of_stops(gradient.stops()),
        Paint::Pattern(_) => Vec::new(),
    }
}

/// The color of a paint that has only one.
fn flat(paint: &Paint) -> Option<Rgb> {
    let colors = colors(paint);
    colors.first().copied().filter(|first| colors.iter().all(|color| color == first))
}
