//! Finds the ink of fills and strokes, within a budget for the whole drawing.

use kurbo::{Affine, Line, Point, Rect};
use resvg::tiny_skia::{self, Path, Stroke, Transform};

use super::fill::trapezoids;
use super::outline::{flatten, stroke_outlines};
use super::{Ink, Quad, bands};
use crate::artwork::Monitor;

/// The deepest overlap that is only a touch, as a share of the canvas's longer side.
const SLACK_OF_CANVAS: f64 = 1.0 / 16384.0;
/// Small shapes get less slack: this share of their size, down to what `f32` resolves.
const SLACK_OF_SHAPE: f64 = 1.0 / 128.0;
const LEAST_SLACK_OF_CANVAS: f64 = 2e-6;
/// The thinnest stroke that `f32` can outline. A thinner one is taken as this wide.
const LEAST_WIDTH_OF_CANVAS: f64 = 2e-6;

/// A few seconds of sweeping. Outlines past it are replaced by their boxes.
const BUDGET: u64 = 1_000_000_000;
/// What a point or a quad takes from the budget, which so limits memory too.
const STEPS_A_QUAD: u64 = 20;
/// What one fill may take: so much for each corner, but no less than the second figure. A fill that
/// needs more draws on a reserve that the drawing shares, and when that is gone gets a coarse cover.
const STEPS_A_CORNER: u64 = 1000;
const STEPS_A_FILL: u64 = 4_000_000;
const RESERVE: u64 = 60_000_000;

/// Ink that is not yet indexed.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(super) quads: Vec<Quad>,
    pub(super) slack: f32,
    /// How far the ink spreads past its outline.
    pub reach: f32,
}

impl Default for Patch {
    fn default() -> Self {
        Self { quads: Vec::new(), slack: f32::MAX, reach: 0.0 }
    }
}

impl Patch {
    /// The ink of straight `lines` with round ends, such as stitches.
    pub fn of_lines(lines: impl IntoIterator<Item = Line>, width: f32) -> Self {
        let quads = lines.into_iter().map(|Line { p0, p1 }| Quad::new([p0, p1, p1, p0])).collect();
        Self { quads, slack: 0.0, reach: width / 2.0 }
    }

    pub fn is_empty(&self) -> bool {
        self.quads.is_empty()
    }

    pub fn is_near(&self, point: Point, gap: f32) -> bool {
        let dot = Quad::new([point; 4]);
        self.quads.iter().any(|quad| quad.is_near(&dot, gap + self.reach))
    }

    pub fn add(&mut self, mut other: Self) {
        if self.is_empty() {
            std::mem::swap(&mut self.quads, &mut other.quads);
        }
        self.quads.append(&mut other.quads);
        self.slack = self.slack.min(other.slack);
        self.reach = self.reach.max(other.reach);
    }
}

/// Makes the patches of one drawing.
pub(crate) struct Tracer {
    canvas: f64,
    monitor: Monitor,
    budget: u64,
    reserve: u64,
    has_coarse_fill: bool,
    has_widened_stroke: bool,
}

impl Tracer {
    /// `canvas` is the longer side of the canvas.
    pub fn new(canvas: f32) -> Self {
        Self {
            canvas: canvas.into(),
            monitor: Monitor::default(),
            budget: BUDGET,
            reserve: RESERVE,
            has_coarse_fill: false,
            has_widened_stroke: false,
        }
    }

    /// Once `monitor` is cancelled, every patch is a box.
    pub fn watched_by(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// Whether some patch is larger than the true ink because following it took too long.
    pub fn is_rough(&self) -> bool {
        self.is_spent() || self.has_coarse_fill
    }

    /// Whether some stroke was too thin to outline, and was taken as wider.
    pub fn has_widened_stroke(&self) -> bool {
        self.has_widened_stroke
    }

    fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// How far a flattened curve may stray from the true one.
    pub fn tolerance(&self) -> f64 {
        self.canvas * SLACK_OF_CANVAS / 2.0
    }

    fn slack(&self, frame: Rect) -> f64 {
        let slack = frame.size().max_side() * SLACK_OF_SHAPE;
        slack.min(self.canvas * SLACK_OF_CANVAS).max(self.canvas * LEAST_SLACK_OF_CANVAS)
    }

    fn spend(&mut self, quads: usize) {
        let left = self.budget.saturating_sub(quads as u64 * STEPS_A_QUAD);
        self.budget = if self.monitor.is_cancelled() { 0 } else { left };
    }

    /// All of an upright box.
    pub fn rectangle(&self, frame: Rect) -> Patch {
        Patch { quads: vec![Quad::of_rect(frame)], slack: self.slack(frame) as f32, reach: 0.0 }
    }

    pub fn fill(&mut self, path: &Path, transform: Affine, even_odd: bool) -> Patch {
        let frame = transform.transform_rect_bbox(frame(path));
        if self.is_spent() {
            return self.rectangle(frame);
        }
        self.polygons(&flatten(path, transform, self.slack(frame) / 2.0), even_odd, frame)
    }

    /// The inside of polygons that lie within `frame`.
    pub fn polygons(&mut self, polygons: &[Vec<Point>], even_odd: bool, frame: Rect) -> Patch {
        self.polygons_within(polygons, even_odd, frame, self.slack(frame))
    }

    fn polygons_within(
        &mut self,
        polygons: &[Vec<Point>],
        even_odd: bool,
        frame: Rect,
        slack: f64,
    ) -> Patch {
        let corners: usize = polygons.iter().map(Vec::len).sum();
        self.spend(corners);
        let own = (corners as u64 * STEPS_A_CORNER).max(STEPS_A_FILL);
        let (most, mut spent) = (self.budget.min(own + self.reserve), 0);
        let exact = trapezoids(polygons, even_odd, slack / 32.0, &mut |steps| {
            spent += steps;
            spent <= most && !self.monitor.is_cancelled()
        });
        self.reserve = self.reserve.saturating_sub(spent.saturating_sub(own));
        self.budget = self.budget.saturating_sub(spent);
        self.spend(exact.as_ref().map_or(corners, Vec::len));
        self.has_coarse_fill |= exact.is_none();
        let quads = match exact {
            Some(quads) => quads,
            None if self.is_spent() => return self.rectangle(frame),
            None => bands::cover(polygons, even_odd),
        };
        Patch { quads, slack: slack as f32, reach: 0.0 }
    }

    /// All that the closed outlines of `path` surround, holes too. An outline may be drawn in
    /// several subpaths in a row, and is closed if it ends within `gap` of its start.
    pub fn surrounded(&mut self, path: &Path, transform: Affine, gap: f64) -> Patch {
        let frame = transform.transform_rect_bbox(frame(path));
        let slack = self.slack(frame);
        let meet = |a: Point, b: Point| a.distance(b) <= gap.max(slack);
        let (mut patch, mut outline) = (Patch::default(), Vec::<Point>::new());
        for line in flatten(path, transform, slack / 2.0) {
            if outline.last().is_some_and(|&end| !meet(end, line[0])) {
                outline.clear();
            }
            outline.extend(line);
            if meet(outline[0], outline[outline.len() - 1]) {
                patch.add(self.polygons(&[std::mem::take(&mut outline)], false, frame));
            }
        }
        patch
    }

    /// A stroke without its dashes: machines draw the gaps too.
    pub fn stroke(&mut self, path: &Path, transform: Affine, stroke: &Stroke) -> Patch {
        let margin = f64::from(stroke.width) / 2.0;
        let framed = |margin| transform.transform_rect_bbox(frame(path).inflate(margin, margin));
        let (frame, scale) = (framed(margin), transform.spectral_norm());
        let width = stroke.width.max((self.canvas * LEAST_WIDTH_OF_CANVAS / scale) as f32);
        self.has_widened_stroke |= width > stroke.width;
        // Hairlines that lie on each other, or on an edge, must overlap by more than the slack.
        let (usual, half_width) = (self.slack(frame), f64::from(width) * scale / 2.0);
        let slack = if half_width > usual { usual } else { half_width / 2.0 };
        let tolerance = slack.max(frame.size().max_side() * LEAST_SLACK_OF_CANVAS) / 2.0;
        let stroke = Stroke { width, dash: None, ..stroke.clone() };
        let mut patch = Patch::default();
        if !self.is_spent() {
            for outline in stroke_outlines(path, &stroke, (tolerance / scale) as f32) {
                if !self.is_spent() {
                    let polygons = flatten(&outline, transform, tolerance);
                    patch.add(self.polygons_within(&polygons, false, frame, slack));
                }
            }
        }
        if self.is_spent() {
            return self.rectangle(framed(f64::from(width * stroke.miter_limit.max(2.0)) / 2.0));
        }
        patch
    }

    /// Keeps the part of `patch` that lies in `window`.
    pub fn clip(&mut self, patch: &mut Patch, window: &Ink) {
        let mut parts = Vec::new();
        for quad in &patch.quads {
            window.any(window.root(), quad.bounds(), &mut |pane| {
                if quad.overlaps(pane, 0.0) {
                    quad.clip(pane, &mut parts);
                }
                self.spend(2);
                self.is_spent()
            });
        }
        if !self.is_spent() {
            patch.quads = parts;
        }
    }
}

/// The box around a path's points.
pub(crate) fn frame(path: &Path) -> Rect {
    rect(path.bounds())
}

pub(crate) fn rect(from: tiny_skia::Rect) -> Rect {
    Rect::new(from.left().into(), from.top().into(), from.right().into(), from.bottom().into())
}

pub(crate) fn affine(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tangled_fill_takes_work_in_proportion_to_its_corners() {
        let (mut random, corners) = (fastrand::Rng::with_seed(1), 4000);
        let tangle: Vec<_> = (0..corners).map(|_| Point::new(random.f64(), random.f64())).collect();
        let mut tracer = Tracer { reserve: 0, ..Tracer::new(1.0) };
        let patch = tracer.polygons(&[tangle], true, Rect::new(0.0, 0.0, 1.0, 1.0));
        assert!(
            tracer.is_rough() && !tracer.is_spent() && patch.is_near(Point::new(0.5, 0.5), 1e-6)
        );
        assert!(BUDGET - tracer.budget < 2 * corners * STEPS_A_CORNER);
    }
}
