//! A plan before any search: a greedy word for each kind of cost, or the optimum of a tiny graph.

mod counted;
mod priced;
mod tiny;

pub use counted::greedy as counted;
pub use priced::{greedy as priced, with_fixed_colors};
pub use tiny::solve_tiny;
