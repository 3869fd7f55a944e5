//! What rendering a drawing takes, so that a small file cannot ask for hours or gigabytes.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, Node, Paint, Path, Tree};

use super::rasterizer::stencils;
use crate::svg::paint::paints;

/// The renderer gives a filter room for this many canvases each way.
const FILTER_ROOM: f64 = 5.0;
/// What a pixel costs in a layer and in a step of a filter, if it costs 1 in a shape.
const LAYER_WORK: f64 = 4.0;
const FILTER_WORK: f64 = 16.0;

/// Areas are in canvases: squares on the longer side of the canvas.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// The area that is painted in all.
    pub painting: f64,
    /// The most area that layers and pattern tiles hold at a time.
    pub layers: f64,
    pub dashes: f64,
}

impl Cost {
    pub fn of(tree: &Tree) -> Self {
        let scale = tree.size().width().max(tree.size().height()).recip();
        Self::of_group(tree.root(), Transform::from_scale(scale, scale), 1.0)
    }

    /// `room` is the longer side of what the group is painted on.
    fn of_group(group: &Group, outer: Transform, room: f64) -> Self {
        let transform = outer.pre_concat(group.transform());
        let steps: f64 = group.filters().iter().map(|filter| filter.nodes().len() as f64).sum();
        let room = if steps > 0.0 { FILTER_ROOM } else { room };
        let mut cost = Self::default();
        for child in group.children() {
            match child {
                Node::Group(child) => cost.add(Self::of_group(child, transform, room)),
                Node::Path(path) => cost.add(Self::of_path(path, transform, room)),
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        for (stencil, ..) in stencils(group, transform) {
            cost.add(Self::of_group(stencil, transform, room));
        }
        if let Some(frame) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
            let layer = area(frame.to_rect(), transform, room);
            cost.painting += layer * (LAYER_WORK + FILTER_WORK * steps);
            cost.layers += layer * (1.0 + steps);
        }
        cost
    }

    fn of_path(path: &Path, transform: Transform, room: f64) -> Self {
        let mut cost = Self::default();
        if path.fill().is_some() {
            cost.painting = area(path.data().bounds(), transform, room);
        }
        if let Some(stroke) = path.stroke() {
            let hull = path.data().points().windows(2);
            let length: f64 = hull.map(|pair| f64::from(pair[0].distance(pair[1]))).sum();
            let ((across, down), width) = (transform.get_scale(), f64::from(stroke.width().get()));
            cost.painting += ((length + width) * width * f64::from(across * down)).min(room * room);
            cost.dashes = stroke.dasharray().map_or(0.0, |dashes| {
                length * (dashes.len() / 2) as f64 / f64::from(dashes.iter().sum::<f32>())
            });
        }
        for paint in paints(path) {
            let Paint::Pattern(pattern) = paint else { continue };
            let transform = transform.pre_concat(pattern.transform());
            let tile = area(pattern.rect().to_rect(), transform, f64::INFINITY);
            let inside = Self::of_group(pattern.root(), transform, room.max(tile.sqrt()));
            let (painting, layers) = (inside.painting + tile, inside.layers + tile);
            cost.add(Self { painting, layers, ..inside });
        }
        cost
    }

    /// Adds something that is painted before or after this.
    fn add(&mut self, other: Self) {
        self.painting += other.painting;
        self.layers = self.layers.max(other.layers);
        self.dashes += other.dashes;
    }
}

/// The area of `frame`, with each side cut to `room`.
fn area(frame: Rect, transform: Transform, room: f64) -> f64 {
    let (across, down) = transform.get_scale();
    let side = |length: f32, scale: f32| (f64::from(length) * f64::from(scale)).min(room);
    side(frame.width(), across) * side(frame.height(), down)
}
