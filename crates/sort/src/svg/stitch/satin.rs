//! Finds the rails of a satin column, between which it is sewn.

use kurbo::{Line, Point};

/// Telling rails from rungs compares every two segments. Past this many, the longest are the rails.
const MOST_SEGMENTS: usize = 4000;
const SAMPLES: usize = 32;

/// The two sides of a satin, running the same way.
pub(super) struct Rails(pub [Vec<Point>; 2]);

impl Rails {
    /// The rails among the lines of a path. A single line has none, and is sewn as it is drawn.
    pub fn among(mut lines: Vec<Vec<Point>>) -> Option<Self> {
        lines.retain(|line| line.len() > 1);
        lines.sort_by(|a, b| length(b).total_cmp(&length(a)));
        if lines.len() > 2 && lines.iter().map(Vec::len).sum::<usize>() <= MOST_SEGMENTS {
            // A rung meets just the two rails. If it is the only one, it alone meets two lines.
            let is_rail = |line: &&Vec<Point>| {
                lines.iter().filter(|other| other != line && meet(line, other)).count() != 2
            };
            let rails: Vec<_> = lines.iter().filter(is_rail).cloned().collect();
            if rails.len() == 2 {
                lines = rails;
            }
        }
        lines.truncate(2);
        let [left, mut right] = <[_; 2]>::try_from(lines).ok()?;
        let (on_left, on_right) = (samples(&left), samples(&right));
        let apart = |(a, b): (&Point, &Point)| a.distance(*b);
        if on_left.iter().zip(&on_right).map(apart).sum::<f64>()
            > on_left.iter().zip(on_right.iter().rev()).map(apart).sum()
        {
            right.reverse();
        }
        Some(Self([left, right]))
    }

    /// The distance between the rails, at even steps from one end to the other.
    pub fn widths(&self) -> Vec<f64> {
        let [left, right] = self.0.each_ref().map(|rail| samples(rail));
        left.into_iter().zip(right).map(|(a, b)| a.distance(b)).collect()
    }

    /// The outline of the area between the rails, each of which goes on for `push` at both ends.
    pub fn outline(mut self, push: f64) -> Vec<Point> {
        for rail in self.0.iter_mut().filter(|_| push > 0.0) {
            for _ in 0..2 {
                let end = rail[rail.len() - 1];
                let before = rail.iter().rev().find(|&&point| point != end);
                rail.extend(before.map(|&before| end + (end - before).normalize() * push));
                rail.reverse();
            }
        }
        let [left, right] = self.0;
        left.into_iter().chain(right.into_iter().rev()).collect()
    }
}

pub(super) fn segments(line: &[Point]) -> impl Iterator<Item = Line> {
    line.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub(super) fn length(line: &[Point]) -> f64 {
    segments(line).map(Line::length).sum()
}

fn meet(first: &[Point], second: &[Point]) -> bool {
    let straddles = |a: Line, b: Line| {
        (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) <= 0.0
    };
    let crosses = |a: Line, b: Line| {
        (a.p1 - a.p0).cross(b.p1 - b.p0) != 0.0 && straddles(a, b) && straddles(b, a)
    };
    segments(first).any(|a| segments(second).any(|b| crosses(a, b)))
}

/// Points at even steps along a line, both ends included.
fn samples(line: &[Point]) -> Vec<Point> {
    let (step, mut walked, mut points) = (length(line) / SAMPLES as f64, 0.0, Vec::new());
    for segment in segments(line) {
        while points.len() < SAMPLES && step * (points.len() as f64) < walked + segment.length() {
            let share = (step * points.len() as f64 - walked) / segment.length();
            points.push(segment.p0.lerp(segment.p1, share));
        }
        walked += segment.length();
    }
    points.resize(SAMPLES + 1, line[line.len() - 1]);
    points
}
