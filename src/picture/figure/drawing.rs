//! The fills and strokes of a drawing as a figure.

use brushplan_core::CancelToken;
use brushplan_sort::{Brush, Outline, Sorted};
use kurbo::{Affine, Rect};

use super::{Figure, SIDE, Shape, path, round};
use crate::picture::palette::{CLOTH, PAPER, Rgb};

/// Outlines are simplified until their path data is no larger than this.
const MOST_BYTES: usize = 1_000_000;
/// How far an outline may stray. The first cannot be seen.
const TOLERANCES: [f64; 4] = [0.25, 1.0, 2.5, 6.0];
const COARSEST_TOLERANCE: f64 = 15.0;
/// A thinner stroke would vanish in a panel.
const THINNEST: f64 = 2.5;
/// Room for the border of an outermost shape.
const MARGIN: f64 = 5.0;
/// So that a single level line still has a panel to stand in.
const LEAST_SIDE: f64 = 100.0;

impl Figure {
    pub(in crate::picture) fn of_drawing(sorted: &Sorted) -> Self {
        let outlines: Vec<_> = sorted.problem().tasks().map(|task| sorted.outline(task)).collect();
        let hoop = sorted.hoop().map(|hoop| {
            let [left, top, width, height] = hoop.map(f64::from);
            Rect::from_origin_size((left, top), (width, height))
        });
        let view = hoop.unwrap_or_else(|| view(&outlines, sorted.canvas()));
        let scale = (SIDE - 2.0 * MARGIN) / view.size().max_side().max(f32::MIN_POSITIVE.into());
        let [width, height] = [view.width(), view.height()]
            .map(|side| round(side * scale + 2.0 * MARGIN).max(LEAST_SIDE));
        let fit = Affine::translate(-view.center().to_vec2())
            .then_scale(scale)
            .then_translate((width / 2.0, height / 2.0).into());

        let has_white = outlines.iter().any(|outline| Rgb::from(outline.rgb).is_nearly_white());
        let paper = if has_white { CLOTH } else { PAPER };
        let place = |area: Rect| {
            let area = fit.transform_rect_bbox(area);
            [area.x0, area.y0, area.width(), area.height()].map(f64::round)
        };
        let (data, is_simplified) = path_data(&outlines, fit, sorted.cancel.as_ref());
        let shape = |(&outline, data): (&&Outline, String)| Shape {
            bounds: place(extent(outline)),
            outline: Some(data),
            stroke: stroke(outline).map(|width| round(width * scale).max(THINNEST)),
            even_odd: outline.brush == Brush::Fill { even_odd: true },
            opacity: Some(f64::from(100.0 * outline.opacity).round() / 100.0)
                .filter(|&opacity| opacity < 1.0),
        };
        let shapes = outlines.iter().zip(data).map(shape).collect();
        let note = is_simplified.then_some("Summary: the outlines are simplified.");
        Self { width, height, paper, hoop: hoop.map(place), shapes, note }
    }
}

/// The path data of each outline, and whether it had to be simplified. Once the job is cancelled,
/// no tolerance between the finest and the coarsest is tried.
fn path_data(
    outlines: &[&Outline],
    fit: Affine,
    cancel: Option<&CancelToken>,
) -> (Vec<String>, bool) {
    let all_within =
        |tolerance| outlines.iter().map(move |it| path::data(&it.path, fit, tolerance));
    for (attempt, tolerance) in TOLERANCES.into_iter().enumerate() {
        let mut bytes = 0;
        let fits = |data: &String| {
            bytes += data.len();
            bytes <= MOST_BYTES
        };
        let data: Vec<String> = all_within(tolerance).take_while(fits).collect();
        if data.len() == outlines.len() {
            return (data, attempt > 0);
        }
        if cancel.is_some_and(CancelToken::is_cancelled) {
            break;
        }
    }
    (all_within(COARSEST_TOLERANCE).collect(), true)
}

/// The part of the canvas that has ink, since a small design often stands on a large page.
fn view(outlines: &[&Outline], [width, height]: [f32; 2]) -> Rect {
    let ink = outlines.iter().map(|outline| extent(outline)).reduce(|a, b| a.union(b));
    let ink = ink.unwrap_or_default();
    let on_canvas = ink.intersect(Rect::new(0.0, 0.0, width.into(), height.into()));
    if on_canvas.area() > 0.0 { on_canvas } else { ink }
}

fn stroke(outline: &Outline) -> Option<f64> {
    match outline.brush {
        Brush::Stroke { width } => Some(width.min(f32::MAX).into()),
        Brush::Fill { .. } => None,
    }
}

fn extent(outline: &Outline) -> Rect {
    let bounds = outline.path.compute_tight_bounds().unwrap_or(outline.path.bounds());
    let [x0, y0, x1, y1] =
        [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
    let reach = stroke(outline).unwrap_or(0.0) / 2.0;
    Rect::new(x0, y0, x1, y1).inflate(reach, reach)
}
