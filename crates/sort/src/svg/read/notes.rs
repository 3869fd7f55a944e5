//! Tells the user what was kept whole or left in place, and why.

use std::collections::BTreeMap;

use brushplan_core::{Finding, FindingKind};

use super::pieces::{can_split, has_several_colors};
use crate::svg::coat::Coat;
use crate::svg::holds::Holds;
use crate::svg::index::SvgIndex;
use crate::svg::naming::note;
use crate::svg::source::{is_shape, tag};

pub(super) const SEWN: &str = "read as Ink/Stitch sews it";
pub(super) const UNKNOWN_COLOR: &str =
    "a color that cannot be worked out, such as one in another file, counts as a color of its own";
pub(super) const ROUGH: &str =
    "the outlines are too intricate to follow, so some were taken as larger";
pub(super) const WIDENED: &str =
    "some strokes are too thin to follow, and were taken as 1/500,000 of the canvas wide";

const PARTING_PENS: &str = "to give each of its pens a layer, ungroup or unlink it, or remove its \
                            opacity, blend mode, mask or filter";

/// One line for each reason why pieces stayed in place, or whole though that may cost pick-ups.
pub(super) fn on_pieces<'a>(
    index: &SvgIndex<'a>,
    holds: &Holds,
    coats: &[Coat<'a>],
) -> Vec<Finding> {
    let mut held: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for piece in coats.chunk_by(|a, b| a.piece == b.piece) {
        let (node, hold) = (piece[0].piece, holds.get(piece[0].piece));
        let tasks = piece.iter().filter(|coat| coat.task.is_some()).count();
        let of_one_shape = if is_shape(node) || tag(node) == "use" { 2 } else { 1 };
        let matters = has_several_colors(piece) || tasks > of_one_shape;
        let (what, why) = match (hold, tag(node)) {
            (Some(hold), _) if hold.pins() || node.parent_element().is_none() => {
                ("left in place", hold.reason())
            }
            (_, "text" | "flowRoot") if tasks > 0 => ("given room for any font", "it is text"),
            (_, "image" | "foreignObject") if tasks > 0 => {
                ("counted as a color of its own", "it is an image")
            }
            _ if !matters || can_split(index, holds, piece) => continue,
            (Some(hold), _) => ("kept whole", hold.reason()),
            (None, "use") => ("kept whole", "it is a clone"),
            (None, "switch") => ("kept whole", "it is a switch"),
            (None, _) => ("kept whole", "it has markers"),
        };
        held.entry((what, why)).or_default().push(node);
    }
    held.iter().filter_map(|((what, why), nodes)| note(what, why, nodes)).collect()
}

/// Names the pieces that cannot have one pen in their layer.
pub(super) fn on_mixed_pens(coats: &[Coat]) -> impl Iterator<Item = Finding> + use<> {
    let pieces = coats.chunk_by(|a, b| a.piece == b.piece);
    let mixed: Vec<_> =
        pieces.filter(|piece| has_several_colors(piece)).map(|piece| piece[0].piece).collect();
    let mixed = note("given a layer of its own", "it needs several pens", &mixed);
    let advice = mixed.is_some().then(|| FindingKind::Remark.says(PARTING_PENS));
    mixed.into_iter().chain(advice)
}
