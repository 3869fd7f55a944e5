//! Boxes that hold a text in any font. The true glyphs depend on the machine that shows them.

use std::str::FromStr;

use kurbo::Rect;
use svgtypes::{Length, LengthListParser, LengthUnit};

use super::survey::Survey;
use crate::drawing::source::{Element, attribute, tag};

/// The larger of the default sizes that renderers use.
const DEFAULT_SIZE: f64 = 16.0;
/// The most that a glyph takes, in ems.
const ASCII_ADVANCE: f64 = 1.15;
const OTHER_ADVANCE: f64 = 2.0;
const ASCENT: f64 = 1.3;
const DESCENT: f64 = 0.5;
const OVERHANG: f64 = 0.4;

/// The elements of a text that hold visible characters, with those characters.
pub(super) fn spans(text: Element<'_>) -> impl Iterator<Item = (Element<'_>, &str)> {
    let characters = text.descendants().filter(Element::is_text);
    characters.filter_map(|node| Some((node.parent()?, node.text()?))).filter(
        |&(span, characters)| {
            !matches!(tag(span), "title" | "desc" | "") && !characters.trim().is_empty()
        },
    )
}

/// Where the next glyph may start: after the line's origin, by no more than its advance so far.
#[derive(Default)]
struct Pen {
    origins: Rect,
    advance: f64,
    /// The shares of the advance that may lie before and after the origin.
    spread: (f64, f64),
    size: f64,
    sways: bool,
}

impl Pen {
    fn line(&self) -> Rect {
        let (Rect { x0, y0, x1, y1 }, margin) = (self.origins, OVERHANG * self.size);
        let sway = if self.sways { 2.0 * self.size } else { 0.0 };
        let (left, right) = (x0 - self.advance * self.spread.0, x1 + self.advance * self.spread.1);
        Rect::new(
            left - margin,
            y0 - ASCENT * self.size - sway,
            right + margin,
            y1 + DESCENT * self.size + sway,
        )
    }
}

/// A box for each line, or `None` if the layout is too intricate to bound.
/// `inherited_size` is the largest font size that a clone may hand down, if there is a clone.
pub(super) fn boxes<'a>(
    survey: &Survey<'a>,
    text: Element<'a>,
    inherited_size: Option<f64>,
) -> Option<Vec<Rect>> {
    let (mut boxes, mut pen) = (Vec::new(), Pen::default());
    for node in text.descendants() {
        let span = if node.is_element() { node } else { node.parent()? };
        let style = |name| survey.styles.inherited(span, name);
        let size = font_size(survey, span)?.max(inherited_size.unwrap_or(0.0));
        let lengths = |list: Option<&str>| -> Option<Vec<f64>> {
            let list =
                LengthListParser::from(list.filter(|&list| list != "normal").unwrap_or_default());
            list.map(|length| user_units(length.ok()?, size)).collect()
        };
        let total = |list| Some(lengths(list)?.iter().map(|length| length.abs()).sum::<f64>());
        if node.is_text() && !matches!(tag(span), "title" | "desc") {
            let spacing = total(style("letter-spacing"))? + total(style("word-spacing"))?;
            let keeps_space = span
                .ancestors()
                .any(|holder| holder.attributes().any(|found| found.name() == "space"));
            let characters =
                node.text().filter(|all| keeps_space || !all.trim().is_empty()).unwrap_or(" ");
            let ems = |letter: char| if letter.is_ascii() { ASCII_ADVANCE } else { OTHER_ADVANCE };
            pen.advance +=
                characters.chars().map(|letter| ems(letter) * size + spacing).sum::<f64>();
            pen.size = pen.size.max(size);
            pen.sways |= ["baseline-shift", "dominant-baseline", "alignment-baseline"]
                .into_iter()
                .filter_map(style)
                .any(|value| !matches!(value, "auto" | "baseline"));
            let spread = match style("text-anchor") {
                _ if inherited_size.is_some()
                    || style("direction") == Some("rtl")
                    || spacing > size / 2.0 =>
                {
                    (1.0, 1.0)
                }
                Some("middle") => (0.5, 0.5),
                Some("end") => (1.0, 0.0),
                _ => (0.0, 1.0),
            };
            pen.spread = (pen.spread.0.max(spread.0), pen.spread.1.max(spread.1));
        } else if node.is_element() {
            let is_upright = style("writing-mode")
                .is_some_and(|mode| mode.starts_with("tb") || mode.starts_with("vertical"));
            let is_shifted = style("baseline-shift")
                .is_some_and(|shift| shift.contains(|letter: char| letter.is_ascii_digit()));
            if is_upright
                || is_shifted
                || matches!(tag(node), "textPath" | "tref")
                || attribute(node, "rotate").is_some()
            {
                return None;
            }
            let [xs, ys] = ["x", "y"].map(|name| lengths(attribute(node, name)));
            let (xs, ys) = (xs?, ys?);
            let range = |values: &[f64]| {
                Some((
                    values.iter().copied().reduce(f64::min)?,
                    values.iter().copied().reduce(f64::max)?,
                ))
            };
            // A position on an empty span may or may not move the pen.
            let stays = node != text && spans(node).next().is_none();
            let mut origins = pen.origins;
            (origins.x0, origins.x1) = range(&xs).unwrap_or((origins.x0, origins.x1));
            (origins.y0, origins.y1) = range(&ys).unwrap_or((origins.y0, origins.y1));
            if !stays && pen.advance > 0.0 && xs.len() + ys.len() > 0 {
                boxes.push(pen.line());
                if !xs.is_empty() {
                    pen = Pen::default();
                }
            }
            let origins = if stays { origins.union(pen.origins) } else { origins };
            pen.origins =
                origins.inflate(total(attribute(node, "dx"))?, total(attribute(node, "dy"))?);
            pen.advance += total(attribute(node, "textLength"))?;
        }
    }
    boxes.push(pen.line());
    Some(boxes)
}

/// No less than the element's font size.
pub(super) fn font_size<'a>(survey: &Survey<'a>, node: Element<'a>) -> Option<f64> {
    let mut factor = 1.0;
    for value in node.ancestors().filter_map(|holder| survey.styles.get(holder, "font-size")) {
        match (value, Length::from_str(value)) {
            ("inherit" | "smaller", _) => {}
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
