//! Nested relaxations, made of the chains that are hardest to paint.
//!
//! **Claim.** Some of the tasks, with the rules between them, need no more pick-ups than all.
//!
//! **Proof.** Strike the others from a plan.
//!
//! A task is *tight* if well-mixed words take long to paint its longest chain. Choosing instead the
//! chains that the last relaxation's plan fails to paint did no better, and costs a sweep a rung.

use crate::graph::{Graph, Link};
use crate::random::Random;
use crate::schedule::Schedule;

/// Words tried on a graph of each size or less. More of them choose better chains, at a sweep each.
const SAMPLES: [(u64, u64); 4] = [(1 << 12, 48), (1 << 18, 16), (1 << 20, 4), (u64::MAX, 2)];

pub struct Tightness {
    /// Every task, chain by chain, the tightest first.
    order: Vec<u32>,
    /// Where in `order` each chain ends.
    ends: Vec<u32>,
    /// The length of the words that it was made for.
    pub pickups: usize,
    pub work: u64,
}

impl Tightness {
    pub fn new(graph: &Graph, pickups: usize) -> Self {
        let samples = SAMPLES[SAMPLES.partition_point(|&(size, _)| size < graph.size())].1;
        let (mut head, mut tail) = (vec![0u64; graph.len()], vec![0u64; graph.len()]);
        let mut random = Random::new(0);
        let add = |sums: &mut [u64], places: Vec<u32>| {
            sums.iter_mut().zip(places).for_each(|(sum, place)| *sum += u64::from(place));
        };
        for _ in 0..samples {
            let word = mixed_word(graph.colors, pickups, &mut random);
            let schedule = Schedule::new(word.iter().copied(), graph.colors);
            add(&mut head, schedule.earliest(graph));
            add(&mut tail, schedule.earliest_backward(graph));
        }
        let mut tightest: Vec<(u64, u32)> =
            (0..graph.len()).map(|v| (!(head[v] + tail[v]), v as u32)).collect();
        tightest.sort_unstable();

        let (mut order, mut ends, mut taken) = (Vec::new(), Vec::new(), vec![false; graph.len()]);
        for (_, task) in tightest {
            if std::mem::replace(&mut taken[task as usize], true) {
                continue;
            }
            order.push(task);
            for (rules, length) in [(&graph.before, &head), (&graph.after, &tail)] {
                let longest =
                    |v: usize| rules[v].iter().copied().map(Link::task).max_by_key(|&u| length[u]);
                let mut at = task as usize;
                while let Some(next) = longest(at).filter(|&next| !taken[next]) {
                    taken[next] = true;
                    order.push(next as u32);
                    at = next;
                }
            }
            ends.push(order.len() as u32);
        }
        Self { order, ends, pickups, work: graph.size() * (samples * 2 + 4) }
    }

    /// The most that it holds while it is made, which also covers a view of a relaxation.
    pub fn bytes(graph: &Graph) -> usize {
        graph.len() * 44
    }

    /// The size of the smallest relaxation with at least `tasks` tasks, or of the whole graph.
    pub fn round_up(&self, tasks: usize) -> usize {
        let end = self.ends.get(self.ends.partition_point(|&end| (end as usize) < tasks));
        end.map_or(self.order.len(), |&end| end as usize)
    }

    /// The tasks of the relaxation of this size, in rising order.
    pub fn tasks(&self, size: usize) -> Vec<u32> {
        let mut tasks = self.order[..size].to_vec();
        tasks.sort_unstable();
        tasks
    }

    pub fn relaxation(&self, graph: &Graph, size: usize) -> Graph {
        graph.part(&self.tasks(size))
    }
}

/// Rounds of all colors, each a little shuffled from the last, as good plans tend to be.
fn mixed_word(colors: usize, length: usize, random: &mut Random) -> Vec<u32> {
    let mut waiting: std::collections::VecDeque<u32> = (0..colors as u32).collect();
    random.shuffle(waiting.make_contiguous());
    let mut word: Vec<u32> = waiting.iter().copied().collect();
    for _ in 0..length {
        waiting.swap(0, random.below(colors.div_ceil(2) + usize::from(colors == 2)));
        word.push(waiting[0]);
        waiting.rotate_left(1);
    }
    word
}
