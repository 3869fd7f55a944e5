//! Writes a text or an embedded image anew, from nothing but its letters, its pixels and a list of
//! attributes that can neither run nor fetch anything.

use std::str::FromStr;

use svgtypes::{Paint, ViewBox};

use crate::artwork::Content;
use crate::svg::edit::escaped;
use crate::svg::index::SvgIndex;
use crate::svg::mark::{Part, differ};
use crate::svg::plain::spans;
use crate::svg::source::{Element, attribute, href, tag};
use crate::svg::style::syntax::declarations;

/// Further texts and images stand as boxes once their markup has this many bytes.
const MOST_BYTES: usize = 4_000_000;
const MOST_NESTED_SPANS: usize = 16;
const PIXEL_FORMATS: [&str; 5] = ["png", "jpeg", "jpg", "gif", "webp"];
const IMAGE_PLACE: [&str; 5] = ["x", "y", "width", "height", "preserveAspectRatio"];
const TEXT_PLACE: [&str; 7] = ["x", "y", "dx", "dy", "rotate", "textLength", "lengthAdjust"];
/// The cascade leaves these out, so they are known only where an element states them itself.
const FONT: [&str; 5] = ["font", "font-family", "font-weight", "font-style", "text-decoration"];
const LAYOUT: [&str; 9] = [
    "font-size",
    "text-anchor",
    "letter-spacing",
    "word-spacing",
    "direction",
    "writing-mode",
    "baseline-shift",
    "dominant-baseline",
    "white-space",
];
const XML: &str = "http://www.w3.org/XML/1998/namespace";

pub(super) struct Contents<'a> {
    index: &'a SvgIndex<'a>,
    bytes: usize,
}

impl<'a> Contents<'a> {
    pub fn new(index: &'a SvgIndex<'a>) -> Self {
        Self { index, bytes: 0 }
    }

    /// What this `part` of the path that was made from `source` stands for.
    pub fn of(&mut self, source: Element<'a>, part: Part) -> Content {
        let original = self.index.linked(source).filter(|_| tag(source) == "use");
        let source = original.filter(|&it| tag(it) == "image").unwrap_or(source);
        let (markup, kind): (_, fn(_) -> _) = match tag(source) {
            "text" | "image" if self.bytes > MOST_BYTES => return Content::Box,
            "text" => (self.text(source, part), Content::Text),
            "image" => (image(source), Content::Image),
            "foreignObject" => return Content::Box,
            _ => return Content::Shape,
        };
        self.bytes += markup.as_ref().map_or(0, String::len);
        let markup = markup.filter(|_| self.bytes <= MOST_BYTES);
        markup.map_or(Content::Box, |markup| kind(in_viewport(source, &markup).into()))
    }

    fn text(&self, text: Element<'a>, part: Part) -> Option<String> {
        let styles = &self.index.styles;
        let outer = text.ancestors().skip(1).map(|holder| self.font(holder));
        let outer: Vec<String> = outer.filter(|font| !font.is_empty()).collect();
        if outer.len() > MOST_NESTED_SPANS {
            return None;
        }
        // The path's own fill is translucent, so that the comparison can see through it.
        let opacity = styles.inherited(text, "fill-opacity").unwrap_or("1");
        let mut markup = format!("<g font-family='serif'{}>", pair("fill-opacity", opacity));
        markup.extend(outer.iter().rev().map(|font| format!("<g{font}>")));
        let has_own_paints = [Part::Fill, Part::Stroke]
            .iter()
            .any(|part| differ(spans(text).map(|span| styles.inherited(span, part.property()))));
        self.span(&mut markup, text, has_own_paints.then_some(part), 0)?;
        Some(markup + &"</g>".repeat(outer.len() + 1))
    }

    /// Writes a text or a span of it. `painted` is the part whose color each span must state.
    fn span(
        &self,
        markup: &mut String,
        node: Element<'a>,
        painted: Option<Part>,
        depth: usize,
    ) -> Option<()> {
        let name = if depth == 0 { "text" } else { "tspan" };
        let paint = painted.and_then(|part| {
            let value = self.index.styles.inherited(node, part.property()).unwrap_or("black");
            let is_flat = matches!(Paint::from_str(value), Ok(Paint::Color(_) | Paint::None));
            is_flat.then(|| pair(part.property(), value))
        });
        let spaces = node.ancestors().find_map(|holder| holder.attribute((XML, "space")));
        let spaces = if spaces == Some("preserve") { " xml:space='preserve'" } else { "" };
        let (place, font) = (copied(node, &TEXT_PLACE), self.font(node));
        *markup += &format!("<{name}{place}{font}{}{spaces}>", paint.unwrap_or_default());
        for child in node.children() {
            match tag(child) {
                _ if child.is_text() => {
                    *markup += &escaped(child.text()?, '\'').replace('>', "&gt;");
                }
                _ if self.index.styles.get(child, "display") == Some("none") => {}
                "tspan" | "a" if depth < MOST_NESTED_SPANS => {
                    self.span(markup, child, painted, depth + 1)?;
                }
                "tspan" | "a" | "textPath" | "tref" => return None,
                _ => {}
            }
        }
        *markup += &format!("</{name}>");
        Some(())
    }

    /// A `style` attribute with what `node` says of the font, or nothing.
    fn font(&self, node: Element<'a>) -> String {
        let mut style = String::new();
        let mut add = |name: &str, value: &str| {
            // Without brackets and escapes, a value can name no address.
            if !value.contains(['(', '\\', ';', '{', '}', '@']) {
                style += &format!("{name}:{value};");
            }
        };
        for name in &FONT[1..] {
            attribute(node, name).into_iter().for_each(|value| add(name, value));
        }
        for own in attribute(node, "style").into_iter().flat_map(declarations) {
            if FONT.contains(&&own.name[..]) {
                add(&own.name, &own.value);
            }
        }
        for name in LAYOUT {
            self.index.styles.get(node, name).into_iter().for_each(|value| add(name, value));
        }
        if style.is_empty() { style } else { pair("style", &style) }
    }
}

/// An image whose pixels are in the file itself.
fn image(node: Element) -> Option<String> {
    let (format, data) = href(node)?.strip_prefix("data:image/")?.split_once(";base64,")?;
    if !PIXEL_FORMATS.contains(&format) {
        return None;
    }
    let is_digit = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=');
    let data: String = data.chars().filter(is_digit).collect();
    let place = copied(node, &IMAGE_PLACE);
    Some(format!("<image{place} href='data:image/{format};base64,{data}'/>"))
}

/// Gives percentages in `markup` the size that they refer to at `node`.
fn in_viewport(node: Element, markup: &str) -> String {
    let viewport = node.ancestors().find(|&holder| matches!(tag(holder), "svg" | "symbol"));
    let Some(viewport) = viewport.filter(|_| markup.contains('%')) else { return markup.into() };
    let size = match attribute(viewport, "viewBox").map(ViewBox::from_str) {
        Some(Ok(ViewBox { w, h, .. })) => format!(" width='{w}' height='{h}'"),
        _ => copied(viewport, &["width", "height"]),
    };
    format!("<svg overflow='visible'{size}>{markup}</svg>")
}

fn copied(node: Element, names: &[&str]) -> String {
    names.iter().filter_map(|name| Some(pair(name, attribute(node, name)?))).collect()
}

fn pair(name: &str, value: &str) -> String {
    format!(" {name}='{}'", escaped(value, '\''))
}
