//! Ever wider [passes](super::pass), guided by the duals of the linear program.
//!
//! They prove problems with many rules, where few sets of items can be done. Their orders are
//! good where swaps do badly: with either-or colors, and with forbidden changes.

use std::sync::Arc;

use super::guide::Guide;
use super::lp::{FIRST_PATIENCE, Program, Standing};
use super::moves::Moves;
use super::network::Network;
use super::pass::{OrderPass, Setting};
use super::problem::{Sequencing, Visit};
use super::swaps::claim_to_prove;
use crate::best::Best;
use crate::method::{Claim, Method, Situation, Turn};
use crate::price::Price;
use crate::resources::{Ended, Resources};

/// A start has a bit for every item, so passes over more are too slow to be of use.
const MOST_ITEMS: usize = 1 << 12;
const WIDENING: usize = 4;
const WIDTH_WITHOUT_GUIDE: usize = 1 << 20;
/// The looks at the limits in the shortest round.
const SLICES: u64 = 16;
/// The search for fewer steps at a proved cost gets this much work.
const WORK_FOR_STEPS: u64 = 1 << 22;

pub struct Passes {
    moves: Moves,
    /// The program whose duals will be the guide. Meanwhile it takes turns with one wide pass that
    /// has none, since that is soon over if the rules allow few sets of items.
    preparation: Option<Preparation>,
    guide: Option<Guide>,
    pass: Option<OrderPass>,
    width: usize,
    bound: Price,
}

#[derive(Default)]
struct Preparation {
    program: Option<Program>,
    program_work: u64,
    pass_work: u64,
    /// Whether the program is solved, and another method has a far better bound.
    is_outdone: bool,
}

impl Passes {
    pub fn new(problem: &Sequencing, resources: Resources) -> Option<Self> {
        let has_room =
            |network: &&Arc<Network>| Program::least_bytes(network) <= resources.memory / 4;
        (problem.items.len() <= MOST_ITEMS).then(|| Self {
            moves: Moves::new(problem),
            preparation: problem.network().filter(has_room).map(|_| Preparation::default()),
            guide: None,
            pass: None,
            width: resources.tuning.first_beam_width,
            bound: 0,
        })
    }

    fn prepare(&mut self, mut preparation: Preparation, turn: Turn<Sequencing>) -> u64 {
        let Turn { instance: problem, best, resources, .. } = turn;
        let Some(network) = problem.network() else { return 0 };
        // The program is weak and slow where tasks have a choice of colors.
        let lead = if problem.has_choices { 4 } else { 1 };
        let goes_on = |pass: &OrderPass| pass.is_levelling_off || preparation.is_outdone;
        if self.pass.as_ref().is_some_and(goes_on)
            || preparation.pass_work / lead <= preparation.program_work
        {
            let work = self.search(problem, best, resources, WIDTH_WITHOUT_GUIDE);
            let is_too_wide = self
                .pass
                .as_ref()
                .is_none_or(|pass| pass.has_dropped() || pass.bytes() > resources.memory / 4 * 3);
            preparation.pass_work =
                if is_too_wide { u64::MAX } else { preparation.pass_work + work };
            self.pass.take_if(|_| is_too_wide);
            self.preparation = Some(preparation);
            return work;
        }
        let program = preparation.program.take().or_else(|| Program::new(network, best.target()));
        let Some(mut program) = program else { return 0 };
        let standing = program.advance(best.target(), FIRST_PATIENCE);
        let work = program.take_work() + 64;
        preparation.program_work += work;
        self.bound = self.bound.max(program.case.bound.min(best.cost));
        let is_solved = !matches!(standing, Standing::Working);
        preparation.is_outdone =
            is_solved && best.bound > program.case.bound + program.case.bound / 32;
        if !is_solved || preparation.is_outdone && self.pass.is_some() {
            self.preparation = Some(Preparation { program: Some(program), ..preparation });
        } else {
            (self.guide, self.pass) = (Guide::new(network, program), None);
        }
        work
    }

    /// Goes on with the pass under way, or else begins one of `width`.
    fn search(
        &mut self,
        problem: &Sequencing,
        best: &mut Best<Visit>,
        resources: Resources,
        width: usize,
    ) -> u64 {
        let setting = Setting { problem, moves: &self.moves, guide: self.guide.as_ref() };
        let pass = self.pass.get_or_insert_with(|| OrderPass::new(setting, width));
        let target = problem.changes.scale.ceiling(best.target());
        let work = pass.advance(setting, target, resources.tuning.shortest_round / SLICES);
        let is_over = pass.is_over(problem);
        if is_over && let Some(order) = pass.order() {
            problem.offer(best, order);
        }
        self.bound = self.bound.max(pass.bound(setting).min(best.cost));
        if is_over {
            (self.pass, self.width) = (None, self.width.saturating_mul(WIDENING));
        }
        work
    }

    /// A short search for an order with the same proved cost and fewer steps. Its result is no proof.
    pub fn save_steps(
        mut self,
        problem: &Sequencing,
        best: &mut Best<Visit>,
        resources: Resources,
    ) {
        let (setting, scale) =
            (Setting { problem, moves: &self.moves, guide: None }, problem.changes.scale);
        let mut work = 0;
        while work < WORK_FOR_STEPS && best.steps > best.fewest_steps && !resources.is_stopped() {
            let mut pass = OrderPass::new(setting, self.width);
            let target = scale.least_price(best.cost) + best.steps as Price - 1;
            work += pass.advance(setting, target, WORK_FOR_STEPS - work);
            if pass.is_over(problem) {
                pass.order().into_iter().for_each(|order| problem.offer(best, order));
                if !pass.has_dropped() {
                    return;
                }
            }
            self.width *= WIDENING;
        }
    }
}

impl Method<Sequencing> for Passes {
    fn step(&mut self, turn: Turn<Sequencing>) -> Result<u64, Ended> {
        let Turn { instance: problem, best, budget, resources } = turn;
        resources.without(self.bytes())?;
        let work = match self.preparation.take() {
            Some(preparation) => {
                self.prepare(preparation, Turn { instance: problem, best, budget, resources })
            }
            None => self.search(problem, best, resources, self.width),
        };
        best.raise_bound(self.bound);
        Ok(work + std::mem::take(&mut self.moves.work))
    }

    fn bytes(&self) -> usize {
        let program = self.preparation.as_ref().and_then(|own| own.program.as_ref());
        program.map_or(0, Program::bytes)
            + self.guide.as_ref().map_or(0, Guide::bytes)
            + self.pass.as_ref().map_or(0, OrderPass::bytes)
    }

    fn claim(&self, now: &Situation) -> Claim {
        // A pass without a guide shows no gain until it is over.
        let least_weight = if self.preparation.is_some() { 1.0 } else { 0.0 };
        Claim { least_weight, ..claim_to_prove(self.bound, now) }
    }
}
