//! A drawing as plotter programs read it: vpype, AxiDraw and saxi.

mod controls;
mod ids;
mod notes;

pub(super) use controls::{Controls, LayerControls, is_sorted_layer, parse_label};
pub(super) use ids::NeededIds;
pub(super) use notes::notes;
