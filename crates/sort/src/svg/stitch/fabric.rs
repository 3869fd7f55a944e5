//! Finds the lines at which fabric may be laid, and what lies inside them.
//!
//! The fabric of an appliqué covers all that its line surrounds, so the line keeps its order with
//! things that its own thread never touches.

use std::ops::Range;

use hashbrown::HashSet;
use kurbo::{Affine, Point};

use super::Sewing;
use super::reach::nodes;
use super::thread::TOLERANCE;
use crate::artwork::enclosure::enclosures;
use crate::artwork::ink::{Ink, InkIndex, Patch, Tracer, flatten};
use crate::artwork::options::pixels;
use crate::svg::coat::{Brush, Coat};
use crate::svg::source::is_shape;

/// A zigzag up to this wide is a thin line.
const THIN_MM: f64 = 1.0;
/// Past this many pairs, a step holds everything and not only its inside.
const MOST_PAIRS: usize = 2_000_000;

/// Coats are given by their places.
#[derive(Default)]
pub(super) struct Fabric {
    /// The first coat of each step, in rising order.
    pub steps: Vec<usize>,
    /// The last coat of each step.
    pub ends: HashSet<usize>,
    /// An earlier and a later coat that keep their order.
    pub pairs: Vec<(usize, usize)>,
    /// Lines that surround something, which was not looked into.
    pub barriers: Vec<usize>,
}

impl<'a> Sewing<'a> {
    /// `canvas` is the longer side of the canvas.
    pub fn find_fabric(&mut self, coats: &[Coat<'a>], canvas: f32) {
        let tracer = Tracer::new(canvas);
        let (mut fabric, mut sewn) = (Fabric::default(), None);
        for (row, lines) in self.lines_in_a_row(coats) {
            for boxes in enclosures(&lines) {
                if fabric.pairs.len() > MOST_PAIRS {
                    fabric.barriers.extend(row);
                    break;
                }
                let mut area = Patch::default();
                boxes.into_iter().for_each(|part| area.add(tracer.rectangle(part)));
                let (index, inks) = sewn.get_or_insert_with(|| {
                    let inks = sewn_inks(coats);
                    (InkIndex::new(&inks), inks)
                });
                fabric.add(&row, &index.overlapping(&Ink::new(area), |coat| &inks[coat]));
            }
        }
        fabric.steps.sort_unstable();
        fabric.steps.dedup();
        self.fabric = fabric;
    }

    /// Each range of coats that are thin lines in one thread with no stop between, and its lines.
    fn lines_in_a_row(&self, coats: &[Coat<'a>]) -> Vec<(Range<usize>, Vec<Vec<Point>>)> {
        let mut rows: Vec<(Range<usize>, Vec<_>)> = Vec::new();
        let mut thread = None;
        for (place, coat) in coats.iter().enumerate() {
            let Some(task) = &coat.task else { continue };
            if !self.is_thin(coats, place) {
                thread = None;
                continue;
            }
            let lines = match self.stitches[coat.owner].is_manual {
                true => nodes(&task.outline.path),
                false => flatten(&task.outline.path, Affine::IDENTITY, TOLERANCE / 4.0),
            };
            match rows.last_mut().filter(|_| thread == Some(task.color)) {
                Some((row, all)) => {
                    row.end = place + 1;
                    all.extend(lines);
                }
                None => rows.push((place..place + 1, lines)),
            }
            thread = (!self.stops_after(coat.owner)).then_some(task.color);
        }
        rows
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

impl Fabric {
    /// Adds the step of one area, which the lines in `row` surround and the coats `inside` touch.
    fn add(&mut self, row: &Range<usize>, inside: &[usize]) {
        let (earlier, rest) = inside.split_at(inside.partition_point(|&coat| coat < row.start));
        let (own, later) = rest.split_at(rest.partition_point(|&coat| coat < row.end));
        let Some((&first, &last)) = own.first().zip(own.last()) else { return };
        self.steps.push(first);
        self.ends.insert(last);
        self.pairs.extend(earlier.iter().map(|&coat| (coat, first)));
        self.pairs.extend(own.windows(2).map(|pair| (pair[0], pair[1])));
        self.pairs.extend(later.iter().map(|&coat| (last, coat)));
    }
}

fn sewn_inks(coats: &[Coat]) -> Vec<Ink> {
    let sewn = |coat: &Coat| coat.task.as_ref().map(|_| coat.patch.clone()).unwrap_or_default();
    coats.iter().map(|coat| Ink::new(sewn(coat))).collect()
}
