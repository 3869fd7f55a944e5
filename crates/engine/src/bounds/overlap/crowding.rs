//! Which colors fit badly into a group's word. Only the order of search depends on it.

use brushplan_core::Lists;

use super::pool::Group;
use crate::graph::{Graph, Link};
use crate::schedule::Schedule;

/// For each color outside the group, about how many pick-ups it must add to the group's word.
pub fn crowding(graph: &Graph, group: &Group) -> Vec<u32> {
    let mut is_member = vec![false; graph.colors];
    group.colors.iter().for_each(|&color| is_member[color as usize] = true);
    // For each task, the pick-ups of the word that it and all before it take up.
    let taken = |schedule: Schedule, backward: bool| {
        let mut taken = vec![0u32; graph.len()];
        for index in 0..graph.len() {
            let v = if backward { graph.len() - 1 - index } else { index };
            let rules = if backward { &graph.after[v] } else { &graph.before[v] };
            let member = is_member[graph.color[v] as usize];
            let free = |link: &Link| {
                taken[link.task()].saturating_sub(u32::from(member && !link.is_step()))
            };
            let free = rules.iter().map(free).max().unwrap_or(0);
            taken[v] = if member {
                schedule.first_from(graph.color[v], free).saturating_add(1)
            } else {
                free
            };
        }
        taken
    };
    let heads = taken(Schedule::new(group.word.iter().copied(), graph.colors), false);
    let tails = taken(Schedule::new(group.word.iter().rev().copied(), graph.colors), true);
    let length = group.word.len();
    let by_deadline =
        (0..graph.len()).map(|v| (length.saturating_sub(tails[v] as usize), v as u32));
    let by_deadline = Lists::grouped(length + 1, by_deadline);
    let (mut added, mut last) = (vec![0; graph.colors], vec![None; graph.colors]);
    for deadline in 0..=length {
        for &v in &by_deadline[deadline] {
            let color = graph.color[v as usize] as usize;
            if last[color] < Some(heads[v as usize]) {
                last[color] = Some(deadline as u32);
                added[color] += 1;
            }
        }
    }
    added
}
