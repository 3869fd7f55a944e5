//! Sweeps along the word, and solves one stretch after another again.
//!
//! A new stretch that is only as short is taken too: it shifts what its neighbours have to do, and
//! most gains come after many such moves.

use super::sweep::Sweep;
use crate::solve::crew::Crew;
use crate::solve::graph::Graph;
use crate::solve::method::Method;
use crate::solve::pass::{Pass, Report};
use crate::solve::standing::Standing;
use crate::solve::subject::Subject;
use crate::solve::urgency::Urgency;
use crate::solve::view::{Direction, View};

/// The usual length of a stretch and the width of its beam. Sweeps take turns among these.
const SIZES: [(usize, usize); 4] = [(20, 64), (28, 128), (16, 64), (56, 256)];

pub struct Repair {
    sweep: Option<Sweep>,
    sweeps: usize,
    /// The last sweep in which any stretch had the memory that it needed.
    last_with_room: usize,
    random: fastrand::Rng,
    held: usize,
}

impl Repair {
    pub fn new(graph: &Graph, pickups: usize) -> Self {
        Self {
            sweep: None,
            sweeps: 0,
            last_with_room: 0,
            random: fastrand::Rng::with_seed(0),
            held: Sweep::bytes(graph, pickups),
        }
    }

    /// Slides on to the next stretch and solves it. Returns the work done.
    fn mend(&mut self, graph: &Graph, sweep: &mut Sweep, crew: Crew) -> usize {
        let (length, width) = SIZES[self.sweeps % SIZES.len()];
        let more = self.random.usize(length / 4..=length * 3 / 4);
        sweep.slide(graph, more, self.random.usize(length * 3 / 4..=length * 5 / 4));

        let mut part = graph.part(&sweep.left);
        let Some(crew) = crew.without(part.bytes() + View::bytes(&part)) else {
            return part.size();
        };
        let colors = part.renumber_colors();
        let view = View::new(&part, Direction::BOTH[self.random.usize(..2)], crew.memory);
        let urgency = Urgency { slope: 0.1 + 0.5 * self.random.f32(), tier_weight: 0.0 };
        let Report { word, work, out_of_memory, .. } =
            Pass { urgency, width, ..Pass::new(&view, sweep.stretch.len()) }.run(crew);
        if let Some(word) = word {
            sweep.stretch = word.into_iter().map(|color| colors[color as usize]).collect();
        }
        if !out_of_memory {
            self.last_with_room = self.sweeps;
        }
        view.work + work + 500
    }
}

impl Method for Repair {
    fn step(
        &mut self,
        Subject { graph, .. }: &Subject,
        standing: &mut Standing,
        budget: usize,
        crew: Crew,
    ) -> Option<usize> {
        let crew = crew.without(self.held)?;
        let mut work = 0;
        let mut sweep = match self.sweep.take().filter(|own| own.len() <= standing.word.len()) {
            Some(sweep) if !sweep.is_over() => sweep,
            last => {
                work += graph.size() * 3;
                Sweep::new(graph, last.map_or_else(|| standing.word.clone(), |own| own.word()))
            }
        };
        while !sweep.is_over() && work <= budget && !crew.is_stopped() {
            work += self.mend(graph, &mut sweep, crew);
        }
        standing.learn(Some(&sweep.word()), 0);
        self.sweeps += usize::from(self.sweep.insert(sweep).is_over());
        (self.sweeps <= self.last_with_room + SIZES.len()).then_some(work)
    }

    fn held(&self) -> usize {
        self.held
    }
}
