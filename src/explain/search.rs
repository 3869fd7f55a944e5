//! Finds, for each color, the chain with the most runs of it.
//!
//! That takes one pass over the rules for each color, which is quadratic with many colors. So all
//! colors first share the one path that changes color most often. Then each color that the plan
//! picks up more often than that path shows gets a pass of its own, while a budget lasts.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Chain, Link};
use crate::plan::Plan;
use crate::problem::{ColorId, Problem, TaskId};

/// How many tasks and rules the passes may visit in all.
pub(super) fn budget(problem: &Problem) -> usize {
    (problem.tasks().len() + problem.rules().len()).saturating_mul(32).max(200_000_000)
}

/// The chains, and the number of colors that the budget did not reach.
pub(super) fn chains(problem: &Problem, plan: &Plan, mut budget: usize) -> (Vec<Chain>, usize) {
    let mut graph = Graph::new(problem);
    let mut uses = vec![0; problem.colors().len()];
    plan.pickups().for_each(|pickup| uses[pickup.color().index()] += 1);

    let shared = graph.best_path(None);
    let mut shared_runs = vec![Vec::new(); uses.len()];
    for (place, color) in run_starts(problem, &shared) {
        shared_runs[color.index()].push(place);
    }

    let (mut chains, mut unsought) = (Vec::new(), 0);
    let mut colors: Vec<_> = problem.colors().filter(|color| uses[color.index()] > 1).collect();
    colors.sort_by_key(|color| Reverse(uses[color.index()]));
    for color in colors {
        let (runs, cost) = (&shared_runs[color.index()], graph.cost(color));
        if cost <= budget && runs.len() < uses[color.index()] {
            budget -= cost;
            let path = graph.best_path(Some(color));
            let own = run_starts(problem, &path).filter(|&(_, other)| other == color);
            chains.push(Chain::along(
                &path,
                color,
                &own.map(|(place, _)| place).collect::<Vec<_>>(),
            ));
        } else {
            unsought += usize::from(runs.len() < uses[color.index()]);
            chains.extend((!runs.is_empty()).then(|| Chain::along(&shared, color, runs)));
        }
    }
    chains.retain(|chain| chain.needs > 1);
    (chains, unsought)
}

/// The places on a path whose task cannot share a pick-up with the one before.
fn run_starts(
    problem: &Problem,
    path: &[(Link, TaskId)],
) -> impl Iterator<Item = (usize, ColorId)> {
    let color = |place: usize| problem.color_of(path[place].1);
    let starts = move |&place: &usize| {
        place == 0 || path[place].0 == Link::StrictRule || color(place - 1) != color(place)
    };
    (0..path.len()).filter(starts).map(move |place| (place, color(place)))
}

/// The best path so far that ends at a task.
#[derive(Clone, Copy, Default)]
struct Best {
    runs: u32,
    /// Of two paths with as many runs, the shorter is easier to read.
    length: u32,
    from: u32,
    strict: bool,
}

impl Best {
    fn rank(&self) -> (u32, Reverse<u32>) {
        (self.runs, Reverse(self.length))
    }
}

/// The problem with its tasks numbered in a legal order, so that a pass reads memory in order.
struct Graph<'a> {
    order: &'a [TaskId],
    colors: Vec<ColorId>,
    /// The task that waits and whether strictly, grouped by the task that comes first.
    rules: Vec<(u32, bool)>,
    rule_starts: Vec<usize>,
    /// From the first task of each color to its last.
    spans: Vec<RangeInclusive<usize>>,
    best: Vec<Best>,
}

impl<'a> Graph<'a> {
    fn new(problem: &'a Problem) -> Self {
        let order = problem.order();
        let colors: Vec<_> = order.iter().map(|&task| problem.color_of(task)).collect();
        let (mut places, mut spans) =
            (vec![0; order.len()], vec![order.len()..=0; problem.colors().len()]);
        for (place, task) in order.iter().enumerate() {
            places[task.index()] = place as u32;
            let span = &mut spans[colors[place].index()];
            *span = place.min(*span.start())..=place;
        }
        let (mut rules, mut rule_starts) = (Vec::new(), vec![0]);
        for &task in order {
            let from_task = problem.rules_from(task).iter();
            rules.extend(from_task.map(|rule| (places[rule.after().index()], rule.is_strict())));
            rule_starts.push(rules.len());
        }
        Self { order, colors, rules, rule_starts, spans, best: vec![Best::default(); order.len()] }
    }

    fn cost(&self, color: ColorId) -> usize {
        let (first, last) = self.spans[color.index()].clone().into_inner();
        last - first + self.rule_starts[last + 1] - self.rule_starts[first]
    }

    /// The path with the most runs of `color`, or of any color.
    fn best_path(&mut self, color: Option<ColorId>) -> Vec<(Link, TaskId)> {
        let span = color.map_or(0..self.order.len(), |color| {
            let span = &self.spans[color.index()];
            *span.start()..span.end() + 1
        });
        let counts = |place: usize| color.is_none_or(|color| self.colors[place] == color);
        for place in span.clone() {
            self.best[place] = Best { runs: counts(place).into(), ..Best::default() };
        }
        for place in span.clone() {
            let Best { runs: runs @ 1.., length, .. } = self.best[place] else { continue };
            for &(after, strict) in
                &self.rules[self.rule_starts[place]..self.rule_starts[place + 1]]
            {
                let after = after as usize;
                let new_run = counts(after) && (strict || self.colors[after] != self.colors[place]);
                let path = Best {
                    runs: runs + u32::from(new_run),
                    length: length + 1,
                    from: place as u32,
                    strict,
                };
                if span.contains(&after) && path.rank() > self.best[after].rank() {
                    self.best[after] = path;
                }
            }
        }
        let end = span.rev().max_by_key(|&place| self.best[place].rank());
        let back = |&place: &usize| {
            (self.best[place].length > 0).then_some(self.best[place].from as usize)
        };
        let link =
            |place: usize| if self.best[place].strict { Link::StrictRule } else { Link::Rule };
        let mut path: Vec<_> = std::iter::successors(end, back)
            .map(|place| (link(place), self.order[place]))
            .collect();
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, read_csv, solve};

    #[test]
    fn without_a_budget_the_shared_path_still_gives_chains() {
        let rows = "id,color,after\na,r,\nb,g,a\nc,r,b\nd,g,c\nx,k,\ny,w,x\nz,k,y";
        let problem = read_csv(rows.as_bytes()).unwrap();
        let outcome = solve(&problem, &Options::new());
        let needs = |budget| {
            let (chains, unsought) = chains(&problem, outcome.plan(), budget);
            let named = chains.iter().map(|chain| (problem.color_name(chain.color), chain.needs));
            (named.collect::<Vec<_>>(), unsought)
        };
        assert_eq!(needs(0), (vec![("r", 2), ("g", 2)], 1));
        assert_eq!(needs(100), (vec![("r", 2), ("g", 2), ("k", 2)], 0));
    }
}
