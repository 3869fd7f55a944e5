//! The fill and the stroke of a path, as they are rendered.

use resvg::tiny_skia::{self, Color};
use resvg::usvg::{self, Opacity, Paint, PaintOrder};

use crate::svg::paint::stops;

pub(super) struct PathPart<'p> {
    pub path: &'p usvg::Path,
    pub stroke: Option<tiny_skia::Stroke>,
    /// For a gradient or a pattern, a color like it.
    pub color: Color,
    pub is_flat: bool,
}

/// The parts of `path` that show, in the order of painting.
pub(super) fn parts(path: &usvg::Path) -> impl Iterator<Item = PathPart<'_>> {
    let part = move |paint: &Paint, opacity: Opacity, stroke| {
        let (color, own_opacity) = match (paint, stops(paint)) {
            (Paint::Color(color), _) => (*color, Opacity::ONE),
            (_, []) => (usvg::Color::black(), Opacity::new_clamped(0.5)),
            (_, stops) => (stops[stops.len() / 2].color(), stops[stops.len() / 2].opacity()),
        };
        let alpha = (opacity * own_opacity).to_u8();
        let color = Color::from_rgba8(color.red, color.green, color.blue, alpha);
        PathPart { path, stroke, color, is_flat: matches!(paint, Paint::Color(_)) }
    };
    let fill = path.fill().map(|fill| part(fill.paint(), fill.opacity(), None));
    let stroke = path.stroke().map(|it| part(it.paint(), it.opacity(), Some(it.to_tiny_skia())));
    let both = match path.paint_order() {
        PaintOrder::FillAndStroke => [fill, stroke],
        PaintOrder::StrokeAndFill => [stroke, fill],
    };
    both.into_iter().flatten().filter(|_| path.is_visible())
}
