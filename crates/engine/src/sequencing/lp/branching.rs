//! Chooses the cut on whose use a case is divided.
//!
//! Candidates are single arcs, both arcs between two nodes, and the ways out of a set of nodes.
//! The last matter where colors form families, since one arc out of a family has many like it.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::cuts::{Cut, Flow, Reason};
use super::program::{Program, is_whole};
use crate::price::Price;

/// The candidates that are tried with some pivots at one case, and those pivots.
const MOST_TRIALS: usize = 8;
const TRIAL_PIVOTS: usize = 24;
/// After this many trials, a candidate's gains are taken as known.
const RELIABLE: f64 = 2.0;
const MOST_SETS: usize = 512;

/// What each side has gained for each unit by which the use moved, summed over `trials`.
#[derive(Clone, Copy, Default)]
struct Record {
    gains: [f64; 2],
    trials: f64,
}

impl Record {
    fn add(&mut self, gains: [f64; 2], part: f64) {
        self.gains = [self.gains[0] + gains[0] / part, self.gains[1] + gains[1] / (1.0 - part)];
        self.trials += 1.0;
    }

    fn expected(&self, part: f64) -> [f64; 2] {
        [self.gains[0] * part / self.trials, self.gains[1] * (1.0 - part) / self.trials]
    }
}

#[derive(Default)]
pub struct Branching {
    records: HashMap<Arc<Cut>, Record>,
    overall: Record,
    /// Cuts that the program has held. They stay candidates once they are slack.
    sets: Vec<Arc<Cut>>,
    pub work: u64,
}

/// Two small gains are worth more than one large one and none.
fn score(gains: [f64; 2]) -> f64 {
    gains[0].max(1e-4) * gains[1].max(1e-4)
}

impl Branching {
    pub fn bytes(&self, nodes: usize) -> usize {
        self.records.len() * (160 + nodes / 4)
    }

    pub fn remember(&mut self, cuts: &[Arc<Cut>]) {
        for cut in cuts.iter().filter(|cut| cut.reason != Reason::Branching) {
            if self.sets.len() < MOST_SETS
                && self.records.try_insert(Arc::clone(cut), Record::default()).is_ok()
            {
                self.sets.push(Arc::clone(cut));
            }
        }
    }

    fn candidates(&mut self, nodes: usize, walk: &[Flow]) -> Vec<(Arc<Cut>, f64)> {
        let set = |members: &[usize]| {
            let mut set = FixedBitSet::with_capacity(nodes);
            set.extend(members.iter().copied());
            set
        };
        let cut = |tails: &[usize], heads: &[usize]| {
            Arc::new(Cut { tails: set(tails), heads: set(heads), reason: Reason::Branching })
        };
        let fractional: Vec<&Flow> = walk.iter().filter(|flow| !is_whole(flow.amount)).collect();
        let mut candidates = Vec::new();
        for &&Flow { from, to, amount } in &fractional {
            let back = fractional.iter().find(|back| (back.from, back.to) == (to, from));
            match back.map(|back| back.amount + amount).filter(|&both| !is_whole(both)) {
                Some(both) if from < to => candidates.push((cut(&[from, to], &[from, to]), both)),
                Some(_) => {}
                None => candidates.push((cut(&[from], &[to]), amount)),
            }
        }
        let sets = self.sets.iter().map(|cut| (Arc::clone(cut), cut.use_in(walk)));
        candidates.extend(sets.filter(|&(_, used)| used > 1.0 && !is_whole(used)));
        self.work += (self.sets.len() * walk.len() / 2 + candidates.len() * 80) as u64;
        candidates
    }

    /// A cut that `walk` uses a fractional number of times, that number, and whether using it more
    /// often looks the cheaper side. There is none if the walk is whole.
    pub fn choose(
        &mut self,
        program: &mut Program,
        nodes: usize,
        walk: &[Flow],
        target: Price,
    ) -> Option<(Arc<Cut>, f64, bool)> {
        let usual = if self.overall.trials > 0.0 {
            self.overall
        } else {
            Record { gains: [1.0; 2], trials: 1.0 }
        };
        let mut ranked = Vec::new();
        for (cut, used) in self.candidates(nodes, walk) {
            let record = self.records.get(&cut).copied().unwrap_or_default();
            let gains = if record.trials > 0.0 { record } else { usual }.expected(used.fract());
            ranked.push((gains, record.trials, cut, used));
        }
        ranked.sort_by(|a, b| score(b.0).total_cmp(&score(a.0)));
        let (mut trials_left, mut chosen) = (MOST_TRIALS, None::<([f64; 2], Arc<Cut>, f64)>);
        for (mut gains, trials, cut, used) in ranked {
            if trials < RELIABLE {
                if trials_left == 0 {
                    continue;
                }
                trials_left -= 1;
                gains = program.try_both(&cut, target, TRIAL_PIVOTS);
                self.records.entry(Arc::clone(&cut)).or_default().add(gains, used.fract());
                self.overall.add(gains, used.fract());
            }
            if chosen.as_ref().is_none_or(|best| score(gains) > score(best.0)) {
                chosen = Some((gains, cut, used));
            }
        }
        chosen.map(|(gains, cut, used)| (cut, used, gains[1] <= gains[0]))
    }
}
