//! What a file format does for a sort, once it has read its file.

use brushplan_core::Finding;

use super::ink::Bounds;
use super::{Artwork, DrawingError, Sheet};

/// Writes one file in any order, and checks the result.
pub(crate) trait Format {
    /// The file in a new order, before it has been accepted.
    type Written;

    fn write(&self, artwork: &Artwork, order: &Order) -> Result<Self::Written, DrawingError>;

    /// A box round each place where `written` differs from the source. Everything with ink there
    /// keeps its order in the next attempt.
    fn differences(&self, written: &Self::Written) -> Result<Vec<Bounds>, DrawingError>;

    /// The distance beyond which swapping two units cannot make a difference.
    fn resolution(&self) -> f32 {
        0.0
    }

    /// Whether any two units can be bad neighbours.
    fn may_clash(&self) -> bool {
        false
    }

    /// Whether it does harm to paint the second unit straight after the first, where the units have
    /// these `places`. Such units are parted if that costs nothing; [`Self::finish`] names the rest.
    fn clashes(&self, _artwork: &Artwork, _neighbours: [usize; 2], _places: &[usize]) -> bool {
        false
    }

    /// The file to give back: the one that was accepted, or else the source.
    fn finish(
        &self,
        artwork: &Artwork,
        accepted: Result<Self::Written, Unchanged>,
    ) -> Result<Output, DrawingError>;
}

/// The order in which to write an artwork.
#[derive(Clone)]
pub(crate) struct Order {
    /// Every unit, with those that no machine paints.
    pub units: Vec<usize>,
    /// The tasks of each pick-up. If two in a row have one color, the machine stops between them.
    pub pickups: Vec<Vec<usize>>,
    /// The slot of each pick-up, from 1, or nothing if the machine has no slots.
    pub slots: Vec<usize>,
    /// The pick-ups of a stitch file, from 1, after which the machine halts only for a change of cones.
    pub halts: Vec<usize>,
}

/// Why a file stays as it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unchanged {
    /// No better order was found that passes the comparison.
    NoGain,
    /// It fails the comparison even when it is written in its own order.
    Differs,
    /// The sort was cancelled before an order had passed the comparison.
    Cancelled,
}

/// What a format gives back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pub bytes: Vec<u8>,
    /// The extension and the bytes of the file that holds the colors, if the format has none.
    pub sidecar: Option<(&'static str, Vec<u8>)>,
    /// A further such file, if the first cannot hold the threads' names and codes.
    pub second_sidecar: Option<(&'static str, Vec<u8>)>,
    /// For a stitch file.
    pub sheet: Option<Sheet>,
    /// How many shapes became two, a fill and a stroke.
    pub splits: usize,
    /// What the user should know of the written file, with any hints.
    pub notes: Vec<Finding>,
}
