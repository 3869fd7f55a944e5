//! Boxes that hold a text in any font. The true glyphs depend on the machine that shows them.

use std::str::FromStr;

use kurbo::Rect;
use svgtypes::{Length, LengthListParser, LengthUnit};

use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, attribute, tag};

/// The larger of the default sizes that renderers use.
const DEFAULT_SIZE: f64 = 16.0;
/// The most that a glyph takes, in ems.
const ASCII_ADVANCE: f64 = 1.15;
const OTHER_ADVANCE: f64 = 2.0;
const ASCENT: f64 = 1.3;
const DESCENT: f64 = 0.5;
const OVERHANG: f64 = 0.4;
const TAB_ADVANCE: f64 = 8.0;

/// The elements of a text that hold visible characters.
pub(in crate::svg) fn spans(text: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let is_visible =
        |run: &Element| run.is_text() && !run.text().unwrap_or_default().trim().is_empty();
    let holders = text.descendants().filter(is_visible).filter_map(|run| run.parent());
    holders.filter(|&span| !matches!(tag(span), "title" | "desc" | ""))
}

pub(super) fn is_blank(text: Element) -> bool {
    spans(text).next().is_none() && !text.descendants().any(|part| tag(part) == "tref")
}

/// Where the next glyph may start: after the line's origin, by no more than its advance so far.
#[derive(Default)]
struct Caret {
    origins: Rect,
    advance: f64,
    /// The shares of the advance that may lie before and after the origin.
    spread: (f64, f64),
    size: f64,
    /// Whether the baseline may be shifted.
    sways: bool,
    /// Whether a new line has begun whose place the file does not give.
    is_adrift: bool,
}

impl Caret {
    /// Moves to where `span` starts. If that ends a line, its box goes into `boxes`.
    fn enter(&mut self, span: &Span, boxes: &mut Vec<Rect>) -> Option<()> {
        if span.is_intricate() {
            return None;
        }
        let list = |name| attribute(span.element, name);
        let (xs, ys) = (span.lengths(list("x"))?, span.lengths(list("y"))?);
        let range = |values: &[f64]| {
            let values = values.iter().copied();
            values.clone().reduce(f64::min).zip(values.reduce(f64::max))
        };
        let mut origins = self.origins;
        (origins.x0, origins.x1) = range(&xs).unwrap_or((origins.x0, origins.x1));
        (origins.y0, origins.y1) = range(&ys).unwrap_or((origins.y0, origins.y1));
        self.is_adrift |= span.is_later_line();
        self.is_adrift &= ys.is_empty() || is_blank(span.element);
        if is_blank(span.element) {
            // A position on an empty span may or may not move the caret.
            origins = origins.union(self.origins);
        } else if self.advance > 0.0 && xs.len() + ys.len() > 0 {
            boxes.push(self.line());
            if !xs.is_empty() {
                *self = Self::default();
            }
        }
        self.origins = origins.inflate(span.total(list("dx"))?, span.total(list("dy"))?);
        self.advance += span.total(list("textLength"))?;
        Some(())
    }

    fn write(&mut self, span: &Span, characters: &str) -> Option<()> {
        let keeps_spaces = span.keeps_spaces();
        for letter in characters.chars() {
            self.is_adrift |= keeps_spaces && letter == '\n';
            if self.is_adrift && !letter.is_whitespace() {
                return None;
            }
        }
        let spacing =
            span.total(span.style("letter-spacing"))? + span.total(span.style("word-spacing"))?;
        let mut attributes = span.element.ancestors().flat_map(|holder| holder.attributes());
        let collapses = !keeps_spaces
            && characters.trim().is_empty()
            && attributes.all(|it| it.name() != "space");
        let ems = |letter: char| match letter {
            '\t' if keeps_spaces => TAB_ADVANCE,
            _ if letter.is_ascii() => ASCII_ADVANCE,
            _ => OTHER_ADVANCE,
        };
        let letters = if collapses { " " } else { characters }.chars();
        self.advance += letters.map(|letter| ems(letter) * span.size + spacing).sum::<f64>();
        self.size = self.size.max(span.size);
        let baselines = ["baseline-shift", "dominant-baseline", "alignment-baseline"];
        let mut baselines = baselines.into_iter().filter_map(|name| span.style(name));
        self.sways |= baselines.any(|value| !matches!(value, "auto" | "baseline"));
        let may_run_back =
            span.is_cloned || span.style("direction") == Some("rtl") || spacing > span.size / 2.0;
        let spread = match span.style("text-anchor") {
            _ if may_run_back => (1.0, 1.0),
            Some("middle") => (0.5, 0.5),
            Some("end") => (1.0, 0.0),
            _ => (0.0, 1.0),
        };
        self.spread = (self.spread.0.max(spread.0), self.spread.1.max(spread.1));
        Some(())
    }

    fn line(&self) -> Rect {
        let (Rect { x0, y0, x1, y1 }, margin) = (self.origins, OVERHANG * self.size);
        let sway = if self.sways { 2.0 * self.size } else { 0.0 };
        let (left, right) = (x0 - self.advance * self.spread.0, x1 + self.advance * self.spread.1);
        let (top, bottom) = (y0 - ASCENT * self.size - sway, y1 + DESCENT * self.size + sway);
        Rect::new(left - margin, top, right + margin, bottom)
    }
}

/// A box for each line, or `None` if the layout is too intricate to bound.
/// `cloned_size` is the largest font size that a clone may hand down, if there is a clone.
pub(super) fn boxes(
    index: &SvgIndex,
    text: Element,
    cloned_size: Option<f64>,
) -> Option<Vec<Rect>> {
    // Inkscape follows wrapped text with the place of each line, but other programs need not.
    let is_placed = |span: Element| {
        span.ancestors().any(|line| tag(line) == "tspan" && attribute(line, "y").is_some())
    };
    if is_wrapped(index, text) && !spans(text).all(is_placed) {
        return None;
    }
    let (mut boxes, mut caret) = (Vec::new(), Caret::default());
    for node in text.descendants() {
        let element = if node.is_element() { node } else { node.parent()? };
        let size = font_size(index, element)?.max(cloned_size.unwrap_or(0.0));
        let span = Span { index, element, size, is_cloned: cloned_size.is_some() };
        if node.is_element() {
            caret.enter(&span, &mut boxes)?;
        } else if node.is_text() && !matches!(tag(element), "title" | "desc") {
            caret.write(&span, node.text()?)?;
        }
    }
    boxes.push(caret.line());
    Some(boxes)
}

fn is_wrapped(index: &SvgIndex, text: Element) -> bool {
    let is_width =
        |size: &str| Length::from_str(size).map_or(size != "auto", |size| size.number > 0.0);
    index.styles.get(text, "inline-size").is_some_and(is_width)
        || index.styles.get(text, "shape-inside").is_some_and(|shape| shape.contains('('))
}

/// The text, or an element inside it.
struct Span<'a> {
    index: &'a SvgIndex<'a>,
    element: Element<'a>,
    size: f64,
    /// Whether a clone may hand down other styles.
    is_cloned: bool,
}

impl<'a> Span<'a> {
    fn style(&self, name: &str) -> Option<&'a str> {
        self.index.styles.inherited(self.element, name)
    }

    fn lengths(&self, list: Option<&str>) -> Option<Vec<f64>> {
        let list = list.filter(|&list| list != "normal").unwrap_or_default();
        LengthListParser::from(list).map(|length| user_units(length.ok()?, self.size)).collect()
    }

    fn total(&self, list: Option<&str>) -> Option<f64> {
        Some(self.lengths(list)?.iter().map(|length| length.abs()).sum())
    }

    /// Whether its spaces and line ends are shown as they stand.
    fn keeps_spaces(&self) -> bool {
        self.style("white-space").is_some_and(|mode| !matches!(mode, "normal" | "nowrap"))
    }

    /// Whether Inkscape puts it below an earlier line.
    fn is_later_line(&self) -> bool {
        let is_line = |span: Element| {
            span.attributes().any(|found| found.name() == "role" && found.value() == "line")
        };
        let mut earlier = self.element.prev_siblings().skip(1);
        is_line(self.element) && earlier.any(|node| node.is_element() || !is_blank(node))
    }

    /// Whether its glyphs may leave a level line.
    fn is_intricate(&self) -> bool {
        let is_upright = |mode: &str| mode.starts_with("tb") || mode.starts_with("vertical");
        let is_length = |shift: &str| shift.contains(|letter: char| letter.is_ascii_digit());
        self.style("writing-mode").is_some_and(is_upright)
            || self.style("baseline-shift").is_some_and(is_length)
            || matches!(tag(self.element), "textPath" | "tref")
            || attribute(self.element, "rotate").is_some()
    }
}

/// No less than the element's font size.
pub(super) fn font_size(index: &SvgIndex, node: Element) -> Option<f64> {
    let mut factor = 1.0;
    for value in node.ancestors().filter_map(|holder| index.styles.get(holder, "font-size")) {
        match (value, Length::from_str(value)) {
            ("smaller", _) => {}
            ("larger", _) => factor *= 1.25,
            ("medium" | "small" | "x-small" | "xx-small", _) => break,
            ("large" | "x-large" | "xx-large", _) => return Some(2.0 * factor * DEFAULT_SIZE),
            (_, Ok(Length { number, unit: LengthUnit::Percent })) => factor *= number / 100.0,
            (_, Ok(Length { number, unit: LengthUnit::Em | LengthUnit::Ex })) => factor *= number,
            (_, length) => {
                return Some(factor * user_units(length.ok()?, 0.0).filter(|&size| size >= 0.0)?);
            }
        }
    }
    Some(factor.abs() * DEFAULT_SIZE)
}

fn user_units(length: Length, font_size: f64) -> Option<f64> {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => font_size,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        _ => return None,
    };
    Some(length.number * unit)
}
