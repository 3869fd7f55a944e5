//! Walks usvg's tree of the plain drawing, and lists the coats in the order of painting.

use std::rc::Rc;

use hashbrown::HashMap;
use kurbo::Affine;
use resvg::tiny_skia::{Path, Transform};
use resvg::usvg::{self, ClipPath, Color, FillRule, Group, Node, Opacity, Paint, PaintOrder, Tree};

use super::palette::Palette;
use crate::artwork::cuts::is_hairline;
use crate::artwork::ink::{Ink, Patch, Tracer, affine, rect};
use crate::artwork::palette::hex;
use crate::artwork::{Monitor, SortOptions, Stage};
use crate::svg::coat::{Brush, Coat, Outline, Part, Task};
use crate::svg::index::SvgIndex;
use crate::svg::plain::{UNPAINTED, is_unseen_outline, marked, marked_part};
use crate::svg::source::{Element, attribute, is_notes_layer, is_shape, tag};
use crate::svg::stitch::{Placed, Sewing, Stitches};

pub(super) struct Found<'a> {
    pub coats: Vec<Coat<'a>>,
    pub palette: Palette,
    /// Whether some ink was taken as larger than it is, because following it took too long.
    pub is_rough: bool,
    /// Whether some stroke was too thin to outline, and was taken as wider.
    pub has_widened_stroke: bool,
}

/// With layers, a shape has one pen: its stroke, else its fill.
pub(super) fn find<'a>(
    index: &SvgIndex<'a>,
    tree: &Tree,
    sewing: Option<&Sewing<'a>>,
    options: &SortOptions,
    monitor: &Monitor,
) -> Found<'a> {
    let mut walk = Walk {
        index,
        sewing,
        plotted: options.layers,
        solid_outlines: options.solid_outlines,
        finds_cuts: sewing.is_none() && options.holds_cuts(),
        monitor,
        tracer: Tracer::new(tree.size().width().max(tree.size().height())).watched_by(monitor),
        palette: Palette::default(),
        coats: Vec::new(),
        windows: HashMap::new(),
    };
    walk.group(tree.root(), &Place::default());
    Found {
        coats: walk.coats,
        palette: walk.palette,
        is_rough: walk.tracer.is_rough(),
        // A machine draws a hairline with the width of its pen or thread.
        has_widened_stroke: walk.tracer.has_widened_stroke() && sewing.is_none() && !options.layers,
    }
}

struct Walk<'s, 'a> {
    index: &'s SvgIndex<'a>,
    sewing: Option<&'s Sewing<'a>>,
    plotted: bool,
    solid_outlines: bool,
    finds_cuts: bool,
    monitor: &'s Monitor,
    tracer: Tracer,
    palette: Palette,
    coats: Vec<Coat<'a>>,
    /// The ink of each clip, by its address and where it is put.
    windows: HashMap<(*const ClipPath, [u64; 6]), Rc<Ink>>,
}

/// The fill or the stroke of a path, as it is drawn.
struct Drawn<'p> {
    paint: &'p Paint,
    opacity: f32,
    brush: Brush,
    patch: Patch,
    /// Whether it is a stroke that is fine enough for a cut.
    is_hairline: bool,
}

impl Drawn<'_> {
    /// Black is what a straight line inherits when nobody thought to say `fill="none"`.
    fn is_unmeant(&self) -> bool {
        self.patch.is_empty() && *self.paint == Paint::Color(Color::black())
    }
}

/// What a node inherits.
#[derive(Clone, Default)]
struct Place<'a> {
    transform: Affine,
    owner: Option<Element<'a>>,
    /// The text or shape that is drawn, where that is not the owner itself.
    part: Option<Element<'a>>,
    /// How many groups lie between the owner's mark and the node. A marker is two or more down.
    depth: u32,
    unpainted: bool,
    /// How much shows through the groups that it is in, from 0 to 1.
    transparency: f32,
    windows: Vec<Rc<Ink>>,
}

impl<'a> Walk<'_, 'a> {
    fn group(&mut self, group: &Group, outer: &Place<'a>) {
        let mut place = Place { depth: outer.depth + 1, ..outer.clone() };
        place.transform *= affine(group.transform());
        if let Some(owner) = marked(self.index, group.id()) {
            (place.owner, place.depth) = (Some(owner), 0);
        }
        place.part = marked_part(self.index, group.id()).or(place.part);
        place.transparency = 1.0 - (1.0 - outer.transparency) * group.opacity().get();
        let is_clear = group.opacity().get() == 0.0 && self.sewing.is_none() && !self.plotted;
        place.unpainted |= group.id() == UNPAINTED || is_clear;
        let is_obeyed = |clip: &&ClipPath| {
            !self.plotted && (self.sewing.is_none() || Sewing::obeys(self.index, clip))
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
            self.add(owner, patch, None, &outer.windows);
        }
        for child in group.children() {
            match child {
                Node::Group(group) => self.group(group, &place),
                Node::Path(path) => self.path(path, &place),
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }

    fn path(&mut self, path: &usvg::Path, place: &Place<'a>) {
        let Some(owner) = marked(self.index, path.id()).or(place.owner) else { return };
        let Some(outline) = path.data().clone().transform(transform(place.transform)) else {
            return;
        };
        let length = self.index.document.input_text().len();
        self.monitor.report(Stage::Outlines, owner.range().start as f32 / length as f32);
        let is_marker = is_shape(owner) && place.owner == Some(owner) && place.depth >= 2;
        let stitches = self.sewing.and_then(|sewing| sewing.stitches(owner)).filter(|_| !is_marker);
        let is_painted = !(place.unpainted
            || self.sewing.is_some() && stitches.is_none()
            || self.plotted && (is_marker || owner.ancestors().any(is_notes_layer)));

        if self.finds_cuts && !self.plotted && is_unseen_outline(self.index, owner) {
            let brush = Brush::Stroke { width: 0.0 };
            let outline = Outline { path: outline, brush, rgb: [0; 3], opacity: 0.0 };
            self.add(owner, Patch::default(), None, &[]).hairline = Some(Box::new(outline));
            return;
        }

        // Ink/Stitch sews what is merely invisible, but for a fill with no opacity.
        let is_sewn = stitches.is_some();
        let has_fill = path.fill().is_some_and(|fill| fill.opacity().get() > 0.0);
        // A plotter knows no opacity, so a clear stroke is the pen of a shape that has no other.
        let shows =
            |stroke: &usvg::Stroke| stroke.opacity().get() > 0.0 || self.plotted && !has_fill;
        let stroke = (path.stroke())
            .filter(|stroke| is_sewn || path.is_visible() && shows(stroke))
            .map(|stroke| self.stroke(path, stroke, &outline, owner, place));
        let fill = (path.fill())
            .filter(|_| (is_sewn || path.is_visible()) && has_fill)
            .filter(|_| tag(owner) != "line" || is_marker)
            .map(|fill| self.fill(path, fill, place))
            .filter(|fill| stroke.is_none() || !fill.is_unmeant());

        let may_cut = self.finds_cuts && fill.is_none();
        let pen = if stroke.is_some() { Part::Stroke } else { Part::Fill };
        let stroke_first = match stitches {
            Some(stitches) => stitches.stroke_first,
            None => path.paint_order() == PaintOrder::StrokeAndFill,
        };
        let parts = if stroke_first { [stroke, fill] } else { [fill, stroke] };
        for mut drawn in parts.into_iter().flatten() {
            let is_task = is_painted && (!self.plotted || drawn.brush.part() == pen);
            let task = is_task.then(|| self.task(&drawn, outline.clone(), owner, stitches));
            let mut windows = &place.windows[..];
            if let Some(sewing) = self.sewing.filter(|_| is_task) {
                let (brush, transform, windows) =
                    (drawn.brush, place.transform, std::mem::take(&mut windows));
                let placed = Placed { owner, brush, outline: &outline, transform, windows };
                sewing.sew(&mut drawn.patch, &placed, &mut self.tracer);
            }
            if self.solid_outlines {
                let gap = if let Brush::Stroke { width } = drawn.brush { width } else { f32::MAX };
                drawn.patch.add(self.tracer.surrounded(path.data(), place.transform, gap.into()));
            }
            let hairline = task.as_ref().filter(|_| may_cut && drawn.is_hairline);
            let hairline = hairline.map(|task| Box::new(task.outline.clone()));
            self.add(owner, drawn.patch, task, windows).hairline = hairline;
        }
    }

    fn fill<'p>(&mut self, path: &usvg::Path, fill: &'p usvg::Fill, place: &Place) -> Drawn<'p> {
        let even_odd = fill.rule() == FillRule::EvenOdd;
        let patch = self.tracer.fill(path.data(), place.transform, even_odd);
        let opacity = self.opacity(fill.paint(), fill.opacity(), place);
        Drawn {
            paint: fill.paint(),
            opacity,
            brush: Brush::Fill { even_odd },
            patch,
            is_hairline: false,
        }
    }

    /// `outline` is the path on the canvas.
    fn stroke<'p>(
        &mut self,
        path: &usvg::Path,
        stroke: &'p usvg::Stroke,
        outline: &Path,
        owner: Element<'a>,
        place: &Place,
    ) -> Drawn<'p> {
        let pen = stroke.to_tiny_skia();
        let mut patch = self.tracer.stroke(path.data(), place.transform, &pen);
        let source = marked_part(self.index, path.id()).or(place.part).unwrap_or(owner);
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
        let opacity = self.opacity(stroke.paint(), stroke.opacity(), place);
        let is_hairline = is_hairline(width)
            || is_fixed && (is_hairline(pen.width) || is_inkscape_hairline(source));
        Drawn { paint: stroke.paint(), opacity, brush: Brush::Stroke { width }, patch, is_hairline }
    }

    /// How opaque a picture of the plan shows it. A gradient has the mean of its stops.
    fn opacity(&self, paint: &Paint, own: Opacity, place: &Place) -> f32 {
        let stops = match paint {
            _ if self.sewing.is_some() || self.plotted => return 1.0,
            Paint::LinearGradient(gradient) => gradient.stops(),
            Paint::RadialGradient(gradient) => gradient.stops(),
            Paint::Color(_) | Paint::Pattern(_) => &[],
        };
        let clear: f32 = stops.iter().map(|stop| 1.0 - stop.opacity().get()).sum();
        (1.0 - place.transparency) * own.get() * (1.0 - clear / stops.len().max(1) as f32)
    }

    fn task(
        &mut self,
        drawn: &Drawn,
        path: Path,
        owner: Element<'a>,
        stitches: Option<Stitches>,
    ) -> Task {
        let ((mut color, rgb), part) = (self.palette.of(drawn.paint), drawn.brush.part());
        let has_several =
            |stitches: Stitches| stitches.is_tartan || self.palette.is_gradient(color);
        if part == Part::Fill && stitches.is_some_and(has_several) {
            color = self.palette.own("several threads");
        }
        // Which path of a cloned group has the blade is not known.
        let is_one_shape = is_shape(owner) || self.index.linked(owner).is_some_and(is_shape);
        let blade = stitches.and_then(|stitches| stitches.blade);
        if let Some(number) = blade.filter(|_| part == Part::Stroke && is_one_shape) {
            color = self.palette.variant(format!("{} blade {number}", hex(rgb)), rgb);
        }
        let outline = Outline { path, brush: drawn.brush, rgb, opacity: drawn.opacity };
        Task { part, color, own_color: color, outline }
    }

    fn add(
        &mut self,
        owner: Element<'a>,
        mut patch: Patch,
        task: Option<Task>,
        windows: &[Rc<Ink>],
    ) -> &mut Coat<'a> {
        for window in windows {
            self.tracer.clip(&mut patch, window);
        }
        self.coats.push(Coat { owner, piece: owner, patch, task, hairline: None });
        let last = self.coats.len() - 1;
        &mut self.coats[last]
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
    let mut declarations =
        styles.flat_map(|style| style.split(';')).filter_map(|it| it.split_once(':'));
    declarations
        .any(|(name, value)| name.trim() == "-inkscape-stroke" && value.trim() == "hairline")
}

fn transform(affine: Affine) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}
