//! An option that would help with this file.

/// A flag that the report suggests. A page can show it as a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// With its dashes: `--ignore-overlaps`.
    pub flag: &'static str,
    /// As a user would type it: `0.5mm`.
    pub value: Option<String>,
    /// What the flag would do here, as a clause: "lets fine lines cross in any order".
    pub effect: String,
    /// An estimate of the pick-ups that it would leave, if that was cheap to find.
    pub pickups: Option<usize>,
}

impl Hint {
    /// The flag with its value.
    pub fn argument(&self) -> String {
        self.value.iter().fold(self.flag.to_owned(), |flag, value| format!("{flag} {value}"))
    }

    /// The line for a report.
    pub fn sentence(&self) -> String {
        let gain = self.pickups.map(|pickups| format!(", and would leave about {pickups}"));
        format!("{} {}{}", self.argument(), self.effect, gain.unwrap_or_default())
    }

    /// Whether the gain on the present `pickups` is unknown or large.
    pub fn helps_much(&self, pickups: usize) -> bool {
        self.pickups.is_none_or(|left| Self::is_much(left, pickups))
    }

    /// Whether going from `pickups` to `left` saves a fifth or more.
    pub fn is_much(left: usize, pickups: usize) -> bool {
        left < pickups && left * 5 <= pickups * 4
    }
}
