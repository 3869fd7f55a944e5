//! Suggests the settings that would help much with an artwork, and estimates their gain.

use brushplan_core::{Finding, FindingKind, Setting};

use super::arrange::Arranger;
use super::options::pixels;
use super::order::{Graph, Painted, first_count};
use super::rules::Rules;
use super::{Artwork, Brush, Medium, Monitor, SortOptions, Task, palette};

/// The widths to suggest, in millimetres: one for fineliners and one for markers.
const WIDTHS: [f64; 2] = [0.5, 1.0];
/// A drawing is a plot if this many of five tasks are fine strokes.
const FIFTHS_THAT_ARE_FINE: usize = 4;

/// The hints for an artwork that has been sorted into this `order` of its `graph`.
pub(super) fn hints(
    artwork: &Artwork,
    painted: &Painted,
    graph: &Graph,
    order: &[usize],
    options: &SortOptions,
    monitor: &Monitor,
) -> Vec<Finding> {
    let pickups = graph.count(order);
    let mut hints = Vec::new();
    if !options.travel && !artwork.is_fixed {
        hints.extend(Arranger::new(artwork, painted, graph, monitor).hint(order));
    }
    hints.extend(for_fine_lines(artwork, painted, options, pickups, monitor));
    hints.extend(palette::hints(artwork, options, graph, pickups, monitor));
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
    first_count(artwork, &names, &Painted::of(artwork, None).graph(&pairs))
}

fn for_fine_lines(
    artwork: &Artwork,
    painted: &Painted,
    options: &SortOptions,
    pickups: usize,
    monitor: &Monitor,
) -> Option<Finding> {
    let is_open = artwork.medium == Medium::Drawing && !artwork.is_fixed && !monitor.is_cancelled();
    // Whoever asked for more care, or has chosen a width, is not told to take less.
    let has_chosen =
        options.ignored_overlap > 0.0 || options.clearance > 0.0 || options.solid_outlines;
    // The setting frees cuts, which would spoil a laser's job. Layers are a sign of a pen.
    let has_cuts = artwork.has_cuts();
    let may_gain = painted.pricing.is_none() && is_much(painted.color_count(), pickups);
    if !is_open || has_cuts && !options.layers || has_chosen || !may_gain {
        return None;
    }
    let millimetres = WIDTHS.into_iter().find(|&millimetres| {
        let is_fine = |task: &&Task| {
            matches!(task.outline.brush, Brush::Stroke { width } if width < pixels(millimetres))
        };
        artwork.tasks.iter().filter(is_fine).count() * 5 >= artwork.tasks.len() * FIFTHS_THAT_ARE_FINE
    })?;
    let left = pickups_with(artwork, &options.clone().ignore_overlaps_mm(millimetres), monitor);
    let caution = if has_cuts { " and frees cuts, which is only for a pen" } else { "" };
    let effect = format!("lets fine lines cross in any order{caution}");
    Some(Finding::hint(Setting::IgnoreOverlaps.to(format!("{millimetres}mm")), effect, Some(left)))
}
