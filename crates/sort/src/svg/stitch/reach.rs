//! Where an object's thread lies, which is more than is drawn.

use std::rc::Rc;

use kurbo::{Affine, Point};
use resvg::tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke};
use resvg::usvg::ClipPath;

use super::ripple::spread;
use super::satin::Rails;
use super::zigzag::{Zigzag, corners};
use super::{Sewing, Stitches};
use crate::artwork::cuts;
use crate::artwork::ink::{Ink, Patch, Tracer, frame};
use crate::artwork::options::pixels;
use crate::artwork::{Brush, Outline};
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, INKSCAPE, tag};

/// How wide a stitch is taken to be where none is drawn.
pub(super) const THREAD_MM: f64 = 0.2;

/// The fill or the stroke of an object, where it is drawn.
pub(crate) struct DrawnPart<'p> {
    pub owner: Element<'p>,
    pub outline: &'p Outline,
    /// What took the outline to the canvas.
    pub transform: Affine,
    /// The clips around it that Ink/Stitch obeys.
    pub windows: &'p [Rc<Ink>],
}

impl Sewing<'_> {
    /// Makes the drawn ink of a fill or stroke into the sewn ink.
    pub fn sew(&self, patch: &mut Patch, part: &DrawnPart, tracer: &mut Tracer) {
        let (stitches, outline) = (self.stitches[part.owner], &part.outline.path);
        let (reach, width) = match part.outline.brush {
            Brush::Fill { .. } => (stitches.fill_reach, frame(outline).size().to_vec2().length()),
            Brush::Stroke { width } => {
                let between_rails = self.spread_stroke(patch, part, tracer);
                let push = if between_rails.is_some() { 0.0 } else { stitches.push };
                (stitches.stroke_reach + push, between_rails.unwrap_or(width.into()))
            }
        };
        if patch.is_empty() {
            // The needle still goes into an object with no area or length.
            patch.add(tracer.stroke(outline, Affine::IDENTITY, &round_pen(0.0)));
        }
        patch.reach = reach + stitches.share * width as f32;
        clip(patch, stitches, part, tracer);
        patch.add(self.links_within(part, tracer));
    }

    /// Adds what is sewn off the line of a stroke. Returns its width if it is sewn between rails.
    fn spread_stroke(&self, ink: &mut Patch, part: &DrawnPart, tracer: &mut Tracer) -> Option<f64> {
        let stitches = self.stitches[part.owner];
        if stitches.is_manual {
            ink.add(along(&part.outline.nodes(), pixels(THREAD_MM).into(), tracer));
        }
        if let (Brush::Stroke { width }, true) = (part.outline.brush, stitches.slant > 0.0) {
            ink.add(slanted(part.outline, stitches, width, tracer));
        }
        if !(stitches.is_satin || stitches.is_ripple) {
            return None;
        }
        let lines = part.outline.lines(tracer.tolerance());
        if let ([line], true) = (&lines[..], stitches.is_ripple) {
            let lead = self.leads.get(&part.owner.id());
            let (hull, margin) = spread(line, lead, part.transform);
            ink.add(inside(&hull, tracer));
            ink.add(along(&[hull], 2.0 * margin, tracer));
        }
        let rails = Rails::among(lines)?;
        let width = rails.widths().into_iter().fold(0.0, f64::max);
        ink.add(inside(&rails.outline(stitches.push.into()), tracer));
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
fn clip(patch: &mut Patch, stitches: Stitches, part: &DrawnPart, tracer: &mut Tracer) {
    let is_stroke = matches!(part.outline.brush, Brush::Stroke { .. });
    if part.windows.is_empty()
        || tag(part.owner) == "use"
        || is_stroke && (stitches.is_satin || stitches.is_ripple || stitches.is_manual)
    {
        return;
    }
    let mut clipped = patch.clone();
    part.windows.iter().for_each(|window| tracer.clip(&mut clipped, window));
    match part.outline.brush {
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
fn slanted(outline: &Outline, stitches: Stitches, width: f32, tracer: &mut Tracer) -> Patch {
    // The patch's reach adds the compensation across the line, but it is slanted too.
    let half_width = f64::from(width) / 2.0;
    let along_line = (half_width + f64::from(stitches.stroke_reach)) * f64::from(stitches.slant);
    let zigzag = Zigzag::new(half_width, along_line / half_width);
    let mut patch = Patch::default();
    for line in outline.lines(tracer.tolerance()) {
        for cover in line.windows(2).filter_map(|side| zigzag.cover(side[0], side[1])) {
            patch.add(inside(&cover, tracer));
        }
        for corner in corners(&line) {
            patch.add(along(&[vec![corner; 2]], 2.0 * zigzag.radius(), tracer));
        }
    }
    patch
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
    tracer.polygons(&[polygon.to_vec()], false, cuts::frame(polygon))
}
