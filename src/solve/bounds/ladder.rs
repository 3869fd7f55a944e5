//! The ladder: exact passes over ever larger relaxations, each pruned by the table of the last.
//!
//! A *climb* asks whether some plan has at most `target` pick-ups. Each *rung* solves a relaxation,
//! from the other end than the rung before, and its optimum is a bound. The nearer that comes to the
//! target, the fewer states its table lets through. The climb ends at a rung that needs more than
//! the target, or at the whole graph with an optimal plan.
//!
//! The first climb aims just under the best plan, which settles most problems. If a rung overflows,
//! the target comes down, and later climbs raise it by strides that about triple the work.

use super::tightness::Tightness;
use crate::solve::crew::Crew;
use crate::solve::pass::{Pass, Report, Table};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::technique::Technique;
use crate::solve::view::{Direction, View};

/// The most states in a layer of the first climb.
const FIRST_WIDTH: usize = if cfg!(test) { 4 } else { 1 << 12 };
/// A graph whose layers stay this narrow is solved sooner in one pass than by a climb.
const DIRECT_WIDTH: usize = if cfg!(test) { 1 } else { 1 << 9 };
/// Below this width, a pass costs the same however few its states.
const CHEAP_WIDTH: usize = if cfg!(test) { 4 } else { 1 << 8 };
/// Tasks added by a rung, in percent: while passes are cheap, and at the least.
const BOLD_GROWTH: usize = 80;
const CAREFUL_GROWTH: usize = 25;
/// The work of one climb over the work of the last.
const ESCALATION: f64 = 3.0;

pub struct Ladder {
    tightness: Option<Tightness>,
    climb: Option<Climb>,
    /// What the ladder itself has proved. Another method's bound says nothing of its reach.
    pub bound: usize,
    /// How far the next climb aims above the bound, once one has ended.
    stride: Option<usize>,
    width: usize,
    last_work: usize,
    tried_directly: bool,
}

struct Climb {
    target: usize,
    /// The last rung's size and table, and the direction of the next.
    tasks: usize,
    table: Option<Table>,
    direction: Direction,
    growth: usize,
    first_bound: usize,
    lowered: bool,
    widest: usize,
    work: usize,
}

impl Ladder {
    pub fn new(bound: usize) -> Self {
        Self {
            tightness: None,
            climb: None,
            bound,
            stride: None,
            width: FIRST_WIDTH,
            last_work: 0,
            tried_directly: false,
        }
    }

    /// Bytes kept between steps.
    pub fn held(&self) -> usize {
        self.climb.iter().flat_map(|climb| &climb.table).map(|table| table.bytes).sum()
    }

    pub fn is_climbing(&self) -> bool {
        self.climb.is_some()
    }

    /// Runs one rung. Returns its work, or `None` if the ladder has no room to go higher.
    pub fn step(
        &mut self,
        subject: &Subject,
        standing: &mut Standing,
        crew: Crew,
    ) -> Option<usize> {
        if !std::mem::replace(&mut self.tried_directly, true) && subject.graph.len() < 1 << 17 {
            let view = subject.view(Direction::Forward);
            let pass =
                Pass { width: DIRECT_WIDTH, exact: true, ..Pass::new(view, standing.target()) };
            let report = pass.run(crew);
            standing.learn_from(&report);
            return Some(report.work);
        }
        let Some(tightness) = &self.tightness else {
            let tightness = Tightness::new(&subject.graph, standing.word.len());
            return Some(self.tightness.insert(tightness).work);
        };
        let mut climb =
            self.climb.take().unwrap_or_else(|| Climb::new(self.bound, self.stride, standing));
        climb.target = climb.target.min(standing.target());

        let tasks = tightness.round_up(climb.tasks + 1 + climb.tasks * climb.growth / 100);
        let whole = tasks == subject.graph.len();
        let relaxed = (!whole)
            .then(|| View::new(&tightness.relaxation(&subject.graph, tasks), climb.direction));
        let view = relaxed.as_ref().unwrap_or_else(|| subject.view(climb.direction));
        let filter = climb.table.as_ref().filter(|_| Technique::Tables.is_on());
        let width = if climb.growth > CAREFUL_GROWTH {
            self.width.min(CHEAP_WIDTH * 8)
        } else {
            self.width
        };
        let pass =
            Pass { width, filter, exact: true, tabulate: !whole, ..Pass::new(view, climb.target) };
        let mut report = pass.run(crew);
        let mut work = report.work + relaxed.map_or(0, |view| view.work);
        climb.work += work;
        self.bound = self.bound.max(report.bound);
        standing.learn(report.word.as_ref().filter(|_| whole), report.bound);

        if report.table.is_some() {
            climb.rise(tasks, &mut report);
            work += climb.guide_beam(subject, report.widest, standing, crew);
        } else if report.bound > climb.target {
            climb.widest = climb.widest.max(report.widest);
        } else if climb.growth > CAREFUL_GROWTH {
            climb.growth = CAREFUL_GROWTH;
        } else if climb.target > self.bound {
            climb.target = self.bound + (climb.target - self.bound) * 2 / 3;
            climb.lowered = true;
        } else if report.out_of_memory {
            return None;
        } else {
            self.width *= 4;
        }
        if self.bound > climb.target {
            self.plan_next_climb(&climb);
        } else {
            self.climb = Some(climb);
        }
        Some(work)
    }

    fn plan_next_climb(&mut self, climb: &Climb) {
        let gain = (self.bound - climb.first_bound) as f64;
        let stride = match self.stride {
            None => gain / 8.0,
            Some(_) if climb.lowered => gain / 2.0,
            Some(_) => {
                gain * ESCALATION.ln() / (climb.work as f64 / self.last_work as f64).max(1.5).ln()
            }
        };
        self.stride = Some((stride.round() as usize).max(1));
        self.width = self.width.max(climb.widest * 12);
        self.last_work = climb.work;
    }
}

impl Climb {
    fn new(bound: usize, stride: Option<usize>, standing: &Standing) -> Self {
        let short_of_plan = stride.filter(|stride| bound + stride * 3 / 2 < standing.word.len());
        Self {
            target: short_of_plan.map_or(standing.target(), |stride| bound + stride - 1),
            tasks: 0,
            table: None,
            direction: Direction::Forward,
            growth: BOLD_GROWTH,
            first_bound: bound,
            lowered: false,
            widest: 0,
            work: 0,
        }
    }

    fn rise(&mut self, tasks: usize, report: &mut Report) {
        self.tasks = tasks;
        self.table = report.table.take();
        self.direction = self.direction.opposite();
        self.widest = self.widest.max(report.widest);
        self.growth = match report.widest {
            widest if widest < CHEAP_WIDTH / 4 => BOLD_GROWTH,
            widest if widest < CHEAP_WIDTH => BOLD_GROWTH / 2,
            _ => CAREFUL_GROWTH,
        };
    }

    /// A beam over the whole graph, pruned by the table. A better plan makes the climb cheaper.
    fn guide_beam(
        &self,
        subject: &Subject,
        widest: usize,
        standing: &mut Standing,
        crew: Crew,
    ) -> usize {
        if widest < CHEAP_WIDTH * 4
            || self.target < standing.target()
            || !Technique::GuidedBeams.is_on()
        {
            return 0;
        }
        let pass = Pass::new(subject.view(self.direction), standing.target());
        let report = Pass { width: widest / 8, filter: self.table.as_ref(), ..pass }.run(crew);
        standing.learn_from(&report);
        report.work
    }
}
