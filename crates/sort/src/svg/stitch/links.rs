//! The stitches that Ink/Stitch sews across gaps within the collapse length, which are not drawn.
//!
//! They join the subpaths of one object, and neighbours of one color. What is not a line is taken
//! to start and end where it is nearest to its neighbour.

use std::ops::Range;

use kurbo::{Line, Point};
use rstar::primitives::GeomWithData;
use rstar::{PointDistance, RTree};

use super::Sewing;
use super::parameter::is_repeated_evenly;
use super::reach::{DrawnPart, THREAD_MM, along};
use super::satin::{Rails, segments};
use super::thread::{SewnMark, TOLERANCE};
use super::zigzag::Zigzag;
use crate::artwork::Brush;
use crate::artwork::ink::{Bounds, Patch, Tracer, frame};
use crate::artwork::options::pixels;
use crate::svg::mark::Mark;
use crate::svg::source::tag;

/// Outlines are searched at steps of this length, or in this many steps.
const STEP_MM: f64 = 0.25;
const MOST_STEPS: f64 = 20_000.0;
/// The search for another subpath looks at this many of the nearest points.
const MOST_NEIGHBOURS: usize = 64;

impl Sewing<'_> {
    /// The ink of the stitches between the subpaths of a fill or a stroke.
    pub(super) fn links_within(&self, part: &DrawnPart, tracer: &mut Tracer) -> Patch {
        let stitches = self.stitches[part.owner];
        let longest = f64::from(stitches.longest_link);
        let lines = part.outline.lines(TOLERANCE);
        let links = match part.outline.brush {
            _ if longest == 0.0 => Vec::new(),
            Brush::Fill { .. } => between_areas(&lines, longest),
            Brush::Stroke { .. } if !stitches.is_line && !stitches.is_zigzag => Vec::new(),
            Brush::Stroke { width } => {
                let zigzag = stitches.zigzag(width);
                let lines = within_clips(lines, part);
                // Which object of a clone this is, and so where it ends, is not known.
                let comes_back: &[bool] = match tag(part.owner) {
                    "use" => &[false, true],
                    _ => &[!stitches.is_manual && is_repeated_evenly(part.owner)],
                };
                let links = |&back: &bool| between_lines(&lines, zigzag, back, longest);
                comes_back.iter().flat_map(links).collect()
            }
        };
        ink(&links, tracer)
    }

    /// Ranges of marks that are each joined to the next. The first of each range gets the ink of
    /// the stitch that joins them.
    pub fn join_threads(&self, marks: &mut [Mark], tracer: &mut Tracer) -> Vec<Range<usize>> {
        let (mut threads, mut links) = (Vec::new(), Vec::new());
        for [from, to] in self.sewn(marks).array_windows() {
            if self.continues(from, to) {
                threads.push(from.place..to.place);
                links.extend(self.link(from, to).map(|link| (from.place, link)));
            }
        }
        for (place, link) in links {
            marks[place].patch.add(ink(&[link], tracer));
        }
        threads
    }

    /// The stitch that joins two objects, if they may be within the collapse length.
    pub(super) fn link(&self, from: &SewnMark, to: &SewnMark) -> Option<Line> {
        let longest = f64::from(self.collapse_length(from.owner)?);
        let near = |mark: &SewnMark| frame(&mark.task.outline.path).inflate(longest, longest);
        if !near(from).overlaps(frame(&to.task.outline.path)) {
            return None;
        }
        let [exits, entries] =
            [(from, 1, near(to)), (to, 0, near(from))].map(|(mark, end, window)| {
                let points =
                    self.line_ends(mark).map_or_else(|| edge(mark), |ends| vec![ends[end]]);
                points.into_iter().filter(move |&at| window.contains(at)).map(|at| [at.x, at.y])
            });
        let entries = RTree::bulk_load(entries.collect());
        let pairs = exits.filter_map(|exit| Some((exit, *entries.nearest_neighbor(exit)?)));
        let (exit, entry) =
            pairs.min_by(|a, b| a.0.distance_2(&a.1).total_cmp(&b.0.distance_2(&b.1)))?;
        let link = Line::new((exit[0], exit[1]), (entry[0], entry[1]));
        (pixels(THREAD_MM).into()..=longest).contains(&link.length()).then_some(link)
    }
}

/// Points along the outline of a fill, or along the rails of a satin.
fn edge(mark: &SewnMark) -> Vec<Point> {
    let lines = mark.task.outline.lines(TOLERANCE);
    let rails = mark.stitches.is_satin.then(|| Rails::among(lines.clone()));
    at_steps(&rails.flatten().map_or(lines, |rails| rails.0.into())).concat()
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

/// From the end of each line to the start of the next. One that `returns` ends at its start.
fn between_lines(lines: &[Vec<Point>], zigzag: Zigzag, returns: bool, longest: f64) -> Vec<Line> {
    let start = |line: &[Point]| zigzag.at_end(line.iter().copied());
    let mut links = Vec::new();
    for [line, next] in lines.array_windows() {
        let exits = if returns { start(line) } else { zigzag.at_end(line.iter().rev().copied()) };
        for entry in start(next) {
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
fn within_clips(lines: Vec<Vec<Point>>, part: &DrawnPart) -> Vec<Vec<Point>> {
    if part.windows.is_empty() {
        return lines;
    }
    let is_outside = |at: &Point| {
        let place = Bounds::at([at.x as f32, at.y as f32]);
        !part.windows.iter().all(|window| window.enters(place))
    };
    let lines = at_steps(&lines);
    let stretches = lines.iter().flat_map(|line| line.split(is_outside));
    stretches.filter(|stretch| !stretch.is_empty()).map(<[Point]>::to_vec).collect()
}

/// Each line with further points between its own, a step apart at most.
fn at_steps(lines: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let length: f64 = lines.iter().flat_map(|line| segments(line)).map(Line::length).sum();
    let step = f64::from(pixels(STEP_MM)).max(length / MOST_STEPS);
    let divided = |line: &Vec<Point>| {
        let mut points = Vec::from_iter(line.first().copied());
        for side in segments(line) {
            let steps = (side.length() / step).ceil();
            points
                .extend((1..=steps as u32).map(|at| side.p0.lerp(side.p1, f64::from(at) / steps)));
        }
        points
    };
    lines.iter().map(divided).collect()
}
