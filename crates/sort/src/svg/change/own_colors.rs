//! Sees to it that new colors never take more pick-ups than the file's own would.
//!
//! Shapes of one color can be bound together where shapes of two are not, as the fill and the
//! stroke of one shape are. But an order for the file's own colors takes no more pick-ups once it
//! is recolored, so that order is used where it is the better one.

use std::time::Duration;

use brushplan_core::FindingKind;

use super::recolor::recolor;
use super::unlink::sort_unlinked;
use crate::artwork::{DrawingError, SortOptions, Sorted};
use crate::svg::format::sort_as_it_is;
use crate::svg::open::Edited;
use crate::svg::request::{Request, Result};

const SORTED_FIRST: &str = "the drawing was sorted in its own colors first, since the new colors \
                            would bind shapes together";

/// The result of sorting `svg` first and recoloring it then, if that costs less than `recolored`,
/// for which it was recolored first. The request's limits are what is left.
pub(super) fn better_of(recolored: Sorted, svg: &[u8], request: Request) -> Result<Sorted> {
    match sorted_first(svg, &recolored, request) {
        Ok(Some(sorted)) if sorted.costs_less_than(&recolored) => Ok(sorted),
        // The machine may have no costs for the file's own colors.
        Ok(_) | Err(DrawingError::Cancelled | DrawingError::Machine(_)) => {
            let colors = recolored.color_count();
            Ok(if request.monitor.is_cancelled() {
                recolored.interrupted(colors)
            } else {
                recolored
            })
        }
        Err(error) => Err(error),
    }
}

fn sorted_first(svg: &[u8], recolored: &Sorted, request: Request) -> Result<Option<Sorted>> {
    let options = request.options;
    let own = SortOptions { colors: options.colors.without_recoloring(), ..options.clone() };
    let no_time = request.limits.clone().time_limit(Some(Duration::ZERO));
    let no_search = Request { limits: &no_time, ..request };
    let unchecked = SortOptions { fall_back: false, travel: false, ..own.clone() };
    let estimate = sort_unlinked(svg, Request { options: &unchecked, ..no_search })?;
    let has_time = recolored.limit().is_none();
    let least = if has_time { estimate.cost_bound() } else { estimate.cost() };
    if least >= recolored.cost() {
        return Ok(None);
    }

    let first = sort_unlinked(svg, Request { options: &own, ..request })?;
    if first.cost() >= recolored.cost() {
        return Ok(None);
    }
    let Edited { bytes, mut notes } = request.open_with_paper(first.bytes(), recolor)?;
    let request = if first.limit().is_none() { request } else { no_search };
    let second = sort_as_it_is(bytes.as_deref().unwrap_or(first.bytes()), request)?;
    notes.push(FindingKind::Remark.says(SORTED_FIRST));
    // Both searches were bound by the order of their file, so neither proves more than this.
    let colors = second.color_count();
    Ok(Some(second.after_sort(&first).with_findings(notes).with_bound_of(colors)))
}
