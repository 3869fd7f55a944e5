//! Random problems, and a brute force that shares nothing with the engine.

use std::collections::{HashSet, VecDeque};

use brushplan_core::Problem;
use fastrand::Rng;

use crate::graph::Graph;

#[derive(Clone, Debug)]
pub struct Case {
    pub colors: Vec<u32>,
    /// Before, after, strict. They lead to higher numbers, except in a [`Case::renamed`].
    pub rules: Vec<(usize, usize, bool)>,
}

impl Case {
    /// Up to 14 tasks: a random graph, or a few chains.
    pub fn small(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let colors = random.u32(1..=5);
        if seed.is_multiple_of(3) {
            return Self::chains(random.usize(2..=4), random.usize(2..=4), colors, &mut random);
        }
        Self::banded(random.usize(1..=14), random.usize(1..=8), colors, &mut random)
    }

    /// Each task waits for up to two of the `band` before it.
    pub fn banded(tasks: usize, band: usize, colors: u32, random: &mut Rng) -> Self {
        let (mut rules, strict_in_four) = (Vec::new(), random.u32(0..=4));
        for after in 1..tasks {
            for _ in 0..random.usize(usize::from(tasks > 20)..=2) {
                let before = random.usize(after.saturating_sub(band)..after);
                rules.push((before, after, random.u32(..4) < strict_in_four));
            }
        }
        Self { colors: (0..tasks).map(|_| random.u32(..colors)).collect(), rules }
    }

    /// Strands with rules between them. It stays narrow enough for the oracle at any length.
    pub fn braid(tasks: usize, strands: usize, colors: u32, random: &mut Rng) -> Self {
        let mut rules = Vec::new();
        for after in strands..tasks {
            rules.push((after - strands, after, random.u32(..4) == 0));
            if random.u32(..3) == 0 {
                rules.push((
                    random.usize(after.saturating_sub(3 * strands)..after),
                    after,
                    random.bool(),
                ));
            }
        }
        Self { colors: (0..tasks).map(|_| random.u32(..colors)).collect(), rules }
    }

    pub fn chains(count: usize, length: usize, colors: u32, random: &mut Rng) -> Self {
        let (tasks, strict) = (count * length, random.bool());
        let rules = (0..tasks).filter(|v| v % length > 0).map(|v| (v - 1, v, strict)).collect();
        Self { colors: (0..tasks).map(|_| random.u32(..colors)).collect(), rules }
    }

    /// Copies side by side, which need no more pick-ups than one.
    pub fn copies(&self, count: usize) -> Self {
        let shifted = |copy: usize| {
            let shift = copy * self.colors.len();
            self.rules
                .iter()
                .map(move |&(before, after, strict)| (before + shift, after + shift, strict))
        };
        Self { colors: self.colors.repeat(count), rules: (0..count).flat_map(shifted).collect() }
    }

    pub fn reversed(&self) -> Self {
        let rules = self.rules.iter().map(|&(before, after, strict)| (after, before, strict));
        Self { colors: self.colors.clone(), rules: rules.collect() }
    }

    /// The tasks in another order, and the colors under other names.
    pub fn renamed(&self, random: &mut Rng) -> Self {
        let mut place: Vec<usize> = (0..self.colors.len()).collect();
        random.shuffle(&mut place);
        let mut colors = vec![0; place.len()];
        place.iter().zip(&self.colors).for_each(|(&place, &color)| colors[place] = 100 - color);
        let rules =
            self.rules.iter().map(|&(before, after, strict)| (place[before], place[after], strict));
        Self { colors, rules: rules.collect() }
    }

    pub fn from_graph(graph: &Graph) -> Self {
        let rules = (0..graph.len())
            .flat_map(|v| graph.after[v].iter().map(move |w| (v, w.task(), w.is_step())));
        Self { colors: graph.color.clone(), rules: rules.collect() }
    }

    pub fn problem(&self) -> Problem {
        let mut builder = Problem::builder();
        let add = |(v, color): (usize, &u32)| builder.task(&v.to_string(), &color.to_string());
        let tasks: Vec<_> = self.colors.iter().enumerate().map(add).collect();
        for &(before, after, strict) in &self.rules {
            if strict {
                builder.strict_rule(tasks[before], tasks[after]);
            } else {
                builder.rule(tasks[before], tasks[after]);
            }
        }
        builder.build().unwrap()
    }

    pub fn graph(&self) -> Graph {
        Graph::from_problem(&self.problem())
    }

    fn waits_for(&self) -> Vec<Vec<(usize, bool)>> {
        let mut waits_for = vec![Vec::new(); self.colors.len()];
        for &(before, after, strict) in &self.rules {
            waits_for[after].push((before, strict));
        }
        waits_for
    }

    /// Tries every order, one task at a time. A brush may be put down at any moment.
    pub fn optimum(&self) -> usize {
        const UNPAINTED: u8 = 0;
        const WET: u8 = 1;
        const DRY: u8 = 2;
        let waits_for = self.waits_for();
        let mut queue = VecDeque::from([(0, None, vec![UNPAINTED; self.colors.len()])]);
        let mut seen = HashSet::new();
        while let Some((pickups, brush, state)) = queue.pop_front() {
            if !state.contains(&UNPAINTED) {
                return pickups;
            }
            if !seen.insert((brush, state.clone())) {
                continue;
            }
            if brush.is_some() {
                let dried = state.iter().map(|&task| if task == WET { DRY } else { task });
                queue.push_front((pickups, None, dried.collect()));
            }
            for task in (0..state.len()).filter(|&task| state[task] == UNPAINTED) {
                let allows = |&(before, strict): &(usize, bool)| {
                    state[before] == DRY || state[before] == WET && !strict
                };
                if brush.is_none_or(|color| color == self.colors[task])
                    && waits_for[task].iter().all(allows)
                {
                    let mut next = state.clone();
                    next[task] = WET;
                    if brush.is_some() {
                        queue.push_front((pickups, brush, next));
                    } else {
                        queue.push_back((pickups + 1, Some(self.colors[task]), next));
                    }
                }
            }
        }
        unreachable!("the rules have no cycle")
    }

    /// Whether the word paints everything.
    pub fn accepts(&self, word: &[u32]) -> bool {
        let mut painted_in = vec![None; self.colors.len()];
        let waits_for = self.waits_for();
        for (pickup, &color) in word.iter().enumerate() {
            for task in (0..self.colors.len()).filter(|&task| self.colors[task] == color) {
                let free = waits_for[task].iter().all(|&(before, strict)| {
                    painted_in[before].is_some_and(|at| at < pickup || !strict)
                });
                painted_in[task] = painted_in[task].or(free.then_some(pickup));
            }
        }
        !painted_in.contains(&None)
    }
}

#[test]
fn the_oracle_knows_worked_examples() {
    let crossed = Case { colors: vec![0, 1, 1, 0], rules: vec![(0, 1, false), (2, 3, false)] };
    assert_eq!(crossed.optimum(), 3);
    assert!(
        crossed.accepts(&[0, 1, 0]) && crossed.accepts(&[1, 0, 1]) && !crossed.accepts(&[0, 1])
    );
    let coats = |strict| Case { colors: vec![7; 3], rules: vec![(0, 1, strict), (1, 2, false)] };
    assert_eq!((coats(false).optimum(), coats(true).optimum()), (1, 2));
}
