//! Keeps the thread cut where a change takes away the change of color that cut it.
//!
//! Without a trim the thread would run on to the next object, and the two could not be parted.

use brushplan_core::{Finding, FindingKind, counted};

use crate::svg::coat::Task;
use crate::svg::edit::is_from_entity;
use crate::svg::read::Drawing;
use crate::svg::source::Element;

/// The objects that need a trim. `thread_of` is given a task and the place of its coat, and tells
/// its thread after the change, or `None` if it is no longer sewn.
pub(super) fn lost_cuts<'a, T: PartialEq>(
    drawing: &Drawing<'a>,
    thread_of: impl Fn(&Task, usize) -> Option<T>,
) -> Vec<Element<'a>> {
    let Some(sewing) = &drawing.sewing else { return Vec::new() };
    let mut objects = Vec::new();
    // The last object that is still sewn, with its old color and its new thread.
    let mut last: Option<(Element<'a>, u32, T)> = None;
    let mut was_cut = false;
    for (place, coat) in drawing.coats.iter().enumerate() {
        let Some(task) = &coat.task else { continue };
        was_cut |= last.as_ref().is_some_and(|(_, color, _)| *color != task.own_color);
        let Some(thread) = thread_of(task, place) else { continue };
        if let Some((object, _, last_thread)) = last {
            let runs_on = last_thread == thread && !sewing.is_cut_after(object);
            if was_cut && runs_on && object != coat.owner && !is_from_entity(object) {
                objects.push(object);
            }
        }
        last = Some((coat.owner, task.own_color, thread));
        was_cut = false;
    }
    objects
}

pub(super) fn note(trimmed: &[Element]) -> Option<Finding> {
    let trims = counted(trimmed.len(), "trim");
    (!trimmed.is_empty()).then(|| {
        FindingKind::Changed.says(format!("added {trims} where a change of color cut the thread"))
    })
}
