//! The whole search for words, as one method, on the table with every detour allowed.
//!
//! **Claim.** Its bound holds for orders too.
//!
//! **Proof.** An order's steps are a word, and no change costs more when detours are allowed.
//!
//! With detours, leaving a pick-up out never raises a price, as that search needs. Its words are
//! good guesses too: where colors have many tasks, one can often be held back for each detour.

use std::sync::Arc;

use super::colors::choose_colors;
use super::holding_back::order_along;
use super::problem::Sequencing;
use super::swaps::claim_to_prove;
use crate::costs::{ChangePrices, CheapestChanges, SingleTool, table_bytes};
use crate::graph::Word;
use crate::instance::Part;
use crate::lineup;
use crate::method::{Claim, Method, Precedence, Situation, Turn};
use crate::price::Price;
use crate::random::Random;
use crate::resources::{Ended, Resources};
use crate::search::Solver;

/// The tries at holding tasks back for each new word, and for the last.
const TRIES: usize = 2;
const LAST_TRIES: usize = 64;
/// The most work of one try.
const WORK_OF_TRY: u64 = 1 << 25;

pub struct Detours {
    ways: Option<CheapestChanges>,
    /// Detours through the colors below this are in `ways`.
    allowed: usize,
    solver: Option<Solver>,
    /// The problem's letter for each of the solver's.
    letters: Vec<u32>,
    /// What the changes inside pieces cost beyond their price with detours.
    surcharge: Price,
    /// The cost of the last word, that word with its detours, and the tries left for it.
    word: (Price, Word, usize),
    is_over: bool,
    bound: Price,
    random: Random,
}

impl Detours {
    pub fn new() -> Self {
        Self {
            ways: None,
            allowed: 0,
            solver: None,
            letters: Vec::new(),
            surcharge: 0,
            word: (Price::MAX, Word::new(), 0),
            is_over: false,
            bound: 0,
            random: Random::new(0),
        }
    }

    fn begin(&mut self, problem: &Sequencing, table: ChangePrices, resources: Resources) {
        let (scale, alphabet) = (problem.changes.scale, &problem.alphabet);
        let runs = problem.items.color.iter().filter_map(|&letter| alphabet.piece(letter));
        let inside: Price =
            runs.flat_map(|run| run.windows(2)).map(|pair| table.of(pair[0], pair[1])).sum();
        self.surcharge = scale.units(problem.inside) - scale.units(inside);
        let free = vec![0; problem.colors()];
        let ends = [table.as_first(problem.changes.loaded, scale.step()), free.clone()];
        let model =
            SingleTool::new(free, table, ends, alphabet.has_pieces(), problem.has_strict_rules);
        let Part { instance, letters } = problem.as_words(Arc::new(model));
        self.letters = letters;
        let first = instance.first();
        self.solver = Some(Solver::new(Arc::new(instance), first, lineup::for_cost, resources));
    }
}

/// `word` with the steps of each cheapest way.
fn with_detours(problem: &Sequencing, ways: &CheapestChanges, word: &[u32]) -> Word {
    let (mut longer, mut in_hand) = (Word::new(), problem.changes.loaded);
    for &letter in word {
        let is_color = !problem.alphabet.is_piece(letter);
        if let Some(from) =
            in_hand.filter(|&from| is_color && !(longer.is_empty() && from == letter))
        {
            ways.between(from, letter, &mut |other| longer.push(other));
        }
        longer.push(letter);
        in_hand = is_color.then_some(letter);
    }
    longer
}

impl Method<Sequencing> for Detours {
    fn step(&mut self, turn: Turn<Sequencing>) -> Result<u64, Ended> {
        let Turn { instance: problem, best, resources, .. } = turn;
        let colors = problem.colors();
        let resources = resources.without(table_bytes(colors) + problem.tasks.bytes() * 2)?;
        let ways = self.ways.get_or_insert_with(|| {
            let penalty = problem.penalty();
            let cells = problem.changes.prices.cells().iter();
            CheapestChanges::new(colors, cells.map(|&price| price.min(penalty)).collect())
        });
        if self.allowed < colors {
            self.allowed += 1;
            return Ok(ways.allow(self.allowed as u32 - 1));
        }
        let mut work = problem.tasks.size() * 16;
        if self.word.2 > 0 {
            self.word.2 -= 1;
            let (mut order, work) =
                order_along(problem, &self.word.1, &mut self.random, WORK_OF_TRY);
            problem.offer(best, order.clone());
            let work = work + choose_colors(problem, &mut order);
            problem.offer(best, order);
            return Ok(work);
        }
        match &mut self.solver {
            None => {
                let table = ways.prices();
                self.begin(problem, table, resources);
            }
            Some(solver) if self.is_over && solver.met_memory_limit() => {
                return Err(Ended::OutOfMemory);
            }
            Some(_) if self.is_over => return Err(Ended::NothingLeft),
            Some(solver) => work += solver.round(resources),
        }
        let (Some(solver), Some(ways)) = (&self.solver, &self.ways) else { return Ok(work) };
        let found = solver.best();
        self.bound = (found.bound + self.surcharge).min(problem.ceiling);
        best.raise_bound(self.bound);
        best.fewest_steps = best.fewest_steps.max(found.fewest_steps);
        self.is_over = !solver.is_open();
        if found.cost < self.word.0 || self.is_over {
            let tries = if self.is_over { LAST_TRIES } else { TRIES };
            let word = Word::from_iter(found.word.iter().map(|&own| self.letters[own as usize]));
            self.word = (found.cost, with_detours(problem, ways, &word), tries);
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        let table = self.ways.as_ref().map_or(0, CheapestChanges::bytes);
        table + self.solver.as_ref().map_or(0, Solver::bytes)
    }

    fn claim(&self, now: &Situation) -> Claim {
        Claim {
            least_weight: 0.1,
            precedence: Precedence::Joins,
            ..claim_to_prove(self.bound, now)
        }
    }
}
