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
pub(super) mod sidecar;
pub(super) mod stops;
mod vp3;

use std::collections::HashMap;

use super::design::{Design, Extent, Point};
use super::error::Result;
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
    Exp { has_trim_code: bool },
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

    /// The most blocks that a file can hold.
    pub(super) fn most_blocks(self) -> usize {
        match self {
            Self::Pes => pes::MOST_BLOCKS,
            Self::Vp3 => vp3::MOST_BLOCKS,
            Self::Dst => dst::MOST_BLOCKS,
            Self::Jef | Self::Exp => limits::MOST_BLOCKS,
        }
    }

    /// The most different threads that a file can hold.
    pub(super) fn most_threads(self) -> usize {
        if self == Self::Jef { jef::MOST_THREADS } else { self.most_blocks() }
    }

    pub(super) fn read(self, bytes: &[u8]) -> Result<(Design, Header)> {
        limits::check_bytes(bytes)?;
        match self {
            Self::Pes => pes::read(bytes).map(|(design, header)| (design, Header::Pes(header))),
            Self::Dst => dst::read(bytes).map(|(design, header)| (design, Header::Dst(header))),
            Self::Jef => jef::read(bytes).map(|(design, header)| (design, Header::Jef(header))),
            Self::Vp3 => vp3::read(bytes).map(|(design, header)| (design, Header::Vp3(header))),
            Self::Exp => exp::read(bytes)
                .map(|(design, has_trim_code)| (design, Header::Exp { has_trim_code })),
        }
    }

    /// The header of a new file, for a design around the origin in a hoop of the given size.
    pub(super) fn new_header(self, extent: Extent, hoop: Point, notes: &mut Vec<String>) -> Header {
        match self {
            Self::Pes => Header::Pes(pes::PesHeader::new(extent, hoop, notes)),
            Self::Dst => Header::Dst(dst::DstHeader::default()),
            Self::Jef => Header::Jef(jef::JefHeader::new(extent, hoop, notes)),
            Self::Vp3 => Header::Vp3(vp3::Vp3Header::default()),
            Self::Exp => Header::Exp { has_trim_code: true },
        }
    }

    /// Makes distinct threads into threads that this format can hold. If that took its fixed
    /// chart, returns a sentence that says so.
    pub(super) fn fit_threads(self, threads: &mut [Thread]) -> Result<Option<String>> {
        match self {
            Self::Pes => Ok(pes::fit_threads(threads)),
            Self::Jef => jef::fit_threads(threads),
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
            Header::Exp { .. } => StitchFormat::Exp,
        }
    }

    /// The file of a `design` whose threads have been fitted to the format. What could not be kept
    /// is added to `notes`.
    pub fn write(&self, design: &Design, notes: &mut Vec<String>) -> Result<Vec<u8>> {
        match self {
            Header::Pes(header) => pes::write(design, header, notes),
            Header::Dst(header) => dst::write(design, header, notes),
            Header::Jef(header) => Ok(jef::write(design, header, notes)),
            Header::Vp3(header) => vp3::write(design, header),
            Header::Exp { has_trim_code } => Ok(exp::write(design, *has_trim_code)),
        }
    }
}
