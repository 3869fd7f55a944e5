//! Turns costs into whole prices, and back.

use brushplan_core::Cost;

/// A whole multiple of the costs' greatest common divisor in its high bits, and in its low bits the
/// number of steps, which breaks ties. Methods see only the high bits, the [units](Scale::units).
pub type Price = i128;

/// More than any plan's price, and still safe to add to.
pub const UNREACHABLE: Price = Price::MAX / 4;

/// No price reaches this many bits, so that a few can be added.
const PRICE_BITS: u32 = 123;

/// A price is a number of *units*, shifted left, plus one for each step.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The greatest cost of which every cost is a multiple.
    unit: u128,
    /// The bits that count steps. There are none if steps break no ties, or if there is no room.
    step_bits: u32,
    /// The bits that are below a unit: those of the steps, or none once steps are what is sought.
    unit_bits: u32,
}

impl Scale {
    /// For prices that count pick-ups.
    pub const COUNT: Self = Self { unit: Cost::ONE.0, step_bits: 0, unit_bits: 0 };

    /// `steps` is the most that a plan with no idle pick-ups can have.
    pub fn new(costs: impl Iterator<Item = Cost> + Clone, steps: u64, breaks_ties: bool) -> Self {
        let unit = costs.clone().fold(0, |unit, cost| divisor(unit, cost.0)).max(1);
        let dearest = costs.max().map_or(0, |cost| cost.0 / unit);
        let step_bits = u64::BITS - steps.leading_zeros();
        let fits = u128::BITS - dearest.leading_zeros() + 2 * step_bits <= PRICE_BITS;
        let step_bits = if breaks_ties && fits { step_bits } else { 0 };
        Self { unit, step_bits, unit_bits: step_bits }
    }

    /// The same prices, with a step as their unit.
    pub fn breaking_ties(self) -> Self {
        Self { unit_bits: 0, ..self }
    }

    pub fn has_steps(self) -> bool {
        self.step_bits > 0
    }

    pub fn is_breaking_ties(self) -> bool {
        self.unit_bits < self.step_bits
    }

    /// The price of a cost, with no step.
    pub fn price(self, cost: Cost) -> Price {
        ((cost.0 / self.unit) as Price) << self.step_bits
    }

    pub fn step(self) -> Price {
        Price::from(self.step_bits > 0)
    }

    pub fn units(self, price: Price) -> Price {
        price >> self.unit_bits
    }

    /// The lowest price that has `units`.
    pub fn least_price(self, units: Price) -> Price {
        units << self.unit_bits
    }

    pub fn steps(self, price: Price) -> Price {
        price & ((1 << self.step_bits) - 1)
    }

    /// The highest price that has at most `units`.
    pub fn ceiling(self, units: Price) -> Price {
        self.least_price(units + 1) - 1
    }

    pub fn cost(self, units: Price) -> Cost {
        Cost(units.max(0) as u128 * self.unit)
    }
}

fn divisor(a: u128, b: u128) -> u128 {
    if a == 0 { b } else { divisor(b % a, a) }
}
