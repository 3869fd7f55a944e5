//! Rules as bare pairs of numbers.

use brushplan_core::Lists;

/// An earlier and a later unit that keep their order.
pub(crate) type Pair = (u32, u32);

/// For each of `count` numbers, those that `pairs` lead to from it, in rising order.
pub(super) fn successors(count: usize, mut pairs: Vec<Pair>) -> Lists<u32> {
    pairs.sort_unstable();
    pairs.dedup();
    Lists::grouped(count, pairs.iter().map(|&(from, to)| (from as usize, to)))
}
