//! Finds the designs of a file, and the steps in them at which fabric may be laid or cut.
//!
//! No test finds every fabric step, and so no design's order depends on this one. The steps are
//! marked on the sheet, stop a machine with several needles, and may widen the gap in a hoop.

use super::design::Extent;
use super::error::Result;
use super::grouping::{FABRIC_GAP_MM, Footprint, predecessors};
use super::limits::check_time;
use super::sewn::Sewn;
use super::thin_lines::{LineFinder, LineSigns, share_a_path};
use super::thread::Thread;
use crate::artwork::fabric::LOCAL_GAP_MM;
use crate::artwork::{Monitor, SortOptions, Stage};

/// How clearly a file shows that fabric is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FabricSign {
    None,
    /// A thin line, which may as well be an outline.
    Weak,
    /// Two thin blocks in a row along one path, or one of Brother's appliqué steps.
    Good,
}

/// Sets [`Sewn::follows`] and [`Sewn::is_fabric_step`]. There is a thread for each block.
pub(super) fn find_designs_and_steps(
    blocks: &mut [Sewn],
    threads: &[Thread],
    options: &SortOptions,
    monitor: &Monitor,
) -> Result<FabricSign> {
    let mut finder = LineFinder::default();
    let mut thin: Vec<LineSigns> = Vec::new();
    let mut footprints = Vec::new();
    for (number, (block, thread)) in blocks.iter().zip(threads).enumerate() {
        monitor.report(Stage::Outlines, number as f32 / blocks.len() as f32);
        check_time(monitor)?;
        let lines = finder.next_block(&block.lines);
        let may_hold_fabric = lines.has_bare_run || thread.is_applique_step();
        let reaches_far = may_hold_fabric && !options.local_stops;
        footprints.push(Footprint {
            extent: Extent::of(block.lines.iter().flatten().copied()),
            reach_mm: if reaches_far { FABRIC_GAP_MM } else { LOCAL_GAP_MM },
        });
        thin.push(lines);
    }
    let follows = predecessors(&footprints);

    let mut is_sure: Vec<bool> = threads.iter().map(Thread::is_applique_step).collect();
    for (later, &earlier) in follows.iter().enumerate() {
        let Some(earlier) = earlier else { continue };
        check_time(monitor)?;
        if thin[earlier].is_line_only && share_a_path(&blocks[earlier].lines, &blocks[later].lines)
        {
            // The tack-down may be a satin, but an ordinary satin may have such an underlay too.
            blocks[earlier].is_fabric_step = true;
            if thin[later].is_line_only {
                is_sure[earlier] = true;
                is_sure[later] = true;
            }
        }
    }
    for (number, &earlier) in follows.iter().enumerate() {
        blocks[number].follows = earlier;
        blocks[number].is_fabric_step |= is_sure[number] || thin[number].surrounds_cloth;
        // A lone line round finished work may be a seam, so a backing may be laid before it.
        if let Some(earlier) = earlier
            && !is_sure[number]
            && thin[number].is_line_only
            && thin[number].has_bare_run
            && footprints[number].extent.contains(footprints[earlier].extent.center())
        {
            blocks[earlier].is_fabric_step = true;
        }
    }

    Ok(if is_sure.contains(&true) {
        FabricSign::Good
    } else if thin.iter().any(|lines| lines.has_bare_run || lines.surrounds_cloth) {
        FabricSign::Weak
    } else {
        FabricSign::None
    })
}
