//! Janome JEF: a header, a chart index and a thread type for each block, then moves as in EXP.
//!
//! A Janome machine sews through a change to the color that it has. So where the machine must
//! stop within one thread, the next block has index 0, as Ink/Stitch writes it.
//!
//! Some machines trim at one jump of no length, and others at any three jumps in a row. Either is
//! read as a trim, and three jumps of no length are written for one.

use super::cursor::Cursor;
use super::recorder::{Recorder, lost_parts};
use super::records::pair::ESCAPE;
use super::records::{Encoder, JUMPS_IN_A_TRIM, encode, pair, spell_a_trim};
use crate::stitches::design::{Action, Design, Extent, Point, Step};
use crate::stitches::error::{Result, damaged, too_large};
use crate::stitches::limits;
use crate::stitches::thread::chart::JANOME;
use crate::stitches::thread::{Record, Thread};

/// The entries of the palette.
pub(super) const MOST_THREADS: usize = 78;
const HEADER_BYTES: usize = 116;
// Where the header has what depends on the order.
const STITCH_OFFSET: usize = 0;
const BLOCK_COUNT: usize = 24;
const PAIR_COUNT: usize = 28;

const STOP: u8 = 0x01;
const JUMP: u8 = 0x02;
const END: u8 = 0x10;
const SAME_THREAD: u32 = 0;
const POLYESTER: u32 = 0x0d;

/// The hoops that have a published code, from the smallest. The descriptions disagree on the size
/// of the last code's hoop.
const HOOPS: [(u32, Point); 6] = [
    (1, Point::new(500, 500)),
    (0, Point::new(1100, 1100)),
    (3, Point::new(1260, 1100)),
    (2, Point::new(1400, 2000)),
    (4, Point::new(2000, 2000)),
    (4, Point::new(2300, 2000)),
];

#[derive(Clone, Debug)]
pub(in crate::stitches) struct JefHeader([u8; HEADER_BYTES]);

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    let number = |offset| Cursor::new(bytes, offset, "").u32_le().ok().map(u64::from);
    let expected = number(BLOCK_COUNT).map(|count| HEADER_BYTES as u64 + 8 * count);
    expected.is_some() && number(STITCH_OFFSET) == expected
}

pub(super) fn read(bytes: &[u8]) -> Result<(Design, JefHeader)> {
    let mut cursor = Cursor::new(bytes, 0, "header");
    let header = JefHeader(cursor.array()?);
    let number = |offset| Cursor::new(bytes, offset, "header").u32_le().map(|n| n as usize);
    let (start, count) = (number(STITCH_OFFSET)?, number(BLOCK_COUNT)?);
    if count > start.saturating_sub(HEADER_BYTES) / 4 || count == 0 {
        return Err(damaged(BLOCK_COUNT, format!("a JEF header cannot list {count} threads here")));
    }
    limits::check_blocks(count)?;
    cursor.part = "list of threads";
    let (numbers, _) = cursor.take(start - HEADER_BYTES)?.as_chunks();
    let mut threads: Vec<Thread> = Vec::new();
    for place in 0..count {
        let index = i32::from_le_bytes(numbers[place]).unsigned_abs();
        let kind = numbers.get(count + place).map_or(POLYESTER, |&kind| u32::from_le_bytes(kind));
        threads.push(match threads.last() {
            Some(last) if index == SAME_THREAD => last.clone(),
            _ => thread(index, kind),
        });
    }

    let mut design = read_stitches(&mut cursor)?.finish_with(threads, BLOCK_COUNT)?;
    let is_padding = cursor.rest().iter().all(|byte| [0, 0x1a, ESCAPE, END].contains(byte));
    if !is_padding && cursor.rest().ends_with(&[ESCAPE, END]) {
        return Err(damaged(cursor.offset, "stitches follow the end code"));
    }
    if numbers.len() > 2 * count || !is_padding {
        design.caveats.push(lost_parts("JEF"));
    }
    Ok((design, header))
}

fn thread(index: u32, kind: u32) -> Thread {
    Thread { record: Record::Jef { index, kind }, ..JANOME.thread(index) }
}

fn read_stitches(cursor: &mut Cursor) -> Result<Recorder> {
    cursor.part = "stitches, which have no end code";
    let mut recorder = Recorder::default();
    // The jumps since the last stitch or stop. One of no length is worth a whole trim.
    let mut jumps = 0;
    loop {
        match cursor.array()? {
            [ESCAPE, END] => return Ok(recorder),
            [ESCAPE, STOP] => {
                recorder.stop()?;
                recorder.push(Action::Jump, pair::read(cursor.array()?))?;
                jumps = 0;
            }
            [ESCAPE, JUMP] => {
                let by = pair::read(cursor.array()?);
                if by == Point::ORIGIN && jumps < JUMPS_IN_A_TRIM {
                    recorder.trim()?;
                    jumps = JUMPS_IN_A_TRIM;
                }
                recorder.push(Action::Jump, by)?;
                jumps += 1;
                if jumps == JUMPS_IN_A_TRIM {
                    recorder.trim_before_jumps(jumps);
                }
            }
            [ESCAPE, code] => {
                return Err(damaged(cursor.offset - 2, format!("JEF has no code {code:#04x}")));
            }
            stitch => {
                jumps = 0;
                recorder.push(Action::Stitch, pair::read(stitch))?;
            }
        }
    }
}

/// Replaces distinct threads by distinct threads of Janome's chart, and says which change.
pub(super) fn fit_threads(threads: &mut [Thread]) -> Result<Option<String>> {
    let own = |thread: &Thread| match thread.record {
        Record::Jef { index, .. } if index != SAME_THREAD => Some(index),
        _ => None,
    };
    let indexes = JANOME.indexes(threads, own);
    let mut changes = Vec::new();
    for (wanted, &index) in threads.iter_mut().zip(&indexes).filter(|it| own(it.0).is_none()) {
        if indexes.iter().filter(|&&other| other == index).count() > 1 {
            return Err(too_large("a JEF file can tell only 78 threads apart"));
        }
        let fitted = thread(index, POLYESTER);
        if wanted.label() != fitted.label() {
            changes.push(format!("{} shows as {}", wanted.label(), fitted.label()));
        }
        *wanted = fitted;
    }
    let note = format!("JEF has a fixed palette, in which {}", changes.join(", "));
    Ok((!changes.is_empty()).then_some(note))
}

struct Records {
    bytes: Vec<u8>,
    /// Whether a jump of no length, which is a trim, may be written now.
    is_trimmed: bool,
}

impl Encoder for Records {
    const RANGE: Extent = pair::RANGE;

    fn go(&mut self, action: Action, by: Point) {
        if action != Action::Jump {
            self.is_trimmed = false;
            self.bytes.extend(pair::write(by));
        } else if self.is_trimmed || by != Point::ORIGIN {
            self.bytes.extend([[ESCAPE, JUMP], pair::write(by)].as_flattened());
        }
    }

    fn trim(&mut self, here: Point, following: &[Step]) {
        self.is_trimmed = true;
        if following.first() != Some(&Step::new(Action::Jump, here)) && !spell_a_trim(following) {
            (0..JUMPS_IN_A_TRIM).for_each(|_| self.go(Action::Jump, Point::ORIGIN));
        }
    }

    fn stop(&mut self) {
        self.is_trimmed = false;
        self.bytes.extend([ESCAPE, STOP, 0, 0]);
    }
}

pub(super) fn write(design: &Design, header: &JefHeader, notes: &mut Vec<String>) -> Vec<u8> {
    let (mut indexes, mut kinds) = (Vec::new(), Vec::new());
    for thread in &design.threads {
        let Record::Jef { index, kind } = thread.record else {
            unreachable!("threads are fitted to the chart before they are written");
        };
        indexes.push(if indexes.last() == Some(&index) { SAME_THREAD } else { index });
        kinds.push(kind);
    }
    if indexes.contains(&SAME_THREAD) {
        notes.push("JEF has no code for a stop within one thread, so the machine may show another color there; keep the thread that the plan gives".into());
    }
    let mut bytes = header.0.to_vec();
    bytes.extend(indexes.iter().chain(&kinds).flat_map(|number| number.to_le_bytes()));
    let start = bytes.len();
    let mut records = Records { bytes, is_trimmed: false };
    encode(design, &mut records);
    let mut bytes = records.bytes;
    bytes.extend([ESCAPE, END]);
    let pairs = (bytes.len() - start) / 2;
    let fields = [(STITCH_OFFSET, start), (BLOCK_COUNT, kinds.len()), (PAIR_COUNT, pairs)];
    for (offset, number) in fields {
        bytes[offset..][..4].copy_from_slice(&(number as u32).to_le_bytes());
    }
    bytes
}

impl JefHeader {
    /// For a design around the origin, in a hoop of the given size.
    pub(super) fn new(extent: Extent, hoop: Point, notes: &mut Vec<String>) -> Self {
        let reaches = [-extent.min.x, -extent.min.y, extent.max.x, extent.max.y];
        let margins = |hoop: Point| {
            let halves = [hoop.x / 2, hoop.y / 2];
            let margins = [0, 1, 2, 3].map(|side| halves[side % 2] - reaches[side]);
            margins.iter().all(|&margin| margin >= 0).then_some(margins)
        };
        let holds_the_hoop = |known: &(u32, Point)| known.1.x >= hoop.x && known.1.y >= hoop.y;
        let largest = HOOPS[HOOPS.len() - 1];
        let (code, size) = match HOOPS.into_iter().find(holds_the_hoop) {
            Some(known) => known,
            None if margins(largest.1).is_some() => largest,
            None => (largest.0, hoop),
        };
        if !holds_the_hoop(&largest) {
            notes.push("JEF has no published code for a hoop this large, so the file has that of the largest; if the machine refuses it, save it again from Janome's software".into());
        }

        let mut bytes = [[0; 4], 0x14u32.to_le_bytes()].concat();
        // A fixed date, so that the same designs always give the same file.
        bytes.extend(b"20000101000000\0\0");
        bytes.extend([0, 0, code].into_iter().flat_map(u32::to_le_bytes));
        let hoops = [HOOPS[1].1, HOOPS[0].1, HOOPS[3].1, size];
        let margins = hoops.into_iter().flat_map(|hoop| margins(hoop).unwrap_or([-1; 4]));
        bytes.extend(reaches.into_iter().chain(margins).flat_map(i32::to_le_bytes));
        Self(bytes.try_into().expect("the header has 29 numbers"))
    }
}
