//! The states of one layer, and the rules that thin them out.
//!
//! **Claim.** A state may be dropped if another has painted all that it has, and is cheaper by at
//! least its [handicap](Moves::handicap).
//!
//! **Proof.** The other can make the same moves for no more in all, and having painted more never
//! blocks a task. For a piece that it has already done, it takes up just the first and the last
//! color, which costs no more.

use super::expander::{Batch, Expander, State};
use super::moves::Moves;
use super::store::{Block, Entry, Questions, ask_for_left, ask_for_painted, columns_of};
use crate::price::{Price, UNREACHABLE};
use crate::resources::Resources;
use crate::simd::BLOCK;

pub struct Layer<'a, M: Moves> {
    expander: &'a Expander<M>,
    batch: Batch<M::Mode>,
    /// The places in the batch of the states that are still in.
    pub members: Vec<u32>,
    pub work: u64,
}

impl<'a, M: Moves> Layer<'a, M> {
    pub fn new(expander: &'a Expander<M>, batch: Batch<M::Mode>, target: Price) -> Self {
        let within = (0..).zip(&batch.states).filter(|(_, state)| state.bound <= target);
        let members: Vec<u32> = within.map(|(place, _)| place).collect();
        Self { expander, work: 200 + batch.states.len() as u64 * 4, batch, members }
    }

    pub fn bytes(&self) -> usize {
        self.batch.bytes()
    }

    #[inline(always)]
    pub fn state(&self, place: u32) -> &State<M::Mode> {
        &self.batch.states[place as usize]
    }

    #[inline(always)]
    pub fn whole_row(&self, place: u32) -> &[u64] {
        &self.batch.rows[place as usize * self.expander.stride..][..self.expander.stride]
    }

    #[inline(always)]
    fn row(&self, place: u32) -> &[u64] {
        &self.whole_row(place)[..self.expander.painter.words]
    }

    fn entries(&self, places: &[u32], price: impl Fn(Price) -> Price) -> Vec<Entry<M::Mode>> {
        let states = places.iter().map(|&place| self.state(place));
        states.map(|state| Entry { price: price(state.price), mode: state.arrival.mode }).collect()
    }

    /// Keeps the `width` best-ranked states, in their order. Gives the least bound of the others.
    pub fn keep_best(&mut self, width: usize) -> Price {
        if self.members.len() <= width {
            return UNREACHABLE;
        }
        let mut ranked: Vec<(f32, u32)> =
            self.members.iter().zip(0..).map(|(&own, at)| (self.state(own).rank, at)).collect();
        ranked.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let dropped =
            ranked.drain(width..).map(|(_, at)| self.state(self.members[at as usize]).bound);
        let least = dropped.fold(UNREACHABLE, Price::min);
        ranked.sort_unstable_by_key(|&(_, at)| at);
        self.members = ranked.into_iter().map(|(_, at)| self.members[at as usize]).collect();
        least
    }

    /// Orders the states by mode, and keeps the cheapest of those that differ only in price.
    pub fn drop_repeats(&mut self) {
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let key = |&place: &u32| {
            let hash = self.row(place).iter().fold(0, mix);
            (self.state(place).arrival.mode, hash >> 32 << 32 | u64::from(place))
        };
        let mut keys: Vec<_> = self.members.iter().map(key).collect();
        keys.sort_unstable();
        self.work += (keys.len() * (20 + self.expander.painter.words)) as u64;
        keys.dedup_by(|later, kept| {
            let (a, b) = (later.1 as u32, kept.1 as u32);
            let is_same =
                later.0 == kept.0 && later.1 >> 32 == kept.1 >> 32 && self.row(a) == self.row(b);
            if is_same && self.state(a).price < self.state(b).price {
                *kept = *later;
            }
            is_same
        });
        self.members = keys.into_iter().map(|key| key.1 as u32).collect();
    }

    /// Keeps the states for which `judge(block's number, its places)` says `wanted`. If the search is
    /// stopped, the layer is left in no useful state.
    fn retain(
        &mut self,
        wanted: bool,
        resources: Resources,
        judge: impl Fn(&Self, usize, &[u32]) -> (Vec<bool>, u64) + Sync,
    ) {
        let blocks: Vec<(usize, &[u32])> = self.members.chunks(BLOCK).enumerate().collect();
        let verdicts = resources.map(&blocks, |&(number, places)| {
            if resources.is_stopped() { (Vec::new(), 0) } else { judge(self, number, places) }
        });
        let setting_up = blocks.len() as u64 * self.expander.view.graph.size() * 2;
        self.work += setting_up
            + self.members.len() as u64 * 16
            + verdicts.iter().map(|own| own.1).sum::<u64>();
        let mut verdicts = verdicts.into_iter().flat_map(|own| own.0);
        self.members.retain(|_| verdicts.next() == Some(wanted));
    }

    /// Drops the states that the table shows to begin no word within `target`.
    pub fn drop_hopeless(&mut self, target: Price, resources: Resources) {
        let Expander { model, filter: Some((table, painter)), .. } = self.expander else { return };
        self.retain(true, resources, |layer, _, places| {
            let rows =
                places.iter().map(|&place| &layer.whole_row(place)[layer.expander.painter.words..]);
            let queries =
                ask_for_left(&table.relaxed, &columns_of(rows, painter.words), places.len());
            let askers = &layer.entries(places, |price| target - price);
            let join = (|own, other| model.join(own, other), model.dearest_join());
            Questions { queries, askers }.ask(&table.blocks, join, |_, _, _| true)
        });
    }

    /// Drops the states that one of an earlier layer dominates.
    pub fn drop_dominated_by(&mut self, earlier: &[Block<M::Mode>], resources: Resources) {
        let Expander { model, view, painter, .. } = self.expander;
        self.retain(false, resources, |layer, _, places| {
            let columns = columns_of(places.iter().map(|&place| layer.row(place)), painter.words);
            let queries = ask_for_painted(&view.graph, &columns, places.len());
            let askers = &layer.entries(places, |price| price);
            let handicap = (|own, other| model.handicap(other, own), model.greatest_handicap());
            Questions { queries, askers }.ask(earlier, handicap, |_, _, _| true)
        });
    }

    /// Drops the states that another of this layer dominates. Of two that dominate each other, the
    /// first stays.
    pub fn drop_dominated_within(&mut self, resources: Resources) {
        if self.members.len() < 2 {
            return;
        }
        let (Expander { model, view, .. }, blocks) = (self.expander, self.blocks(resources));
        self.retain(false, resources, |layer, number, places| {
            let queries = ask_for_painted(&view.graph, &blocks[number].columns, places.len());
            let handicap = (|own, other| model.handicap(other, own), 0);
            Questions { queries, askers: &blocks[number].entries }.ask(
                &blocks,
                handicap,
                |asker, block, at| {
                    let (own, other) = (places[asker], layer.members[block * BLOCK + at]);
                    own != other
                        && ((block, at) < (number, asker)
                            || layer.state(other).price < layer.state(own).price
                            || layer.row(other) != layer.row(own))
                },
            )
        });
    }

    pub fn blocks(&self, resources: Resources) -> Vec<Block<M::Mode>> {
        resources.map(&Vec::from_iter(self.members.chunks(BLOCK)), |places| {
            let rows = places.iter().map(|&place| self.row(place));
            Block::new(
                columns_of(rows, self.expander.painter.words),
                self.entries(places, |price| price),
            )
        })
    }
}
