//! Lists the ink of the written file, so that a picture can show it as a browser would.

mod content;

use std::sync::Arc;

use brushplan_core::TaskId;

use super::mark::{Part, Shown};
use super::open::Opened;
use super::plain::ids::{OWN_COLOR, UNKNOWN_COLOR};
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
    Look { tree: Arc::clone(tree), parts, stand_in_paints, work: comparer.work }
}
