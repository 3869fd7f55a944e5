//! Carries a block from one format into another, with the same needle points and trims.

use super::records::JUMPS_IN_A_TRIM;
use super::{Header, StitchFormat, dst, exp};
use crate::stitches::design::{Action, Arrival, Block, Step};

impl Header {
    /// What a block of this file sews in the format `output`, if that is not the block itself.
    pub fn meaning_in(&self, output: StitchFormat, block: &Block) -> Option<Block> {
        match *self {
            Self::Exp { has_trim_code } if output != StitchFormat::Exp => {
                exp::without_marked_stitches(block, has_trim_code)
            }
            _ => None,
        }
    }

    /// Makes a new EXP file write its trims as the EXP files among its `sources` do.
    pub fn follow_trims_of<'a>(&mut self, sources: impl Iterator<Item = &'a Self>) {
        let have_code = sources.filter_map(|source| match *source {
            Self::Exp { has_trim_code } => Some(has_trim_code),
            _ => None,
        });
        if let (Self::Exp { has_trim_code }, Some(any_has_code)) = (self, have_code.max()) {
            *has_trim_code = any_has_code;
        }
    }
}

impl StitchFormat {
    /// A block of another format, without the jumps that would mean something else in this one:
    /// three in a row may be a trim, one of no length is a trim in JEF, and the end of any may be
    /// sewn in PES.
    pub(in crate::stitches) fn adopt(self, block: &Block) -> Block {
        let mut steps: Vec<Step> = Vec::with_capacity(block.steps.len());
        for arrival in block.arrivals() {
            let to = arrival.stitch.to;
            match steps.last().map(|step| step.to) {
                None => steps.push(Step::new(Action::Jump, to)),
                Some(from) if arrival.is_cut => {
                    steps.push(Step::new(Action::Trim, from));
                    if from != to {
                        steps.push(Step::new(Action::Jump, to));
                    }
                }
                Some(from) if self.keeps_jump(&arrival, (to - from).reach()) => {
                    steps.push(Step::new(Action::Jump, to));
                }
                Some(_) => {}
            }
            steps.push(Step::new(Action::Stitch, to));
        }
        Block { steps, ..*block }
    }

    /// Whether a move with no trim is written as a jump, and not as one long stitch. Both leave
    /// the same thread. `reach` is its length along the longer axis.
    fn keeps_jump(self, arrival: &Arrival, reach: i32) -> bool {
        let was_jump = arrival.landing == Some(arrival.stitch.to) && reach > 0;
        let longest_stitch = JUMPS_IN_A_TRIM as i32 * dst::REACH;
        match self {
            // In that range, the other formats need jumps for what is meant as a stitch.
            Self::Pes | Self::Vp3 => was_jump && (reach <= dst::REACH || reach > longest_stitch),
            // A stitch needs one jump fewer, and so is further from being taken for a trim.
            Self::Dst | Self::Jef | Self::Exp => was_jump && reach <= longest_stitch - dst::REACH,
        }
    }
}
