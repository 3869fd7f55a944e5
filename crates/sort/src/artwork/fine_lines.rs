//! Suggests `--ignore-overlaps` for a plot of fine lines that cross.

use std::time::Duration;

use brushplan_core::Options;

use super::options::pixels;
use super::order::{Painted, search};
use super::rules::Rules;
use super::{Artwork, Brush, Hint, Medium, Monitor, SortOptions, Task};

/// The widths to suggest, in millimetres: one for fineliners and one for markers.
const WIDTHS: [f64; 2] = [0.5, 1.0];
/// A drawing is a plot if this many of five tasks are fine strokes.
const FIFTHS_THAT_ARE_FINE: usize = 4;

/// The hint with its gain, for an artwork that has been sorted into `pickups`.
pub(super) fn hint(
    artwork: &Artwork,
    painted: &Painted,
    options: &SortOptions,
    pickups: usize,
    monitor: &Monitor,
) -> Option<Hint> {
    let is_open = artwork.medium == Medium::Drawing && !artwork.is_fixed && !monitor.is_cancelled();
    // Whoever asked for more care, or has chosen a width, is not told to take less.
    let has_chosen =
        options.ignored_overlap > 0.0 || options.clearance > 0.0 || options.solid_outlines;
    // The flag frees cuts, which would spoil a laser's job. Layers are a sign of a pen.
    let has_cuts = artwork.has_cuts();
    if !is_open
        || has_cuts && !options.layers
        || has_chosen
        || painted.pricing.is_some()
        || !Hint::is_much(painted.color_count(), pickups)
    {
        return None;
    }
    let millimetres = WIDTHS.into_iter().find(|&millimetres| {
        let is_fine = |task: &&Task| {
            matches!(task.outline.brush, Brush::Stroke { width } if width < pixels(millimetres))
        };
        artwork.tasks.iter().filter(is_fine).count() * 5 >= artwork.tasks.len() * FIFTHS_THAT_ARE_FINE
    })?;
    let rules = Rules::of(artwork, &options.clone().ignore_overlaps_mm(millimetres), monitor);
    let graph = painted.graph(&rules.pairs);
    let first_plan =
        search(&graph, &graph.as_drawn(), &Options::new().time_limit(Some(Duration::ZERO)));
    let caution = if has_cuts { " and frees cuts, which is only for a pen" } else { "" };
    Some(Hint {
        flag: "--ignore-overlaps",
        value: Some(format!("{millimetres}mm")),
        effect: format!("lets fine lines cross in any order{caution}"),
        pickups: Some(graph.count(&first_plan.order)),
    })
}
