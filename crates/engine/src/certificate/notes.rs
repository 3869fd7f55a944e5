//! How an instance's highest bound was reached, in enough detail to reach it again.

use std::sync::{Arc, Mutex};

use crate::graph::Graph;
use crate::price::Price;
use crate::view::Direction;

/// Clones share their content. The default keeps nothing, and costs nothing.
#[derive(Clone, Default)]
pub struct Notes(Option<Arc<Mutex<(Price, Reason)>>>);

#[derive(Clone)]
pub enum Reason {
    /// The tiers, which are at least as many as the pick-ups of the longest chain.
    Tiers,
    /// One pass over the whole graph.
    Pass(Direction),
    /// A climb with rungs of these sizes, by a tightness that was made for so many pick-ups.
    Climb { pickups: usize, rungs: Vec<usize> },
    /// The terms by their weights, which are in parts of `whole`, and tiers for the rest.
    Sum { whole: u32, terms: Terms },
    /// The bound of the same graph, numbered by height.
    ByHeight(Notes),
    /// The bound of what these steps leave, and the solitary tasks that they take out.
    Reduced(Arc<[Step]>, Notes),
}

/// Terms may join a sum after it is noted, and their bounds may rise. Neither lowers the sum.
pub type Terms = Arc<Mutex<Vec<Term>>>;

#[derive(Clone)]
pub struct Term {
    pub portion: Portion,
    pub weight: u32,
    pub notes: Notes,
}

/// How a term's graph is made from the whole.
#[derive(Clone)]
pub enum Portion {
    /// These tasks, with their colors renumbered, by height.
    Component(Vec<u32>),
    /// The projection on these colors.
    Group(Arc<[u32]>),
    GroupByHeight(Arc<[u32]>),
}

/// A step of the [reductions](crate::reduce).
#[derive(Clone)]
pub enum Step {
    TurnRound,
    /// The next graph, and the task there for each task that stays.
    Relax(Graph, Vec<Option<u32>>),
    /// The same where every task stays, and colors may have been split.
    Cover(Graph, Vec<u32>),
}

impl Notes {
    pub fn kept() -> Self {
        Self(Some(Arc::new(Mutex::new((0, Reason::Tiers)))))
    }

    pub fn are_kept(&self) -> bool {
        self.0.is_some()
    }

    /// Notes for another instance, which are kept if these are.
    pub fn fresh(&self) -> Self {
        if self.are_kept() { Self::kept() } else { Self::default() }
    }

    /// Keeps the reason, if no bound so far was as high.
    pub fn add(&self, bound: Price, reason: impl FnOnce() -> Reason) {
        if let Some(best) = &self.0 {
            let mut best = best.lock().expect("a panic ends the search");
            if bound > best.0 {
                *best = (bound, reason());
            }
        }
    }

    /// The highest bound, and its reason.
    pub fn best(&self) -> (Price, Reason) {
        let best = self.0.as_ref().map(|best| best.lock().expect("a panic ends the search"));
        best.map_or((0, Reason::Tiers), |best| best.clone())
    }
}
