//! The rules that hold among some of a graph's tasks, also through the tasks left out.
//!
//! **Claim.** Every plan keeps a rule between two tasks that a chain joins, and it is a step if the
//! chain has one.
//!
//! **Proof.** Along a chain the pick-ups never get earlier, and at a step they get later.

use brushplan_core::Lists;

use crate::graph::{Graph, Link};

/// Among many tasks, each keeps its rules to this many others, the highest. Fewer rules are still a
/// relaxation, and all of them could be quadratic.
const MOST_RULES: usize = 12;

/// The rules from each of `tasks`, which ascend and are numbered by their place in that list.
pub fn rules_among(graph: &Graph, tasks: &[u32]) -> Lists<Link> {
    let backward = match tasks.len() {
        0 => Lists::default(),
        1..=64 => by_sets::<1>(graph, tasks),
        65..=128 => by_sets::<2>(graph, tasks),
        129..=256 => by_sets::<4>(graph, tasks),
        _ => by_lists(graph, tasks),
    };
    let mut after = Lists::with_capacity(tasks.len(), backward.item_count());
    (0..tasks.len()).rev().for_each(|v| after.push(backward[v].iter().copied()));
    after
}

/// Every rule that no others imply, for few tasks. The lists run from the last task to the first.
fn by_sets<const WORDS: usize>(graph: &Graph, tasks: &[u32]) -> Lists<Link> {
    /// The chosen tasks that chains from a task lead to, and those where such a chain has a step.
    #[derive(Clone, Copy)]
    struct Reach<const WORDS: usize> {
        any: [u64; WORDS],
        later: [u64; WORDS],
    }
    let follow = |reach: &mut Reach<WORDS>, onward: &Reach<WORDS>, link: Link| {
        for word in 0..WORDS {
            reach.any[word] |= onward.any[word];
            reach.later[word] |= if link.is_step() { onward.any[word] } else { onward.later[word] };
        }
    };
    let nothing = Reach { any: [0; WORDS], later: [0; WORDS] };
    let mut reaches = vec![nothing; graph.len()];
    let (mut rules, mut left) = (Lists::with_capacity(tasks.len(), tasks.len() * 3), tasks.len());
    for v in (tasks[0] as usize..=tasks[left - 1] as usize).rev() {
        let mut reach = nothing;
        graph.after[v].iter().for_each(|&link| follow(&mut reach, &reaches[link.task()], link));
        if tasks[left - 1] as usize == v {
            let mut implied = nothing;
            rules.push(std::iter::from_fn(|| {
                let missing = |word: usize| {
                    reach.any[word] & !implied.any[word] | reach.later[word] & !implied.later[word]
                };
                let word = (0..WORDS).find(|&word| missing(word) != 0)?;
                let bit = missing(word).trailing_zeros() as usize;
                let link = Link::new(word * 64 + bit, reach.later[word] >> bit & 1 == 1);
                follow(&mut implied, &reaches[tasks[link.task()] as usize], link);
                Some(link)
            }));
            left -= 1;
            reach.any[left / 64] |= 1 << (left % 64);
        }
        reaches[v] = reach;
    }
    rules
}

/// The rules to the nearest chosen tasks. The lists run from the last task to the first.
fn by_lists(graph: &Graph, tasks: &[u32]) -> Lists<Link> {
    let mut onward: Lists<Link> = Lists::with_capacity(graph.len(), graph.len());
    let (mut rules, mut left) = (Lists::default(), tasks.len());
    let (mut height, mut links) = (vec![0u32; tasks.len()], Vec::new());
    for v in (tasks[0] as usize..graph.len()).rev() {
        for link in &graph.after[v] {
            let ends = onward[graph.len() - 1 - link.task()].iter();
            links.extend(ends.map(|end| Link::new(end.task(), link.is_step() || end.is_step())));
        }
        if graph.after[v].len() > 1 {
            links.sort_unstable_by_key(|link| {
                u64::from(!height[link.task()]) << 32
                    | (link.task() as u64) << 1
                    | u64::from(!link.is_step())
            });
            links.dedup_by_key(|link| link.task());
            links.truncate(MOST_RULES);
        }
        if tasks[left - 1] as usize == v {
            left -= 1;
            onward.push([Link::new(left, false)]);
            height[left] =
                links.iter().map(|link| height[link.task()] + link.gap()).max().unwrap_or(1);
            rules.push(links.drain(..));
        } else {
            onward.push(links.drain(..));
        }
    }
    rules
}
