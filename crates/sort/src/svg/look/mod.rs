//! Lists the ink of the written file, so that a picture can show it as a browser would.

mod content;

use std::sync::Arc;

use brushplan_core::TaskId;

use super::index::SvgIndex;
use super::mark::{Part, Shown};
use super::open::Opened;
use super::plain::SLOW_FILTERS;
use super::plain::ids::{OWN_COLOR, UNKNOWN_COLOR};
use super::source::{Element, tag};
use crate::artwork::{Artwork, Look, LookPart, Order};
use content::Contents;

/// The look of a drawing that is written in this `order`, or else left as it came.
pub(super) fn of(opened: &Opened, artwork: &Artwork, order: Option<&Order>) -> Look {
    let Opened { tree, drawing, comparer, .. } = *opened;
    let as_it_came = || Vec::from_iter(0..drawing.units.len());
    let mut contents = Contents::new(drawing.index);
    let mut parts = Vec::with_capacity(drawing.marks.len());
    for unit in order.map_or_else(as_it_came, |order| order.units.clone()) {
        let mut tasks = artwork.units[unit].tasks.clone().map(|task| TaskId(task as u32));
        for mark in &drawing.marks[drawing.units[unit].clone()] {
            let task = mark.task.as_ref().and_then(|_| tasks.next());
            let Some(Shown { path, part, source }) = mark.shown else { continue };
            let is_stroke = part == Part::Stroke;
            let is_fixed = is_stroke && drawing.index.styles.has_fixed_stroke(source);
            let content = contents.of(source, part);
            parts.push(LookPart { path, is_stroke, is_fixed, task, content });
        }
    }
    let stand_in_paints = [OWN_COLOR, UNKNOWN_COLOR];
    let has_rough_effects = drawing.index.elements().any(|node| is_rough(drawing.index, node));
    Look { tree: Arc::clone(tree), parts, stand_in_paints, has_rough_effects, work: comparer.work }
}

/// Whether `node` is or has an effect that the plain form of the drawing only approximates.
fn is_rough<'a>(index: &SvgIndex<'a>, node: Element<'a>) -> bool {
    let is_in_effect =
        || node.ancestors().any(|holder| matches!(tag(holder), "clipPath" | "mask" | "pattern"));
    let is_function = |value: &str| value.contains('(') && !value.starts_with("url(");
    SLOW_FILTERS.contains(&tag(node))
        || matches!(tag(node), "text" | "image") && is_in_effect()
        || ["filter", "clip-path"]
            .iter()
            .any(|it| index.styles.get(node, it).is_some_and(is_function))
}
