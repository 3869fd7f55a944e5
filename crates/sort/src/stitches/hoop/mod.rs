//! Lays copies of designs out in a hoop, and sorts them as one.

mod batch;
mod inches;
mod layout;
mod options;
mod order;
mod room;

pub use options::HoopOptions;
pub(crate) use order::sort as sort_order;
pub use order::{Hoop, Hoops};

use brushplan_core::{FindingKind, Options, Setting, counted, message};

use super::error::{Result, unsuitable};
use super::file::StitchFile;
use super::limits;
use crate::artwork::{DrawingError, Monitor, SortOptions, Sorted};
use batch::Batch;
use options::Copies;

pub(crate) fn sort(
    files: &[StitchFile],
    hoop: &HoopOptions,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let batch = Batch::read(files, hoop, options, monitor)?;
    let layout = batch.layout();
    let copies = batch.copies()?;
    let within = limits::check_blocks(batch.total(&copies, |source| source.sewn.len()))
        .and(limits::check_steps(batch.total(&copies, |source| source.step_count())));
    // Where they would not fit either, that is the more useful thing to hear.
    if within.is_err() && layout.has_area_for(&copies) {
        let fitting = layout.most_copies(batch.copy_limit());
        if fitting == batch.copy_limit() || copies.iter().any(|&count| count <= fitting) {
            within.clone()?;
        }
    }
    let Some(places) = within.ok().and_then(|()| layout.places(&copies)) else {
        return Err(refusal(batch, &copies, limits, monitor));
    };
    let mut notes = batch.notes.clone();
    if hoop.copies == Copies::Fill {
        notes.extend(room::hints(&batch, copies[0]));
    }
    batch.sew(&places, notes, limits, monitor)
}

/// Says that the `copies` do not fit in one hoop, how many would, and how many hoops they take.
fn refusal(batch: Batch, copies: &[usize], limits: &Options, monitor: &Monitor) -> DrawingError {
    if let Err(error) = room::check_each_fits(&batch) {
        return error;
    }
    let cause = room::too_many(&batch, copies);
    match order::hoops_needed(batch, copies, limits, monitor) {
        Err(DrawingError::Cancelled) => DrawingError::Cancelled,
        Err(_) => unsuitable(cause),
        Ok(hoops) => {
            let hoops = counted(hoops, "hoop");
            let cause = message![cause, "; ", Setting::Several, " would sew them in {hoops}"];
            let finding = FindingKind::BadSetting.says(cause);
            DrawingError::Unsuitable(finding.suggesting(Setting::Several))
        }
    }
}
