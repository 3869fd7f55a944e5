//! Lays a whole order out in as few hoops as can be found, and then for the fewest threads.
//!
//! | step | modules |
//! |---|---|
//! | Judge what may share a hoop, and at how many threads | `lot`, `judge`, `words` |
//! | Divide the order | `first`, `fewer_hoops`, `fewer_threads` |
//! | Say how far from the best that may be | `bounds` |
//! | Sort and write each hoop | `sewing`, `result` |

mod bounds;
mod fewer_hoops;
mod fewer_threads;
mod first;
mod judge;
mod lot;
mod result;
mod sewing;
mod words;

use std::cmp::Reverse;

use brushplan_core::{Finding, FindingKind, Options, Setting, counted, message};
pub use result::{Hoop, Hoops};
use web_time::Instant;

use super::batch::Batch;
use super::options::{Copies, HoopOptions};
use super::room::{NarrowerGap, check_each_fits};
use crate::artwork::options::pixels;
use crate::artwork::{DrawingError, Monitor, SortOptions, Stage};
use crate::stitches::canvas::THREAD_MM;
use crate::stitches::error::{Result, internal, unsuitable};
use crate::stitches::file::StitchFile;
use crate::stitches::limits;
use bounds::Bounds;
use judge::{Judge, Spacing};
use lot::{Division, Lot};
use sewing::Sewn;
use words::Words;

/// The work of the search for fewer hoops, and of the shorter one that tries another setting.
const WORK_FOR_HOOPS: u64 = 150_000_000;
const WORK_FOR_A_HINT: u64 = 15_000_000;

pub(crate) fn sort(
    files: &[StitchFile],
    hoop: &HoopOptions,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Hoops> {
    let mut batch = Batch::read(files, hoop, options, monitor)?;
    let copies = batch.copies()?;
    check_each_fits(&batch)?;
    let words = prepare(&mut batch, &copies, monitor)?;
    let (start, order) = (Instant::now(), Lot::of(&copies));
    let judge_for = |spacing| Judge::new(&batch, &words, spacing, halfway(start, limits), monitor);
    let mut judge = judge_for(Spacing::of(&batch));
    monitor.report(Stage::Searching, 0.0);
    let bounds = Bounds::new(&judge);
    let (hoop_bound, mut thread_bound) = (bounds.hoops(&order), bounds.threads(&judge, &order));
    let (given, found) = fewest_hoops(&mut judge, &copies, hoop_bound, WORK_FOR_HOOPS)?;
    let found = fewer_threads::search(&mut judge, found, thread_bound);
    let hints = hints(&batch, &copies, found.hoops(), judge_for);

    let lots = Vec::from_iter(found.0.keys().chain(given.0.keys()));
    let steps = |lot: &Lot| lot.sum(|design| batch.sources[design].step_count() as u64);
    limits::check_order_steps(found.0.keys().map(steps).sum())?;
    let deadline = limits.time_limit.and_then(|limit| start.checked_add(limit));
    let sewn =
        Sewn::all(&judge, lots, limits, deadline, |done| monitor.report(Stage::Writing, done))?;
    // The search only estimates threads, so the order given may yet prove better.
    let (before, limit) = (sewn.total(&given), judge.stop.or(sewn.limit()));
    let keeps_given = before.is_some_and(|it| sewn.total(&found).is_none_or(|found| it < found));
    let mut files = sewn.into_files(if keeps_given { given } else { found })?;
    check_all_there(&files, &copies)?;

    let mut notes = batch.notes.clone();
    let hoops: usize = files.iter().map(Hoop::times).sum();
    if !options.machine.loaded.is_empty() {
        thread_bound = thread_bound.saturating_sub(hoops * options.machine.loaded.len());
        let note = message!["every hoop is planned to start with the threads of ", Setting::Loaded];
        notes.extend((hoops > 1).then(|| FindingKind::Remark.says(note)));
    }
    // Where no copy comes near enough to hold another in order, every layout has the same rules.
    let lie_apart = pixels(f64::from(batch.layout().gap) / 10.0 - THREAD_MM) > options.clearance;
    if hoops == 1 && lie_apart && !files[0].sorted.problem().has_machine() {
        thread_bound = thread_bound.max(files[0].sorted.lower_bound());
    }
    if options.colors.may_recolor() {
        files.iter_mut().for_each(|hoop| hoop.sorted.drop_hints_on_colors());
    }
    let before = before.map(|(hoops, _, threads)| (hoops, threads));
    let order = Hoops { files, hoop_bound, thread_bound, before, limit, notes, hints };
    if order.hoops() < hoop_bound || order.threads() < thread_bound {
        return Err(internal("a lower bound exceeds the order"));
    }
    Ok(order)
}

/// How many hoops [`sort`] would take for these `copies`, each of which fits alone.
pub(super) fn hoops_needed(
    mut batch: Batch,
    copies: &[usize],
    limits: &Options,
    monitor: &Monitor,
) -> Result<usize> {
    let words = prepare(&mut batch, copies, monitor)?;
    let deadline = halfway(Instant::now(), limits);
    let judge = &mut Judge::new(&batch, &words, Spacing::of(&batch), deadline, monitor);
    let (bounds, order) = (Bounds::new(judge), Lot::of(copies));
    let (_, mut found) = fewest_hoops(judge, copies, bounds.hoops(&order), WORK_FOR_HOOPS)?;
    if found.hoops() > bounds.hoops(&order) {
        // An exchange for fewer threads may empty a hoop.
        found = fewer_threads::search(judge, found, bounds.threads(judge, &order));
    }
    Ok(found.hoops())
}

/// Refuses what is no order, and settles the threads.
fn prepare(batch: &mut Batch, copies: &[usize], monitor: &Monitor) -> Result<Words> {
    if batch.hoop.copies == Copies::Fill {
        let cause = message![Setting::Several, " needs a number for ", Setting::Copies];
        return Err(unsuitable(message![cause, ", since \"fill\" is as many as fit in one hoop"]));
    }
    limits::check_order_copies(batch.total(copies, |_| 1))?;
    batch.is_order = true;
    batch.recolor_as_one(monitor)?;
    Ok(Words::of(batch))
}

/// Dividing the order may take half of the time, so that the hoops can still be sorted.
fn halfway(start: Instant, limits: &Options) -> Option<Instant> {
    start.checked_add(limits.time_limit? / 2)
}

/// The division in the order given, and the one with the fewest hoops that so much `work` finds.
fn fewest_hoops(
    judge: &mut Judge,
    copies: &[usize],
    bound: usize,
    work: u64,
) -> Result<(Division, Division)> {
    let order = Lot::of(copies);
    if bound == 1 && judge.fits_at_all(&order) {
        let whole = Division([(order, 1)].into());
        return Ok((whole.clone(), whole));
    }
    let given = first::in_order_given(judge, copies).ok_or(DrawingError::Cancelled)?;
    let first = first::best(judge, copies, &given);
    Ok((given, fewer_hoops::search(judge, first, bound, work)))
}

/// The settings with which the order takes fewer than its present `hoops`. The search that tries
/// each is the start of the one that would run, so that one does at least as well.
fn hints<'a>(
    batch: &Batch,
    copies: &[usize],
    hoops: usize,
    judge_for: impl Fn(Spacing) -> Judge<'a>,
) -> Vec<Finding> {
    let hoops_with = |spacing| {
        let judge = &mut judge_for(spacing);
        let bound = Bounds::new(judge).hoops(&Lot::of(copies));
        if bound >= hoops || !judge.may_work_until(u64::MAX) {
            return hoops;
        }
        fewest_hoops(judge, copies, bound, WORK_FOR_A_HINT).map_or(hoops, |found| found.1.hoops())
    };
    let effect =
        |fewer| format!("would fit the order in {} in place of {hoops}", counted(fewer, "hoop"));
    let present = Spacing::of(batch);
    let turned = (!present.may_turn).then(|| hoops_with(Spacing { may_turn: true, ..present }));
    let rotate = turned.filter(|&fewer| fewer < hoops);
    let rotate = rotate.map(|fewer| Finding::hint(Setting::Rotate, effect(fewer), None));
    let with_gap = |gap| Reverse(hoops_with(Spacing { gaps: [gap; 2], ..present }));
    let gap = NarrowerGap::find(batch, Reverse(hoops), with_gap)
        .map(|gap| Finding::hint(gap.setting(), effect(gap.result.0) + gap.condition(batch), None));
    rotate.into_iter().chain(gap).collect()
}

fn check_all_there(files: &[Hoop], copies: &[usize]) -> Result<()> {
    let mut sewn = vec![0; copies.len()];
    for hoop in files {
        hoop.copies.iter().for_each(|&(design, count)| sewn[design] += count * hoop.times);
    }
    if sewn == copies { Ok(()) } else { Err(internal("the hoops do not have every copy once")) }
}
