//! How much it is worth to have a task painted. Only the order of search depends on it.

use super::graph::Graph;

/// `ln(e^a + e^b)`, without overflow.
pub fn log_sum(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

/// The logarithm of each task's weight, which grows by `slope` with each step of a chain from it.
pub fn urgency(graph: &Graph, slope: f32, soft: f32) -> Vec<f32> {
    if soft == 0.0 {
        return graph.heights().iter().map(|&height| slope * height as f32).collect();
    }
    let mut height = vec![0.0f32; graph.len()];
    for v in (0..graph.len()).rev() {
        let below =
            graph.after[v].iter().map(|link| height[link.task()] + link.gap() as f32 / soft);
        height[v] = below.reduce(log_sum).unwrap_or(0.0);
    }
    height.iter().map(|h| h * soft * slope).collect()
}
