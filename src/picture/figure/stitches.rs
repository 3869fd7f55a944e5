//! The blocks of a stitch file as a figure.

use brushplan_sort::{Brush, Outline, Sorted};
use kurbo::Rect;

use super::frame::{Frame, inked, rect};
use super::{Figure, Shape, THINNEST, path, round};

/// Outlines are simplified until their path data is no larger than this.
const MOST_BYTES: usize = 1_000_000;
/// Room for the border of an outermost shape.
const MARGIN: f64 = 5.0;

impl Figure {
    pub(in crate::picture) fn of_stitches(sorted: &Sorted) -> Self {
        let outlines: Vec<_> = sorted.problem().tasks().map(|task| sorted.outline(task)).collect();
        let hoop = sorted.hoop().map(|hoop| {
            let [left, top, width, height] = hoop.map(f64::from);
            Rect::from_origin_size((left, top), (width, height))
        });
        let ink = outlines.iter().map(|outline| extent(outline));
        let frame = Frame::new(hoop.unwrap_or_else(|| inked(ink, sorted.canvas())), MARGIN);
        let data = |outline: &Outline, tolerance| path::data(&outline.path, frame.fit, tolerance);
        let tolerance = path::tolerance(sorted.cancel.as_ref(), |tolerance| {
            path::are_within(MOST_BYTES, outlines.iter().map(|it| data(it, tolerance).len()))
        });
        let shape = |&outline: &&Outline| Shape {
            bounds: frame.place(extent(outline)),
            outline: Some(data(outline, tolerance)),
            stroke: Some(round(width(outline) * frame.scale).max(THINNEST)),
            ..Shape::default()
        };
        let shapes = outlines.iter().map(shape).collect();
        let figure = frame.figure(shapes, tolerance, outlines.iter().map(|outline| outline.rgb));
        Self { hoop: hoop.map(|hoop| frame.place(hoop)), ..figure }
    }
}

fn width(outline: &Outline) -> f64 {
    if let Brush::Stroke { width } = outline.brush { width.into() } else { 0.0 }
}

fn extent(outline: &Outline) -> Rect {
    let reach = width(outline) / 2.0;
    rect(outline.path.bounds()).inflate(reach, reach)
}
