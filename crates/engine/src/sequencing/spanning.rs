//! A bound for lists that are too long for the linear program, such as months of due dates.
//!
//! **Claim.** If every item of a stage has one color, the changes within the stage cost at least a
//! minimum spanning tree of its colors, in which each pair is joined by its cheaper direction.
//!
//! **Proof.** The stage's items follow one another, so those changes connect all its colors. No
//! change lies within two stages, so their trees add up.

use super::problem::Sequencing;
use crate::price::Price;
use crate::resources::Resources;

/// In units of cost. Stages that there is no time for count as free.
pub fn bound(problem: &Sequencing, resources: Resources) -> Price {
    let mut total: Price = 0;
    for stage in problem.stages.iter().take_while(|_| !resources.is_stopped()) {
        let mut letters = problem.items.color[stage.clone()].to_vec();
        letters.sort_unstable();
        letters.dedup();
        if letters.iter().all(|&letter| (letter as usize) < problem.colors()) {
            total = (total + tree(problem, &letters)).min(problem.ceiling);
        }
    }
    total
}

/// Prim's algorithm.
fn tree(problem: &Sequencing, colors: &[u32]) -> Price {
    let Some((&first, others)) = colors.split_first() else { return 0 };
    let mut outside = Vec::from_iter(others.iter().map(|&color| (Price::MAX, color)));
    let (mut joined, mut total) = (first, 0);
    loop {
        for (price, color) in &mut outside {
            *price = problem.change(joined, *color).min(problem.change(*color, joined)).min(*price);
        }
        let Some(nearest) = (0..outside.len()).min_by_key(|&at| outside[at].0) else {
            return total;
        };
        let (price, color) = outside.swap_remove(nearest);
        total = (total + problem.changes.scale.units(price)).min(problem.ceiling);
        joined = color;
    }
}
