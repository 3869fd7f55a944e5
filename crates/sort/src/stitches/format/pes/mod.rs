//! Brother PES, which holds its stitches twice.
//!
//! | part | read by | module |
//! |---|---|---|
//! | Header, with a list of threads from version 5 | Editors | `header` |
//! | The stitches, as objects on a page | Editors | `editor` |
//! | PEC: a chart index for each block, the stitches and thumbnails | Machines | `pec`, `thumbnail` |
//! | From version 4 the indexes again, and from version 5 the true colors | Machines | `threads` |
//!
//! The stitches are read from the PEC part, since that is what is sewn, and written to both.

mod editor;
mod header;
mod pec;
mod threads;
mod thumbnail;

pub(super) use threads::fit as fit_threads;

use super::cursor::Cursor;
use crate::stitches::design::{Design, Extent, Point};
use crate::stitches::error::{Result, cut_short, damaged, internal, malformed};
use header::Page;
use pec::Pec;

/// A file counts its changes of thread in one byte.
pub(super) const MOST_BLOCKS: usize = 256;
pub(super) const SIGNATURE: &[u8] = b"#PES";
/// The signature, the version and the offset of the PEC part.
const PREAMBLE_BYTES: usize = 12;

// Versions, as the file writes them: 1, then 20 for 2.0, and so on.
const FIRST_VERSION: u16 = 1;
const WITH_DESCRIPTIONS: u16 = 40;
const WITH_TRUE_COLORS: u16 = 50;
const LATEST_DESCRIBED: u16 = 60;

#[derive(Clone, Debug)]
pub(in crate::stitches) struct PesHeader {
    page: Page,
    pec: pec::Fixed,
}

impl PesHeader {
    pub(super) fn new(extent: Extent, hoop: Point, notes: &mut Vec<String>) -> Self {
        if extent.min.reach() > pec::REACH {
            notes.push("PES has no published way to center a layout more than 409 mm across; check its place on the machine's screen".into());
        }
        Self { page: Page::new(hoop), pec: pec::Fixed::new(extent) }
    }
}

pub fn read(bytes: &[u8]) -> Result<(Design, PesHeader)> {
    let mut cursor = Cursor::new(bytes, 0, "header");
    if cursor.take(SIGNATURE.len())? != SIGNATURE {
        return Err(malformed("this is not a PES file, which begins with #PES"));
    }
    let version = str::from_utf8(cursor.take(4)?).ok().and_then(|digits| digits.parse().ok());
    let version = version.ok_or_else(|| damaged(4, "the version should be four digits"))?;
    let pec_offset = cursor.u32_le()? as usize;
    if pec_offset < PREAMBLE_BYTES {
        return Err(damaged(8, "the stitches cannot begin inside the header"));
    }
    let editor_part = bytes.get(..pec_offset).ok_or_else(|| cut_short("first part"))?;

    let Pec { fixed, indexes, recorder, tail } = pec::read(bytes, pec_offset)?;
    let (page, list) = header::read(editor_part, version);
    let threads = threads::read(version, indexes, tail, &list, editor_part)?;
    let mut design = recorder.finish_with(threads, pec_offset + pec::CHANGE_COUNT)?;
    if editor::has_shapes(editor_part) {
        design.caveats.push("the PES file's editable shapes and text became plain stitches".into());
    }
    Ok((design, PesHeader { page, pec: fixed }))
}

pub fn write(design: &Design, header: &PesHeader, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let version = header.page.version_for(&design.threads, notes);
    let mut out = format!("#PES{version:04}\0\0\0\0").into_bytes();
    header::write(&mut out, &header.page, version, &design.threads);
    let objects = out.len();
    if !editor::write(&mut out, design, version) {
        notes.push("the design has too many jumps for the copy of the stitches that Brother's editor reads, so only the machine's copy was written".into());
    } else if !editor::agrees(&out[objects..], design, version) {
        return Err(internal("the two copies of the stitches in the new PES file differ"));
    }
    let pec_offset = out.len() as u32;
    out[8..PREAMBLE_BYTES].copy_from_slice(&pec_offset.to_le_bytes());
    pec::write(&mut out, design, &header.pec)?;
    threads::write_tail(&mut out, &design.threads, version);
    Ok(out)
}
