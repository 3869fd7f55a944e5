//! Tajima DST: a text header of 512 bytes, then records of three bytes. It has no colors.
//!
//! A record holds a move as five balanced ternary digits for each axis, with y pointing up. One
//! code serves for a color change and a stop, and three jumps in a row are a trim.

use super::cursor::{Cursor, clipped, text};
use super::recorder::Recorder;
use super::records::{Encoder, JUMPS_IN_A_TRIM, encode, trim_by_jumps};
use crate::stitches::design::{Action, Design, Extent, Point, Step};
use crate::stitches::error::{Result, damaged, too_large};
use crate::stitches::thread::{Thread, rgb};

const HEADER_BYTES: usize = 512;
const END_OF_TEXT: u8 = 0x1a;
/// The longest move along one axis, which is shorter than in any other format.
pub(super) const REACH: i32 = 121;
/// The header has three digits for the number of stops.
pub(super) const MOST_BLOCKS: usize = 1000;

// The third byte of a record.
const ALWAYS: u8 = 0x03;
const JUMP: u8 = 0x80;
const SEQUIN_MODE: u8 = 0x40;
const STOP: u8 = JUMP | SEQUIN_MODE;
const END: u8 = 0xf3;

/// For each digit: its weight, its byte, and the bits for plus and minus along x. The bits for y
/// are their mirror images.
const DIGITS: [(i32, usize, u8, u8); 5] =
    [(1, 0, 1, 2), (3, 1, 1, 2), (9, 0, 4, 8), (27, 1, 4, 8), (81, 2, 4, 8)];

#[derive(Clone, Debug, Default)]
pub(in crate::stitches) struct DstHeader {
    /// The lines that do not depend on the order, such as the label and the author.
    lines: Vec<Vec<u8>>,
    /// Some programs list the threads in `TC:` lines.
    lists_threads: bool,
    pub has_sequins: bool,
}

pub fn read(bytes: &[u8]) -> Result<(Design, DstHeader)> {
    let mut cursor = Cursor::new(bytes, 0, "header");
    let (mut header, threads) = read_header(cursor.take(HEADER_BYTES)?);
    cursor.part = "stitches, which have no end code";
    let mut recorder = Recorder::default();
    let mut jumps = 0;
    loop {
        let record = cursor.array::<3>()?;
        let (flags, by) = (record[2], read_move(record));
        if flags & END == END {
            break;
        }
        if flags & ALWAYS != ALWAYS {
            return Err(damaged(cursor.offset - 3, "this is not a DST record"));
        }
        jumps = if flags & STOP == JUMP { jumps + 1 } else { 0 };
        match flags & STOP {
            STOP => recorder.stop()?,
            SEQUIN_MODE => header.has_sequins = true,
            _ => {}
        }
        recorder.push(if flags & STOP == 0 { Action::Stitch } else { Action::Jump }, by)?;
        if jumps == JUMPS_IN_A_TRIM {
            recorder.trim_before_jumps(jumps);
        }
    }
    // Padding may follow the end code. Records there mean that a damaged one was taken for it.
    let (records, _) = cursor.rest().as_chunks::<3>();
    if let Some(end @ 1..) = records.iter().position(|record| *record == [0, 0, END])
        && records[..end].iter().all(|record| record[2] & ALWAYS == ALWAYS)
    {
        return Err(damaged(cursor.offset, "stitches follow the end code"));
    }
    Ok((Design { threads, ..recorder.finish()? }, header))
}

fn read_header(bytes: &[u8]) -> (DstHeader, Vec<Thread>) {
    let (mut lines, mut threads) = (Vec::new(), Vec::new());
    let before_padding = bytes.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default();
    for line in before_padding.split(|byte| b"\r\n".contains(byte)) {
        match line.split_at_checked(3) {
            Some((b"ST:" | b"CO:" | b"+X:" | b"-X:" | b"+Y:" | b"-Y:" | b"AX:" | b"AY:", _)) => {}
            Some((b"TC:", thread)) => threads.extend(read_thread(&text(thread))),
            Some(([_, _, b':'], _)) => lines.push(line.to_vec()),
            _ => {}
        }
    }
    (DstHeader { lines, lists_threads: !threads.is_empty(), has_sequins: false }, threads)
}

fn read_thread(line: &str) -> Option<Thread> {
    let mut fields = line.split(',').map(str::trim);
    let color = u32::from_str_radix(fields.next()?.trim_start_matches('#'), 16).ok()?;
    let mut next = || fields.next().filter(|&field| field != "None").unwrap_or_default();
    Some(Thread::new(rgb(color), next(), next(), ""))
}

fn read_move(record: [u8; 3]) -> Point {
    let axis = |record: [u8; 3]| -> i32 {
        let is_set = |byte: usize, bit: u8| i32::from(record[byte] & bit != 0);
        let value =
            |(weight, byte, plus, minus)| weight * (is_set(byte, plus) - is_set(byte, minus));
        DIGITS.into_iter().map(value).sum()
    };
    Point::new(axis(record), -axis(record.map(u8::reverse_bits)))
}

fn write_move(by: Point) -> [u8; 3] {
    let axis = |mut rest: i32| {
        let mut record = [0; 3];
        for (_, byte, plus, minus) in DIGITS {
            let digit = (rest + 1).rem_euclid(3);
            record[byte] |= [minus, 0, plus][digit as usize];
            rest = (rest + 1 - digit) / 3;
        }
        record
    };
    let (x, y) = (axis(by.x), axis(-by.y));
    [0, 1, 2].map(|byte| x[byte] | y[byte].reverse_bits())
}

struct Records(Vec<u8>);

impl Encoder for Records {
    const RANGE: Extent = Extent { min: Point::new(-REACH, -REACH), max: Point::new(REACH, REACH) };

    fn go(&mut self, action: Action, by: Point) {
        let mut record = write_move(by);
        record[2] |= ALWAYS | if action == Action::Jump { JUMP } else { 0 };
        self.0.extend(record);
    }

    fn trim(&mut self, here: Point, following: &[Step]) {
        trim_by_jumps(self, here, following);
    }

    fn stop(&mut self) {
        self.0.extend([0, 0, STOP | ALWAYS]);
    }
}

pub fn write(design: &Design, header: &DstHeader, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    if design.blocks.len() > MOST_BLOCKS {
        return Err(too_large("a DST file holds at most 999 thread changes"));
    }
    let mut records = Records(vec![b' '; HEADER_BYTES]);
    let end = encode(design, &mut records);
    let mut bytes = records.0;
    bytes.extend([0, 0, END]);

    let (labels, mut others): (Vec<_>, Vec<_>) =
        header.lines.iter().cloned().partition(|line| line.starts_with(b"LA:"));
    let label = labels.first().map_or(&b"LA:hoop"[..], |line| line);
    let mut lines = label[..label.len().min(80)].to_vec();
    lines.resize(lines.len().max(19), b' ');
    lines.extend(counts(design, (bytes.len() - HEADER_BYTES) / 3, end).bytes());
    if header.lines.is_empty() {
        others.extend(["MX:+    0", "MY:+    0", "PD:******"].map(Vec::from));
    }
    let mut add = |group: &[Vec<u8>]| {
        let fits =
            lines.len() + group.iter().map(|line| line.len() + 1).sum::<usize>() < HEADER_BYTES;
        lines.extend(group.iter().filter(|_| fits).flat_map(|line| line.iter().chain(b"\r")));
        fits
    };
    let mut has_room = others.chunks(1).all(&mut add);
    if header.lists_threads {
        has_room &= add(&design.threads.iter().map(write_thread).collect::<Vec<_>>());
    }
    if !has_room {
        notes.push("some lines of the DST header no longer fit in it, and were left out".into());
    }
    lines.push(END_OF_TEXT);
    bytes[..lines.len()].copy_from_slice(&lines);
    bytes.push(END_OF_TEXT);
    Ok(bytes)
}

/// The lines that follow the label.
fn counts(design: &Design, records: usize, end: Point) -> String {
    let Extent { min, max } = design.extent();
    let Extent { min, max } = Extent::of([min, max, Point::ORIGIN]);
    let [left, right, above, below] = [-min.x, max.x, -min.y, max.y];
    let stops = design.blocks.len().saturating_sub(1);
    let signed = |value: i32| format!("{}{:5}", if value < 0 { '-' } else { '+' }, value.abs());
    let [end_x, end_y] = [end.x, -end.y].map(signed);
    format!(
        "\rST:{records:7}\rCO:{stops:3}\r+X:{right:5}\r-X:{left:5}\r+Y:{above:5}\r-Y:{below:5}\
         \rAX:{end_x}\rAY:{end_y}\r"
    )
}

fn write_thread(thread: &Thread) -> Vec<u8> {
    let field =
        |text: &str| clipped(&text.replace(|c: char| c == ',' || c.is_control(), " "), 40).to_vec();
    [format!("TC:{}", thread.hex()).into_bytes(), field(&thread.marked_name()), field(&thread.code)]
        .join(&b',')
}
