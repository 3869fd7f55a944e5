//! Writes new colors into a drawing.

use std::str::FromStr;

use brushplan_core::FindingKind;
use hashbrown::{HashMap, HashSet};
use svgtypes::Color;

use super::restyle::{NewStyles, lost_cuts, note_on_trims, restyled, with_own_colors};
use super::side_effects::SideEffects;
use crate::artwork::palette::{Recoloring, Rgb, hex};
use crate::artwork::{Artwork, DrawingError};
use crate::svg::edit::NewStyle;
use crate::svg::index::SvgIndex;
use crate::svg::mark::{Mark, MarkTask, Part, differ, tasks};
use crate::svg::open::{Edited, Opened};
use crate::svg::plain;
use crate::svg::request::{Request, Result};
use crate::svg::source::{Element, attribute, children, is_shape, tag};
use crate::svg::style::syntax::{Component, rewrite};

const BLACK: Rgb = [0; 3];
/// After this many attempts that changed more than the colors, no color is changed.
const MOST_ATTEMPTS: usize = 4;

/// The drawing in the colors that were asked for. It was read with no color skipped.
pub(super) fn recolor(opened: &Opened, artwork: Artwork, request: Request) -> Result<Edited> {
    let Request { options, monitor, .. } = request;
    let Opened { file, tree, drawing, .. } = *opened;
    let artwork = with_own_colors(drawing, artwork);
    let recoloring = Recoloring::of(&artwork, &options.colors, monitor);
    if options.colors.may_recolor() && monitor.is_cancelled() {
        return Err(DrawingError::Cancelled);
    }
    let Some(mut recoloring) = recoloring else { return Ok(Edited::default()) };
    let mut attempts = 1..MOST_ATTEMPTS;
    loop {
        let changes = recoloring.changes(&artwork);
        let trimmed = lost_cuts(drawing, |task, _| {
            let color = &artwork.colors[task.own_color as usize];
            let shade = color.rgb.filter(|_| !color.is_held);
            Some(shade.map(|old| *changes.get(&old).unwrap_or(&old)).ok_or(task.own_color))
        });
        let styles = NewStyles::new(drawing.index.document);
        let mut recolorer = Recolorer { index: drawing.index, new_of: &changes, styles };
        drawing.index.elements().for_each(|node| recolorer.recolor(node));
        drawing.owners().for_each(|marks| recolorer.mind_default_black(marks, &artwork));
        let text = restyled(drawing, &recolorer.styles, &trimmed);
        let new_tree = text.as_ref().map(|it| plain::tree_of(it, options.layers)).transpose()?;
        let found = SideEffects::of(tree, new_tree.as_ref().unwrap_or(tree), &changes);
        if let Some(suspects) = found.suspects.filter(|_| !changes.is_empty()) {
            let is_known =
                attempts.next().is_some() && suspects.iter().any(|it| changes.contains_key(it));
            recoloring.keep(&artwork, |color| !is_known || suspects.contains(&color));
            continue;
        }
        let mut notes = recoloring.notes(&artwork, &options.colors);
        let targets: HashSet<&Rgb> = changes.values().collect();
        if let Some(&left) = found.unchanged.iter().filter(|it| !targets.contains(it)).min() {
            let note =
                format!("{} could not be changed everywhere, as in an XML entity", hex(left));
            notes.push(FindingKind::Held.says(note));
        }
        notes.extend(note_on_trims(&trimmed).filter(|_| text.is_some()));
        let bytes = text.map(|text| file.with_text(Some(&text), None));
        return Ok(Edited { bytes, notes });
    }
}

struct Recolorer<'a> {
    index: &'a SvgIndex<'a>,
    new_of: &'a HashMap<Rgb, Rgb>,
    styles: NewStyles,
}

impl<'a> Recolorer<'a> {
    /// Changes the colors that `node` states. Masks, patterns and gradients keep theirs.
    fn recolor(&mut self, node: Element<'a>) {
        let styles = &self.index.styles;
        let keeps_colors =
            |holder| matches!(tag(holder), "mask" | "pattern" | "filter" | "clipPath");
        if node.ancestors().skip(1).any(keeps_colors) {
            return;
        }
        if keeps_colors(node) {
            for name in ["fill", "stroke", "color"] {
                let inherited =
                    styles.inherited(node, name).filter(|it| self.changed(it).is_some());
                if let (None, Some(value)) = (styles.get(node, name), inherited) {
                    self.set(node, name, value.to_owned(), false);
                }
            }
            return;
        }
        let is_flat_stop = tag(node) == "stop" && self.has_one_color(node.parent());
        for (name, value, important) in styles.stated_colors(node) {
            let may_change = name != "stop-color" || is_flat_stop;
            if let Some(value) = self.changed(value).filter(|_| may_change) {
                self.set(node, name, value, important);
            }
        }
        let is_marker = tag(node) == "marker"
            && !attribute(node, "id").is_some_and(|id| id.starts_with("inkstitch"));
        if is_marker && styles.inherited(node, "fill").is_none() {
            self.replace_black(node, "fill");
        } else if is_flat_stop && styles.get(node, "stop-color").is_none() {
            self.replace_black(node, "stop-color");
        }
    }

    /// Whether all stops of a gradient have one color, as in a swatch of Inkscape.
    fn has_one_color(&self, gradient: Option<Element>) -> bool {
        let stops = gradient.into_iter().flat_map(children).filter(|&it| tag(it) == "stop");
        !differ(stops.map(|it| rgb_of(self.index.styles.get(it, "stop-color").unwrap_or("black"))))
    }

    /// A fill is black where nothing states it. A black fill with no area is no task, and must not
    /// become one. `marks` are those of one element.
    fn mind_default_black(&mut self, marks: &[Mark<'a>], artwork: &Artwork) {
        let owner = marks[0].owner;
        let is_black_fill = |task: &MarkTask| {
            task.part == Part::Fill && artwork.colors[task.own_color as usize].rgb == Some(BLACK)
        };
        match (self.index.styles.inherited(owner, "fill"), marks) {
            (None, _) if tasks(marks).any(is_black_fill) => {
                // A fill that an original states would override those of its clones.
                let is_cloned = |&node: &Element<'a>| self.index.clones_of(node).next().is_some();
                let outermost = owner.ancestors().filter(is_cloned).last();
                let outside = outermost.and_then(|original| original.parent_element());
                self.replace_black(outside.unwrap_or(owner), "fill");
            }
            (Some(fill), [Mark { task: Some(only), .. }])
                if only.part == Part::Stroke
                    && is_shape(owner)
                    && rgb_of(fill) == Some(BLACK)
                    && self.new_of.contains_key(&BLACK) =>
            {
                self.set(owner, "fill", "none".into(), false);
            }
            _ => {}
        }
    }

    fn replace_black(&mut self, node: Element, name: &str) {
        if let Some(&new) = self.new_of.get(&BLACK) {
            self.set(node, name, hex(new), false);
        }
    }

    /// `value` with its colors changed, if any of them is.
    fn changed(&self, value: &str) -> Option<String> {
        let mut replace = |part: &Component| {
            let old = Color::from_str(part.text).ok().filter(|color| color.alpha > 0)?;
            let new @ [red, green, blue] = *self.new_of.get(&[old.red, old.green, old.blue])?;
            Some(match old.alpha {
                u8::MAX => hex(new),
                alpha => format!("rgba({red},{green},{blue},{:.3})", f32::from(alpha) / 255.0),
            })
        };
        Some(rewrite(value, &mut replace)).filter(|new| new != value)
    }

    fn set(&mut self, node: Element, name: &str, value: String, important: bool) {
        self.styles[node].retain(|style| style.name != name);
        self.styles[node].push(NewStyle { name: name.to_owned(), value, important });
    }
}

pub(super) fn rgb_of(value: &str) -> Option<Rgb> {
    Color::from_str(value).ok().map(|color| [color.red, color.green, color.blue])
}
