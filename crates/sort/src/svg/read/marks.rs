//! Walks usvg's tree of the plain drawing, and lists the marks in the order of painting.

use std::rc::Rc;

use hashbrown::HashMap;
use kurbo::Affine;
use resvg::tiny_skia::{Path, Transform};
use resvg::usvg::{self, ClipPath, Color, FillRule, Group, Node, Paint, PaintOrder, Tree};

use super::colors::ColorTable;
use crate::artwork::cuts::is_hairline;
use crate::artwork::ink::{Ink, Patch, Tracer, affine, rect};
use crate::artwork::palette::hex;
use crate::artwork::{Brush, Monitor, Outline, SortOptions, Stage};
use crate::svg::index::SvgIndex;
use crate::svg::mark::{Mark, MarkTask, Part, Shown, differ};
use crate::svg::paint::colors;
use crate::svg::plain::ids::{UNPAINTED, source_of, source_of_part};
use crate::svg::plain::is_unseen_outline;
use crate::svg::request::Request;
use crate::svg::source::{Element, attribute, is_notes_layer, is_shape, tag};
use crate::svg::stitch::reach::DrawnPart;
use crate::svg::stitch::{Sewing, Stitches};
use crate::svg::style::syntax::declarations;

pub(super) struct MarkFinder<'s, 'a> {
    pub marks: Vec<Mark<'a>>,
    pub colors: ColorTable,
    pub tracer: Tracer,
    index: &'a SvgIndex<'a>,
    sewing: Option<&'s Sewing<'a>>,
    options: &'s SortOptions,
    monitor: &'s Monitor,
    /// The ink of each clip, by its address and where it is put.
    windows: HashMap<(*const ClipPath, [u64; 6]), Rc<Ink>>,
    /// How many paths have been walked.
    paths: usize,
}

/// A path of the tree.
struct Shape<'p, 'a> {
    path: &'p usvg::Path,
    /// The path on the canvas.
    outline: Path,
    owner: Element<'a>,
    /// The owner, or the element inside it if that is known.
    source: Element<'a>,
    place: &'p Place<'a>,
}

/// The fill or the stroke of a shape, as it is drawn.
struct Drawn<'p> {
    paint: &'p Paint,
    brush: Brush,
    patch: Patch,
    /// Whether it is a stroke that is fine enough for a cut.
    is_hairline: bool,
}

/// What a node inherits.
#[derive(Clone, Default)]
struct Place<'a> {
    transform: Affine,
    owner: Option<Element<'a>>,
    /// The text or shape that is drawn, where that is not the owner itself.
    part: Option<Element<'a>>,
    /// How many groups the node lies below the owner's own. A marker is two or more down.
    depth: u32,
    unpainted: bool,
    windows: Vec<Rc<Ink>>,
}

impl<'s, 'a> MarkFinder<'s, 'a> {
    /// With layers, a shape has one pen: its stroke, else its fill.
    pub fn walk(
        index: &'a SvgIndex<'a>,
        tree: &Tree,
        sewing: Option<&'s Sewing<'a>>,
        Request { options, monitor, .. }: Request<'s>,
    ) -> Self {
        let tracer = Tracer::new(tree.size().width().max(tree.size().height())).watched_by(monitor);
        let (marks, colors, windows, paths) = Default::default();
        let mut finder =
            Self { marks, colors, tracer, index, sewing, options, monitor, windows, paths };
        finder.group(tree.root(), &Place::default());
        finder
    }

    fn group(&mut self, group: &Group, outer: &Place<'a>) {
        let is_plotted = self.options.layers;
        let mut place = Place { depth: outer.depth + 1, ..outer.clone() };
        place.transform *= affine(group.transform());
        if let Some(owner) = source_of(self.index, group.id()) {
            (place.owner, place.depth) = (Some(owner), 0);
        }
        place.part = source_of_part(self.index, group.id()).or(place.part);
        let is_clear = group.opacity().get() == 0.0 && self.sewing.is_none() && !is_plotted;
        place.unpainted |= group.id() == UNPAINTED || is_clear;
        let is_obeyed = |clip: &&ClipPath| {
            !is_plotted && (self.sewing.is_none() || Sewing::obeys(self.index, clip))
        };
        // A filter spreads ink from outside a clip to the inside.
        if !group.filters().is_empty() {
            place.windows.clear();
        } else if let Some(clip) = group.clip_path().filter(is_obeyed) {
            let window = self.window(clip, place.transform);
            place.windows.push(window);
        }
        if let Some((owner, region)) = place.owner.zip(group.filters_bounding_box()) {
            let region = place.transform.transform_rect_bbox(rect(region.to_rect()));
            let patch = self.tracer.rectangle(region);
            self.add(Mark::unpainted(owner, patch), &outer.windows);
        }
        for child in group.children() {
            match child {
                Node::Group(group) => self.group(group, &place),
                Node::Path(path) => {
                    self.path(path, &place);
                    self.paths += 1;
                }
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }

    fn path(&mut self, path: &usvg::Path, place: &Place<'a>) {
        let Some(owner) = source_of(self.index, path.id()).or(place.owner) else { return };
        let Some(outline) = path.data().clone().transform(transform(place.transform)) else {
            return;
        };
        let length = self.index.document.input_text().len();
        self.monitor.report(Stage::Outlines, owner.range().start as f32 / length as f32);
        let is_plotted = self.options.layers;
        let finds_cuts = self.sewing.is_none() && self.options.holds_cuts();
        let is_marker = is_shape(owner) && place.owner == Some(owner) && place.depth >= 2;
        let stitches = self.sewing.and_then(|sewing| sewing.stitches(owner)).filter(|_| !is_marker);
        let is_painted = !(place.unpainted
            || self.sewing.is_some() && stitches.is_none()
            || is_plotted && (is_marker || owner.ancestors().any(is_notes_layer)));

        if finds_cuts && !is_plotted && is_unseen_outline(self.index, owner) {
            let brush = Brush::Stroke { width: 0.0 };
            let outline = Outline { path: outline, brush, rgb: [0; 3] };
            let hairline = Some(Box::new(outline));
            return self.marks.push(Mark { hairline, ..Mark::unpainted(owner, Patch::default()) });
        }

        let source = source_of_part(self.index, path.id()).or(place.part).unwrap_or(owner);
        let shape = Shape { path, outline, owner, source, place };
        // Ink/Stitch sews what is merely invisible, but for a fill with no opacity.
        let is_sewn = stitches.is_some();
        let has_fill = path.fill().is_some_and(|fill| fill.opacity().get() > 0.0);
        // A plotter knows no opacity, so a clear stroke is the pen of a shape that has no other.
        let shows = |stroke: &usvg::Stroke| stroke.opacity().get() > 0.0 || is_plotted && !has_fill;
        let stroke = (path.stroke())
            .filter(|stroke| is_sewn || path.is_visible() && shows(stroke))
            .map(|stroke| self.stroke(&shape, stroke));
        // Black is what a straight line inherits when nobody thought to say `fill="none"`.
        let is_unmeant =
            |it: &Drawn| it.patch.is_empty() && *it.paint == Paint::Color(Color::black());
        let fill = (path.fill())
            .filter(|_| (is_sewn || path.is_visible()) && has_fill)
            .filter(|_| tag(owner) != "line" || is_marker)
            .map(|fill| self.fill(&shape, fill))
            .filter(|fill| stroke.is_none() || !is_unmeant(fill));

        let may_cut = finds_cuts && fill.is_none();
        let pen = if stroke.is_some() { Part::Stroke } else { Part::Fill };
        let stroke_first =
            stitches.map_or(path.paint_order() == PaintOrder::StrokeAndFill, |it| it.stroke_first);
        let parts = if stroke_first { [stroke, fill] } else { [fill, stroke] };
        for mut drawn in parts.into_iter().flatten() {
            let is_task = is_painted && (!is_plotted || drawn.brush.part() == pen);
            let task = is_task.then(|| self.task(&shape, &drawn));
            let mut windows = &place.windows[..];
            if let Some((sewing, MarkTask { outline, .. })) = self.sewing.zip(task.as_ref()) {
                // Ink/Stitch has its own way with clips.
                let windows = std::mem::take(&mut windows);
                let part = DrawnPart { owner, outline, transform: place.transform, windows };
                sewing.sew(&mut drawn.patch, &part, &mut self.tracer);
            }
            if self.options.solid_outlines {
                let gap = if let Brush::Stroke { width } = drawn.brush { width } else { f32::MAX };
                drawn.patch.add(self.tracer.surrounded(path.data(), place.transform, gap.into()));
            }
            let hairline = task.as_ref().filter(|_| may_cut && drawn.is_hairline);
            let hairline = hairline.map(|task| Box::new(task.outline.clone()));
            let shown = Shown { path: self.paths, part: drawn.brush.part(), source };
            let shown = (!place.unpainted).then_some(shown);
            self.add(
                Mark { task, hairline, shown, ..Mark::unpainted(owner, drawn.patch) },
                windows,
            );
        }
    }

    fn fill<'p>(&mut self, shape: &Shape, fill: &'p usvg::Fill) -> Drawn<'p> {
        let even_odd = fill.rule() == FillRule::EvenOdd;
        let patch = self.tracer.fill(shape.path.data(), shape.place.transform, even_odd);
        let brush = Brush::Fill { even_odd };
        Drawn { paint: fill.paint(), brush, patch, is_hairline: false }
    }

    fn stroke<'p>(&mut self, shape: &Shape, stroke: &'p usvg::Stroke) -> Drawn<'p> {
        let Shape { path, ref outline, source, place, .. } = *shape;
        let pen = stroke.to_tiny_skia();
        let mut patch = self.tracer.stroke(path.data(), place.transform, &pen);
        if tag(source) == "text" {
            // The outlines of the letters may be anywhere in the box.
            patch.add(self.tracer.fill(path.data(), place.transform, false));
        }
        // Only some programs honour this, so the ink is that of both readings.
        let is_fixed = self.index.styles.has_fixed_stroke(source);
        if is_fixed {
            patch.add(self.tracer.stroke(outline, Affine::IDENTITY, &pen));
        }
        let width = pen.width * place.transform.determinant().abs().sqrt() as f32;
        let is_hairline = is_hairline(width)
            || is_fixed && (is_hairline(pen.width) || is_inkscape_hairline(source));
        let brush = Brush::Stroke { width };
        Drawn { paint: stroke.paint(), brush, patch, is_hairline }
    }

    fn task(&mut self, shape: &Shape, drawn: &Drawn) -> MarkTask {
        let (mut color, rgb) = self.colors.of(drawn.paint);
        let owner = shape.owner;
        // Which path of a cloned group has the blade is not known.
        let is_one_shape = is_shape(owner) || self.index.linked(owner).is_some_and(is_shape);
        let part = drawn.brush.part();
        match (part, self.sewing.and_then(|sewing| sewing.stitches(owner))) {
            (Part::Fill, Some(sewn)) if sewn.is_tartan || differ(colors(drawn.paint).iter()) => {
                color = self.colors.own("several threads");
            }
            (Part::Stroke, Some(Stitches { blade: Some(number), .. })) if is_one_shape => {
                color = self.colors.named(format!("{} blade {number}", hex(rgb)), Some(rgb));
            }
            _ => {}
        }
        let outline = Outline { path: shape.outline.clone(), brush: drawn.brush, rgb };
        MarkTask { part, color, pen: color, own_color: color, outline }
    }

    fn add(&mut self, mut mark: Mark<'a>, windows: &[Rc<Ink>]) {
        windows.iter().for_each(|window| self.tracer.clip(&mut mark.patch, window));
        self.marks.push(mark);
    }

    /// No less than what `clip` lets through.
    fn window(&mut self, clip: &ClipPath, transform: Affine) -> Rc<Ink> {
        let key = (std::ptr::from_ref(clip), transform.as_coeffs().map(f64::to_bits));
        let window = self.windows.entry(key).or_insert_with(|| {
            let mut patch = Patch::default();
            let mut open = vec![(clip.root(), transform * affine(clip.transform()))];
            while let Some((group, outer)) = open.pop() {
                let transform = outer * affine(group.transform());
                for child in group.children() {
                    match child {
                        Node::Group(group) => open.push((group, transform)),
                        Node::Path(path) => {
                            // Programs differ on how the rules of several paths combine.
                            let even_odd = clip.root().children().len() == 1
                                && path.fill().is_some_and(|fill| fill.rule() == FillRule::EvenOdd);
                            patch.add(self.tracer.fill(path.data(), transform, even_odd));
                        }
                        Node::Image(_) | Node::Text(_) => {}
                    }
                }
            }
            Rc::new(Ink::new(patch))
        });
        Rc::clone(window)
    }
}

/// Inkscape writes its width "Hairline" as one pixel that does not scale, and a property of its own.
fn is_inkscape_hairline(shape: Element) -> bool {
    let styles = shape.ancestors().filter_map(|node| attribute(node, "style"));
    styles.flat_map(declarations).any(|it| it.name == "-inkscape-stroke" && it.value == "hairline")
}

fn transform(affine: Affine) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}
