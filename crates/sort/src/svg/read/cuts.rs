//! Gives the strokes that a laser cuts along the areas that they cut loose.

use std::collections::BTreeMap;

use brushplan_core::{Finding, FindingKind, counted};
use kurbo::Affine;

use crate::artwork::Monitor;
use crate::artwork::cuts::{Hairline, cuts, frame};
use crate::artwork::ink::{Patch, Tracer, flatten};
use crate::svg::coat::Coat;
use crate::svg::naming::listed;

pub(super) struct Cuts {
    /// What is cut loose, by the place of the coat.
    pub areas: BTreeMap<usize, Patch>,
    pub note: Option<Finding>,
    /// Whether some area was taken as larger than it is.
    pub is_rough: bool,
}

impl Cuts {
    /// `canvas` is the longer side of the canvas.
    pub fn among(coats: &[Coat], canvas: f32, monitor: &Monitor) -> Self {
        let mut tracer = Tracer::new(canvas).watched_by(monitor);
        let mut lines = Vec::new();
        for (stroke, coat) in coats.iter().enumerate() {
            let Some(outline) = &coat.hairline else { continue };
            let subpaths = flatten(&outline.path, Affine::IDENTITY, tracer.tolerance());
            lines.extend(subpaths.into_iter().map(|points| Hairline {
                stroke,
                rgb: outline.rgb,
                points,
            }));
        }
        let cuts = cuts(lines);
        let count = cuts.len();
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
        let mut owners: Vec<_> = areas.keys().map(|&coat| coats[coat].owner).collect();
        owners.dedup();
        let note = (count > 0).then(|| {
            FindingKind::Held.says(format!(
                "{} taken as {}, in order with all inside: {}",
                counted(count, "closed hairline"),
                if count == 1 { "a cut" } else { "cuts" },
                listed(&owners),
            ))
        });
        Self { areas, note, is_rough: tracer.is_rough() }
    }
}
