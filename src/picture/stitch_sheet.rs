//! What an embroiderer's sheet says of one file, beside the steps of its scene.

use brushplan_core::{ColorId, printable};
use brushplan_sort::{Sheet, Sorted};
use serde::Serialize;

use super::palette::Rgb;
use crate::report::contents;

/// Stitches a minute. Home machines reach it, and commercial ones are often run at it.
pub(super) const SPEED: u64 = 600;

/// `page/scene.js` states the same types.
#[derive(Clone, Debug, Serialize)]
pub(super) struct StitchSheet {
    file: String,
    /// How often to sew it, if it is part of an order.
    pub(super) times: Option<usize>,
    /// What must be read before anything else.
    warning: Option<String>,
    facts: Vec<(&'static str, String)>,
    threads: Vec<Spool>,
    /// What to do before the first step.
    start: Option<Pause>,
    steps: Vec<Step>,
    notes: Vec<String>,
}

/// A thread to fetch.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Spool {
    /// With its code, if it has one.
    pub(super) name: String,
    brand: String,
    fill: Rgb,
}

#[derive(Clone, Debug, Serialize)]
struct Step {
    /// What to do after it.
    stop: Option<Pause>,
}

/// A visit to the machine.
#[derive(Clone, Debug, Serialize)]
struct Pause {
    title: String,
    lines: Vec<String>,
}

impl StitchSheet {
    pub(super) fn new(file: &str, sorted: &Sorted, sheet: &Sheet) -> Self {
        let size = |[width, height]: [f64; 2]| format!("{width} × {height} mm");
        let count = sheet.stitches() as u64;
        let mut facts = Vec::new();
        facts.extend(sheet.hoop_mm.map(|_| ("Designs", contents(sheet, usize::MAX))));
        facts.push(("Size", size(sheet.size_mm)));
        facts.extend(sheet.hoop_mm.map(|hoop| ("Hoop", size(hoop))));
        facts.push(("Stitches", stitches(count)));
        facts.push(("Sewing time", format!("{} at {SPEED} stitches a minute", duration(count))));
        let steps = sorted.plan().pickups().map(|_| Step { stop: None }).collect();
        let threads = spools(sorted);
        let (warning, start, notes) = (None, None, Vec::new());
        Self { file: printable(file), times: None, warning, facts, threads, start, steps, notes }
    }
}

/// The threads of a stitch file, in the order of their first use.
pub(super) fn spools(sorted: &Sorted) -> Vec<Spool> {
    let (mut seen, mut spools) = (Vec::<ColorId>::new(), Vec::new());
    for step in sorted.plan().pickups() {
        if let (Some(&task), Some(sheet)) = (step.tasks().first(), sorted.sheet())
            && !seen.contains(&step.color())
        {
            seen.push(step.color());
            spools.push(Spool {
                name: printable(sorted.problem().color_name(step.color())),
                brand: printable(&sheet.rows[task.index()].maker),
                fill: sorted.outline(task).rgb.into(),
            });
        }
    }
    spools
}

/// "12,345".
pub(super) fn stitches(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", stitches(thousands), count % 1000),
    }
}

/// "1 h 5 min", for so many stitches with no stop.
pub(super) fn duration(stitches: u64) -> String {
    match stitches.div_ceil(SPEED) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
