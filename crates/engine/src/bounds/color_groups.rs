//! Groups of colors, solved apart.
//!
//! A group's graph has the tasks of its colors, and a step wherever a chain through other colors
//! joins two of them.
//!
//! **Claim.** If prices add up to [at least their groups'](crate::model::Additivity), the
//! optima of disjoint groups add up to a lower bound.
//!
//! **Proof.** A plan's pick-ups in one group's colors are a plan for its graph: two tasks with
//! another color between them never share a pick-up. No pick-up is in two groups. Tasks
//! with a choice of colors are in no group, which only relaxes them all.

use brushplan_core::Lists;

use super::projection::rules_among;
use crate::graph::Graph;

/// Deals the colors that need any pick-ups into `count` groups that need about equally many.
pub fn deal(pickups_of_color: &[u32], count: usize) -> Lists<u32> {
    let mut colors: Vec<u32> = (0..pickups_of_color.len() as u32).collect();
    colors.retain(|&color| pickups_of_color[color as usize] > 0);
    colors.sort_by_key(|&color| !pickups_of_color[color as usize]);
    let seat = |turn: usize| {
        if (turn / count).is_multiple_of(2) { turn % count } else { count - 1 - turn % count }
    };
    Lists::grouped(count, colors.iter().enumerate().map(|(turn, &color)| (seat(turn), color)))
}

/// The tasks that [`project`] keeps, in its order.
pub fn tasks_of(graph: &Graph, group: &[u32]) -> Vec<u32> {
    let mut is_member = vec![false; graph.colors];
    group.iter().for_each(|&color| is_member[color as usize] = true);
    (0..graph.len() as u32).filter(|&v| is_member[graph.color[v as usize] as usize]).collect()
}

/// The graph of one group, with its colors numbered by their place in `group`.
pub fn project(graph: &Graph, group: &[u32]) -> Graph {
    let mut new_color = vec![None; graph.colors];
    (0u32..).zip(group).for_each(|(new, &color)| new_color[color as usize] = Some(new));
    let own = |&v: &u32| new_color[graph.color[v as usize] as usize];
    let tasks: Vec<u32> = (0..graph.len() as u32).filter(|v| own(v).is_some()).collect();
    // A chain through a task with a choice of colors can join two colors without a step.
    Graph::with_colors_apart(
        tasks.iter().filter_map(own).collect(),
        group.len(),
        rules_among(graph, &tasks),
    )
}
