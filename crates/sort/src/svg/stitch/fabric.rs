//! Reports the thin lines of a design, at which fabric may be laid.

use super::Sewing;
use super::thread::{SewnMark, TOLERANCE};
use crate::artwork::Brush;
use crate::artwork::fabric::{FabricSteps, ThinLines};
use crate::artwork::ink::{Ink, Tracer};
use crate::artwork::options::pixels;
use crate::svg::mark::Mark;
use crate::svg::source::is_shape;

/// A zigzag up to this wide is a thin line.
const THIN_MM: f64 = 1.0;

impl Sewing<'_> {
    pub fn find_fabric(&mut self, marks: &[Mark], tracer: &Tracer) {
        let sewn = self.sewn(marks);
        let mut rows: Vec<ThinLines> = Vec::new();
        let mut thread = None;
        for (number, SewnMark { task, stitches, .. }) in sewn.iter().enumerate() {
            if !is_thin(&sewn, number) {
                thread = None;
                continue;
            }
            let lines = match stitches.is_manual {
                true => task.outline.nodes(),
                false => task.outline.lines(TOLERANCE / 4.0),
            };
            match rows.last_mut().filter(|_| thread == Some(task.color)) {
                Some(row) => {
                    row.tasks.end = number + 1;
                    row.lines.extend(lines);
                }
                None => rows.push(ThinLines { tasks: number..number + 1, lines }),
            }
            thread = (!stitches.stops).then_some(task.color);
        }
        let inks = || sewn.iter().map(|mark| Ink::new(mark.patch.clone())).collect();
        self.fabric = FabricSteps::find(rows, inks, tracer);
    }
}

/// Whether a task is a thin line of thread, and not the outline of a fill.
fn is_thin(sewn: &[SewnMark], number: usize) -> bool {
    let SewnMark { owner, task, stitches, .. } = sewn[number];
    let Brush::Stroke { width } = task.outline.brush else { return false };
    let is_its_fill = |it: &SewnMark| {
        it.owner == owner && it.task.part != task.part && it.task.outline.path == task.outline.path
    };
    (stitches.is_line || stitches.is_zigzag && width <= pixels(THIN_MM) * 1.001)
        && !(stitches.blade.is_some() && is_shape(owner))
        && !sewn[number.saturating_sub(1)..sewn.len().min(number + 2)].iter().any(is_its_fill)
}
