//! Small questions about usvg's paints.

use resvg::usvg::{Paint, Path, Stop};

use crate::artwork::palette::Rgb;

/// The paints of the fill and the stroke.
pub(super) fn paints(path: &Path) -> impl Iterator<Item = &Paint> {
    path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|pen| pen.paint()))
}

/// Only a gradient has any.
pub(super) fn stops(paint: &Paint) -> &[Stop] {
    match paint {
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
        Paint::Color(_) | Paint::Pattern(_) => &[],
    }
}

/// The color of a flat paint, or those of a gradient's stops.
pub(super) fn colors(paint: &Paint) -> Vec<Rgb> {
    let flat = if let Paint::Color(color) = paint { Some(*color) } else { None };
    let all = flat.into_iter().chain(stops(paint).iter().map(Stop::color));
    all.map(|color| [color.red, color.green, color.blue]).collect()
}
