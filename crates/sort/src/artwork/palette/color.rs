//! Colors as people write them, and how different two of them look.

use ::palette::color_difference::{Ciede2000, EuclideanDistance};
use ::palette::{FromColor, Lab, Srgb};

pub(crate) type Rgb = [u8; 3];

/// CIEDE2000 divides a difference in lightness by at most this.
pub(super) const MOST_LIGHTNESS_WEIGHT: f32 = 1.75;

/// A color with its place in CIELAB.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shade {
    pub rgb: Rgb,
    pub lab: Lab,
}

impl Shade {
    pub fn of(rgb: Rgb) -> Self {
        Self { rgb, lab: Lab::from_color(Srgb::from(rgb).into_linear::<f32>()) }
    }

    /// The sRGB color that is closest to `lab`.
    pub fn near(lab: Lab) -> Self {
        Self::of(Srgb::from_color(lab).into_format().into())
    }

    /// The CIEDE2000 distance. About 1 can just be seen, and black is 100 from white.
    pub fn distance(self, other: Self) -> f32 {
        if self.rgb == other.rgb { 0.0 } else { self.lab.difference(other.lab) }
    }

    /// The place in `choices` of the first that is nearest. There must be one.
    pub fn nearest(self, choices: &[Self]) -> usize {
        let gaps = choices.iter().map(|choice| self.lab.distance_squared(choice.lab)).enumerate();
        let (guess, _) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a choice");
        let mut best = (self.distance(choices[guess]), guess);
        for (place, &choice) in choices.iter().enumerate() {
            if (self.lab.l - choice.lab.l).abs() < best.0 * MOST_LIGHTNESS_WEIGHT {
                let distance = self.distance(choice);
                best = if distance < best.0 { (distance, place) } else { best };
            }
        }
        best.1
    }
}

pub(crate) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Reads an opaque color of CSS, or one like `Light Blue`, `FF8000` or `255, 128, 0`.
pub fn parse_color(text: &str) -> Option<Rgb> {
    let css = |text: &str| {
        let color = text.parse::<svgtypes::Color>().ok().filter(|color| color.alpha == u8::MAX)?;
        Some([color.red, color.green, color.blue])
    };
    let channels = || {
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        words.map(|word| word.parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()
    };
    let text = text.trim();
    css(text)
        .or_else(|| css(&text.replace([' ', '-', '_'], "")))
        .or_else(|| css(&format!("#{text}")).filter(|_| text.len() == 6))
        .or_else(channels)
}
