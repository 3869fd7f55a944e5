//! The part of a PES file that machines read.
//!
//! Its header of 512 bytes has a label and a chart index for each block. Then come the length of
//! the stitch data, the design's size and origin, the stitches, and the thumbnails. Each axis of a
//! move is 7 bits in one byte, or 12 bits in two with flags for a jump and a trim.

use super::editor::index_of;
use super::{editor, thumbnail};
use crate::stitches::design::{Action, Design, Extent, LONGEST_THREADED_JUMP, Point, Step};
use crate::stitches::error::{Result, damaged, too_large};
use crate::stitches::format::cursor::{Cursor, write_words};
use crate::stitches::format::recorder::Recorder;
use crate::stitches::format::records::{Encoder, encode};

const HEADER_BYTES: usize = 512;
/// Where the header has the thumbnails' width in bytes, and then their height.
const THUMBNAIL_SIZE: usize = 34;
/// Where the header has the number of thread changes, and then the indexes.
pub(super) const CHANGE_COUNT: usize = 48;
const FRAME_BYTES: usize = 11;
/// Programs disagree by a few bytes on where the stitch data ends.
const SLACK_BYTES: usize = 4;

/// The longest move along one axis.
pub(super) const REACH: i32 = 2047;

const LONG: u8 = 0x80;
const TRIM: u8 = 0x20;
const JUMP: u8 = 0x10;
const STOP: [u8; 2] = [0xfe, 0xb0];
const END: u8 = 0xff;

/// The bytes that do not depend on the order.
#[derive(Clone, Debug)]
pub(super) struct Fixed {
    label: [u8; CHANGE_COUNT],
    /// A mark, the width and height, and two constants.
    frame: Vec<u8>,
    /// The first move, which leads from the design's top left corner to its origin.
    to_origin: Point,
}

impl Fixed {
    pub fn new(extent: Extent) -> Self {
        let mut label = [b' '; CHANGE_COUNT];
        label[..7].copy_from_slice(b"LA:hoop");
        label[19] = b'\r';
        label[32..34].copy_from_slice(&[0xff, 0]);
        let mut frame = vec![0x31, 0xff, 0xf0];
        write_words(&mut frame, &[extent.size().x, extent.size().y, 0x01e0, 0x01b0]);
        let to_origin = Point::new(REACH.min(-extent.min.x), REACH.min(-extent.min.y));
        Self { label, frame, to_origin }
    }
}

pub(super) struct Pec<'a> {
    pub fixed: Fixed,
    pub indexes: &'a [u8],
    pub recorder: Recorder,
    /// What follows the thumbnails.
    pub tail: &'a [u8],
}

pub(super) fn read(bytes: &[u8], offset: usize) -> Result<Pec<'_>> {
    let mut cursor = Cursor::new(bytes, offset, "table of threads");
    let label: [u8; CHANGE_COUNT] = cursor.array()?;
    if !label.starts_with(b"LA:") {
        return Err(damaged(offset, "the machine's part of a PES file should begin here"));
    }
    let table = cursor.take(HEADER_BYTES - CHANGE_COUNT)?;
    let indexes = &table[1..][..=table[0].into()];

    cursor.part = "stitches";
    let [_, _, low, middle, high] = cursor.array()?;
    let end = offset + HEADER_BYTES + u32::from_le_bytes([low, middle, high, 0]) as usize;
    let frame = cursor.take(FRAME_BYTES)?.to_vec();
    let (to_origin, _) = read_move(&mut cursor)?;
    let recorder = read_stitches(&mut cursor, &bytes[..offset])?;
    if cursor.offset.abs_diff(end) > SLACK_BYTES {
        let cause = format!("the stitches end here, but should end at byte {end}");
        return Err(damaged(cursor.offset, cause));
    }

    let mut cursor = Cursor::new(bytes, end, "thumbnails");
    let [width, height] = [0, 1].map(|place| usize::from(label[THUMBNAIL_SIZE + place]));
    cursor.take((indexes.len() + 1) * width * height)?;
    Ok(Pec { fixed: Fixed { label, frame, to_origin }, indexes, recorder, tail: cursor.rest() })
}

fn read_stitches(cursor: &mut Cursor, editor_part: &[u8]) -> Result<Recorder> {
    let mut recorder = Recorder::default();
    let start = cursor.offset;
    let mut has_jumped = false;
    loop {
        let is_first = cursor.offset == start;
        if cursor.rest().starts_with(&[END]) {
            cursor.byte()?;
            return Ok(recorder);
        }
        if cursor.rest().starts_with(&STOP) {
            cursor.take(3)?;
            recorder.stop()?;
            has_jumped = false;
            continue;
        }
        let (by, flags) = read_move(cursor)?;
        if flags == TRIM {
            recorder.trim()?;
        }
        // Other programs follow a jump with a stitch of no length, which is that needle point.
        let leads_on = flags == 0 && by != Point::ORIGIN;
        if leads_on && (has_jumped || is_first && sews_at_origin(editor_part, by)) {
            recorder.push(Action::LandingStitch, Point::ORIGIN)?;
        }
        has_jumped = flags != 0;
        recorder.push(if has_jumped { Action::Jump } else { Action::Stitch }, by)?;
    }
}

/// Whether the origin is a needle point, if the stitch `first` leads on from it. It is for Brother's
/// software and is not for Wilcom's, and only the editor's copy of the stitches tells which.
fn sews_at_origin(editor_part: &[u8], first: Point) -> bool {
    match editor::first_stitch(editor_part) {
        Some(stitch) => stitch == first || editor::has_shapes(editor_part),
        None => editor::has_shapes(editor_part) || first.length() <= LONGEST_THREADED_JUMP,
    }
}

/// A move, and the flags of both its axes.
fn read_move(cursor: &mut Cursor) -> Result<(Point, u8)> {
    let (x, x_flags) = read_length(cursor)?;
    let (y, y_flags) = read_length(cursor)?;
    Ok((Point::new(x, y), x_flags | y_flags))
}

/// One axis of a move, and its flags.
fn read_length(cursor: &mut Cursor) -> Result<(i32, u8)> {
    let first = cursor.byte()?;
    if first & LONG == 0 {
        return Ok((i32::from((first << 1).cast_signed() >> 1), 0));
    }
    let length = i16::from_be_bytes([first, cursor.byte()?]) << 4 >> 4;
    Ok((length.into(), first & (JUMP | TRIM)))
}

fn long_form(length: i32, flags: u8) -> [u8; 2] {
    let [high, low] = (length as u16).to_be_bytes();
    [LONG | flags | high & 0x0f, low]
}

struct Records<'a> {
    out: &'a mut Vec<u8>,
    /// A trim is a flag on the next jump.
    is_trim_due: bool,
    stops: usize,
}

impl Encoder for Records<'_> {
    const RANGE: Extent = Extent { min: Point::new(-2048, -2048), max: Point::new(REACH, REACH) };
    const SEWS_AT_LANDINGS: bool = true;

    fn go(&mut self, action: Action, mut by: Point) {
        if action == Action::LandingStitch {
            return;
        }
        if action == Action::Jump || self.is_trim_due {
            let flags = if std::mem::take(&mut self.is_trim_due) { TRIM } else { JUMP };
            self.out.extend([long_form(by.x, flags), long_form(by.y, flags)].as_flattened());
            by = Point::ORIGIN;
        }
        for length in [by.x, by.y].into_iter().filter(|_| action != Action::Jump) {
            match length {
                -63..63 => self.out.push(length as u8 & !LONG),
                _ => self.out.extend(long_form(length, 0)),
            }
        }
    }

    fn trim(&mut self, _: Point, _: &[Step]) {
        self.is_trim_due = true;
    }

    fn stop(&mut self) {
        // The byte after a stop is 2 and 1 by turns.
        self.out.extend([STOP[0], STOP[1], [2, 1][self.stops % 2]]);
        self.stops += 1;
    }
}

pub(super) fn write(out: &mut Vec<u8>, design: &Design, fixed: &Fixed) -> Result<()> {
    let changes = design.blocks.len() - 1;
    let count = u8::try_from(changes).map_err(|_| {
        too_large(format!("a PES file holds at most 255 thread changes, and this needs {changes}"))
    })?;
    let start = out.len();
    out.extend(fixed.label);
    out[start + THUMBNAIL_SIZE..][..2].copy_from_slice(&thumbnail::SIZE);
    out.push(count);
    out.extend(design.threads.iter().map(index_of));
    out.resize(start + HEADER_BYTES, b' ');

    out.extend([0; 5]);
    out.extend(&fixed.frame);
    let Point { x, y } = fixed.to_origin;
    out.extend([long_form(x, JUMP), long_form(y, JUMP)].as_flattened());
    encode(design, &mut Records { out, is_trim_due: false, stops: 0 });
    out.push(END);
    let [length @ .., 0] = ((out.len() - start - HEADER_BYTES) as u32).to_le_bytes() else {
        return Err(too_large("a PES file holds at most 16 MiB of stitches"));
    };
    out[start + HEADER_BYTES + 2..][..3].copy_from_slice(&length);
    thumbnail::write_all(out, design);
    Ok(())
}
