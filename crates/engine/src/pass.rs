//! What the methods ask of a *pass*, a search by layers of states, and what it tells them.
//!
//! There are two passes. The [counted one](super::counted_pass) keeps a layer for each number of
//! pick-ups. The [priced one](super::priced_pass) also keeps what each state has loaded.

use std::any::Any;
use std::sync::Arc;

use crate::alphabet::Alphabet;
use crate::graph::Word;
use crate::price::{Price, Scale};
use crate::resources::Resources;
use crate::view::View;

#[derive(Clone)]
pub struct Pass {
    pub view: Arc<View>,
    /// Only words that cost at most this are of interest.
    pub target: Price,
    /// The most states in a layer.
    pub width: usize,
    /// How a *beam* chooses the states to keep. An *exact* pass has none, and gives up at a layer
    /// that is too wide.
    pub style: Option<Style>,
    /// A table of a relaxation, for this target or a higher one, from the other end.
    pub filter: Option<Arc<dyn Table>>,
    /// Whether to keep the states as a table. The pass must be exact.
    pub tabulate: bool,
}

impl Pass {
    pub fn exact(view: &Arc<View>, target: Price, width: usize) -> Self {
        Self { view: Arc::clone(view), target, width, style: None, filter: None, tabulate: false }
    }

    pub fn beam(view: &Arc<View>, target: Price, width: usize, style: Style) -> Self {
        Self { style: Some(style), ..Self::exact(view, target, width) }
    }

    /// The filter, as the type that this kind of pass makes.
    pub fn filter<T: Table>(&self) -> Option<Arc<T>> {
        let table: Arc<dyn Any + Send + Sync> = self.filter.clone()?;
        Some(table.downcast().expect("the passes of one climb are of one kind"))
    }
}

/// What a pass needs of its instance, and what it may use.
pub struct Context<'a> {
    pub alphabet: &'a Alphabet,
    pub scale: Scale,
    pub resources: Resources<'a>,
}

/// The states of an exact pass over a relaxation, kept to prune a pass from the other end.
pub trait Table: Any + Send + Sync {
    fn bytes(&self) -> usize;
}

/// A pass under way. It can pause between layers, so that a long one holds up nothing else.
pub trait Run: Send {
    /// Goes on until it is over or has done about `budget` more work. Returns the work done.
    fn advance(&mut self, budget: u64, resources: Resources) -> u64;

    fn report(&self) -> &Report;

    /// What it holds, and what making the next layer may take.
    fn bytes(&self) -> usize;

    /// Tells it that only words which cost at most `target` are still of interest.
    fn lower_target(&mut self, _target: Price) {}
}

#[derive(Default)]
pub struct Report {
    /// The cheapest word found.
    pub word: Option<Word>,
    /// No word costs less. This holds at all times.
    pub bound: Price,
    /// Present if one was asked for, the pass is complete, and a word was found.
    pub table: Option<Arc<dyn Table>>,
    pub work: u64,
    /// The work of the whole pass if it goes on as it began, where that can be foreseen.
    pub expected_work: u64,
    pub layers: usize,
    pub widest: usize,
    pub is_over: bool,
    /// Whether it ran to its end, and did not give up.
    pub is_complete: bool,
    pub out_of_memory: bool,
}

/// What a beam values in a state. Only the order of search depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A task weighs `e` to the power of this times its height. Near zero the beam counts tasks,
    /// and at a steep slope it looks only at the longest chain.
    pub slope: f32,
    /// How much the bound on the rest counts, beside the weight of the tasks left.
    pub bound_weight: f32,
    /// How much the number of steps counts, where it is not the cost itself.
    pub step_weight: f32,
}

impl Style {
    /// Near the best on every kind of problem in the benchmark.
    pub const USUAL: Self = Self::new(0.3, 1.0);

    pub const fn new(slope: f32, bound_weight: f32) -> Self {
        Self { slope, bound_weight, step_weight: 0.0 }
    }
}

/// The beams that suit one kind of pass.
pub struct BeamSettings {
    /// Each of these is the best on some problems.
    pub styles: &'static [Style],
    /// The first beam is narrower by this factor, where a state takes more work.
    pub narrowing: usize,
    /// For repair: the usual length of a stretch and the width of its beam. Sweeps take turns.
    pub stretches: &'static [(usize, usize)],
    /// For repair: the values of [`Style::bound_weight`] to choose among.
    pub stretch_bound_weights: &'static [f32],
}
