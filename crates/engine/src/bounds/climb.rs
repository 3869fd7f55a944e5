//! A climb: exact passes over ever larger relaxations, each pruned by the table of the last.
//!
//! It asks whether some plan costs at most `target`. Each *rung* solves a relaxation, from
//! the other end than the rung before, and its optimum is a bound. The nearer that comes to the
//! target, the fewer states its table lets through. The climb ends at a rung that costs more than
//! the target, or at the whole graph with an optimal plan.

use std::sync::Arc;

use super::tightness::Tightness;
use crate::best::Best;
use crate::certificate::Reason;
use crate::instance::Instance;
use crate::pass::{Pass, Report, Run, Table};
use crate::price::Price;
use crate::resources::{Ended, Resources};
use crate::technique::Technique;
use crate::view::Direction;

/// Tasks added by a rung, in percent: the wider the last one was, the fewer.
const BOLD_GROWTH: usize = 60;
const MIDDLE_GROWTH: usize = 35;
const CAREFUL_GROWTH: usize = 22;
/// After a rung this many times as wide as a cheap one, a rung adds only this much.
const WIDE: usize = 6;
const WIDE_GROWTH: usize = 12;

pub struct Climb {
    /// The target may be lowered during a climb, but never raised: the tables hold only up to it.
    pub target: Price,
    pub bound: Price,
    pub widest: usize,
    pub work: u64,
    /// The size of each finished rung, the last one's table, and the direction of the next.
    sizes: Vec<usize>,
    table: Option<Arc<dyn Table>>,
    direction: Direction,
    growth: usize,
    rung: Option<Rung>,
}

struct Rung {
    run: Box<dyn Run>,
    tasks: usize,
}

pub enum Verdict {
    Fine,
    /// Even a careful rung had more states in a layer than it was allowed.
    TooWide,
    OutOfMemory,
}

impl Climb {
    pub fn new(target: Price) -> Self {
        Self {
            target,
            bound: 0,
            widest: 0,
            work: 0,
            sizes: Vec::new(),
            table: None,
            direction: Direction::Forward,
            growth: BOLD_GROWTH,
            rung: None,
        }
    }

    /// A climb that goes on from this one's last finished rung.
    pub fn fork(&self) -> Self {
        Self { sizes: self.sizes.clone(), table: self.table.clone(), rung: None, work: 0, ..*self }
    }

    pub fn bytes(&self) -> usize {
        match &self.rung {
            Some(rung) => rung.run.bytes(),
            None => self.table.as_ref().map_or(0, |table| table.bytes()),
        }
    }

    /// Goes on with a rung that has at most `width` states in a layer. Also returns the work done.
    pub fn step(
        &mut self,
        (instance, tightness): (&Instance, &Tightness),
        width: usize,
        best: &mut Best,
        budget: u64,
        resources: Resources,
    ) -> Result<(Verdict, u64), Ended> {
        let before = self.work;
        let mut rung = match self.rung.take() {
            Some(rung) => rung,
            None => self.next_rung(instance, tightness, width, resources)?,
        };
        rung.run.lower_target(self.target);
        self.work += rung.run.advance(budget, resources);
        let report = rung.run.report();
        best.raise_bound(report.bound);
        instance.notes.add(report.bound, || Reason::Climb {
            pickups: tightness.pickups,
            rungs: [&self.sizes[..], &[rung.tasks]].concat(),
        });
        if rung.tasks == instance.graph.len() {
            instance.learn(best, report);
        }
        let verdict = if report.is_over {
            self.judge(rung.tasks, report, resources.tuning.cheap_width)
        } else {
            self.rung = Some(rung);
            Verdict::Fine
        };
        Ok((verdict, self.work - before))
    }

    fn next_rung(
        &mut self,
        instance: &Instance,
        tightness: &Tightness,
        mut width: usize,
        resources: Resources,
    ) -> Result<Rung, Ended> {
        let last = self.sizes.last().copied().unwrap_or(0);
        let tasks = tightness.round_up(last + 1 + last * self.growth / 100);
        let is_whole = tasks == instance.graph.len();
        let view = if is_whole {
            Arc::clone(instance.view(self.direction))
        } else {
            let relaxation = tightness.relaxation(&instance.graph, tasks);
            let view = instance.view_of(&relaxation, self.direction, resources.memory / 2);
            self.work += view.work;
            view
        };
        if self.growth > CAREFUL_GROWTH {
            width = width.min(resources.tuning.cheap_width * 4);
        }
        let pass = Pass {
            filter: self.table.clone().filter(|_| Technique::Tables.is_on()),
            tabulate: !is_whole,
            ..Pass::exact(&view, self.target, width)
        };
        Ok(Rung { run: instance.begin(pass, resources)?, tasks })
    }

    fn judge(&mut self, tasks: usize, report: &Report, cheap_width: usize) -> Verdict {
        self.bound = self.bound.max(report.bound);
        if report.is_complete || report.bound > self.target {
            self.rise(tasks, report, cheap_width);
        } else if self.growth > CAREFUL_GROWTH {
            self.growth = CAREFUL_GROWTH;
        } else {
            return if report.out_of_memory { Verdict::OutOfMemory } else { Verdict::TooWide };
        }
        Verdict::Fine
    }

    fn rise(&mut self, tasks: usize, report: &Report, cheap_width: usize) {
        self.sizes.push(tasks);
        self.table.clone_from(&report.table);
        self.direction = self.direction.opposite();
        self.widest = self.widest.max(report.widest);
        self.growth = match report.widest {
            widest if widest < cheap_width / 4 => BOLD_GROWTH,
            widest if widest < cheap_width => MIDDLE_GROWTH,
            widest if widest < cheap_width * WIDE => CAREFUL_GROWTH,
            _ => WIDE_GROWTH,
        };
    }
}
