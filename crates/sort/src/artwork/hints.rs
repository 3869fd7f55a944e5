//! Suggests the settings that would help much with an artwork, and estimates their gain.

use std::collections::BTreeSet;

use brushplan_core::{Finding, FindingKind, Setting};

use super::arrange::travel_hint;
use super::options::pixels;
use super::order::{RuleGraph, first_count};
use super::palette::{Recoloring, Shade, background, count_near, hex, hint_for_paper};
use super::rules::Rules;
use super::{Artwork, Brush, Medium, Monitor, SortOptions, Task};

/// The widths to suggest, in millimetres: one for fineliners and one for markers.
const WIDTHS: [f64; 2] = [0.5, 1.0];
/// A drawing is a plot if this many of five tasks are fine strokes.
const FIFTHS_THAT_ARE_FINE: usize = 4;
/// Colors within this CIEDE2000 distance are hard to tell apart.
const NEAR: f32 = 2.0;
/// With more colors than anyone would thread, a few are suggested.
const MANY_COLORS: usize = 48;
/// With more colors than this, merging the near ones would still leave too many.
const MOST_FOR_MERGING: usize = 1000;
const FEW_COLORS: usize = 12;
/// With more tasks and rules than this, the gain of new colors is not worked out.
const MOST_FOR_A_GAIN: usize = 50_000;

/// The hints for an artwork that has been sorted into this `order` of its `graph`.
pub(super) fn hints(
    graph: &RuleGraph,
    order: &[usize],
    options: &SortOptions,
    monitor: &Monitor,
) -> Vec<Finding> {
    let adviser = Adviser { graph, pickups: graph.count(order), options, monitor };
    let mut hints = Vec::new();
    if !graph.artwork.is_fixed && !monitor.is_cancelled() {
        if !options.travel {
            hints.extend(travel_hint(graph, order));
        }
        hints.extend(adviser.for_fine_lines());
    }
    if !options.colors.may_recolor() && !monitor.is_cancelled() {
        hints.extend(hint_for_paper(background(graph.artwork), options, adviser.pickups));
        hints.extend(adviser.for_colors());
    }
    hints
}

/// Whether a finding is worth the user's time. A hint is, unless it is known to save little.
pub(crate) fn is_worth_saying(finding: &Finding, pickups: usize) -> bool {
    !matches!(finding.kind(), FindingKind::Saving { pickups: Some(left) } if !is_much(left, pickups))
}

/// Whether going from `pickups` to `left` saves a fifth or more.
fn is_much(left: usize, pickups: usize) -> bool {
    left < pickups && left * 5 <= pickups * 4
}

/// The pick-ups of a first plan for `artwork` with other `options`.
pub(crate) fn pickups_with(artwork: &Artwork, options: &SortOptions, monitor: &Monitor) -> usize {
    let names = Vec::from_iter(artwork.colors.iter().map(|color| color.name.clone()));
    let pairs = Rules::of(artwork, options, monitor).pairs;
    first_count(&RuleGraph::new(artwork, None, &pairs), &names)
}

/// An artwork that has been sorted into so many `pickups`.
struct Adviser<'a> {
    graph: &'a RuleGraph<'a>,
    pickups: usize,
    options: &'a SortOptions,
    monitor: &'a Monitor,
}

impl Adviser<'_> {
    fn for_fine_lines(&self) -> Option<Finding> {
        let (artwork, options) = (self.graph.artwork, self.options);
        // Whoever asked for more care, or has chosen a width, is not told to take less.
        let has_chosen =
            options.ignored_overlap > 0.0 || options.clearance > 0.0 || options.solid_outlines;
        // The setting frees cuts, which would spoil a laser's job. Layers are a sign of a pen.
        let has_cuts = artwork.has_cuts();
        let may_gain = self.graph.pricing.is_none() && is_much(artwork.color_count(), self.pickups);
        if artwork.medium != Medium::Drawing
            || has_cuts && !options.layers
            || has_chosen
            || !may_gain
        {
            return None;
        }
        let width_mm = WIDTHS.into_iter().find(|&width_mm| {
            let is_fine = |task: &&Task| {
                matches!(task.outline.brush, Brush::Stroke { width } if width < pixels(width_mm))
            };
            let fine = artwork.tasks.iter().filter(is_fine).count();
            fine * 5 >= artwork.tasks.len() * FIFTHS_THAT_ARE_FINE
        })?;
        let left =
            pickups_with(artwork, &options.clone().ignore_overlaps_mm(width_mm), self.monitor);
        let caution = if has_cuts { " and frees cuts, which is only for a pen" } else { "" };
        let effect = format!("lets fine lines cross in any order{caution}");
        Some(Finding::hint(Setting::IgnoreOverlaps.to(format!("{width_mm}mm")), effect, Some(left)))
    }

    fn for_colors(&self) -> Vec<Finding> {
        let Self { graph, options, monitor, .. } = *self;
        let changeable = graph.artwork.colors.iter().filter(|color| !color.is_held);
        // Pens of one color and different widths stay apart under every recoloring.
        let distinct: BTreeSet<_> = changeable.filter_map(|color| color.rgb).collect();
        let shades: Vec<Shade> = distinct.into_iter().map(Shade::of).collect();
        let recolored = |with: &SortOptions| Recoloring::of(graph.artwork, &with.colors, monitor);
        let gain = |with: &SortOptions| {
            if graph.size() > MOST_FOR_A_GAIN {
                return None;
            }
            let new = recolored(with)?.new;
            let name = |(old, new): (usize, Option<_>)| new.map_or_else(|| old.to_string(), hex);
            Some(first_count(graph, &Vec::from_iter(new.into_iter().enumerate().map(name))))
        };
        let mut hints = Vec::new();
        if shades.len() > MANY_COLORS {
            let effect = format!("makes do with {FEW_COLORS} of the {} colors", shades.len());
            let left = gain(&options.clone().colors(FEW_COLORS));
            hints.push(Finding::hint(Setting::Colors.to(FEW_COLORS), effect, left));
        }
        // Each color that is merged away saves about one pick-up.
        if shades.len() <= MOST_FOR_MERGING && count_near(&shades, NEAR) * 5 > self.pickups {
            let merging = options.clone().merge_colors(NEAR.into());
            // Two threads may look alike and still differ, as rayon does from metallic.
            let is_unsafe = graph.artwork.colors.iter().any(|color| !color.code.is_empty())
                && recolored(&merging).is_some_and(|it| it.joins_different_codes(graph.artwork));
            if !is_unsafe {
                let effect = "joins colors that are hard to tell apart";
                hints.push(Finding::hint(Setting::MergeColors.to(NEAR), effect, gain(&merging)));
            }
        }
        hints
    }
}
