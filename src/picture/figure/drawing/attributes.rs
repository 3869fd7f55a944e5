//! The attributes that give a path or a group its look.

use kurbo::Affine;
use resvg::usvg::{BlendMode, Color, Fill, FillRule, Group, LineCap, LineJoin, Stroke};

use super::definitions::Definitions;
use crate::picture::art::Style;
use crate::picture::palette::{FAINT_INK, Rgb};

/// A line that is still to come has its true width, and lets this much gray show.
const TRACED_LINE: f32 = 0.3;

/// Every attribute starts with a space, so that they can be joined.
impl Definitions<'_> {
    pub(super) fn fill(&mut self, fill: &Fill) -> String {
        let rule = if fill.rule() == FillRule::EvenOdd { " fill-rule='evenodd'" } else { "" };
        let opacity = share("fill-opacity", fill.opacity().get());
        format!(" fill='{}'{opacity}{rule}", self.paint(fill.paint()))
    }

    /// Its lengths are multiplied by `scale`.
    pub(super) fn stroke(&mut self, stroke: &Stroke, scale: f64) -> String {
        let opacity = share("stroke-opacity", stroke.opacity().get());
        format!(" stroke='{}'{opacity}{}", self.paint(stroke.paint()), pen(stroke, scale))
    }

    /// The groups that stand for a layer, from the outside in. A clip, a mask and a filter are
    /// defined in the layer's own coordinates, so an inner group undoes its `transform`.
    pub(super) fn layer(&mut self, group: &Group, transform: Affine) -> Vec<Style> {
        let clip = self.clip_of(group.clip_path());
        let placed = [clip.clone(), self.mask_of(group.mask()), self.filters_of(group)].concat();
        let mut own = share("opacity", group.opacity().get());
        if group.blend_mode() != BlendMode::Normal {
            own += &format!(" style='mix-blend-mode:{}'", group.blend_mode());
        }
        if placed.is_empty() || !transform.inverse().is_finite() {
            return vec![Style(own, String::new())];
        }
        let [there, back] = [transform, transform.inverse()].map(|it| matrix("transform", it));
        vec![Style(format!("{there}{placed}{own}"), there + &clip), Style(back.clone(), back)]
    }
}

/// How a stroke looks while it is still to come.
pub(super) fn traced(stroke: &Stroke, scale: f64) -> String {
    pen(stroke, scale) + &share("stroke-opacity", TRACED_LINE)
}

pub(super) fn traced_text() -> String {
    format!(" fill='{FAINT_INK}' stroke='none' opacity='{TRACED_LINE}'")
}

/// The width, ends, joins and dashes of a stroke.
fn pen(stroke: &Stroke, scale: f64) -> String {
    let length = |length: f32| short(f64::from(length) * scale);
    let mut pen = format!(" stroke-width='{}'", length(stroke.width().get()));
    pen += match stroke.linecap() {
        LineCap::Butt => "",
        LineCap::Round => " stroke-linecap='round'",
        LineCap::Square => " stroke-linecap='square'",
    };
    match (stroke.linejoin(), stroke.miterlimit().get()) {
        (LineJoin::Round, _) => pen += " stroke-linejoin='round'",
        (LineJoin::Bevel, _) => pen += " stroke-linejoin='bevel'",
        (_, 4.0) => {}
        (_, limit) => pen += &format!(" stroke-miterlimit='{limit}'"),
    }
    if let Some(dashes) = stroke.dasharray() {
        let dashes = Vec::from_iter(dashes.iter().map(|&dash| length(dash).to_string())).join(" ");
        pen += &format!(" stroke-dasharray='{dashes}'");
        pen += &format!(" stroke-dashoffset='{}'", length(stroke.dashoffset()));
    }
    pen
}

/// An opacity, or nothing if it is whole.
pub(super) fn share(name: &str, opacity: f32) -> String {
    if opacity < 1.0 { format!(" {name}='{}'", short(opacity.into())) } else { String::new() }
}

pub(super) fn matrix(name: &str, transform: Affine) -> String {
    if transform == Affine::IDENTITY {
        return String::new();
    }
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    format!(" {name}='matrix({a} {b} {c} {d} {e} {f})'")
}

pub(super) fn rgb(color: Color) -> Rgb {
    Rgb::from([color.red, color.green, color.blue])
}

/// To five digits, so that lines of one width share a style however they are turned.
fn short(number: f64) -> f32 {
    format!("{number:.4e}").parse().unwrap_or_default()
}
