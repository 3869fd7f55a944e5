//! What a pass works out once about its graph, and how it makes the children of a state.

use std::sync::Arc;

use super::moves::{Choices, Move, Moves};
use super::painter::{RowPainter, insert};
use super::pieces::Pieces;
use super::ranking::Ranking;
use super::store::StateTable;
use crate::alphabet::Alphabet;
use crate::graph::Word;
use crate::model::CostModel;
use crate::pass::Pass;
use crate::price::{Price, Scale, UNREACHABLE};
use crate::resources::Resources;
use crate::simd::ones;
use crate::tally::{Shares, Tally};
use crate::view::{Direction, View};

/// With many slots a state has thousands of children, so even one block must heed the limits.
const WORK_BETWEEN_LOOKS: u64 = 1 << 16;

/// A state: the move that led to it from one that was kept. Its row is stored apart.
#[derive(Clone, Copy)]
pub struct State<Mode> {
    pub price: Price,
    /// No word through it is cheaper.
    pub bound: Price,
    pub arrival: Arrival<Mode>,
    /// Lower is more promising.
    pub rank: f32,
}

/// The move that led to a state.
#[derive(Clone, Copy)]
pub struct Arrival<Mode> {
    pub mode: Mode,
    pub parent: u32,
    pub letter: u32,
    pub shares: bool,
}

/// States with their rows. A row has the words of the graph, and then those of the table's relaxation.
pub struct Batch<Mode> {
    pub states: Vec<State<Mode>>,
    pub rows: Vec<u64>,
}

impl<Mode> Default for Batch<Mode> {
    fn default() -> Self {
        Self { states: Vec::new(), rows: Vec::new() }
    }
}

impl<Mode> Batch<Mode> {
    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<State<Mode>>() + self.rows.capacity() * size_of::<u64>()
    }
}

/// The children of some states.
pub struct Expansion<Mode> {
    pub children: Batch<Mode>,
    /// The cheapest child that has painted everything. Its bound is its word's price.
    pub finished: Option<State<Mode>>,
    /// Each of the states has a child that costs no more than this.
    pub children_by: Price,
    /// The least bound of a state that had too many moves to list.
    pub least_skipped: Price,
    pub work: u64,
}

pub struct Expander<M: Moves> {
    pub view: Arc<View>,
    pub model: M,
    pub painter: RowPainter,
    /// The table that prunes the pass, and the painter of its relaxation.
    pub filter: Option<(Arc<StateTable<M::Mode>>, RowPainter)>,
    pub ranking: Ranking,
    /// The words of a whole row.
    pub stride: usize,
    alphabet: Alphabet,
    shares: Shares,
    pieces: Pieces,
    /// The colors that can paint some task.
    colors: Vec<u32>,
    /// For each color, a row of the tasks and pieces that can use it.
    users: Vec<u64>,
    everything: Vec<u64>,
    tabulates: bool,
}

impl<M: Moves> Expander<M> {
    /// `alphabet` and `model` face forward, whichever way the pass's view does.
    pub fn new(pass: &Pass, alphabet: &Alphabet, model: &M, scale: Scale) -> Self {
        let (view, graph) = (Arc::clone(&pass.view), &*pass.view.graph);
        let (alphabet, model) = match view.direction {
            Direction::Forward => (alphabet.clone(), model.clone()),
            Direction::Backward => (alphabet.reversed(), model.reversed()),
        };
        let painter = RowPainter::new(graph, &alphabet);
        let filter = pass.filter::<StateTable<M::Mode>>().map(|table| {
            let painter = RowPainter::new(&table.relaxed, &alphabet);
            (table, painter)
        });
        let all_colors = 0..alphabet.colors as u32;
        let mut users: Vec<u64> =
            all_colors.clone().flat_map(|c| painter.paints(c)).copied().collect();
        let mut everything = vec![0; painter.words];
        for (v, &label) in graph.color.iter().enumerate() {
            insert(&mut everything, v);
            for &color in alphabet.piece(label).unwrap_or_default() {
                insert(&mut users[color as usize * painter.words..], v);
            }
        }
        Self {
            stride: painter.words + filter.as_ref().map_or(0, |filter| filter.1.words),
            ranking: Ranking::new(pass, &alphabet, &model, scale),
            shares: <dyn CostModel>::shares(&model, graph, &view.tiers, &alphabet),
            pieces: Pieces::new(graph, &alphabet, &painter, !pass.tabulate),
            colors: all_colors.filter(|&c| painter.paints(c).iter().any(|&own| own != 0)).collect(),
            tabulates: pass.tabulate,
            view,
            model,
            painter,
            filter,
            alphabet,
            users,
            everything,
        }
    }

    /// The state before the first move.
    pub fn root(&self) -> Batch<M::Mode> {
        let ((mode, price), mut rows) = (self.model.start(), vec![0; self.stride]);
        let (own, relaxed) = rows.split_at_mut(self.painter.words);
        self.painter.exhaust(own, self.model.free_colors(mode));
        if let Some((_, painter)) = &self.filter {
            painter.exhaust(relaxed, self.model.free_colors(mode));
        }
        let arrival = Arrival { mode, parent: u32::MAX, letter: 0, shares: false };
        Batch { states: vec![State { price, bound: 0, arrival, rank: 0.0 }], rows }
    }

    #[inline(always)]
    pub fn is_finished(&self, row: &[u64]) -> bool {
        row.iter().zip(&self.everything).all(|(painted, all)| painted == all)
    }

    #[inline(always)]
    fn is_wanted(&self, row: &[u64], color: u32) -> bool {
        let users = &self.users[color as usize * self.painter.words..][..self.painter.words];
        users.iter().zip(row).any(|(users, painted)| users & !painted != 0)
    }

    /// The children within `target` of `parents`, which are numbered from `first` among those kept.
    ///
    /// As in a [counted pass](crate::counted_pass), a pick-up that finishes its color is the only one
    /// tried, where moving it to the front changes no price.
    ///
    /// Returns `None` if the search is stopped, or the children outgrow the memory of `resources`.
    pub fn expand<'a>(
        &self,
        parents: impl Iterator<Item = (&'a State<M::Mode>, &'a [u64])>,
        first: u32,
        target: Price,
        resources: Resources,
    ) -> Option<Expansion<M::Mode>>
    where
        M::Mode: 'a,
    {
        let (Self { model, painter, alphabet, .. }, words) = (self, self.painter.words);
        let mut out = Expansion {
            children: Batch::default(),
            finished: None,
            children_by: -UNREACHABLE,
            least_skipped: UNREACHABLE,
            work: self.view.graph.len() as u64,
        };
        let (mut tally, mut tallied) = (Tally::new(&self.shares), vec![0; words]);
        let (mut colors, mut pieces, mut is_ready, mut moves) = (vec![], vec![], vec![], vec![]);
        let (mut row, mut scratch) = (vec![0; self.stride], vec![0; self.stride]);
        let mut next_look = WORK_BETWEEN_LOOKS;
        for (parent, (state, whole_row)) in (first..).zip(parents) {
            if out.work > next_look {
                next_look = out.work + WORK_BETWEEN_LOOKS;
                if resources.is_stopped() || out.children.bytes() > resources.memory {
                    return None;
                }
            }
            let ((before, relaxed_before), mode) = (whole_row.split_at(words), state.arrival.mode);
            colors.clear();
            colors.extend(self.colors.iter().filter(|&&color| painter.is_useful(before, color)));
            self.pieces.choose(painter, before, &mut is_ready, &mut pieces);
            let is_wanted = &|color| self.tabulates || self.is_wanted(before, color);
            let choices = Choices { alphabet, colors: &colors, pieces: &pieces, is_wanted };
            moves.clear();
            if !model.moves(mode, &choices, &mut moves) {
                out.least_skipped = out.least_skipped.min(state.bound);
            }
            let cheapest = moves.iter().map(|own| state.price + own.price).min();
            out.children_by = out.children_by.max(cheapest.unwrap_or(UNREACHABLE));
            let (weight, siblings) = (self.ranking.weight_left(before), out.children.states.len());
            let may_force = !self.tabulates && model.is_order_free(mode);
            out.work += (words * 24 + self.colors.len() + moves.len() * (12 + words * 8)) as u64;

            for &Move { letter, shares, price, mode } in &moves {
                let played = (letter, shares, model.free_colors(mode));
                let (own, relaxed) = row.split_at_mut(words);
                painter.play(alphabet, played, before, own, &mut scratch[..words]);
                let is_color = !alphabet.is_piece(letter);
                let is_forced = may_force && is_color && !self.is_wanted(own, letter) && {
                    retally(&mut tally, &mut tallied, before);
                    tally.needs(letter)
                };
                if is_forced {
                    out.children.states.truncate(siblings);
                    out.children.rows.truncate(siblings * self.stride);
                }
                let mode = model.simplified(mode, |color| {
                    let starting = &self.pieces.starting_with[color as usize];
                    starting.iter().any(|&piece| painter.is_ready(own, piece))
                });
                retally(&mut tally, &mut tallied, own);
                let (price, is_finished) = (state.price + price, self.is_finished(own));
                let rest = if is_finished { model.finish(mode) } else { model.bound(mode, &tally) };
                if price + rest <= target {
                    let rank = self.ranking.rank(price, rest, weight, before, own);
                    let arrival = Arrival { mode, parent, letter, shares };
                    let child =
                        State { price, bound: state.bound.max(price + rest), arrival, rank };
                    if is_finished && out.finished.is_none_or(|best| price + rest < best.bound) {
                        out.finished = Some(State { bound: price + rest, ..child });
                    }
                    if let Some((_, painter)) = &self.filter {
                        painter.play(
                            alphabet,
                            played,
                            relaxed_before,
                            relaxed,
                            &mut scratch[words..],
                        );
                    }
                    out.children.states.push(child);
                    out.children.rows.extend_from_slice(&row);
                }
                if is_forced {
                    break;
                }
            }
        }
        Some(out)
    }

    /// The word of a path of moves from the root, as a word of the graph that the view was made from.
    pub fn word_of(&self, path: &[Arrival<M::Mode>]) -> Word {
        let (painter, mut word) = (&self.painter, Word::new());
        let (mut row, mut before) = (vec![0; painter.words], vec![0; painter.words]);
        let mut pick_up = |row: &mut [u64], color: u32| {
            before.copy_from_slice(row);
            painter.pick_up(&before, row, color);
            color
        };
        for (place, arrival) in path.iter().enumerate() {
            match self.alphabet.ends_of(arrival.letter) {
                _ if place == 0 => {}
                Some((first, last)) => {
                    word.extend((!arrival.shares).then(|| pick_up(&mut row, first)));
                    painter.paint_piece(&mut row, arrival.letter);
                    word.extend([arrival.letter, pick_up(&mut row, last)]);
                }
                None => word.push(pick_up(&mut row, arrival.letter)),
            }
            let set = self.model.free_colors(arrival.mode);
            let free: Vec<u32> = (0..u128::BITS).filter(|color| set >> color & 1 == 1).collect();
            let mut turn = 0;
            while let Some(at) =
                (turn..turn + free.len()).find(|at| painter.is_useful(&row, free[at % free.len()]))
            {
                word.push(pick_up(&mut row, free[at % free.len()]));
                turn = at + 1;
            }
        }
        self.view.forward(word)
    }
}

/// Makes `tally`, which counts what the row `tallied` has left, count what `row` has left.
#[inline(always)]
fn retally(tally: &mut Tally, tallied: &mut [u64], row: &[u64]) {
    for (word, (old, &new)) in tallied.iter_mut().zip(row).enumerate() {
        ones(*old & !new).for_each(|bit| tally.add(word * 64 + bit, 1));
        ones(new & !*old).for_each(|bit| tally.add(word * 64 + bit, -1));
        *old = new;
    }
}
