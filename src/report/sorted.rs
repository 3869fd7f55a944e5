//! What is said of sorted artwork.

use brushplan_core::{FindingKind, Setting, TaskId, counted, message};
use brushplan_sort::Sorted;

use super::{Answer, OwnOrder};

impl<'a> Answer<'a> {
    pub(crate) fn of_sorted(sorted: &'a Sorted) -> Self {
        let problem = sorted.problem();
        let mut findings = sorted.notes().to_vec();
        if let splits @ 1.. = sorted.splits() {
            let shapes = counted(splits, "shape");
            let note = message![
                "split {shapes} into a fill and a stroke, which a plotter would draw twice; for a plotter, use ",
                Setting::Layers
            ];
            findings.push(FindingKind::Changed.says(note).suggesting(Setting::Layers));
        }
        let (before, after) = (sorted.travel_before_mm(), sorted.travel_mm());
        let parts = if sorted.sheet().is_some() { "blocks" } else { "shapes" };
        let travel = format!("travel between {parts}: {before:.0} → {after:.0} mm");
        findings.push(FindingKind::Remark.says(travel));
        findings.extend_from_slice(sorted.hints());
        Self {
            trade: sorted.trade(),
            fabric_stops: fabric_stops(sorted),
            before: Some(OwnOrder {
                pickups: sorted.before(),
                first_color: problem.tasks().next().map(|task| problem.color_of(task)),
                cost: sorted.as_it_came().cost.filter(|_| problem.has_machine()),
            }),
            cost: problem.has_machine().then(|| (sorted.cost(), sorted.cost_bound())),
            limit: sorted.limit(),
            cancel: sorted.cancel.clone(),
            findings,
            fields: vec![
                ("travel_before_mm", format!("{before:.1}")),
                ("travel_mm", format!("{after:.1}")),
            ],
            ..Self::new(problem, sorted.plan(), sorted.lower_bound())
        }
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
