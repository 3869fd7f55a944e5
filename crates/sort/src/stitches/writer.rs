//! Writes the blocks on the cloth in a given order, reads the result back and compares.

use std::borrow::Cow;

use brushplan_core::{Finding, FindingKind, counted, first_few};

use super::compare::{Expected, added_trims, difference};
use super::design::{Block, Design};
use super::error::{Result, internal};
use super::file::StitchFile;
use super::format::{ColorFiles, Header, SidecarFormat, StitchFormat, Stop};
use super::thread::Thread;
use crate::artwork::ink::Bounds;
use crate::artwork::{Artwork, DrawingError, Format, Order, Output, Sheet, Unchanged};

const MARKED_STITCHES: &str = "moves with the EXP code 80 02 were taken as jumps, as the programs \
                               that write it mean; some viewers show them as stitches";

/// The block of one task.
pub(super) struct TaskBlock<'a> {
    pub block: &'a Block,
    /// That of the file that it was read from.
    pub header: &'a Header,
    /// Whether a machine with several needles must be made to stop after it, as for fabric.
    pub needs_stop: bool,
}

/// All that goes into the new file but the order.
pub(super) struct Contents<'a> {
    /// One for each task.
    pub blocks: Vec<TaskBlock<'a>>,
    /// One for each color.
    pub threads: Vec<Thread>,
    /// The new file's header, parking place and caveats.
    pub blank: Design,
    /// The files that the blocks come from.
    pub files: Vec<&'a StitchFile>,
    pub sheet: Sheet,
    /// What to give back if nothing is written. A hoop has no such file.
    pub unchanged: Option<Output>,
}

pub(super) struct Writer<'a> {
    tasks: Vec<TaskBlock<'a>>,
    /// For each task, what the new file must sew.
    meanings: Vec<Cow<'a, Block>>,
    /// For each color, its thread as the output's format holds it.
    threads: Vec<Thread>,
    blank: Design,
    color_files: ColorFiles,
    sheet: Sheet,
    unchanged: Option<Output>,
    /// What the report says even if the file stays as it is.
    notes: Vec<Finding>,
    /// What the report says if the file is written anew.
    warning_if_written: Option<Finding>,
}

/// A block of the new file.
struct Planned {
    color: usize,
    /// None, for a stop.
    tasks: Vec<usize>,
}

pub(super) struct Written {
    output: Output,
    planned: Vec<Planned>,
    /// What the output's bytes hold.
    found: Design,
}

impl<'a> Writer<'a> {
    pub fn new(contents: Contents<'a>) -> Result<Self> {
        let Contents { blocks: tasks, mut threads, mut blank, files, sheet, unchanged } = contents;
        let format = blank.format();
        blank.header.follow_trims_of(tasks.iter().map(|task| task.header));
        let meanings: Vec<_> =
            tasks.iter().map(|task| task.header.meaning_in(format, task.block)).collect();
        if meanings.iter().any(|meaning| matches!(meaning, Cow::Owned(_))) {
            blank.caveats.push(MARKED_STITCHES.into());
        }

        let own = files.iter().find_map(|file| file.used_sidecar()).map(|used| used.0);
        // Bernina machines read only an `.inf`, but a sorted file keeps the kinds that it came with.
        let keeps_kinds = unchanged.is_some() && own.is_some();
        let wants_inf = format == StitchFormat::Exp && !keeps_kinds
            || files.iter().any(|file| file.has_second_sidecar());
        let color_files = ColorFiles::choose(format, own, wants_inf, &threads);
        let mut notes = Vec::from_iter(note_on_made_up_colors(&threads, format, color_files));
        blank.caveats.extend(format.fit_threads(&mut threads)?);

        let loses_own_stop =
            |task: &TaskBlock| task.block.ends_with_stop && task.stop(format).is_none();
        let mut warning_if_written = None;
        if tasks.iter().any(|task| task.needs_stop) {
            notes.push(format.note_on_stops());
        } else if tasks.iter().any(loses_own_stop) {
            warning_if_written = Some(format.note_on_stops());
        }
        Ok(Self {
            tasks,
            meanings,
            threads,
            blank,
            color_files,
            sheet,
            unchanged,
            notes,
            warning_if_written,
        })
    }

    /// Whether the file, in the order that it came in, lacks a stop that its format can hold.
    pub fn adds_stops(&self, artwork: &Artwork) -> bool {
        let lacks_stop = |(place, task): (usize, &TaskBlock)| {
            let Some(next) = artwork.tasks.get(place + 1) else { return false };
            let keeps_thread = next.color == artwork.tasks[place].color;
            !task.block.ends_with_stop && task.needs_empty_block(self.blank.format(), keeps_thread)
        };
        !artwork.is_fixed && self.tasks.iter().enumerate().any(lacks_stop)
    }

    /// A block for each pick-up, and one with no stitch for each stop.
    fn plan(&self, artwork: &Artwork, order: &Order) -> Vec<Planned> {
        let color_of = |tasks: &[usize]| artwork.tasks[tasks[0]].color as usize;
        let mut planned = Vec::new();
        for (place, tasks) in order.pickups.iter().enumerate() {
            let color = color_of(tasks);
            planned.push(Planned { color, tasks: tasks.clone() });
            let Some(next) = order.pickups.get(place + 1) else { break };
            let keeps_thread = color_of(next) == color;
            let format = self.blank.format();
            if tasks.iter().any(|&task| self.tasks[task].needs_empty_block(format, keeps_thread)) {
                planned.push(Planned { color, tasks: Vec::new() });
            }
        }
        planned
    }

    fn joined(&self, tasks: &[usize]) -> Block {
        let format = self.blank.format();
        let mut joined = Block::default();
        for &task in tasks {
            if self.tasks[task].header.format() == format {
                joined.append(&self.meanings[task]);
            } else {
                joined.append(&format.adopt(&self.meanings[task]));
            }
        }
        joined
    }

    fn expected(&self, planned: &Planned) -> Expected<'_> {
        let blocks = planned.tasks.iter().map(|&task| &*self.meanings[task]).collect();
        Expected { thread: &self.threads[planned.color], blocks }
    }

    /// `written` has the threads that went into the output.
    fn read_back(&self, output: &Output, written: &Design) -> Result<Design> {
        let format = self.blank.format();
        let mut found = format.read(&output.bytes)?;
        if let Some((extension, bytes)) = output.second_sidecar.as_ref().or(output.sidecar.as_ref())
        {
            let sidecar = SidecarFormat::of_extension(extension).expect("it was written as one");
            found.threads = sidecar.read(bytes)?;
        } else if format.needs_sidecar() {
            found.threads.clone_from(&written.threads);
        }
        Ok(found)
    }

    /// Names the steps in which a move takes so many jumps that a machine trims.
    fn note_on_added_trims(&self, planned: &[Planned], found: &Design) -> Option<Finding> {
        const MOST_NAMED: usize = 10;
        let sewn = planned.iter().zip(&found.blocks).filter(|(_, block)| !block.is_empty());
        let mut total = 0;
        let mut steps = Vec::new();
        for (number, (planned, block)) in (1..).zip(sewn) {
            let added = added_trims(&self.expected(planned).blocks, block);
            total += added;
            if added > 0 {
                steps.push(number);
            }
        }
        let word = if steps.len() == 1 { "step" } else { "steps" };
        (total > 0).then(|| {
            FindingKind::Risk.says(format!(
                "{} can write a long stitch only as three or more jumps, which a machine \
                 takes for a trim; that adds {} in {word} {}, which PES and VP3 would not",
                self.blank.format().name(),
                counted(total, "trim"),
                first_few(&steps, MOST_NAMED, usize::to_string)
            ))
        })
    }
}

impl TaskBlock<'_> {
    /// How a file of `format` stops a machine with several needles after it, if it must and can.
    fn stop(&self, format: StitchFormat) -> Option<Stop> {
        let has_own_stop = self.block.ends_with_stop;
        // Nothing says what an EXP machine does at a doubled code, so only a file's own is kept.
        if has_own_stop && [format, self.header.format()] == [StitchFormat::Exp; 2] {
            return Some(Stop::DoubledCode);
        }
        format.stop().filter(|_| self.needs_stop || has_own_stop)
    }

    fn needs_empty_block(&self, format: StitchFormat, keeps_thread: bool) -> bool {
        match self.stop(format) {
            Some(Stop::DoubledCode) => true,
            Some(Stop::RepeatedThread) => !keeps_thread,
            None => false,
        }
    }
}

fn note_on_made_up_colors(
    threads: &[Thread],
    format: StitchFormat,
    color_files: ColorFiles,
) -> Option<Finding> {
    const MOST_NAMED: usize = 3;
    let made_up = Vec::from_iter(threads.iter().filter(|thread| thread.is_made_up));
    let names = first_few(&made_up, MOST_NAMED, |thread| thread.label());
    let in_the_file = match format {
        StitchFormat::Dst | StitchFormat::Exp if color_files.first.is_none() => {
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
    type Written = Written;

    fn write(&self, artwork: &Artwork, order: &Order) -> Result<Written> {
        let planned = self.plan(artwork, order);
        let mut design = self.blank.clone();
        for Planned { color, tasks } in &planned {
            design.blocks.push(self.joined(tasks));
            design.threads.push(self.threads[*color].clone());
        }
        let mut caveats = design.caveats.clone();
        let mut output = Output { bytes: design.write(&mut caveats)?, ..Output::default() };
        output.notes.extend(caveats.iter().map(|caveat| FindingKind::Changed.says(caveat)));
        output.notes.extend(self.warning_if_written.clone());
        self.color_files.add_to(&mut output, &design.threads);
        let found = self
            .read_back(&output, &design)
            .map_err(|error| internal(format!("the new file could not be read back: {error}")))?;
        output.notes.extend(self.note_on_added_trims(&planned, &found));
        Ok(Written { output, planned, found })
    }

    /// No other order would mend a difference, so any is an error.
    fn differences(&self, Written { planned, found, .. }: &Written) -> Result<Vec<Bounds>> {
        let mut tasks: Vec<usize> =
            planned.iter().flat_map(|block| &block.tasks).copied().collect();
        tasks.sort_unstable();
        if !tasks.into_iter().eq(0..self.tasks.len()) {
            return Err(internal("the new order does not have every block once"));
        }
        let expected: Vec<Expected> = planned.iter().map(|block| self.expected(block)).collect();
        match difference(&expected, found) {
            Some(cause) => Err(internal(format!("the new file was read back, and {cause}"))),
            None => Ok(Vec::new()),
        }
    }

    fn finish(
        &self,
        _: &Artwork,
        accepted: std::result::Result<Written, Unchanged>,
    ) -> Result<Output> {
        let output = accepted.map(|written| written.output).ok().or_else(|| self.unchanged.clone());
        let mut output = output.ok_or(DrawingError::Cancelled)?;
        output.notes.extend(self.notes.iter().cloned());
        output.sheet = Some(self.sheet.clone());
        Ok(output)
    }
}
