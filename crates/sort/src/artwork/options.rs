//! What the caller may choose about a sort.

use std::sync::Arc;

use brushplan_core::Machine;

use super::palette::{ColorOptions, Palette, parse_color};
use super::stage::{OnStage, Stage};

const PIXELS_PER_MM: f64 = 96.0 / 25.4;

/// A length on the canvas, whose unit is the CSS pixel.
pub(crate) fn pixels(millimetres: f64) -> f32 {
    (millimetres * PIXELS_PER_MM) as f32
}

pub(crate) fn millimetres(pixels: f64) -> f64 {
    pixels / PIXELS_PER_MM
}

/// How [`sort`](crate::sort()) may rearrange a drawing.
///
/// ```
/// let for_a_plotter = brushplan::SortOptions::new().layers(true).clearance_mm(0.5).keep("logo");
/// ```
#[derive(Clone, Debug)]
pub struct SortOptions {
    pub(crate) clearance: f32,
    pub(crate) ignored_overlap: f32,
    pub(crate) solid_outlines: bool,
    pub(crate) split: bool,
    pub(crate) layers: bool,
    pub(crate) keep: Vec<String>,
    pub(crate) fabric: bool,
    pub(crate) local_stops: bool,
    pub(crate) travel: bool,
    pub(crate) trim_over: Option<f32>,
    pub(crate) machine: Machine,
    pub(crate) colors: ColorOptions,
    pub(crate) unlink_clones: bool,
    pub(crate) compress: Option<bool>,
    pub(crate) on_stage: Option<OnStage>,
    /// Only tests turn this off, to show that the first sort is right without it.
    pub(crate) fall_back: bool,
}

impl SortOptions {
    /// No clearance, splitting allowed and no layers.
    pub fn new() -> Self {
        Self {
            clearance: 0.0,
            ignored_overlap: 0.0,
            solid_outlines: false,
            split: true,
            layers: false,
            keep: Vec::new(),
            fabric: true,
            local_stops: false,
            travel: false,
            trim_over: None,
            machine: Machine::new(),
            colors: ColorOptions::default(),
            unlink_clones: false,
            compress: None,
            on_stage: None,
            fall_back: true,
        }
    }

    /// Also keeps the order of shapes that are nearer than this, at the drawing's stated size.
    /// Anything but a positive number means no clearance.
    #[must_use]
    pub fn clearance_mm(mut self, millimetres: f64) -> Self {
        self.clearance = if millimetres > 0.0 { pixels(millimetres.min(1e9)) } else { 0.0 };
        self
    }

    /// An overlap that is too thin to hold a disc of this diameter makes no rule, so fine lines may
    /// cross in any order, and a closed hairline is no cut. Anything but a positive number means
    /// that every overlap counts.
    #[must_use]
    pub fn ignore_overlaps_mm(mut self, millimetres: f64) -> Self {
        self.ignored_overlap = if millimetres > 0.0 { pixels(millimetres.min(1e9)) } else { 0.0 };
        self
    }

    /// Whether every closed outline covers its inside, so that what lies there keeps its order with
    /// it. Otherwise only a cut does: a closed, unfilled outline of 0.1 mm or less.
    #[must_use]
    pub fn solid_outlines(mut self, solid: bool) -> Self {
        self.solid_outlines = solid;
        self
    }

    /// Whether a shape may become two, a fill and a stroke, where that saves pick-ups.
    #[must_use]
    pub fn split(mut self, split: bool) -> Self {
        self.split = split;
        self
    }

    /// Whether to write a numbered layer for each pick-up, for a plotter. Then no shape is split,
    /// and a shape's pen is its stroke, else its fill.
    #[must_use]
    pub fn layers(mut self, layers: bool) -> Self {
        self.layers = layers;
        self
    }

    /// Holds the element with this id together, in its own order. Call it once for each id.
    #[must_use]
    pub fn keep(mut self, id: impl Into<String>) -> Self {
        self.keep.push(id.into());
        self
    }

    /// Whether embroidery may have steps at which fabric is laid, as it may unless this says no.
    /// Each design of a stitch file then keeps its own order and every stop, and in a drawing a
    /// thin line round 1 cm² or more is taken as such a step.
    #[must_use]
    pub fn fabric(mut self, fabric: bool) -> Self {
        self.fabric = fabric;
        self
    }

    /// Whether a stop holds only its own design, a cluster of objects less than 2 mm apart.
    /// Designs side by side then share their stops. In a stitch file, a thin line then joins only
    /// the blocks within 2 mm to its design, in place of 15 mm.
    #[must_use]
    pub fn local_stops(mut self, local: bool) -> Self {
        self.local_stops = local;
        self
    }

    /// Whether to shorten the way between shapes. That adds no pick-up and reverses no path.
    #[must_use]
    pub fn travel(mut self, shorten: bool) -> Self {
        self.travel = shorten;
        self
    }

    /// Reads the drawing as an Ink/Stitch design, and trims the jumps that the sort makes if they
    /// are longer than this. Without it, or with anything but a number from 0 up, a design gets a
    /// trim wherever the sort removes a change of thread.
    #[must_use]
    pub fn trim_over_mm(mut self, millimetres: f64) -> Self {
        self.trim_over = (millimetres >= 0.0).then(|| pixels(millimetres));
        self
    }

    /// Sorts for the least cost on `machine`, and then for few pick-ups. It may name a color as the
    /// plan does, or in any way that CSS can, so `red` finds `#ff0000`.
    #[must_use]
    pub fn machine(mut self, machine: Machine) -> Self {
        self.colors.on_machine = machine.color_names().filter_map(parse_color).collect();
        self.machine = machine;
        self
    }

    /// Merges the colors into as few as it can, with none moving further than this CIEDE2000
    /// distance. About 1 can just be seen. A negative distance merges nothing.
    #[must_use]
    pub fn merge_colors(mut self, distance: f64) -> Self {
        self.colors.merge_distance = (distance >= 0.0).then_some(distance.min(1000.0) as f32);
        self
    }

    /// Reduces the colors to this many, weighted by how much of each shows. 0 means no limit.
    #[must_use]
    pub fn colors(mut self, count: usize) -> Self {
        self.colors.most_colors = (count > 0).then_some(count);
        self
    }

    /// Makes each color the nearest one of `palette`, and gives it that one's name.
    #[must_use]
    pub fn palette(mut self, palette: Palette) -> Self {
        self.colors.palette = Some(Arc::new(palette));
        self
    }

    /// Takes this red, green and blue as the paper or cloth, which needs no pick-up. White stands
    /// for the near-whites too. With [`layers`](Self::layers), its shapes are hidden unless they
    /// cover others. Call it once for each color.
    #[must_use]
    pub fn skip(mut self, rgb: [u8; 3]) -> Self {
        self.colors.papers.push(rgb);
        self.colors.skipped.push(rgb);
        self
    }

    /// Whether clones become copies where that saves pick-ups.
    #[must_use]
    pub fn unlink_clones(mut self, unlink: bool) -> Self {
        self.unlink_clones = unlink;
        self
    }

    /// Whether to give `.svgz`. Unless this is called, the result is compressed if the input was.
    #[must_use]
    pub fn compress(mut self, compress: bool) -> Self {
        self.compress = Some(compress);
        self
    }

    /// Calls `report`, from any thread, with the stage that the sort is in and the share of it that
    /// is done, from 0 to 1. A stage that cannot tell its share reports only 0.
    #[must_use]
    pub fn on_stage(mut self, report: impl Fn(Stage, f32) + Send + Sync + 'static) -> Self {
        self.on_stage = Some(OnStage(Arc::new(report)));
        self
    }

    /// Whether a closed hairline keeps its order with what it surrounds.
    pub(crate) fn holds_cuts(&self) -> bool {
        self.ignored_overlap == 0.0 || self.solid_outlines
    }

    /// Whether the machine changes between some colors without stopping.
    pub(crate) fn has_needles(&self) -> bool {
        self.machine.slots.is_some_and(|slots| slots > 1)
    }
}

impl Default for SortOptions {
    fn default() -> Self {
        Self::new()
    }
}
