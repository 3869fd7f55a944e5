//! What the priced pass needs to know of a machine.

use crate::alphabet::Alphabet;
use crate::model::CostModel;
use crate::price::{Price, UNREACHABLE};
use crate::tally::Tally;

/// One choice from a state: a pick-up, or a piece with its pick-ups.
#[derive(Clone, Copy)]
pub struct Move<Mode> {
    pub letter: u32,
    /// Whether the piece goes on with the pick-up under way.
    pub shares: bool,
    pub price: Price,
    pub mode: Mode,
}

/// What a state could do next.
pub struct Choices<'a> {
    pub alphabet: &'a Alphabet,
    /// The colors whose pick-up would paint something, in rising order.
    pub colors: &'a [u32],
    /// The letters of the pieces that wait for nothing.
    pub pieces: &'a [u32],
    /// Whether any task that is left can use a color. It is always true in a pass that builds a
    /// table, since a task outside its relaxation may.
    pub is_wanted: &'a dyn Fn(u32) -> bool,
}

/// The prices of a machine's moves, and the *mode* that each leaves it in: what it has loaded.
///
/// The first four methods give an exact search. The others only let it drop more states, and
/// their defaults are sound for any machine.
pub trait Moves: CostModel + Clone + 'static {
    type Mode: Copy + Ord + Send + Sync;

    /// The mode and the price before the first move.
    fn start(&self) -> (Self::Mode, Price);

    /// Lists the moves worth trying. Returns false if there were too many to list.
    fn moves(&self, mode: Self::Mode, choices: &Choices, moves: &mut Vec<Move<Self::Mode>>)
    -> bool;

    /// The price of ending in `mode`.
    fn finish(&self, mode: Self::Mode) -> Price;

    /// The model that gives the same price to each word read backward.
    fn reversed(&self) -> Self;

    /// The colors that go on painting at no price after each move, as bits.
    fn free_colors(&self, _: Self::Mode) -> u128 {
        0
    }

    /// Drops from a mode what no later price depends on. `starts_piece` says whether a piece that
    /// waits for nothing starts with a color.
    fn simplified(&self, mode: Self::Mode, _starts_piece: impl Fn(u32) -> bool) -> Self::Mode {
        mode
    }

    /// Whether a pick-up that shares with no piece costs the same if it is moved to the front, and
    /// leaves the price of the others as it is.
    fn is_order_free(&self, _: Self::Mode) -> bool {
        false
    }

    /// No way to paint what `tally` counts, from `mode` after at least one move, is cheaper.
    fn bound(&self, _: Self::Mode, _tally: &Tally) -> Price {
        0
    }

    /// From `mode`, anything can be done for at most this much more than from `other`.
    fn handicap(&self, mode: Self::Mode, other: Self::Mode) -> Price {
        if mode == other { 0 } else { UNREACHABLE }
    }

    /// No handicap is greater.
    fn greatest_handicap(&self) -> Price {
        UNREACHABLE
    }

    /// The least to add to the prices of a word's start, which ends in `mode`, and of the rest, which
    /// the reversed model ends in `other`, to get the price of the word.
    fn join(&self, _mode: Self::Mode, _other: Self::Mode) -> Price {
        -UNREACHABLE
    }

    /// It never takes more than this to follow a start by a rest.
    fn dearest_join(&self) -> Price {
        UNREACHABLE
    }
}
