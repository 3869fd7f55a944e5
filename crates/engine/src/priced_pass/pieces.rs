//! Which of several pieces that are ready need be tried.
//!
//! **Claim.** Let pieces `p` and `q` have the same colors, both be ready, and rules lead from the
//! last task of `p` to that of `q`. Then `q` need not be tried.
//!
//! **Proof.** Take a word that does `q` now and `p` later, and let them change places. Its price
//! stays, `p` is only sooner, and all that waits for `q` also waited for `p`.
//!
//! Covering adds such rules wherever it can. This keeps one best plan but not every plan, so a pass
//! that builds a table may not use it.

use brushplan_core::Lists;

use super::painter::{RowPainter, has, insert};
use crate::alphabet::Alphabet;
use crate::graph::Graph;

/// Past this many pieces times tasks and rules, no piece is preferred to another.
const MOST_WORK: u64 = 1 << 24;

pub struct Pieces {
    /// The letters of the graph's pieces.
    pub letters: Vec<u32>,
    /// For each color, the letters of those that start with it.
    pub starting_with: Lists<u32>,
    /// For each of `letters`, the places of those that are tried instead if they are ready.
    preferred: Lists<u32>,
}

impl Pieces {
    pub fn new(graph: &Graph, alphabet: &Alphabet, painter: &RowPainter, prefer: bool) -> Self {
        let tasks: Vec<usize> =
            (0..graph.len()).filter(|&v| alphabet.is_piece(graph.color[v])).collect();
        let letters: Vec<u32> = tasks.iter().map(|&v| graph.color[v]).collect();
        let starts =
            letters.iter().filter_map(|&own| Some((alphabet.piece(own)?[0] as usize, own)));
        let starting_with = Lists::grouped(alphabet.colors, starts);

        let prefer = prefer && tasks.len() as u64 * graph.size() <= MOST_WORK;
        let reach = |&task: &usize| {
            let mut row = vec![0; painter.words];
            for v in task..graph.len() {
                if v == task || has(&row, v) {
                    graph.after[v].iter().for_each(|link| insert(&mut row, link.task()));
                }
            }
            row
        };
        let reach: Vec<Vec<u64>> = tasks.iter().filter(|_| prefer).map(reach).collect();
        let leads =
            |p: usize, q: usize| graph.after[tasks[q]].iter().all(|w| has(&reach[p], w.task()));
        let mut preferred = Lists::default();
        for q in 0..tasks.len() {
            let alike = (0..reach.len())
                .filter(|&p| alphabet.piece(letters[p]) == alphabet.piece(letters[q]));
            preferred
                .push(alike.filter(|&p| leads(p, q) && (p < q || !leads(q, p))).map(|p| p as u32));
        }
        Self { letters, starting_with, preferred }
    }

    /// Fills `worth_trying` with letters. `is_ready` is scratch space.
    #[inline(always)]
    pub fn choose(
        &self,
        painter: &RowPainter,
        row: &[u64],
        is_ready: &mut Vec<bool>,
        worth_trying: &mut Vec<u32>,
    ) {
        is_ready.clear();
        is_ready.extend(self.letters.iter().map(|&letter| painter.is_ready(row, letter)));
        worth_trying.clear();
        for (place, &letter) in self.letters.iter().enumerate() {
            if is_ready[place] && !self.preferred[place].iter().any(|&p| is_ready[p as usize]) {
                worth_trying.push(letter);
            }
        }
    }
}
