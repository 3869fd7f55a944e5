//! Fits a part of a canvas into a figure.

use kurbo::{Affine, Rect};
use resvg::tiny_skia;

use super::{Figure, SIDE, Shape, path, round};
use crate::picture::palette::{CLOTH, PAPER, Rgb};

/// So that a single level line still has a panel to stand in.
const LEAST_SIDE: f64 = 100.0;

pub(super) struct Frame {
    pub(super) size: [f64; 2],
    /// From the canvas to the figure.
    pub(super) fit: Affine,
    pub(super) scale: f64,
}

impl Frame {
    /// Shows `view` with a `margin`, which is in the figure's units.
    pub(super) fn new(view: Rect, margin: f64) -> Self {
        let scale = (SIDE - 2.0 * margin) / view.size().max_side().max(f32::MIN_POSITIVE.into());
        let size = [view.width(), view.height()]
            .map(|side| round(side * scale + 2.0 * margin).max(LEAST_SIDE));
        let fit = Affine::translate(-view.center().to_vec2())
            .then_scale(scale)
            .then_translate((size[0] / 2.0, size[1] / 2.0).into());
        Self { size, fit, scale }
    }

    /// The left, top, width and height in the figure of an `area` of the canvas.
    pub(super) fn place(&self, area: Rect) -> [f64; 4] {
        let area = self.fit.transform_rect_bbox(area);
        [area.x0, area.y0, area.width(), area.height()].map(f64::round)
    }

    /// A figure of `shapes` that were written within `tolerance`, on paper that shows their `colors`.
    pub(super) fn figure(
        &self,
        shapes: Vec<Shape>,
        tolerance: f64,
        mut colors: impl Iterator<Item = [u8; 3]>,
    ) -> Figure {
        let paper = if colors.any(|rgb| Rgb::from(rgb).is_nearly_white()) { CLOTH } else { PAPER };
        let simplified = "Summary: the outlines are simplified.";
        let notes = Vec::from_iter((tolerance > path::UNSEEN).then_some(simplified));
        let [width, height] = self.size;
        Figure { width, height, paper, hoop: None, shapes, art: None, notes }
    }
}

/// The part of the canvas that has `ink`, since a small design often stands on a large page.
pub(super) fn inked(ink: impl Iterator<Item = Rect>, [width, height]: [f32; 2]) -> Rect {
    let ink = ink.reduce(|a, b| a.union(b)).unwrap_or_default();
    let on_canvas = ink.intersect(Rect::new(0.0, 0.0, width.into(), height.into()));
    if on_canvas.area() > 0.0 { on_canvas } else { ink }
}

pub(super) fn rect(area: tiny_skia::Rect) -> Rect {
    let [x0, y0, x1, y1] = [area.left(), area.top(), area.right(), area.bottom()].map(f64::from);
    Rect::new(x0, y0, x1, y1)
}
