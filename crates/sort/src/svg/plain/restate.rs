//! Writes the text of the plain drawing.

use std::cell::OnceCell;
use std::fmt::{self, Write};
use std::str::FromStr;

use svgtypes::Length;

use super::ids::{ADDED_ID, OWN_COLOR, PART_ID, UNKNOWN_COLOR, UNPAINTED};
use super::text;
use crate::svg::edit::escaped;
use crate::svg::index::{SvgIndex, alternatives, is_wrapper};
use crate::svg::request::Result;
use crate::svg::source::{
    Element, Limit, attribute, children, is_graphic, is_shape, link, tag, url,
};
use crate::svg::stitch::is_design;
use crate::svg::style::{Computed, is_drawn};

/// Attributes that have been dealt with by the time that the rest are copied.
const RESOLVED: [&str; 7] =
    ["id", "href", "style", "class", "systemLanguage", "requiredFeatures", "requiredExtensions"];

/// Stands in for the width of a stroke that has none and is sewn or plotted all the same.
pub(super) const HAIRLINE: &str = ".001";
/// These can take any time to draw, and stay within the filter's region all the same.
pub(in crate::svg) const SLOW_FILTERS: [&str; 4] =
    ["feMorphology", "feTurbulence", "feConvolveMatrix", "feImage"];

pub(super) fn restate(index: &SvgIndex, is_plotted: bool) -> Result<String> {
    let mut plain = Plain {
        index,
        has_markers: index.elements().any(|node| tag(node) == "marker"),
        has_hairlines: is_plotted || is_design(index),
        largest_at_clone: OnceCell::new(),
        text: String::new(),
        open: Vec::new(),
        count: 0,
    };
    plain.element(index.document.root_element(), Context::InPlace)?;
    Ok(plain.text)
}

/// The element that `node` becomes, unless it draws nothing.
fn plain_name(node: Element<'_>) -> Option<&str> {
    let is_passed_over = attribute(node, "requiredExtensions").is_some_and(|list| !list.is_empty())
        && node.parent().is_some_and(|parent| tag(parent) == "switch");
    match tag(node) {
        _ if is_passed_over => None,
        "" | "style" | "script" | "metadata" | "title" | "desc" | "font" | "flowPara" => None,
        "text" | "flowRoot" if text::is_blank(node) => None,
        "text" => Some("path"),
        "image" | "foreignObject" => Some("rect"),
        "a" | "switch" | "flowRoot" | "flowRegion" => Some("g"),
        slow if SLOW_FILTERS.contains(&slow) => Some("feOffset"),
        other => Some(other),
    }
}

/// Where an element is written.
#[derive(Clone, Copy)]
pub(super) enum Context<'c> {
    /// Among the shapes that are drawn one after another.
    InPlace,
    /// In a definition, or in an element that has one id as a whole.
    Inside,
    /// In a clip, which may hold no groups.
    Clip,
    /// In the copy that is made of a clone, under a parent with these values.
    Copy(&'c Computed<'c>),
}

pub(super) struct Plain<'a> {
    pub index: &'a SvgIndex<'a>,
    has_markers: bool,
    /// Whether a stroke of no width is drawn as a hairline anyway.
    pub has_hairlines: bool,
    /// The largest font size that any clone hands down, if all are known.
    pub largest_at_clone: OnceCell<Option<f64>>,
    pub text: String,
    /// The elements whose end tags are still to be written.
    pub open: Vec<Element<'a>>,
    count: usize,
}

impl<'a> Plain<'a> {
    pub fn element(&mut self, node: Element<'a>, context: Context) -> Result<()> {
        let Some(name) = plain_name(node) else { return Ok(()) };
        // Definitions are referred to where they stand.
        if matches!(context, Context::Copy(_)) && !is_graphic(node) && name != "g" {
            return Ok(());
        }
        self.enter(node)?;
        let index = self.index;
        let in_clone;
        let style = if let Context::Copy(parent) = context {
            in_clone = index.styles.in_clone(node, parent);
            &in_clone
        } else {
            &index.styles.computed[node]
        };
        let is_used = |id: &&str| !id.starts_with(ADDED_ID) && index.users.contains_key(id);
        let own_id =
            index.id(node).filter(is_used).filter(|_| !matches!(context, Context::Copy(_)));
        let source_id = self.source_id(node, context);
        // usvg leaves the id on a path, and not on the groups that it adds for filters and markers.
        let is_simple = is_shape(node) && style.get("filter").is_none() && !self.has_markers;
        let wrapper = source_id.as_ref().filter(|_| own_id.is_some() || !is_simple);
        wrapper.into_iter().for_each(|source_id| self.write(format_args!("<g id='{source_id}'>")));

        if let Some(original) = self.original_to_copy(node, context) {
            self.copy(node, style, original)?;
        } else {
            self.write(format_args!("<{name}"));
            let id = own_id.or(source_id.as_deref().filter(|_| wrapper.is_none()));
            id.into_iter().for_each(|id| self.attribute("id", id));
            link(node).into_iter().for_each(|id| self.attribute("href", &format!("#{id}")));
            self.attributes(node, style, &[]);
            self.text.push('>');
            self.content(node, style, context)?;
            self.write(format_args!("</{name}>"));
        }
        self.text.push_str(if wrapper.is_some() { "</g>" } else { "" });
        self.open.pop();
        Ok(())
    }

    /// Counts `node` against the limits, which copies of clones could pass many times over.
    pub fn enter(&mut self, node: Element<'a>) -> Result<()> {
        self.open.push(node);
        self.count += 1;
        Limit::ELEMENTS.check(self.count)?;
        Limit::NESTING.check(self.open.len() / 2)?;
        Limit::BYTES.check(self.text.len() / 2)
    }

    /// The id by which `node` is found again in usvg's tree, if it has to be.
    fn source_id(&self, node: Element<'a>, context: Context) -> Option<String> {
        let (index, number) = (self.index, node.id().get());
        match context {
            Context::InPlace => {
                let is_whole = !is_wrapper(node) || index.named_by(node, "filter").is_some();
                let is_root = node.parent_element().is_none();
                (is_graphic(node) && is_whole && !is_root).then(|| format!("{ADDED_ID}{number}"))
            }
            Context::Inside | Context::Copy(_) => {
                let is_fixed = is_shape(node) && index.styles.has_fixed_stroke(node);
                (is_fixed || tag(node) == "text").then(|| format!("{PART_ID}{number}"))
            }
            Context::Clip => None,
        }
    }

    fn content(&mut self, node: Element<'a>, style: &Computed, outer: Context) -> Result<()> {
        let context = match outer {
            Context::Copy(_) => Context::Copy(style),
            Context::InPlace if is_wrapper(node) => Context::InPlace,
            _ if tag(node) == "clipPath" => Context::Clip,
            _ => Context::Inside,
        };
        match tag(node) {
            "text" | "image" | "foreignObject" => {}
            "switch" if !is_wrapper(node) => self.switch(node, context)?,
            _ => children(node).try_for_each(|child| self.element(child, context))?,
        }
        if node.parent_element().is_none() {
            self.stand_in_paints();
        }
        Ok(())
    }

    fn stand_in_paints(&mut self) {
        let stop = "stop-color='#c08040' stop-opacity='.5'";
        for id in [OWN_COLOR, UNKNOWN_COLOR] {
            self.write(format_args!(
                "<linearGradient id='{id}' gradientUnits='userSpaceOnUse'>\
                 <stop {stop}/><stop offset='1' {stop}/></linearGradient>"
            ));
        }
    }

    /// Any alternative may be the one that is drawn, but only the likeliest is counted.
    fn switch(&mut self, node: Element<'a>, context: Context) -> Result<()> {
        let is_likely = |child: &Element| {
            tag(*child) != "foreignObject"
                && attribute(*child, "systemLanguage").is_none_or(|list| list.contains("en"))
        };
        let likeliest = alternatives(node).find(is_likely);
        for child in alternatives(node) {
            let id = if Some(child) == likeliest { "" } else { UNPAINTED };
            self.write(format_args!("<g id='{id}'>"));
            self.element(child, context)?;
            self.text.push_str("</g>");
        }
        Ok(())
    }

    /// Writes the `style` and the other attributes of `node`, but for those that are `left_out`.
    pub fn attributes(&mut self, node: Element, style: &Computed, left_out: &[&str]) {
        let overrides = self.overrides(node);
        let styles = style.all().filter(|&(name, _)| is_drawn(name));
        let others = (node.attributes().filter(|found| found.namespace().is_none()))
            .map(|found| (found.name(), found.value().trim()))
            .filter(|(name, _)| !is_drawn(name) && !RESOLVED.contains(name));
        for (name, value) in styles.map(|(name, value)| (name as &str, value)).chain(others) {
            if !left_out.contains(&name) && overrides.iter().all(|(other, _)| *other != name) {
                self.property(name, value);
            }
        }
        overrides.iter().for_each(|(name, value)| self.property(name, value));
    }

    /// Writes a property, unless usvg would drop ink over it that another program draws.
    fn property(&mut self, name: &str, value: &str) {
        let target = || url(value).and_then(|id| self.index.ids.get(id)).copied();
        let is_usable = |it: Element| tag(it) == name && children(it).next().is_some();
        match name {
            "fill" | "stroke" => match stand_in_paint(value, target()) {
                Some(id) => self.attribute(name, &format!("url(#{id})")),
                None => self.attribute(name, value),
            },
            "clip-path" if !target().is_some_and(|clip| self.is_plain_clip(clip)) => {}
            "mask" | "filter" if !target().is_some_and(is_usable) => {}
            "stroke-width" if self.has_hairlines && is_zero(value) => {
                self.attribute(name, HAIRLINE)
            }
            "isolation" => {}
            "mix-blend-mode" => self.attribute("style", &format!("{name}:{value}")),
            _ => self.attribute(name, value),
        }
    }

    fn is_plain_clip(&self, clip: Element<'a>) -> bool {
        let mut parts = children(clip).filter(|&part| is_graphic(part)).peekable();
        let is_plain =
            |part| tag(part) == "text" || is_shape(self.index.linked(part).unwrap_or(part));
        tag(clip) == "clipPath" && parts.peek().is_some() && parts.all(is_plain)
    }

    pub fn attribute(&mut self, name: &str, value: &str) {
        match value.contains(['&', '<', '\'']) {
            true => self.text.extend([" ", name, "='", &escaped(value, '\''), "'"]),
            false => self.text.extend([" ", name, "='", value, "'"]),
        }
    }

    fn write(&mut self, text: fmt::Arguments) {
        self.text.write_fmt(text).expect("a string takes any text");
    }
}

pub(super) fn is_zero(length: &str) -> bool {
    Length::from_str(length).is_ok_and(|length| length.number == 0.0)
}

/// The stand-in for a paint that usvg cannot draw. `target` is the element that it names.
fn stand_in_paint(value: &str, target: Option<Element>) -> Option<&'static str> {
    let is_in_another_file = value.contains("url(") && url(value).is_none();
    if is_in_another_file || svgtypes::Paint::from_str(value).is_err() {
        return Some(UNKNOWN_COLOR);
    }
    let is_known = matches!(tag(target?), "linearGradient" | "radialGradient" | "pattern");
    (!is_known).then_some(OWN_COLOR)
}
