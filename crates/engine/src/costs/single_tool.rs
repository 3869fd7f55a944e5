//! A machine that holds one color. Its mode is the color in hand.
//!
//! A pick-up costs its color's own price, and what the table asks for the change. Without a table
//! the color in hand matters only to a piece that can share its pick-up, so it is otherwise forgotten.

use std::sync::Arc;

use crate::model::{Additivity, CostModel, Ends};
use crate::pass::{Context, Pass, Run};
use crate::price::{Price, UNREACHABLE};
use crate::priced_pass;
use crate::priced_pass::{Choices, Move, Moves};
use crate::resources::Ended;
use crate::tally::Tally;

/// The mode before the first pick-up.
const START: u32 = u32::MAX;
/// The mode in which the color in hand makes no difference.
const FORGOTTEN: u32 = u32::MAX - 1;
/// Exact handicaps take the number of colors cubed to find.
const MOST_COMPARED_COLORS: usize = 32;

/// The price of each change. Passes share it, since it can be large.
#[derive(Clone, Default)]
pub struct ChangePrices {
    cells: Arc<Vec<Price>>,
    /// How far apart the cells of two colors that are left lie, and those of two that are taken.
    strides: [usize; 2],
}

impl ChangePrices {
    /// `cells` has a row for each color that is left.
    pub fn new(cells: Arc<Vec<Price>>, colors: usize) -> Self {
        Self { cells, strides: [colors, 1] }
    }

    fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline(always)]
    pub fn of(&self, from: u32, to: u32) -> Price {
        self.cells[from as usize * self.strides[0] + to as usize * self.strides[1]]
    }

    /// Row by row, unless it has been reversed.
    pub fn cells(&self) -> &[Price] {
        &self.cells
    }

    /// The price of a first step in each color. It is only a `step` where there is no change.
    pub fn as_first(&self, loaded: Option<u32>, step: Price) -> Vec<Price> {
        let price = |to| loaded.filter(|&from| from != to).map_or(step, |from| self.of(from, to));
        (0..self.cells.len().isqrt() as u32).map(price).collect()
    }

    /// The same with no price above `most`.
    pub fn at_most(&self, most: Price) -> Self {
        if self.cells.iter().all(|&price| price <= most) {
            return self.clone();
        }
        Self { cells: Arc::new(self.cells.iter().map(|&price| price.min(most)).collect()), ..*self }
    }

    fn reversed(&self) -> Self {
        Self { cells: Arc::clone(&self.cells), strides: [self.strides[1], self.strides[0]] }
    }

    /// The table of some colors.
    pub fn part(&self, colors: &[u32]) -> Self {
        let is_all = colors.len().pow(2) == self.cells.len() && colors.is_sorted();
        if is_all || self.is_empty() {
            return self.clone();
        }
        let row = |&from: &u32| colors.iter().map(move |&to| self.of(from, to));
        Self::new(Arc::new(colors.iter().flat_map(row).collect()), colors.len())
    }
}

#[derive(Clone)]
pub struct SingleTool {
    own: Vec<Price>,
    /// It is empty if the machine has no table. Proofs need one in which no way round is cheaper
    /// than a change.
    table: ChangePrices,
    /// What is added for a color's being the first, and the last.
    as_first: Vec<Price>,
    as_last: Vec<Price>,
    has_pieces: bool,
    /// Whether a strict rule can make a color follow itself.
    repeats: bool,
    way_in: Vec<Price>,
    handicaps: Vec<Price>,
    cheapest_way_in: Price,
    cheapest_finish: Price,
    dearest_change: Price,
    dearest_own: Price,
    has_free_ends: bool,
}

impl SingleTool {
    pub fn new(
        own: Vec<Price>,
        table: ChangePrices,
        [as_first, as_last]: [Vec<Price>; 2],
        has_pieces: bool,
        repeats: bool,
    ) -> Self {
        let colors = own.len();
        let way_in = |to: u32| {
            let others = (0..colors as u32).filter(|&from| repeats || from != to);
            let least =
                if table.is_empty() { None } else { others.map(|from| table.of(from, to)).min() };
            own[to as usize] + least.unwrap_or(0)
        };
        let way_in: Vec<Price> = (0..colors as u32).map(way_in).collect();
        let mut model = Self {
            cheapest_way_in: way_in.iter().copied().min().unwrap_or(0),
            cheapest_finish: as_last.iter().copied().min().unwrap_or(0),
            dearest_change: table.cells.iter().copied().max().unwrap_or(0),
            dearest_own: own.iter().copied().max().unwrap_or(0),
            has_free_ends: as_first.iter().chain(&as_last).all(|&price| price == 0),
            handicaps: Vec::new(),
            way_in,
            own,
            table,
            as_first,
            as_last,
            has_pieces,
            repeats,
        };
        if !model.table.is_empty() && colors <= MOST_COMPARED_COLORS {
            let pairs = (0..colors as u32).flat_map(|a| (0..colors as u32).map(move |b| (a, b)));
            model.handicaps = pairs.map(|(a, b)| model.exact_handicap(a, b)).collect();
        }
        model
    }

    #[inline(always)]
    fn link(&self, from: u32, to: u32) -> Price {
        match from {
            START => self.as_first[to as usize],
            _ if self.table.is_empty() => 0,
            _ => self.table.of(from, to),
        }
    }

    #[inline(always)]
    fn step(&self, from: u32, to: u32) -> Price {
        self.link(from, to) + self.own[to as usize]
    }

    /// The most that any next move, or ending, costs more from `a` than from `b`.
    fn exact_handicap(&self, a: u32, b: u32) -> Price {
        let next = (0..self.own.len() as u32).map(|to| self.step(a, to) - self.step(b, to));
        let shared = if self.has_pieces && a != b { self.step(a, b) } else { 0 };
        next.fold(shared.max(self.finish(a) - self.finish(b)), Price::max)
    }
}

impl CostModel for SingleTool {
    fn price(&self, pickups: &[u32]) -> Price {
        let left = std::iter::once(&START).chain(pickups);
        let steps: Price = left.zip(pickups).map(|(&from, &to)| self.step(from, to)).sum();
        steps + pickups.last().map_or(0, |&last| self.finish(last))
    }

    fn part(&self, colors: &[u32], ends: Option<&Ends>) -> Box<dyn CostModel> {
        let before = ends.and_then(|ends| ends.start.first().copied()).unwrap_or(START);
        let after = ends.and_then(|ends| ends.end.first().copied());
        let each =
            |price: &dyn Fn(u32) -> Price| colors.iter().map(|&c| price(c)).collect::<Vec<_>>();
        let first = each(&|to| self.link(before, to));
        let last = each(&|from| after.map_or(self.finish(from), |to| self.link(from, to)));
        let own = each(&|color| self.own[color as usize]);
        Box::new(Self::new(
            own,
            self.table.part(colors),
            [first, last],
            self.has_pieces,
            self.repeats,
        ))
    }

    fn begin(&self, pass: Pass, context: Context) -> Result<Box<dyn Run>, Ended> {
        priced_pass::begin(self, pass, context)
    }

    /// With no table, a word's price is the sum of its colors' own, less a loaded color's if it
    /// comes first. Striking out other colors can only bring that one to the front.
    fn additivity(&self) -> Additivity {
        match (self.table.is_empty(), self.has_free_ends) {
            (true, true) => Additivity::Pickups,
            (true, false) => Additivity::AtLeastGroups,
            (false, _) => Additivity::None,
        }
    }

    fn change(&self, from: Option<u32>, to: u32) -> Price {
        self.step(from.unwrap_or(START), to)
    }

    fn way_in(&self, color: u32) -> Price {
        self.way_in[color as usize]
    }

    fn first_bound(&self, tally: &Tally, steps: usize, chain: &[u32]) -> Price {
        let more = steps.saturating_sub(tally.pickups()) as Price * self.cheapest_way_in;
        let colors = 0..self.own.len() as u32;
        let saving = colors.map(|color| self.way_in(color) - self.step(START, color)).max();
        let counted = tally.price() + more - saving.unwrap_or(0).max(0) + self.cheapest_finish;
        counted.max(self.price(chain))
    }
}

impl Moves for SingleTool {
    type Mode = u32;

    fn reversed(&self) -> Self {
        let ends = [self.as_last.clone(), self.as_first.clone()];
        Self::new(self.own.clone(), self.table.reversed(), ends, self.has_pieces, self.repeats)
    }

    fn start(&self) -> (u32, Price) {
        (START, 0)
    }

    fn finish(&self, mode: u32) -> Price {
        self.as_last.get(mode as usize).copied().unwrap_or(0)
    }

    fn moves(&self, mode: u32, choices: &Choices, moves: &mut Vec<Move<u32>>) -> bool {
        for &letter in choices.colors {
            moves.push(Move {
                letter,
                shares: false,
                price: self.step(mode, letter),
                mode: letter,
            });
        }
        for &letter in choices.pieces {
            let Some(run) = choices.alphabet.piece(letter) else { continue };
            let shares = run[0] == mode;
            // Where the first pick-up paints other tasks, it is a move of its own, which the piece shares.
            if shares || choices.colors.binary_search(&run[0]).is_err() {
                let inside: Price = run.windows(2).map(|pair| self.step(pair[0], pair[1])).sum();
                let price = inside + if shares { 0 } else { self.step(mode, run[0]) };
                moves.push(Move { letter, shares, price, mode: run[run.len() - 1] });
            }
        }
        true
    }

    #[inline(always)]
    fn simplified(&self, mode: u32, starts_piece: impl Fn(u32) -> bool) -> u32 {
        let matters = !self.table.is_empty() || self.finish(mode) != 0 || starts_piece(mode);
        if matters { mode } else { FORGOTTEN }
    }

    fn is_order_free(&self, mode: u32) -> bool {
        self.table.is_empty() && self.has_free_ends && mode >= FORGOTTEN
    }

    #[inline(always)]
    fn bound(&self, mode: u32, tally: &Tally) -> Price {
        let is_shared = self.has_pieces && mode < FORGOTTEN && tally.can_spare_one(mode);
        tally.price() + self.cheapest_finish - if is_shared { self.way_in(mode) } else { 0 }
    }

    #[inline(always)]
    fn handicap(&self, mode: u32, other: u32) -> Price {
        if mode == other {
            0
        } else if mode == START || other == START {
            UNREACHABLE
        } else if other == FORGOTTEN {
            0
        } else if self.handicaps.is_empty() {
            self.step(mode, other)
        } else {
            self.handicaps[mode as usize * self.own.len() + other as usize]
        }
    }

    #[inline(always)]
    fn join(&self, mode: u32, other: u32) -> Price {
        if self.table.is_empty() {
            // If the rest starts with a piece that shares the last pick-up, both have paid for it.
            if self.has_pieces && mode < FORGOTTEN { -self.own[mode as usize] } else { 0 }
        } else if other == START {
            self.finish(mode)
        } else if self.has_pieces && mode == other {
            -self.own[mode as usize]
        } else {
            self.link(mode, other)
        }
    }

    fn dearest_join(&self) -> Price {
        self.dearest_change
    }

    fn greatest_handicap(&self) -> Price {
        let own = if self.has_pieces || !self.has_free_ends { self.dearest_own } else { 0 };
        self.dearest_change + own
    }
}
