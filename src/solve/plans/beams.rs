//! Beam passes over the whole graph, ever wider, in the directions and rankings that have done best.
//!
//! A beam also gives a bound, from the states that it dropped, and a proof if it dropped none.

use crate::solve::crew::Crew;
use crate::solve::graph::Graph;
use crate::solve::method::Method;
use crate::solve::pass::{Pass, Report, Run};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::urgency::Urgency;
use crate::solve::view::Direction;

/// The first beam proves small problems, and gives the ladder its target.
const FIRST_WIDTH: usize = if cfg!(test) { 1 } else { 64 };
/// A graph whose layers stay this narrow is solved sooner in one pass than by the ladder.
const DIRECT_WIDTH: usize = if cfg!(test) { 2 } else { 1 << 9 };
/// A direct try that lasts this many layers nearly always lasts to the end.
const SURE_DEPTH: usize = 100;
/// On a larger graph a beam costs more than a failed direct try, so that goes first.
const SMALL_GRAPH: usize = 1 << 12;
/// From one heat to the next, the width grows by this much and half of the styles drop out.
const WIDENING: usize = 4;
/// Luck matters about as much as style, so this many always stay.
const FEWEST_STYLES: usize = 4;
/// The work of the first pass for each task and rule, until one has been measured.
const GUESSED_WORK: usize = 40;
/// With no wider a gap, pruning by the target is worth more than comparing styles.
const SMALL_GAP: usize = 4;

#[derive(Clone, Copy)]
struct Style {
    direction: Direction,
    urgency: Urgency,
    /// The length of its last word.
    result: usize,
}

/// One of the two passes that come before the heats.
#[derive(Clone, Copy, PartialEq)]
enum Prelude {
    Beam,
    Direct,
}

pub struct Beams {
    /// The first is last.
    preludes: Vec<Prelude>,
    styles: Vec<Style>,
    next: usize,
    width: usize,
    run: Option<Run>,
    /// The work of the last beam, scaled to the width of the next.
    beam_work: usize,
}

impl Beams {
    pub fn new(graph: &Graph) -> Self {
        let mut preludes = vec![Prelude::Direct, Prelude::Beam];
        if graph.size() > SMALL_GRAPH {
            preludes.reverse();
        }
        let both =
            |urgency| Direction::BOTH.map(|direction| Style { direction, urgency, result: 0 });
        let styles = Urgency::ALL.into_iter().flat_map(both).collect();
        let beam_work = graph.size() * GUESSED_WORK;
        Self { preludes, styles, next: 0, width: FIRST_WIDTH, run: None, beam_work }
    }

    pub fn is_in_prelude(&self) -> bool {
        !self.preludes.is_empty()
    }

    /// Whether the direct try has come so far that its layers are unlikely to overflow now.
    pub fn is_about_to_prove(&self) -> bool {
        let is_deep = |run: &Run| run.depth() > SURE_DEPTH;
        self.preludes.last() == Some(&Prelude::Direct) && self.run.as_ref().is_some_and(is_deep)
    }

    /// What must be spent on the next pass, or the one under way, before it gives anything.
    pub fn expected_work(&self) -> usize {
        match self.preludes.last() {
            Some(Prelude::Direct) => 0,
            _ => self.beam_work.max(self.run.as_ref().map_or(0, Run::expected_work)),
        }
    }

    fn next_pass(&self, subject: &Subject, standing: &Standing) -> Pass {
        if let Some(&prelude) = self.preludes.last() {
            let pass = Pass::new(subject.view(Direction::Forward), standing.target());
            let exact = prelude == Prelude::Direct;
            return Pass { width: if exact { DIRECT_WIDTH } else { FIRST_WIDTH }, exact, ..pass };
        }
        // While styles are compared, each must reach the end to have a result.
        let pickups = standing.word.len();
        let comparing = self.styles.len() > FEWEST_STYLES && pickups - standing.bound > SMALL_GAP;
        let target = if comparing { pickups * 9 / 8 } else { standing.target() };
        let Style { direction, urgency, .. } = self.styles[self.next];
        Pass { urgency, width: self.width, ..Pass::new(subject.view(direction), target) }
    }

    fn record(&mut self, report: &Report) {
        let prelude = self.preludes.pop();
        if prelude != Some(Prelude::Direct) {
            self.beam_work = report.work;
        }
        if prelude.is_some() {
            return;
        }
        self.styles[self.next].result = report.word.as_ref().map_or(usize::MAX, Vec::len);
        self.next += 1;
        if self.next == self.styles.len() {
            self.styles.sort_by_key(|style| style.result);
            self.styles.truncate((self.next / 2).max(FEWEST_STYLES));
            (self.next, self.width) = (0, self.width * WIDENING);
            self.beam_work *= WIDENING;
        }
    }
}

impl Method for Beams {
    fn step(
        &mut self,
        subject: &Subject,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
    ) -> Option<usize> {
        let mut run =
            self.run.take().unwrap_or_else(|| Run::new(self.next_pass(subject, standing)));
        let work = run.advance(budget, crew);
        standing.learn_from(&run.report);
        if run.report.out_of_memory {
            return None;
        }
        if run.is_over {
            self.record(&run.report);
        } else {
            self.run = Some(run);
        }
        Some(work)
    }

    fn held(&self) -> usize {
        self.run.as_ref().map_or(0, Run::bytes)
    }
}
