//! Sorts the designs on one piece of cloth, whether they are one file's or a whole hoop's.

use brushplan_core::{Finding, FindingKind, Options, Setting, Term, Trade, message};

use super::canvas::Canvas;
use super::design::{Design, Extent};
use super::error::{Result, unsuitable};
use super::file::StitchFile;
use super::keep::Kept;
use super::model::{Modeller, Placed};
use super::recolor::recolor;
use super::source::Source;
use super::thread::Spools;
use super::writer::{Contents, TaskBlock, Writer};
use crate::artwork;
use crate::artwork::hints::pickups_with;
use crate::artwork::{
    Artwork, Color, Medium, Monitor, Output, Sheet, SheetRow, SortOptions, Sorted, Stage,
};

const SEQUINS: &str = "the design has sequins, which cover cloth that the file does not describe";
const ONE_DESIGN: &str = "this is one design, which keeps its own order and every stop, since a \
                          file cannot say where fabric is laid; designs in a hoop share threads";

/// What is to be sorted, and the file that it becomes.
pub(super) struct SewingJob<'a> {
    pub sources: Vec<Source<'a>>,
    /// In the order of their sources.
    pub copies: Vec<Placed>,
    /// The hoop, or else the design.
    pub extent: Extent,
    /// The new file, without blocks or threads.
    pub blank: Design,
    /// What to give back if nothing is gained. A hoop is always written.
    pub unchanged: Option<Output>,
    pub notes: Vec<Finding>,
}

/// Sorts one file into its own format.
pub(crate) fn sort(
    file: &StitchFile,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let notes = check_options(options)?;
    monitor.report(Stage::Reading, 0.0);
    let source = Source::new(file, file.read()?, options, monitor)?;
    let job = SewingJob {
        copies: vec![Placed { source: 0, label: String::new(), blocks: source.sewn.clone() }],
        extent: source.extent(),
        blank: Design { threads: Vec::new(), ..source.design.clone() },
        unchanged: Some(file.unchanged(&source.design.threads)),
        notes,
        sources: vec![source],
    };
    job.sort(options, limits, monitor)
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
    pub fn sort(
        self,
        options: &SortOptions,
        limits: &Options,
        monitor: &Monitor,
    ) -> Result<Sorted> {
        let mut spools = Spools::default();
        let colors: Vec<Vec<usize>> =
            self.sources.iter().map(|source| spools.add_file(&source.threads)).collect();
        let mut artwork = self.artwork(&spools, &colors, options)?;
        artwork.is_always_written = self.unchanged.is_none();
        let threads = recolor(&mut artwork, spools.threads, options, monitor);
        if self.sources.iter().any(Source::has_sequins) {
            self.hold_sequins(&mut artwork)?;
        }

        let freed = self.threads_without_fabric(&mut artwork, options, monitor);

        let sheet = self.sheet();
        let mut blocks = Vec::new();
        for copy in &self.copies {
            let header = &self.sources[copy.source].design.header;
            blocks.extend(copy.blocks.iter().map(|sewn| TaskBlock {
                block: &sewn.block,
                header,
                needs_stop: options.machine.slots > Some(1) && sewn.needs_operator(),
            }));
        }
        let writer = Writer::new(Contents {
            blocks,
            threads,
            blank: self.blank,
            files: self.sources.iter().map(|source| source.file).collect(),
            sheet,
            unchanged: self.unchanged,
        })?;
        artwork.is_always_written |= writer.adds_stops(&artwork);
        let sorted = artwork::sort(artwork, &writer, options, limits, monitor)?;
        let gain = freed.filter(|&threads| threads < sorted.lower_bound());
        Ok(sorted.with_findings(gain.map(no_fabric_hint)))
    }

    /// The pick-ups if no fabric is laid, if that is safe to suggest. The setting frees every
    /// design, so a sign of fabric in any of them rules it out.
    fn threads_without_fabric(
        &self,
        artwork: &mut Artwork,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Option<usize> {
        let is_safe = !artwork.is_fixed && !self.sources.iter().any(Source::may_have_fabric);
        let may_gain = !artwork.rules.is_empty() && artwork.colors.len() < artwork.tasks.len();
        if !is_safe || !may_gain || monitor.is_cancelled() {
            return None;
        }
        let own_rules = std::mem::take(&mut artwork.rules);
        let pickups = pickups_with(artwork, options, monitor);
        artwork.rules = own_rules;
        Some(pickups)
    }

    /// Says that the designs keep their order, if any has more than one block.
    fn note_on_designs(&self) -> Option<String> {
        if self.sources.iter().all(|source| source.design_count() == source.sewn.len()) {
            return None;
        }
        let designs: usize =
            self.copies.iter().map(|copy| self.sources[copy.source].design_count()).sum();
        Some(if designs == 1 {
            ONE_DESIGN.to_owned()
        } else {
            format!(
                "the {designs} designs share threads, and each keeps its own order and every stop"
            )
        })
    }

    /// `colors` has, for each source, the spool of each block.
    fn artwork(
        &self,
        spools: &Spools,
        colors: &[Vec<usize>],
        options: &SortOptions,
    ) -> Result<Artwork> {
        let canvas = Canvas { top_left: self.extent.min };
        let corner = canvas.point(self.extent.max);
        let names = spools.names().into_iter().zip(&spools.threads);
        let mut artwork = Artwork {
            medium: Medium::Stitches,
            trade: Trade::Embroidery,
            canvas: [corner.x as f32, corner.y as f32],
            colors: names
                .map(|(name, thread)| Color {
                    name,
                    rgb: Some(thread.rgb),
                    is_held: thread.is_held(),
                    code: thread.code.clone(),
                })
                .collect(),
            pickups_before: Some(self.copies.iter().map(|copy| copy.blocks.len()).sum()),
            can_stop: true,
            notes: self.notes.clone(),
            ..Artwork::default()
        };
        artwork.notes.extend(self.note_on_designs().map(|note| FindingKind::Held.says(note)));
        for source in &self.sources {
            artwork.notes.extend(source.notes().into_iter().map(|note| self.about(source, note)));
        }

        let kept = Kept::read(&options.keep, colors.iter().map(Vec::len).max().unwrap_or(0))?;
        let mut modeller = Modeller { artwork, canvas, kept, options };
        for copies in self.copies.chunk_by(|a, b| a.source == b.source) {
            modeller.add(copies, &colors[copies[0].source]);
        }
        Ok(modeller.artwork)
    }

    /// A finding about one source, with its name if there are several.
    fn about(&self, source: &Source, finding: Finding) -> Finding {
        if self.sources.len() == 1 { finding } else { finding.in_file(&source.file.name) }
    }

    /// Leaves the file as it is, which only a sort with no new colors can do.
    fn hold_sequins(&self, artwork: &mut Artwork) -> Result<()> {
        if let Some(source) =
            self.sources.iter().find(|source| source.has_sequins() && artwork.is_always_written)
        {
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
        (artwork.is_fixed, artwork.trust) = (true, artwork::Trust::Colors);
        artwork
            .notes
            .push(FindingKind::Held.says(format!("{SEQUINS}, so every block stays in its place")));
        Ok(())
    }

    fn sheet(&self) -> Sheet {
        let rows = self.copies.iter().flat_map(|copy| &copy.blocks).map(|sewn| SheetRow {
            stitches: sewn.block.stitches().count(),
            is_fabric_step: sewn.is_fabric_step,
            is_stop: sewn.stops_within_thread,
        });
        Sheet { rows: rows.collect(), is_hoop: self.unchanged.is_none() }
    }
}
