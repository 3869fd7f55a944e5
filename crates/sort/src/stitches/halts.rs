//! What the report and the sheet say of the stops on a machine with several needles.

use brushplan_core::{FindingKind, counted, numbered};

use super::format::StitchFormat;
use super::format::stops::{Stop, note_on_missing_stops};
use crate::artwork::{Halt, Sorted};

/// `sorted` with notes on its halts, and on whether its file makes every stop that the plan needs.
pub(super) fn with_notes_on_stops(mut sorted: Sorted, format: StitchFormat) -> Sorted {
    let (stops, mut notes) = (sorted.stops(), Vec::new());
    let colors = Vec::from_iter(sorted.plan().pickups().map(|step| step.color()));
    let halts = Vec::from_iter(sorted.halts().iter().map(Halt::after_step));
    let Some(sheet) = sorted.sheet_mut().filter(|_| !stops.is_empty()) else { return sorted };
    let way = format.stop(false);
    let is_in_file = |&step: &usize| {
        sheet.extra_steps.contains(&step)
            || way == Some(Stop::RepeatedThread) && colors[step - 1] == colors[step]
    };
    let note = if way.is_none() || stops.iter().all(is_in_file) {
        format.note_on_stops()
    } else {
        note_on_missing_stops("the file is left as it is", "")
    };
    if note.kind() != FindingKind::MissingStops {
        sheet.advice.insert(0, note.to_string());
    }
    if !halts.is_empty() {
        let (count, steps) = (counted(halts.len(), "halt"), numbered("step", &halts));
        notes.push(FindingKind::Halts.says(format!("{count} to change cones, after {steps}")));
    }
    if !sorted.notes().contains(&note) {
        notes.push(note);
    }
    sorted.with_findings(notes)
}
