//! Finds the best order, writes it, and grows more careful for as long as the picture changes.
//!
//! The lower bound comes from the first rules alone. Later rounds only add rules, so a bound from
//! one of them would be a claim about a narrower problem.

use std::cell::OnceCell;
use std::time::Instant;

use super::compare::{Rendering, pixel};
use super::ink::{Bounds, overlaps};
use super::order::{Graph, Node, Painted, Pair, search, tidy};
use super::read::{Drawing, Survey, Trust, tree};
use super::source::parse;
use super::write::{Step, write};
use super::{DrawingError, SortOptions};
use crate::solve::{CancelToken, Options, Stop};

/// Up to this many changed pixels, only the shapes round them are held in order.
const FEW_CHANGES: usize = 400;
const ROUNDS_OF_MENDING: usize = 3;
/// Shapes that are this many pixels apart share none.
const CAREFUL_PIXELS: f32 = 2.0;

pub(super) struct Sorter<'s, 'a> {
    survey: &'s Survey<'a>,
    drawing: &'s Drawing<'a>,
    painted: &'s Painted,
    options: &'s SortOptions,
    limits: &'s Options,
    original: OnceCell<Rendering>,
    trust: Trust,
    notes: Vec<String>,
}

pub(super) struct Answer<'s> {
    /// The first rules.
    pub graph: Graph<'s>,
    pub order: Vec<usize>,
    pub lower_bound: usize,
    pub stop: Stop,
    /// The new text, unless the file stays as it is.
    pub text: Option<String>,
    pub splits: usize,
    pub notes: Vec<String>,
}

/// The units that a machine paints.
pub(super) fn painted(drawing: &Drawing) -> Painted {
    Painted::new(drawing.units.iter().map(|unit| {
        let mut colors: Vec<u32> = drawing.colors_of(unit).collect();
        colors.dedup();
        (!colors.is_empty()).then_some(Node { colors, starts_pair: unit.starts_pair })
    }))
}

impl<'s, 'a> Sorter<'s, 'a> {
    pub fn new(
        survey: &'s Survey<'a>,
        drawing: &'s Drawing<'a>,
        painted: &'s Painted,
        options: &'s SortOptions,
        limits: &'s Options,
    ) -> Self {
        Self {
            survey,
            drawing,
            painted,
            options,
            limits,
            original: OnceCell::new(),
            trust: drawing.trust,
            notes: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Answer<'s>, DrawingError> {
        let painted = self.painted;
        let all: Vec<u32> = (0..self.drawing.units.len() as u32).collect();
        let mut pairs = self.rules(&painted.units, self.options.clearance);
        let graph = painted.graph(&pairs);
        let started = Instant::now();
        let found = search(&graph, &graph.as_drawn(), self.limits);
        let mut time_left =
            self.limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        let lower_bound = match self.trust {
            Trust::Rules => found.lower_bound,
            Trust::Colors => painted.color_count(),
            Trust::Nothing => found.lower_bound.min(1),
        };
        let before = graph.count(&graph.as_drawn());
        let (mut order, mut stop) = (found.order, found.stop);
        if !painted.is_all() {
            pairs.extend(self.rules(&all, 0.0));
        }

        let (mut written, mut clearance) = (None, self.options.clearance);
        let is_stuck =
            self.drawing.coats.first().is_none_or(|coat| coat.piece.parent_element().is_none());
        for round in (0..).take_while(|_| !is_stuck) {
            let narrower = painted.graph(&pairs);
            if !narrower.allows(&order) {
                let (started, count) = (Instant::now(), graph.count(&order));
                let found = search(
                    &narrower,
                    &order,
                    &Options { time_limit: time_left, on_progress: None, ..self.limits.clone() },
                );
                time_left = time_left.map(|left| left.saturating_sub(started.elapsed()));
                order = found.order;
                stop = if stop == Stop::Proved { found.stop } else { stop };
                if round == 0 && graph.count(&order) > count {
                    self.note("shapes keep their order round symbols, text and layers that are shown but not painted, which costs pick-ups");
                }
            }
            let is_better = graph.count(&order) < before;
            if !is_better && !self.options.layers {
                break;
            }
            order = if is_better { tidy(&narrower, order) } else { graph.as_drawn() };
            let steps = self.steps(&order, &pairs);
            let text = write(self.survey, &steps, self.options);
            let changes = if self.options.fall_back { self.changes(&text)? } else { Vec::new() };
            if changes.is_empty() {
                written = Some((text, steps.iter().filter(|step| step.only.is_some()).count() / 2));
                break;
            }
            self.note("the first order changed the picture, so this is a more careful sort");
            let careful = CAREFUL_PIXELS * pixel(&self.drawing.tree);
            if is_better && changes.len() <= FEW_CHANGES && round < ROUNDS_OF_MENDING {
                pairs.extend(self.rules_at(&changes));
            } else if is_better && clearance < careful {
                clearance = careful;
                pairs.extend(self.rules(&all, careful));
            } else if is_better && self.options.layers {
                order = graph.as_drawn();
            } else {
                self.notes.pop();
                self.note("every order that was tried changed the picture, so the drawing is left as it is");
                break;
            }
        }
        if written.is_none() {
            order = graph.as_drawn();
            if self.options.layers && before > 0 {
                self.note("no layers were written");
            }
        }
        let (text, splits) = written.map_or((None, 0), |(text, splits)| (Some(text), splits));
        Ok(Answer { graph, order, lower_bound, stop, text, splits, notes: self.notes })
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }

    /// The rules among `units`: those that overlap keep their order, and none passes a barrier.
    fn rules(&mut self, units: &[u32], clearance: f32) -> Vec<Pair> {
        let cancelled = || self.limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        let mut found = overlaps(&self.drawing.inks, units.iter().copied(), clearance, &cancelled);
        if found.is_rough {
            self.trust = self.trust.min(Trust::Colors);
            self.note(
                "not every overlap was worked out, so some shapes keep their order unchecked",
            );
        }
        let is_barrier = |unit: &u32| self.drawing.units[*unit as usize].is_barrier;
        let mut previous = None;
        for stretch in units.split_inclusive(is_barrier) {
            found.pairs.extend(
                previous
                    .iter()
                    .flat_map(|&barrier| stretch.iter().map(move |&unit| (barrier, unit))),
            );
            if let Some((&barrier, others)) =
                stretch.split_last().filter(|(last, _)| is_barrier(last))
            {
                found.pairs.extend(others.iter().map(|&unit| (unit, barrier)));
                previous = Some(barrier);
            }
        }
        found.pairs
    }

    /// Rules that keep the order of everything with ink in each of `places`.
    fn rules_at(&self, places: &[Bounds]) -> Vec<Pair> {
        let inks = &self.drawing.inks;
        let there = |place: Bounds| {
            (0..inks.len() as u32).filter(move |&unit| inks[unit as usize].enters(place))
        };
        places
            .iter()
            .map(|&place| there(place).collect::<Vec<_>>())
            .flat_map(|units| (1..units.len()).map(move |at| (units[at - 1], units[at])))
            .collect()
    }

    fn steps(&self, order: &[usize], pairs: &[Pair]) -> Vec<Step<'a, 's>> {
        let Drawing { units, coats, colors, .. } = self.drawing;
        let follows =
            |unit: usize| units[unit].anchor.map(|anchor| anchor as usize).or(unit.checked_sub(1));
        let order = self.painted.with_unpainted(order, pairs, follows, self.options.layers);
        let order: Vec<usize> =
            order.into_iter().flat_map(|unit| units[unit].coats.clone()).collect();
        let (mut count, mut in_hand) = (0, None);
        let runs = order.chunk_by(|&a, &b| a + 1 == b && coats[a].piece == coats[b].piece);
        runs.map(|run| {
            let (first, piece) = (run[0], coats[run[0]].piece);
            let neighbours = [first.checked_sub(1), Some(first + run.len())];
            let is_split = neighbours
                .into_iter()
                .flatten()
                .any(|at| coats.get(at).is_some_and(|coat| coat.piece == piece));
            let task = run.iter().find_map(|&coat| coats[coat].task.as_ref());
            count += usize::from(
                task.is_some_and(|task| in_hand.replace(task.color) != Some(task.color)),
            );
            let pickup = task.map(|task| (count - 1, &colors[task.color as usize][..]));
            Step { piece, only: task.filter(|_| is_split).map(|task| task.part), pickup }
        })
        .collect()
    }

    /// Where the picture of `text` differs from the drawing's.
    fn changes(&self, text: &str) -> Result<Vec<Bounds>, DrawingError> {
        let render_new = || Ok(Rendering::of(&tree(&Survey::of(&parse(text)?)?)?));
        let old_tree = &self.drawing.tree;
        let new = match self.original.get() {
            None if self.limits.threads != 1 => {
                let (old, new) = super::stack::beside(|| Rendering::of(old_tree), render_new);
                self.original.get_or_init(|| old);
                new
            }
            _ => render_new(),
        };
        new.map(|new: Rendering| {
            self.original.get_or_init(|| Rendering::of(old_tree)).changes(&new)
        })
    }
}
