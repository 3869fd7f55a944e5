//! Gathers what the printed sheet says of a job.

use super::design::{Extent, Point};
use super::model::SewingJob;
use super::thread::Thread;
use crate::artwork::{Artwork, Sheet, SheetRow};

/// `threads` has one for each color of the job's `artwork`.
pub(super) fn sheet(job: &SewingJob, artwork: &Artwork, threads: &[Thread]) -> Sheet {
    let blocks = || job.copies.iter().flat_map(|copy| &copy.blocks);
    let maker = |color: usize| {
        let Thread { brand, code, .. } = &threads[color];
        let code = if artwork.colors[color].name.contains(code.trim()) { "" } else { code };
        format!("{} {code}", brand.trim()).trim().to_owned()
    };
    let rows = blocks().zip(&artwork.tasks).map(|(sewn, task)| SheetRow {
        stitches: sewn.block.stitches().count(),
        maker: maker(task.color as usize),
        is_fabric_step: sewn.is_fabric_step,
        is_stop: sewn.stops_within_thread,
    });
    let millimetres = |size: Point| [size.x, size.y].map(|side| f64::from(side) / 10.0);
    let designs = job.copies.chunk_by(|a, b| a.source == b.source);
    Sheet {
        rows: rows.collect(),
        designs: designs.map(|copies| (copies[0].name.clone(), copies.len())).collect(),
        size_mm: millimetres(Extent::of(blocks().flat_map(|sewn| sewn.block.stitches())).size()),
        extra_steps: Vec::new(),
        advice: Vec::new(),
        hoop_mm: job.unchanged.is_none().then(|| millimetres(job.extent.size())),
    }
}
