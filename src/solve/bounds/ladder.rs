//! The ladder: climbs with ever higher targets, until one reaches the whole graph.
//!
//! The first climb aims just under the best plan, which settles most problems. If a rung overflows,
//! the target comes down, and later climbs raise it by strides that about triple the work.

use super::climb::{CHEAP_WIDTH, Climb, Verdict};
use super::tightness::Tightness;
use crate::solve::crew::Crew;
use crate::solve::method::Method;
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;

/// The most states in a layer of the first climb.
const FIRST_WIDTH: usize = CHEAP_WIDTH * if cfg!(test) { 1 } else { 16 };
/// The work of one climb over the work of the last.
const ESCALATION: f64 = 3.0;

pub struct Ladder {
    tightness: Option<Tightness>,
    climb: Option<Climb>,
    /// What the ladder itself has proved. Another method's bound says nothing of its reach.
    pub bound: usize,
    /// The bound before this climb.
    footing: usize,
    /// How far this climb aimed above its footing, unless it is the first.
    stride: Option<usize>,
    lowered: bool,
    width: usize,
    last_work: usize,
}

impl Ladder {
    pub fn new(bound: usize) -> Self {
        Self {
            tightness: None,
            climb: None,
            bound,
            footing: bound,
            stride: None,
            lowered: false,
            width: FIRST_WIDTH,
            last_work: 0,
        }
    }

    /// Whether this climb will end in a proof, unless it overflows. A young one has yet to show.
    pub fn aims_at(&self, standing: &Standing) -> bool {
        let aims = |climb: &Climb| climb.target >= standing.target() && climb.bound > self.footing;
        self.climb.as_ref().is_some_and(aims)
    }

    pub fn is_climbing(&self) -> bool {
        self.climb.is_some()
    }

    fn plan_next_climb(&mut self, last: &Climb) {
        let gain = (self.bound - self.footing) as f64;
        let stride = match self.stride {
            None => gain / 8.0,
            Some(_) if self.lowered => gain / 2.0,
            Some(_) => {
                gain * ESCALATION.ln() / (last.work as f64 / self.last_work as f64).max(1.5).ln()
            }
        };
        self.stride = Some((stride.round() as usize).max(1));
        self.width = self.width.max(last.widest * 12);
        (self.footing, self.lowered, self.last_work) = (self.bound, false, last.work);
    }
}

impl Method for Ladder {
    fn step(
        &mut self,
        subject: &Subject,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
    ) -> Option<usize> {
        let crew = crew.without(Tightness::bytes(&subject.graph))?;
        let Some(tightness) = &self.tightness else {
            let tightness = Tightness::new(&subject.graph, standing.word.len());
            return Some(self.tightness.insert(tightness).work);
        };
        let mut climb = self.climb.take().unwrap_or_else(|| {
            let short_of_plan = |stride: &usize| self.bound + stride * 3 / 2 < standing.word.len();
            let stride = self.stride.filter(short_of_plan);
            Climb::new(stride.map_or(standing.target(), |stride| self.bound + stride - 1))
        });
        climb.target = climb.target.min(standing.target());
        let (verdict, work) = climb.step((subject, tightness), self.width, standing, budget, crew);
        self.bound = self.bound.max(climb.bound);
        match verdict {
            Verdict::Fine => {}
            _ if climb.target > self.bound => {
                climb.target = self.bound + (climb.target - self.bound) * 2 / 3;
                self.lowered = true;
            }
            Verdict::TooWide => self.width *= 4,
            Verdict::OutOfMemory => return None,
        }
        if self.bound > climb.target {
            self.plan_next_climb(&climb);
        } else {
            self.climb = Some(climb);
        }
        Some(work)
    }

    fn held(&self) -> usize {
        self.climb.as_ref().map_or(0, Climb::held)
    }
}
