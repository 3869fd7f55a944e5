//! The thresholds at which the engine changes from one method to another.
//!
//! No answer's correctness depends on them. Tests also run with small values, so that problems
//! which brute force can solve take every path.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The one-word search compares every pair of states, so it gives up at wider layers.
    pub tiny_width: usize,
    /// The work that the shortest round gives to bounds.
    pub shortest_round: u64,
    /// The width of the first beam, which proves small problems and gives the ladder its target.
    pub first_beam_width: usize,
    /// A graph whose layers stay this narrow is solved sooner in one pass than by the ladder.
    pub direct_width: usize,
    /// Below this width, a pass costs about the same however few its states.
    pub cheap_width: usize,
    /// The most states in a layer of the ladder's first climb.
    pub first_climb_width: usize,
    /// Up to this many tasks, the search itself weighs whether to begin with the loaded color.
    pub few_tasks: usize,
    /// From this many colors on, overlapping groups are tried.
    pub several_colors: usize,
    /// They are favored from this many colors on, or at so few tasks for each color.
    pub many_colors: usize,
    pub rare_color_tasks: usize,
    /// Whether to start as many threads as were asked for, even if there are fewer cores.
    pub oversubscribe: bool,
}

impl Tuning {
    pub const SHIPPED: Self = Self {
        tiny_width: 96,
        shortest_round: 1 << 19,
        first_beam_width: 64,
        direct_width: 512,
        cheap_width: 256,
        first_climb_width: 4096,
        few_tasks: 32,
        several_colors: 8,
        many_colors: 27,
        rare_color_tasks: 5,
        oversubscribe: false,
    };

    #[cfg(test)]
    pub const SMALL: Self = Self {
        tiny_width: 1,
        shortest_round: 1 << 10,
        first_beam_width: 1,
        direct_width: 2,
        cheap_width: 4,
        first_climb_width: 4,
        few_tasks: 0,
        several_colors: 4,
        many_colors: 6,
        rare_color_tasks: 2,
        oversubscribe: true,
    };
}
