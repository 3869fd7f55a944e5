//! Branch and cut: a case that the program leaves open is divided in two, depth first.

use std::iter::repeat_n;
use std::sync::Arc;

use super::branching::Branching;
use super::cuts::Flow;
use super::program::{Case, Program, Standing};
use crate::best::Best;
use crate::method::{Claim, Method, Situation, Turn};
use crate::price::{Price, UNREACHABLE};
use crate::resources::Ended;
use crate::sequencing::network::Network;
use crate::sequencing::problem::{Sequencing, Visit};
use crate::sequencing::swaps::claim_to_prove;

/// The rounds of cuts with little gain after which the first case is divided, and any other.
pub const FIRST_PATIENCE: usize = 12;
const PATIENCE: usize = 2;
/// Rules are few if they order under one in this many pairs of groups, counted both ways round.
/// With more, or with either-or colors, the passes nearly always prove a problem first.
const FEW_RULES: usize = 16;

pub struct BranchAndCut {
    network: Arc<Network>,
    program: Option<Program>,
    branching: Branching,
    /// The cases that wait, besides the program's own.
    open: Vec<Case>,
    /// The least bound of a case whose cheapest walk is whole, and yet no order of that cost.
    unsettled: Price,
    bound: Price,
    weight: f64,
}

impl BranchAndCut {
    pub fn new(network: &Arc<Network>) -> Self {
        let ordered_pairs: usize = network.earlier.iter().map(|own| own.count_ones(..)).sum();
        let suits = network.len() == network.groups()
            && ordered_pairs * FEW_RULES < network.groups().pow(2);
        Self {
            weight: if suits { 0.75 } else { 0.25 },
            network: Arc::clone(network),
            program: None,
            branching: Branching::default(),
            open: Vec::new(),
            unsettled: UNREACHABLE,
            bound: 0,
        }
    }

    /// Divides the program's case, or takes its walk as an order if that is whole.
    fn divide(
        &mut self,
        program: &mut Program,
        walk: &[Flow],
        problem: &Sequencing,
        best: &mut Best<Visit>,
    ) {
        self.branching.remember(program.cuts());
        let Some((cut, used, is_more_cheaper)) =
            self.branching.choose(program, self.network.len(), walk, best.target())
        else {
            let arcs = walk
                .iter()
                .flat_map(|flow| repeat_n((flow.from, flow.to), flow.amount.round() as usize));
            if let Some(order) = self.network.order_of(arcs) {
                problem.offer(best, order);
            }
            self.unsettled = self.unsettled.min(program.case.bound);
            return;
        };
        let mut sides = [[0.0, used.floor()], [used.ceil(), f64::INFINITY]];
        if !is_more_cheaper {
            sides.reverse();
        }
        for bounds in sides {
            self.open.push_mut(program.case.clone()).choices.push((Arc::clone(&cut), bounds));
        }
    }
}

impl Method<Sequencing> for BranchAndCut {
    fn step(&mut self, turn: Turn<Sequencing>) -> Result<u64, Ended> {
        let Turn { instance: problem, best, resources, .. } = turn;
        resources.without(self.bytes().max(Program::least_bytes(&self.network)))?;
        let program = self.program.take().or_else(|| Program::new(&self.network, best.target()));
        let mut program = program.ok_or(Ended::NothingLeft)?;
        let patience = if program.case.choices.is_empty() { FIRST_PATIENCE } else { PATIENCE };
        let standing = program.advance(best.target(), patience);
        if let Standing::Solved(walk) = &standing {
            self.divide(&mut program, walk, problem, best);
        }
        let mut is_over = false;
        if !matches!(standing, Standing::Working) {
            self.open.retain(|case| case.bound < best.cost);
            program.tidy();
            match self.open.pop() {
                Some(case) => program.take_up(case),
                None => is_over = true,
            }
        }
        let own = (!is_over).then_some(&program.case);
        let cases = self.open.iter().chain(own).map(|case| case.bound);
        self.bound = cases.fold(self.unsettled.min(best.cost), Price::min);
        best.raise_bound(self.bound);
        let work = program.take_work() + std::mem::take(&mut self.branching.work);
        self.program = Some(program);
        if is_over { Err(Ended::NothingLeft) } else { Ok(work + 64) }
    }

    fn bytes(&self) -> usize {
        let cases =
            self.open.iter().map(|case| size_of_val(&**case.arcs) + size_of_val(&*case.choices));
        self.program.as_ref().map_or(0, Program::bytes)
            + self.branching.bytes(self.network.len())
            + cases.sum::<usize>()
    }

    fn claim(&self, now: &Situation) -> Claim {
        Claim { weight: self.weight, ..claim_to_prove(self.bound, now) }
    }
}
