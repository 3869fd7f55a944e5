//! The built-in font, by which all text is measured and with which a PNG is lettered.

use resvg::usvg::{self, FontData, FontKey, FontResolver};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

/// Other fonts are narrower than this one, so what fits in it fits in them.
pub(super) const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) struct Font {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

impl Default for Font {
    fn default() -> Self {
        let font = FontRef::new(dejavu::sans::regular()).expect("the built-in font is sound");
        let metrics = font.glyph_metrics(Size::new(1.0), LocationRef::default());
        Self { glyphs: font.charmap(), metrics }
    }
}

impl Font {
    pub(super) fn has(&self, c: char) -> bool {
        self.glyphs.map(c).is_some()
    }

    /// What the font lacks is mostly Chinese, Japanese or Korean, and square.
    fn advance(&self, c: char) -> f64 {
        let width = self.glyphs.map(c).and_then(|glyph| self.metrics.advance_width(glyph));
        width.map_or(1.0, f64::from)
    }

    pub(super) fn width(&self, text: &str, size: f64) -> f64 {
        size * text.chars().map(|c| self.advance(c)).sum::<f64>()
    }

    /// Cuts out the middle of a text that is too wide, since names often differ only at the end.
    pub(super) fn fit(&self, text: &str, size: f64, room: f64) -> String {
        let bytes_within = |chars: &mut dyn Iterator<Item = char>, mut left: f64| {
            // Marks have no width, but endless ones would swell the file.
            let fits = |&c: &char| {
                left -= size * self.advance(c).max(0.05);
                left >= 0.0
            };
            chars.take_while(fits).map(char::len_utf8).sum::<usize>()
        };
        if bytes_within(&mut text.chars(), room) == text.len() {
            return text.to_owned();
        }
        let room = room - size * self.advance('…');
        let head = bytes_within(&mut text.chars(), 0.6 * room);
        let tail = bytes_within(&mut text.chars().rev(), 0.4 * room);
        format!("{}…{}", &text[..head], &text[text.len() - tail..])
    }
}

/// Offers the renderer this font and no other.
impl FontResolver for Font {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
