//! Restates a drawing as plain SVG for usvg, which drops what it does not know.
//!
//! Styles are resolved into attributes. Text, images and unknown paints get stand-ins that cover
//! at least what they may, so no font or linked file is opened. Each element that draws is marked
//! with an id that leads back to the source.

use std::cell::OnceCell;
use std::fmt::Write;

use kurbo::{Rect, Shape};
use resvg::usvg;

use super::survey::{Survey, alternatives, is_wrapper};
use super::text;
use crate::drawing::DrawingError;
use crate::drawing::source::{
    Element, attribute, check_expansion, children, is_graphic, is_shape, link, tag,
    too_many_elements, url,
};
use crate::drawing::style::is_drawn;

/// Starts the ids that we add. An element's mark is this and its node's number.
pub(super) const MARK: char = '!';
/// A group whose ink only some programs draw.
pub(super) const UNPAINTED: &str = "!unpainted";
/// Paints that stand in for an image or mesh, and for a color that cannot be worked out.
pub(super) const OWN_COLOR: &str = "!own";
pub(super) const UNKNOWN_COLOR: &str = "!unknown";

const EVERYWHERE: Rect = Rect::new(-1e7, -1e7, 1e7, 1e7);

/// The drawing as usvg understands it.
pub(crate) fn tree(survey: &Survey) -> Result<usvg::Tree, DrawingError> {
    let has_markers = survey.elements().any(|node| tag(node) == "marker");
    let mut plain =
        Plain { survey, has_markers, largest_at_clone: OnceCell::new(), text: String::new() };
    plain.element(survey.document.root_element(), true);
    let refuse = |cause: &dyn std::fmt::Display| {
        DrawingError::malformed(None, format!("the drawing cannot be read: {cause}"))
    };
    let document = roxmltree::Document::parse(&plain.text).map_err(|error| refuse(&error))?;
    check_expansion(&document)?;
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href, ..usvg::Resolvers::default() };
    usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(|error| {
        match error {
            usvg::Error::ElementsLimitReached
            | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                too_many_elements()
            }
            usvg::Error::InvalidSize => DrawingError::malformed(
                None,
                "the drawing has no size; give <svg> a positive width and height",
            ),
            other => refuse(&other),
        }
    })
}

struct Plain<'s, 'a> {
    survey: &'s Survey<'a>,
    has_markers: bool,
    largest_at_clone: OnceCell<Option<f64>>,
    text: String,
}

impl<'a> Plain<'_, 'a> {
    /// Writes `node`, which is `in_place` unless it is a definition or part of a larger mark.
    fn element(&mut self, node: Element<'a>, in_place: bool) {
        let name = match tag(node) {
            "" | "style" | "script" | "metadata" | "title" | "desc" | "font" | "flowPara" => return,
            _ if attribute(node, "requiredExtensions").is_some_and(|needed| !needed.is_empty())
                && node.parent().is_some_and(|parent| tag(parent) == "switch") =>
            {
                return;
            }
            "text"
                if text::spans(node).next().is_none()
                    && !node.descendants().any(|part| tag(part) == "tref") =>
            {
                return;
            }
            "flowRoot" if text::spans(node).next().is_none() => return,
            "text" => "path",
            "image" | "foreignObject" => "rect",
            "a" | "switch" | "flowRoot" | "flowRegion" => "g",
            // These can take any time to draw, and stay within the filter's region all the same.
            "feMorphology" | "feTurbulence" | "feConvolveMatrix" | "feImage" => "feOffset",
            other => other,
        };
        let is_root = node.parent_element().is_none();
        let is_marked = in_place
            && !is_root
            && is_graphic(node)
            && (!is_wrapper(node) || self.survey.named_by(node, "filter").is_some());
        let own_id = self
            .survey
            .id(node)
            .filter(|id| !id.starts_with(MARK) && self.survey.users.contains_key(id));
        let is_wrapped = is_marked && (own_id.is_some() || self.has_markers || !is_shape(node));
        let mark = format_args!("{MARK}{}", node.id().get());
        if is_wrapped {
            self.write(format_args!("<g id='{mark}'><{name}"));
        } else if is_marked {
            self.write(format_args!("<{name} id='{mark}'"));
        } else {
            self.write(format_args!("<{name}"));
        }
        own_id.into_iter().for_each(|id| self.attribute("id", id));
        link(node).into_iter().for_each(|id| self.attribute("href", &format!("#{id}")));
        self.attributes(node, is_root);
        self.text.push('>');
        match tag(node) {
            "text" | "image" | "foreignObject" => {}
            "switch" if !is_wrapper(node) => self.switch(node),
            _ => children(node).for_each(|child| self.element(child, in_place && is_wrapper(node))),
        }
        for id in [OWN_COLOR, UNKNOWN_COLOR].into_iter().filter(|_| is_root) {
            let stops = "<stop stop-color='#c08040' stop-opacity='.5'/><stop offset='1' stop-color='#c08040' stop-opacity='.5'/>";
            self.write(format_args!(
                "<linearGradient id='{id}' gradientUnits='userSpaceOnUse'>{stops}</linearGradient>"
            ));
        }
        self.write(format_args!("</{name}>{}", if is_wrapped { "</g>" } else { "" }));
    }

    /// Any alternative may be the one that is drawn, but only the likeliest is counted.
    fn switch(&mut self, node: Element<'a>) {
        let is_likely = |child: &Element| {
            tag(*child) != "foreignObject"
                && attribute(*child, "systemLanguage")
                    .is_none_or(|languages| languages.contains("en"))
        };
        let likeliest = alternatives(node).find(is_likely);
        for child in alternatives(node) {
            self.write(format_args!(
                "<g id='{}'>",
                if Some(child) == likeliest { "" } else { UNPAINTED }
            ));
            self.element(child, false);
            self.text.push_str("</g>");
        }
    }

    fn attributes(&mut self, node: Element<'a>, is_root: bool) {
        let mut all: Vec<(&str, &str)> =
            self.survey.styles.all(node).filter(|&(name, _)| is_drawn(name)).collect();
        let is_copied = |name: &str| {
            !is_drawn(name)
                && !matches!(
                    name,
                    "id" | "href"
                        | "style"
                        | "class"
                        | "systemLanguage"
                        | "requiredFeatures"
                        | "requiredExtensions"
                )
        };
        let own = node
            .attributes()
            .filter(|found| found.namespace().is_none() && is_copied(found.name()));
        all.extend(own.map(|found| (found.name(), found.value())));
        let (outline, own_color) = (self.text_outline(node), format!("url(#{OWN_COLOR})"));
        let mut set = |name, value| {
            all.retain(|found| found.0 != name);
            all.push((name, value));
        };
        match tag(node) {
            "text" => {
                let paints = ["fill", "stroke", "visibility", "color"];
                let of_span =
                    |span: Element<'a>| paints.map(|name| self.survey.styles.inherited(span, name));
                let mut spans = text::spans(node).map(|(span, _)| of_span(span));
                let (first, outer) = (spans.next().unwrap_or_default(), of_span(node));
                if spans.all(|other| other == first) {
                    (0..paints.len())
                        .filter(|&at| first[at] != outer[at])
                        .for_each(|at| set(paints[at], first[at].unwrap_or_default()));
                } else {
                    [("fill", &own_color[..]), ("visibility", "visible")]
                        .into_iter()
                        .for_each(|(name, value)| set(name, value));
                }
                // Translucent, so that the comparison of pictures sees what lies under the box.
                [
                    ("d", &outline[..]),
                    ("fill-opacity", ".5"),
                    ("fill-rule", "nonzero"),
                    ("clip-rule", "nonzero"),
                ]
                .into_iter()
                .for_each(|(name, value)| set(name, value));
            }
            "image" | "foreignObject" => {
                [("fill", &own_color[..]), ("fill-opacity", "1"), ("stroke", "none")]
                    .into_iter()
                    .for_each(|(name, value)| set(name, value));
                if ["width", "height"]
                    .into_iter()
                    .any(|side| attribute(node, side).is_none_or(|length| length == "auto"))
                {
                    [("x", "-1e7"), ("y", "-1e7"), ("width", "2e7"), ("height", "2e7")]
                        .into_iter()
                        .for_each(|(name, value)| set(name, value));
                }
            }
            _ => {}
        }
        for (name, value) in all {
            // The root is never repeated, and its filter would cover every shape.
            if !(is_root && name == "filter") {
                self.property(name, value);
            }
        }
    }

    /// Writes a property, unless usvg would drop ink over it that another program draws.
    fn property(&mut self, name: &str, value: &str) {
        let target = url(value).and_then(|id| self.survey.ids.get(id)).copied();
        let kind = target.map_or("", tag);
        let is_plain_clip = |clip| {
            let mut parts = children(clip).filter(|&part| is_graphic(part)).peekable();
            parts.peek().is_some()
                && parts.all(|part| {
                    tag(part) == "text" || is_shape(self.survey.linked(part).unwrap_or(part))
                })
        };
        match name {
            "fill" | "stroke"
                if svgtypes::Paint::from_str(value).is_err()
                    || value.contains("url(") && url(value).is_none() =>
            {
                self.attribute(name, &format!("url(#{UNKNOWN_COLOR})"));
            }
            "fill" | "stroke"
                if target.is_some()
                    && !matches!(kind, "linearGradient" | "radialGradient" | "pattern") =>
            {
                self.attribute(name, &format!("url(#{OWN_COLOR})"));
            }
            "clip-path" if kind != "clipPath" || !target.is_some_and(is_plain_clip) => {}
            "mask" | "filter"
                if kind != name || target.is_some_and(|found| children(found).next().is_none()) => {
            }
            "isolation" => {}
            "mix-blend-mode" => self.attribute("style", &format!("{name}:{value}")),
            _ => self.attribute(name, value),
        }
    }

    fn text_outline(&self, node: Element<'a>) -> String {
        if tag(node) != "text" {
            return String::new();
        }
        let survey = self.survey;
        let largest = || {
            let mut clones = survey.elements().filter(|&clone| tag(clone) == "use");
            clones.try_fold(0.0, |largest: f64, clone| {
                Some(largest.max(text::font_size(survey, clone)?))
            })
        };
        let boxes = match node
            .ancestors()
            .any(|holder| survey.users_of(holder).iter().any(|&user| tag(user) == "use"))
        {
            true => self
                .largest_at_clone
                .get_or_init(largest)
                .and_then(|size| text::boxes(survey, node, Some(size))),
            false => text::boxes(survey, node, None),
        };
        boxes
            .unwrap_or(vec![EVERYWHERE])
            .iter()
            .map(|line| line.abs().to_path(0.0).to_svg())
            .collect()
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "='"]);
        if value.contains(['&', '<', '\'']) {
            self.text.push_str(
                &value.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&apos;"),
            );
        } else {
            self.text.push_str(value);
        }
        self.text.push('\'');
    }

    fn write(&mut self, text: std::fmt::Arguments) {
        self.text.write_fmt(text).expect("a string takes any text");
    }
}
