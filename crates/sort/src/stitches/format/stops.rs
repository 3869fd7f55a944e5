//! How each format stops a machine that has several needles, and so sews on at a thread change.
//!
//! No format has a code for it. Where a format has a way at all, it is one more block, with no
//! stitch and the thread of the block before.

use brushplan_core::{Finding, FindingKind};

use super::StitchFormat;
use crate::artwork::fabric::missing_stops;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stitches) enum Stop {
    /// The change code is written twice, whichever thread follows.
    DoubledCode,
    /// The thread is listed again. Where the next block has that thread, it is the stop already.
    RepeatedThread,
}

impl Stop {
    /// Whether it takes a block with no stitch, where the next block `keeps_thread` or not.
    pub fn needs_empty_block(self, keeps_thread: bool) -> bool {
        self == Self::DoubledCode || !keeps_thread
    }
}

/// `other_way` ends the advice.
pub(in crate::stitches) fn note_on_missing_stops(cause: &str, other_way: &str) -> Finding {
    let advice = format!("set it to stop at each stop of the plan{other_way}");
    missing_stops(FindingKind::MissingStops, cause, &advice)
}

impl StitchFormat {
    /// `is_own` says that a file of this very format has the stop already.
    pub(in crate::stitches) fn stop(self, is_own: bool) -> Option<Stop> {
        match self {
            // Nothing says what an EXP machine does at a doubled code, so none is ever added.
            Self::Exp if is_own => Some(Stop::DoubledCode),
            Self::Dst => Some(Stop::DoubledCode),
            Self::Pes | Self::Jef => Some(Stop::RepeatedThread),
            Self::Vp3 | Self::Exp => None,
        }
    }

    /// What the operator must know of a design that needs such stops.
    pub(in crate::stitches) fn note_on_stops(self) -> Finding {
        let how = match self {
            Self::Dst => {
                "a second change code, at which a Tajima waits; on other machines, give that extra \
                 step the stop code, such as C00"
            }
            Self::Pes => {
                "one more step in the same thread; a Brother PR may sew on through it, so check \
                 that its screen shows a pause there"
            }
            Self::Jef => {
                "one more step with thread index 0; check that the machine's screen shows a pause \
                 there"
            }
            Self::Vp3 | Self::Exp => {
                let cause = format!("{} has no code for a stop", self.name());
                return note_on_missing_stops(&cause, ", or write DST");
            }
        };
        FindingKind::Changed
            .says(format!("each stop for a machine with several needles is written as {how}"))
    }
}
