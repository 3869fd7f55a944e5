//! Runs rounds on the pieces of a problem until all are proved or a limit is reached.

use super::crew::Crew;
use super::graph::Graph;
use super::options::{Options, Progress};
use super::search::Search;
use super::split::{Piece, split};
use super::standing::Standing;

pub struct Driver<'a> {
    options: &'a Options,
    /// Each piece, with its colors' numbers in the whole.
    pieces: Vec<(Search, Vec<u32>)>,
    /// The pieces still worth a round.
    open: Vec<usize>,
    progress: Progress,
    reported: Progress,
}

impl<'a> Driver<'a> {
    pub fn new(graph: &Graph, first: &Standing, options: &'a Options, memory: usize) -> Self {
        let search = |Piece { graph: piece, colors }| {
            let is_whole = piece.len() == graph.len();
            let standing = if is_whole { first.clone() } else { Standing::first(&piece) };
            (Search::new(piece, standing, memory), colors)
        };
        let pieces: Vec<_> = split(graph.by_height()).into_iter().map(search).collect();
        let standings = || pieces.iter().map(|(search, _)| &search.standing);
        let progress = Progress {
            pickups: standings().map(|standing| standing.word.len()).sum(),
            lower_bound: standings().map(|standing| standing.bound).sum(),
        };
        let reported = Progress { pickups: first.word.len(), lower_bound: first.bound };
        let open = (0..pieces.len()).filter(|&piece| pieces[piece].0.is_open()).collect();
        Self { options, pieces, open, progress, reported }
    }

    /// The best standing of the whole, and whether there was nothing left to try.
    pub fn run(mut self, crew: Crew) -> (Standing, bool) {
        self.rounds(crew, |search| !search.wants_threads());
        if !self.open.is_empty() && !crew.is_stopped() {
            let pool =
                || rayon::ThreadPoolBuilder::new().num_threads(self.options.threads).build().ok();
            match (self.options.threads != 1).then(pool).flatten() {
                Some(pool) => {
                    pool.install(|| self.rounds(Crew { parallel: true, ..crew }, |_| true))
                }
                None => self.rounds(crew, |_| true),
            }
        }
        let words = self.pieces.iter().flat_map(|(search, colors)| {
            search.standing.word.iter().map(|&color| colors[color as usize])
        });
        (Standing { word: words.collect(), bound: self.progress.lower_bound }, self.open.is_empty())
    }

    /// Takes the pieces in turn for as long as some piece is `wanted`.
    fn rounds(&mut self, crew: Crew, wanted: impl Fn(&Search) -> bool) {
        while self.open.iter().any(|&piece| wanted(&self.pieces[piece].0)) && !crew.is_stopped() {
            let mut held: usize = self.open.iter().map(|&piece| self.pieces[piece].0.held()).sum();
            for turn in 0..self.open.len() {
                let search = &mut self.pieces[self.open[turn]].0;
                if wanted(search) && !crew.is_stopped() {
                    let (pickups, bound) = (search.standing.word.len(), search.standing.bound);
                    held -= search.held();
                    search.round(crew.with_memory(crew.memory.saturating_sub(held)));
                    held += search.held();
                    self.progress.pickups -= pickups - search.standing.word.len();
                    self.progress.lower_bound += search.standing.bound;
                    self.progress.lower_bound -= bound;
                    self.report();
                }
            }
            self.open.retain(|&piece| self.pieces[piece].0.is_open());
        }
    }

    fn report(&mut self) {
        let best = Progress {
            pickups: self.progress.pickups.min(self.reported.pickups),
            lower_bound: self.progress.lower_bound.max(self.reported.lower_bound),
        };
        if std::mem::replace(&mut self.reported, best) != best {
            self.options.report(best);
        }
    }
}
