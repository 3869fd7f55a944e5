//! Covering: rules that cost nothing, and make more states equal or comparable.
//!
//! Fix a word, and let `last(v)` be the latest pick-up that can paint task `v` and leave room for
//! all that follows it. Task `v` *covers* `u` if `last(v) ≤ last(u)` whatever the word, and *leads*
//! it if `last(v) < last(u)`.
//!
//! **Claim.** `v` leads all that is covered by a task one step after it, and all that is led by a
//! task loosely after it. It covers what it leads, and any `u` of its color whose steps go to tasks
//! that it leads and whose loose rules go to tasks that it covers. A loose rule from `v` to such a
//! `u` changes no word's validity, and two tasks that cover each other may be merged.
//!
//! **Proof.** The first part follows from the rules by transitivity: `≤` and `<` chain, and a step
//! to `w` gives `last(v) < last(w)`, as a loose rule gives `≤`. In the second, pick-up `last(v)` has
//! `u`'s color and leaves room for all that follows `u`. A word is valid just when painting every
//! task at its `last` is a plan, and that plan keeps the new rules.
//!
//! Covering is transitive too, so tasks that cover each other have one `last` and fall into
//! classes. A class is merged into one of its tasks, whose own rules already keep it before all that
//! the others precede. For the same reason a rule may be left out if the rules that stay imply it.
//!
//! **Claim.** If some tasks of a color each lead all of its others, they may get a color of their own.
//!
//! **Proof.** Under the new rules a chain with a step joins a task to each that it leads, so no
//! pick-up holds tasks of both kinds.

use brushplan_core::Lists;

use crate::graph::{Graph, Link};

/// Past this many words read or tasks compared, the graph is left as it is.
const MOST_WORK: u64 = 1 << 24;
const MOST_SIZE: u64 = MOST_WORK / 32;
/// A rule is tested against this many of its task's others. An implied rule that stays does no harm.
const MOST_WITNESSES: usize = 64;

/// A set of tasks, numbered by height: all of the words below `full`, then `band`, then nothing.
/// A task covers nearly all that is far lower, so in a deep graph the band is short.
#[derive(Clone, Copy)]
struct Band<'a> {
    full: usize,
    band: &'a [u64],
}

impl Band<'_> {
    fn has(self, task: usize) -> bool {
        let word = (task / 64).checked_sub(self.full);
        word.is_none_or(|word| self.band.get(word).is_some_and(|bits| bits >> (task % 64) & 1 == 1))
    }

    fn len(self) -> u32 {
        self.full as u32 * 64 + self.band.iter().map(|bits| bits.count_ones()).sum::<u32>()
    }
}

#[derive(Default)]
struct Set {
    full: usize,
    band: Vec<u64>,
}

impl Set {
    fn view(&self) -> Band<'_> {
        Band { full: self.full, band: &self.band }
    }

    fn unite<'a>(&mut self, sets: impl Iterator<Item = Band<'a>> + Clone, tasks: usize) {
        self.full = sets.clone().map(|set| set.full).max().unwrap_or(0);
        self.band.clear();
        self.band.resize(tasks.div_ceil(64) - self.full, 0);
        for set in sets {
            let from = set.band.iter().skip(self.full - set.full);
            self.band.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
        }
    }
}

#[derive(Default)]
struct Sets {
    full: Vec<usize>,
    bands: Lists<u64>,
}

impl Sets {
    fn get(&self, task: usize) -> Band<'_> {
        Band { full: self.full[task], band: &self.bands[task] }
    }

    fn push(&mut self, set: &Set) {
        let full = set.band.iter().take_while(|&&bits| bits == u64::MAX).count();
        self.full.push(set.full + full);
        self.bands.push(set.band[full..].iter().copied());
    }
}

/// The relation, on tasks numbered from the lowest to the highest.
struct Covers {
    color: Vec<u32>,
    after: Lists<Link>,
    covered: Sets,
    led: Sets,
    /// What a task covers but does not lead, itself included.
    peers: Lists<u32>,
    /// For each task, the lowest of its color that it does not lead.
    lowest_not_led: Vec<u32>,
    /// The number here of each task of the graph.
    number: Vec<usize>,
}

/// A graph with the same valid words, in which each task comes before all that it covers, unless
/// that is too much work or more than `memory`, with the new number of each task; and the work done.
pub fn with_covering(graph: &Graph, memory: usize) -> (Option<(Graph, Vec<u32>)>, u64) {
    let mut work = 0;
    let covered = Covers::new(graph, memory, &mut work).map(|covers| covers.graph(graph.colors));
    (covered, work / 2)
}

/// The same with colors split where that is possible, which keeps the optimum but not the words.
pub fn with_covering_and_split_colors(graph: &Graph, memory: usize) -> Option<(Graph, Vec<u32>)> {
    let mut covers = Covers::new(graph, memory, &mut 0)?;
    let colors = covers.split_colors(graph.colors);
    Some(covers.graph(colors))
}

impl Covers {
    fn new(graph: &Graph, memory: usize, work: &mut u64) -> Option<Self> {
        let memory = memory.checked_sub(graph.bytes() * 4).filter(|_| graph.size() <= MOST_SIZE)?;
        let (tasks, height) = (graph.len(), graph.heights());
        let tallest = height.iter().max().map_or(0, |&height| height as usize);
        let by_height = (0..tasks).rev().map(|v| (height[v] as usize, v as u32));
        let by_height = Lists::grouped(tallest + 1, by_height);
        let order = || (0..=tallest).flat_map(|height| &by_height[height]).map(|&v| v as usize);
        let mut number = vec![0; tasks];
        order().enumerate().for_each(|(new, v)| number[v] = new);
        let color: Vec<u32> = order().map(|v| graph.color[v]).collect();
        let mut after = Lists::with_capacity(tasks, graph.after.item_count());
        order().for_each(|v| after.push(graph.after[v].iter().map(|w| w.to(number[w.task()]))));
        let of_color = color.iter().enumerate().map(|(v, &color)| (color as usize, v as u32));
        let of_color = Lists::grouped(graph.colors, of_color);

        let (mut covered, mut led, mut peers) =
            (Sets::default(), Sets::default(), Lists::default());
        let (mut set, mut end, mut lowest_not_led) = (Set::default(), 0, Vec::with_capacity(tasks));
        for level in 1..=tallest {
            let start = end;
            end += by_height[level].len();
            for v in start..end {
                let below = after[v].iter().map(|link| {
                    if link.is_step() { covered.get(link.task()) } else { led.get(link.task()) }
                });
                set.unite(below, end);
                led.push(&set);
                let (leads, same) = (led.get(v), &of_color[color[v] as usize]);
                let same = &same[same.partition_point(|&u| (u as usize) < leads.full * 64)..];
                let same = &same[same.iter().take_while(|&&u| leads.has(u as usize)).count()..];
                lowest_not_led.push(same[0]);
                peers.push(same.iter().copied().take_while(|&u| (u as usize) < end).filter(|&u| {
                    let u = u as usize;
                    let follows =
                        |w: &Link| if w.is_step() { leads } else { set.view() }.has(w.task());
                    let covers =
                        !leads.has(u) && after[u].iter().inspect(|_| *work += 1).all(follows);
                    *work += 1;
                    set.band[u / 64 - set.full] |= u64::from(covers) << (u % 64);
                    covers
                }));
                covered.push(&set);
                *work += (set.band.len() * (after[v].len() + 4) + peers[v].len() * 4) as u64;
                if *work > MOST_WORK || covered.bands.bytes() * 2 + peers.bytes() > memory {
                    return None;
                }
            }
        }
        Some(Self { color, after, covered, led, peers, lowest_not_led, number })
    }

    /// Gives a new color to each run of a color's tasks that lead all lower ones. Returns how many.
    fn split_colors(&mut self, colors: usize) -> usize {
        // For each old color: its newest color, and the lowest task that may share a pick-up with it.
        let (mut newest, mut count) = (vec![(0, u32::MAX); colors], 0);
        for v in (0..self.color.len()).rev() {
            let (color, lowest) = &mut newest[self.color[v] as usize];
            if *lowest > v as u32 {
                *color = count;
                count += 1;
            }
            *lowest = self.lowest_not_led[v].min(*lowest);
            self.color[v] = *color;
        }
        count as usize
    }

    /// Merges tasks that cover each other, and leaves out rules that others imply.
    fn graph(&self, colors: usize) -> (Graph, Vec<u32>) {
        let tasks = self.color.len();
        let reach: Vec<u32> = (0..tasks).map(|v| self.covered.get(v).len()).collect();
        // The lowest of equals stands for all: it has no loose rule to another of them.
        let twin = |v: usize| self.peers[v].iter().find(|&&u| reach[u as usize] == reach[v]);
        let twin: Vec<usize> = (0..tasks).map(|v| twin(v).map_or(v, |&u| u as usize)).collect();
        let mut kept: Vec<usize> = (0..tasks).filter(|&v| twin[v] == v).collect();
        kept.sort_unstable_by_key(|&v| (!reach[v], v));
        let mut number = vec![0; tasks];
        kept.iter().enumerate().for_each(|(new, &v)| number[v] = new);

        let mut after = Lists::with_capacity(kept.len(), 3 * kept.len());
        let (mut wanted, mut links) = (Vec::new(), Vec::<Link>::new());
        for &v in &kept {
            let steps = self.after[v].iter().filter(|link| link.is_step());
            wanted.extend(steps.map(|link| link.to(twin[link.task()])));
            let peers = self.peers[v].iter().map(|&u| u as usize);
            wanted.extend(peers.filter(|&u| twin[u] == u && u != v).map(|u| Link::new(u, false)));
            wanted.sort_unstable_by_key(|link| number[link.task()]);
            for link in wanted.drain(..) {
                let implies = |other: &Link| {
                    let lacks_step = link.is_step() && !other.is_step();
                    let sets = if lacks_step { &self.led } else { &self.covered };
                    sets.get(other.task()).has(link.task())
                };
                if !links.iter().take(MOST_WITNESSES).any(implies) {
                    links.push(link);
                }
            }
            after.push(links.drain(..).map(|link| link.to(number[link.task()])));
        }
        let graph = Graph::new(kept.iter().map(|&v| self.color[v]).collect(), colors, after);
        (graph, self.number.iter().map(|&v| number[twin[v]] as u32).collect())
    }
}
