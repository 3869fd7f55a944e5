//! The search of one group of colors alone, by the cheapest means that gives a proof.

use super::ladder::Ladder;
use crate::best::Best;
use crate::certificate::Reason;
use crate::instance::Instance;
use crate::method::{Method, Turn};
use crate::pass::{Pass, Run, Style};
use crate::price::Price;
use crate::resources::{Ended, Resources};
use crate::tuning::Tuning;
use crate::view::Direction;

pub struct GroupSearch {
    pub instance: Instance,
    pub best: Best,
    stage: Stage,
    /// The pass of the first two stages, once it has begun.
    run: Option<Box<dyn Run>>,
}

/// Each is tried if the one before gives no proof.
enum Stage {
    Beam,
    /// One exact pass, for a graph whose layers stay narrow.
    Direct,
    Ladder(Box<Ladder>),
}

impl GroupSearch {
    pub fn new(instance: Instance, tuning: &Tuning) -> Self {
        let best = instance.solve_tiny(tuning.tiny_width / 3).unwrap_or_else(|| instance.first());
        Self { instance, best, stage: Stage::Beam, run: None }
    }

    /// Its bound, in the units of the whole.
    pub fn bound(&self) -> Price {
        self.best.bound * self.instance.unit
    }

    /// The ladder's bound, if one climb has ended and the next has not begun.
    pub fn bound_between_climbs(&self) -> Option<Price> {
        match &self.stage {
            Stage::Ladder(ladder) if !ladder.is_climbing() => Some(ladder.bound),
            _ => None,
        }
    }

    pub fn bytes(&self) -> usize {
        let passes = match &self.stage {
            Stage::Ladder(ladder) => ladder.bytes(),
            _ => self.run.as_ref().map_or(0, |run| run.bytes()),
        };
        self.instance.graph.bytes() + self.instance.view_bytes() + passes
    }

    /// Returns the work done.
    pub fn advance(&mut self, budget: u64, resources: Resources) -> Result<u64, Ended> {
        let Self { instance, best, stage, .. } = self;
        if best.is_proved() {
            return Ok(0);
        }
        let resources = resources.without(instance.graph.bytes() + instance.view_bytes())?;
        if let Stage::Ladder(ladder) = stage {
            return ladder.step(Turn { instance, best, budget, resources });
        }
        let (view, tuning) = (instance.view(Direction::Forward), resources.tuning);
        let mut work = 0;
        let mut run = match (self.run.take(), &stage) {
            (Some(run), _) => run,
            (None, Stage::Beam) => {
                work += view.work + instance.graph.size() * 20;
                let width = tuning.first_beam_width.div_ceil(instance.beam_settings().narrowing);
                instance.begin(Pass::beam(view, best.target(), width, Style::USUAL), resources)?
            }
            (None, _) => {
                instance.begin(Pass::exact(view, best.target(), tuning.direct_width), resources)?
            }
        };
        work += run.advance(budget, resources);
        instance.learn(best, run.report());
        instance.notes.add(run.report().bound, || Reason::Pass(view.direction));
        match stage {
            _ if !run.report().is_over => self.run = Some(run),
            Stage::Beam => *stage = Stage::Direct,
            _ => *stage = Stage::Ladder(Box::new(Ladder::new(best.bound, tuning))),
        }
        Ok(work)
    }
}
