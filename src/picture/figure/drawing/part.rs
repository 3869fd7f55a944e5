//! One fill or stroke of a drawing, as it stands in the figure.

use brushplan_sort::{Content, LookPart};
use kurbo::Affine;
use resvg::usvg::{self, Paint, Path, Stroke};

use super::attributes::{matrix, traced, traced_text};
use super::definitions::Definitions;
use crate::picture::art::Style;
use crate::picture::figure::frame::Frame;
use crate::picture::figure::path;

/// A stroke of no width is read as one that is no wider than this.
const NO_WIDTH: f32 = 0.001;
/// How far a transform may be from keeping angles, and still leave a pen round.
const ROUND: f64 = 1e-4;

pub(super) struct Part<'t> {
    pub(super) source: &'t LookPart,
    path: &'t Path,
    /// From its own coordinates to the figure.
    fit: Affine,
    /// What the lengths of its stroke are multiplied by in the figure.
    scale: f64,
    /// Whether a screen shows nothing of it.
    pub(super) is_unseen: bool,
}

impl<'t> Part<'t> {
    pub(super) fn new(
        source: &'t LookPart,
        (path, transform): (&'t Path, Affine),
        frame: &Frame,
        is_hidden: bool,
    ) -> Self {
        let fit = frame.fit * transform;
        let scale = if source.is_fixed { frame.scale } else { fit.determinant().abs().sqrt() };
        let is_blank = |pen: &Stroke| {
            pen.opacity().get() == 0.0 || pen.width().get() == NO_WIDTH && !source.is_fixed
        };
        let is_unseen = is_hidden || source.is_stroke && path.stroke().is_some_and(is_blank);
        Self { source, path, fit, scale, is_unseen }
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.path.stroke().filter(|_| self.source.is_stroke)
    }

    pub(super) fn width(&self) -> Option<f64> {
        self.stroke().map(|stroke| f64::from(stroke.width().get()) * self.scale)
    }

    pub(super) fn is_even_odd(&self) -> bool {
        let fill = self.path.fill().filter(|_| !self.source.is_stroke);
        fill.is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd)
    }

    /// Whether its own markup is traced until its step. The outline would show a text as a box, and
    /// would misplace the dashes of a pen that is out of shape.
    pub(super) fn traces_markup(&self) -> bool {
        let is_special = match self.source.content {
            Content::Text(_) => true,
            Content::Shape => self.source.is_stroke && self.needs_own_coordinates(),
            _ => false,
        };
        is_special && self.source.task.is_some() && !self.is_unseen
    }

    /// Whether its outline in the figure's coordinates cannot show it. That is so of a text, an
    /// image, a gradient, a pattern, and a pen that is drawn out of shape.
    fn needs_own_coordinates(&self) -> bool {
        let paint = self.stroke().map(Stroke::paint).or(self.path.fill().map(|it| it.paint()));
        let [a, b, c, d, ..] = self.fit.as_coeffs();
        let skew = (a - d).hypot(b + c).min((a + d).hypot(b - c));
        !matches!(self.source.content, Content::Shape)
            || !matches!(paint, Some(Paint::Color(_)))
            || self.source.is_stroke && !self.source.is_fixed && skew > ROUND * self.scale
    }

    pub(super) fn outline(&self, tolerance: f64) -> String {
        path::data(self.path.data(), self.fit, tolerance)
    }

    /// The path as an element, in the coordinates that its [style](Self::style) expects.
    pub(super) fn element(&self, tolerance: f64) -> String {
        let data = match self.needs_own_coordinates() {
            true => path::own_data(self.path.data(), self.fit, tolerance),
            false => self.outline(tolerance),
        };
        format!("<path d='{data}'/>")
    }

    /// What is painted, unless that is the outline of its task.
    pub(super) fn markup(&self, tolerance: f64) -> Option<String> {
        match &self.source.content {
            _ if self.is_unseen => Some(String::new()),
            Content::Text(markup) | Content::Image(markup) => Some(markup.to_string()),
            _ if self.source.task.is_some() && !self.needs_own_coordinates() => None,
            _ => Some(self.element(tolerance)),
        }
    }

    /// How much path data it adds to the figure.
    pub(super) fn bytes(&self, tolerance: f64) -> usize {
        let is_twice = self.source.task.is_some() && self.needs_own_coordinates();
        self.outline(tolerance).len() * (1 + usize::from(is_twice))
    }

    pub(super) fn style(&self, definitions: &mut Definitions) -> Style {
        let (place, scale) = match self.needs_own_coordinates() {
            true => {
                (matrix("transform", self.fit), self.scale / self.fit.determinant().abs().sqrt())
            }
            false => (String::new(), self.scale),
        };
        let had_unknown = definitions.has_unknown;
        let paint = match (self.stroke(), self.path.fill()) {
            (Some(stroke), _) => definitions.stroke(stroke, scale),
            (None, fill) => fill.map(|fill| definitions.fill(fill)).unwrap_or_default(),
        };
        // A text or an image that is shown brings its own colors.
        if matches!(self.source.content, Content::Text(_) | Content::Image(_)) {
            definitions.has_unknown = had_unknown;
        }
        let is_crisp = !self.path.rendering_mode().use_shape_antialiasing();
        let edges = if is_crisp { " shape-rendering='crispEdges'" } else { "" };
        let trace = match (&self.source.content, self.stroke()) {
            (Content::Text(_), _) if self.traces_markup() => place.clone() + &traced_text(),
            (_, Some(stroke)) if self.traces_markup() => place.clone() + &traced(stroke, scale),
            (_, Some(stroke)) if !self.is_unseen => traced(stroke, self.scale),
            _ => String::new(),
        };
        Style(place + &paint + edges, trace)
    }
}
