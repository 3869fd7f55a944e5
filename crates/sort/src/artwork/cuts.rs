//! Finds what the cuts of a laser surround, which comes loose when the cut is closed.
//!
//! A cut may be one closed line, or lines that meet end to end in any order and direction, as CAD
//! programs export it. Those lines form a plane graph, and each of its faces is a part.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use kurbo::{Point, Rect};

use super::options::pixels;

/// The widest stroke that is a cut, and the widest gap at which its ends still meet.
const WIDTH_MM: f64 = 0.1;

/// Whether a stroke of this width is fine enough for a cut. Files round their widths.
pub(crate) fn is_hairline(width: f32) -> bool {
    width <= pixels(WIDTH_MM) * 1.01
}

/// One subpath of an unfilled hairline.
pub(crate) struct Hairline {
    /// The place of its stroke in the file's order.
    pub stroke: usize,
    /// Only lines of one color join up.
    pub rgb: [u8; 3],
    pub points: Vec<Point>,
}

/// A closed outline.
pub(crate) struct Cut {
    /// The first and the last of the strokes that draw it.
    pub strokes: [usize; 2],
    pub polygon: Vec<Point>,
}

/// The closed outlines that `lines` form.
pub(crate) fn cuts(lines: Vec<Hairline>) -> Vec<Cut> {
    let gap = f64::from(pixels(WIDTH_MM));
    let mut cuts = Vec::new();
    let mut open = BTreeMap::<[u8; 3], Vec<Hairline>>::new();
    for line in lines.into_iter().filter(|line| line.points.len() > 1) {
        let closed = closed_part(&line.points, gap);
        if let Some(polygon) = closed {
            cuts.push(Cut { strokes: [line.stroke; 2], polygon: polygon.to_vec() });
        }
        if closed.is_none_or(|polygon| polygon.len() < line.points.len()) {
            open.entry(line.rgb).or_default().push(line);
        }
    }
    for lines in open.values() {
        cuts.extend(PlaneGraph::of(lines, gap).faces(gap));
    }
    cuts
}

/// The loop of a line that comes back to its start, and may run on, or that leads in to a loop.
fn closed_part(points: &[Point], gap: f64) -> Option<&[Point]> {
    let (start, end) = (points[0], points[points.len() - 1]);
    let back = points.iter().rposition(|at| at.distance(start) <= gap)?;
    let ahead = points.iter().position(|at| at.distance(end) <= gap)?;
    let has_inside = |part: &&[Point]| part.len() > 3 && frame(part).size().min_side() > gap;
    [&points[..=back], &points[ahead..]].into_iter().find(has_inside)
}

/// The box round some points.
pub(crate) fn frame(points: &[Point]) -> Rect {
    let corners = points.iter().map(|&at| Rect::from_points(at, at));
    corners.reduce(|all, one| all.union(one)).unwrap_or_default()
}

/// Open lines, joined at their ends. Way `2 * n` runs along line `n`, and way `2 * n + 1` back.
struct PlaneGraph<'l> {
    lines: &'l [Hairline],
    /// For each way, the joint that it starts from.
    joints: Vec<usize>,
    /// The ways that may lie on a loop, by their joint and then by their direction.
    ways: Vec<usize>,
}

impl<'l> PlaneGraph<'l> {
    fn of(lines: &'l [Hairline], gap: f64) -> Self {
        let ends =
            lines.iter().flat_map(|line| [line.points[0], line.points[line.points.len() - 1]]);
        let joints = joints(&Vec::from_iter(ends), gap);
        let mut graph = Self { lines, ways: Vec::new(), joints };
        let mut ways = ways_on_loops(&graph.joints);
        ways.sort_by_cached_key(|&way| graph.key(way, gap));
        graph.ways = ways;
        graph
    }

    fn points(&self, way: usize) -> impl Iterator<Item = Point> {
        let points = &self.lines[way / 2].points;
        let place = move |step| if way.is_multiple_of(2) { step } else { points.len() - 1 - step };
        (0..points.len()).map(move |step| points[place(step)])
    }

    /// Sorts the ways round a joint. Lines that lie on each other must come in opposite orders at
    /// their two ends, or they would cross.
    fn key(&self, way: usize, gap: f64) -> (usize, i64, isize) {
        let mut points = self.points(way);
        let start = points.next().unwrap_or_default();
        let end = self.points(way ^ 1).next().unwrap_or_default();
        let toward = points.find(|at| at.distance(start) > gap).unwrap_or(end);
        let direction = ((toward - start).atan2() * 1e6) as i64;
        let line = (way / 2) as isize;
        let rank = if self.joints[way] < self.joints[way ^ 1] { line } else { -line };
        (self.joints[way], direction, rank)
    }

    /// Walks round each face, by taking the next way round each joint.
    fn faces(&self, gap: f64) -> Vec<Cut> {
        let mut next = vec![None; self.joints.len()];
        for round in self.ways.chunk_by(|&a, &b| self.joints[a] == self.joints[b]) {
            for (place, &way) in round.iter().enumerate() {
                next[way ^ 1] = Some(round[(place + 1) % round.len()]);
            }
        }
        let mut cuts = Vec::new();
        for &first in &self.ways {
            let mut cut = Cut { strokes: [usize::MAX, 0], polygon: Vec::new() };
            let mut way = first;
            while let Some(following) = next[way].take() {
                let stroke = self.lines[way / 2].stroke;
                cut.strokes = [cut.strokes[0].min(stroke), cut.strokes[1].max(stroke)];
                cut.polygon.extend(self.points(way));
                way = following;
            }
            if is_part(&cut.polygon, gap) {
                cuts.push(cut);
            }
        }
        cuts
    }
}

/// Whether a face is an inner one, and more than a sliver between lines that lie side by side.
/// The walk round the outside turns the other way, which gives its area the other sign.
fn is_part(polygon: &[Point], gap: f64) -> bool {
    let sides = || polygon.iter().zip(polygon.iter().cycle().skip(1));
    let area = sides().map(|(a, b)| b.to_vec2().cross(a.to_vec2())).sum::<f64>() / 2.0;
    let length: f64 = sides().map(|(a, b)| a.distance(*b)).sum();
    area > length * gap / 2.0
}

/// For each of the `ends`, the number of its joint. Joints are more than `gap` apart, so that a
/// curve of very short lines does not shrink to one.
fn joints(ends: &[Point], gap: f64) -> Vec<usize> {
    type Grid = HashMap<[i64; 2], Vec<usize>>;
    let cell = |at: f64| (at / (2.0 * gap)).floor() as i64;
    let nearest = |grid: &Grid, end: Point| {
        let columns = cell(end.x - gap)..=cell(end.x + gap);
        let cells =
            columns.flat_map(|x| (cell(end.y - gap)..=cell(end.y + gap)).map(move |y| [x, y]));
        let near = cells.filter_map(|cell| grid.get(&cell)).flatten();
        let distances = near.map(|&joint| (ends[joint].distance(end), joint));
        distances.filter(|it| it.0 <= gap).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    let mut grid = Grid::new();
    for (number, &end) in ends.iter().enumerate() {
        let is_on_grid = end.x.abs().max(end.y.abs()) < 1e12;
        if is_on_grid && nearest(&grid, end).is_none() {
            grid.entry([cell(end.x), cell(end.y)]).or_default().push(number);
        }
    }
    ends.iter().enumerate().map(|(number, &end)| nearest(&grid, end).unwrap_or(number)).collect()
}

/// The ways that are left when lines with a loose end are taken away for as long as there are any.
fn ways_on_loops(joints: &[usize]) -> Vec<usize> {
    let mut is_left: Vec<bool> =
        (0..joints.len()).map(|way| joints[way] != joints[way ^ 1]).collect();
    let mut counts = vec![0usize; joints.len()];
    // The XOR of the ways from each joint, which is the last one when that is alone.
    let mut xors = vec![0usize; joints.len()];
    for way in (0..joints.len()).filter(|&way| is_left[way]) {
        counts[joints[way]] += 1;
        xors[joints[way]] ^= way;
    }
    for mut joint in 0..joints.len() {
        while counts[joint] == 1 {
            let loose = xors[joint];
            for way in [loose, loose ^ 1] {
                is_left[way] = false;
                counts[joints[way]] -= 1;
                xors[joints[way]] ^= way;
            }
            joint = joints[loose ^ 1];
        }
    }
    (0..joints.len()).filter(|&way| is_left[way]).collect()
}
