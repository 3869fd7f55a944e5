//! Writes the blocks on the cloth in a given order, reads the result back and compares.

use std::borrow::Cow;

use brushplan_core::{Finding, FindingKind, counted, first_few};

use super::compare::{Expected, added_trims};
use super::design::{Block, Design};
use super::error::{Result, internal};
use super::format::StitchFormat;
use super::format::sidecar::{self, ColorFile, SidecarFormat};
use super::format::stops::Stop;
use super::model::SewingJob;
use super::sheet::sheet;
use super::thread::Thread;
use crate::artwork::ink::Bounds;
use crate::artwork::{Artwork, DrawingError, Format, Order, Output, Sheet, Unchanged};

const MARKED_STITCHES: &str = "moves with the EXP code 80 02 were taken as jumps, as the programs \
                               that write it mean; some viewers show them as stitches";

/// The block of one task.
struct TaskBlock<'a> {
    /// What the new file must sew.
    block: Cow<'a, Block>,
    /// Whether it was read from a file of another format.
    is_converted: bool,
    /// How the new file stops a machine with several needles after it, if it must and can.
    stop: Option<Stop>,
}

impl TaskBlock<'_> {
    fn needs_empty_block(&self, keeps_thread: bool) -> bool {
        self.stop.is_some_and(|stop| stop.needs_empty_block(keeps_thread))
    }
}

pub(super) struct Writer<'a> {
    job: &'a SewingJob<'a>,
    format: StitchFormat,
    tasks: Vec<TaskBlock<'a>>,
    /// For each color, its thread as the output's format holds it.
    threads: Vec<Thread>,
    color_files: Vec<SidecarFormat>,
    /// What the report says even if the file stays as it is.
    notes: Vec<Finding>,
    /// What a file that is written anew lacks.
    caveats: Vec<String>,
    sheet: Sheet,
}

impl<'a> Writer<'a> {
    /// `threads` has one for each color.
    pub fn new(
        job: &'a SewingJob<'a>,
        artwork: &Artwork,
        mut threads: Vec<Thread>,
    ) -> Result<Self> {
        let format = job.header.format();
        let mut tasks = Vec::new();
        for copy in &job.copies {
            let header = &job.sources[copy.source].header;
            let is_converted = header.format() != format;
            for sewn in &copy.blocks {
                let needs_stop = job.options.has_needles() && sewn.needs_operator();
                let has_stop = sewn.block.ends_with_stop;
                let stop =
                    format.stop(has_stop && !is_converted).filter(|_| needs_stop || has_stop);
                let meaning = header.meaning_in(format, &sewn.block);
                let block = meaning.map_or(Cow::Borrowed(&sewn.block), Cow::Owned);
                tasks.push(TaskBlock { block, is_converted, stop });
            }
        }

        let color_files = color_files(job, &threads);
        let notes = Vec::from_iter(note_on_made_up_colors(&threads, format, &color_files));
        let mut caveats = job.blank.caveats.clone();
        if tasks.iter().any(|task| matches!(task.block, Cow::Owned(_))) {
            caveats.push(MARKED_STITCHES.into());
        }
        let mut sheet = sheet(job, artwork, &threads);
        let shown_as = format.fit_threads(&mut threads)?;
        sheet.advice.extend(shown_as.clone());
        caveats.extend(shown_as);
        Ok(Self { job, format, tasks, threads, color_files, notes, caveats, sheet })
    }

    /// Whether the file, in the order that it came in, lacks a stop that its format can hold.
    pub fn adds_stops(&self, artwork: &Artwork) -> bool {
        let keeps_thread = artwork.tasks.windows(2).map(|pair| pair[0].color == pair[1].color);
        let lacks_stop = |(task, keeps_thread): (&TaskBlock, bool)| {
            !task.block.ends_with_stop && task.needs_empty_block(keeps_thread)
        };
        !artwork.is_fixed && self.tasks.iter().zip(keeps_thread).any(lacks_stop)
    }

    /// The design, and what each of its blocks must sew. There is one for each pick-up, and one
    /// with no stitch for each stop.
    fn design(&self, artwork: &Artwork, order: &Order) -> (Design, Vec<Expected<'_>>) {
        let color_of = |tasks: &[usize]| artwork.tasks[tasks[0]].color as usize;
        let mut design = self.job.blank.clone();
        let mut expected = Vec::new();
        for (place, tasks) in order.pickups.iter().enumerate() {
            let thread = &self.threads[color_of(tasks)];
            let blocks = tasks.iter().map(|&task| &*self.tasks[task].block).collect();
            design.blocks.push(self.joined(tasks));
            expected.push(Expected { thread, blocks });
            let Some(next) = order.pickups.get(place + 1) else { break };
            let keeps_thread = color_of(next) == color_of(tasks);
            let halt = self.format.stop(false).filter(|_| order.halts.contains(&(place + 1)));
            if halt.is_some_and(|halt| halt.needs_empty_block(keeps_thread))
                || tasks.iter().any(|&task| self.tasks[task].needs_empty_block(keeps_thread))
            {
                design.blocks.push(Block::default());
                expected.push(Expected { thread, blocks: Vec::new() });
            }
        }
        design.threads = expected.iter().map(|block| block.thread.clone()).collect();
        (design, expected)
    }

    fn joined(&self, tasks: &[usize]) -> Block {
        let mut joined = Block::default();
        for TaskBlock { block, is_converted, .. } in tasks.iter().map(|&task| &self.tasks[task]) {
            if *is_converted {
                joined.append(&self.format.adopt(block));
            } else {
                joined.append(block);
            }
        }
        joined
    }

    /// What the new files hold. Without a color file, the threads are those that were `written`.
    fn read_back(&self, bytes: &[u8], colors: &[ColorFile], written: Design) -> Result<Design> {
        let (mut found, _) = self.format.read(bytes)?;
        if let Some((kind, bytes)) = colors.last() {
            found.threads = kind.read(bytes)?;
        } else if self.format.needs_sidecar() {
            found.threads = written.threads;
        }
        Ok(found)
    }

    /// Names the steps in which a move takes so many jumps that a machine trims.
    fn note_on_added_trims(&self, added: &[usize], expected: &[Expected]) -> Option<Finding> {
        const MOST_NAMED: usize = 10;
        let sewn = added.iter().zip(expected).filter(|(_, block)| !block.blocks.is_empty());
        let with_trims = (1..).zip(sewn).filter(|(_, (added, _))| **added > 0);
        let steps: Vec<usize> = with_trims.map(|(number, _)| number).collect();
        let word = if steps.len() == 1 { "step" } else { "steps" };
        let note = format!(
            "{} can write a long stitch only as three or more jumps, which a machine takes for a \
             trim; that adds {} in {word} {}, which PES and VP3 would not",
            self.format.name(),
            counted(added.iter().sum(), "trim"),
            first_few(&steps, MOST_NAMED, usize::to_string)
        );
        (!steps.is_empty()).then(|| FindingKind::Risk.says(note))
    }
}

/// The kinds of color file that go with the new file, which has these distinct `threads`.
fn color_files(job: &SewingJob, threads: &[Thread]) -> Vec<SidecarFormat> {
    let format = job.header.format();
    let mut given = job.used_sources().map(|source| source.file.color_files());
    let own = given.clone().flatten().next().map(|&(kind, _)| kind);
    // Bernina machines read only an `.inf`, but a sorted file keeps the kinds that it came with.
    let keeps_kinds = job.unchanged.is_some() && own.is_some();
    let wants_inf = format == StitchFormat::Exp && !keeps_kinds || given.any(|all| all.len() > 1);
    if format.needs_sidecar() { sidecar::kinds(own, wants_inf, threads) } else { Vec::new() }
}

fn note_on_made_up_colors(
    threads: &[Thread],
    format: StitchFormat,
    color_files: &[SidecarFormat],
) -> Option<Finding> {
    const MOST_NAMED: usize = 3;
    let made_up = Vec::from_iter(threads.iter().filter(|thread| thread.is_made_up));
    let names = first_few(&made_up, MOST_NAMED, |thread| thread.label());
    let in_the_file = match format {
        StitchFormat::Dst | StitchFormat::Exp if color_files.is_empty() => {
            "no color file is written"
        }
        StitchFormat::Dst | StitchFormat::Exp => "the .inf file marks them as unknown",
        StitchFormat::Pes | StitchFormat::Vp3 => "the file marks them as unknown",
        StitchFormat::Jef => "a JEF file cannot mark them, so do not go by the machine's screen",
    };
    let note =
        format!("no color is known for {names}; the colors shown are made up, and {in_the_file}");
    (!made_up.is_empty()).then(|| FindingKind::Remark.says(note))
}

impl Format for Writer<'_> {
    type Written = Output;

    fn write(&self, artwork: &Artwork, order: &Order) -> Result<Output> {
        let mut tasks = order.pickups.concat();
        tasks.sort_unstable();
        if !tasks.into_iter().eq(0..self.tasks.len()) {
            return Err(internal("the new order does not have every block once"));
        }
        let (design, expected) = self.design(artwork, order);
        let mut caveats = self.caveats.clone();
        let bytes = self.job.header.write(&design, &mut caveats)?;
        let colors: Vec<ColorFile> =
            self.color_files.iter().map(|&kind| (kind, kind.write(&design.threads))).collect();
        let found = self
            .read_back(&bytes, &colors, design)
            .map_err(|error| internal(format!("the new file could not be read back: {error}")))?;
        let added = added_trims(&expected, &found)
            .map_err(|cause| internal(format!("the new file was read back, and {cause}")))?;

        let mut output = sidecar::output(bytes, colors);
        output.notes.extend(caveats.iter().map(|caveat| FindingKind::Changed.says(caveat)));
        let loses_stop = self.tasks.iter().any(|it| it.block.ends_with_stop && it.stop.is_none());
        if loses_stop {
            output.notes.push(self.format.note_on_stops());
        }
        output.notes.extend(self.note_on_added_trims(&added, &expected));
        let empty = (0..expected.len()).filter(|&block| expected[block].blocks.is_empty());
        let extra_steps = empty.enumerate().map(|(earlier, block)| block - earlier).collect();
        output.sheet = Some(Sheet { extra_steps, ..self.sheet.clone() });
        Ok(output)
    }

    /// No other order would mend a difference, so [`Self::write`] has failed at any.
    fn differences(&self, _: &Output) -> Result<Vec<Bounds>> {
        Ok(Vec::new())
    }

    fn finish(&self, _: &Artwork, accepted: Result<Output, Unchanged>) -> Result<Output> {
        let output = accepted.ok().or_else(|| self.job.unchanged.clone());
        let mut output = output.ok_or(DrawingError::Cancelled)?;
        output.notes.extend(self.notes.iter().cloned());
        // In a file that stays as it is, each block is a step.
        output.sheet.get_or_insert_with(|| {
            let stops = (1..).zip(&self.tasks).filter(|(_, task)| task.block.ends_with_stop);
            let extra_steps = stops.map(|(step, _)| step).collect();
            Sheet { extra_steps, advice: Vec::new(), ..self.sheet.clone() }
        });
        Ok(output)
    }
}
