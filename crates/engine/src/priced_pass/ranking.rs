//! How a pass cuts prices into layers, and how a beam ranks states. No result's truth depends on it.

use crate::alphabet::Alphabet;
use crate::model::CostModel;
use crate::pass::{Pass, Style};
use crate::price::{Price, Scale};
use crate::simd::ones;

/// The weights of the highest and the lowest task differ by at most `e` to this power.
const WIDEST_RANGE: f64 = 600.0;
/// Prices are ranked to this many bits below the width of a layer.
const FINE_BITS: u32 = 8;

pub struct Ranking {
    /// Prices that agree but for this many bits are in one layer.
    layer_bits: u32,
    step_mask: Price,
    style: Style,
    /// One fine step of price, in usual pick-ups.
    fine: f32,
    /// The usual pick-ups that it takes to divide the weight left by `e`.
    pace: f32,
    /// Empty in an exact pass, which ranks nothing.
    weights: Vec<f64>,
}

impl Ranking {
    pub fn new(pass: &Pass, alphabet: &Alphabet, model: &dyn CostModel, scale: Scale) -> Self {
        let (graph, target) = (&*pass.view.graph, scale.ceiling(pass.target));
        let way_in = |&label: &u32| match alphabet.set(label) {
            Some(set) => set.iter().map(|&color| model.way_in(color)).min().unwrap_or(0),
            None if alphabet.is_piece(label) => 0,
            None => model.way_in(label),
        };
        let prices: Vec<Price> = graph.color.iter().map(way_in).collect();
        let mut sorted = prices.clone();
        let median = *sorted.select_nth_unstable(prices.len() / 2).1;
        // Where most ways in are free, the price of the plan says more.
        let usual = median.max(target / (2 * graph.len() as Price)).max(1);
        let layer_bits = (usual * 2 / 3).max(1).ilog2();
        let mut ranking = Self {
            layer_bits,
            step_mask: scale.steps(Price::MAX),
            style: Style::USUAL,
            fine: (2f64.powi(layer_bits.saturating_sub(FINE_BITS) as i32) / usual as f64) as f32,
            pace: 0.0,
            weights: Vec::new(),
        };
        let Some(style) = pass.style else { return ranking };

        let sizes: Vec<f64> =
            prices.iter().map(|&price| (price as f64 / usual as f64).clamp(0.05, 20.0)).collect();
        let mut height = sizes.clone();
        for v in (0..graph.len()).rev() {
            let below =
                graph.after[v].iter().map(|w| height[w.task()] + f64::from(w.gap()) * sizes[v]);
            height[v] = below.fold(sizes[v], f64::max);
        }
        let highest = height.iter().copied().fold(0.0, f64::max);
        let slope = f64::from(style.slope).min(WIDEST_RANGE / highest);
        ranking.style = style;
        ranking.pace = ((target as f64 / usual as f64 / highest).clamp(0.5, 8.0) / slope) as f32;
        ranking.weights = height.iter().map(|height| (slope * (height - highest)).exp()).collect();
        ranking.weights.resize(graph.len().next_multiple_of(64), 0.0);
        ranking
    }

    #[inline(always)]
    pub fn layer(&self, price: Price) -> Price {
        price >> self.layer_bits
    }

    #[inline(always)]
    pub fn weight_left(&self, row: &[u64]) -> f64 {
        self.weigh(row.iter().map(|painted| !painted))
    }

    #[inline(always)]
    fn weigh(&self, tasks: impl Iterator<Item = u64>) -> f64 {
        let words = self.weights.as_chunks::<64>().0.iter().zip(tasks);
        words.map(|(weights, bits)| ones(bits).map(|bit| weights[bit]).sum::<f64>()).sum()
    }

    /// The rank of the child `row`, whose parent `before` had `weight` left.
    #[inline(always)]
    pub fn rank(&self, price: Price, rest: Price, weight: f64, before: &[u64], row: &[u64]) -> f32 {
        if self.weights.is_empty() {
            return 0.0;
        }
        let size = |price: Price| {
            let fine = price >> self.layer_bits.saturating_sub(FINE_BITS);
            fine.min(i64::MAX.into()) as i64 as f32 * self.fine
        };
        let gained = self.weigh(before.iter().zip(row).map(|(before, now)| now & !before));
        let left = (weight - gained).max(f64::MIN_POSITIVE).ln() as f32;
        let steps = (price & self.step_mask) as i64 as f32 * self.style.step_weight;
        // The price within the layer counts for as much as the bound, so that their sum decides.
        let within = size(price & ((1 << self.layer_bits) - 1)) * self.style.bound_weight.max(1.0);
        within + size(rest) * self.style.bound_weight + left * self.pace + steps
    }
}
