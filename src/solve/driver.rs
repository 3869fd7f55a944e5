//! Runs rounds on the pieces of a problem until all are proved or a limit is reached.

use super::crew::Crew;
use super::graph::{Graph, Word};
use super::lists::Lists;
use super::options::{Options, Progress};
use super::search::Search;
use super::split::{Piece, Split};
use super::standing::Standing;

/// A running piece counts as holding at least this much, since it may soon want to.
const PIECE_BYTES: usize = 1 << 20;

pub struct Driver<'a> {
    options: &'a Options,
    split: Split<'a>,
    /// Each piece's pick-ups in the first word, which are a plan for it.
    first_words: Lists<u32>,
    /// The pieces from this one on have not been looked at.
    begun: usize,
    running: Vec<Running>,
    /// The pieces whose search has ended with a shorter word.
    improved: Vec<(usize, Word)>,
    /// Sums over the pieces. One that is not begun has a bound of one for each color.
    total: Progress,
    reported: Progress,
}

struct Running {
    number: usize,
    search: Search,
    /// Its colors' numbers in the whole.
    colors: Vec<u32>,
}

impl Running {
    fn held(&self) -> usize {
        self.search.held().max(PIECE_BYTES)
    }
}

impl<'a> Driver<'a> {
    pub fn new(graph: &'a Graph, first: &Standing, options: &'a Options) -> Self {
        let split = Split::new(graph);
        let pickups = first.word.iter().map(|&color| (split.piece_of(color), color));
        Self {
            options,
            first_words: Lists::grouped(split.len(), pickups),
            split,
            begun: 0,
            running: Vec::new(),
            improved: Vec::new(),
            total: Progress { lower_bound: graph.colors, ..first.progress() },
            reported: first.progress(),
        }
    }

    /// The best standing of the whole.
    pub fn run(mut self, crew: Crew) -> Standing {
        self.begin_pieces(crew);
        if !self.running.is_empty() && !crew.is_stopped() {
            crew.with_threads(self.options.threads, |crew| {
                while !self.running.is_empty() && !crew.is_stopped() {
                    self.take_turns(crew);
                    self.begin_pieces(crew);
                }
            });
        }
        std::mem::take(&mut self.running).into_iter().for_each(|piece| self.retire(piece));
        self.improved.sort_unstable();
        let (mut word, mut improved) = (Word::new(), self.improved.iter().peekable());
        for number in 0..self.split.len() {
            let shorter = improved.next_if(|piece| piece.0 == number);
            word.extend(shorter.map_or(&self.first_words[number], |piece| &piece.1));
        }
        let mut standing = Standing { word, bound: self.reported.lower_bound };
        if self.begun < self.split.len() {
            standing.drop_idle_pickups(self.split.graph);
        }
        standing
    }

    /// Opens more pieces for as long as that leaves those that run room to grow.
    fn begin_pieces(&mut self, crew: Crew) {
        let mut held = self.held();
        while self.begun < self.split.len() && held <= crew.memory / 4 && !crew.is_stopped() {
            let (number, first) = (self.begun, &self.first_words[self.begun]);
            self.begun += 1;
            if first.len() == 1 {
                continue;
            }
            let Piece { graph, colors } = self.split.piece(number);
            let own = |color: &u32| colors.partition_point(|other| other < color) as u32;
            let mut standing =
                Standing { word: first.iter().map(own).collect(), bound: colors.len() };
            let before = standing.progress();
            if self.split.len() == 1 {
                standing.bound = self.reported.lower_bound;
            } else {
                standing.drop_idle_pickups(&graph);
                standing.learn_all([Standing::first(&graph)]);
            }
            let search = Search::new(graph, standing, crew.with_memory(crew.memory - held));
            self.note(before, search.standing.progress());
            held += self.keep_if_open(Running { number, search, colors });
        }
    }

    fn take_turns(&mut self, crew: Crew) {
        let mut held = self.held();
        for mut piece in std::mem::take(&mut self.running) {
            let before = piece.search.standing.progress();
            held -= piece.held();
            if !crew.is_stopped() {
                piece.search.round(crew.with_memory(crew.memory.saturating_sub(held)));
            }
            self.note(before, piece.search.standing.progress());
            held += self.keep_if_open(piece);
        }
    }

    fn held(&self) -> usize {
        self.running.iter().map(|piece| piece.held()).sum()
    }

    /// Returns the bytes that the piece goes on holding.
    fn keep_if_open(&mut self, piece: Running) -> usize {
        if piece.search.is_open() {
            return self.running.push_mut(piece).held();
        }
        self.retire(piece);
        0
    }

    fn retire(&mut self, Running { number, search, colors }: Running) {
        let word = search.standing.word;
        if word.len() < self.first_words[number].len() {
            self.improved.push((number, word.iter().map(|&own| colors[own as usize]).collect()));
        }
    }

    /// Counts a piece's gains, and tells the caller if they improve the whole.
    fn note(&mut self, before: Progress, after: Progress) {
        self.total.pickups -= before.pickups - after.pickups;
        self.total.lower_bound += after.lower_bound - before.lower_bound;
        let lower_bound = self.total.lower_bound.max(self.reported.lower_bound);
        let best = Progress { lower_bound, ..self.total };
        if std::mem::replace(&mut self.reported, best) != best {
            self.options.report(best);
        }
    }
}
