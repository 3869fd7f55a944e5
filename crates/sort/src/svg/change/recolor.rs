//! Writes new colors into a drawing.

use std::str::FromStr;

use brushplan_core::FindingKind;
use hashbrown::{HashMap, HashSet};
use svgtypes::Color;

use super::side_effects::colors_with_side_effects;
use super::{Changed, cuts, with_own_colors};
use crate::artwork::palette::{Recoloring, Rgb, hex};
use crate::artwork::{Artwork, DrawingError, Monitor, SortOptions};
use crate::svg::coat::{Coat, Part};
use crate::svg::edit::{Property, is_from_entity, restyled};
use crate::svg::index::SvgIndex;
use crate::svg::read::Drawing;
use crate::svg::source::{Element, PerNode, attribute, children, is_shape, parse, tag};
use crate::svg::style::syntax::{Component, rewrite};
use crate::svg::write::trim_edits;
use crate::svg::{Opened, plain};

const BLACK: Rgb = [0; 3];
/// After this many attempts that changed more than the colors, no color is changed.
const MOST_ATTEMPTS: usize = 4;

/// The drawing in the colors that were asked for. It was read with no color skipped.
pub(in crate::svg) fn recolor(
    opened: &Opened,
    artwork: Artwork,
    options: &SortOptions,
    monitor: &Monitor,
) -> Result<Changed, DrawingError> {
    let artwork = with_own_colors(opened.drawing, artwork);
    let recoloring = Recoloring::of(&artwork, &options.colors, monitor);
    if monitor.is_cancelled() {
        return Err(DrawingError::Cancelled);
    }
    let Some(mut recoloring) = recoloring else {
        return Ok(Changed { text: None, notes: Vec::new() });
    };
    let mut attempts = 1..MOST_ATTEMPTS;
    loop {
        let changes = recoloring.changes(&artwork);
        let trimmed = cuts::lost_cuts(opened.drawing, |task, _| {
            let color = &artwork.colors[task.own_color as usize];
            let shade = color.rgb.filter(|_| !color.is_held);
            Some(shade.map(|old| *changes.get(&old).unwrap_or(&old)).ok_or(task.own_color))
        });
        let text = Recolorer::text(opened.drawing, &artwork, &changes, &trimmed);
        let tree = |text| plain::tree(&SvgIndex::of(&parse(text)?)?, options.layers);
        let new_tree = text.as_deref().map(tree).transpose()?;
        let found = colors_with_side_effects(
            opened.tree,
            new_tree.as_ref().unwrap_or(opened.tree),
            &changes,
        );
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
        notes.extend(cuts::note(&trimmed).filter(|_| text.is_some()));
        return Ok(Changed { text, notes });
    }
}

struct Recolorer<'a> {
    index: &'a SvgIndex<'a>,
    new_of: &'a HashMap<Rgb, Rgb>,
    properties: PerNode<Vec<Property>>,
}

impl<'a> Recolorer<'a> {
    /// The text of `drawing` with the colors changed and a trim after each of `trimmed`, if any
    /// color changes.
    fn text(
        drawing: &Drawing<'a>,
        artwork: &Artwork,
        new_of: &'a HashMap<Rgb, Rgb>,
        trimmed: &[Element<'a>],
    ) -> Option<String> {
        let index = drawing.index;
        let mut recolorer = Self { index, new_of, properties: PerNode::new(index.document) };
        index.elements().for_each(|node| recolorer.recolor(node));
        let owners = drawing.coats.chunk_by(|a, b| a.owner == b.owner);
        owners.for_each(|coats| recolorer.mind_default_black(coats, artwork));
        let properties = index.elements().map(|node| (node, &recolorer.properties[node][..]));
        let properties = properties.filter(|&(node, _)| !is_from_entity(node));
        restyled(index, properties, trim_edits(index, trimmed))
    }

    /// Changes the colors that `node` states. Masks, patterns and gradients keep theirs.
    fn recolor(&mut self, node: Element<'a>) {
        let styles = &self.index.styles;
        let keeps_colors =
            |holder| matches!(tag(holder), "mask" | "pattern" | "filter" | "clipPath");
        if node.ancestors().skip(1).any(keeps_colors) {
            return;
        }
        if keeps_colors(node) {
            for name in
                ["fill", "stroke", "color"].into_iter().filter(|it| styles.get(node, it).is_none())
            {
                let inherited =
                    styles.inherited(node, name).filter(|it| self.changed(it).is_some());
                inherited
                    .into_iter()
                    .for_each(|value| self.set(node, name, value.to_owned(), false));
            }
            return;
        }
        let is_flat_stop = tag(node) == "stop" && self.has_one_color(node.parent());
        for (name, value, important) in styles.stated_colors(node) {
            if let Some(value) =
                self.changed(value).filter(|_| name != "stop-color" || is_flat_stop)
            {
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
        let mut colors =
            stops.map(|stop| rgb_of(self.index.styles.get(stop, "stop-color").unwrap_or("black")));
        colors.next().is_some_and(|first| colors.all(|color| color == first))
    }

    /// A fill is black where nothing states it. A black fill with no area is no task, and must not
    /// become one. `coats` are those of one element.
    fn mind_default_black(&mut self, coats: &[Coat<'a>], artwork: &Artwork) {
        let owner = coats[0].owner;
        let is_black_fill = |coat: &Coat| {
            (coat.task.as_ref()).is_some_and(|task| {
                task.part == Part::Fill
                    && artwork.colors[task.own_color as usize].rgb == Some(BLACK)
            })
        };
        match (self.index.styles.inherited(owner, "fill"), coats) {
            (None, _) if coats.iter().any(is_black_fill) => {
                // A fill that an original states would override those of its clones.
                let is_cloned =
                    |&node: &Element| self.index.users_of(node).iter().any(|&it| tag(it) == "use");
                let outside =
                    owner.ancestors().filter(is_cloned).last().and_then(|it| it.parent_element());
                self.replace_black(outside.unwrap_or(owner), "fill");
            }
            (Some(fill), [Coat { task: Some(only), .. }])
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
        self.properties[node].retain(|property| property.name != name);
        self.properties[node].push(Property { name: name.to_owned(), value, important });
    }
}

pub(super) fn rgb_of(value: &str) -> Option<Rgb> {
    Color::from_str(value).ok().map(|color| [color.red, color.green, color.blue])
}
