//! Refuses a plain drawing whose clones, markers, patterns, clips and masks multiply too far.

use roxmltree::Document;

use crate::svg::request::Result;
use crate::svg::source::{
    Element, Ids, Limit, PerNode, attribute, children, ids, is_shape, link, tag, url,
};

pub(super) fn check(plain: &Document) -> Result<()> {
    let mut scale = Scale { ids: ids(plain), weights: PerNode::new(plain) };
    scale.weigh(plain.root_element(), 0).map(|_| ())
}

/// What drawing an element once takes.
#[derive(Clone, Copy, Default)]
struct Weight {
    elements: usize,
    bytes: usize,
    shapes: usize,
    /// No fewer than the points that can carry a marker.
    corners: usize,
    depth: usize,
}

struct Scale<'a> {
    ids: Ids<'a>,
    weights: PerNode<Option<Weight>>,
}

impl<'a> Scale<'a> {
    fn weigh(&mut self, node: Element<'a>, depth: usize) -> Result<Weight> {
        // A plain drawing wraps some elements, so it is a little deeper than its source.
        let fits = |below: usize| Limit::NESTING.check((depth + below) / 2);
        if let Some(known) = self.weights[node] {
            return fits(known.depth).map(|()| known);
        }
        fits(0)?;
        // The renderer cuts a cycle where it closes.
        self.weights[node] = Some(Weight::default());
        let data = attribute(node, "d").or_else(|| attribute(node, "points")).unwrap_or_default();
        let (bytes, shapes) = (data.len(), usize::from(is_shape(node)));
        let mut weight =
            Weight { elements: 1, bytes, shapes, corners: bytes / 4 + 8 * shapes, depth: 0 };
        let linked = link(node).and_then(|id| self.ids.get(id).copied());
        for part in children(node).chain(linked) {
            let part = self.weigh(part, depth + 1)?;
            weight.add(part, 1)?;
            weight.shapes += part.shapes;
            weight.corners += part.corners;
        }
        for found in node.attributes().filter(|found| found.value().starts_with("url(")) {
            let Some(&target) = url(found.value()).and_then(|id| self.ids.get(id)) else {
                continue;
            };
            let times = match found.name() {
                "marker-mid" => weight.corners,
                "clip-path" | "mask" | "filter" => 1,
                _ if tag(target).ends_with("Gradient") => 0,
                _ => weight.shapes,
            };
            weight.add(self.weigh(target, depth + 1)?, times)?;
        }
        self.weights[node] = Some(weight);
        Ok(weight)
    }
}

impl Weight {
    fn add(&mut self, part: Self, times: usize) -> Result<()> {
        self.elements = self.elements.saturating_add(part.elements.saturating_mul(times));
        self.bytes = self.bytes.saturating_add(part.bytes.saturating_mul(times));
        self.depth = self.depth.max(part.depth + 1);
        Limit::ELEMENTS.check(self.elements).and(Limit::BYTES.check(self.bytes))
    }
}
