//! Reads and writes the five formats of stitch file, and the sidecars of those without colors.

mod convert;
mod cursor;
mod dst;
mod exp;
mod inf;
mod jef;
mod pes;
mod recorder;
mod records;
mod sidecar;
mod stops;
mod vp3;

use std::collections::HashMap;

pub use sidecar::SIDECARS;
pub(super) use sidecar::{ColorFiles, SidecarFormat};
pub(super) use stops::Stop;

use super::design::{Design, Extent, Point};
use super::error::{Result, damaged};
use super::limits;
use super::thread::Thread;

/// A format of embroidery machine file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StitchFormat {
    /// Brother and Baby Lock.
    Pes,
    /// Tajima, and most commercial machines. Its colors are in a sidecar.
    Dst,
    /// Janome and Elna.
    Jef,
    /// Husqvarna Viking and Pfaff.
    Vp3,
    /// Melco and Bernina. Its colors are in a sidecar.
    Exp,
}

/// A format, with what a file of it holds that does not depend on the order.
#[derive(Clone, Debug)]
pub(super) enum Header {
    Pes(pes::PesHeader),
    Dst(dst::DstHeader),
    Jef(jef::JefHeader),
    Vp3(vp3::Vp3Header),
    Exp(exp::ExpHeader),
}

impl StitchFormat {
    pub(super) const ALL: [Self; 5] = [Self::Pes, Self::Dst, Self::Jef, Self::Vp3, Self::Exp];

    /// In capitals, as the trade writes it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["PES", "DST", "JEF", "VP3", "EXP"][self as usize]
    }

    /// The format that a file's extension stands for, in any letter case.
    pub fn of_name(name: &str) -> Option<Self> {
        let extension = name.rsplit_once('.')?.1;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }

    /// The format of a file, if it is a stitch file. A signature decides first, and then the name.
    /// EXP is known only by its name.
    pub fn detect(name: &str, bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(pes::SIGNATURE) {
            return Some(Self::Pes);
        }
        if bytes.starts_with(vp3::SIGNATURE) {
            return Some(Self::Vp3);
        }
        if bytes.starts_with(b"LA:") && bytes.get(19..23) == Some(b"\rST:") {
            return Some(Self::Dst);
        }
        Self::of_name(name).or_else(|| jef::has_signature(bytes).then_some(Self::Jef))
    }

    pub(crate) fn needs_sidecar(self) -> bool {
        matches!(self, Self::Dst | Self::Exp)
    }

    pub(super) fn read(self, bytes: &[u8]) -> Result<Design> {
        limits::check_bytes(bytes)?;
        match self {
            Self::Pes => pes::read(bytes),
            Self::Dst => dst::read(bytes),
            Self::Jef => jef::read(bytes),
            Self::Vp3 => vp3::read(bytes),
            Self::Exp => exp::read(bytes),
        }
    }

    /// The header of a new file, for a design around the origin in a hoop of the given size.
    pub(super) fn new_header(self, extent: Extent, hoop: Point, notes: &mut Vec<String>) -> Header {
        match self {
            Self::Pes => Header::Pes(pes::PesHeader::new(extent, hoop, notes)),
            Self::Dst => Header::Dst(dst::DstHeader::default()),
            Self::Jef => Header::Jef(jef::JefHeader::new(extent, hoop, notes)),
            Self::Vp3 => Header::Vp3(vp3::Vp3Header::default()),
            Self::Exp => Header::Exp(exp::ExpHeader { has_trim_code: true }),
        }
    }

    /// Makes distinct threads into threads that this format can hold. If that took its fixed
    /// chart, returns a sentence that says so.
    pub(super) fn fit_threads(self, threads: &mut [Thread]) -> Result<Option<String>> {
        match self {
            Self::Pes => {
                let note = "the machine's screen shows each thread matched to the fixed palette \
                            of PES; the file also holds the true colors";
                Ok(pes::fit_threads(threads).then(|| note.to_owned()))
            }
            Self::Jef => {
                let wanted = threads.to_vec();
                jef::fit_threads(threads)?;
                let mut changes = Vec::new();
                for (old, new) in wanted.iter().zip(&*threads) {
                    if old.label() != new.label() {
                        changes.push(format!("{} shows as {}", old.label(), new.label()));
                    }
                }
                let note = format!("JEF has a fixed palette, in which {}", changes.join(", "));
                Ok((!changes.is_empty()).then_some(note))
            }
            Self::Dst | Self::Vp3 | Self::Exp => {
                number_lookalikes(threads);
                Ok(None)
            }
        }
    }
}

/// Adds a number to the name of each thread that nothing else tells from an earlier one.
fn number_lookalikes(threads: &mut [Thread]) {
    let mut uses = HashMap::new();
    for thread in threads {
        let count = uses.entry((thread.rgb, thread.label(), thread.brand.clone())).or_insert(0);
        *count += 1;
        if *count > 1 {
            thread.name = format!("{} ({count})", thread.name).trim_start().to_owned();
        }
    }
}

impl Header {
    pub fn format(&self) -> StitchFormat {
        match self {
            Header::Pes(_) => StitchFormat::Pes,
            Header::Dst(_) => StitchFormat::Dst,
            Header::Jef(_) => StitchFormat::Jef,
            Header::Vp3(_) => StitchFormat::Vp3,
            Header::Exp(_) => StitchFormat::Exp,
        }
    }
}

impl Design {
    pub fn format(&self) -> StitchFormat {
        self.header.format()
    }

    /// The file. Every block has a stitch, and the threads have been fitted to the format.
    /// What could not be kept is added to `notes`.
    pub fn write(&self, notes: &mut Vec<String>) -> Result<Vec<u8>> {
        match &self.header {
            Header::Pes(header) => pes::write(self, header, notes),
            Header::Dst(header) => dst::write(self, header, notes),
            Header::Jef(header) => Ok(jef::write(self, header, notes)),
            Header::Vp3(header) => vp3::write(self, header),
            Header::Exp(header) => Ok(exp::write(self, *header)),
        }
    }
}

/// Cuts or fills a file's own list of `threads`, whose count is at `offset`, to its blocks.
/// Programs list threads that are never sewn, and leave out those of empty blocks at the end.
fn one_for_each_block(
    mut threads: Vec<Thread>,
    design: &Design,
    offset: usize,
) -> Result<Vec<Thread>> {
    let sewn = design.blocks.iter().rposition(|block| !block.is_empty()).map_or(0, |last| last + 1);
    if threads.len() < sewn {
        return Err(damaged(
            offset,
            format!("it has {sewn} blocks, but threads for only {}", threads.len()),
        ));
    }
    threads.resize_with(design.blocks.len(), Thread::default);
    Ok(threads)
}
