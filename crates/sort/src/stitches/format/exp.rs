//! Melco EXP: moves of two bytes, and escapes of four. It has no header, colors or end code.
//!
//! Some programs write a code for a trim, and others only a run of jumps. A Bernette takes the code
//! for a move and shifts the design, so a file that has none gets none.

use super::cursor::Cursor;
use super::recorder::Recorder;
use super::records::pair::ESCAPE;
use super::records::{Encoder, JUMPS_IN_A_TRIM, encode, pair, trim_by_jumps};
use crate::stitches::design::{Action, Block, Design, Extent, Point, Step};
use crate::stitches::error::{Result, damaged};

const STOP: u8 = 0x01;
/// Other readers take it for a stitch, but the programs that write it mean a jump.
const MARKED_STITCH: u8 = 0x02;
const JUMP: u8 = 0x04;
const END: u8 = 0x10;
const TRIM: u8 = 0x80;
const TRIM_ARGUMENT: [u8; 2] = [0x07, 0x00];
const END_OF_TEXT: u8 = 0x1a;

const ODD_TRIMS: &str = "this EXP file's trims hold moves, which other readers skip and so did \
                         this one; look at the result in your own program before sewing";

/// The design, and whether the file has the code for a trim.
pub(super) fn read(bytes: &[u8]) -> Result<(Design, bool)> {
    let (mut cursor, mut recorder) = (Cursor::new(bytes, 0, "last stitch"), Recorder::default());
    let mut has_trim_code = false;
    let mut has_odd_trims = false;
    // The jumps since the last stitch, now and at the end of each block.
    let mut jumps = 0;
    let mut closing_jumps = Vec::new();
    while !matches!(
        cursor.rest(),
        [] | [END_OF_TEXT] | [ESCAPE, END] | [ESCAPE, END, 0, 0] | [ESCAPE, END, 0, 0, END_OF_TEXT]
    ) {
        let code = match cursor.array()? {
            [ESCAPE, code] => code,
            stitch => {
                jumps = 0;
                recorder.push(Action::Stitch, pair::read(stitch))?;
                continue;
            }
        };
        let argument = cursor.array()?;
        jumps += usize::from(code == JUMP);
        match code {
            MARKED_STITCH => recorder.push(Action::MarkedStitch, pair::read(argument))?,
            JUMP => recorder.push(Action::Jump, pair::read(argument))?,
            STOP => {
                closing_jumps.push(std::mem::take(&mut jumps));
                recorder.stop()?;
                recorder.push(Action::Jump, pair::read(argument))?;
            }
            TRIM => {
                has_odd_trims |= ![TRIM_ARGUMENT, [0, 0]].contains(&argument);
                has_trim_code = true;
                recorder.trim()?;
            }
            _ => return Err(damaged(cursor.offset - 4, format!("EXP has no code {code:#04x}"))),
        }
    }
    closing_jumps.push(jumps);
    let mut design = recorder.finish()?;
    if !has_trim_code {
        for (block, jumps) in design.blocks.iter_mut().zip(closing_jumps) {
            block.steps = with_trims_at_jumps(&block.steps);
            block.ends_with_trim = jumps >= JUMPS_IN_A_TRIM && !block.is_empty();
        }
    }
    if has_odd_trims {
        design.caveats.push(ODD_TRIMS.into());
    }
    Ok((design, has_trim_code))
}

/// The `steps` of a block, with a trim before each run of jumps that stands for one.
fn with_trims_at_jumps(steps: &[Step]) -> Vec<Step> {
    let mut marked: Vec<Step> = Vec::with_capacity(steps.len());
    for way in steps.split_inclusive(|step| step.is_stitch()) {
        if let Some(&last) = marked.last()
            && way.len() > JUMPS_IN_A_TRIM
            && way[0].action != Action::Trim
            && !has_equal_parts(last.to, way)
        {
            marked.push(Step::new(Action::Trim, last.to));
        }
        marked.extend(way);
    }
    marked
}

/// Whether the jumps and the stitch of a `way` are alike, as the parts of one long stitch are.
fn has_equal_parts(from: Point, way: &[Step]) -> bool {
    const ROUNDING: i32 = 2;
    let first = way[0].to - from;
    let is_like_the_first = |pair: &[Step]| (pair[1].to - pair[0].to - first).reach() <= ROUNDING;
    first.reach() > 2 * ROUNDING && way.windows(2).all(is_like_the_first)
}

/// A block with its marked stitches as the jumps that they mean, if it has any.
pub(super) fn without_marked_stitches(block: &Block, has_trim_code: bool) -> Option<Block> {
    if !block.steps.iter().any(|step| step.action == Action::MarkedStitch) {
        return None;
    }
    let first = block.steps.iter().position(|step| step.action == Action::Stitch)?;
    let last = block.steps.iter().rposition(|step| step.action == Action::Stitch)?;
    let mut steps = vec![Step::new(Action::Jump, block.steps[first].to)];
    for &step in &block.steps[first..=last] {
        let is_marked = step.action == Action::MarkedStitch;
        steps.push(if is_marked { Step::new(Action::Jump, step.to) } else { step });
    }
    if !has_trim_code {
        steps = with_trims_at_jumps(&steps);
    }
    let trims_after = block.steps[last..].iter().any(|step| step.action == Action::Trim);
    Some(Block { steps, ends_with_trim: block.ends_with_trim || trims_after, ..*block })
}

struct Records {
    bytes: Vec<u8>,
    has_trim_code: bool,
}

impl Encoder for Records {
    const RANGE: Extent = pair::RANGE;

    fn go(&mut self, action: Action, by: Point) {
        match action {
            Action::Jump => self.bytes.extend([ESCAPE, JUMP]),
            Action::MarkedStitch => self.bytes.extend([ESCAPE, MARKED_STITCH]),
            _ => {}
        }
        self.bytes.extend(pair::write(by));
    }

    fn trim(&mut self, here: Point, following: &[Step]) {
        if self.has_trim_code {
            self.bytes.extend([[ESCAPE, TRIM], TRIM_ARGUMENT].as_flattened());
        } else {
            trim_by_jumps(self, here, following);
        }
    }

    fn stop(&mut self) {
        self.bytes.extend([ESCAPE, STOP, 0, 0]);
    }
}

pub(super) fn write(design: &Design, has_trim_code: bool) -> Vec<u8> {
    let mut records = Records { bytes: Vec::new(), has_trim_code };
    encode(design, &mut records);
    records.bytes
}
