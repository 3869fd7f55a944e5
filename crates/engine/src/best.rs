//! The best word and the best bound known for one instance.

use brushplan_core::Progress;

use crate::price::{Price, Scale};

/// Costs are in the units of the instance's [scale](super::price::Scale).
#[derive(Clone)]
pub struct Best<Letter = u32> {
    pub word: Vec<Letter>,
    pub cost: Price,
    /// The word's pick-ups, which break ties in cost.
    pub steps: usize,
    /// No word costs less.
    pub bound: Price,
    /// No plan has fewer pick-ups.
    pub fewest_steps: usize,
}

impl<Letter> Best<Letter> {
    pub fn is_proved(&self) -> bool {
        self.bound >= self.cost
    }

    /// The most that a word may cost to be an improvement.
    pub fn target(&self) -> Price {
        (self.cost - 1).max(0)
    }

    pub fn raise_bound(&mut self, bound: Price) {
        self.bound = self.bound.max(bound);
    }

    pub fn has_better_word_than(&self, other: &Self) -> bool {
        (self.cost, self.steps) < (other.cost, other.steps)
    }

    pub fn merge_bounds(&mut self, other: &Self) {
        self.raise_bound(other.bound);
        self.fewest_steps = self.fewest_steps.max(other.fewest_steps);
    }

    /// Takes what is better. Of two equally good words, the one held stays.
    pub fn merge(&mut self, other: Self) {
        self.merge_bounds(&other);
        if other.has_better_word_than(self) {
            *self = Self { bound: self.bound, fewest_steps: self.fewest_steps, ..other };
        }
    }

    pub fn progress(&self) -> Progress {
        Progress::new(self.steps, self.fewest_steps)
    }

    pub fn progress_with_cost(&self, scale: Scale) -> Progress {
        Progress {
            cost: Some([self.cost, self.bound].map(|units| scale.cost(units))),
            ..self.progress()
        }
    }
}
