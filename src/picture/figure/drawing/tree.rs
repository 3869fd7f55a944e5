//! Finds each path of the renderer's tree, with its place and the groups that change its look.

use kurbo::{Affine, Rect};
use resvg::usvg::{Group, Node, Path, Transform};

use crate::picture::figure::frame::rect;

/// Viewers refuse deep nesting, so the effects of groups inside this many others are left out.
const MOST_LAYERS: usize = 40;

/// A path or a layer where it stands on the canvas.
pub(super) struct Placed<'t, T> {
    pub(super) node: &'t T,
    pub(super) transform: Affine,
    /// The innermost layer round it.
    pub(super) layer: Option<usize>,
}

#[derive(Default)]
pub(super) struct Flattened<'t> {
    /// Depth first.
    pub(super) paths: Vec<Placed<'t, Path>>,
    /// The groups that have an opacity, a clip, a mask, a filter or a way of blending.
    pub(super) layers: Vec<Placed<'t, Group>>,
    pub(super) is_too_deep: bool,
}

impl<'t> Flattened<'t> {
    /// What is inside `root`.
    pub(super) fn of(root: &'t Group) -> Self {
        let mut all = Self::default();
        let mut open = vec![(root.children().iter(), Affine::IDENTITY, None, 0)];
        while let Some(&mut (ref mut children, transform, layer, depth)) = open.last_mut() {
            match children.next() {
                Some(Node::Path(node)) => all.paths.push(Placed { node, transform, layer }),
                Some(Node::Group(node)) => {
                    let transform = transform * affine(node.transform());
                    let mut inner = (layer, depth);
                    if node.should_isolate() && depth < MOST_LAYERS {
                        inner = (Some(all.layers.len()), depth + 1);
                        all.layers.push(Placed { node, transform, layer });
                    }
                    all.is_too_deep |= node.should_isolate() && depth == MOST_LAYERS;
                    open.push((node.children().iter(), transform, inner.0, inner.1));
                }
                Some(Node::Image(_) | Node::Text(_)) => {}
                None => _ = open.pop(),
            }
        }
        all
    }

    /// The layers round a path, from the innermost out.
    pub(super) fn around(&self, path: &Placed<Path>) -> impl Iterator<Item = usize> + use<'_, 't> {
        std::iter::successors(path.layer, |&layer| self.layers[layer].layer)
    }

    /// Whether a path is hidden, or inside a group that lets nothing through.
    pub(super) fn hides(&self, path: &Placed<Path>) -> bool {
        let is_clear = |layer: usize| self.layers[layer].node.opacity().get() == 0.0;
        !path.node.is_visible() || self.around(path).any(is_clear)
    }

    /// A box on the canvas round all that a path may color.
    pub(super) fn reach(&self, path: &Placed<Path>) -> Rect {
        let mut reach = path.extent();
        for Placed { node, transform, .. } in self.around(path).map(|layer| &self.layers[layer]) {
            if let Some(region) = node.filters_bounding_box() {
                reach = transform.transform_rect_bbox(rect(region.to_rect()));
            }
        }
        reach
    }
}

impl Placed<'_, Path> {
    /// A box on the canvas round the fill and the stroke.
    pub(super) fn extent(&self) -> Rect {
        let own = self.node.stroke_bounding_box().unwrap_or(self.node.data().bounds());
        self.transform.transform_rect_bbox(rect(own))
    }
}

pub(super) fn affine(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}
