//! The colors that must keep their name in a fixed chart.
//!
//! Makers show the same white or red thread in different shades. So the nearest shade in another
//! maker's chart is often a gray or an orange, and the user would thread that.

use super::Thread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    White,
    Gray,
    Black,
    Red,
    Other,
}

impl Family {
    pub fn of(thread: &Thread) -> Self {
        if thread.is_held() {
            return Self::Other;
        }
        match thread.name.to_lowercase().as_str() {
            "white" => Self::White,
            "gray" | "grey" => Self::Gray,
            "black" => Self::Black,
            "red" => Self::Red,
            "vermilion" | "vermillion" => Self::Other,
            _ => Self::of_color(thread.rgb),
        }
    }

    fn of_color(rgb: [u8; 3]) -> Self {
        let [red, green, blue] = rgb.map(i32::from);
        let most = red.max(green).max(blue);
        let least = red.min(green).min(blue);
        let spread = most - least;
        if spread <= 16 {
            return match most {
                ..=40 => Self::Black,
                236.. => Self::White,
                _ => Self::Gray,
            };
        }
        let is_strong = red == most && red >= 160 && 4 * spread >= 3 * red;
        // The hue is at most 10° toward orange, and 15° toward magenta.
        let has_red_hue = 6 * (green - blue) <= spread && 4 * (blue - green) <= spread;
        if is_strong && has_red_hue { Self::Red } else { Self::Other }
    }

    /// The family that the name of a chart's entry promises.
    pub fn of_name(name: &str) -> Self {
        match name.rsplit(' ').next() {
            Some("White") => Self::White,
            Some("Gray" | "Silver" | "Pewter") => Self::Gray,
            Some("Black") => Self::Black,
            Some("Red") => Self::Red,
            _ => Self::Other,
        }
    }

    /// What is added to the distance from a thread of this family to an entry of another.
    pub fn penalty(self, entry: Self) -> f32 {
        match (self, entry) {
            _ if self == entry => 0.0,
            (Self::Other, _) => 0.0,
            (Self::White | Self::Black, Self::Gray) => 30.0,
            _ => 60.0,
        }
    }
}
