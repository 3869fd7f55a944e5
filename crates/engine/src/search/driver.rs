//! Gives the [components](crate::split) of an instance their rounds in turn, and adds up
//! what they find.

use std::sync::{Arc, Mutex};

use brushplan_core::{Lists, Progress};

use super::rounds::{Lineup, Search};
use crate::best::Best;
use crate::certificate::{Notes, Portion, Reason, Term};
use crate::graph::Word;
use crate::instance::Instance;
use crate::price::Price;
use crate::resources::Resources;
use crate::split::Split;

/// A running component counts as holding at least this much, since it may soon want to.
const COMPONENT_BYTES: usize = 1 << 20;

pub struct Driver {
    instance: Arc<Instance>,
    first: Best,
    lineup: Lineup,
    split: Split,
    /// Each component's letters in the first word, which are a plan for it.
    first_words: Lists<u32>,
    /// What each component has added to `total`.
    scores: Vec<Score>,
    total: Score,
    /// The components from this one on have not been looked at.
    begun: usize,
    /// The searches that are open, each with its component's number.
    running: Vec<(usize, Search)>,
    /// The components whose search has ended with another word than their first.
    improved: Vec<(usize, Word)>,
    /// The notes of each component that has begun, if they are kept.
    notes: Vec<(usize, Notes)>,
    pub met_memory_limit: bool,
}

/// What adds up over components.
#[derive(Clone, Copy, Default)]
struct Score {
    steps: usize,
    fewest_steps: usize,
    bound: Price,
}

impl Driver {
    pub fn new(instance: Arc<Instance>, first: Best, lineup: Lineup, resources: Resources) -> Self {
        let split = Split::new(&instance);
        let letters = first.word.iter().map(|&letter| (split.component_of(letter), letter));
        let first_words = Lists::grouped(split.len(), letters);
        let mut driver = Self {
            scores: vec![Score::default(); split.len()],
            total: Score::default(),
            begun: 0,
            running: Vec::new(),
            improved: Vec::new(),
            notes: Vec::new(),
            met_memory_limit: false,
            instance,
            first,
            lineup,
            split,
            first_words,
        };
        if driver.split.len() == 1 {
            driver.set_score(0, Score { steps: driver.first.steps, ..Score::default() });
        } else {
            driver.score_by_colors();
        }
        driver.begin_components(resources);
        driver
    }

    /// Until a component is begun, its bound is one pick-up for each color that a task needs.
    fn score_by_colors(&mut self) {
        let instance = Arc::clone(&self.instance);
        let mut is_needed = vec![false; instance.alphabet.len()];
        instance.graph.color.iter().for_each(|&label| is_needed[label as usize] = true);
        let mut scores = vec![Score::default(); self.split.len()];
        for color in (0..instance.alphabet.colors as u32).filter(|&c| is_needed[c as usize]) {
            let score = &mut scores[self.split.component_of(color)];
            score.fewest_steps += 1;
            score.bound += instance.way_in(color);
        }
        for (number, score) in scores.into_iter().enumerate() {
            let steps = instance.alphabet.pickups(&self.first_words[number]).len();
            self.set_score(number, Score { steps, ..score });
        }
    }

    pub fn is_open(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.running.iter().map(|(_, search)| bytes_of(search)).sum()
    }

    /// The steps of the best plan, and the bound on them.
    pub fn progress(&self) -> Progress {
        let lower_bound = self.total.fewest_steps.max(self.first.fewest_steps);
        Progress::new(self.total.steps, lower_bound)
    }

    /// Gives each running component a round. Returns the work that they were given.
    pub fn round(&mut self, resources: Resources) -> u64 {
        let (mut held, mut work) = (self.bytes(), 0);
        for (number, mut search) in std::mem::take(&mut self.running) {
            held -= bytes_of(&search);
            if !resources.is_stopped() {
                work += search.round(resources.less(held));
            }
            held += self.keep_if_open(number, search);
        }
        self.begin_components(resources);
        work
    }

    /// The best word and bounds for the whole instance.
    pub fn best(&self) -> Best {
        let running = self
            .running
            .iter()
            .map(|(number, own)| (*number, own.part.word_in_whole(&own.best.word)));
        let mut changed: Vec<_> = running.chain(self.improved.iter().cloned()).collect();
        changed.sort_unstable();
        let (mut word, mut changed) = (Word::new(), changed.iter().peekable());
        for number in 0..self.split.len() {
            let own = changed.next_if(|component| component.0 == number);
            word.extend(own.map_or(&self.first_words[number], |component| &component.1));
        }
        let mut best = Best { fewest_steps: self.progress().lower_bound, ..self.first.clone() };
        best.raise_bound(self.total.bound);
        self.instance.offer(&mut best, &word);
        best
    }

    /// Adds the components' bounds to the instance's notes, and gives those.
    pub fn close_notes(&self) -> &Notes {
        let whole = &self.instance.notes;
        if self.split.len() > 1 {
            let term = |(number, notes): &(usize, Notes)| Term {
                portion: Portion::Component(self.split.tasks(*number).to_vec()),
                weight: 1,
                notes: notes.clone(),
            };
            let terms = || Arc::new(Mutex::new(self.notes.iter().map(term).collect()));
            whole.add(self.total.bound, || Reason::Sum { whole: 1, terms: terms() });
        } else if let Some((_, own)) = self.notes.first() {
            whole.add(own.best().0, || Reason::ByHeight(own.clone()));
        }
        whole
    }

    /// Opens more components for as long as that leaves those that run room to grow.
    fn begin_components(&mut self, resources: Resources) {
        let mut held = self.bytes();
        while self.begun < self.split.len()
            && held <= resources.memory / 4
            && !resources.is_stopped()
        {
            let number = self.begun;
            self.begun += 1;
            // With each color once, the first word meets the bound.
            if self.first_words[number].len() > self.scores[number].fewest_steps {
                let search = self.begin(number, resources.less(held));
                if self.instance.notes.are_kept() {
                    self.notes.push((number, search.part.instance.notes.clone()));
                }
                held += self.keep_if_open(number, search);
            }
        }
    }

    fn begin(&self, number: usize, resources: Resources) -> Search {
        let part = self.split.component(&self.instance, number, resources.memory / 8);
        let best = if self.split.len() == 1 {
            self.first.clone()
        } else {
            let mut best = part.instance.first();
            part.instance.offer(&mut best, &part.word_from_whole(&self.first_words[number]));
            best
        };
        Search::new(part, best, self.lineup, resources)
    }

    /// Counts what a component has found. Returns the bytes that it goes on holding.
    fn keep_if_open(&mut self, number: usize, search: Search) -> usize {
        let (instance, best) = (&search.part.instance, &search.best);
        let fewest_steps = instance.fewest_steps(best);
        self.set_score(
            number,
            Score { steps: best.steps, fewest_steps, bound: best.bound * instance.unit },
        );
        if search.is_open() {
            return bytes_of(&self.running.push_mut((number, search)).1);
        }
        self.met_memory_limit |= search.met_memory_limit();
        let word = search.part.word_in_whole(&best.word);
        if word != self.first_words[number] {
            self.improved.push((number, word));
        }
        0
    }

    fn set_score(&mut self, number: usize, new: Score) {
        let old = std::mem::replace(&mut self.scores[number], new);
        self.total.steps = self.total.steps + new.steps - old.steps;
        self.total.fewest_steps = self.total.fewest_steps + new.fewest_steps - old.fewest_steps;
        self.total.bound += new.bound - old.bound;
    }
}

fn bytes_of(search: &Search) -> usize {
    search.bytes().max(COMPONENT_BYTES)
}
