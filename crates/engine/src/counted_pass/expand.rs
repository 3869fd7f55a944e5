//! The children of one block of states.

use super::commuting::out_of_turn;
use super::finishing::OpenTiers;
use super::ranking::Weights;
use super::table::{Test, passing};
use super::track::{Child, Rows, Track, block, rows};
use crate::simd::{BLOCK, Lanes, vectorized};

/// What the blocks of a layer share.
pub struct Layer<'a> {
    pub track: &'a Track,
    pub relaxed: Option<&'a Track>,
    pub test: Option<Test<'a>>,
    pub states: &'a [Child],
    pub tiers: &'a OpenTiers,
    pub weights: Weights,
    /// A child with more tiers left than this cannot meet the target.
    pub most_tiers: u32,
    pub finish_colors: bool,
    pub skip_out_of_turn: bool,
}

pub struct Expansion {
    pub children: Vec<Child>,
    pub rows: Rows,
    pub relaxed_rows: Option<Rows>,
    /// Whether a state had only one pick-up tried, because that finishes its color.
    pub was_forced: bool,
    pub work: u64,
}

vectorized! {
    pub fn expand(layer: &Layer, index: usize) -> Expansion {
        let window = &layer.track.window;
        let own = block(layer.track, index);
        let relaxed = layer.relaxed.map(|relaxed| block(relaxed, index));
        let own_rows = rows(&own, window.words());
        let states = &layer.states[index * BLOCK..][..own.states];
        let (mut left, mut with_slack) = ([0; BLOCK], Lanes::NONE);
        for (state, parent) in states.iter().enumerate() {
            left[state] = layer.weights.left(own_rows.of(state).0);
            if parent.tiers <= layer.most_tiers {
                with_slack.insert(state);
            }
        }
        let mut finishing = Lanes::NONE;
        if layer.finish_colors {
            for (color, _) in &window.runs {
                finishing |= layer.tiers.finishes(&own, *color).color;
            }
        }

        let mut children = Vec::new();
        let mut work = (window.tasks.len() + 64) * 8 + states.len() * window.words() * 3;
        let mut unserved = finishing;
        let skipped = layer.skip_out_of_turn.then(|| out_of_turn(window, &own, states));
        for (run, (color, slots)) in window.runs.iter().enumerate() {
            let finishes = layer.tiers.finishes(&own, *color);
            let useful = own.ready[slots.clone()].iter().fold(Lanes::NONE, |any, &ready| any | ready);
            let mut parents = useful & (with_slack | finishes.tier) & !finishing;
            parents &= skipped.as_ref().map_or(Lanes::ALL, |skipped| !skipped[run]);
            parents |= unserved & finishes.color;
            unserved &= !finishes.color;
            if let (Some(test), Some(relaxed)) = (&layer.test, &relaxed) {
                let (passed, spent) = passing(test, relaxed, *color, parents);
                parents = passed;
                work += spent;
            }
            parents.for_each(|state| {
                let gained = layer.weights.gained(own_rows.of(state).1, slots);
                let tiers = states[state].tiers - u32::from(finishes.tier.has(state));
                let rank = layer.weights.rank(left[state] - gained, tiers);
                children.push(Child { rank, parent: (index * BLOCK + state) as u32, color: *color, tiers });
            });
        }
        work += children.len() * 4;
        let relaxed_rows = layer.relaxed.zip(relaxed).map(|(track, block)| {
            work += (track.window.tasks.len() + 64) * 6 + states.len() * track.window.words();
            rows(&block, track.window.words())
        });
        Expansion { children, rows: own_rows, relaxed_rows, was_forced: !finishing.is_empty(), work: work as u64 }
    }
}
