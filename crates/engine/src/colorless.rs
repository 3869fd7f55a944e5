//! Takes tasks with no color out of a graph.
//!
//! **Claim.** A colorless task with no strict rule may be replaced by a rule from each task before it
//! to each task after it. That changes the validity of no word that has a letter.
//!
//! **Proof.** It can be painted along with the last of the tasks before it, or in the first pick-up.
//!
//! Most task lists with milestones or containers so become plain problems.

use brushplan_core::Lists;

use crate::alphabet::Alphabet;
use crate::graph::{Graph, Link};

/// The new rules may number this many times the graph's size, and [`FREE_RULES`] more.
const MOST_GROWTH: u64 = 2;
const FREE_RULES: u64 = 1 << 20;

/// Tasks with the label `spared` stay. Also gives the old number of each task that does.
pub fn without_colorless(
    graph: &Graph,
    alphabet: &Alphabet,
    spared: Option<u32>,
) -> (Graph, Vec<usize>) {
    let is_colorless = |v: usize| alphabet.set(graph.color[v]).is_some_and(<[u32]>::is_empty);
    let may_go = |v: usize| is_colorless(v) && Some(graph.color[v]) != spared;
    if (0..graph.len()).all(is_colorless) || !(0..graph.len()).any(may_go) {
        return (graph.clone(), (0..graph.len()).collect());
    }
    let mut room = graph.size() * MOST_GROWTH + FREE_RULES;
    // The rules from each task to those that stay, the last task's first.
    let (mut onward, mut stays) = (Lists::<Link>::default(), vec![true; graph.len()]);
    let (mut links, flip) = (Vec::new(), |v: usize| graph.len() - 1 - v);
    for v in (0..graph.len()).rev() {
        for &link in &graph.after[v] {
            if stays[link.task()] {
                links.push(link)
            } else {
                links.extend(&onward[flip(link.task())])
            }
        }
        links.sort_unstable_by_key(|link| (link.task(), !link.is_step()));
        links.dedup_by_key(|link| link.task());
        let rules = links.len() as u64 * graph.before[v].len() as u64;
        let is_strict = graph.before[v].iter().chain(&graph.after[v]).any(|link| link.is_step());
        if may_go(v) && !is_strict && rules <= room {
            stays[v] = false;
            room -= rules;
        }
        onward.push(links.drain(..));
    }

    let kept: Vec<usize> = (0..graph.len()).filter(|&v| stays[v]).collect();
    let mut number = vec![0; graph.len()];
    kept.iter().enumerate().for_each(|(new, &v)| number[v] = new);
    let mut after = Lists::with_capacity(kept.len(), onward.item_count());
    for &v in &kept {
        after.push(onward[flip(v)].iter().map(|link| {
            let shares = alphabet.can_share(graph.color[v], graph.color[link.task()]);
            Link::new(number[link.task()], link.is_step() || !shares)
        }));
    }
    (Graph::new(kept.iter().map(|&v| graph.color[v]).collect(), graph.colors, after), kept)
}
