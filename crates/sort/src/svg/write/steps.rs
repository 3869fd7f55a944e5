//! Turns an order of units into the pieces to write.

use hashbrown::HashMap;

use super::commands::{STOP, TRIM};
use crate::svg::coat::Part;
use crate::svg::holds::Hold;
use crate::svg::plotter::Controls;
use crate::svg::read::Drawing;
use crate::svg::source::{Element, is_layer, is_notes_layer};
use crate::svg::stitch::Commands;

/// One piece to write.
pub(super) struct Step<'a> {
    pub piece: Element<'a>,
    /// The half to write, if the shape is split.
    pub only: Option<Part>,
    /// How it is painted, if it is.
    pub pen: Option<Pen<'a>>,
    /// The objects in it that get a trim or a stop, each with the parameters for that.
    pub commands: Vec<(Element<'a>, Vec<&'static str>)>,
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

/// The steps for an `order` of the units, with the trims and stops that `commands` add.
pub(super) fn steps<'a>(
    drawing: &'a Drawing<'a>,
    order: &[usize],
    commands: &Commands,
) -> Vec<Step<'a>> {
    let Drawing { units, coats, colors, holds, controls, .. } = drawing;
    let mut added = HashMap::<usize, Vec<_>>::new();
    let coat_of = Vec::from_iter((0..coats.len()).filter(|&coat| coats[coat].task.is_some()));
    for (tasks, parameter) in [(&commands.trims, TRIM), (&commands.stops, STOP)] {
        tasks.iter().for_each(|&task| added.entry(coat_of[task]).or_default().push(parameter));
    }
    let order: Vec<usize> = order.iter().flat_map(|&unit| units[unit].clone()).collect();

    let (mut steps, mut count, mut in_hand) = (Vec::new(), 0, None);
    for run in order.chunk_by(|&a, &b| a + 1 == b && coats[a].piece == coats[b].piece) {
        let piece = coats[run[0]].piece;
        let is_of_piece = |at: usize| coats.get(at).is_some_and(|coat| coat.piece == piece);
        let is_split =
            run[0].checked_sub(1).is_some_and(is_of_piece) || is_of_piece(run[0] + run.len());
        let painted =
            run.iter().find_map(|&coat| Some((coats[coat].owner, coats[coat].task.as_ref()?)));
        let task = painted.map(|(_, task)| task);
        if task.is_some_and(|task| in_hand.replace(task.color) != Some(task.color)) {
            count += 1;
        }
        // New layers round such a piece would take their meaning from those in it.
        let last = run[run.len() - 1];
        let has_own_controls =
            holds.get(piece) == Some(Hold::Pause) || controls.differ_within(&coats[run[0]..=last]);
        steps.push(Step {
            piece,
            stays_outside: is_notes_layer(piece)
                || is_layer(piece) && holds.get(piece) == Some(Hold::Unpainted)
                || has_own_controls,
            pauses: has_own_controls.then(|| controls.at(coats[last].owner).pauses),
            only: task.filter(|_| is_split).map(|task| task.part),
            pen: painted.map(|(owner, task)| Pen {
                pickup: count - 1,
                color: &colors[task.color as usize],
                controls: controls.at(owner),
            }),
            commands: run
                .iter()
                .filter_map(|coat| Some((coats[*coat].owner, added.remove(coat)?)))
                .collect(),
        });
    }
    steps
}
