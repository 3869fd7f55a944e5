//! What is said when designs do not fit, and which setting would fit more.

use brushplan_core::{Finding, Message, Setting, Suggestion, message, printable};

use super::batch::{Batch, PLAIN_GAP_MM, millimetres};
use super::layout::Layout;
use crate::stitches::design::Point;
use crate::stitches::error::{Result, unsuitable};
use crate::stitches::grouping::FABRIC_GAP_MM;

/// Less than this leaves no room to cut the pieces apart.
const NARROWEST_GAP_MM: i32 = 2;

/// A gap in whole millimetres that does better than the present one.
pub(super) struct NarrowerGap<T> {
    pub millimetres: i32,
    pub result: T,
}

impl<T: Ord + Copy> NarrowerGap<T> {
    /// The widest gap that does as well as the narrowest that can be advised, if that beats the
    /// `present` result. `result_at` takes tenths of a millimetre, and a larger result is better.
    pub fn find(batch: &Batch, present: T, mut result_at: impl FnMut(i32) -> T) -> Option<Self> {
        let narrowest = if batch.has_applique() { PLAIN_GAP_MM as i32 } else { NARROWEST_GAP_MM };
        let mut too_wide = (batch.layout().gap + 9) / 10;
        if narrowest >= too_wide {
            return None;
        }
        let mut best = Self { millimetres: narrowest, result: result_at(10 * narrowest) };
        while best.result > present && best.millimetres + 1 < too_wide {
            let millimetres = best.millimetres.midpoint(too_wide);
            match result_at(10 * millimetres) {
                result if result >= best.result => best = Self { millimetres, result },
                _ => too_wide = millimetres,
            }
        }
        (best.result > present).then_some(best)
    }

    pub fn setting(&self) -> Suggestion {
        Setting::Gap.to(format!("{}mm", self.millimetres))
    }

    /// What must hold for it to be safe, as the end of a sentence.
    pub fn condition(&self, batch: &Batch) -> &'static str {
        let is_close = batch.has_applique() && f64::from(self.millimetres) < FABRIC_GAP_MM;
        if is_close {
            ", if each piece of fabric is cut to stay clear of its neighbours"
        } else {
            ""
        }
    }
}

fn gap_for_more_copies(batch: &Batch, present: usize) -> Option<NarrowerGap<usize>> {
    let most = |gap| Layout { gap, ..batch.layout() }.most_copies(batch.copy_limit());
    NarrowerGap::find(batch, present, most)
}

fn most_if_turned(batch: &Batch) -> usize {
    Layout { may_turn: true, ..batch.layout() }.most_copies(batch.copy_limit())
}

/// The settings that would fill a hoop with more than so many `copies` of each design.
pub(super) fn hints(batch: &Batch, copies: usize) -> Vec<Finding> {
    let effect = |most| format!("would fit {} in place of {copies}", count_of(most, batch));
    let turned = (!batch.hoop.rotate).then(|| most_if_turned(batch)).filter(|&most| most > copies);
    let rotate = turned.map(|most| Finding::hint(Setting::Rotate, effect(most), None));
    let gap = gap_for_more_copies(batch, copies)
        .map(|gap| Finding::hint(gap.setting(), effect(gap.result) + gap.condition(batch), None));
    rotate.into_iter().chain(gap).collect()
}

/// "1 copy", or "3 copies of each design".
fn count_of(copies: usize, batch: &Batch) -> String {
    let of_each = if batch.sizes.len() > 1 { " of each design" } else { "" };
    format!("{copies} {}{of_each}", if copies == 1 { "copy" } else { "copies" })
}

fn fit_once(layout: Layout, sizes: &[Point]) -> bool {
    Layout { sizes, ..layout }.fits(&vec![1; sizes.len()])
}

/// Fails if a design is too large for the hoop even alone.
pub(super) fn check_each_fits(batch: &Batch) -> Result<()> {
    let layout = batch.layout();
    let Some(design) = batch.sizes.iter().position(|&size| !fit_once(layout, &[size])) else {
        return Ok(());
    };
    let name = printable(&batch.sources[design].file.name);
    let (size, hoop) = (millimetres(batch.sizes[design]), millimetres(batch.field));
    let cause = format!("{name} is {size}, which does not fit in a hoop of {hoop}");
    let turning = Layout { may_turn: true, ..layout };
    let rotate = match most_if_turned(batch) {
        0 if fit_once(turning, &[batch.sizes[design]]) => {
            message![", but ", Setting::Rotate, " would turn it to fit"]
        }
        0 => Message::default(),
        most => message![", or {most} with ", Setting::Rotate],
    };
    Err(unsuitable(message![cause, ": 0 copies would fit", rotate]))
}

/// Says that the `copies` do not fit in one hoop, and how many would.
pub(super) fn too_many(batch: &Batch, copies: &[usize]) -> Message {
    let (layout, files) = (batch.layout(), batch.sizes.len());
    let most = layout.most_copies(batch.copy_limit());
    let mut fitting = if most == 0 {
        let first = (1..files).take_while(|&count| fit_once(layout, &batch.sizes[..count])).count();
        message!["one copy each of the first {first} of the {files} files would fit"]
    } else {
        message![count_of(most, batch), " would fit"]
    };
    let more = |count: usize| if most == 0 { "all".to_owned() } else { count.to_string() };
    let turned = most_if_turned(batch);
    if turned > most {
        fitting = message![fitting, ", or ", more(turned), " with ", Setting::Rotate];
    }
    if let Some(gap) = gap_for_more_copies(batch, most) {
        let (setting, condition) = (gap.setting(), gap.condition(batch));
        fitting = message![fitting, ", or ", more(gap.result), " with ", setting, condition];
    }
    let total = copies.iter().copied().fold(0, usize::saturating_add);
    let what = match layout.sizes {
        [size] => format!("{total} copies of {}", millimetres(*size)),
        _ => format!("{total} designs"),
    };
    let (hoop, gap) = (millimetres(layout.hoop), f64::from(layout.gap) / 10.0);
    message!["{what} do not fit in a hoop of {hoop} with {gap} mm between them: ", fitting]
}
