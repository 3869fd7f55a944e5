//! The linear program of a walk through the network. It holds only the arcs and cuts that have
//! mattered lately, and takes in others as they are missed.

use std::sync::Arc;

use super::cuts::{Cut, Flow, Reason, missed_cuts};
use super::duals::{Duals, Pair};
use crate::price::{Price, UNREACHABLE};
use crate::random::Random;
use crate::sequencing::network::Network;
use crate::simplex::{Simplex, State, Status};

/// Costs are lowered at random, by at most this much for a whole walk, so that few pivots tie.
const PERTURBATION: f64 = 0.02;
/// It begins with this many of the cheapest arcs out of each node, and as many into it.
const FIRST_ARCS: usize = 4;
/// It is built anew after this many new cuts, or this many pivots.
const CUTS_BETWEEN_PURGES: usize = 48;
const PIVOTS_BETWEEN_PURGES: usize = 4000;
const PIVOTS_AT_ONCE: usize = 128;
/// Costs with more bits would leave no room for the sums of weights.
const MOST_BITS: u32 = 96;
const FINE_BITS: u32 = 24;
const NO_COLUMN: u32 = u32::MAX;

/// A part of the search: the arcs that are left, and bounds on how often some cuts are used.
#[derive(Clone)]
pub struct Case {
    pub arcs: Arc<Vec<Pair>>,
    pub choices: Vec<(Arc<Cut>, [f64; 2])>,
    /// No order of this case that is within the target costs less.
    pub bound: Price,
}

pub enum Standing {
    /// Another call will get further.
    Working,
    /// The case has no order within the target.
    Empty,
    /// This fractional walk is the cheapest, and more cuts would add little. It is empty if rounding
    /// errors keep the program from getting further.
    Solved(Vec<Flow>),
}

pub struct Program {
    network: Arc<Network>,
    simplex: Simplex,
    /// The arcs that have a column, with its number, and the same for each pair of nodes.
    columns: Vec<(Pair, usize)>,
    column_of: Vec<u32>,
    /// The cuts, in the order of their rows.
    cuts: Vec<Arc<Cut>>,
    cuts_after_purge: usize,
    pub case: Case,
    /// Those that gave the case's bound.
    pub duals: Option<Duals>,
    /// The objective after each round of cuts for this case.
    rounds: Vec<f64>,
    /// The units of cost in one of the simplex's.
    unit: f64,
    fine_bits: u32,
    saved: State,
    work: u64,
}

impl Program {
    /// Returns `None` if costs are too large for its sums.
    pub fn new(network: &Arc<Network>, target: Price) -> Option<Self> {
        let nodes = network.len() as u16;
        let cost = |[from, to]: Pair| network.cost(from.into(), to.into());
        let pairs = (0..nodes).flat_map(|from| (0..nodes).map(move |to| [from, to]));
        let arcs: Vec<Pair> =
            pairs.filter(|&pair| cost(pair) <= target.min(UNREACHABLE - 1)).collect();
        let mut first = Vec::new();
        for end in [0, 1] {
            let mut by_node = arcs.clone();
            by_node.sort_by_key(|pair| pair[end]);
            for own in by_node.chunk_by_mut(|a, b| a[end] == b[end]) {
                let kept = FIRST_ARCS.min(own.len());
                own.select_nth_unstable_by_key(kept - 1, |&pair| {
                    (cost(pair), pair[1 - end].wrapping_sub(pair[end]))
                });
                first.extend_from_slice(&own[..kept]);
            }
        }
        first.sort_unstable();
        first.dedup();
        let mut program = Self {
            network: Arc::clone(network),
            simplex: Simplex::default(),
            columns: Vec::new(),
            column_of: vec![NO_COLUMN; network.len().pow(2)],
            cuts: Vec::new(),
            cuts_after_purge: 0,
            work: arcs.len() as u64 * 16,
            case: Case { arcs: Arc::new(arcs), choices: Vec::new(), bound: 0 },
            duals: None,
            rounds: Vec::new(),
            unit: (target as f64 / 1e9).max(1.0),
            fine_bits: MOST_BITS.checked_sub((target + 1).ilog2())?.min(FINE_BITS),
            saved: State::default(),
        };
        program.build(Vec::new(), &first);
        program.apply_case();
        Some(program)
    }

    /// About what a program for `network` holds before it has cuts.
    pub fn least_bytes(network: &Network) -> usize {
        network.len().pow(2) * 48 + (network.len() + network.groups()).pow(2) * 16
    }

    pub fn bytes(&self) -> usize {
        self.network.len().pow(2) * 48 + self.simplex.bytes() * 2
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.simplex.work)
    }

    pub fn objective(&self) -> f64 {
        self.simplex.state.objective
    }

    fn first_cut_row(&self) -> usize {
        self.network.groups() + self.network.len()
    }

    /// The bounds that hold for every order.
    fn usual_bounds(&self, cut: &Cut) -> [f64; 2] {
        [
            f64::from(u8::from(cut.reason != Reason::Branching)),
            self.network.group_of_item.len() as f64 + 1.0,
        ]
    }

    fn most_uses(&self, [from, to]: Pair) -> usize {
        let visits = |node: u16| self.network.most_visits(self.network.group_of(node.into()));
        visits(from).min(visits(to))
    }

    fn build(&mut self, cuts: Vec<Arc<Cut>>, arcs: &[Pair]) {
        self.work += self.simplex.work;
        self.simplex = Simplex::default();
        self.simplex.reserve(self.first_cut_row() + cuts.len() + 16);
        for group in 0..self.network.groups() {
            self.simplex.add_row([].into_iter(), 1.0, self.network.most_visits(group) as f64);
        }
        for _ in 0..self.network.len() {
            self.simplex.add_row([].into_iter(), 0.0, 0.0);
        }
        for ([from, to], _) in std::mem::take(&mut self.columns) {
            self.column_of[from as usize * self.network.len() + to as usize] = NO_COLUMN;
        }
        self.cuts.clear();
        self.cuts_after_purge = cuts.len();
        for cut in cuts {
            self.add_cut(cut);
        }
        arcs.iter().for_each(|&pair| self.add_arc(pair));
    }

    fn add_arc(&mut self, pair: Pair) {
        let (network, [from, to]) = (&self.network, pair.map(usize::from));
        let balance = |node: usize| (network.groups() + node) as u32;
        let mut entries =
            vec![(network.group_of(from) as u32, 1.0), (balance(from), -1.0), (balance(to), 1.0)];
        let rows = (self.first_cut_row() as u32..).zip(&self.cuts);
        entries.extend(rows.filter(|(_, cut)| cut.has(from, to)).map(|(row, _)| (row, 1.0)));
        self.work += self.cuts.len() as u64;
        let place = from * network.len() + to;
        let noise = 0.2 + 0.8 * f64::from(Random::new(place as u64).fraction());
        let cost = network.cost(from, to) as f64 / self.unit
            - noise * PERTURBATION / network.groups() as f64;
        // A bound that the rows already imply would take over some of their duals.
        let column = self.simplex.add_column(cost, self.most_uses(pair) as f64 + 1.0, entries);
        self.column_of[place] = column as u32;
        self.columns.push((pair, column));
    }

    fn add_cut(&mut self, cut: Arc<Cut>) -> usize {
        let [least, most] = self.usual_bounds(&cut);
        let members =
            self.columns.iter().filter(|([from, to], _)| cut.has((*from).into(), (*to).into()));
        let sum = self.simplex.add_row(members.map(|own| own.1), least, most);
        self.work += self.columns.len() as u64;
        self.cuts.push(cut);
        sum
    }

    pub fn take_up(&mut self, case: Case) {
        self.case = case;
        self.rounds.clear();
        self.apply_case();
    }

    fn apply_case(&mut self) {
        for &(_, column) in &self.columns {
            self.simplex.state.variables[column].most = 0.0;
        }
        for &pair in self.case.arcs.iter() {
            let column = self.column_of[pair[0] as usize * self.network.len() + pair[1] as usize];
            if column != NO_COLUMN {
                self.simplex.state.variables[column as usize].most =
                    self.most_uses(pair) as f64 + 1.0;
            }
        }
        for (place, cut) in self.cuts.iter().enumerate() {
            let (bounds, sum) =
                (self.usual_bounds(cut), self.simplex.sums[self.first_cut_row() + place]);
            let variable = &mut self.simplex.state.variables[sum];
            [variable.least, variable.most] = bounds;
        }
        for (cut, [least, most]) in self.case.choices.clone() {
            let sum = match self.cuts.iter().position(|own| Arc::ptr_eq(own, &cut)) {
                Some(place) => self.simplex.sums[self.first_cut_row() + place],
                None => self.add_cut(cut),
            };
            let variable = &mut self.simplex.state.variables[sum];
            (variable.least, variable.most) = (variable.least.max(least), variable.most.min(most));
        }
        self.work += (self.case.arcs.len() + self.columns.len()) as u64;
        self.simplex.refresh();
    }

    /// Drops the cuts that are slack and the dearest arcs, and with them the rounding errors so far.
    fn purge(&mut self) {
        let variables = std::mem::take(&mut self.simplex.state.variables);
        let (fixed, of_cuts) = self.simplex.sums.split_at(self.first_cut_row());
        let mut is_basic: Vec<bool> = fixed.iter().map(|&sum| variables[sum].is_basic()).collect();
        let tight = self.cuts.iter().zip(of_cuts).filter(|&(_, &sum)| !variables[sum].is_basic());
        let cuts: Vec<_> = tight.map(|(cut, _)| Arc::clone(cut)).collect();
        is_basic.resize(is_basic.len() + cuts.len(), false);
        let mut columns = self.columns.clone();
        let rank = |column: usize| {
            if variables[column].is_basic() { f64::MIN } else { variables[column].reduced }
        };
        columns.retain(|&(_, column)| variables[column].is_basic() || variables[column].most > 0.0);
        columns.sort_by(|a, b| rank(a.1).total_cmp(&rank(b.1)));
        columns.truncate(self.network.len() * 8 + is_basic.len());
        is_basic.extend(columns.iter().map(|own| variables[own.1].is_basic()));
        self.build(cuts, &Vec::from_iter(columns.iter().map(|own| own.0)));
        self.simplex.set_basis(&is_basic);
        self.apply_case();
    }

    /// The objective beyond which the exact bound will pass `target`.
    fn limit(&self, target: Price) -> f64 {
        (target - self.network.fixed_cost) as f64 / self.unit + 0.01
    }

    /// Takes one step toward the best bound for the case. `patience` is the number of rounds of cuts
    /// that may pass with little gain.
    pub fn advance(&mut self, target: Price, patience: usize) -> Standing {
        let status = self.simplex.solve(self.limit(target), PIVOTS_AT_ONCE);
        let proposed = match &status {
            Status::Unfinished if self.simplex.pivots > PIVOTS_BETWEEN_PURGES => {
                self.purge();
                return Standing::Working;
            }
            Status::Unfinished => return Standing::Working,
            Status::Infeasible(duals) => duals.clone(),
            _ => self.simplex.duals(),
        };
        let missed = self.weigh(&proposed, target);
        if self.case.bound > target {
            return Standing::Empty;
        } else if !missed.is_empty() {
            missed.into_iter().for_each(|pair| self.add_arc(pair));
            self.simplex.refresh();
            return Standing::Working;
        } else if !matches!(status, Status::Optimal) {
            return Standing::Solved(Vec::new());
        }

        let walk = self.walk();
        self.rounds.push(self.objective());
        let gain = self.rounds.iter().nth_back(patience).map(|earlier| self.objective() - earlier);
        let has_stalled =
            gain.is_some_and(|gain| gain < (self.limit(target) - self.objective()) / 100.0);
        let is_whole = walk.iter().all(|flow| is_whole(flow.amount));
        if has_stalled && !is_whole {
            return Standing::Solved(walk);
        }
        let (cuts, work) = missed_cuts(&self.network, &walk);
        self.work += work + walk.len() as u64 * 16;
        if cuts.is_empty() {
            return Standing::Solved(walk);
        }
        if self.cuts.len() > self.cuts_after_purge + CUTS_BETWEEN_PURGES {
            self.purge();
        }
        for cut in cuts {
            self.add_cut(Arc::new(cut));
        }
        Standing::Working
    }

    /// Purges between cases if that is due.
    pub fn tidy(&mut self) {
        if self.cuts.len() > self.cuts_after_purge + CUTS_BETWEEN_PURGES
            || self.simplex.pivots > PIVOTS_BETWEEN_PURGES
        {
            self.purge();
        }
    }

    /// Raises the case's bound by the `proposed` duals, and drops the arcs that they rule out.
    /// Returns the arcs that would lower the objective, and have no column.
    fn weigh(&mut self, proposed: &[f64], target: Price) -> Vec<Pair> {
        let (network, most) = (&*self.network, 2f64.powi(MOST_BITS as i32 + 6));
        let scale = self.unit * 2f64.powi(self.fine_bits as i32);
        let row = |(dual, &sum): (&f64, &usize)| {
            let variable = self.simplex.state.variables[sum];
            let weight = (dual * scale).clamp(-most, most).round() as Price;
            (
                if weight.abs() < 4 { 0 } else { weight },
                [variable.least as Price, variable.most as Price],
            )
        };
        let rows: Vec<_> = proposed.iter().zip(&self.simplex.sums).map(row).collect();
        let mut duals = Duals::new(network, &rows, &self.cuts, self.fine_bits);
        let arcs = &self.case.arcs;
        let reduced: Vec<Price> = arcs
            .iter()
            .map(|&[from, to]| duals.reduced_cost(network, from.into(), to.into()))
            .collect();
        self.work += (arcs.len() * (3 + duals.cuts.len() / 16)
            + duals.cuts.len() * network.len() / 2) as u64;

        let noticeable = (scale * PERTURBATION / network.groups() as f64 / 10.0) as Price;
        let mut missed = Vec::new();
        for (&pair, &reduced) in arcs.iter().zip(&reduced).filter(|own| *own.1 < 0) {
            duals.bound = duals
                .bound
                .saturating_add(reduced.saturating_mul(self.most_uses(pair) as Price))
                .max(-UNREACHABLE);
            if reduced < -noticeable
                && self.column_of[pair[0] as usize * network.len() + pair[1] as usize] == NO_COLUMN
            {
                missed.push((reduced, pair));
            }
        }
        let room = duals.room(target);
        if reduced.iter().any(|&reduced| reduced > room) {
            let kept = arcs.iter().zip(&reduced).filter(|own| *own.1 <= room.max(0));
            self.case.arcs = Arc::new(kept.map(|own| *own.0).collect());
        }
        self.case.bound = self.case.bound.max(duals.whole_bound().min(target + 1));
        if self.duals.as_ref().is_none_or(|old| old.bound <= duals.bound) {
            self.duals = Some(duals);
        }
        // The best few out of each node serve better than many out of one.
        missed.sort_unstable_by_key(|&(reduced, pair)| (pair[0], reduced, pair[1]));
        let of_each_node = missed.chunk_by(|a, b| a.1[0] == b.1[0]);
        of_each_node.flat_map(|own| own.iter().take(2).map(|own| own.1)).collect()
    }

    fn walk(&self) -> Vec<Flow> {
        let flow = |&([from, to], column): &(Pair, usize)| Flow {
            from: from.into(),
            to: to.into(),
            amount: self.simplex.state.variables[column].value,
        };
        self.columns.iter().map(flow).filter(|flow| flow.amount > 1e-6).collect()
    }

    /// The cuts that it holds now.
    pub fn cuts(&self) -> &[Arc<Cut>] {
        &self.cuts
    }

    /// How much a few pivots raise the objective if `cut` is used less often than now, and if more often.
    pub fn try_both(&mut self, cut: &Arc<Cut>, target: Price, pivots: usize) -> [f64; 2] {
        let (sum, limit, before) =
            (self.add_cut(Arc::clone(cut)), self.limit(target), self.objective());
        self.saved.copy_from(&self.simplex.state);
        let gains = [false, true].map(|is_more| {
            let variable = &mut self.simplex.state.variables[sum];
            match is_more {
                true => variable.least = variable.value.ceil(),
                false => variable.most = variable.value.floor().max(variable.least),
            }
            let reached = match self.simplex.solve(limit, pivots) {
                Status::Infeasible(_) => limit,
                _ => self.objective().min(limit),
            };
            self.simplex.state.copy_from(&self.saved);
            reached - before
        });
        self.work += (self.simplex.sums.len().pow(2) / 4) as u64;
        self.simplex.pop_row();
        self.cuts.pop();
        gains
    }
}

pub fn is_whole(amount: f64) -> bool {
    (amount - amount.round()).abs() < 1e-4
}
