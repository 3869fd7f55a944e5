//! Where an object's thread lies, which is more than is drawn.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use resvg::tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Stroke};
use resvg::usvg::ClipPath;

use super::ripple::{Spread, spread};
use super::satin::Rails;
use super::zigzag::{Zigzag, corners};
use super::{Sewing, Stitches};
use crate::artwork::ink::{Ink, Patch, Tracer, flatten, frame};
use crate::artwork::options::pixels;
use crate::svg::coat::Brush;
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, INKSCAPE, tag};

/// How wide a stitch is taken to be where none is drawn.
pub(super) const THREAD_MM: f64 = 0.2;

/// The fill or the stroke of an object, where it is drawn.
pub(crate) struct Placed<'p, 'a> {
    pub owner: Element<'a>,
    pub brush: Brush,
    /// The object's path on the canvas.
    pub outline: &'p Path,
    /// What took the path there.
    pub transform: Affine,
    /// The clips around it that Ink/Stitch obeys.
    pub windows: &'p [Rc<Ink>],
}

impl<'a> Sewing<'a> {
    /// Makes the drawn ink of a fill or stroke into the sewn ink.
    pub fn sew(&self, patch: &mut Patch, placed: &Placed<'_, 'a>, tracer: &mut Tracer) {
        let (stitches, outline) = (self.stitches[placed.owner], placed.outline);
        let (reach, width) = match placed.brush {
            Brush::Fill { .. } => (stitches.fill_reach, frame(outline).size().to_vec2().length()),
            Brush::Stroke { width } => {
                let between_rails = self.spread_stroke(patch, placed, tracer);
                let push = if between_rails.is_some() { 0.0 } else { stitches.push };
                (stitches.stroke_reach + push, between_rails.unwrap_or(width.into()))
            }
        };
        if patch.is_empty() {
            // The needle still goes into an object with no area or length.
            patch.add(tracer.stroke(outline, Affine::IDENTITY, &round_pen(0.0)));
        }
        patch.reach = reach + stitches.share * width as f32;
        clip(patch, stitches, placed, tracer);
        patch.add(self.links_within(placed, tracer));
    }

    /// Adds what is sewn off the line of a stroke. Returns its width if it is sewn between rails.
    fn spread_stroke(
        &self,
        patch: &mut Patch,
        placed: &Placed<'_, 'a>,
        tracer: &mut Tracer,
    ) -> Option<f64> {
        let stitches = self.stitches[placed.owner];
        if stitches.is_manual {
            patch.add(along(&nodes(placed.outline), pixels(THREAD_MM).into(), tracer));
        }
        if let (Brush::Stroke { width }, true) = (placed.brush, stitches.slant > 0.0) {
            patch.add(slanted(placed.outline, stitches, width, tracer));
        }
        if !(stitches.is_satin || stitches.is_ripple) {
            return None;
        }
        let lines = flatten(placed.outline, Affine::IDENTITY, tracer.tolerance());
        if let ([line], true) = (&lines[..], stitches.is_ripple) {
            let lead = self.leads.get(&placed.owner.id());
            let Spread { hull, margin } = spread(line, lead, placed.transform);
            patch.add(inside(&hull, tracer));
            patch.add(along(&[hull], 2.0 * margin, tracer));
        }
        let rails = Rails::among(lines)?;
        let width = rails.widest();
        patch.add(inside(&rails.outline(stitches.push.into()), tracer));
        Some(width)
    }

    /// Whether Ink/Stitch cuts objects to this clip as a screen does. It knows no viewports, and
    /// passes over a clip's own transform and units.
    pub fn obeys(index: &SvgIndex, clip: &ClipPath) -> bool {
        let is_plain = |user: &Element| !user.has_attribute((INKSCAPE, "path-effect"));
        clip.transform().is_identity()
            && index.ids.get(clip.id()).is_some_and(|&node| tag(node) == "clipPath")
            && index.users.get(clip.id()).is_some_and(|users| users.iter().all(is_plain))
    }
}

/// Cuts fills and plain lines to their clips. Other strokes are sewn past them, in some versions.
fn clip(patch: &mut Patch, stitches: Stitches, placed: &Placed, tracer: &mut Tracer) {
    let is_stroke = matches!(placed.brush, Brush::Stroke { .. });
    if placed.windows.is_empty()
        || tag(placed.owner) == "use"
        || is_stroke && (stitches.is_satin || stitches.is_ripple || stitches.is_manual)
    {
        return;
    }
    let mut clipped = patch.clone();
    placed.windows.iter().for_each(|window| tracer.clip(&mut clipped, window));
    match placed.brush {
        // Some versions sew all of a line that lies wholly outside.
        Brush::Stroke { .. } if clipped.is_empty() => return,
        // The middle of a zigzag is cut, and its sides may stick out.
        Brush::Stroke { width } if stitches.is_zigzag => {
            clipped.reach = clipped.reach.max(stitches.zigzag(width).radius() as f32);
        }
        _ => {}
    }
    *patch = clipped;
}

/// The ink of a slanted zigzag, which reaches past the ends of its line and out of its bends.
fn slanted(outline: &Path, stitches: Stitches, width: f32, tracer: &mut Tracer) -> Patch {
    // The patch's reach adds the compensation across the line, but it is slanted too.
    let half_width = f64::from(width) / 2.0;
    let along_line = (half_width + f64::from(stitches.stroke_reach)) * f64::from(stitches.slant);
    let zigzag = Zigzag::new(half_width, along_line / half_width);
    let mut patch = Patch::default();
    for line in flatten(outline, Affine::IDENTITY, tracer.tolerance()) {
        for cover in line.windows(2).filter_map(|side| zigzag.cover(side[0], side[1])) {
            patch.add(inside(&cover, tracer));
        }
        for corner in corners(&line) {
            patch.add(along(&[vec![corner; 2]], 2.0 * zigzag.radius(), tracer));
        }
    }
    patch
}

/// The nodes of each subpath, between which manual stitch sews straight.
pub(super) fn nodes(path: &Path) -> Vec<Vec<Point>> {
    let point = |at: resvg::tiny_skia::Point| Point::new(at.x.into(), at.y.into());
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        match (segment, lines.last_mut()) {
            (PathSegment::MoveTo(start), _) => lines.push(vec![point(start)]),
            (PathSegment::Close, Some(line)) => line.push(line[0]),
            (
                PathSegment::LineTo(end)
                | PathSegment::QuadTo(_, end)
                | PathSegment::CubicTo(_, _, end),
                Some(line),
            ) => line.push(point(end)),
            (_, None) => {}
        }
    }
    lines
}

fn round_pen(width: f64) -> Stroke {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() }
}

/// The ink of lines of this width.
pub(super) fn along(lines: &[Vec<Point>], width: f64, tracer: &mut Tracer) -> Patch {
    let mut path = PathBuilder::new();
    for line in lines.iter().filter(|line| !line.is_empty()) {
        path.move_to(line[0].x as f32, line[0].y as f32);
        line[1..].iter().for_each(|at| path.line_to(at.x as f32, at.y as f32));
    }
    let ink = |path: Path| tracer.stroke(&path, Affine::IDENTITY, &round_pen(width));
    path.finish().map(ink).unwrap_or_default()
}

fn inside(polygon: &[Point], tracer: &mut Tracer) -> Patch {
    let corners = polygon.iter().map(|&at| Rect::from_points(at, at));
    let frame = corners.reduce(|all, one| all.union(one)).unwrap_or_default();
    tracer.polygons(&[polygon.to_vec()], false, frame)
}
