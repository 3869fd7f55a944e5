//! Gives each color's name something to be drawn in.

use std::fmt;

use brushplan_core::BETWEEN_VALUES;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rgb(u32);

pub(super) const INK: Rgb = Rgb(0x1b1f24);
pub(super) const FAINT_INK: Rgb = Rgb(0x59636e);
pub(super) const LINE: Rgb = Rgb(0x9aa3ad);
pub(super) const PAPER: Rgb = Rgb(0xffffff);
/// Stands for the paper behind a drawing that has a color close to white.
#[cfg(feature = "drawing")]
pub(super) const CLOTH: Rgb = Rgb(0xbcc3cb);

/// Okabe and Ito's seven. Each further one is the farthest from all before it, in CIELAB, under
/// the worst of normal vision and simulated protanopia, deuteranopia and tritanopia.
const PALETTE: [u32; 20] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x662200, 0x553355,
    0xaadd88, 0x332288, 0xaa5533, 0x9988ff, 0x00eebb, 0x335544, 0x88aa66, 0xddccee, 0x992288,
    0x6655cc, 0x995577,
];

/// A palette color nearer than this to a real one, summed over the channels, is used last.
const NEAR: u32 = 120;

/// The real color for a name that CSS knows, and one of the palette for any other.
pub(super) fn assign(names: &[&str]) -> Vec<Rgb> {
    // The contest's colors keep their places, and so look the same on every board.
    let numbered =
        |name: &&str| PALETTE.get(name.parse::<usize>().ok()?.checked_sub(1)?).copied().map(Rgb);
    if let Some(fills) = names.iter().map(numbered).collect() {
        return fills;
    }
    // A setting like "white / 1.2" looks like its color.
    let of_any_value = |name: &&str| name.split(BETWEEN_VALUES).find_map(real_color);
    let real: Vec<_> = names.iter().map(of_any_value).collect();
    let mut palette = PALETTE.map(Rgb);
    palette
        .sort_by_cached_key(|spare| real.iter().flatten().any(|&real| spare.distance(real) < NEAR));
    let mut spares = (0..).map(|turn| palette[turn % palette.len()]);
    real.into_iter().filter_map(|real| real.or_else(|| spares.next())).collect()
}

/// Takes "Light Blue" and "light-blue" as well as "lightblue".
fn real_color(name: &str) -> Option<Rgb> {
    let parse = |name: &str| name.parse::<svgtypes::Color>().ok().filter(|color| color.alpha > 0);
    let color = parse(name).or_else(|| parse(&name.replace([' ', '-', '_'], "")))?;
    Some([color.red, color.green, color.blue].into())
}

impl Rgb {
    fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    fn distance(self, other: Self) -> u32 {
        let channels = self.channels().into_iter().zip(other.channels());
        channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] =
            self.channels().map(|channel| (f64::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Whether a thin line of it would be lost on paper.
    pub(super) fn is_pale(self) -> bool {
        self.luminance() > 0.65
    }

    /// Whether even a broad area of it would be lost on paper.
    #[cfg(feature = "drawing")]
    pub(super) fn is_nearly_white(self) -> bool {
        self.distance(PAPER) < 70
    }

    /// Dark or white, whichever has the greater contrast with this color.
    pub(super) fn ink(self) -> Self {
        if self.luminance() > 0.22 { INK } else { PAPER }
    }
}

impl From<[u8; 3]> for Rgb {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
