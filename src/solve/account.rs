//! A method with the work that it may still spend.

use super::crew::Crew;
use super::method::Method;
use super::standing::Standing;
use super::subject::Subject;

pub struct Account<M> {
    /// Gone once it has nothing left to try.
    pub method: Option<M>,
    /// It goes into debt to finish a step.
    balance: isize,
}

impl<M: Method> Account<M> {
    pub fn new(method: Option<M>) -> Self {
        Self { method, balance: 0 }
    }

    pub fn is_open(&self) -> bool {
        self.method.is_some()
    }

    pub fn held(&self) -> usize {
        self.method.as_ref().map_or(0, M::held)
    }

    pub fn credit(&mut self, work: usize) {
        self.balance += work as isize;
    }

    /// Takes steps while they can be paid for. Returns where they lead from `start`, if any was taken.
    pub fn spend(&mut self, subject: &Subject, start: &Standing, crew: Crew) -> Option<Standing> {
        let mut standing = (self.is_open() && self.balance > 0).then(|| start.clone())?;
        while let Some(method) = &mut self.method
            && self.balance > 0
            && !standing.is_proved()
            && !crew.is_stopped()
        {
            match method.step(subject, &mut standing, self.balance as usize, crew) {
                Some(work) => self.balance -= work as isize,
                None => self.method = None,
            }
        }
        if standing.word.len() < start.word.len() {
            standing.drop_idle_pickups(&subject.graph);
        }
        Some(standing)
    }
}
