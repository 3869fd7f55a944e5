//! The states that a pass has kept, and the question behind dominance and tables: has one that is
//! cheap enough painted all of these tasks?
//!
//! **Claim.** Let a state be *spent* at a limit if its cheapest move, with the dearest join or
//! handicap, still fits under that limit. Spent states need not be asked.
//!
//! **Proof.** If a spent state answers the question, so does its child, which has painted more. The
//! pass keeps that child or one that dominates it, unless it begins no word within the target, and
//! then neither does the state that asks. Go on to a state that is not spent.

use crate::graph::Graph;
use crate::pass::Table;
use crate::price::{Price, UNREACHABLE};
use crate::simd::{BLOCK, Lanes, Queries, Query, queries, to_columns, vectorized, words_of};

/// The states that an exact pass over a relaxation kept.
///
/// **Claim.** A state of a search from the other end begins no word within the target unless the
/// table has a state that has painted all that it leaves of the relaxation, and the two prices and
/// their join are within the target.
///
/// **Proof.** Such a word is valid for the relaxation, so its rest, read backward, paints all that
/// its start leaves. Move by move, the table holds the state that this leads to or one that dominates it.
pub struct StateTable<Mode> {
    /// The relaxation, turned to face the search that it prunes.
    pub relaxed: Graph,
    pub blocks: Vec<Block<Mode>>,
    pub bytes: usize,
}

impl<Mode: Send + Sync + 'static> Table for StateTable<Mode> {
    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// What the store knows of a state, besides its tasks.
#[derive(Clone, Copy)]
pub struct Entry<Mode> {
    pub price: Price,
    pub mode: Mode,
}

/// Up to [`BLOCK`] states, those of one mode side by side.
pub struct Block<Mode> {
    /// For each task, the states that have painted it.
    pub columns: Vec<Lanes>,
    pub entries: Vec<Entry<Mode>>,
    /// Each mode with its least price, and the states that have it.
    modes: Vec<(Entry<Mode>, Lanes)>,
    /// Each of its states has a child that costs no more than this.
    pub children_by: Price,
}

impl<Mode: Copy + Eq> Block<Mode> {
    pub fn new(columns: Vec<Lanes>, entries: Vec<Entry<Mode>>) -> Self {
        let (mut modes, mut start) = (Vec::new(), 0);
        for same in entries.chunk_by(|a, b| a.mode == b.mode) {
            let price = same.iter().map(|entry| entry.price).fold(UNREACHABLE, Price::min);
            let states = Lanes::first(start + same.len()) & !Lanes::first(start);
            modes.push((Entry { price, ..same[0] }, states));
            start += same.len();
        }
        Self { columns, entries, modes, children_by: UNREACHABLE }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.columns) + size_of_val(&*self.entries) + size_of_val(&*self.modes)
    }
}

/// The columns of at most [`BLOCK`] rows of `words` words.
pub fn columns_of<'a>(rows: impl ExactSizeIterator<Item = &'a [u64]>, words: usize) -> Vec<Lanes> {
    let (states, mut columns) = (rows.len(), vec![Lanes::NONE; words * 64]);
    let (tiles, _) = columns.as_chunks_mut::<64>();
    for (state, row) in rows.enumerate().take(BLOCK) {
        tiles.iter_mut().zip(row).for_each(|(tile, &bits)| words_of(tile)[state] = bits);
    }
    tiles.iter_mut().for_each(|tile| to_columns(tile, states));
    columns
}

vectorized! {
    /// Asks for each state's *tips*, the painted tasks after which it has painted nothing.
    pub fn ask_for_painted(graph: &Graph, painted: &[Lanes], states: usize) -> Queries {
        let (mut wanted, mut names) = (Vec::new(), Vec::new());
        for v in (0..graph.len()).rev() {
            let mut tip = painted[v];
            for link in &graph.after[v] {
                tip &= !painted[link.task()];
            }
            if !tip.is_empty() {
                wanted.push(tip);
                names.push(v as u32);
            }
        }
        queries(&wanted, &names, Lanes::first(states), states)
    }
}

vectorized! {
    /// Asks for the tasks left that wait for no other, as they are numbered from the other end.
    pub fn ask_for_left(graph: &Graph, painted: &[Lanes], states: usize) -> Queries {
        let (mut wanted, mut names, present) = (Vec::new(), Vec::new(), Lanes::first(states));
        for v in 0..graph.len() {
            let mut front = present & !painted[v];
            for link in &graph.before[v] {
                front &= painted[link.task()];
            }
            if !front.is_empty() {
                wanted.push(front);
                names.push((graph.len() - 1 - v) as u32);
            }
        }
        queries(&wanted, &names, present, states)
    }
}

vectorized! {
    /// Lists the places in `open` of the queries that some of the states `among` match, with those states.
    fn find(queries: &Queries, open: &[Query], columns: &[Lanes], among: &Lanes, found: &mut Vec<(usize, Lanes)>) {
        found.clear();
        for (place, &query) in open.iter().enumerate() {
            let states = queries.matching(query, columns, *among);
            if !states.is_empty() {
                found.push((place, states));
            }
        }
    }
}

/// A block of states that ask, each with its mode and the most that an answer may cost.
pub struct Questions<'a, Mode> {
    pub queries: Queries,
    pub askers: &'a [Entry<Mode>],
}

impl<Mode: Copy + Eq> Questions<'_, Mode> {
    /// Says for each asker whether some state answers it, and gives the work done.
    ///
    /// `extra(asker's mode, other mode)` is added to a stored price, and never exceeds `most_extra`.
    /// `counts(asker, block, state)` can rule out an answer.
    pub fn ask(
        &self,
        blocks: &[Block<Mode>],
        (extra, most_extra): (impl Fn(Mode, Mode) -> Price, Price),
        counts: impl Fn(usize, usize, usize) -> bool,
    ) -> (Vec<bool>, u64) {
        let (mut answered, mut work) = (vec![false; self.askers.len()], 0);
        let asker = |query: &Query| self.askers[query.state as usize];
        let lowest = self.askers.iter().map(|asker| asker.price).min().unwrap_or(0);
        let mut groups: Vec<(Entry<Mode>, Vec<Query>)> = Vec::new();
        for same in self.queries.open.chunk_by(|a, b| asker(a).mode == asker(b).mode) {
            let price = same.iter().map(|query| asker(query).price).fold(lowest, Price::max);
            groups.push((Entry { price, ..asker(&same[0]) }, same.to_vec()));
        }
        let mut found = Vec::new();
        for (number, block) in blocks.iter().enumerate().rev() {
            if block.children_by + most_extra <= lowest {
                continue;
            }
            for (group, open) in groups.iter_mut().filter(|group| !group.1.is_empty()) {
                let fits =
                    |own: &Entry<Mode>, limit| own.price + extra(group.mode, own.mode) <= limit;
                let cheap = block.modes.iter().filter(|(own, _)| fits(own, group.price));
                let among = cheap.fold(Lanes::NONE, |among, &(_, states)| among | states);
                work += block.modes.len() as u64 + 1;
                if among.is_empty() {
                    continue;
                }
                find(&self.queries, open, &block.columns, &among, &mut found);
                work += (open.len() + found.len() * 4) as u64;
                for &(place, states) in found.iter().rev() {
                    let own = open[place].state as usize;
                    let limit = self.askers[own].price;
                    if states.any(|at| fits(&block.entries[at], limit) && counts(own, number, at)) {
                        answered[own] = true;
                        open.swap_remove(place);
                    }
                }
            }
        }
        (answered, work)
    }
}
