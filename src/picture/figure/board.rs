//! The rectangles of a board as a figure.

use brushplan_input::{Board, Rectangle};

use super::{Figure, SIDE, Shape, round};
use crate::picture::palette::PAPER;

/// A board that is longer than this for its width is stretched.
const MOST_ASPECT: f64 = 4.0;
/// A rectangle thinner than this would vanish between its borders.
const THINNEST: f64 = 8.0;
/// With more lines than this along an axis, widening could not save the thin ones.
const MOST_WIDENED_LINES: usize = 60;
/// The part of a side that widening shares out evenly.
const WIDENING: f64 = 0.4;

impl Figure {
    pub(in crate::picture) fn of_board(board: &Board) -> Self {
        let rectangles = board.rectangles();
        let across = Axis::new(rectangles, |r| [r.x1, r.x2]);
        let down = Axis::new(rectangles, |r| [r.y1, r.y2]);
        let aspect = across.length() / down.length();
        let shown = aspect.clamp(1.0 / MOST_ASPECT, MOST_ASPECT);
        let (width, height) = (round(SIDE * shown.min(1.0)), round(SIDE / shown.max(1.0)));
        let shape = |r: &Rectangle| {
            let [left, right] = [r.x1, r.x2].map(|x| round(width * across.place(x)));
            let [top, bottom] = [r.y1, r.y2].map(|y| round(height * down.place(y)));
            let bounds = [left, top, round(right - left), round(bottom - top)];
            Shape { bounds, ..Shape::default() }
        };
        let note = if across.is_widened || down.is_widened {
            Some("Not to scale: thin rectangles are widened.")
        } else {
            (shown != aspect).then_some("Not to scale: the board is stretched to fit.")
        };
        let shapes = rectangles.iter().map(shape).collect();
        Self {
            width,
            height,
            paper: PAPER,
            hoop: None,
            shapes,
            art: None,
            notes: Vec::from_iter(note),
        }
    }
}

/// Maps one of a board's coordinates to 0 to 1. It keeps their order, and so every contact.
struct Axis {
    lines: Vec<i64>,
    is_widened: bool,
}

impl Axis {
    fn new(rectangles: &[Rectangle], edges: impl Fn(&Rectangle) -> [i64; 2]) -> Self {
        let mut lines: Vec<_> = rectangles.iter().flat_map(&edges).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut axis = Self { lines, is_widened: false };
        let is_thin =
            |[low, high]: [i64; 2]| (axis.place(high) - axis.place(low)) * SIDE < THINNEST;
        axis.is_widened =
            axis.lines.len() <= MOST_WIDENED_LINES && rectangles.iter().map(edges).any(is_thin);
        axis
    }

    fn length(&self) -> f64 {
        self.lines[self.lines.len() - 1].abs_diff(self.lines[0]) as f64
    }

    fn place(&self, line: i64) -> f64 {
        let true_place = line.abs_diff(self.lines[0]) as f64 / self.length();
        let even_place = self.lines.partition_point(|&other| other < line) as f64
            / (self.lines.len() - 1) as f64;
        true_place + if self.is_widened { WIDENING * (even_place - true_place) } else { 0.0 }
    }
}
