//! A method with the work that it may still spend.

use crate::best::Best;
use crate::instance::Instance;
use crate::method::{Method, Subject, Turn};
use crate::price::Price;
use crate::resources::{Ended, Resources};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Bound,
    Plan,
    /// It is paid as a way to find plans, but may raise the bound too.
    PlanAndBound,
}

pub struct Account<S: Subject = Instance> {
    pub method: Result<Box<dyn Method<S>>, Ended>,
    pub goal: Goal,
    /// Its parts of the memory.
    pub memory_parts: usize,
    /// All the work that it has been given.
    pub credited: u64,
    /// The highest bound that it has been the first to prove.
    pub raised_to: Price,
    /// This turns negative when a step costs more than was left.
    balance: i64,
}

impl Account {
    /// For a method that needs views of the whole graph. It ends at once if they do not fit.
    pub fn needing_views(mut self, instance: &Instance, resources: Resources) -> Self {
        if !has_room_for_views(instance, resources) {
            self.method = Err(Ended::OutOfMemory);
        }
        self
    }
}

impl<S: Subject> Account<S> {
    pub fn new(method: impl Method<S> + 'static, goal: Goal, memory_parts: usize) -> Self {
        Self {
            method: Ok(Box::new(method)),
            goal,
            memory_parts,
            credited: 0,
            raised_to: 0,
            balance: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.method.is_ok()
    }

    pub fn can_spend(&self) -> bool {
        self.is_open() && self.balance > 0
    }

    pub fn bytes(&self) -> usize {
        self.method.as_ref().map_or(0, |method| method.bytes())
    }

    pub fn credit(&mut self, work: u64) {
        self.balance += work as i64;
        self.credited += work;
    }

    /// Takes steps while they can be paid for. Returns where they lead from `start`, if any was taken.
    pub fn spend(
        &mut self,
        instance: &S,
        start: &Best<S::Letter>,
        resources: Resources,
    ) -> Option<Best<S::Letter>> {
        let mut best = self.can_spend().then(|| start.clone())?;
        while let Ok(method) = &mut self.method
            && self.balance > 0
            && !best.is_proved()
            && !resources.is_stopped()
        {
            let budget = self.balance as u64;
            match method.step(Turn { instance, best: &mut best, budget, resources }) {
                Ok(work) => self.balance -= work as i64,
                Err(ended) => self.method = Err(ended),
            }
        }
        if best.bound > start.bound {
            self.raised_to = best.bound;
        }
        Some(best)
    }
}

pub fn has_room_for_views(instance: &Instance, resources: Resources) -> bool {
    instance.view_bytes() <= resources.memory / 2
}
