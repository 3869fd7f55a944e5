//! A drawing as plotter programs read it: vpype, AxiDraw and saxi.

mod controls;
mod ids;

pub(super) use controls::{Controls, LayerControls, is_sorted_layer, parse_label};
pub(super) use ids::needed_ids;
