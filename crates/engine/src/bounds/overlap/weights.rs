//! The bound that weights on groups of colors give, in whole numbers.
//!
//! Let each group `g` need `need(g)` pick-ups in its colors, and have a weight `w(g) ≥ 0`. A color's
//! *load* is the weight of the groups that hold it, and `W` is at least the highest load.
//!
//! **Claim.** `W` times a plan's length is at least the sum of `w(g) · need(g)` over the groups,
//! plus the sum of `(W − load(c)) · least(c)` over the colors, where `c` alone needs `least(c)`.
//!
//! **Proof.** Let the plan have `x(c)` pick-ups of color `c`. Write `W · x(c)` as
//! `load(c) · x(c) + (W − load(c)) · x(c)`. The first terms add up to the sum over the groups of
//! `w(g)` times the plan's pick-ups in `g`, which are at least `need(g)`. In the second, `x(c)` is
//! at least `least(c)`.
//!
//! This holds for any weights, so an error in the linear program can only make the bound weaker.
//! Where each color has its own price, read "what the plan spends on" for "pick-ups of".

/// A weight of one.
pub const WHOLE: u32 = 1 << 24;

/// The `W` of the claim, for groups with these colors and weights.
pub fn whole<'a>(colors: usize, groups: impl Iterator<Item = (&'a [u32], u32)>) -> u32 {
    let mut loads = vec![0u32; colors];
    for (colors, weight) in groups {
        for &color in colors {
            loads[color as usize] = loads[color as usize].saturating_add(weight);
        }
    }
    loads.into_iter().fold(WHOLE, u32::max)
}

/// `groups` gives the colors of each, the pick-ups that they need, and its weight.
pub fn bound<'a>(least: &[u32], groups: impl Iterator<Item = (&'a [u32], u32, u32)>) -> usize {
    let (mut loads, mut sum) = (vec![0u128; least.len()], 0u128);
    for (colors, need, weight) in groups {
        colors.iter().for_each(|&color| loads[color as usize] += u128::from(weight));
        sum += u128::from(weight) * u128::from(need);
    }
    let whole = loads.iter().copied().fold(u128::from(WHOLE), u128::max);
    let alone = loads.iter().zip(least).map(|(load, &least)| (whole - load) * u128::from(least));
    (sum + alone.sum::<u128>()).div_ceil(whole) as usize
}
