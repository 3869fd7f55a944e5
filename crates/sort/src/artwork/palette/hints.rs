//! Suggests the options for colors that would help with an artwork.

use brushplan_core::{Finding, Setting};

use super::{ColorOptions, Recoloring, Shade, background, hex, hint_for_paper, merge};
use crate::artwork::order::{Graph, first_count};
use crate::artwork::{Artwork, Monitor, SortOptions};

const NEAR: f32 = 2.0;
/// With more colors than anyone would thread, a few are suggested.
const MANY_COLORS: usize = 48;
/// With more colors than this, merging the near ones would still leave too many.
const MOST_FOR_MERGING: usize = 1000;
const FEW_COLORS: usize = 12;
/// With more tasks and rules than this, a hint's gain is not worked out.
const MOST_FOR_A_GAIN: usize = 50_000;

/// `graph` has the rules of `artwork`, which has been sorted into `pickups`.
pub(crate) fn hints(
    artwork: &Artwork,
    options: &SortOptions,
    graph: &Graph,
    pickups: usize,
    monitor: &Monitor,
) -> Vec<Finding> {
    if options.colors.may_recolor() || monitor.is_cancelled() {
        return Vec::new();
    }
    let mut hints = Vec::from_iter(hint_for_paper(background(artwork), options, pickups));
    let changeable = artwork.colors.iter().filter(|color| !color.is_held);
    let shades: Vec<Shade> = changeable.filter_map(|color| color.rgb.map(Shade::of)).collect();
    let gain = |colors: ColorOptions| pickups_with(&colors, artwork, graph, monitor);
    if shades.len() > MANY_COLORS {
        let effect = format!("makes do with {FEW_COLORS} of the {} colors", shades.len());
        let left = gain(ColorOptions { most_colors: Some(FEW_COLORS), ..options.colors.clone() });
        hints.push(Finding::hint(Setting::Colors.to(FEW_COLORS), effect, left));
    }
    let merging = ColorOptions { merge_distance: Some(NEAR), ..options.colors.clone() };
    // Each color that is merged away saves about one pick-up.
    if shades.len() <= MOST_FOR_MERGING
        && merge::count_near(&shades, NEAR) * 5 > pickups
        && !would_join_different_threads(&merging, artwork, monitor)
    {
        let effect = "joins colors that are hard to tell apart";
        hints.push(Finding::hint(Setting::MergeColors.to(NEAR), effect, gain(merging)));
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

/// The pick-ups of a first plan in the new colors, if that is cheap to find.
fn pickups_with(
    colors: &ColorOptions,
    artwork: &Artwork,
    graph: &Graph,
    monitor: &Monitor,
) -> Option<usize> {
    if graph.size() > MOST_FOR_A_GAIN {
        return None;
    }
    let Recoloring { new, .. } = Recoloring::of(artwork, colors, monitor)?;
    let name = |(old, new): (usize, Option<_>)| new.map_or_else(|| old.to_string(), hex);
    Some(first_count(artwork, &Vec::from_iter(new.into_iter().enumerate().map(name)), graph))
}
