//! Finds the elements whose ink depends on the program that draws them.

use std::str::FromStr;

use svgtypes::{Color, Length, LengthUnit, Transform};

use super::Styles;
use super::block::Declaration;
use super::cascade::{Specified, is_reset};
use super::property::Role;
use super::value::is_unknown_length;
use crate::svg::source::{Element, attribute, is_shape, tag};

impl<'a> Styles<'a> {
    /// Whether one of `declarations`, which `node` has, is unresolved or moves ink in some programs.
    pub(super) fn is_any_disputed(&self, node: Element, declarations: &[Declaration]) -> bool {
        let has_transform = || attribute(node, "transform").is_some();
        declarations.iter().any(|found| match (found.property.role, found.name()) {
            (Role::Geometry, "d") => tag(node) == "path",
            (Role::Geometry, name) => placing_lengths(node).contains(&name),
            (_, "transform-origin" | "transform-box") => {
                has_transform() && found.value != found.property.initial
            }
            // Even `none` overrides the attribute.
            (_, "transform") if has_transform() => true,
            (_, "outline" | "outline-style") if node.parent_element().is_none() => false,
            (_, "all") => true,
            _ if !found.is_resolved => true,
            (Role::Disputed, _) => found.value != found.property.initial,
            (_, "stroke-width") => self.is_open_length(node, &found.value),
            _ => false,
        })
    }

    /// Whether an attribute that places `node` is one that programs read differently.
    pub(super) fn is_place_disputed(&self, node: Element) -> bool {
        let mut lengths = placing_lengths(node).iter().filter_map(|name| attribute(node, name));
        let is_unknown = |list: &str| list.contains('(') && Transform::from_str(list).is_err();
        lengths.any(|length| self.is_open_length(node, length.trim()))
            || attribute(node, "transform").is_some_and(is_unknown)
    }

    /// Whether a program that passes over `initial` and its kin would put ink somewhere else.
    /// One color in place of another does not count.
    pub(super) fn is_reset_disputed(&self, node: Element, specified: &Specified) -> bool {
        specified.declarations.iter().filter(|found| is_reset(found)).any(|found| {
            let (name, property) = (found.name(), found.property);
            let parent = node.parent_element().filter(|_| property.is_inherited);
            let inherited = parent.and_then(|parent| self.inherited(parent, name));
            let earlier = specified.before_reset.iter().find(|earlier| earlier.name() == name);
            let [with, without] = [self.get(node, name), earlier.map(|it| &it.value[..])]
                .map(|value| value.or(inherited).unwrap_or(property.initial));
            let is_color = |value| Color::from_str(value).is_ok_and(|color| color.alpha > 0);
            with != without && !(is_color(with) && is_color(without))
        })
    }

    /// Whether `node` is a stroke that cannot be followed because of markers. Browsers resize the
    /// markers of a stroke that does not scale, and inside a marker usvg does not say which
    /// element a path comes from.
    pub(super) fn is_marker_disputed(&self, node: Element) -> bool {
        let is_in_marker = || node.ancestors().any(|holder| tag(holder) == "marker");
        let is_hollow_text = || tag(node) == "text" && self.inherited(node, "fill") == Some("none");
        let is_fixed = is_shape(node) && self.has_fixed_stroke(node);
        (is_fixed && (self.has_markers(node) || is_in_marker())
            || is_hollow_text() && is_in_marker())
            && self.has(node, "stroke")
    }

    /// Whether a length of `node` depends on the program.
    fn is_open_length(&self, node: Element, value: &str) -> bool {
        let is_absolute = |size: &str| {
            let relative = [LengthUnit::Em, LengthUnit::Ex, LengthUnit::Percent];
            Length::from_str(size).is_ok_and(|size| !relative.contains(&size.unit))
        };
        match Length::from_str(value).map(|length| length.unit) {
            Ok(LengthUnit::Em) => !self.inherited(node, "font-size").is_some_and(is_absolute),
            Ok(unit) => unit == LengthUnit::Ex,
            Err(_) => is_unknown_length(value),
        }
    }
}

/// The attributes of `node` whose lengths decide where ink goes. The root's only size the page.
fn placing_lengths(node: Element) -> &'static [&'static str] {
    match tag(node) {
        "rect" => &["x", "y", "width", "height", "rx", "ry"],
        "circle" | "ellipse" => &["cx", "cy", "r", "rx", "ry"],
        "line" => &["x1", "y1", "x2", "y2"],
        "marker" => &["refX", "refY", "markerWidth", "markerHeight"],
        "svg" if node.parent_element().is_none() => &[],
        "svg" | "symbol" | "use" | "image" | "foreignObject" | "filter" => {
            &["x", "y", "width", "height"]
        }
        _ => &[],
    }
}
