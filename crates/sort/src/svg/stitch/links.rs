//! The stitches that Ink/Stitch sews across gaps within the collapse length, which are not drawn.
//!
//! They join the subpaths of one object, and neighbours of one color. What is not a line is taken
//! to start and end where it is nearest to its neighbour.

use std::ops::Range;

use kurbo::{Affine, Line, Point};
use rstar::primitives::GeomWithData;
use rstar::{PointDistance, RTree};

use super::parameter::is_repeated_evenly;
use super::reach::{THREAD_MM, along};
use super::satin::Rails;
use super::thread::{Sewn, TOLERANCE};
use super::zigzag::Zigzag;
use super::{Placed, Sewing};
use crate::artwork::ink::{Bounds, Patch, Tracer, flatten, frame};
use crate::artwork::options::pixels;
use crate::svg::coat::{Brush, Coat};
use crate::svg::source::tag;

/// Outlines are searched at steps of this length, or in this many steps.
const STEP_MM: f64 = 0.25;
const MOST_STEPS: f64 = 20_000.0;
/// The search for another subpath looks at this many of the nearest points.
const MOST_NEIGHBOURS: usize = 64;

impl<'a> Sewing<'a> {
    /// The ink of the stitches between the subpaths of a fill or a stroke.
    pub(super) fn links_within(&self, placed: &Placed<'_, 'a>, tracer: &mut Tracer) -> Patch {
        let stitches = self.stitches[placed.owner];
        let longest = f64::from(stitches.longest_link);
        let lines = flatten(placed.outline, Affine::IDENTITY, TOLERANCE);
        let links = match placed.brush {
            _ if longest == 0.0 => Vec::new(),
            Brush::Fill { .. } => between_areas(&lines, longest),
            Brush::Stroke { .. } if !stitches.is_line && !stitches.is_zigzag => Vec::new(),
            Brush::Stroke { width } => {
                let zigzag = stitches.zigzag(width);
                let lines = within_clips(lines, placed);
                // Which object of a clone this is, and so where it ends, is not known.
                let comes_back: &[bool] = match tag(placed.owner) {
                    "use" => &[false, true],
                    _ => &[!stitches.is_manual && is_repeated_evenly(placed.owner)],
                };
                let links = |&back: &bool| between_lines(&lines, zigzag, back, longest);
                comes_back.iter().flat_map(links).collect()
            }
        };
        ink(&links, tracer)
    }

    /// Adds to the first coat of each of the `threads` the stitch that joins it to the next.
    pub fn add_links(&self, coats: &mut [Coat<'a>], threads: &[Range<usize>], tracer: &mut Tracer) {
        for thread in threads {
            let [from, to] = [thread.start, thread.end].map(|place| &coats[place]);
            let (Some(from_task), Some(to_task)) = (&from.task, &to.task) else { continue };
            if let Some(link) = self.link((from, from_task), (to, to_task)) {
                coats[thread.start].patch.add(ink(&[link], tracer));
            }
        }
    }

    /// The stitch that joins two objects, if they may be within the collapse length.
    pub(super) fn link(&self, from: Sewn<'_, 'a>, to: Sewn<'_, 'a>) -> Option<Line> {
        let longest = f64::from(self.collapse_length(from.0.owner)?);
        let [near_from, near_to] =
            [from, to].map(|(_, task)| frame(&task.outline.path).inflate(longest, longest));
        if !near_from.overlaps(frame(&to.1.outline.path)) {
            return None;
        }
        let [exits, entries] =
            [(from, 1, near_to), (to, 0, near_from)].map(|(sewn, end, window)| {
                let points =
                    self.line_ends(sewn).map_or_else(|| self.edge(sewn), |ends| vec![ends[end]]);
                Vec::from_iter(
                    points.into_iter().filter(|&at| window.contains(at)).map(|at| [at.x, at.y]),
                )
            });
        let entries = RTree::bulk_load(entries);
        let pairs =
            exits.into_iter().filter_map(|exit| Some((exit, *entries.nearest_neighbor(exit)?)));
        let (exit, entry) =
            pairs.min_by(|a, b| a.0.distance_2(&a.1).total_cmp(&b.0.distance_2(&b.1)))?;
        let link = Line::new((exit[0], exit[1]), (entry[0], entry[1]));
        (pixels(THREAD_MM).into()..=longest).contains(&link.length()).then_some(link)
    }

    /// Points along the outline of a fill, or along the rails of a satin.
    fn edge(&self, (coat, task): Sewn<'_, 'a>) -> Vec<Point> {
        let lines = flatten(&task.outline.path, Affine::IDENTITY, TOLERANCE);
        let rails = self.stitches[coat.owner].is_satin.then(|| Rails::among(lines.clone()));
        at_steps(&rails.flatten().map_or(lines, Rails::into_lines)).concat()
    }
}

/// A gap that is narrower than the thread hides nothing, so it adds no ink.
fn ink(links: &[Line], tracer: &mut Tracer) -> Patch {
    let width = f64::from(pixels(THREAD_MM));
    let mut patch = Patch::default();
    for link in links.iter().filter(|link| link.length() >= width) {
        patch.add(along(&[vec![link.p0, link.p1]], width, tracer));
    }
    patch
}

/// From the end of each line to the start of the next. One that `comes_back` ends at its start.
fn between_lines(
    lines: &[Vec<Point>],
    zigzag: Zigzag,
    comes_back: bool,
    longest: f64,
) -> Vec<Line> {
    let start = |line: &[Point]| zigzag.at_end(line.iter().copied());
    let end = |line: &[Point]| zigzag.at_end(line.iter().rev().copied());
    let mut links = Vec::new();
    for pair in lines.windows(2) {
        let exits = if comes_back { start(&pair[0]) } else { end(&pair[0]) };
        for entry in start(&pair[1]) {
            let near = exits.iter().filter(|exit| exit.distance(entry) <= longest);
            links.extend(near.map(|&exit| Line::new(exit, entry)));
        }
    }
    links
}

/// The shortest way between each two outlines that are near enough. The parts of a fill are sewn
/// in an order of Ink/Stitch's own.
fn between_areas(outlines: &[Vec<Point>], longest: f64) -> Vec<Line> {
    if outlines.len() < 2 {
        return Vec::new();
    }
    let mut points = Vec::new();
    for (outline, steps) in at_steps(outlines).into_iter().enumerate() {
        points.extend(steps.into_iter().map(|at| GeomWithData::new([at.x, at.y], outline)));
    }
    let tree = RTree::bulk_load(points.clone());
    let mut shortest = std::collections::BTreeMap::<[usize; 2], Line>::new();
    for from in &points {
        let nearest = tree.nearest_neighbor_iter(*from.geom()).take(MOST_NEIGHBOURS);
        let mut near = nearest.take_while(|to| to.distance_2(from.geom()) <= longest * longest);
        let Some(to) = near.find(|to| to.data != from.data) else { continue };
        let [start, end] = [from, to].map(|point| Point::new(point.geom()[0], point.geom()[1]));
        let link = Line::new(start, end);
        let known =
            shortest.entry([from.data.min(to.data), from.data.max(to.data)]).or_insert(link);
        if link.length() < known.length() {
            *known = link;
        }
    }
    shortest.into_values().collect()
}

/// The stretches of `lines` that the clips leave, each of which is sewn like a subpath.
fn within_clips(lines: Vec<Vec<Point>>, placed: &Placed) -> Vec<Vec<Point>> {
    if placed.windows.is_empty() {
        return lines;
    }
    let is_outside = |at: &Point| {
        let place = Bounds::at([at.x as f32, at.y as f32]);
        !placed.windows.iter().all(|window| window.enters(place))
    };
    let lines = at_steps(&lines);
    let stretches = lines.iter().flat_map(|line| line.split(is_outside));
    stretches.filter(|stretch| !stretch.is_empty()).map(<[Point]>::to_vec).collect()
}

/// Each line with further points between its own, a step apart at most.
fn at_steps(lines: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let sides = lines.iter().flat_map(|line| line.windows(2));
    let length: f64 = sides.map(|side| side[0].distance(side[1])).sum();
    let step = f64::from(pixels(STEP_MM)).max(length / MOST_STEPS);
    let divided = |line: &Vec<Point>| {
        let mut points = Vec::from_iter(line.first().copied());
        for side in line.windows(2) {
            let steps = (side[0].distance(side[1]) / step).ceil();
            points
                .extend((1..=steps as u32).map(|at| side[0].lerp(side[1], f64::from(at) / steps)));
        }
        points
    };
    lines.iter().map(divided).collect()
}
