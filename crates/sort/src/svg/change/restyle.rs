//! Writes new styles into a drawing, and keeps the thread cut where a change of color cut it.
//!
//! Without a trim the thread would run on to the next object, and the two could not be parted.

use brushplan_core::{Finding, FindingKind, counted};

use crate::artwork::Artwork;
use crate::svg::edit::{NewStyle, edited, is_from_entity, set_style};
use crate::svg::mark::{MarkTask, tasks};
use crate::svg::read::Drawing;
use crate::svg::source::{Element, PerNode};
use crate::svg::stitch::commands::{TRIM, turn_on, version};

pub(super) type NewStyles = PerNode<Vec<NewStyle>>;

/// The drawing's text with these `styles` and a trim after each of `trimmed`, if any style changes.
pub(super) fn restyled(
    drawing: &Drawing,
    styles: &NewStyles,
    trimmed: &[Element],
) -> Option<String> {
    let index = drawing.index;
    let mut edits = Vec::new();
    for node in index.elements().filter(|&node| !styles[node].is_empty() && !is_from_entity(node)) {
        edits.extend(set_style(node, &styles[node], index.styles.has_sheet()));
    }
    if edits.is_empty() {
        return None;
    }
    if !trimmed.is_empty() {
        edits.extend(trimmed.iter().flat_map(|&object| turn_on(object, &[TRIM])));
        edits.extend(version(index));
    }
    let source = index.document.input_text();
    Some(edited(source, 0..source.len(), edits))
}

/// The objects that need a trim. `thread_of` is given a task and the place of its mark, and tells
/// its thread after the change, or `None` if it is no longer sewn.
pub(super) fn lost_cuts<'a, T: PartialEq>(
    drawing: &Drawing<'a>,
    thread_of: impl Fn(&MarkTask, usize) -> Option<T>,
) -> Vec<Element<'a>> {
    let Some(sewing) = &drawing.sewing else { return Vec::new() };
    let mut objects = Vec::new();
    // The last object that is still sewn, with its old color and its new thread.
    let mut last: Option<(Element<'a>, u32, T)> = None;
    let mut was_cut = false;
    for (place, mark) in drawing.marks.iter().enumerate() {
        let Some(task) = &mark.task else { continue };
        was_cut |= last.as_ref().is_some_and(|(_, color, _)| *color != task.own_color);
        let Some(thread) = thread_of(task, place) else { continue };
        if let Some((object, _, last_thread)) = last {
            let runs_on = last_thread == thread && !sewing.is_cut_after(object);
            if was_cut && runs_on && object != mark.owner && !is_from_entity(object) {
                objects.push(object);
            }
        }
        last = Some((mark.owner, task.own_color, thread));
        was_cut = false;
    }
    objects
}

pub(super) fn note_on_trims(trimmed: &[Element]) -> Option<Finding> {
    let trims = counted(trimmed.len(), "trim");
    (!trimmed.is_empty()).then(|| {
        FindingKind::Changed.says(format!("added {trims} where a change of color cut the thread"))
    })
}

/// The artwork with each task in its own color, even where a piece shares one layer.
pub(super) fn with_own_colors(drawing: &Drawing, mut artwork: Artwork) -> Artwork {
    let own_colors = tasks(&drawing.marks).map(|task| task.own_color);
    artwork.tasks.iter_mut().zip(own_colors).for_each(|(task, color)| task.color = color);
    artwork
}
