//! A stitch file as the caller hands it over, with the colors of one that has none.

use brushplan_core::{Message, Setting, counted, message};

use super::design::{Block, Design};
use super::error::{Result, malformed, unsuitable};
use super::format::sidecar::{self, ColorFile, SIDECARS, SidecarFormat};
use super::format::{Header, StitchFormat};
use super::thread::{Spools, Thread, join_by_code};
use super::thread_list;
use crate::artwork::{DrawingError, Output};

/// The bytes of an embroidery machine file: PES, DST, JEF, VP3 or EXP.
///
/// DST and EXP files have no colors. Give them the first of their
/// [`sidecar_names`](Self::sidecar_names) that exists, or a [`thread_list`](Self::thread_list).
///
/// ```
/// let file = brushplan::StitchFile::new("rose.dst", Vec::new());
/// assert_eq!(file.sidecar_names()[0], "rose.edr");
/// let file = file.thread_list("green, red, green");
/// ```
#[derive(Clone, Debug)]
pub struct StitchFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    sidecar_name: Option<String>,
    /// The sidecar, if its name tells its kind, and then an `.inf` file with the same colors.
    color_files: Vec<ColorFile>,
    thread_list: Option<String>,
}

impl StitchFile {
    /// The `name` appears in reports, and its extension tells the format if the bytes do not.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, bytes) = (name.into(), bytes.into());
        Self { name, bytes, sidecar_name: None, color_files: Vec::new(), thread_list: None }
    }

    /// The names of the files beside it that may hold its colors, in the order in which to look
    /// for them. There are none if the format has colors of its own.
    pub fn sidecar_names(&self) -> Vec<String> {
        let stem = self.name.rsplit_once('.').filter(|split| !split.1.contains(['/', '\\']));
        let stem = stem.map_or(&self.name[..], |split| split.0);
        let is_wanted = self.format().is_some_and(StitchFormat::needs_sidecar);
        if is_wanted { SIDECARS.map(|kind| format!("{stem}.{kind}")).into() } else { Vec::new() }
    }

    /// Takes the colors from an `.edr`, `.inf`, `.rgb` or `.col` file, whose `name` tells which.
    #[must_use]
    pub fn sidecar(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let kind = SidecarFormat::of_name(self.sidecar_name.insert(name.into()));
        self.color_files = Vec::from_iter(kind.map(|kind| (kind, bytes.into())));
        self
    }

    /// Takes names and codes from an `.inf` file, if that lists the colors of the sidecar.
    #[doc(hidden)]
    pub fn names_from(mut self, inf: Vec<u8>) -> Self {
        if let [(kind, bytes)] = &self.color_files[..]
            && let (Ok(plain), Ok(named)) = (kind.read(bytes), SidecarFormat::Inf.read(&inf))
            && plain.iter().map(|thread| thread.rgb).eq(named.iter().map(|thread| thread.rgb))
        {
            self.color_files.push((SidecarFormat::Inf, inf));
        }
        self
    }

    /// Whether `bytes` can be read as a sidecar with this `extension`.
    #[doc(hidden)]
    pub fn is_sidecar(extension: &str, bytes: &[u8]) -> bool {
        SidecarFormat::of_extension(extension).is_some_and(|format| format.read(bytes).is_ok())
    }

    /// A sidecar as one with another `extension`, unless it has made-up colors that the other
    /// would pass off as true.
    #[doc(hidden)]
    pub fn recast_sidecar(sidecar: (&str, &[u8]), extension: &str) -> Option<Vec<u8>> {
        let mut threads = SidecarFormat::of_extension(sidecar.0)?.read(sidecar.1).ok()?;
        threads.iter_mut().for_each(Thread::normalize);
        let format = SidecarFormat::of_extension(extension)?;
        let has_true_colors = threads.iter().all(|thread| !thread.is_made_up);
        (has_true_colors || format == SidecarFormat::Inf).then(|| format.write(&threads))
    }

    /// Takes the colors from a list with a thread for each block, parted by commas or lines. A
    /// thread is a color like `red` or `#ff0000`, any other name, or both, as in `Poppy=#e33`.
    /// The lines may be numbered, and Ink/Stitch's exported list is read as it is. The list is used
    /// in place of a sidecar.
    #[must_use]
    pub fn thread_list(mut self, list: impl Into<String>) -> Self {
        self.thread_list = Some(list.into());
        self
    }

    fn format(&self) -> Option<StitchFormat> {
        StitchFormat::detect(&self.name, &self.bytes)
    }

    /// The color files that its threads come from. The last says the most.
    pub(super) fn color_files(&self) -> &[ColorFile] {
        if self.thread_list.is_some() { &[] } else { &self.color_files }
    }

    /// What a sort that changes nothing gives back. `threads` are those that were read.
    pub(super) fn unchanged(&self, format: StitchFormat, threads: &[Thread]) -> Output {
        let mut color_files = self.color_files().to_vec();
        if color_files.is_empty() && format.needs_sidecar() {
            let mut spools = Spools::default();
            let mut threads = threads.to_vec();
            for (block, spool) in spools.add_file(&threads).into_iter().enumerate() {
                threads[block] = spools.threads[spool].clone();
            }
            let kinds = sidecar::kinds(None, format == StitchFormat::Exp, &spools.threads);
            color_files.extend(kinds.into_iter().map(|kind| (kind, kind.write(&threads))));
        }
        sidecar::output(self.bytes.clone(), color_files)
    }

    /// The design, with a thread for each block. A file with no colors is refused, unless it
    /// `may_lack_colors` and so gets placeholders.
    pub(super) fn read(&self, may_lack_colors: bool) -> Result<(Design, Header)> {
        let unknown = || malformed("this is not a PES, DST, JEF, VP3 or EXP file");
        let format = self.format().ok_or_else(unknown)?;
        if self.bytes.is_empty() {
            return Err(malformed("the file is empty"));
        }
        let (mut design, header) = format.read(&self.bytes)?;
        if design.blocks.iter().all(Block::is_empty) {
            return Err(malformed("the file has no stitches"));
        }
        if format.needs_sidecar() {
            design.threads = self.threads_for(&design, may_lack_colors)?;
        } else if self.thread_list.is_some() || self.sidecar_name.is_some() {
            let cause = format!("a {} file has its own colors; ", format.name());
            return Err(unsuitable(message![cause, Setting::ThreadList, " is for DST and EXP"]));
        }
        design.threads.iter_mut().for_each(Thread::normalize);
        join_by_code(&mut design.threads);
        Ok((design, header))
    }

    fn threads_for(&self, design: &Design, may_lack_colors: bool) -> Result<Vec<Thread>> {
        let blocks = design.blocks.iter().filter(|block| !block.is_empty()).count();
        let (threads, source, advice) = if let Some(list) = &self.thread_list {
            let advice = message!["give one for each block, in sewing order"];
            (thread_list::read(list)?, Message::from(Setting::ThreadList), advice)
        } else if let Some(name) = &self.sidecar_name {
            let threads = match self.color_files.last() {
                Some((kind, bytes)) => kind.read(bytes),
                None => Err(malformed("a sidecar's name ends in .edr, .inf, .rgb or .col")),
            };
            let advice = "it may belong to another design, so give the colors with ";
            let advice = message![advice, Setting::ThreadList];
            (threads.map_err(|error| error.in_file(name))?, name.into(), advice)
        } else {
            let mut threads = spread(design.threads.clone(), design);
            if threads.is_none() && may_lack_colors {
                threads = spread((0..blocks).map(Thread::placeholder).collect(), design);
            }
            return threads.ok_or(DrawingError::NeedsThreads { file: None, blocks });
        };
        let (given, blocks) = (counted(threads.len(), "color"), counted(blocks, "block"));
        let misfit = message![source, " has {given}, but the design has {blocks}; ", advice];
        spread(threads, design).ok_or_else(|| unsuitable(misfit))
    }
}

/// One thread for each block, from a list that may leave out blocks with no stitch.
fn spread(threads: Vec<Thread>, design: &Design) -> Option<Vec<Thread>> {
    let blocks = &design.blocks;
    let has_all = (design.blocks_up_to_last_sewn()..=blocks.len()).contains(&threads.len());
    if !has_all && threads.len() != blocks.iter().filter(|block| !block.is_empty()).count() {
        return None;
    }
    // A stop that has no color of its own is a stop within the thread before it.
    let mut last = threads.first()?.clone();
    let mut threads = threads.into_iter();
    let thread = |block: &Block| {
        if (has_all || !block.is_empty())
            && let Some(next) = threads.next()
        {
            last = next;
        }
        last.clone()
    };
    Some(blocks.iter().map(thread).collect())
}
