//! Reports the thin lines of a design, at which fabric may be laid.

use kurbo::Affine;

use super::Sewing;
use super::reach::nodes;
use super::thread::TOLERANCE;
use crate::artwork::fabric::{FabricSteps, ThinLines};
use crate::artwork::ink::{Ink, Tracer, flatten};
use crate::artwork::options::pixels;
use crate::svg::coat::{Brush, Coat};
use crate::svg::source::is_shape;

/// A zigzag up to this wide is a thin line.
const THIN_MM: f64 = 1.0;

impl<'a> Sewing<'a> {
    pub fn find_fabric(&mut self, coats: &[Coat<'a>], tracer: &Tracer) {
        let sewn =
            || (0..).zip(coats).filter_map(|(at, coat)| Some((at, coat, coat.task.as_ref()?)));
        let mut rows: Vec<ThinLines> = Vec::new();
        let mut thread = None;
        for (number, (place, coat, task)) in sewn().enumerate() {
            if !self.is_thin(coats, place) {
                thread = None;
                continue;
            }
            let lines = match self.stitches[coat.owner].is_manual {
                true => nodes(&task.outline.path),
                false => flatten(&task.outline.path, Affine::IDENTITY, TOLERANCE / 4.0),
            };
            match rows.last_mut().filter(|_| thread == Some(task.color)) {
                Some(row) => {
                    row.tasks.end = number + 1;
                    row.lines.extend(lines);
                }
                None => rows.push(ThinLines { tasks: number..number + 1, lines }),
            }
            thread = (!self.stops_after(coat.owner)).then_some(task.color);
        }
        let inks = || sewn().map(|(_, coat, _)| Ink::new(coat.patch.clone())).collect();
        self.fabric = FabricSteps::find(rows, inks, tracer);
    }

    /// Whether a coat is a thin line of thread, and not the outline of a fill.
    fn is_thin(&self, coats: &[Coat<'a>], place: usize) -> bool {
        let Coat { owner, task: Some(task), .. } = &coats[place] else { return false };
        let Brush::Stroke { width } = task.outline.brush else { return false };
        let is_its_fill = |other: usize| match coats.get(other) {
            Some(Coat { owner: same, task: Some(fill), .. }) => {
                same == owner && fill.part != task.part && fill.outline.path == task.outline.path
            }
            _ => false,
        };
        let stitches = self.stitches[*owner];
        (stitches.is_line || stitches.is_zigzag && width <= pixels(THIN_MM) * 1.001)
            && !(stitches.blade.is_some() && is_shape(*owner))
            && ![place.wrapping_sub(1), place + 1].into_iter().any(is_its_fill)
    }
}
