//! Ranks a layer's children by the weight that they have left.

use super::track::mask;
use super::window::Window;
use crate::pass::Style;
use crate::simd::ones;

/// The slots of a window weigh about this much together, and the tiers as much again at most.
const TOTAL_WEIGHT: f32 = (1u32 << 29) as f32;

/// Tasks further than this below the highest all weigh the same.
const DEPTH: usize = 128;

/// Whole weights, none of them zero, so that a rank is exact and respects dominance.
pub struct Weights {
    of_slot: Vec<u32>,
    /// The weight of each value of each half byte of a row.
    of_nibble: Vec<[u32; 16]>,
    of_tier: u32,
    fewest_tiers: u32,
}

impl Weights {
    pub fn new(style: Style, heights: &[u32], window: &Window, fewest_tiers: u32) -> Self {
        let heights = window.tasks.iter().map(|&task| heights[task as usize]);
        let (highest, ratio) = (heights.clone().max().unwrap_or(0), (-style.slope).exp());
        let mut weight = 1.0 / ratio;
        let powers: [f32; DEPTH] = std::array::from_fn(|_| {
            weight = f32::max(weight * ratio, 1e-12);
            weight
        });
        let weights: Vec<f32> =
            heights.map(|height| powers[((highest - height) as usize).min(DEPTH - 1)]).collect();
        let scale = TOTAL_WEIGHT / weights.iter().map(|&w| f64::from(w)).sum::<f64>() as f32;
        // Noise gives different states different ranks, so that equal ones sort side by side.
        let noise_range = ((1 << 20) / weights.len().max(1)).clamp(1, 1 << 12) as u64;
        let noise = |task: u32| {
            (u64::from(task.wrapping_mul(task ^ 0x9e37_79b9).wrapping_mul(0x85eb_ca6b))
                * noise_range)
                >> 32
        };
        let whole =
            |(weight, &task): (&f32, &u32)| 1 + (weight * scale) as u32 + noise(task) as u32;
        let mut of_slot: Vec<u32> = weights.iter().zip(&window.tasks).map(whole).collect();
        of_slot.resize(window.words() * 64, 0);
        let sums = |bits: &[u32; 4]| {
            std::array::from_fn(|value| {
                (0..4).map(|bit| bits[bit] * (value as u32 >> bit & 1)).sum()
            })
        };
        let of_nibble = of_slot.as_chunks().0.iter().map(sums).collect();
        // The bound's weight is that of one tier, in tasks of average weight.
        let of_tier = (style.bound_weight * TOTAL_WEIGHT / weights.len() as f32)
            .min(TOTAL_WEIGHT / 8.0) as u32;
        Self { of_slot, of_nibble, of_tier, fewest_tiers }
    }

    /// The weight of what a row has not painted.
    #[inline(always)]
    pub fn left(&self, painted: &[u64]) -> u32 {
        let mut sum = 0;
        for (&bits, tables) in painted.iter().zip(self.of_nibble.as_chunks::<16>().0) {
            for (nibble, table) in tables.iter().enumerate() {
                sum += table[(!bits >> (4 * nibble)) as usize & 15];
            }
        }
        sum
    }

    /// The weight of the bits of `ready` within `slots`.
    #[inline(always)]
    pub fn gained(&self, ready: &[u64], slots: &std::ops::Range<usize>) -> u32 {
        let mut sum = 0;
        for (word, bits) in
            ready[..slots.end.div_ceil(64)].iter().enumerate().skip(slots.start / 64)
        {
            for bit in ones(bits & mask(slots, word)) {
                sum += self.of_slot[word * 64 + bit];
            }
        }
        sum
    }

    #[inline(always)]
    pub fn rank(&self, left: u32, tiers: u32) -> u32 {
        left + (tiers - self.fewest_tiers).saturating_mul(self.of_tier).min(1 << 31)
    }
}
