//! Gathers marks into pieces that stay whole.

use super::Drawing;
use crate::artwork::ink::Patch;
use crate::svg::holds::Hold;
use crate::svg::index::is_wrapper;
use crate::svg::mark::{Mark, has_several_pens, tasks};
use crate::svg::source::{Element, is_graphic, is_shape, tag};

impl Drawing<'_> {
    /// Gives each mark its piece. A wrapper around all the ink is never repeated unless layers are
    /// written, so its inside may be sorted.
    pub(super) fn assign_pieces(&mut self) {
        let Self { index, options, marks, holds, .. } = self;
        // What is hidden now may be shown by an animation or a script.
        let is_drawn_in_place = |node: Element| {
            is_graphic(node) && node.ancestors().skip(1).filter(Element::is_element).all(is_wrapper)
        };
        let pinned = index.elements().filter(|&node| holds.pins(node) && is_drawn_in_place(node));
        marks.extend(pinned.map(|owner| Mark::unpainted(owner, Patch::default())));
        marks.sort_by_key(|mark| mark.owner.id().get());

        let Some((first, last)) = marks.first().zip(marks.last()) else { return };
        let around_last: Vec<_> = last.owner.ancestors().skip(1).collect();
        let is_never_repeated = |&wrapper: &Element| {
            around_last.contains(&wrapper)
                && holds.get(wrapper).is_some_and(Hold::only_forbids_copies)
                && (!options.layers || wrapper.parent_element().is_none())
        };
        let open: Vec<_> = first.owner.ancestors().filter(is_never_repeated).collect();
        let is_whole = |node: &Element| holds.get(*node).is_some() && !open.contains(node);
        for mark in marks {
            mark.piece = mark.owner.ancestors().filter(is_whole).last().unwrap_or(mark.owner);
        }
    }

    /// A layer holds a piece whole, so one with several pens is a pick-up of its own.
    pub(super) fn merge_pens(&mut self) {
        let pieces = self.marks.chunk_by_mut(|a, b| a.piece == b.piece);
        for (piece, number) in pieces.filter(|piece| has_several_pens(piece)).zip(1..) {
            let pens = tasks(piece).map(|task| task.pen).collect();
            let name =
                self.index.id(piece[0].piece).map_or(format!("piece {number}"), str::to_owned);
            let color = self.colors.mixed(&pens, &name);
            piece.iter_mut().flat_map(|mark| &mut mark.task).for_each(|task| task.color = color);
        }
    }

    /// Whether a piece is a fill and a stroke in two colors that two copies of it could paint.
    pub(super) fn can_split(&self, piece: &[Mark]) -> bool {
        let [Mark { piece: node, task: Some(first), .. }, Mark { task: Some(second), .. }] = piece
        else {
            return false;
        };
        let is_no_paint =
            |(name, _): (&str, _)| name.starts_with("stroke-") || name.starts_with("fill-");
        let inherits_paint =
            |shape| is_shape(shape) && self.index.styles.computed[shape].all().all(is_no_paint);
        first.color != second.color
            && first.part != second.part
            && first.outline.path == second.outline.path
            && self.holds.get(*node).is_none()
            && (is_shape(*node)
                || tag(*node) == "use" && self.index.linked(*node).is_some_and(inherits_paint))
    }
}
