//! The cover page of an order: its hoops, how often to sew each, and all the threads to fetch.

use brushplan_core::printable;
use brushplan_sort::Hoops;
use serde::Serialize;

use super::Picture;
use super::stitch_sheet::{Spool, duration, facts_of_stitches, sentence, spools};
use crate::report::contents;

/// `page/cover.js` states the same types.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Cover {
    title: String,
    /// What must be read before anything else.
    warning: Option<String>,
    summary: String,
    facts: Vec<(&'static str, String)>,
    hoops: Vec<Row>,
    threads: Vec<Spool>,
}

#[derive(Clone, Debug, Serialize)]
struct Row {
    file: String,
    times: usize,
    designs: String,
    steps: usize,
    /// For fabric, or for cones on a machine with several needles.
    stops: usize,
    /// For sewing it once.
    time: String,
    /// Its place among the scenes, if it found room.
    scene: Option<usize>,
}

impl Picture {
    /// Adds each hoop of an order under its name in `files`. The page then has a cover with the
    /// `title`, in place of that of any order before.
    ///
    /// # Panics
    ///
    /// If there are fewer names than [files](Hoops::files).
    pub fn add_hoops(&mut self, title: &str, files: &[impl AsRef<str>], order: &Hoops) {
        let (mut hoops, mut threads, mut total) = (Vec::new(), Vec::<Spool>::new(), 0);
        for (place, hoop) in order.files().iter().enumerate() {
            let (file, sorted, scene) = (files[place].as_ref(), hoop.sorted(), self.scenes.len());
            let Some(sheet) = sorted.sheet() else { continue };
            self.add_drawing(file, sorted);
            if let Some(own) = self.scenes.get_mut(scene).and_then(|it| it.stitch_sheet.as_mut()) {
                own.times = Some(hoop.times());
            }
            for spool in spools(sorted) {
                if threads.iter().all(|known| known.name != spool.name) {
                    threads.push(spool);
                }
            }
            total += sheet.stitches() as u64 * hoop.times() as u64;
            hoops.push(Row {
                file: printable(file),
                times: hoop.times(),
                designs: contents(sheet, usize::MAX),
                steps: sorted.plan().len(),
                stops: sorted.stops().len(),
                time: duration(sheet.stitches() as u64),
                scene: (scene < self.scenes.len()).then_some(scene),
            });
        }
        threads.sort_by(|a, b| a.name.cmp(&b.name));
        let size = order.files().first().and_then(|hoop| hoop.sorted().sheet()?.hoop_mm);
        let size = size.map(|[width, height]| format!(" of {width} × {height} mm"));
        let mut facts = vec![("Hoops", order.hoops().to_string() + &size.unwrap_or_default())];
        facts.extend(facts_of_stitches(total));
        let (summary, warning) = (sentence(&order.summary()), order.missing_stops().map(sentence));
        self.cover =
            Some(Cover { title: printable(title), warning, summary, facts, hoops, threads });
    }
}
