//! The shapes of a board or a drawing, fitted into a square of [`SIDE`] units.

mod board;
#[cfg(feature = "drawing")]
mod drawing;
#[cfg(feature = "drawing")]
mod frame;
#[cfg(feature = "drawing")]
mod path;
#[cfg(feature = "drawing")]
mod stitches;

use brushplan_core::TaskId;
use serde::Serialize;

use super::art::Art;
use super::palette::Rgb;

pub(super) const SIDE: f64 = 1000.0;
/// A thinner thread would vanish in a panel, and a thinner line could not be pointed at.
#[cfg(feature = "drawing")]
const THINNEST: f64 = 2.5;
/// Filling the whole figure takes as long as drawing this many small rectangles.
const WEIGHT_OF_WORK: f64 = 15.0;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Figure {
    pub(super) width: f64,
    pub(super) height: f64,
    /// What lies behind the shapes.
    pub(super) paper: Rgb,
    /// Left, top, width and height.
    pub(super) hoop: Option<[f64; 4]>,
    pub(super) shapes: Vec<Shape>,
    /// How a drawing looks. Its shapes are then only pointed at and traced.
    pub(super) art: Option<Art>,
    /// How it departs from the true shapes.
    #[serde(skip)]
    pub(super) notes: Vec<&'static str>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Shape {
    /// Left, top, width and height.
    pub(super) bounds: [f64; 4],
    /// Path data, for a shape of a drawing. A rectangle is the whole of its bounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) outline: Option<String>,
    /// The width of the stroke along the outline, if it is not filled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stroke: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) even_odd: bool,
    /// Its clip, among the windows of the art.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) window: Option<usize>,
    /// Whether a machine paints it although a screen does not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) unseen: bool,
}

impl Figure {
    pub(super) fn in_order(mut self, tasks: &[TaskId]) -> Self {
        self.shapes =
            tasks.iter().map(|task| std::mem::take(&mut self.shapes[task.index()])).collect();
        self
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.shapes.first().is_some_and(|shape| shape.outline.is_some())
    }

    /// The work of drawing it once, in rectangles.
    pub(super) fn weight(&self) -> usize {
        let outlines = self.shapes.iter().flat_map(|shape| &shape.outline);
        let art = self
            .art
            .as_ref()
            .map_or(0, |art| art.items.len() + (WEIGHT_OF_WORK * art.work) as usize);
        (self.shapes.len() + outlines.map(String::len).sum::<usize>() / 100).saturating_add(art)
    }
}

/// To a tenth of a unit, which is finer than any screen shows and keeps the files small.
pub(super) fn round(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
