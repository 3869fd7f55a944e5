//! Finds, for each color, the chain with the most runs of it.
//!
//! That takes one pass over the rules for each color, which is quadratic with many colors. So all
//! colors first share the one path that changes color most often. Then each color that the plan
//! picks up more often than that path shows gets a pass of its own, while a budget lasts.

use std::cmp::Reverse;

use brushplan_core::{CancelToken, ColorId, Problem};

use super::chain::Chain;
use super::is_cut_short;
use super::longest_paths::{LongestPaths, Path, only_color};

/// A color that one chain forces to be picked up several times.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub color: ColorId,
    pub needs: usize,
    pub chain: Chain,
}

/// How many tasks and rules the passes may visit in all.
pub(super) fn budget(paths: &LongestPaths<'_>) -> u64 {
    (32 * paths.size()).max(200_000_000)
}

/// The repeats, and the number of colors that the budget did not reach. The plan picks each color
/// up as often as `uses` says.
pub(super) fn repeats(
    problem: &Problem,
    paths: &mut LongestPaths<'_>,
    uses: &[usize],
    budget: u64,
    cancel: Option<&CancelToken>,
) -> (Vec<Repeat>, usize) {
    let shared = paths.most_changes();
    let shared_runs = runs_by_color(problem, &shared);
    let (mut repeats, mut unsought) = (Vec::new(), 0);
    let mut keep = |color, path: &Path, runs: &[usize]| {
        if runs.len() > 1 {
            repeats.push(Repeat { color, needs: runs.len(), chain: Chain::along(path, runs) });
        }
    };
    let mut colors: Vec<_> = problem.colors().filter(|color| uses[color.index()] > 1).collect();
    colors.sort_by_key(|color| Reverse(uses[color.index()]));
    let mut work = 0;
    for color in colors {
        let (runs, cost) = (&shared_runs[color.index()], paths.work_for(&[color]));
        let is_affordable = work + cost <= budget && !is_cut_short(cancel, work + cost);
        if is_affordable && runs.len() < uses[color.index()] {
            work += cost;
            let path = paths.worst_fit(&[color], &[]).unwrap_or_default();
            keep(color, &path, &paths.runs(&[color], &path).map(|run| run.0).collect::<Vec<_>>());
        } else {
            unsought += usize::from(runs.len() < uses[color.index()]);
            keep(color, &shared, runs);
        }
    }
    (repeats, unsought)
}

/// For each color, the places on `path` whose task cannot share a pick-up with an earlier one.
fn runs_by_color(problem: &Problem, path: &Path) -> Vec<Vec<usize>> {
    let (mut runs, mut in_hand) = (vec![Vec::new(); problem.colors().len()], None);
    for (place, &(link, task)) in path.iter().enumerate() {
        if link.is_strict() {
            in_hand = None;
        }
        if let Some(color) = only_color(problem, task)
            && in_hand.replace(color) != Some(color)
        {
            runs[color.index()].push(place);
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_budget_the_shared_path_still_gives_chains() {
        let mut builder = Problem::builder();
        for chain in [&["r", "g", "r", "g"][..], &["k", "w", "k"]] {
            let tasks = Vec::from_iter(chain.iter().map(|color| builder.task("", color)));
            tasks.windows(2).for_each(|pair| _ = builder.rule(pair[0], pair[1]));
        }
        let problem = builder.build_with_distinct_ids().unwrap();
        let needs = |budget| {
            let mut paths = LongestPaths::new(&problem);
            let (repeats, unsought) = repeats(&problem, &mut paths, &[2, 2, 2, 1], budget, None);
            let named = repeats.iter().map(|found| (problem.color_name(found.color), found.needs));
            (named.collect::<Vec<_>>(), unsought)
        };
        assert_eq!(needs(0), (vec![("r", 2), ("g", 2)], 1));
        assert_eq!(needs(100), (vec![("r", 2), ("g", 2), ("k", 2)], 0));
    }
}
