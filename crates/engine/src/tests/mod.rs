//! Each rule and bound of the engine, on its own, against brute force.
//!
//! Every test also counts how often its subject made a difference, so that none passes idly.

#![expect(clippy::disallowed_methods, reason = "tests price plans as the checker does")]

mod bounds;
mod certificates;
mod many_colors;
mod oracle;
mod passes;
mod priced;
mod priced_laws;
mod priced_methods;
mod priced_oracle;
mod reductions;
mod tables;
mod whole;

use oracle::Case;

use crate::graph::Graph;
use crate::instance::Instance;
use crate::resources::Resources;
use crate::tuning::Tuning;

const UNLIMITED: Resources = Resources {
    deadline: None,
    cancel: None,
    settled: None,
    memory: usize::MAX,
    parallel: false,
    tuning: &Tuning::SMALL,
};

fn counted(graph: &Graph) -> Instance {
    Instance::counted(graph.clone(), usize::MAX)
}

/// Small problems of every shape, each with its graph and its optimum.
fn small_cases(count: u64) -> impl Iterator<Item = (Case, Graph, usize)> {
    (0..count).map(|seed| {
        let case = Case::small(seed);
        let (graph, optimum) = (case.graph(), case.optimum());
        (case, graph, optimum)
    })
}
