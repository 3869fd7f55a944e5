//! Gathers coats into pieces that stay whole, and says which those are.

use std::collections::BTreeMap;

use super::holds::{Hold, Holds};
use super::palette::Palette;
use super::survey::{Survey, is_wrapper};
use crate::drawing::coat::Coat;
use crate::drawing::ink::Patch;
use crate::drawing::source::{Element, attribute, is_graphic, is_shape, tag};

const NAMES_IN_A_NOTE: usize = 3;

/// Gives each coat its piece. A wrapper around all the ink is never repeated unless `layers` are
/// written, so its inside may be sorted.
pub(super) fn assign<'a>(
    survey: &Survey<'a>,
    coats: &mut Vec<Coat<'a>>,
    holds: &mut Holds,
    layers: bool,
) {
    // What is hidden now may be shown by an animation or a script.
    let is_drawn_in_place = |node: Element| {
        is_graphic(node) && node.ancestors().skip(1).filter(Element::is_element).all(is_wrapper)
    };
    let pinned = survey
        .elements()
        .filter(|&node| holds.get(node).is_some_and(Hold::pins) && is_drawn_in_place(node));
    coats.extend(pinned.map(|owner| Coat {
        owner,
        piece: owner,
        patch: Patch::default(),
        task: None,
    }));
    coats.sort_by_key(|coat| coat.owner.id().get());

    let Some((first, last)) = coats.first().zip(coats.last()) else { return };
    let around_last: Vec<_> = last.owner.ancestors().skip(1).collect();
    for wrapper in first.owner.ancestors().filter(|node| around_last.contains(node)) {
        if holds.get(wrapper).is_some_and(Hold::only_forbids_copies)
            && (!layers || wrapper.parent_element().is_none())
        {
            holds.release(wrapper);
        }
    }
    for coat in coats {
        coat.piece = coat
            .owner
            .ancestors()
            .filter(|&node| holds.get(node).is_some())
            .last()
            .unwrap_or(coat.owner);
    }
}

/// A layer holds a piece whole, so one with several pens is a pick-up of its own.
pub(super) fn merge_pens(coats: &mut [Coat], palette: &mut Palette, notes: &mut Vec<String>) {
    let mut mixed = Vec::new();
    for piece in
        coats.chunk_by_mut(|a, b| a.piece == b.piece).filter(|piece| has_several_colors(piece))
    {
        let color = palette.own("several pens");
        mixed.push(piece[0].piece);
        piece.iter_mut().flat_map(|coat| &mut coat.task).for_each(|task| task.color = color);
    }
    if !mixed.is_empty() {
        notes.push(format!(
            "given a layer of its own because it needs several pens: {}",
            list(&mixed)
        ));
    }
}

fn has_several_colors(coats: &[Coat]) -> bool {
    let mut colors = coats.iter().flat_map(|coat| &coat.task).map(|task| task.color);
    colors.next().is_some_and(|first| colors.any(|color| color != first))
}

/// Whether a piece is a fill and a stroke in two colors that two copies of it could paint.
pub(super) fn can_split<'a>(survey: &Survey<'a>, holds: &Holds, piece: &[Coat<'a>]) -> bool {
    let [Coat { piece: node, task: Some(first), .. }, Coat { task: Some(second), .. }] = piece
    else {
        return false;
    };
    let inherits_paint = |shape| {
        is_shape(shape)
            && survey
                .styles
                .all(shape)
                .all(|(name, _)| name.starts_with("stroke-") || name.starts_with("fill-"))
    };
    first.color != second.color
        && first.part != second.part
        && first.outline.path == second.outline.path
        && holds.get(*node).is_none()
        && (is_shape(*node)
            || tag(*node) == "use" && survey.linked(*node).is_some_and(inherits_paint))
}

/// One line for each reason why pieces stayed in place, or whole though that may cost pick-ups.
pub(super) fn notes<'a>(survey: &Survey<'a>, holds: &Holds, coats: &[Coat<'a>]) -> Vec<String> {
    let mut held: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for piece in coats.chunk_by(|a, b| a.piece == b.piece) {
        let (node, hold) = (piece[0].piece, holds.get(piece[0].piece));
        let tasks = piece.iter().filter(|coat| coat.task.is_some()).count();
        let matters = has_several_colors(piece)
            || tasks > 1 && !is_shape(node) && tag(node) != "use"
            || tasks > 2;
        let (what, why) = match (hold, tag(node)) {
            (Some(hold), _) if hold.pins() || node.parent_element().is_none() => {
                ("left in place", hold.reason())
            }
            (_, "text" | "flowRoot") if tasks > 0 => ("given room for any font", "it is text"),
            (_, "image" | "foreignObject") if tasks > 0 => {
                ("counted as a pick-up of its own", "it is an image")
            }
            _ if !matters || can_split(survey, holds, piece) => continue,
            (Some(hold), _) => ("kept whole", hold.reason()),
            (None, "use") => ("kept whole", "it is a clone"),
            (None, "switch") => ("kept whole", "it is a switch"),
            (None, _) => ("kept whole", "it has markers"),
        };
        held.entry((what, why)).or_default().push(node);
    }
    held.iter()
        .map(|((what, why), nodes)| format!("{what} because {why}: {}", list(nodes)))
        .collect()
}

/// Names the first few elements for a person.
pub(crate) fn list(nodes: &[Element]) -> String {
    let name = |node: &Element| match attribute(*node, "id") {
        _ if node.parent_element().is_none() => "the whole drawing".to_owned(),
        Some(id) => format!("{id:?}"),
        None => format!(
            "<{}> on line {}",
            tag(*node),
            node.document().text_pos_at(node.range().start).row
        ),
    };
    let names: Vec<_> = nodes.iter().take(NAMES_IN_A_NOTE).map(name).collect();
    match nodes.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
