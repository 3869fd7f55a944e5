//! Sorts the designs on one piece of cloth, whether they are one file's or a whole hoop's.

use brushplan_core::{Finding, FindingKind, Options, Setting, Term, message};

use super::design::Design;
use super::error::{Result, unsuitable};
use super::file::StitchFile;
use super::halts::with_notes_on_stops;
use super::model::{Placed, SewingJob};
use super::recolor::recolor;
use super::source::Source;
use super::thread::Stock;
use super::writer::Writer;
use crate::artwork::hints::pickups_with;
use crate::artwork::{self, Artwork, Monitor, SortOptions, Sorted};

const SEQUINS: &str = "the design has sequins, which cover cloth that the file does not describe";
const ONE_DESIGN: &str = "this is one design, which keeps its own order and every stop, since a \
                          file cannot say where fabric is laid; designs in a hoop share threads";
const IN_EVERY_HOOP: &str =
    "the designs in a hoop share threads, and each keeps its own order and every stop";

/// Sorts one file into its own format.
pub(crate) fn sort(
    file: &StitchFile,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let notes = check_options(options)?;
    let source = Source::read(file, false, options, monitor)?;
    let job = SewingJob {
        copies: vec![Placed {
            source: 0,
            name: file.name.clone(),
            label: String::new(),
            blocks: source.sewn.clone(),
        }],
        extent: source.extent(),
        header: source.header.clone(),
        blank: Design { threads: Vec::new(), ..source.design.clone() },
        unchanged: Some(file.unchanged(source.header.format(), &source.design.threads)),
        notes,
        is_part_of_order: false,
        options,
        stock: &Stock::of([&source.threads[..]]),
        sources: std::slice::from_ref(&source),
    };
    job.sort(limits, monitor)
}

/// Refuses what cannot be done to stitches, and returns a note on what makes no difference to them.
pub(super) fn check_options(options: &SortOptions) -> Result<Vec<Finding>> {
    if options.layers {
        let why = " is for drawings that go to a plotter; a stitch file has no layers";
        return Err(unsuitable(message![Setting::Layers, why]));
    }
    if !options.colors.skipped.is_empty() {
        let why = " is for drawings; every stitch of a stitch file is kept";
        return Err(unsuitable(message![Setting::Skip, why]));
    }
    let idle = [
        (options.unlink_clones, Setting::UnlinkClones, "there are no clones"),
        (!options.split, Setting::NoSplit, "a block is never split"),
        (options.solid_outlines, Setting::SolidOutlines, "a design keeps its order anyway"),
        (options.trim_over.is_some(), Setting::TrimOver, "joined blocks always get a trim"),
    ];
    let note = |(_, setting, why)| {
        FindingKind::Remark.says(message![setting, " changes nothing here, since {why}"])
    };
    Ok(idle.into_iter().filter(|idle| idle.0).map(note).collect())
}

fn no_fabric_hint(pickups: usize) -> Finding {
    let effect = message![
        "would leave about ",
        Term::Count { pickups },
        ", but is safe only if no fabric is laid or cut"
    ];
    Finding::hint(Setting::NoFabric, effect, None)
}

impl SewingJob<'_> {
    pub fn sort(&self, limits: &Options, monitor: &Monitor) -> Result<Sorted> {
        let (mut artwork, threads) = self.artwork()?;
        artwork.notes.extend(self.note_on_designs());
        for source in self.used_sources() {
            artwork.notes.extend(source.notes().into_iter().map(|note| self.about(source, note)));
        }
        let threads = recolor(&mut artwork, threads, self.options, monitor);
        self.hold_sequins(&mut artwork)?;
        let freed = self.pickups_without_fabric(&mut artwork, monitor);

        let writer = Writer::new(self, &artwork, threads)?;
        artwork.is_always_written |= writer.adds_stops(&artwork);
        let mut sorted = artwork::sort(artwork, &writer, self.options, limits, monitor)?;
        if self.options.has_needles() {
            sorted = with_notes_on_stops(sorted, self.header.format());
        }
        let gain = freed.filter(|&pickups| pickups < sorted.lower_bound());
        Ok(sorted.with_findings(gain.map(no_fabric_hint)))
    }

    /// The pick-ups if no fabric is laid, if that is safe to suggest. The setting frees every
    /// design, so a sign of fabric in any of them rules it out, even in another hoop.
    fn pickups_without_fabric(&self, artwork: &mut Artwork, monitor: &Monitor) -> Option<usize> {
        let is_safe = !artwork.is_fixed && !self.sources.iter().any(Source::may_have_fabric);
        let may_gain = !artwork.rules.is_empty() && artwork.colors.len() < artwork.tasks.len();
        if !is_safe || !may_gain || monitor.is_cancelled() {
            return None;
        }
        let own_rules = std::mem::take(&mut artwork.rules);
        let pickups = pickups_with(artwork, self.options, monitor);
        artwork.rules = own_rules;
        Some(pickups)
    }

    /// Says that the designs keep their order, if any has more than one block.
    fn note_on_designs(&self) -> Option<Finding> {
        if self.used_sources().all(|source| source.design_count() == source.sewn.len()) {
            return None;
        }
        if self.is_part_of_order {
            return Some(FindingKind::Held.says(IN_EVERY_HOOP));
        }
        let designs: usize =
            self.copies.iter().map(|copy| self.sources[copy.source].design_count()).sum();
        let shared = format!(
            "the {designs} designs share threads, and each keeps its own order and every stop"
        );
        Some(FindingKind::Held.says(if designs == 1 { ONE_DESIGN } else { &shared }))
    }

    /// A finding about one source, with its name if there are several.
    fn about(&self, source: &Source, finding: Finding) -> Finding {
        if self.sources.len() == 1 { finding } else { finding.in_file(&source.file.name) }
    }

    /// Leaves a file with sequins as it is, which only a sort with no new colors can do.
    fn hold_sequins(&self, artwork: &mut Artwork) -> Result<()> {
        let Some(source) = self.used_sources().find(|it| it.has_sequins()) else { return Ok(()) };
        if artwork.is_always_written {
            let cause =
                FindingKind::BadSetting.says(format!("{SEQUINS}, so it cannot be written anew"));
            return Err(artwork::DrawingError::Unsuitable(self.about(source, cause)));
        }
        let rule = |later: u32| artwork::Rule {
            earlier: later - 1,
            later,
            is_strict: true,
            reason: "sequins may lie between them",
        };
        artwork.rules.extend((1..artwork.units.len() as u32).map(rule));
        artwork.tasks.iter_mut().for_each(|task| task.follows_stop = true);
        artwork.is_fixed = true;
        artwork.trust = artwork::Trust::Colors;
        let note = format!("{SEQUINS}, so every block stays in its place");
        artwork.notes.push(FindingKind::Held.says(note));
        Ok(())
    }
}
