//! What an embroiderer's sheet says of one file, beside the steps of its scene.

use brushplan_core::{
    ColorId, Finding, FindingKind, Reporter, Severity, color_label, numbered, printable,
};
use brushplan_sort::{Load, Sheet, Sorted};
use serde::Serialize;

use super::palette::Rgb;
use crate::report::contents;

/// Stitches a minute. Home machines reach it, and commercial ones are often run at it.
const SPEED: u64 = 600;

/// `page/stitch_sheet.js` states the same types.
#[derive(Clone, Debug, Serialize)]
pub(super) struct StitchSheet {
    file: String,
    /// How often to sew it, if it is part of an order.
    pub(super) times: Option<usize>,
    /// What must be read before anything else.
    warning: Option<String>,
    facts: Vec<(&'static str, String)>,
    threads: Vec<Spool>,
    /// On a machine with several needles, how they are threaded before the first step.
    start: Option<Pause>,
    /// The needle of each of the file's own steps, or nothing for one that only stops the machine.
    needles: Option<Vec<Option<usize>>>,
    /// For each step, what to do after it.
    stops: Vec<Option<Pause>>,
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

/// A trip to the machine.
#[derive(Clone, Debug, Serialize)]
struct Pause {
    title: String,
    cones: Vec<Cone>,
}

#[derive(Clone, Debug, Serialize)]
struct Cone {
    needle: usize,
    off: Option<String>,
    on: String,
}

impl StitchSheet {
    pub(super) fn new(file: &str, sorted: &Sorted, sheet: &Sheet) -> Self {
        let size = |[width, height]: [f64; 2]| format!("{width} × {height} mm");
        let mut facts = Vec::new();
        facts.extend(sheet.hoop_mm.map(|_| ("Designs", contents(sheet, usize::MAX))));
        facts.push(("Size", size(sheet.size_mm)));
        facts.extend(sheet.hoop_mm.map(|hoop| ("Hoop", size(hoop))));
        facts.extend(facts_of_stitches(sheet.stitches() as u64));

        let has_needles = sorted.has_needles();
        let comes_first = |note: &&Finding| note.kind() == FindingKind::MissingStops;
        let (missing, others): (Vec<_>, Vec<_>) = sorted.notes().iter().partition(comes_first);
        let stops = sorted.stops();
        let warning = missing.first().filter(|_| has_needles && !stops.is_empty()).map(|missing| {
            format!("{} The stops are after {}.", sentence(missing), numbered("step", &stops))
        });
        let warnings = others.into_iter().filter(|note| note.severity() == Severity::Warning);
        let advice = sheet.advice.iter().map(|clause| as_sentence(clause));
        Self {
            file: printable(file),
            times: None,
            warning,
            facts,
            threads: spools(sorted),
            start: has_needles.then(|| start(sorted)),
            needles: has_needles.then(|| needles(sorted, sheet)),
            stops: pauses(sorted, sheet),
            notes: warnings.map(sentence).chain(advice).collect(),
        }
    }
}

fn cone(sorted: &Sorted, load: &Load) -> Cone {
    let name = |color| color_label(sorted.problem().color_name(color));
    Cone { needle: load.needle(), off: load.takes_out().map(name), on: name(load.color()) }
}

/// It names the cones that are on already too, since they are gone if the file is sewn again.
fn start(sorted: &Sorted) -> Pause {
    let problem = sorted.problem();
    let mut cones = Vec::from_iter(sorted.first_loads().iter().map(|load| cone(sorted, load)));
    for (needle, &color) in (1..).zip(problem.setup().iter().flat_map(|setup| &setup.loaded)) {
        if cones.iter().all(|cone| cone.needle != needle) {
            cones.push(Cone { needle, off: None, on: color_label(problem.color_name(color)) });
        }
    }
    cones.sort_by_key(|cone| cone.needle);
    Pause { title: "Before you start".into(), cones }
}

fn needles(sorted: &Sorted, sheet: &Sheet) -> Vec<Option<usize>> {
    let mut needles = Vec::new();
    for (number, step) in (1..).zip(sorted.plan().pickups()) {
        needles.push(step.slot());
        if sheet.extra_steps.contains(&number) {
            needles.push(None);
        }
    }
    needles
}

fn pauses(sorted: &Sorted, sheet: &Sheet) -> Vec<Option<Pause>> {
    let fabric_stops = sorted.fabric_stops();
    let pause = |(number, step): (usize, brushplan_core::Pickup)| {
        let halt = sorted.halts().iter().find(|halt| halt.after_step() == number);
        let has_fabric = step.tasks().iter().any(|task| sheet.rows[task.index()].is_fabric_step);
        let title = match (fabric_stops.contains(&number), has_fabric, halt) {
            (false, _, None) => return None,
            (false, _, Some(_)) => "change cones",
            (true, true, None) => "lay or cut any fabric",
            (true, true, Some(_)) => "lay or cut any fabric, and change cones",
            (true, false, None) => "the design stops here on purpose",
            (true, false, Some(_)) => "the design stops here on purpose; change cones too",
        };
        let loads = halt.into_iter().flat_map(|halt| halt.loads());
        let cones = loads.map(|load| cone(sorted, load)).collect();
        Some(Pause { title: format!("Stop after step {number}: {title}"), cones })
    };
    (1..).zip(sorted.plan().pickups()).map(pause).collect()
}

pub(super) fn sentence(finding: &Finding) -> String {
    as_sentence(&Reporter::default().sentence(finding))
}

fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    printable(&first.chain(letters).chain(['.']).collect::<String>())
}

pub(super) fn facts_of_stitches(count: u64) -> [(&'static str, String); 2] {
    let time = format!("{} at {SPEED} stitches a minute, without stops", duration(count));
    [("Stitches", with_commas(count)), ("Sewing time", time)]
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
                name: color_label(sorted.problem().color_name(step.color())),
                brand: printable(&sheet.rows[task.index()].maker),
                fill: sorted.outline(task).rgb.into(),
            });
        }
    }
    spools
}

/// "12,345".
fn with_commas(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), count % 1000),
    }
}

/// "1 h 5 min", for so many stitches with no stop.
pub(super) fn duration(stitches: u64) -> String {
    match stitches.div_ceil(SPEED) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
