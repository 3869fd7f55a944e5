//! Bounds that add up the bounds of groups of colors.
//!
//! Small groups are soon solved but lose much between them, and large ones the reverse. So several
//! divisions compete, and the one with the highest expected bound gets most of the work.

use super::division::Division;
use crate::instance::Instance;
use crate::method::{Claim, Method, Situation, Turn};
use crate::price::Price;
use crate::resources::Ended;

/// Colors in a group, from the easiest.
const GROUP_SIZES: [usize; 6] = [2, 3, 4, 6, 9, 13];
/// The leading division gets this many times the work of another.
const FAVOR: u64 = 6;

pub struct Sums {
    divisions: Vec<Division>,
    /// The numbers of groups of the divisions not yet begun, the easiest last.
    waiting: Vec<usize>,
}

impl Sums {
    pub fn new(instance: &Instance) -> Self {
        let mut is_needed = vec![false; instance.graph.colors];
        instance.graph.color.iter().for_each(|&label| is_needed[label as usize] = true);
        let colors = is_needed[..instance.alphabet.colors].iter().filter(|&&needed| needed).count();
        // A group that fits the machine's slots costs no more than one load for each color.
        let sizes = GROUP_SIZES.into_iter().filter(|&size| size > instance.capacity());
        let groups = sizes.map(|size| (colors + size / 2) / size);
        let mut waiting: Vec<_> = groups.filter(|&groups| groups > 1).rev().collect();
        waiting.dedup();
        Self { divisions: Vec::new(), waiting }
    }

    /// The next division is due once the last has been through every group and beats the others.
    fn next_is_due(&self) -> bool {
        self.divisions.split_last().is_none_or(|(last, others)| {
            let leads = others.iter().all(|other| other.bound <= last.bound);
            !last.can_rise() || last.has_tried_all() && leads
        })
    }
}

impl Method for Sums {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let resources = resources.without(self.bytes() + instance.graph.len() * 40)?;
        if self.next_is_due()
            && let Some(groups) = self.waiting.pop()
        {
            return Ok(self.divisions.push_mut(Division::new(instance, groups)).work);
        }
        let rising = self.divisions.iter().filter(|division| division.can_rise());
        let highest = rising.map(Division::expected_bound).max();
        let rising = self.divisions.iter_mut().filter(|division| division.can_rise());
        let favor = |own: &Division| if Some(own.expected_bound()) == highest { 1 } else { FAVOR };
        let division = rising.min_by_key(|own| own.work * favor(own)).ok_or(Ended::NothingLeft)?;
        let work = division.step(instance, budget, resources);
        best.raise_bound(division.bound);
        Ok(work)
    }

    fn claim(&self, _: &Situation) -> Claim {
        let expected: Option<Price> = self.divisions.iter().map(Division::expected_bound).max();
        Claim { own_bound: expected.unwrap_or(0), ..Claim::USUAL }
    }

    fn bytes(&self) -> usize {
        self.divisions.iter().map(Division::bytes).sum()
    }
}
