//! Dominance.
//!
//! **Claim.** Of two states after equally many pick-ups, one that has painted nothing that the other
//! has not may be dropped.
//!
//! **Proof.** Having painted more never blocks a task, so whatever word finishes the dropped state
//! finishes the other.
//!
//! Children are taken in the order of rank, so a dominating one always comes first. It is enough to
//! ask about a state's *tips*, the painted tasks after which it has painted nothing.

use std::ops::ControlFlow::{self, Break, Continue};

use super::track::{Child, Track, columns};
use crate::resources::Resources;
use crate::simd::{BLOCK, Lanes, Queries, queries, scan, vectorized};
use crate::technique::Technique;

/// Children judged at once. Those of one wave are compared only after they have taken up room.
const SMALLEST_WAVE: usize = 2 * BLOCK;
const LARGEST_WAVE: usize = 32 * BLOCK;

pub struct Selection {
    pub kept: Vec<Child>,
    /// The fewest tiers left to a child that was dropped only for want of room.
    pub least_dropped: Option<u32>,
    pub work: u64,
}

/// The best `width` children that no other dominates, unless the search is stopped.
pub fn select(
    track: &Track,
    children: &[Child],
    width: usize,
    resources: Resources,
) -> ControlFlow<(), Selection> {
    let mut rare_first: Vec<u32> = (0..track.window.tasks.len() as u32).collect();
    rare_first.sort_by_cached_key(|&slot| track.count(slot as usize));
    let mut index = Index { track, rare_first, members: Vec::new(), blocks: Vec::new() };
    let (mut kept, mut work) = (Vec::new(), 0);
    let key = |(child, place): (&Child, u64)| u64::from(child.rank) << 32 | place;
    let mut keys: Vec<u64> = children.iter().zip(0..).map(key).collect();
    let child = |&key: &u64| children[key as u32 as usize];
    let (mut sorted, mut judged) = (0, 0);
    while judged < children.len() && kept.len() < width {
        let room = (width - kept.len()).saturating_mul(3).saturating_add(8);
        let wave = (judged / 4).next_multiple_of(BLOCK).clamp(SMALLEST_WAVE, LARGEST_WAVE);
        let end = children.len().min(judged + wave.min(room));
        if end > sorted {
            let wanted = (end - sorted).max(sorted).max(room);
            sorted += sort_best(&mut keys[sorted..], wanted, resources);
        }
        let mut distinct: Vec<Child> = keys[judged..end].iter().map(child).collect();
        distinct.dedup_by(|a, b| a.rank == b.rank && track.same(a, b));
        if Technique::Dominance.is_on() {
            work += index.judge(&distinct, &mut kept, resources);
        } else {
            kept.extend(distinct);
        }
        judged = end;
        if resources.is_stopped() {
            return Break(());
        }
    }
    let dropped = kept.iter().skip(width).copied().chain(keys[judged..].iter().map(child));
    let least_dropped = dropped.map(|child| child.tiers).min();
    kept.truncate(width);
    work += judged as u64 * (12 + track.window.words() as u64 * 2);
    Continue(Selection { kept, least_dropped, work })
}

/// Sorts at least the best `wanted` keys to the front, and says how many.
fn sort_best(keys: &mut [u64], wanted: usize, resources: Resources) -> usize {
    let count = if wanted < keys.len() / 2 {
        keys.select_nth_unstable(wanted);
        wanted
    } else {
        keys.len()
    };
    resources.sort(&mut keys[..count]);
    count
}

struct Index<'a> {
    track: &'a Track,
    rare_first: Vec<u32>,
    /// The kept children, and some that one of their own wave dominates.
    members: Vec<Child>,
    blocks: Vec<Vec<Lanes>>,
}

impl Index<'_> {
    /// Adds to `kept` the children that no earlier one dominates, and returns the work done.
    fn judge(&mut self, children: &[Child], kept: &mut Vec<Child>, resources: Resources) -> u64 {
        let batches: Vec<&[Child]> = children.chunks(BLOCK).collect();
        let scanned = resources.map(&batches, |batch| {
            let columns = columns(self.track, batch);
            let mut tips = tips(self, &columns, batch.len());
            let blocks = self.blocks.iter().enumerate().rev();
            let work: u64 = blocks
                .map(|(at, block)| scan(&mut tips, block, self.members.len() - at * BLOCK) as u64)
                .sum();
            (tips, columns, work)
        });

        let first_block = self.members.len() / BLOCK;
        let (mut work, mut survivors) = (0, Vec::new());
        let mut own_columns = Vec::new();
        for (batch, (tips, columns, spent)) in batches.iter().zip(scanned) {
            let first = self.members.len();
            self.members.extend(tips.open.iter().map(|query| batch[query.state as usize]));
            survivors.push((first, tips));
            own_columns.push(columns);
            work += spent;
        }
        if self.blocks.is_empty() {
            self.blocks = own_columns;
        } else {
            let changed: Vec<&[Child]> =
                self.members[first_block * BLOCK..].chunks(BLOCK).collect();
            self.blocks.truncate(first_block);
            self.blocks.extend(resources.map(&changed, |block| columns(self.track, block)));
        }
        let undominated =
            resources.map(&survivors, |(first, tips)| undominated(self, tips, *first, first_block));
        kept.extend(undominated.into_iter().flatten());
        work + ((self.members.len() - first_block * BLOCK) * (self.blocks.len() - first_block))
            as u64
    }
}

vectorized! {
    fn tips(index: &Index, painted: &[Lanes], states: usize) -> Queries {
        let window = &index.track.window;
        let mut tips = painted[..window.tasks.len()].to_vec();
        for (slot, &later) in painted.iter().enumerate().take(window.tasks.len()) {
            for link in &window.before[slot] {
                tips[link.task()] &= !later;
            }
        }
        let wanted: Vec<Lanes> = index.rare_first.iter().map(|&slot| tips[slot as usize]).collect();
        queries(&wanted, &index.rare_first, Lanes::first(states), states)
    }
}

vectorized! {
    /// Compares the members from `first` on, which `tips` describes, with those of their wave before them.
    fn undominated(index: &Index, tips: &Queries, first: usize, first_block: usize) -> Vec<Child> {
        let mut kept = Vec::with_capacity(tips.open.len());
        for (member, &query) in (first..).zip(&tips.open) {
            let own = member / BLOCK;
            let dominated = tips.matches(query, &index.blocks[own], Lanes::first(member % BLOCK))
                || index.blocks[first_block..own]
                    .iter()
                    .any(|block| tips.matches(query, block, Lanes::ALL));
            if !dominated {
                kept.push(index.members[member]);
            }
        }
        kept
    }
}
