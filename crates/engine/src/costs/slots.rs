//! A machine that holds several colors. Its mode is the set that is loaded.
//!
//! **Claim.** It is enough to load a color only when it paints something at once, and after each
//! load to paint with all that is loaded until nothing moves.
//!
//! **Proof.** A load that paints nothing can wait until it does. Steps in loaded colors are free, and
//! having painted more blocks nothing.
//!
//! Read backward, a plan loads each color where it was taken out, so it has the same stays in slots,
//! and the same price once the colors that are loaded at either end are allowed for.

use brushplan_core::{ColorId, Cost, best_slots, most_exact_steps};

use crate::model::{Additivity, CostModel, Ends, Stretch};
use crate::pass::{Context, Pass, Run};
use crate::price::Price;
use crate::priced_pass;
use crate::priced_pass::{Choices, Move, Moves};
use crate::resources::Ended;
use crate::simd::ones;
use crate::tally::Tally;

/// The most sets that a piece may leave loaded. Past this the dearest are not tried.
const MOST_OUTCOMES: usize = 256;

#[derive(Clone)]
pub struct Slots {
    slots: usize,
    /// The price of loading each color.
    loads: Vec<Cost>,
    /// The price of a step, which only breaks ties.
    step: Price,
    /// Whether a move is one step, and not a load with all the steps that follow.
    is_stepwise: bool,
    start: Vec<u32>,
    /// What must be loaded at the end.
    end: Vec<u32>,
    end_set: u128,
    /// The price of what is loaded at the true start, whichever way the model faces.
    prepaid: Price,
    /// The price of every load, if they are the same.
    uniform: Option<Price>,
    dearest: Price,
}

fn members(set: u128) -> impl Iterator<Item = u32> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|bit| bit + 64)).map(|bit| bit as u32)
}

fn set_of(colors: &[u32]) -> u128 {
    colors.iter().fold(0, |set, &color| set | 1u128.unbounded_shl(color))
}

impl Slots {
    pub fn new(slots: usize, loads: &[Price], step: Price, Ends { start, end }: Ends) -> Self {
        let dearest = loads.iter().copied().max().unwrap_or(0);
        Self {
            slots: slots.min(loads.len()).max(1),
            loads: loads.iter().map(|&price| Cost(price as u128)).collect(),
            step,
            is_stepwise: false,
            end_set: set_of(&end),
            prepaid: start.iter().map(|&color| loads[color as usize]).sum(),
            uniform: loads.iter().all(|&price| price == dearest).then_some(dearest),
            dearest,
            start,
            end,
        }
    }

    fn load(&self, color: u32) -> Price {
        self.loads[color as usize].0 as Price
    }

    #[inline(always)]
    fn load_all(&self, set: u128) -> Price {
        match self.uniform {
            Some(price) => price * Price::from(set.count_ones()),
            None => members(set).map(|color| self.load(color)).sum(),
        }
    }

    /// The slot of each pick-up, from 0, in the cheapest use of the slots.
    fn assign(&self, loaded: &[u32], pickups: &[u32]) -> impl Iterator<Item = usize> + use<> {
        let ids = |colors: &[u32]| colors.iter().copied().map(ColorId).collect::<Vec<_>>();
        let slots = best_slots(&ids(pickups), self.slots, &ids(loaded), &self.loads);
        slots.into_iter().map(|slot| slot - 1)
    }

    fn contents(&self, loaded: &[u32]) -> Vec<Option<u32>> {
        (0..self.slots).map(|slot| loaded.get(slot).copied()).collect()
    }

    fn price_of_loads(&self, pickups: &[u32]) -> Price {
        let (uses, mut held) = ([pickups, &self.end].concat(), self.contents(&self.start));
        let steps = uses.iter().zip(self.assign(&self.start, &uses));
        let loads = steps.filter(|&(&color, slot)| held[slot].replace(color) != Some(color));
        loads.map(|(&color, _)| self.load(color)).sum()
    }

    /// Visits each set that taking up `color` can leave loaded, with its price.
    fn take_up(&self, set: u128, color: u32, mut visit: impl FnMut(u128, Price)) {
        let with = set | 1 << color;
        if with == set {
            visit(set, 0);
        } else if (set.count_ones() as usize) < self.slots {
            visit(with, self.load(color));
        } else {
            members(set).for_each(|out| visit(with ^ 1 << out, self.load(color)));
        }
    }

    /// The sets that a piece can leave loaded, each at its least price, and whether that is all.
    fn outcomes(&self, set: u128, run: &[u32]) -> (Vec<(u128, Price)>, bool) {
        let (mut outcomes, mut is_all) = (vec![(set, 0)], true);
        for &color in run {
            for (set, so_far) in std::mem::take(&mut outcomes) {
                self.take_up(set, color, |set, price| outcomes.push((set, so_far + price)));
            }
            outcomes.sort_unstable();
            outcomes.dedup_by_key(|outcome| outcome.0);
            outcomes.sort_by_key(|outcome| outcome.1);
            is_all &= outcomes.len() <= MOST_OUTCOMES;
            outcomes.truncate(MOST_OUTCOMES);
        }
        (outcomes, is_all)
    }
}

impl CostModel for Slots {
    fn price(&self, pickups: &[u32]) -> Price {
        self.price_of_loads(pickups) + self.step * pickups.len() as Price
    }

    fn ends(&self, &Stretch { before, is_from_start, pickups: stretch, after }: &Stretch) -> Ends {
        let loaded = if is_from_start { &self.start[..] } else { &[] };
        let uses = [before, stretch, after].concat();
        let mut steps = uses.iter().zip(self.assign(loaded, &uses));
        let mut held = self.contents(loaded);
        steps.by_ref().take(before.len()).for_each(|(&color, slot)| held[slot] = Some(color));
        let start = held.iter().flatten().copied().collect();
        steps.by_ref().take(stretch.len()).for_each(|(&color, slot)| held[slot] = Some(color));
        let stays = steps.filter(|&(&color, slot)| held[slot].take() == Some(color));
        Ends { start, end: stays.map(|(&color, _)| color).collect() }
    }

    fn part(&self, colors: &[u32], ends: Option<&Ends>) -> Box<dyn CostModel> {
        let new = |old: &u32| Some(colors.iter().position(|color| color == old)? as u32);
        let ends = ends.map_or([&self.start, &self.end], |ends| [&ends.start, &ends.end]);
        let [start, end] = ends.map(|old| old.iter().filter_map(new).collect());
        let loads: Vec<Price> = colors.iter().map(|&color| self.load(color)).collect();
        Box::new(Self::new(self.slots, &loads, self.step, Ends { start, end }))
    }

    fn begin(&self, pass: Pass, context: Context) -> Result<Box<dyn Run>, Ended> {
        // A mode has one bit for each color.
        if self.loads.len() > u128::BITS as usize {
            return Err(Ended::NothingLeft);
        }
        let is_stepwise = pass.style.is_some_and(|style| style.step_weight > 0.0);
        priced_pass::begin(&Self { is_stepwise, ..self.clone() }, pass, context)
    }

    /// A group's colors can keep the slots that they had in the whole word, and so the same loads.
    /// A word that follows others finds the machine as good as empty, which is how it finds it
    /// alone only if nothing is loaded at the start.
    fn additivity(&self) -> Additivity {
        if self.start.is_empty() && self.end.is_empty() {
            Additivity::Groups
        } else {
            Additivity::AtLeastGroups
        }
    }

    fn slots(&self) -> Option<(usize, &[u32])> {
        Some((self.slots, &self.start))
    }

    fn way_in(&self, color: u32) -> Price {
        self.load(color)
    }

    fn first_bound(&self, tally: &Tally, _: usize, chain: &[u32]) -> Price {
        let exact = most_exact_steps(self.slots).saturating_sub(2 * self.slots);
        let chain = if self.uniform.is_some() { chain } else { &chain[..chain.len().min(exact)] };
        let mut is_paid = vec![false; self.loads.len()];
        self.start.iter().chain(chain).for_each(|&color| is_paid[color as usize] = true);
        let others =
            (0..self.loads.len() as u32).filter(|&c| !is_paid[c as usize] && tally.needs(c));
        self.price_of_loads(chain) + others.map(|color| self.load(color)).sum::<Price>()
    }
}

impl Moves for Slots {
    type Mode = u128;

    fn reversed(&self) -> Self {
        let (start, end) = (self.end.clone(), self.start.clone());
        Self { end_set: set_of(&end), start, end, ..self.clone() }
    }

    fn start(&self) -> (u128, Price) {
        let set = set_of(&self.start);
        (set, self.load_all(set) - self.prepaid)
    }

    fn finish(&self, mode: u128) -> Price {
        self.load_all(self.end_set & !mode)
    }

    fn moves(&self, mode: u128, choices: &Choices, moves: &mut Vec<Move<u128>>) -> bool {
        // A color that nothing can use again is as good as an empty slot.
        let unwanted = members(mode & !self.end_set).filter(|&color| !(choices.is_wanted)(color));
        let set = unwanted.fold(mode, |set, color| set ^ 1 << color);
        let step = if self.is_stepwise { self.step } else { 0 };
        let mut is_all = true;
        for &letter in choices.pieces {
            let Some(run) = choices.alphabet.piece(letter) else { continue };
            if !self.is_stepwise && set_of(run) & !set == 0 {
                moves.clear();
                moves.push(Move { letter, shares: false, price: 0, mode: set });
                return true;
            }
            let (outcomes, is_complete) = self.outcomes(set, run);
            let steps = step * (run.len() - 1) as Price;
            let to_move =
                |(mode, price)| Move { letter, shares: false, price: steps + price, mode };
            moves.extend(outcomes.into_iter().map(to_move));
            is_all &= is_complete;
        }
        for &letter in choices.colors {
            self.take_up(set, letter, |mode, price| {
                moves.push(Move { letter, shares: false, price: price + step, mode });
            });
        }
        is_all
    }

    #[inline(always)]
    fn free_colors(&self, mode: u128) -> u128 {
        if self.is_stepwise { 0 } else { mode }
    }

    #[inline(always)]
    fn bound(&self, mode: u128, tally: &Tally) -> Price {
        let steps = if self.is_stepwise { self.step * tally.tiers() as Price } else { 0 };
        self.load_all((tally.needed_colors() | self.end_set) & !mode) + steps
    }

    #[inline(always)]
    fn handicap(&self, mode: u128, other: u128) -> Price {
        self.load_all(other & !mode)
    }

    #[inline(always)]
    fn join(&self, mode: u128, other: u128) -> Price {
        self.prepaid - self.load_all(mode & other)
    }

    fn dearest_join(&self) -> Price {
        self.prepaid
    }

    fn greatest_handicap(&self) -> Price {
        self.dearest * self.slots as Price
    }
}
