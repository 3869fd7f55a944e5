//! A row of costs at four bytes each, since a from-to table may have a million.

use super::Cost;

/// The low bits of a cell hold a power of ten, and the others the digits that it multiplies.
const POWER_BITS: u32 = 5;
/// In place of a power, it says that the other bits are a place among the long costs.
const LONG: u32 = (1 << POWER_BITS) - 1;
const MISSING: u32 = u32::MAX;

const POWERS_OF_TEN: [u128; LONG as usize] = {
    let mut powers = [1; LONG as usize];
    let mut power = 1;
    while power < powers.len() {
        powers[power] = powers[power - 1] * 10;
        power += 1;
    }
    powers
};

#[derive(Clone, Debug, Default)]
pub(super) struct PackedCosts {
    cells: Vec<u32>,
    /// The costs with too many digits for a cell, such as a third.
    long: Vec<Cost>,
}

impl PackedCosts {
    pub fn get(&self, place: usize) -> Option<Cost> {
        let cell = self.cells.get(place).copied().filter(|&cell| cell != MISSING)?;
        let (digits, power) = (cell >> POWER_BITS, cell & LONG);
        if power == LONG {
            return Some(self.long[digits as usize]);
        }
        Some(Cost(u128::from(digits) * POWERS_OF_TEN[power as usize]))
    }

    pub fn set(&mut self, place: usize, cost: Cost) {
        if self.cells.len() <= place {
            self.cells.resize(place + 1, MISSING);
        }
        self.cells[place] = short_cell(cost).unwrap_or_else(|| {
            self.long.push(cost);
            (self.long.len() as u32 - 1) << POWER_BITS | LONG
        });
    }
}

impl PartialEq for PackedCosts {
    fn eq(&self, other: &Self) -> bool {
        self.cells.len() == other.cells.len()
            && (0..self.cells.len()).all(|place| self.get(place) == other.get(place))
    }
}

impl Eq for PackedCosts {}

fn short_cell(cost: Cost) -> Option<u32> {
    let power = POWERS_OF_TEN.partition_point(|&power| cost.0.is_multiple_of(power)) - 1;
    let digits = cost.0 / POWERS_OF_TEN[power];
    (digits < 1 << (u32::BITS - POWER_BITS)).then_some((digits as u32) << POWER_BITS | power as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cost_comes_back_as_it_went_in() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut packed, mut plain) = (PackedCosts::default(), vec![None; 3000]);
        for _ in 0..5000 {
            let digits = u128::from(random.u64(..) >> random.u32(0..64));
            let cost = Cost(digits.saturating_mul(10u128.pow(random.u32(0..33))));
            let place = random.usize(..plain.len());
            packed.set(place, cost);
            plain[place] = Some(cost);
        }
        assert_eq!(Vec::from_iter((0..3000).map(|place| packed.get(place))), plain);
    }

    #[test]
    fn a_cost_of_up_to_eight_digits_takes_one_cell() {
        for text in ["0", "45", "2.5", "999999.99", "1000000000000", "0.000000000000000001"] {
            assert!(short_cell(text.parse().unwrap()).is_some(), "{text}");
        }
    }
}
