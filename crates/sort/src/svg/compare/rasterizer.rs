//! Paints a tree one shape at a time, so that painting can be watched and cancelled.
//!
//! resvg does all but flat shapes and shapes that reach very far past the canvas. Its rasterizer
//! overflows on those, so they are cropped first.

use kurbo::{Affine, Point, Rect};
use resvg::tiny_skia::{
    self, FillRule, Mask, MaskType, PathBuilder, Pixmap, PixmapPaint, Transform,
};
use resvg::usvg::{self, Group, Node, Paint};

use super::fine::FineParts;
use super::part::parts;
use crate::artwork::ink::{affine, flatten, rect};
use crate::svg::paint::paints;

/// Past this many pixels from the canvas's corner, `f32` no longer resolves a part of a pixel.
const FARTHEST: f64 = 4e6;
/// How far a cropped curve may stray, in pixels.
const TOLERANCE: f64 = 0.1;

pub(super) struct Rasterizer<'p> {
    /// Is told of each node before it is painted, and says whether to go on.
    pub proceed: &'p mut dyn FnMut() -> bool,
    /// Takes what is left out of the picture.
    pub fine: &'p mut FineParts,
}

impl Rasterizer<'_> {
    pub fn children(&mut self, group: &Group, transform: Transform, pixmap: &mut Pixmap) {
        for node in group.children() {
            if !(self.proceed)() {
                return;
            }
            match node {
                Node::Path(path) => self.path(node, path, transform, pixmap),
                Node::Group(group) if !group.should_isolate() => {
                    self.children(group, transform.pre_concat(group.transform()), pixmap);
                }
                Node::Group(group) if self.needs_own_layer(node, transform) => {
                    self.layer(group, transform.pre_concat(group.transform()), pixmap);
                }
                _ => _ = with_resvg(node, transform, pixmap),
            }
        }
    }

    /// Whether something in `node` must not reach resvg.
    fn needs_own_layer(&self, node: &Node, transform: Transform) -> bool {
        let is_fine = |path: &usvg::Path, transform| {
            parts(path).any(|part| self.fine.is_fine(&part, transform))
        };
        any_path(node, transform, &is_oversized)
            || self.fine.is_on() && any_path(node, transform, &is_fine)
    }

    fn path(&mut self, node: &Node, path: &usvg::Path, transform: Transform, pixmap: &mut Pixmap) {
        let is_oversized = any_path(node, transform, &is_oversized);
        let is_ours = is_oversized
            || parts(path).all(|part| part.is_flat)
            || parts(path).any(|part| self.fine.is_fine(&part, transform));
        if !is_ours && with_resvg(node, transform, pixmap).is_some() {
            return;
        }
        let rule = match path.fill().map(|fill| fill.rule()) {
            Some(usvg::FillRule::EvenOdd) => FillRule::EvenOdd,
            _ => FillRule::Winding,
        };
        for part in parts(path).filter(|part| !self.fine.takes(part, transform)) {
            let anti_alias = path.rendering_mode().use_shape_antialiasing();
            let mut paint = tiny_skia::Paint { anti_alias, ..Default::default() };
            paint.set_color(part.color);
            let (data, frame) = (path.data(), path.data().bounds());
            match part.stroke {
                None if frame.width() == 0.0 || frame.height() == 0.0 => {}
                None if is_oversized => fill_cropped(data, &paint, rule, transform, pixmap),
                None => pixmap.fill_path(data, &paint, rule, transform, None),
                Some(stroke) if is_oversized => {
                    if let Some(outline) = data.stroke(&stroke, 1.0) {
                        fill_cropped(&outline, &paint, FillRule::Winding, transform, pixmap);
                    }
                }
                Some(stroke) => pixmap.stroke_path(data, &paint, &stroke, transform, None),
            }
        }
    }

    /// Paints a group that is composited as one, without its filters and its blend mode.
    fn layer(&mut self, group: &Group, transform: Transform, pixmap: &mut Pixmap) {
        let Some(frame) = group.layer_bounding_box() else { return };
        let canvas = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
        let frame = affine(transform).transform_rect_bbox(rect(frame.to_rect()));
        let frame = frame.inflate(2.0, 2.0).expand().intersect(canvas);
        let Some(blank) = Pixmap::new(frame.width() as u32, frame.height() as u32) else { return };
        let transform = transform.post_translate(-frame.x0 as f32, -frame.y0 as f32);

        let mut layer = blank.clone();
        self.children(group, transform, &mut layer);
        for (stencil, transform, kind) in stencils(group, transform) {
            let mut painted = blank.clone();
            let mut rasterizer =
                Rasterizer { proceed: self.proceed, fine: &mut FineParts::default() };
            rasterizer.children(stencil, transform, &mut painted);
            layer.apply_mask(&Mask::from_pixmap(painted.as_ref(), kind));
        }
        let paint = PixmapPaint { opacity: group.opacity().get(), ..PixmapPaint::default() };
        let [x, y] = [frame.x0 as i32, frame.y0 as i32];
        pixmap.draw_pixmap(x, y, layer.as_ref(), &paint, Transform::identity(), None);
    }
}

/// Gives `None` for a node with no area, which resvg paints only as part of a whole tree.
fn with_resvg(node: &Node, transform: Transform, pixmap: &mut Pixmap) -> Option<()> {
    // resvg moves a lone node to the corner, so that move is undone beforehand.
    let frame = node.abs_layer_bounding_box()?;
    resvg::render_node(node, transform.pre_translate(frame.x(), frame.y()), &mut pixmap.as_mut())
}

/// The clips and masks of `group`, whose content is painted under `transform`.
pub(super) fn stencils(
    group: &Group,
    transform: Transform,
) -> impl Iterator<Item = (&Group, Transform, MaskType)> {
    let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path())
        .map(move |clip| (clip.root(), transform.pre_concat(clip.transform()), MaskType::Alpha));
    let kind = |mask: &usvg::Mask| match mask.kind() {
        usvg::MaskType::Luminance => MaskType::Luminance,
        usvg::MaskType::Alpha => MaskType::Alpha,
    };
    let masks = std::iter::successors(group.mask(), |mask| mask.mask());
    clips.chain(masks.map(move |mask| (mask.root(), transform, kind(mask))))
}

/// Whether `test` holds for a path that is painted for `node`, in a clip, mask or pattern too.
fn any_path(node: &Node, outer: Transform, test: &dyn Fn(&usvg::Path, Transform) -> bool) -> bool {
    let inside = |group: &Group, transform| {
        group.children().iter().any(|child| any_path(child, transform, test))
    };
    match node {
        Node::Group(group) => {
            let transform = outer.pre_concat(group.transform());
            inside(group, transform)
                || stencils(group, transform).any(|(stencil, at, _)| inside(stencil, at))
        }
        Node::Path(path) => {
            let in_pattern = |paint: &Paint| match paint {
                Paint::Pattern(tile) => inside(tile.root(), outer.pre_concat(tile.transform())),
                _ => false,
            };
            test(path, outer) || paints(path).any(in_pattern)
        }
        Node::Image(_) | Node::Text(_) => false,
    }
}

fn is_oversized(path: &usvg::Path, transform: Transform) -> bool {
    let margin = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()));
    let frame = rect(path.data().bounds()).inflate(margin, margin);
    let room = Rect::new(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST);
    !room.contains_rect(affine(transform).transform_rect_bbox(frame))
}

fn fill_cropped(
    path: &tiny_skia::Path,
    paint: &tiny_skia::Paint,
    rule: FillRule,
    transform: Transform,
    pixmap: &mut Pixmap,
) {
    let side = f64::from(pixmap.width().max(pixmap.height()));
    let mut builder = PathBuilder::new();
    for mut polygon in flatten(path, affine(transform), TOLERANCE) {
        // Cut at the right of a square round the canvas, four times, with a quarter turn between.
        for _ in 0..4 {
            let turn = Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
            polygon = left_of(&polygon, side + 1.0).into_iter().map(|at| turn * at).collect();
        }
        let mut corners = polygon.iter().map(|at| (at.x as f32, at.y as f32));
        corners.next().into_iter().for_each(|(x, y)| builder.move_to(x, y));
        corners.for_each(|(x, y)| builder.line_to(x, y));
    }
    if let Some(cropped) = builder.finish() {
        pixmap.fill_path(&cropped, paint, rule, Transform::identity(), None);
    }
}

/// The part of `polygon` that lies left of `x`.
fn left_of(polygon: &[Point], x: f64) -> Vec<Point> {
    let mut part = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if from.x <= x {
            part.push(from);
        }
        if (from.x <= x) != (to.x <= x) {
            part.push(Point::new(x, from.lerp(to, (x - from.x) / (to.x - from.x)).y));
        }
    }
    part
}
