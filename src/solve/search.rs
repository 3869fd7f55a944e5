//! The search on one graph.
//!
//! Its methods run side by side in *rounds*. Each starts from the standing at the round's start, stops by
//! counted work and not by the clock, and is heard in a fixed order at its end. So the search takes
//! the same course at any speed and on any number of threads.

use super::crew::Crew;
use super::graph::Graph;
use super::options::CancelToken;
use super::portfolio::{Portfolio, SHORTEST_ROUND};
use super::standing::Standing;
use super::subject::Subject;

/// The work of the opening, in which beams go alone and start no threads. It proves small problems.
const OPENING: usize = SHORTEST_ROUND / 4;

pub struct Search {
    subject: Subject,
    pub standing: Standing,
    /// Present from the opening until the proof.
    portfolio: Option<Box<Portfolio>>,
}

impl Search {
    pub fn new(graph: Graph, standing: Standing, memory: usize) -> Self {
        Self { subject: Subject::new(graph, memory / 8), standing, portfolio: None }
    }

    /// Whether a round can still achieve anything.
    pub fn is_open(&self) -> bool {
        !self.standing.is_proved() && self.portfolio.as_deref().is_none_or(Portfolio::is_open)
    }

    /// Whether the next round is long enough to be worth threads.
    pub fn wants_threads(&self) -> bool {
        self.portfolio.is_some()
    }

    /// Bytes kept between rounds.
    pub fn held(&self) -> usize {
        self.portfolio.as_deref().map_or(0, Portfolio::held)
    }

    pub fn round(&mut self, crew: Crew) {
        let Self { subject, standing, portfolio } = self;
        let Some(portfolio) = portfolio else { return self.open(crew) };
        portfolio.credit(subject, standing, crew);
        let settled = CancelToken::new();
        let [ladder, others @ ..] =
            portfolio.spend(subject, standing, Crew { settled: Some(&settled), ..crew });
        standing.learn_all(ladder);
        let unrivalled = standing.word.len();
        standing.learn_all(others.into_iter().flatten());
        // A limit may have cut off a method that is heard earlier, and its equally short word.
        // A proof promises the same plan every time, so this one stays a pick-up short of it.
        if standing.word.len() < unrivalled && crew.is_stopped() {
            standing.bound = standing.bound.min(standing.target());
        }
        self.portfolio.take_if(|_| standing.is_proved());
    }

    fn open(&mut self, crew: Crew) {
        let Self { subject, standing, .. } = self;
        let mut beams = Portfolio::beams(subject, crew);
        if subject.graph.size() * 64 <= OPENING {
            beams.credit(OPENING);
            standing.learn_all(beams.spend(subject, standing, crew.with_memory(crew.memory / 8)));
        }
        if !standing.is_proved() {
            self.portfolio = Some(Box::new(Portfolio::new(subject, standing, beams)));
        }
    }
}
