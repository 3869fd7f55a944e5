//! Sees to it that new colors never take more pick-ups than the file's own would.
//!
//! Shapes of one color can be bound together where shapes of two are not, as the fill and the
//! stroke of one shape are. But an order for the file's own colors takes no more pick-ups once it
//! is recolored, so that order is used where it is the better one.

use std::time::Duration;

use brushplan_core::{FindingKind, Options};

use super::recolor::recolor;
use super::{Result, sort_in_its_colors, with_no_color_skipped};
use crate::artwork::{DrawingError, Monitor, SortOptions, Sorted};
use crate::svg::{open, sort_as_it_is};

const SORTED_FIRST: &str = "the drawing was sorted in its own colors first, since the new colors \
                            would bind shapes together";

/// The result of sorting `svg` first and recoloring it then, if that costs less than `recolored`,
/// for which it was recolored first. `limits` are what is left.
pub(super) fn sorted_first_if_better(
    svg: &[u8],
    recolored: &Sorted,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Option<Sorted>> {
    match sorted_first(svg, recolored, options, limits, monitor) {
        // The machine may have no costs for the file's own colors.
        Err(DrawingError::Cancelled | DrawingError::Machine(_)) => Ok(None),
        result => Ok(result?.filter(|sorted| sorted.costs_less_than(recolored))),
    }
}

fn sorted_first(
    svg: &[u8],
    recolored: &Sorted,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Option<Sorted>> {
    let own = SortOptions { colors: options.colors.without_recoloring(), ..options.clone() };
    let no_search = limits.clone().time_limit(Some(Duration::ZERO));
    let unchecked = SortOptions { fall_back: false, travel: false, ..own.clone() };
    let estimate = sort_in_its_colors(svg, &unchecked, &no_search, monitor)?;
    let has_time = recolored.limit().is_none();
    let least = if has_time { estimate.cost_bound() } else { estimate.cost() };
    if least >= recolored.cost() {
        return Ok(None);
    }

    let first = sort_in_its_colors(svg, &own, limits, monitor)?;
    if first.cost() >= recolored.cost() {
        return Ok(None);
    }
    let (bytes, mut notes) =
        open(first.bytes(), &with_no_color_skipped(options), monitor, |opened, artwork| {
            let changed = recolor(opened, artwork, options, monitor)?;
            Ok((opened.file.with_text(changed.text.as_deref(), None), changed.notes))
        })?;
    let limits = if first.limit().is_none() { limits } else { &no_search };
    let second = sort_as_it_is(&bytes, options, limits, monitor)?;
    notes.push(FindingKind::Remark.says(SORTED_FIRST));
    // Both searches were bound by the order of their file, so neither proves more than this.
    let colors = second.color_count();
    Ok(Some(second.after_sort(&first).with_findings(notes).with_bound_of(colors)))
}
