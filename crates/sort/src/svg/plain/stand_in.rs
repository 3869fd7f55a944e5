//! What stands in for text and images, whose ink depends on fonts and files that are never opened.

use std::borrow::Cow;

use kurbo::{Rect, Shape};

use super::ids::OWN_COLOR;
use super::restate::{HAIRLINE, Plain, is_zero};
use super::text;
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, attribute, is_shape, tag};
use crate::svg::style::MARKERS;

const EVERYWHERE: Rect = Rect::new(-1e7, -1e7, 1e7, 1e7);

/// Attributes that take the place of the element's own.
pub(super) type Overrides<'a> = Vec<(&'static str, Cow<'a, str>)>;

impl<'a> Plain<'a> {
    /// What makes a text into a `path`, or an image into a `rect`.
    pub fn overrides(&self, node: Element) -> Overrides<'a> {
        let no_markers = MARKERS.map(|name| (name, "none".into()));
        match tag(node) {
            "text" => {
                let mut all = self.text_paint(node);
                all.push(("d", self.text_outline(node).into()));
                all.extend(no_markers);
                // Translucent, so that the comparison of pictures sees what lies under the box.
                all.push(("fill-opacity", ".5".into()));
                all.extend(["fill-rule", "clip-rule"].map(|name| (name, "nonzero".into())));
                all
            }
            "image" | "foreignObject" => {
                let mut all =
                    vec![own_color(), ("fill-opacity", "1".into()), ("stroke", "none".into())];
                all.extend(no_markers);
                let overflows = tag(node) == "foreignObject"
                    && self.index.styles.get(node, "overflow") == Some("visible");
                let is_open = |side| attribute(node, side).is_none_or(|length| length == "auto");
                if overflows || is_open("width") || is_open("height") {
                    let (from, size) = (EVERYWHERE.x0, EVERYWHERE.width());
                    let frame = [("x", from), ("y", from), ("width", size), ("height", size)];
                    all.extend(frame.map(|(name, length)| (name, length.to_string().into())));
                }
                all
            }
            // usvg would drop it, and its outline is needed.
            _ if !self.has_hairlines && is_unseen_outline(self.index, node) => {
                vec![("stroke-width", HAIRLINE.into()), ("stroke-opacity", "0".into())]
            }
            _ => Vec::new(),
        }
    }

    /// The paint of the text's spans if they agree, and otherwise a color of its own.
    fn text_paint(&self, text: Element) -> Overrides<'a> {
        let names = ["fill", "stroke", "visibility", "color"];
        let paint = |span| names.map(|name| (name, self.index.styles.inherited(span, name)));
        let mut spans = text::spans(text).map(paint);
        let outer = paint(text);
        let first = spans.next().unwrap_or(outer);
        if spans.any(|other| other != first) {
            return vec![own_color(), ("visibility", "visible".into())];
        }
        let changed = first.into_iter().filter(|property| !outer.contains(property));
        changed.map(|(name, value)| (name, value.unwrap_or_default().into())).collect()
    }

    fn text_outline(&self, text: Element) -> String {
        let index = self.index;
        let is_clone = |node: &Element| tag(*node) == "use";
        let largest = || {
            let mut sizes = index.elements().filter(is_clone).map(|at| text::font_size(index, at));
            sizes.try_fold(0.0, |largest: f64, size| Some(largest.max(size?)))
        };
        let boxes = if text.ancestors().any(|holder| index.clones_of(holder).next().is_some()) {
            let size = self.largest_at_clone.get_or_init(largest);
            size.and_then(|size| text::boxes(index, text, Some(size)))
        } else {
            text::boxes(index, text, None)
        };
        let boxes = boxes.unwrap_or(vec![EVERYWHERE]);
        boxes.iter().map(|line| line.abs().to_path(0.0).to_svg()).collect()
    }
}

/// Whether a shape has only a stroke of no width. A screen shows nothing, but a laser cuts there.
pub(in crate::svg) fn is_unseen_outline<'a>(index: &SvgIndex<'a>, node: Element<'a>) -> bool {
    let style = |name| index.styles.inherited(node, name);
    is_shape(node)
        && style("stroke-width").is_some_and(is_zero)
        && style("fill") == Some("none")
        && index.styles.has(node, "stroke")
        && !index.styles.has_markers(node)
        // A clone may give what it shows another style.
        && !index.is_reused(node)
}

fn own_color() -> (&'static str, Cow<'static, str>) {
    ("fill", format!("url(#{OWN_COLOR})").into())
}
