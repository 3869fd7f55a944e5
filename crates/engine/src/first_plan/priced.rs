//! A first word that minds the prices, in time close to linear.
//!
//! It takes the color whose paintable tasks weigh most for its price. A color that is loaded is free,
//! and a piece follows its first color at once.

use std::collections::VecDeque;

use super::counted::log_sum;
use crate::alphabet::Alphabet;
use crate::graph::{Graph, Word};
use crate::model::CostModel;
use crate::pass::Style;

/// The colors compared for one pick-up. Those that have waited longest for a look come first.
const MOST_COMPARED: usize = 48;

/// The graph with one color chosen for each task that has a choice, so that its words are valid too.
pub fn with_fixed_colors(graph: &Graph, alphabet: &Alphabet, model: &dyn CostModel) -> Graph {
    let mut uses = vec![0u64; alphabet.len()];
    graph.color.iter().for_each(|&label| uses[label as usize] += 1);
    for label in alphabet.colors..alphabet.first_piece() {
        let tasks = uses[label];
        alphabet.sets[label - alphabet.colors]
            .iter()
            .for_each(|&color| uses[color as usize] += tasks);
    }
    let merit = |color: u32| uses[color as usize] as f64 / (model.way_in(color) as f64 + 1.0);
    let best = |a: u32, b: u32| if merit(b) > merit(a) { b } else { a };
    let favorite = (0..alphabet.colors as u32).fold(0, best);
    let mut color = graph.color.clone();
    for v in 0..graph.len() {
        let Some(set) = alphabet.set(color[v]) else { continue };
        let mut earlier =
            graph.before[v].iter().filter(|link| !link.is_step()).map(|link| color[link.task()]);
        let shared = earlier.find(|&other| alphabet.can_share(color[v], other));
        color[v] = shared.or(set.iter().copied().reduce(best)).unwrap_or(favorite);
    }
    Graph::with_colors_apart(color, graph.colors, graph.after.clone())
}

/// What waits for one color.
#[derive(Clone, Default)]
struct Pile {
    tasks: Vec<u32>,
    pieces: Vec<u32>,
    /// The logarithm of their weight.
    urgency: f32,
    is_listed: bool,
}

impl Pile {
    fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.pieces.is_empty()
    }
}

struct Greedy<'a> {
    graph: &'a Graph,
    alphabet: &'a Alphabet,
    heights: Vec<u32>,
    waiting: Vec<u32>,
    freed: Vec<u32>,
    piles: Vec<Pile>,
    /// Every color whose pile is not empty, and perhaps others.
    listed: VecDeque<u32>,
    /// What a machine with slots holds, the longest unused first.
    loaded: Vec<u32>,
    word: Word,
}

/// Every task of `graph` must have one color, or be a piece.
pub fn greedy(graph: &Graph, alphabet: &Alphabet, model: &dyn CostModel) -> Word {
    let waiting: Vec<u32> = (0..graph.len()).map(|v| graph.before[v].len() as u32).collect();
    let (capacity, loaded) = model.slots().unwrap_or((1, &[]));
    let mut state = Greedy {
        graph,
        alphabet,
        heights: graph.heights(),
        freed: (0..graph.len() as u32).filter(|&v| waiting[v as usize] == 0).collect(),
        waiting,
        piles: vec![Pile::default(); alphabet.colors],
        listed: VecDeque::new(),
        loaded: loaded.to_vec(),
        word: Word::new(),
    };
    state.pile_up_freed();
    while let Some(color) = state.choose(model) {
        state.pick_up(color, capacity);
        while let Some(&color) = state.word.last()
            && let Some(piece) = state.piles[color as usize].pieces.pop()
            && let letter = graph.color[piece as usize]
            && let Some(run) = alphabet.piece(letter)
        {
            state.word.push(letter);
            state.release(piece, true);
            state.pile_up_freed();
            state.pick_up(run[run.len() - 1], capacity);
        }
    }
    state.word
}

impl Greedy<'_> {
    fn choose(&mut self, model: &dyn CostModel) -> Option<u32> {
        let Self { piles, listed, .. } = self;
        let urgency = |color: &u32| piles[*color as usize].urgency;
        let free = self.loaded.iter().filter(|&&color| !piles[color as usize].is_empty());
        if let Some(&color) = free.max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
            return Some(color);
        }
        let (mut best, mut compared) = (None, 0);
        while compared < listed.len().min(MOST_COMPARED) {
            let color = listed.pop_front()?;
            let pile = &mut piles[color as usize];
            pile.is_listed = !pile.is_empty();
            if pile.is_listed {
                let price = model.change(self.word.last().copied(), color) as f32;
                let merit = pile.urgency - price.ln_1p();
                best = best.filter(|&(most, _)| most >= merit).or(Some((merit, color)));
                listed.push_back(color);
                compared += 1;
            }
        }
        best.map(|(_, color)| color)
    }

    fn pick_up(&mut self, color: u32, capacity: usize) {
        self.word.push(color);
        if capacity > 1 {
            self.loaded.retain(|&other| other != color);
            self.loaded.push(color);
            self.loaded.drain(..self.loaded.len().saturating_sub(capacity));
        }
        for task in std::mem::take(&mut self.piles[color as usize].tasks) {
            self.release(task, true);
        }
        self.pile_up_freed();
    }

    fn pile_up_freed(&mut self) {
        while let Some(task) = self.freed.pop() {
            let label = self.graph.color[task as usize];
            let color = self.alphabet.piece(label).map_or(label, |run| run[0]);
            let pile = &mut self.piles[color as usize];
            let urgency = Style::USUAL.slope * self.heights[task as usize] as f32;
            pile.urgency = if pile.is_empty() { urgency } else { log_sum(pile.urgency, urgency) };
            if color == label { &mut pile.tasks } else { &mut pile.pieces }.push(task);
            if !std::mem::replace(&mut pile.is_listed, true) {
                self.listed.push_back(color);
            }
            self.release(task, false);
        }
    }

    /// Lifts the steps from `task`, or its loose rules.
    fn release(&mut self, task: u32, steps: bool) {
        for link in self.graph.after[task as usize].iter().filter(|link| link.is_step() == steps) {
            self.waiting[link.task()] -= 1;
            if self.waiting[link.task()] == 0 {
                self.freed.push(link.task() as u32);
            }
        }
    }
}
