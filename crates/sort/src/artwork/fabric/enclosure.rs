//! Finds the cloth that thin lines surround, where a piece of fabric may be laid.
//!
//! The lines are drawn into level rows, wide enough to close a gap of 1 mm. Bare stretches of the
//! rows that cannot be reached from outside are surrounded. Working on rows, and not on polygons,
//! finds a loop however it is sewn: in parts, twice round, there and back, or with a tail.

use kurbo::{Line, Point, Rect};

use crate::artwork::cuts::frame;
use crate::artwork::ink::rows::{Stretch, cut, merged};
use crate::artwork::options::pixels;

/// A line that comes this near to itself is closed.
const GAP_MM: f64 = 1.0;
/// 1 cm², less the corners that the rows round off.
const LEAST_AREA_MM2: f64 = 98.0;
const ROW_MM: f64 = 0.1;
/// Taller lines get coarser rows, and so count as closed across a wider gap.
const MOST_ROWS: f64 = 4000.0;
/// A new stretch is joined at once to one of this many before it in its row, if they touch.
const STRETCHES_TRIED: usize = 8;

/// For each row from the top, its stretches from the left, none of which touch.
type Rows = Vec<Vec<Stretch>>;

/// Each area of 1 cm² or more that `lines` surround, up to their middle, as boxes that fill it.
pub(crate) fn enclosures(lines: &[Vec<Point>]) -> Vec<Vec<Rect>> {
    let millimetre = f64::from(pixels(1.0));
    let least_area = LEAST_AREA_MM2 * millimetre * millimetre;
    let frame = frame(&lines.concat());
    if !frame.is_finite() || frame.area() < least_area {
        return Vec::new();
    }
    let pitch = (ROW_MM * millimetre).max(frame.height() / MOST_ROWS);
    // Two ends that are a gap apart then overlap in some row.
    let radius = (GAP_MM * millimetre / 2.0).hypot(pitch);
    let grid = Grid { top: frame.y0 - 2.0 * radius, pitch };
    let count = ((frame.height() + 4.0 * radius) / pitch) as usize + 2;

    let mut inked: Rows = vec![Vec::new(); count];
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        grid.draw(Line::new(pair[0], pair[1]), radius, &mut inked);
    }
    let bare: Rows = inked.into_iter().map(|row| between(&merged(row))).collect();
    let mut surrounded: Rows = vec![Vec::new(); count];
    // The first row is bare from end to end, so the first region is the outside.
    for (row, (left, right)) in regions(&bare).into_iter().skip(1).flatten() {
        let ends = [left, right].map(|x| Point::new(x, grid.level(row)));
        // A little past the line's middle, so that areas with only a line between them are one.
        grid.draw(Line::new(ends[0], ends[1]), radius + pitch / 4.0, &mut surrounded);
    }
    let surrounded: Rows = surrounded.into_iter().map(merged).collect();
    let as_box = |(row, (left, right)): (usize, Stretch)| {
        Rect::new(left, grid.level(row) - pitch / 2.0, right, grid.level(row) + pitch / 2.0)
    };
    let areas = regions(&surrounded).into_iter();
    let areas = areas.map(|area| Vec::from_iter(area.into_iter().map(as_box)));
    areas.filter(|area| area.iter().map(Rect::area).sum::<f64>() >= least_area).collect()
}

struct Grid {
    top: f64,
    pitch: f64,
}

impl Grid {
    fn level(&self, row: usize) -> f64 {
        self.top + self.pitch * row as f64
    }

    /// Adds what lies within `radius` of `line` to each row.
    fn draw(&self, line: Line, radius: f64, rows: &mut Rows) {
        // The second side has no length, and only rounds the far end.
        let sides = [line, Line::new(line.p1, line.p1)];
        let row_at = |y: f64| (y - self.top) / self.pitch;
        let first = row_at(line.p0.y.min(line.p1.y) - radius).ceil() as usize;
        let last = row_at(line.p0.y.max(line.p1.y) + radius) as usize;
        for (row, stretches) in rows.iter_mut().enumerate().take(last + 1).skip(first) {
            let Some((left, right)) = cut(&sides, self.level(row), radius) else { continue };
            // A line that goes round again meets its earlier turns, which keeps the rows short.
            let mut latest = stretches.iter_mut().rev().take(STRETCHES_TRIED);
            match latest.find(|old| left <= old.1 && old.0 <= right) {
                Some(old) => *old = (old.0.min(left), old.1.max(right)),
                None => stretches.push((left, right)),
            }
        }
    }
}

/// What the stretches leave of an endless row.
fn between(row: &[Stretch]) -> Vec<Stretch> {
    let lefts = [f64::MIN].into_iter().chain(row.iter().map(|stretch| stretch.1));
    lefts.zip(row.iter().map(|stretch| stretch.0).chain([f64::MAX])).collect()
}

/// The stretches of each connected region with their rows, in the order of the regions' tops.
fn regions(rows: &Rows) -> Vec<Vec<(usize, Stretch)>> {
    let mut is_seen: Vec<Vec<bool>> = rows.iter().map(|row| vec![false; row.len()]).collect();
    let mut regions = Vec::new();
    for start in (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |at| (row, at))) {
        let (mut open, mut region) = (vec![start], Vec::new());
        while let Some((row, at)) = open.pop() {
            if std::mem::replace(&mut is_seen[row][at], true) {
                continue;
            }
            let (left, right) = rows[row][at];
            region.push((row, (left, right)));
            for next in [row.wrapping_sub(1), row + 1] {
                let Some(others) = rows.get(next) else { continue };
                let from = others.partition_point(|other| other.1 <= left);
                let to = others.partition_point(|other| other.0 < right);
                open.extend((from..to).map(|at| (next, at)));
            }
        }
        if !region.is_empty() {
            regions.push(region);
        }
    }
    regions
}

#[cfg(test)]
mod tests {
    use kurbo::Affine;

    use super::*;

    /// The areas in mm² that lines given in mm surround, when they are turned by `angle`.
    fn areas(lines: &[&[(f64, f64)]], angle: f64) -> Vec<f64> {
        let millimetre = f64::from(pixels(1.0));
        let place =
            |&at: &(f64, f64)| Affine::rotate(angle).then_scale(millimetre) * Point::from(at);
        let lines: Vec<Vec<Point>> =
            lines.iter().map(|line| line.iter().map(place).collect()).collect();
        let area =
            |boxes: &Vec<Rect>| boxes.iter().map(Rect::area).sum::<f64>() / millimetre.powi(2);
        enclosures(&lines).iter().map(area).collect()
    }

    #[track_caller]
    fn assert_areas(lines: &[&[(f64, f64)]], expected: &[f64]) {
        for step in 0..24 {
            let found = areas(lines, f64::from(step) * std::f64::consts::TAU / 24.0);
            let is_near = |(a, b): (&f64, &f64)| (a / b - 1.0).abs() < 0.03;
            assert!(
                found.len() == expected.len() && found.iter().zip(expected).all(is_near),
                "{step}: {found:?}"
            );
        }
    }

    #[test]
    fn a_square_centimetre_is_enough() {
        let square = |side| [(0., 0.), (side, 0.), (side, side), (0., side), (0., 0.)];
        assert_areas(&[&square(10.0)], &[100.0]);
        assert_areas(&[&square(9.6)], &[]);
    }

    #[test]
    fn a_gap_of_a_millimetre_is_closed() {
        let ajar =
            |gap: f64| [(9., 0.), (0., 0.), (0., 20.), (20., 20.), (20., 0.), (9. + gap, 0.)];
        assert_areas(&[&ajar(1.0)], &[400.0]);
        assert_areas(&[&ajar(1.3)], &[]);
    }

    #[test]
    fn a_loop_is_found_however_it_is_sewn() {
        let round = [(0., 0.), (20., 0.), (20., 20.), (0., 20.), (0., 0.)];
        let back: Vec<_> = round.iter().chain(round.iter().rev()).copied().collect();
        assert_areas(&[&back], &[400.0]);
        assert_areas(&[&round, &round], &[400.0]);
        assert_areas(&[&round[2..], &round[..3]], &[400.0]);
        assert_areas(&[&[(-30., 0.), (20., 0.), (20., 20.), (0., 20.), (0., -9.)]], &[400.0]);
        assert_areas(&[&round, &round.map(|(x, y)| (x + 30., y))], &[400.0, 400.0]);
        assert_areas(&[&round, &[(10., 0.), (10., 20.)]], &[400.0]);
    }
}
