//! Gives the strokes that a laser cuts along the areas that they cut loose.

use std::collections::BTreeMap;

use brushplan_core::{Finding, FindingKind, counted};

use crate::artwork::cuts::{Hairline, cuts, frame};
use crate::artwork::ink::{Patch, Tracer};
use crate::svg::mark::Mark;
use crate::svg::naming::about;

/// What is cut loose, by the place of the mark, and a note that names the cuts.
pub(super) fn find(
    marks: &[Mark],
    tracer: &mut Tracer,
) -> (BTreeMap<usize, Patch>, Option<Finding>) {
    let mut lines = Vec::new();
    for (stroke, mark) in marks.iter().enumerate() {
        let Some(outline) = &mark.hairline else { continue };
        for points in outline.lines(tracer.tolerance()) {
            lines.push(Hairline { stroke, rgb: outline.rgb, points });
        }
    }
    let cuts = cuts(lines);
    let closed_lines = counted(cuts.len(), "closed hairline");
    let taken_as = if cuts.len() == 1 { "a cut" } else { "cuts" };
    let mut areas = BTreeMap::<usize, Patch>::new();
    for cut in cuts {
        let frame = frame(&cut.polygon);
        let area = tracer.polygons(&[cut.polygon], false, frame);
        // The strokes between these two touch the area, and so stay between them.
        let [first, last] = cut.strokes;
        if first != last {
            areas.entry(first).or_default().add(area.clone());
        }
        areas.entry(last).or_default().add(area);
    }
    let mut owners: Vec<_> = areas.keys().map(|&mark| marks[mark].owner).collect();
    owners.dedup();
    let what = format!("{closed_lines} taken as {taken_as}, in order with all inside");
    (areas, about(FindingKind::Held, &what, &owners))
}
