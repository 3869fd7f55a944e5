//! What is said of sorted artwork.

use brushplan_core::{TaskId, counted};
use brushplan_sort::{Medium, Sorted};

use super::{Answer, Hint};

impl<'a> Answer<'a> {
    pub(crate) fn of_sorted(sorted: &'a Sorted) -> Self {
        let hint = |hint: &brushplan_sort::Hint| Hint {
            flag: hint.flag,
            value: hint.value.clone(),
            sentence: hint.sentence(),
        };
        let (noun, verb, parts) = match sorted.medium() {
            Medium::Stitches => ("thread", "sew", "blocks"),
            _ => ("pick-up", "paint", "shapes"),
        };
        let mut answer = Self {
            noun,
            verb,
            fabric_stops: fabric_stops(sorted),
            hints: sorted.hints().iter().map(hint).collect(),
            before: Some(sorted.before()),
            limit: sorted.limit(),
            cancel: sorted.cancel.clone(),
            notes: sorted.notes().to_vec(),
            ..Self::new(sorted.problem(), sorted.plan(), sorted.lower_bound())
        };
        if sorted.problem().has_machine() {
            answer.cost = Some((sorted.cost(), sorted.cost_bound()));
            answer.cost_before = sorted.as_it_came().cost;
        }
        if let splits @ 1.. = sorted.splits() {
            let shapes = counted(splits, "shape");
            answer.notes.push(format!("split {shapes} into a fill and a stroke"));
            let sentence = "a plotter would draw a split shape twice; for a plotter, use --layers";
            answer.hints.push(Hint { flag: "--layers", value: None, sentence: sentence.into() });
        }
        let (before, after) = (sorted.travel_before_mm(), sorted.travel_mm());
        answer.notes.push(format!("travel between {parts}: {before:.0} → {after:.0} mm"));
        answer.fields.push(("travel_before_mm", format!("{before:.1}")));
        answer.fields.push(("travel_mm", format!("{after:.1}")));
        answer
    }
}

/// The steps before the last that sew a fabric step, or end where the file stopped within a thread.
fn fabric_stops(sorted: &Sorted) -> Vec<usize> {
    let Some(sheet) = sorted.sheet() else { return Vec::new() };
    let stops = |task: &TaskId| {
        let row = sheet.rows[task.index()];
        row.is_fabric_step || row.is_stop
    };
    let steps = (1..sorted.plan().len()).zip(sorted.plan().pickups());
    steps.filter(|(_, pickup)| pickup.tasks().iter().any(stops)).map(|(step, _)| step).collect()
}
