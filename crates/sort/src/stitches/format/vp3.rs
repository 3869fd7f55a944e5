//! Husqvarna Viking and Pfaff VP3: nested chunks, each with a tag and a length, all big-endian.
//!
//! The file's chunk holds designs, a design holds blocks, and a block holds its start, its thread
//! and its stitches. Places outside the stitches are in micrometres with y pointing up. There are
//! no jumps: a long move ends with the needle down.

use super::cursor::{Cursor, clipped, text};
use super::recorder::{Recorder, lost_parts};
use crate::stitches::design::{Action, Block, Design, Extent, Point};
use crate::stitches::error::{Result, cut_short, damaged, malformed, too_large};
use crate::stitches::limits;
use crate::stitches::thread::chart::BROTHER;
use crate::stitches::thread::{Record, Thread};

pub(super) const SIGNATURE: &[u8] = b"%vsm%\0";

// The tags of the chunks.
const STITCHES: u8 = 1;
const FILE: u8 = 2;
const DESIGN: u8 = 3;
const BLOCK: u8 = 5;

const ESCAPE: u8 = 0x80;
const LONG_MOVE: u8 = 0x01;
const END_OF_LONG_MOVE: u8 = 0x02;
const TRIM: u8 = 0x03;

/// Ten units to the millimetre along x, and ten against y.
const STITCH_SCALE: [u8; 3] = [0x0a, 0xf6, 0x00];
/// Two scales of 100%, a matrix that changes nothing, and a fixed mark.
const NO_TRANSFORM: &[u8; 24] = b"dd\0\0\x10\0\0\0\0\0\0\0\0\0\0\0\x10\0xxPP\x01\0";
/// The file's chunk counts its blocks in one byte.
pub(super) const MOST_BLOCKS: usize = 255;

/// The strings are UTF-16, as the file has them.
#[derive(Clone, Debug)]
pub(in crate::stitches) struct Vp3Header {
    producer: Vec<u8>,
    file_settings: Vec<u8>,
    design_settings: Vec<u8>,
    orientation: [u8; 3],
    transform: [u8; 24],
}

impl Default for Vp3Header {
    fn default() -> Self {
        Self {
            producer: "Produced by brushplan".encode_utf16().flat_map(u16::to_be_bytes).collect(),
            file_settings: Vec::new(),
            design_settings: Vec::new(),
            orientation: [0; 3],
            transform: *NO_TRANSFORM,
        }
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<(Design, Vp3Header)> {
    let mut cursor = Cursor::new(bytes, 0, "header");
    if cursor.take(SIGNATURE.len())? != SIGNATURE {
        return Err(malformed("this is not a VP3 file, which begins with %vsm%"));
    }
    let mut header =
        Vp3Header { producer: read_string(&mut cursor)?.to_vec(), ..Default::default() };
    let end_of_file = open_chunk(&mut cursor, FILE, usize::MAX)?;
    if end_of_file > bytes.len() {
        return Err(cut_short("stitches"));
    }
    header.file_settings = read_string(&mut cursor)?.to_vec();
    // The extent, and the counts of stitches and blocks, which are worked out again.
    cursor.take(24)?;

    let (mut recorder, mut threads) = (Recorder::default(), Vec::new());
    let designs = cursor.byte()?;
    let mut has_other_parts = end_of_file < bytes.len();
    for _ in 0..designs {
        let end_of_design = open_chunk(&mut cursor, DESIGN, end_of_file)?;
        let center = read_place(&mut cursor)?;
        header.orientation = cursor.array()?;
        cursor.take(24)?;
        header.design_settings = read_string(&mut cursor)?.to_vec();
        header.transform = cursor.array()?;
        let is_plain = header.transform[..18] == NO_TRANSFORM[..18] && header.orientation == [0; 3];
        if designs > 1 && !is_plain {
            return Err(malformed(
                "this VP3 file holds several designs that are turned or scaled; combine them into one in your own program first",
            ));
        }
        read_string(&mut cursor)?;
        for _ in 0..cursor.u16_be()? {
            if !threads.is_empty() {
                recorder.stop()?;
            }
            threads.push(read_block(&mut cursor, center, end_of_design, &mut recorder)?);
        }
        if cursor.rest().starts_with(&[0, BLOCK, 0]) {
            return Err(damaged(cursor.offset, "there are more blocks than the design counts"));
        }
        has_other_parts |= cursor.offset < end_of_design;
        cursor.offset = end_of_design;
    }
    if cursor.rest().starts_with(&[0, DESIGN, 0]) {
        return Err(damaged(cursor.offset, "there are more designs than the file counts"));
    }
    let mut design = Design { parking: None, ..recorder.finish_with(threads, 0)? };
    if designs > 1 {
        design.caveats.push(format!("the {designs} designs of the VP3 file became one"));
    }
    if has_other_parts || cursor.offset < end_of_file {
        design.caveats.push(lost_parts("VP3"));
    }
    Ok((design, header))
}

/// Reads a chunk's tag and length, and returns where it ends.
fn open_chunk(cursor: &mut Cursor, tag: u8, end_of_parent: usize) -> Result<usize> {
    let start = cursor.offset;
    if cursor.array()? != [0, tag, 0] {
        return Err(damaged(start, format!("a VP3 chunk of type {tag} should begin here")));
    }
    let length = cursor.u32_be()? as usize;
    let end = cursor.offset.checked_add(length).filter(|&end| end <= end_of_parent);
    end.ok_or_else(|| damaged(start, "this chunk is longer than the one that holds it"))
}

fn read_string<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let length = cursor.u16_be()?;
    cursor.take(length.into())
}

/// In micrometres, with y pointing down.
fn read_place(cursor: &mut Cursor) -> Result<[f64; 2]> {
    let mut number = || cursor.array().map(|bytes| f64::from(i32::from_be_bytes(bytes)));
    Ok([number()?, -number()?])
}

fn read_block(
    cursor: &mut Cursor,
    center: [f64; 2],
    end_of_design: usize,
    recorder: &mut Recorder,
) -> Result<Thread> {
    let end_of_block = open_chunk(cursor, BLOCK, end_of_design)?;
    let from_center = read_place(cursor)?;
    let [x, y] =
        [0, 1].map(|axis| ((center[axis] + from_center[axis]) / 100.0 + 0.5).floor() as i32);
    limits::check_side(Point::new(x, y).reach())?;
    recorder.push(Action::Jump, Point::new(x, y) - recorder.here)?;
    let thread = read_thread(cursor)?;
    // The way from the block's start to its end.
    cursor.take(8)?;

    let end = open_chunk(cursor, STITCHES, end_of_block)?;
    cursor.take(STITCH_SCALE.len())?;
    while cursor.offset < end {
        match cursor.array()? {
            [ESCAPE, LONG_MOVE] => {
                let mut number =
                    || cursor.array().map(|bytes| i32::from(i16::from_be_bytes(bytes)));
                recorder.push(Action::MarkedStitch, Point::new(number()?, number()?))?;
                if cursor.array()? != [ESCAPE, END_OF_LONG_MOVE] {
                    return Err(damaged(cursor.offset - 2, "a long move should end here"));
                }
            }
            [ESCAPE, TRIM] => recorder.trim()?,
            [ESCAPE, 0 | END_OF_LONG_MOVE] => {}
            [ESCAPE, code] => {
                return Err(damaged(cursor.offset - 2, format!("VP3 has no code {code:#04x}")));
            }
            [x, y] => {
                let by = Point::new(x.cast_signed().into(), y.cast_signed().into());
                recorder.push(Action::Stitch, by)?;
            }
        }
    }
    if cursor.offset > end || end_of_block > end + 1 {
        return Err(damaged(end, "the stitches do not end where their block does"));
    }
    cursor.offset = end_of_block;
    Ok(thread)
}

fn read_thread(cursor: &mut Cursor) -> Result<Thread> {
    let start = cursor.offset;
    // A variegated thread has several colors, each with three bytes about its length.
    let [colors, _transition] = cursor.array()?;
    let rgb = cursor.take(6 * usize::from(colors))?.first_chunk().copied().unwrap_or_default();
    let [_material, _weight] = cursor.array()?;
    let mut string = || read_string(cursor).map(text);
    let (code, mut name, brand) = (string()?, string()?, string()?);
    if name.is_empty() {
        name = BROTHER.name_of(rgb).unwrap_or_default().to_owned();
    }
    let record = Record::Vp3(cursor.since(start).to_vec());
    Ok(Thread { name, code, brand, record, ..Thread::of_color(rgb) })
}

pub(super) fn write(design: &Design, header: &Vp3Header) -> Result<Vec<u8>> {
    if design.blocks.len() > MOST_BLOCKS {
        return Err(too_large("a VP3 file holds at most 255 blocks"));
    }
    let extent = design.extent();
    let (Extent { min, max }, center, size) = (extent, extent.center(), extent.size());
    let mut out = SIGNATURE.to_vec();
    write_string(&mut out, &header.producer);
    write_chunk(&mut out, FILE, |out| {
        write_string(out, &header.file_settings);
        write_lengths(out, [max.x, -min.y, min.x, -max.y]);
        out.extend((design.blocks.iter().flat_map(Block::stitches).count() as u32).to_be_bytes());
        out.extend([0, design.blocks.len() as u8, 0x0c, 0, 1]);
        write_chunk(out, DESIGN, |out| {
            write_lengths(out, [center.x, -center.y]);
            out.extend(header.orientation);
            let (min, max) = (min - center, max - center);
            write_lengths(out, [min.x, max.x, -max.y, -min.y, size.x, size.y]);
            write_string(out, &header.design_settings);
            out.extend(header.transform);
            write_string(out, &header.producer);
            out.extend((design.blocks.len() as u16).to_be_bytes());
            for (number, (block, thread)) in (1..).zip(design.blocks.iter().zip(&design.threads)) {
                let is_last = number == design.blocks.len();
                write_chunk(out, BLOCK, |out| write_block(out, block, thread, center, is_last));
            }
        });
    });
    Ok(out)
}

fn write_chunk(out: &mut Vec<u8>, tag: u8, contents: impl FnOnce(&mut Vec<u8>)) {
    out.extend([0, tag, 0, 0, 0, 0, 0]);
    let start = out.len();
    contents(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_be_bytes());
}

fn write_string(out: &mut Vec<u8>, string: &[u8]) {
    out.extend((string.len() as u16).to_be_bytes());
    out.extend(string);
}

fn write_lengths<const N: usize>(out: &mut Vec<u8>, lengths: [i32; N]) {
    out.extend(lengths.into_iter().flat_map(|length| (100 * length).to_be_bytes()));
}

fn write_block(out: &mut Vec<u8>, block: &Block, thread: &Thread, center: Point, is_last: bool) {
    let (start, shift) = (block.start() - center, block.end() - block.start());
    // Ink/Stitch ignores a start that lies on an axis, so that gets a micrometre more.
    let nudge = |place: i32| i32::from(place == 0);
    let start = [100 * start.x + nudge(block.start().x), -100 * start.y + nudge(block.start().y)];
    out.extend(start.into_iter().flat_map(i32::to_be_bytes));
    write_thread(out, thread);
    write_lengths(out, [shift.x, -shift.y]);
    write_chunk(out, STITCHES, |out| {
        out.extend(STITCH_SCALE);
        let mut here = block.start();
        for (number, arrival) in block.arrivals().enumerate() {
            let by = arrival.stitch.to - here;
            here = arrival.stitch.to;
            if number > 0 && arrival.is_cut {
                out.extend([ESCAPE, TRIM]);
            }
            let is_marked =
                arrival.landing.is_some() || arrival.stitch.action == Action::MarkedStitch;
            if by.reach() > 127 || is_marked && by != Point::ORIGIN {
                let [x, y] = [by.x, by.y].map(|length| (length as i16).to_be_bytes());
                out.extend([[ESCAPE, LONG_MOVE], x, y, [ESCAPE, END_OF_LONG_MOVE]].as_flattened());
            } else {
                out.extend([by.x as u8, by.y as u8]);
            }
        }
        // These machines do not trim by themselves at the end.
        if block.ends_with_trim || is_last {
            out.extend([ESCAPE, TRIM]);
        }
    });
    out.push(0);
}

fn write_thread(out: &mut Vec<u8>, thread: &Thread) {
    if let Record::Vp3(record) = &thread.record {
        return out.extend(record);
    }
    // One color with no transition, in rayon of weight 40.
    out.extend([&[1, 0], &thread.rgb[..], &[0, 0, 0, 5, 40]].concat());
    for string in [&thread.code, &thread.marked_name(), &thread.brand] {
        write_string(out, clipped(string, 255));
    }
}
