//! Checks a property's value, and spells it as the renderer expects.

use std::borrow::Cow;
use std::str::FromStr;

use svgtypes::{Color, FontShorthand, Length, LengthUnit, Paint};

use super::syntax::{Component, components, rewrite, split_at_comma};

/// The values that a property takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grammar {
    Paint,
    Color,
    /// A number or a percentage.
    Share,
    Number,
    Width,
    FontSize,
    /// `none` or one `url()`.
    Link,
    Keyword(&'static [&'static str]),
    Keywords(&'static [&'static str]),
    Display,
    Outline,
    Any,
}

impl Grammar {
    /// The value as the renderer expects it, and whether we know it and programs agree on it.
    /// `None` if every program passes over it. `value` has no comment, variable or keyword such as
    /// `inherit` in it.
    pub fn read(self, value: Cow<'_, str>) -> Option<(Cow<'_, str>, bool)> {
        let value = self.respell(&value).map_or(value, Cow::Owned);
        let is_resolved = self.accepts(&value);
        let is_valid =
            is_resolved || value.contains(['(', '\\']) || self.is_accepted_by_some(&value);
        is_valid.then_some((value, is_resolved))
    }

    fn respell(self, value: &str) -> Option<String> {
        match self {
            Self::Paint | Self::Color if value.contains('(') => Some(plain_colors(value)),
            Self::Paint | Self::Color => {
                let mut keywords = ["currentColor", "none"].into_iter();
                keywords
                    .find(|&word| word != value && word.eq_ignore_ascii_case(value))
                    .map(Into::into)
            }
            Self::FontSize if value.contains(' ') => {
                Some(FontShorthand::from_str(value).ok()?.font_size.to_owned())
            }
            _ => None,
        }
    }

    fn accepts(self, value: &str) -> bool {
        let length = || Length::from_str(value).ok();
        match self {
            _ if value.is_empty() => false,
            Self::Paint => Paint::from_str(value).is_ok(),
            Self::Color => value == "currentColor" || Color::from_str(value).is_ok(),
            Self::Share => {
                length().is_some_and(|it| matches!(it.unit, LengthUnit::None | LengthUnit::Percent))
            }
            Self::Number => {
                length().is_some_and(|it| it.unit == LengthUnit::None && it.number >= 0.0)
            }
            Self::Width => length().is_some_and(|it| it.number >= 0.0),
            Self::Link => {
                value == "none" || value.starts_with("url(") && components(value).count() == 1
            }
            Self::Keyword(words) => words.contains(&value),
            Self::Keywords(words) => value.split_whitespace().all(|word| words.contains(&word)),
            Self::Display => value != "contents" && !has_capitals(value),
            Self::Outline => value == "none" || draws_outline(value),
            Self::FontSize => !value.contains('('),
            Self::Any => !value.contains('(') || value.starts_with("url("),
        }
    }

    fn is_accepted_by_some(self, value: &str) -> bool {
        match self {
            Self::Width => is_unknown_length(value),
            Self::Link => value.eq_ignore_ascii_case("none"),
            Self::Keyword(words) | Self::Keywords(words) => {
                let is_known = |word: &str| words.contains(&&word.to_ascii_lowercase()[..]);
                matches!(value, "miter-clip" | "arcs") || value.split_whitespace().any(is_known)
            }
            Self::Display => !value.is_empty(),
            Self::Paint | Self::Color => is_system_color(value),
            _ => false,
        }
    }
}

pub(super) fn has_capitals(text: &str) -> bool {
    text.bytes().any(|letter| letter.is_ascii_uppercase())
}

/// Whether a length has a unit or a function that usvg cannot read. All pass over a mere word.
pub(super) fn is_unknown_length(value: &str) -> bool {
    let is_number =
        value.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
    value.contains('(') || is_number && Length::from_str(value).is_err()
}

/// Whether a CSS `outline` names a style of line, without which none is drawn.
fn draws_outline(value: &str) -> bool {
    let lines =
        ["auto", "solid", "dotted", "dashed", "double", "groove", "ridge", "inset", "outset"];
    value.split_whitespace().any(|word| lines.iter().any(|line| line.eq_ignore_ascii_case(word)))
}

/// Whether this names a color of the reader's desktop, such as `CanvasText` or `ButtonFace`.
fn is_system_color(value: &str) -> bool {
    let stems = [
        "accentcolor",
        "active",
        "appworkspace",
        "background",
        "button",
        "canvas",
        "caption",
        "field",
        "graytext",
        "highlight",
        "inactive",
        "info",
        "linktext",
        "mark",
        "menu",
        "scrollbar",
        "selecteditem",
        "threed",
        "visitedtext",
        "window",
    ];
    let value = value.to_ascii_lowercase();
    stems.iter().any(|stem| value.starts_with(stem))
}

/// Spells the colors in `value` in the forms that svgtypes reads, where there is one.
fn plain_colors(value: &str) -> String {
    let mut respell = |part: &Component| {
        // These follow an ordinary color, for printers.
        if part.text.starts_with("icc-") || part.text.starts_with("device-") {
            return Some(String::new());
        }
        part.arguments_of("light-dark").and_then(light_color).or_else(|| with_plain_alpha(part))
    };
    rewrite(value, &mut respell).trim().to_owned()
}

/// The first argument of `light-dark()`, unless the second would leave ink where it leaves none.
fn light_color(arguments: &str) -> Option<String> {
    let (light, dark) = split_at_comma(arguments);
    let alpha = |color: &str| Color::from_str(color).ok().map(|color| color.alpha);
    (alpha(light)? > 0 || alpha(dark?) == Some(0)).then(|| light.trim().to_owned())
}

/// `rgb(0 0 0 / 50%)` as `rgb(0 0 0 / 0.5)`.
fn with_plain_alpha(part: &Component) -> Option<String> {
    let arguments = part.arguments_of("rgb").or(part.arguments_of("rgba"))?;
    let (channels, alpha) = arguments.trim_end().strip_suffix('%')?.rsplit_once(['/', ','])?;
    let is_fourth = arguments.contains('/') || channels.matches(',').count() == 2;
    let alpha = alpha.trim().parse::<f32>().ok().filter(|_| is_fourth)? / 100.0;
    Some(format!("rgba({channels} / {alpha})"))
}
