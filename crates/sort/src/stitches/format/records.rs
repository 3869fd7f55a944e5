//! Turns a design into the relative records of DST, EXP, JEF and PEC, none longer than they allow.

use crate::stitches::design::{Action, Design, Extent, Point, Step};

/// DST, JEF and some EXP files mean a trim by this many jumps in a row.
pub(super) const JUMPS_IN_A_TRIM: usize = 3;

/// What a format does for each kind of record.
pub(super) trait Encoder {
    /// The moves that one record can hold.
    const RANGE: Extent;
    /// Whether the needle goes down where a jump ends, if a stitch leads on from there.
    const SEWS_AT_LANDINGS: bool = false;

    /// A stitch or a jump that fits.
    fn go(&mut self, action: Action, by: Point);

    /// A trim at `here`. In some formats the `following` jumps spell it already.
    fn trim(&mut self, here: Point, following: &[Step]);

    fn stop(&mut self);
}

/// Encodes all but the end of the file, and returns where the frame is then.
pub(super) fn encode<E: Encoder>(design: &Design, encoder: &mut E) -> Point {
    let mut here = Point::ORIGIN;
    for (number, block) in design.blocks.iter().enumerate() {
        if number > 0 {
            encoder.stop();
        } else if block.starts_with_trim {
            encoder.trim(here, &[]);
        }
        for (place, step) in block.steps.iter().enumerate() {
            match step.action {
                Action::Trim => encoder.trim(here, &block.steps[place + 1..]),
                action => go(encoder, action, step.to - here),
            }
            here = step.to;
        }
        if block.ends_with_trim {
            encoder.trim(here, &[]);
        }
    }
    if let Some(parking) = design.parking {
        go(encoder, Action::Jump, parking - here);
    }
    design.parking.unwrap_or(here)
}

/// A move that is too long becomes equal parts, of which all but the last are jumps.
fn go<E: Encoder>(encoder: &mut E, action: Action, by: Point) {
    if E::RANGE.contains(by) {
        return encoder.go(action, by);
    }
    if E::SEWS_AT_LANDINGS && action != Action::Jump {
        go(encoder, Action::Jump, by);
        return encoder.go(action, Point::ORIGIN);
    }
    let reach = E::RANGE.max.x;
    let parts = (by.reach() + reach - 1) / reach;
    let after = |part: i32| Point::new(by.x * part / parts, by.y * part / parts);
    for part in 1..=parts {
        let action = if part == parts { action } else { Action::Jump };
        encoder.go(action, after(part) - after(part - 1));
    }
}

/// Whether the `following` steps begin with enough jumps to be a trim.
pub(super) fn spell_a_trim(following: &[Step]) -> bool {
    let jumps = following.iter().take_while(|step| step.action == Action::Jump);
    jumps.take(JUMPS_IN_A_TRIM).count() == JUMPS_IN_A_TRIM
}

/// Writes a trim at `here` as jumps, unless the `following` ones spell it already.
pub(super) fn trim_by_jumps(encoder: &mut impl Encoder, here: Point, following: &[Step]) {
    if spell_a_trim(following) {
        return;
    }
    // Out and back, towards the middle, so that the frame never passes the hoop's edge.
    let inward = |place: i32| if place > 0 { -1 } else { 1 };
    for length in [2, -1, -1] {
        encoder.go(Action::Jump, Point::new(length * inward(here.x), length * inward(here.y)));
    }
}

/// EXP and JEF hold a move in two signed bytes with y pointing up. An x of -128 is their escape.
pub(super) mod pair {
    use crate::stitches::design::{Extent, Point};

    pub const ESCAPE: u8 = 0x80;
    pub const RANGE: Extent = Extent { min: Point::new(-127, -127), max: Point::new(127, 128) };

    pub fn read([x, y]: [u8; 2]) -> Point {
        Point::new(x.cast_signed().into(), -i32::from(y.cast_signed()))
    }

    pub fn write(by: Point) -> [u8; 2] {
        [by.x as u8, -by.y as u8]
    }
}
