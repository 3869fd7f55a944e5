//! The ladder: climbs with ever higher targets, until one reaches the whole graph.
//!
//! The first climb aims just under the best plan, which settles most problems. If a rung overflows,
//! the target comes down, and later climbs raise it by strides that about triple the work.
//!
//! It is sound for every kind of cost, since a plan is also a plan for any relaxation.

use super::climb::{Climb, Verdict};
use super::tightness::Tightness;
use crate::method::{Claim, Method, Precedence, Situation, Turn};
use crate::price::Price;
use crate::resources::Ended;
use crate::tuning::Tuning;

/// The work of one climb over the work of the last.
const ESCALATION: f64 = 3.0;
/// The ladder is likely to end in a proof once it has closed this much of the first gap, in percent.
const PROMISING: f64 = 55.0;
/// It then goes first for this many times as long, and has this weight. Among few colors it always
/// keeps the inverse of that weight, since it often gains late.
const GRACE: u64 = 8;
const FAVOR: f64 = 4.0;
/// A proof is near once its bound is within this part of the cost.
const NEAR: Price = 24;

pub struct Ladder {
    tightness: Option<Tightness>,
    climb: Option<Climb>,
    /// A climb as it stood before its target came down from the highest. Later ones start from it.
    base: Option<Climb>,
    /// What the ladder itself has proved. Another method's bound says nothing of its reach.
    pub bound: Price,
    /// The bound before this climb.
    bound_at_start: Price,
    /// How far this climb aimed above that bound, unless it is the first.
    stride: Option<Price>,
    lowered: bool,
    width: usize,
    last_work: u64,
}

impl Ladder {
    pub fn new(bound: Price, tuning: &Tuning) -> Self {
        Self {
            tightness: None,
            climb: None,
            base: None,
            bound,
            bound_at_start: bound,
            stride: None,
            lowered: false,
            width: tuning.first_climb_width,
            last_work: 0,
        }
    }

    /// Whether this climb will end in a proof, unless it overflows. A climb that has not yet raised
    /// the bound tells us nothing.
    fn aims_at(&self, cost: Price) -> bool {
        let aims = |climb: &Climb| climb.target >= cost - 1 && climb.bound > self.bound_at_start;
        self.climb.as_ref().is_some_and(aims)
    }

    pub fn is_climbing(&self) -> bool {
        self.climb.is_some()
    }

    fn plan_next_climb(&mut self, last: &Climb) {
        let gain = (self.bound - self.bound_at_start) as f64;
        let stride = match self.stride {
            None => gain / 8.0,
            Some(_) if self.lowered => gain / 2.0,
            Some(_) => {
                gain * ESCALATION.ln() / (last.work as f64 / self.last_work as f64).max(1.5).ln()
            }
        };
        self.stride = Some((stride.round() as Price).max(1));
        self.width = self.width.max(last.widest.saturating_mul(12));
        (self.bound_at_start, self.lowered, self.last_work) = (self.bound, false, last.work);
    }
}

impl Method for Ladder {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let resources = resources.without(
            Tightness::bytes(&instance.graph) + self.base.as_ref().map_or(0, Climb::bytes),
        )?;
        let Some(tightness) = &self.tightness else {
            let tightness = Tightness::new(&instance.graph, best.word.len());
            return Ok(self.tightness.insert(tightness).work);
        };
        let mut climb = self.climb.take().unwrap_or_else(|| {
            let short_of_plan = |stride: &Price| self.bound + stride * 3 / 2 < best.cost;
            let stride = self.stride.filter(short_of_plan);
            let target = stride.map_or(best.target(), |stride| self.bound + stride - 1);
            let mut climb = self.base.as_ref().map_or_else(|| Climb::new(target), Climb::fork);
            climb.target = climb.target.min(target);
            climb
        });
        climb.target = climb.target.min(best.target());
        let (verdict, work) =
            climb.step((instance, tightness), self.width, best, budget, resources)?;
        self.bound = self.bound.max(climb.bound);
        match verdict {
            Verdict::Fine => {}
            _ if climb.target > self.bound => {
                if climb.target == best.target() && climb.bytes() < resources.memory / 8 {
                    self.base = Some(climb.fork());
                }
                climb.target = self.bound + (climb.target - self.bound) * 2 / 3;
                self.lowered = true;
                // The next stride goes by the cost of the target that was reached.
                climb.work = 0;
            }
            Verdict::TooWide => self.width = self.width.checked_mul(4).ok_or(Ended::NothingLeft)?,
            Verdict::OutOfMemory => return Err(Ended::OutOfMemory),
        }
        if self.bound > climb.target {
            self.plan_next_climb(&climb);
        } else {
            self.climb = Some(climb);
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        self.climb.iter().chain(&self.base).map(Climb::bytes).sum()
    }

    fn claim(&self, now: &Situation) -> Claim {
        let Situation { cost, first_bound, clock, .. } = *now;
        let closed = (self.bound - first_bound) as f64 * 100.0;
        let is_promising = closed >= (cost - first_bound) as f64 * PROMISING;
        let first_until = if is_promising { now.easy_work * GRACE } else { now.easy_work };
        let have_plans_stalled = clock >= now.last_gain * 2;
        let is_near =
            self.bound > first_bound && cost - self.bound <= cost / NEAR && clock >= now.easy_work;
        let is_in_sight =
            !now.has_many_colors && (self.aims_at(cost) && have_plans_stalled || is_near);
        Claim {
            weight: if is_promising { FAVOR } else { 1.0 },
            least_weight: if now.has_many_colors { 0.0 } else { 1.0 / FAVOR },
            own_bound: self.bound,
            precedence: if clock < first_until { Precedence::GoesFirst } else { Precedence::Joins },
            // The threads then do more good here than on plans.
            for_other_goal: if is_in_sight { 0.25 } else { 1.0 },
        }
    }
}
