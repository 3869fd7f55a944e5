//! Suggests the options for colors that would help with an artwork.

use std::time::Duration;

use brushplan_core::{Options, Plan, Problem};
use brushplan_engine::solve;

use super::{ColorOptions, Recoloring, Shade, background, hex, hint_for_paper, merge};
use crate::artwork::{Artwork, Hint, Monitor, SortOptions};

const NEAR: f32 = 2.0;
/// With more colors than anyone would thread, a few are suggested.
const MANY_COLORS: usize = 48;
/// With more colors than this, merging the near ones would still leave too many.
const MOST_FOR_MERGING: usize = 1000;
const FEW_COLORS: usize = 12;
/// With more tasks and rules than this, a hint's gain is not worked out.
const MOST_FOR_A_GAIN: usize = 50_000;

/// `problem` has the tasks of `artwork` in their order, and `plan` is the order that was found.
pub(crate) fn hints(
    artwork: &Artwork,
    options: &SortOptions,
    (problem, plan): (&Problem, &Plan),
    monitor: &Monitor,
) -> Vec<Hint> {
    if options.colors.may_recolor() || monitor.is_cancelled() {
        return Vec::new();
    }
    let mut hints = Vec::from_iter(hint_for_paper(background(artwork), options, plan.len()));
    let changeable = artwork.colors.iter().filter(|color| !color.is_held);
    let shades: Vec<Shade> = changeable.filter_map(|color| color.rgb.map(Shade::of)).collect();
    let gain = |colors: ColorOptions| pickups_with(&colors, artwork, problem, monitor);
    if shades.len() > MANY_COLORS {
        hints.push(Hint {
            flag: "--colors",
            value: Some(FEW_COLORS.to_string()),
            effect: format!("makes do with {FEW_COLORS} of the {} colors", shades.len()),
            pickups: gain(ColorOptions { most_colors: Some(FEW_COLORS), ..options.colors.clone() }),
        });
    }
    let merging = ColorOptions { merge_distance: Some(NEAR), ..options.colors.clone() };
    // Each color that is merged away saves about one pick-up.
    if shades.len() <= MOST_FOR_MERGING
        && merge::count_near(&shades, NEAR) * 5 > plan.len()
        && !would_join_different_threads(&merging, artwork, monitor)
    {
        hints.push(Hint {
            flag: "--merge-colors",
            value: Some(NEAR.to_string()),
            effect: "joins colors that are hard to tell apart".into(),
            pickups: gain(merging),
        });
    }
    hints
}

/// Two threads may look alike and still differ, as rayon does from metallic.
fn would_join_different_threads(
    colors: &ColorOptions,
    artwork: &Artwork,
    monitor: &Monitor,
) -> bool {
    artwork.colors.iter().any(|color| !color.code.is_empty())
        && Recoloring::of(artwork, colors, monitor)
            .is_some_and(|recoloring| recoloring.joins_different_codes(artwork))
}

/// The pick-ups of a first plan for `problem` in the new colors, if that is cheap to find.
fn pickups_with(
    colors: &ColorOptions,
    artwork: &Artwork,
    problem: &Problem,
    monitor: &Monitor,
) -> Option<usize> {
    if artwork.tasks.len() + problem.rules().count() > MOST_FOR_A_GAIN {
        return None;
    }
    let Recoloring { new, .. } = Recoloring::of(artwork, colors, monitor)?;
    let mut builder = Problem::builder();
    let tasks: Vec<_> = (artwork.tasks.iter())
        .map(|task| {
            let color = new[task.color as usize].map_or_else(|| task.color.to_string(), hex);
            builder.task(&task.name, &color)
        })
        .collect();
    for rule in problem.rules() {
        let (earlier, later) = (tasks[rule.before().index()], tasks[rule.after().index()]);
        if rule.is_strict() {
            builder.strict_rule(earlier, later)
        } else {
            builder.rule(earlier, later)
        };
    }
    for unit in artwork.units.iter().filter(|unit| unit.tasks.len() > 1) {
        builder.keep_whole(tasks[unit.tasks.start], tasks[unit.tasks.end - 1]);
    }
    let limits = Options::new().time_limit(Some(Duration::ZERO)).threads(1);
    Some(solve(&builder.build_with_distinct_ids().ok()?, &limits).plan().len())
}
