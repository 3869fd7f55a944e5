//! A climb: exact passes over ever larger relaxations, each pruned by the table of the last.
//!
//! It asks whether some plan has at most `target` pick-ups. Each *rung* solves a relaxation, from
//! the other end than the rung before, and its optimum is a bound. The nearer that comes to the
//! target, the fewer states its table lets through. The climb ends at a rung that needs more than
//! the target, or at the whole graph with an optimal plan.

use std::sync::Arc;

use super::tightness::Tightness;
use crate::solve::crew::Crew;
use crate::solve::pass::{Pass, Report, Run, Table};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::technique::Technique;
use crate::solve::view::{Direction, View};

/// Below this width, a pass costs the same however few its states.
pub const CHEAP_WIDTH: usize = if cfg!(test) { 4 } else { 1 << 8 };
/// Tasks added by a rung, in percent: the wider the last one was, the fewer.
const BOLD_GROWTH: usize = 60;
const MIDDLE_GROWTH: usize = 35;
const CAREFUL_GROWTH: usize = 22;

pub struct Climb {
    /// It may fall, but never rise.
    pub target: usize,
    pub bound: usize,
    pub widest: usize,
    pub work: usize,
    /// The last rung's size and table, and the direction of the next.
    tasks: usize,
    table: Option<Arc<Table>>,
    direction: Direction,
    growth: usize,
    /// The width of a beam that the table is to guide before the next rung.
    beam: Option<usize>,
    run: Option<(Run, Purpose)>,
}

#[derive(Clone, Copy)]
enum Purpose {
    Rung {
        tasks: usize,
        whole: bool,
    },
    /// A better plan makes the climb cheaper.
    Beam,
}

pub enum Verdict {
    Fine,
    /// Even a careful rung had more states in a layer than it was allowed.
    TooWide,
    OutOfMemory,
}

impl Climb {
    pub fn new(target: usize) -> Self {
        Self {
            target,
            bound: 0,
            widest: 0,
            work: 0,
            tasks: 0,
            table: None,
            direction: Direction::Forward,
            growth: BOLD_GROWTH,
            beam: None,
            run: None,
        }
    }

    pub fn held(&self) -> usize {
        match &self.run {
            Some((run, _)) => run.bytes(),
            None => self.table.as_ref().map_or(0, |table| table.bytes),
        }
    }

    /// Sets up the next pass unless one is under way. Returns the work done.
    pub fn prepare(
        &mut self,
        subject: &Subject,
        tightness: &Tightness,
        width: usize,
        standing: &Standing,
        crew: Crew,
    ) -> usize {
        if self.run.is_some() {
            return 0;
        }
        let filter = self.table.clone().filter(|_| Technique::Tables.is_on());
        if let Some(width) = self.beam.take().filter(|_| self.target == standing.target()) {
            let pass =
                Pass { width, filter, ..Pass::new(subject.view(self.direction), self.target) };
            self.run = Some((Run::new(pass), Purpose::Beam));
            return 0;
        }
        let tasks = tightness.round_up(self.tasks + 1 + self.tasks * self.growth / 100);
        let whole = tasks == subject.graph.len();
        let relaxed = (!whole).then(|| {
            View::new(&tightness.relaxation(&subject.graph, tasks), self.direction, crew.memory / 2)
        });
        let view = relaxed.as_ref().unwrap_or_else(|| subject.view(self.direction));
        let width = if self.growth > CAREFUL_GROWTH { width.min(CHEAP_WIDTH * 4) } else { width };
        let pass =
            Pass { width, filter, exact: true, tabulate: !whole, ..Pass::new(view, self.target) };
        self.run = Some((Run::new(pass), Purpose::Rung { tasks, whole }));
        relaxed.map_or(0, |view| view.work)
    }

    /// Goes on with the pass, and adds what that costs to `work`.
    pub fn advance(
        &mut self,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
        work: &mut usize,
    ) -> Verdict {
        let Some((run, _)) = &mut self.run else { return Verdict::Fine };
        *work += run.advance(budget, crew);
        self.work += *work;
        standing.learn(None, run.report.bound);
        match self.run.take_if(|(run, _)| run.is_over) {
            Some((run, Purpose::Rung { tasks, whole })) => {
                standing.learn(run.report.word.as_ref().filter(|_| whole), 0);
                return self.judge(tasks, run.report);
            }
            Some((run, Purpose::Beam)) => standing.learn_from(&run.report),
            None => {}
        }
        Verdict::Fine
    }

    fn judge(&mut self, tasks: usize, report: Report) -> Verdict {
        self.bound = self.bound.max(report.bound);
        if report.word.is_some() || report.bound > self.target {
            self.rise(tasks, report);
        } else if self.growth > CAREFUL_GROWTH {
            self.growth = CAREFUL_GROWTH;
        } else {
            return if report.out_of_memory { Verdict::OutOfMemory } else { Verdict::TooWide };
        }
        Verdict::Fine
    }

    fn rise(&mut self, tasks: usize, report: Report) {
        (self.tasks, self.table) = (tasks, report.table);
        self.direction = self.direction.opposite();
        self.widest = self.widest.max(report.widest);
        self.growth = match report.widest {
            widest if widest < CHEAP_WIDTH / 4 => BOLD_GROWTH,
            widest if widest < CHEAP_WIDTH => MIDDLE_GROWTH,
            _ => CAREFUL_GROWTH,
        };
        let is_costly = report.widest >= CHEAP_WIDTH * 4;
        self.beam = (is_costly && Technique::GuidedBeams.is_on()).then_some(report.widest / 8);
    }
}
