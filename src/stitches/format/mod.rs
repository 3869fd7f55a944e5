//! Reads and writes the five formats of stitch file, and the sidecars of those without colors.

mod chart;
mod cursor;
mod dst;
mod exp;
mod jef;
mod pes;
mod recorder;
mod records;
mod sidecar;
mod vp3;

pub(crate) use sidecar::SIDECARS;
pub(super) use sidecar::SidecarFormat;

use super::design::{Action, Block, Design, Extent, Point, Step};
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
    Exp,
}

impl StitchFormat {
    pub(super) const ALL: [Self; 5] = [Self::Pes, Self::Dst, Self::Jef, Self::Vp3, Self::Exp];

    /// In capitals, as the trade writes it.
    pub(crate) fn name(self) -> &'static str {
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

    /// Brother's editor shows a stitch where a PES jump ends, which other readers do not count.
    pub(super) fn sews_at_landings(self) -> bool {
        self == Self::Pes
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
            Self::Exp => Header::Exp,
        }
    }

    /// Makes distinct threads into threads that this format can hold. If that took its fixed
    /// chart, returns a sentence that says so.
    pub(super) fn fit_threads(self, threads: &mut [Thread]) -> Result<Option<String>> {
        let wanted = threads.to_vec();
        Ok(match self {
            Self::Pes => pes::fit_threads(threads).then(|| {
                "the machine's screen shows each thread matched to the fixed palette of PES; the file also holds the true colors".to_owned()
            }),
            Self::Jef => {
                jef::fit_threads(threads)?;
                let changed = wanted.iter().zip(&*threads).filter(|(old, new)| old.identity() != new.identity());
                let changes: Vec<String> = changed.map(|(old, new)| format!("{} shows as {}", old.label(), new.label())).collect();
                (!changes.is_empty()).then(|| format!("threads were matched to the fixed palette of JEF: {}", changes.join(", ")))
            }
            Self::Dst | Self::Vp3 | Self::Exp => None,
        })
    }

    /// A block of another format, without the jumps that would mean something else in this one:
    /// three in a row are a trim in DST, one of no length is a trim in JEF, and the end of any
    /// may be sewn in PES.
    pub(super) fn adopt(self, block: &Block) -> Block {
        let mut steps: Vec<Step> = Vec::with_capacity(block.steps.len());
        for arrival in block.arrivals() {
            let (from, to) = (steps.last().map(|step| step.to), arrival.stitch.to);
            steps.extend(from.filter(|_| arrival.is_cut).map(|from| Step::new(Action::Trim, from)));
            let landing = match arrival.landing {
                Some(landing)
                    if arrival.leaves_thread()
                        && !self.sews_at_landings()
                        && (to - landing).reach() <= dst::REACH =>
                {
                    Some(landing)
                }
                landing => (landing.is_some() || arrival.is_cut).then_some(to),
            };
            steps.extend(
                landing
                    .filter(|&landing| Some(landing) != from)
                    .map(|landing| Step::new(Action::Jump, landing)),
            );
            steps.push(Step::new(Action::Stitch, to));
        }
        Block { steps, ends_with_trim: block.ends_with_trim }
    }
}

impl Header {
    pub fn format(&self) -> StitchFormat {
        match self {
            Header::Pes(_) => StitchFormat::Pes,
            Header::Dst(_) => StitchFormat::Dst,
            Header::Jef(_) => StitchFormat::Jef,
            Header::Vp3(_) => StitchFormat::Vp3,
            Header::Exp => StitchFormat::Exp,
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
            Header::Exp => Ok(exp::write(self)),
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
