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

/// The work of the *opening*, in which beams go alone and start no threads. It proves small problems.
const OPENING: usize = SHORTEST_ROUND / 4;

pub struct Search {
    subject: Subject,
    pub standing: Standing,
    /// Absent if the opening ends in a proof.
    portfolio: Option<Box<Portfolio>>,
}

impl Search {
    /// Plays the opening.
    pub fn new(graph: Graph, mut standing: Standing, crew: Crew) -> Self {
        let crew = crew.with_memory(crew.memory.saturating_sub(graph.bytes()));
        let subject = Subject::new(graph, crew.memory / 8);
        let mut beams = Portfolio::beams(&subject, crew);
        if subject.graph.size() * 64 <= OPENING {
            beams.credit(OPENING);
            standing.learn_all(beams.spend(&subject, &standing, crew.with_memory(crew.memory / 8)));
        }
        let portfolio = || Box::new(Portfolio::new(&subject, &standing, beams));
        Self { portfolio: (!standing.is_proved()).then(portfolio), subject, standing }
    }

    /// Whether a round can still achieve anything.
    pub fn is_open(&self) -> bool {
        !self.standing.is_proved() && self.portfolio.as_deref().is_some_and(Portfolio::is_open)
    }

    /// Bytes kept between rounds.
    pub fn held(&self) -> usize {
        self.subject.graph.bytes() + self.portfolio.as_deref().map_or(0, Portfolio::held)
    }

    pub fn round(&mut self, crew: Crew) {
        let Self { subject, standing, portfolio: Some(portfolio) } = self else { return };
        let crew = crew.with_memory(crew.memory.saturating_sub(subject.graph.bytes()));
        portfolio.credit(subject, standing, crew);
        let settled = CancelToken::new();
        let found = portfolio.spend(subject, standing, Crew { settled: Some(&settled), ..crew });
        found.iter().flatten().for_each(|found| standing.learn(None, found.bound));
        // A proof promises the same plan every time. If a limit cut the round short, a method heard
        // earlier might have found another optimal word, so only the first may end the search.
        let was_cut_short = crew.is_stopped();
        for (turn, found) in found.into_iter().enumerate() {
            let may_win =
                |found: &Standing| found.word.len() > standing.bound || turn == 0 || !was_cut_short;
            standing.learn_all(found.filter(may_win));
        }
    }
}
