//! The counted pass: a search by layers, in which layer `d` holds what `d` pick-ups can have painted.
//!
//! **Claim.** A pick-up may as well paint all that it can, so a state is a set of painted tasks and
//! its only choice is the next color.
//!
//! **Proof.** Painting a task sooner breaks no rule that leads from it.

mod commuting;
mod dominance;
mod expand;
mod finishing;
mod ranking;
mod run;
mod table;
mod track;
mod window;

pub use run::CountedRun;
pub use track::Child;

use crate::pass::{BeamSettings, Style};

pub const BEAMS: BeamSettings = BeamSettings {
    styles: &[
        Style::USUAL,
        // Counting tasks is far the best where chains are nearly alike.
        Style::new(0.03, 0.0),
        Style::new(0.18, 0.0),
        Style::new(0.1, 0.0),
        Style::new(0.6, 0.0),
        Style::new(0.2, 10.0),
        Style::new(0.3, 300.0),
    ],
    narrowing: 1,
    stretches: &[(20, 64), (28, 128), (16, 64), (56, 256)],
    stretch_bound_weights: &[0.0],
};
