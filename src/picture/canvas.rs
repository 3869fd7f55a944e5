//! An SVG document that grows downward. All text goes through here, and so stays text.

use std::fmt::{self, Write};

use super::figure::round;
use super::font::{self, Font};
use super::palette::{FAINT_INK, INK, PAPER, Rgb};

pub(super) const MARGIN: f64 = 24.0;
/// The room between the margins.
pub(super) const WIDTH: f64 = 1000.0;
const NOTE: Style = Style { size: 13.0, ink: FAINT_INK, room: WIDTH };

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
    pub(super) font: Font,
    /// Whether our own renderer draws it, which reads no images and has only the built-in font.
    pub(super) is_for_png: bool,
    pub(super) has_stand_ins: bool,
    /// Where the next thing goes.
    pub(super) y: f64,
    right: f64,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) size: f64,
    pub(super) ink: Rgb,
    /// A wider text is cut.
    pub(super) room: f64,
}

impl Canvas {
    pub(super) fn for_png() -> Self {
        Self { is_for_png: true, ..Self::default() }
    }

    /// Writes markup of our own. It lets `write!` be used without a result to discard.
    pub(super) fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        self.body.write_fmt(markup).expect("a string takes any write");
    }

    /// Makes the picture at least this wide.
    pub(super) fn reach(&mut self, x: f64) {
        self.right = self.right.max(x);
    }

    /// Sets a text with its left end at `x` and its baseline at `y`, and gives its right end.
    pub(super) fn text(&mut self, [x, y]: [f64; 2], text: &str, style: Style) -> f64 {
        let Style { size, ink, room } = style;
        let mut shown = String::new();
        for c in text.chars() {
            if self.is_for_png && !self.font.has(c) {
                self.has_stand_ins = true;
                shown += &format!("‹{:X}›", u32::from(c));
            } else {
                shown.push(c);
            }
        }
        let shown = self.font.fit(&shown, size, room);
        let right = x + self.font.width(&shown, size);
        let (x, y, shown) = (round(x), round(y), escape(&shown));
        writeln!(self, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{shown}</text>"#);
        self.reach(right);
        right
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.text([0.0, self.y + 18.0], text, Style { size: 20.0, ink: INK, room: WIDTH });
        self.y += 28.0;
    }

    pub(super) fn note(&mut self, text: &str) {
        self.text([0.0, self.y + NOTE.size], text, NOTE);
        self.y += NOTE.size + 6.0;
    }

    /// `look` is the rectangle's further attributes.
    pub(super) fn rectangle(&mut self, [x, y, width, height]: [f64; 4], look: &str) {
        writeln!(self, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {look}/>"#);
    }

    /// A small square of a color, standing on the baseline `y`. Gives where text may follow.
    pub(super) fn swatch(&mut self, [x, y]: [f64; 2], fill: Rgb) -> f64 {
        let look = format!(r#"rx="2" fill="{fill}" stroke="{INK}""#);
        self.rectangle([round(x + 0.5), round(y - 10.5), 12.0, 12.0], &look);
        x + 18.0
    }

    pub(super) fn finish(self, title: &str) -> String {
        let [width, height] = [self.right, self.y].map(|side| (side + 2.0 * MARGIN).ceil());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{}">
<title>{}</title>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
<g transform="translate({MARGIN} {MARGIN})">
{}</g>
</svg>
"#,
            font::FAMILIES,
            escape(title),
            self.body
        )
    }
}

/// For the text of an element. The scene has already spelled out control characters.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
