//! The priced pass: a search by layers of price, the cheapest first.
//!
//! It is the [counted pass](super::counted_pass) with a mode and a price for each state. Layers are
//! thin, and a move can skip several, so states wait in a queue as rows, and dominance and tables
//! look back over more than one layer.

mod expander;
mod layer;
mod moves;
mod painter;
mod pieces;
mod ranking;
mod run;
mod store;

pub use moves::{Choices, Move, Moves};
pub use painter::{has, insert};
pub use run::begin;

use crate::pass::{BeamSettings, Style};

pub const BEAMS: BeamSettings = BeamSettings {
    styles: &[Style::USUAL, Style::new(0.3, 16.0), Style::new(0.15, 0.2), Style::new(0.5, 0.3)],
    narrowing: 4,
    stretches: &[(12, 8), (20, 24), (16, 48), (28, 64), (48, 128)],
    stretch_bound_weights: &[1.0, 16.0, 0.2, 0.3],
};
