//! Walks usvg's tree of the plain drawing, and lists the coats in the order of painting.

use std::rc::Rc;

use hashbrown::HashMap;
use kurbo::{Affine, Rect};
use resvg::tiny_skia::Transform;
use resvg::usvg::{self, ClipPath, FillRule, Group, Node, Paint, PaintOrder};
use roxmltree::NodeId;

use super::palette::Palette;
use super::plain::{MARK, UNPAINTED};
use super::survey::Survey;
use crate::drawing::coat::{Brush, Coat, Outline, Part, Task};
use crate::drawing::ink::{Ink, Patch, Tracer};
use crate::drawing::source::{Element, is_notes_layer, is_shape, tag};
use crate::drawing::stitch::Sewing;

pub(super) struct Walk<'s, 'a> {
    pub survey: &'s Survey<'a>,
    pub sewing: Option<&'s Sewing<'a>>,
    /// Whether a shape has one pen: its stroke, else its fill.
    pub plotted: bool,
    pub tracer: Tracer,
    pub palette: Palette,
    pub coats: Vec<Coat<'a>>,
    /// The ink of each clip, by its address and where it is put.
    pub windows: HashMap<(*const ClipPath, [u64; 6]), Rc<Ink>>,
}

/// What a node inherits.
#[derive(Clone, Default)]
pub(super) struct Place<'a> {
    transform: Affine,
    owner: Option<Element<'a>>,
    /// How many groups lie between the owner's mark and the node. A marker is two or more down.
    depth: u32,
    unpainted: bool,
    windows: Vec<Rc<Ink>>,
}

impl<'a> Walk<'_, 'a> {
    pub fn group(&mut self, group: &Group, outer: &Place<'a>) {
        let mut place = Place { depth: outer.depth + 1, ..outer.clone() };
        place.transform *= affine(group.transform());
        if let Some(owner) = self.marked(group.id()) {
            (place.owner, place.depth) = (Some(owner), 0);
        }
        place.unpainted |=
            group.id() == UNPAINTED || group.opacity().get() == 0.0 && self.sewing.is_none();
        // A filter spreads ink from outside a clip to the inside, and a machine may sew past one.
        if !group.filters().is_empty() {
            place.windows.clear();
        } else if let Some(clip) = group.clip_path().filter(|_| self.sewing.is_none()) {
            let window = self.window(clip, place.transform);
            place.windows.push(window);
        }
        if let Some((owner, region)) = place.owner.zip(group.filters_bounding_box()) {
            let region = Rect::new(
                region.left().into(),
                region.top().into(),
                region.right().into(),
                region.bottom().into(),
            );
            let patch = self.tracer.rectangle(place.transform.transform_rect_bbox(region));
            self.add(owner, patch, None, outer);
        }
        for child in group.children() {
            match child {
                Node::Group(group) => self.group(group, &place),
                Node::Path(path) => self.path(path, &place),
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }

    fn marked(&self, id: &str) -> Option<Element<'a>> {
        self.survey.document.get_node(NodeId::new(id.strip_prefix(MARK)?.parse().ok()?))
    }

    fn path(&mut self, path: &usvg::Path, place: &Place<'a>) {
        let Some(owner) = self.marked(path.id()).or(place.owner) else { return };
        let is_marker = is_shape(owner) && place.owner == Some(owner) && place.depth >= 2;
        let stitches = self.sewing.map(|sewing| sewing.stitches(owner).filter(|_| !is_marker));
        let unpainted = place.unpainted
            || matches!(stitches, Some(None))
            || self.plotted && (is_marker || owner.ancestors().any(is_notes_layer));
        let stitches = stitches.flatten();
        // Ink/Stitch sews what is merely invisible.
        let shows = |opacity: usvg::Opacity| path.is_visible() && opacity.get() > 0.0;
        let stroke = path.stroke().filter(|stroke| shows(stroke.opacity()) || stitches.is_some());
        let fill = path.fill().filter(|fill| {
            shows(fill.opacity()) || stitches.is_some() && fill.opacity().get() > 0.0
        });
        let Some(outline) = path.data().clone().transform(transform(place.transform)) else {
            return;
        };

        let fill = fill.filter(|_| tag(owner) != "line" || is_marker).and_then(|fill| {
            let even_odd = fill.rule() == FillRule::EvenOdd;
            let patch = self.tracer.fill(path.data(), place.transform, even_odd);
            // Black is what a straight line inherits when nobody thought to say `fill="none"`.
            let is_unmeant = patch.is_empty()
                && stroke.is_some()
                && *fill.paint() == Paint::Color(usvg::Color::black());
            (!is_unmeant).then(|| (Part::Fill, fill.paint(), Brush::Fill { even_odd }, patch))
        });
        let stroke = stroke.map(|stroke| {
            let pen = stroke.to_tiny_skia();
            let mut patch = self.tracer.stroke(path.data(), place.transform, &pen);
            let source = self.survey.linked(owner).unwrap_or(owner);
            if self.survey.styles.get(source, "vector-effect") == Some("non-scaling-stroke") {
                patch.add(self.tracer.stroke(&outline, Affine::IDENTITY, &pen));
            }
            let width = pen.width * place.transform.determinant().abs().sqrt() as f32;
            (Part::Stroke, stroke.paint(), Brush::Stroke { width }, patch)
        });
        let pen = if stroke.is_some() { Part::Stroke } else { Part::Fill };
        let stroke_first = stitches
            .map_or(path.paint_order() == PaintOrder::StrokeAndFill, |stitches| {
                stitches.stroke_first
            });
        for (part, paint, brush, mut patch) in
            if stroke_first { [stroke, fill] } else { [fill, stroke] }.into_iter().flatten()
        {
            let is_task = !unpainted && (!self.plotted || part == pen);
            let task = is_task.then(|| {
                let (mut color, rgb) = self.palette.of(paint);
                if let Some(stitches) = stitches {
                    stitches.widen(&mut patch, brush, &outline, &mut self.tracer);
                    if part == Part::Fill
                        && (stitches.is_tartan
                            || self.palette.names[color as usize].starts_with("gradient"))
                    {
                        color = self.palette.own("several threads");
                    }
                }
                Task { part, color, outline: Outline { path: outline.clone(), brush, rgb } }
            });
            self.add(owner, patch, task, place);
        }
    }

    fn add(&mut self, owner: Element<'a>, mut patch: Patch, task: Option<Task>, place: &Place) {
        for window in &place.windows {
            self.tracer.clip(&mut patch, window);
        }
        self.coats.push(Coat { owner, piece: owner, patch, task });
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

fn affine(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn transform(affine: Affine) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}
