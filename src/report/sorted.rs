//! What is said of sorted artwork.

use brushplan_core::{ColorId, Finding, FindingKind, Setting, counted, message};
use brushplan_sort::Sorted;

use super::{Answer, OwnOrder, needles};

impl<'a> Answer<'a> {
    pub(crate) fn of_sorted(sorted: &'a Sorted) -> Self {
        let (problem, own) = (sorted.problem(), sorted.as_it_came());
        let mut findings = sorted.notes().to_vec();
        findings.sort_by_key(|finding| finding.kind() != FindingKind::MissingStops);
        if let splits @ 1.. = sorted.splits() {
            let shapes = counted(splits, "shape");
            let note = message![
                "split {shapes} into a fill and a stroke, which a plotter would draw twice; for a plotter, use ",
                Setting::Layers
            ];
            findings.push(FindingKind::Changed.says(note).suggesting(Setting::Layers));
        }
        let (before, after) = (sorted.travel_before_mm(), sorted.travel_mm());
        findings.push(note_on_travel(sorted));
        findings.extend_from_slice(sorted.hints());
        let mut fields = vec![
            ("travel_before_mm", format!("{before:.1}")),
            ("travel_mm", format!("{after:.1}")),
        ];
        fields.extend(needles::fields(sorted));
        Self {
            trade: sorted.trade(),
            sheet: sorted.sheet(),
            fabric_stops: sorted.fabric_stops(),
            threadings: needles::threadings(sorted),
            before: Some(OwnOrder {
                pickups: own.pickups,
                starts_loaded: own.starts_loaded,
                has_closing: false,
                cost: own.cost.filter(|_| problem.has_machine()),
            }),
            colors_before: colors_before(sorted).unwrap_or_default(),
            cost: problem.has_machine().then(|| (sorted.cost(), sorted.cost_bound())),
            limit: sorted.limit(),
            cancel: sorted.cancel.clone(),
            findings,
            fields,
            ..Self::new(problem, sorted.plan(), sorted.lower_bound())
        }
    }
}

pub(super) fn note_on_travel(sorted: &Sorted) -> Finding {
    let (before, after) = (sorted.travel_before_mm(), sorted.travel_mm());
    let parts = if sorted.sheet().is_some() { "blocks" } else { "shapes" };
    FindingKind::Remark.says(format!("travel between {parts}: {before:.0} → {after:.0} mm"))
}

/// The color of each pick-up of the file's own order, if the tasks still tell it. They do not once
/// colors have changed, or the paper has been taken out.
fn colors_before(sorted: &Sorted) -> Option<Vec<ColorId>> {
    let problem = sorted.problem();
    let mut colors = Vec::from_iter(problem.tasks().map(|task| problem.color_of(task)));
    // In a stitch file every block is a pick-up, whatever the thread before it.
    if sorted.sheet().is_none() {
        colors.dedup();
    }
    (colors.len() == sorted.before() && !sorted.as_it_came().is_recolored).then_some(colors)
}
