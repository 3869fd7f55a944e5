//! Writes the blocks on the cloth in a given order, reads the result back and compares.

use super::compare::{Expected, difference};
use super::design::{Block, Design};
use super::error::{Result, internal};
use super::file::StitchFile;
use super::format::{Header, SidecarFormat};
use super::thread::Thread;
use crate::artwork::ink::Bounds;
use crate::artwork::{Artwork, DrawingError, Format, Order, Output, Sheet, Unchanged};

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
    blocks: Vec<TaskBlock<'a>>,
    /// For each color, its thread as the output's format holds it.
    threads: Vec<Thread>,
    blank: Design,
    sidecar: Option<SidecarFormat>,
    sheet: Sheet,
    unchanged: Option<Output>,
}

impl<'a> Writer<'a> {
    pub fn new(contents: Contents<'a>) -> Result<Self> {
        let Contents { blocks, mut threads, mut blank, files, sheet, unchanged } = contents;
        let format = blank.format();
        blank.caveats.extend(format.fit_threads(&mut threads)?);
        let sidecar = files.iter().find_map(|file| file.used_sidecar());
        let sidecar =
            format.needs_sidecar().then(|| sidecar.map_or(SidecarFormat::Edr, |used| used.0));
        blank.caveats.extend(sidecar.and_then(|sidecar| sidecar.caveat(&threads)));
        Ok(Self { blocks, threads, blank, sidecar, sheet, unchanged })
    }
}

pub(super) struct Written {
    output: Output,
    /// For each pick-up, its color and its tasks.
    pickups: Vec<(usize, Vec<usize>)>,
}

impl Format for Writer<'_> {
    type Written = Written;

    fn write(&self, artwork: &Artwork, order: &Order) -> Result<Written> {
        let pickup = |tasks: &Vec<usize>| (artwork.tasks[tasks[0]].color as usize, tasks.clone());
        let pickups: Vec<_> = order.pickups.iter().map(pickup).collect();
        let (mut design, format) = (self.blank.clone(), self.blank.format());
        for (color, tasks) in &pickups {
            let mut joined = Block::default();
            for TaskBlock { block, header, .. } in tasks.iter().map(|&task| &self.blocks[task]) {
                if header.format() == format {
                    joined.append(block)
                } else {
                    joined.append(&format.adopt(block))
                }
            }
            design.blocks.push(joined);
            design.threads.push(self.threads[*color].clone());
        }
        let mut notes = design.caveats.clone();
        let bytes = design.write(&mut notes)?;
        let sidecar =
            self.sidecar.map(|sidecar| (sidecar.extension(), sidecar.write(&design.threads)));
        Ok(Written { output: Output { bytes, sidecar, notes, ..Output::default() }, pickups })
    }

    /// No other order would mend a difference, so any is an error.
    fn differences(&self, Written { output, pickups }: &Written) -> Result<Vec<Bounds>> {
        let mut tasks: Vec<usize> = pickups.iter().flat_map(|(_, tasks)| tasks).copied().collect();
        tasks.sort_unstable();
        if !tasks.into_iter().eq(0..self.blocks.len()) {
            return Err(internal("the new order does not have every block once"));
        }
        let unreadable = |error| internal(format!("the new file could not be read back: {error}"));
        let mut found = self.blank.format().read(&output.bytes).map_err(unreadable)?;
        if let Some((format, (_, bytes))) = self.sidecar.zip(output.sidecar.as_ref()) {
            found.threads = format.read(bytes).map_err(unreadable)?;
        }
        let expected = |(color, tasks): &(usize, Vec<usize>)| Expected {
            thread: &self.threads[*color],
            blocks: tasks.iter().map(|&task| self.blocks[task].block).collect(),
        };
        match difference(&pickups.iter().map(expected).collect::<Vec<_>>(), &found) {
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
        Ok(Output { sheet: Some(self.sheet.clone()), ..output.ok_or(DrawingError::Cancelled)? })
    }
}
