//! How one goal's work is shared between its methods. No answer's correctness depends on it.

use crate::method::{Claim, Precedence};
use crate::price::Price;

/// A method that trails keeps this part of its weight, in case it catches up.
const LEAST_PART: f64 = 0.04;
/// A method keeps its part of the leader's gain, to this power.
const SHARPNESS: i32 = 6;

/// The weight of each claim, which is 0 while it must wait.
pub fn by_precedence(claims: &[Claim]) -> Vec<f64> {
    let is_taken = claims.iter().any(|claim| claim.precedence == Precedence::GoesFirst);
    let waits = |claim: &Claim| is_taken && claim.precedence == Precedence::Waits;
    claims.iter().map(|claim| if waits(claim) { 0.0 } else { claim.weight }).collect()
}

/// The part of its weight that a method keeps, if it has added `gain` to the first bound and the
/// leader has added `most`.
pub fn part_kept(gain: Price, most: Price) -> f64 {
    let part = (gain + 1) as f64 / (most + 1) as f64;
    // `powi` may round differently from one platform to the next.
    (0..SHARPNESS).fold(1.0, |power, _| power * part).clamp(LEAST_PART, 1.0)
}

/// Divides `work` in proportion to `weights`.
pub fn divide(work: f64, weights: &[f64]) -> impl Iterator<Item = u64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter().map(move |weight| (work * (weight / total)) as u64)
}
