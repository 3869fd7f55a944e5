//! Finds the shapes in the paper's color that cover something, and so cannot be left out.

use kurbo::Affine;
use resvg::tiny_skia::{LineCap, LineJoin, Stroke};

use crate::artwork::ink::{Ink, InkIndex, Patch, Tracer};
use crate::artwork::{Artwork, Brush, DrawingError, Monitor};
use crate::svg::mark::Mark;
use crate::svg::read::Drawing;
use crate::svg::request::Result;

/// For each mark, whether it `is_paper` and lies on an earlier one that is not.
pub(super) fn covers_others(
    drawing: &Drawing,
    artwork: &Artwork,
    is_paper: &[bool],
    monitor: &Monitor,
) -> Result<Vec<bool>> {
    let mut tracer = Tracer::new(artwork.canvas[0].max(artwork.canvas[1])).watched_by(monitor);
    let is_sewn = drawing.sewing.is_some();
    let mut parts: Vec<(&Ink, Option<Ink>)> = Vec::with_capacity(drawing.marks.len());
    for (unit, marks) in artwork.units.iter().zip(&drawing.units) {
        for mark in &drawing.marks[marks.clone()] {
            let own = if marks.len() > 1 { own_ink(mark, is_sewn, &mut tracer) } else { None };
            parts.push((&unit.ink, own));
        }
    }
    let inks: Vec<&Ink> = parts.iter().map(|(unit, own)| own.as_ref().unwrap_or(unit)).collect();

    // What is not sewn, such as a photo to trace, is not on the cloth.
    let can_be_covered =
        |&mark: &usize| !is_paper[mark] && (!is_sewn || drawing.marks[mark].task.is_some());
    let others: Vec<usize> = (0..inks.len()).filter(can_be_covered).collect();
    let index = InkIndex::new(others.iter().map(|&mark| inks[mark]));
    let nothing = Ink::new(Patch::default());
    let mut covers = vec![false; inks.len()];
    for mark in (0..inks.len()).filter(|&mark| is_paper[mark]) {
        if monitor.is_cancelled() {
            return Err(DrawingError::Cancelled);
        }
        let if_earlier =
            |place: usize| if others[place] < mark { inks[others[place]] } else { &nothing };
        covers[mark] = !index.overlapping(inks[mark], if_earlier).is_empty();
    }
    Ok(covers)
}

/// The ink of one mark of a larger unit, if its outline tells it. A sewn stroke may be a satin,
/// which covers more than its lines.
fn own_ink(mark: &Mark, is_sewn: bool, tracer: &mut Tracer) -> Option<Ink> {
    let outline = &mark.task.as_ref()?.outline;
    let patch = match outline.brush {
        Brush::Fill { even_odd } => tracer.fill(&outline.path, Affine::IDENTITY, even_odd),
        Brush::Stroke { .. } if is_sewn => return None,
        Brush::Stroke { width } => {
            let (line_cap, line_join) = (LineCap::Square, LineJoin::Miter);
            let pen = Stroke { width, line_cap, line_join, ..Stroke::default() };
            tracer.stroke(&outline.path, Affine::IDENTITY, &pen)
        }
    };
    Some(Ink::new(patch))
}
