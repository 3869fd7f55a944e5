//! Gathers coats into pieces that stay whole.

use super::palette::Palette;
use crate::artwork::ink::Patch;
use crate::svg::coat::Coat;
use crate::svg::holds::{Hold, Holds};
use crate::svg::index::{SvgIndex, is_wrapper};
use crate::svg::source::{Element, is_graphic, is_shape, tag};

/// Gives each coat its piece. A wrapper around all the ink is never repeated unless `layers` are
/// written, so its inside may be sorted.
pub(super) fn assign<'a>(
    index: &SvgIndex<'a>,
    coats: &mut Vec<Coat<'a>>,
    holds: &Holds,
    layers: bool,
) {
    // What is hidden now may be shown by an animation or a script.
    let is_drawn_in_place = |node: Element| {
        is_graphic(node) && node.ancestors().skip(1).filter(Element::is_element).all(is_wrapper)
    };
    let pinned = index
        .elements()
        .filter(|&node| holds.get(node).is_some_and(Hold::pins) && is_drawn_in_place(node));
    coats.extend(pinned.map(|owner| Coat {
        owner,
        piece: owner,
        patch: Patch::default(),
        task: None,
        hairline: None,
    }));
    coats.sort_by_key(|coat| coat.owner.id().get());

    let Some((first, last)) = coats.first().zip(coats.last()) else { return };
    let around_last: Vec<_> = last.owner.ancestors().skip(1).collect();
    let is_never_repeated = |&wrapper: &Element| {
        around_last.contains(&wrapper)
            && holds.get(wrapper).is_some_and(Hold::only_forbids_copies)
            && (!layers || wrapper.parent_element().is_none())
    };
    let open: Vec<_> = first.owner.ancestors().filter(is_never_repeated).collect();
    for coat in coats {
        coat.piece = coat
            .owner
            .ancestors()
            .filter(|&node| holds.get(node).is_some() && !open.contains(&node))
            .last()
            .unwrap_or(coat.owner);
    }
}

/// A layer holds a piece whole, so one with several pens is a pick-up of its own.
pub(super) fn merge_pens<'a>(index: &SvgIndex<'a>, coats: &mut [Coat<'a>], palette: &mut Palette) {
    let pieces = coats.chunk_by_mut(|a, b| a.piece == b.piece);
    for (piece, number) in pieces.filter(|piece| has_several_colors(piece)).zip(1..) {
        let pens = piece.iter().flat_map(|coat| &coat.task).map(|task| task.color).collect();
        let name = index.id(piece[0].piece).map_or(format!("piece {number}"), str::to_owned);
        let color = palette.mixed(&pens, &name);
        piece.iter_mut().flat_map(|coat| &mut coat.task).for_each(|task| task.color = color);
    }
}

pub(super) fn has_several_colors(coats: &[Coat]) -> bool {
    let mut colors = coats.iter().flat_map(|coat| &coat.task).map(|task| task.color);
    colors.next().is_some_and(|first| colors.any(|color| color != first))
}

/// Whether a piece is a fill and a stroke in two colors that two copies of it could paint.
pub(super) fn can_split<'a>(index: &SvgIndex<'a>, holds: &Holds, piece: &[Coat<'a>]) -> bool {
    let [Coat { piece: node, task: Some(first), .. }, Coat { task: Some(second), .. }] = piece
    else {
        return false;
    };
    let inherits_paint = |shape| {
        is_shape(shape)
            && index
                .styles
                .all(shape)
                .all(|(name, _)| name.starts_with("stroke-") || name.starts_with("fill-"))
    };
    first.color != second.color
        && first.part != second.part
        && first.outline.path == second.outline.path
        && holds.get(*node).is_none()
        && (is_shape(*node)
            || tag(*node) == "use" && index.linked(*node).is_some_and(inherits_paint))
}
