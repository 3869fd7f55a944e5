//! Beam passes over the whole graph, ever wider, in the directions and rankings that have done best.
//!
//! A beam also gives a bound, from the states that it dropped, and a proof if it dropped none.

use crate::solve::crew::Crew;
use crate::solve::pass::Pass;
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::urgency::Urgency;
use crate::solve::view::Direction;

const FIRST_WIDTH: usize = 64;
/// From one heat to the next, the width grows by this much and half of the styles drop out.
const WIDENING: usize = 4;
/// Luck matters about as much as style, so this many always stay.
const FEWEST_STYLES: usize = 4;
/// The work of the first pass for each task and rule, until one has been measured.
const GUESSED_WORK: usize = 150;

#[derive(Clone, Copy)]
struct Style {
    direction: Direction,
    urgency: Urgency,
    /// The length of its last word.
    result: usize,
}

pub struct Beams {
    styles: Vec<Style>,
    next: usize,
    width: usize,
    /// The work expected of the next pass.
    pub next_work: usize,
}

impl Beams {
    pub fn new(subject: &Subject) -> Self {
        let both =
            |urgency| Direction::BOTH.map(|direction| Style { direction, urgency, result: 0 });
        let styles = Urgency::ALL.into_iter().flat_map(both).collect();
        Self { styles, next: 0, width: FIRST_WIDTH, next_work: subject.graph.size() * GUESSED_WORK }
    }

    /// Runs one pass. Returns its work, or `None` if it has no room for more.
    pub fn step(
        &mut self,
        subject: &Subject,
        standing: &mut Standing,
        crew: Crew,
    ) -> Option<usize> {
        // While styles are compared, each must reach the end to have a result.
        let comparing = self.styles.len() > FEWEST_STYLES && self.next_is_a_comparison(standing);
        let target = if comparing { standing.word.len() * 9 / 8 } else { standing.target() };
        let style = &mut self.styles[self.next];
        let view = subject.view(style.direction);
        let report =
            Pass { urgency: style.urgency, width: self.width, ..Pass::new(view, target) }.run(crew);
        standing.learn_from(&report);
        style.result = report.word.as_ref().map_or(usize::MAX, Vec::len);

        self.next += 1;
        self.next_work = report.work;
        if self.next == self.styles.len() {
            self.styles.sort_by_key(|style| style.result);
            self.styles.truncate((self.next / 2).max(FEWEST_STYLES));
            (self.next, self.width) = (0, self.width * WIDENING);
            self.next_work *= WIDENING;
        }
        (!report.out_of_memory).then_some(report.work)
    }

    /// With so small a gap, pruning by the target is worth more than a comparison.
    fn next_is_a_comparison(&self, standing: &Standing) -> bool {
        standing.word.len() - standing.bound > 4
    }
}
