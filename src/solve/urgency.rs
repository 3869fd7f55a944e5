//! How much it is worth to have a task painted. Only the order of search depends on it.

/// What a task weighs: `e` to the power of `slope` times its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Urgency {
    /// Near zero it counts tasks. Steep, it looks only at the longest chain.
    pub slope: f32,
    /// What a tier of the per-color bound weighs, in tasks of average weight.
    pub tier_weight: f32,
}

impl Urgency {
    /// Near the best on every kind of problem in the benchmark.
    pub const USUAL: Self = Self { slope: 0.3, tier_weight: 1.0 };

    /// Each of these is the best on some.
    pub const ALL: [Self; 6] = [
        Self::USUAL,
        Self { slope: 0.18, tier_weight: 0.0 },
        Self { slope: 0.1, tier_weight: 0.0 },
        Self { slope: 0.6, tier_weight: 0.0 },
        Self { slope: 0.2, tier_weight: 10.0 },
        Self { slope: 0.3, tier_weight: 300.0 },
    ];
}
