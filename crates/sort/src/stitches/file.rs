//! A stitch file as the caller hands it over, with the colors of one that has none.

use brushplan_core::{Message, Setting, counted, message};

use super::design::Design;
use super::error::{Result, malformed, unsuitable};
use super::format::{ColorFiles, Header, SIDECARS, SidecarFormat, StitchFormat};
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
    sidecar: Option<(String, Vec<u8>)>,
    /// An `.inf` file that lies beside a sidecar of another kind.
    names: Option<Vec<u8>>,
    thread_list: Option<String>,
}

impl StitchFile {
    /// The `name` appears in reports, and its extension tells the format if the bytes do not.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            sidecar: None,
            names: None,
            thread_list: None,
        }
    }

    /// The names of the files beside it that may hold its colors, in the order in which to look
    /// for them. There are none if the format has colors of its own.
    pub fn sidecar_names(&self) -> Vec<String> {
        let stem = self.name.rsplit_once('.').filter(|split| !split.1.contains(['/', '\\']));
        let stem = stem.map_or(&self.name[..], |split| split.0);
        let is_wanted = self.format().is_some_and(StitchFormat::needs_sidecar);
        let extensions = SIDECARS.into_iter();
        extensions.filter(|_| is_wanted).map(|extension| format!("{stem}.{extension}")).collect()
    }

    /// Takes the colors from an `.edr`, `.inf`, `.rgb` or `.col` file, whose `name` tells which.
    #[must_use]
    pub fn sidecar(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.sidecar = Some((name.into(), bytes.into()));
        self.names = None;
        self
    }

    /// Takes names and codes from an `.inf` file, if that lists the colors of the sidecar.
    #[doc(hidden)]
    pub fn names_from(mut self, inf: Vec<u8>) -> Self {
        self.names = Some(inf);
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

    pub(super) fn format(&self) -> Option<StitchFormat> {
        StitchFormat::detect(&self.name, &self.bytes)
    }

    /// The design, with a thread for each block.
    pub(super) fn read(&self) -> Result<Design> {
        self.read_design(false)
    }

    /// Like [`Self::read`], but a file with no colors gets a placeholder for each block.
    pub(super) fn read_or_make_up_threads(&self) -> Result<Design> {
        self.read_design(true)
    }

    /// What a sort that changes nothing gives back. `threads` are those that were read.
    pub(super) fn unchanged(&self, threads: &[Thread]) -> Output {
        let mut output = Output { bytes: self.bytes.clone(), ..Output::default() };
        if let Some((format, bytes)) = self.used_sidecar() {
            output.sidecar = Some((format.extension(), bytes.to_vec()));
            let names = self.names.clone().filter(|_| self.has_second_sidecar());
            output.second_sidecar = names.map(|bytes| (SidecarFormat::Inf.extension(), bytes));
        } else if let Some(format) = self.format() {
            let mut spools = Spools::default();
            spools.add_file(threads);
            let wants_inf = format == StitchFormat::Exp;
            ColorFiles::choose(format, None, wants_inf, &spools.threads)
                .add_to(&mut output, threads);
        }
        output
    }

    fn read_design(&self, may_make_up_threads: bool) -> Result<Design> {
        let format = self
            .format()
            .ok_or_else(|| malformed("this is not a PES, DST, JEF, VP3 or EXP file"))?;
        if self.bytes.is_empty() {
            return Err(malformed("the file is empty"));
        }
        let mut design = format.read(&self.bytes)?;
        if design.blocks.iter().all(|block| block.is_empty()) {
            return Err(malformed("the file has no stitches"));
        }
        if format.needs_sidecar() {
            design.threads = match self.threads_for(&design) {
                Err(DrawingError::NeedsThreads { blocks, .. }) if may_make_up_threads => {
                    let placeholders = (0..blocks).map(Thread::placeholder).collect();
                    spread(placeholders, &design).expect("there is one for each sewn block")
                }
                threads => threads?,
            };
        } else if self.thread_list.is_some() || self.sidecar.is_some() {
            let name = format.name();
            return Err(unsuitable(message![
                "a {name} file has its own colors; ",
                Setting::ThreadList,
                " is for DST and EXP"
            ]));
        }
        design.threads.iter_mut().for_each(Thread::normalize);
        join_by_code(&mut design.threads);
        Ok(design)
    }

    /// The sidecar that the colors come from, if they do.
    pub(super) fn used_sidecar(&self) -> Option<(SidecarFormat, &[u8])> {
        let (name, bytes) = self.sidecar.as_ref().filter(|_| self.thread_list.is_none())?;
        Some((SidecarFormat::of_name(name)?, bytes))
    }

    /// Whether its names come from an `.inf` file beside the sidecar.
    pub(super) fn has_second_sidecar(&self) -> bool {
        self.named_threads().is_some()
    }

    /// The threads of the `.inf` file beside the sidecar, if it has the same colors.
    fn named_threads(&self) -> Option<Vec<Thread>> {
        let (format, bytes) = self.used_sidecar()?;
        let named = SidecarFormat::Inf.read(self.names.as_ref()?).ok()?;
        let plain = format.read(bytes).ok()?;
        let agree = named.iter().map(|thread| thread.rgb).eq(plain.iter().map(|thread| thread.rgb));
        agree.then_some(named)
    }

    fn threads_for(&self, design: &Design) -> Result<Vec<Thread>> {
        let blocks = design.blocks.iter().filter(|block| !block.is_empty()).count();
        let (threads, source, advice) = match (&self.thread_list, &self.sidecar, &design.header) {
            (Some(list), _, _) => (
                thread_list::read(list)?,
                Message::from(Setting::ThreadList),
                message!["give one for each block, in sewing order"],
            ),
            (_, Some((name, bytes)), _) => {
                let format = SidecarFormat::of_name(name)
                    .ok_or_else(|| malformed("a sidecar's name ends in .edr, .inf, .rgb or .col"));
                let threads = match self.named_threads() {
                    Some(threads) => Ok(threads),
                    None => format.and_then(|format| format.read(bytes)),
                };
                (
                    threads.map_err(|error| error.in_file(name))?,
                    name.into(),
                    message![
                        "it may belong to another design, so give the colors with ",
                        Setting::ThreadList
                    ],
                )
            }
            (_, _, header) => {
                let listed = if let Header::Dst(header) = header {
                    header.threads.clone()
                } else {
                    Vec::new()
                };
                return spread(listed, design)
                    .ok_or(DrawingError::NeedsThreads { file: None, blocks });
            }
        };
        let (given, blocks) = (counted(threads.len(), "color"), counted(blocks, "block"));
        spread(threads, design).ok_or_else(|| {
            unsuitable(message![source, " has {given}, but the design has {blocks}; ", advice])
        })
    }
}

/// One thread for each block, from a list that may leave out blocks with no stitch.
fn spread(threads: Vec<Thread>, design: &Design) -> Option<Vec<Thread>> {
    let blocks = &design.blocks;
    let up_to_last_sewn = blocks.iter().rposition(|block| !block.is_empty())? + 1;
    let has_all = (up_to_last_sewn..=blocks.len()).contains(&threads.len());
    if !has_all && threads.len() != blocks.iter().filter(|block| !block.is_empty()).count() {
        return None;
    }
    // A stop that has no color of its own is a stop within the thread before it.
    let (mut last, mut threads) = (threads.first()?.clone(), threads.into_iter());
    let thread = |block: &super::design::Block| {
        if let Some(next) = (has_all || !block.is_empty()).then(|| threads.next()).flatten() {
            last = next;
        }
        last.clone()
    };
    Some(blocks.iter().map(thread).collect())
}
