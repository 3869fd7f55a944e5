//! Tells the user what was kept whole or left in place, and why.

use std::collections::BTreeMap;

use brushplan_core::Finding;

use super::Drawing;
use crate::svg::mark::{has_several_pens, tasks};
use crate::svg::naming::note;
use crate::svg::source::{is_shape, tag};

pub(super) const SEWN: &str = "read as Ink/Stitch sews it";
pub(super) const UNKNOWN_COLOR: &str =
    "a color that cannot be worked out, such as one in another file, counts as a color of its own";
pub(super) const ROUGH: &str =
    "the outlines are too intricate to follow, so some were taken as larger";
pub(super) const WIDENED: &str =
    "some strokes are too thin to follow, and were taken as 1/500,000 of the canvas wide";

impl Drawing<'_> {
    /// One line for each reason why pieces stayed in place, or whole though that may cost pick-ups.
    pub(super) fn notes_on_pieces(&self) -> Vec<Finding> {
        let mut held: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for piece in self.pieces() {
            let (node, hold) = (piece[0].piece, self.holds.get(piece[0].piece));
            let tasks = tasks(piece).count();
            let of_one_shape = if is_shape(node) || tag(node) == "use" { 2 } else { 1 };
            let matters = has_several_pens(piece) || tasks > of_one_shape;
            let (what, why) = match (hold, tag(node)) {
                (Some(hold), _) if hold.pins() || node.parent_element().is_none() => {
                    ("left in place", hold.reason())
                }
                (_, "text" | "flowRoot") if tasks > 0 => ("given room for any font", "it is text"),
                (_, "image" | "foreignObject") if tasks > 0 => {
                    ("counted as a color of its own", "it is an image")
                }
                _ if !matters || self.can_split(piece) => continue,
                (Some(hold), _) => ("kept whole", hold.reason()),
                (None, "use") => ("kept whole", "it is a clone"),
                (None, "switch") => ("kept whole", "it is a switch"),
                (None, _) => ("kept whole", "it has markers"),
            };
            held.entry((what, why)).or_default().push(node);
        }
        held.iter().filter_map(|((what, why), nodes)| note(what, why, nodes)).collect()
    }
}
