//! Turns an order of units into the pieces to write.

use std::ops::Range;

use crate::svg::holds::Hold;
use crate::svg::mark::Part;
use crate::svg::plotter::Controls;
use crate::svg::read::Drawing;
use crate::svg::source::{Element, is_layer, is_notes_layer};

/// One piece to write.
pub(super) struct Piece<'a> {
    pub node: Element<'a>,
    /// Its places among the drawing's marks.
    pub marks: Range<usize>,
    /// The half to write, if the shape is split.
    pub only: Option<Part>,
    /// How it is painted, if it is.
    pub pen: Option<Pen<'a>>,
    /// Whether it is or holds a layer that would lose its meaning inside another.
    pub stays_outside: bool,
    /// If it keeps its own pauses, how often the plotter has waited by its end.
    pub pauses: Option<u32>,
}

/// What the pieces of one layer share.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pen<'a> {
    /// The place of its pick-up in the plan.
    pub pickup: usize,
    pub color: &'a str,
    pub controls: Controls,
}

/// The pieces for an `order` of the units.
pub(super) fn in_order<'a>(drawing: &'a Drawing<'a>, order: &[usize]) -> Vec<Piece<'a>> {
    let Drawing { units, marks, colors, holds, controls, .. } = drawing;
    let order: Vec<usize> = order.iter().flat_map(|&unit| units[unit].clone()).collect();
    let (mut pieces, mut count, mut in_hand) = (Vec::new(), 0, None);
    for run in order.chunk_by(|&a, &b| a + 1 == b && marks[a].piece == marks[b].piece) {
        let places = run[0]..run[0] + run.len();
        let (node, own) = (marks[run[0]].piece, &marks[places.clone()]);
        let is_of_piece = |at: usize| marks.get(at).is_some_and(|mark| mark.piece == node);
        let is_split = run[0].checked_sub(1).is_some_and(is_of_piece) || is_of_piece(places.end);
        let painted = own.iter().find_map(|mark| Some((mark.owner, mark.task.as_ref()?)));
        if painted.is_some_and(|(_, task)| in_hand.replace(task.color) != Some(task.color)) {
            count += 1;
        }
        // New layers round such a piece would take their meaning from those in it.
        let has_own_controls = holds.get(node) == Some(Hold::Pause) || controls.differ_within(own);
        pieces.push(Piece {
            node,
            marks: places,
            stays_outside: is_notes_layer(node)
                || is_layer(node) && holds.get(node) == Some(Hold::Unpainted)
                || has_own_controls,
            pauses: has_own_controls.then(|| controls.at(own[own.len() - 1].owner).pauses),
            only: painted.filter(|_| is_split).map(|(_, task)| task.part),
            pen: painted.map(|(owner, task)| Pen {
                pickup: count - 1,
                color: &colors.all[task.color as usize].name,
                controls: controls.at(owner),
            }),
        });
    }
    pieces
}
