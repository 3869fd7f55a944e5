//! Makes clones into copies where that saves pick-ups.
//!
//! The drawing is sorted with its clones, and then with copies. If that is better, the clones of
//! each original, and then single clones, are put back for as long as the result stays as good.
//! A clone of several pens would share one plotter layer, so there it always becomes a copy.

use std::collections::BTreeMap;
use std::time::Duration;

use brushplan_core::FindingKind::{Changed, Held};
use brushplan_core::{Finding, Stop, counted};
use hashbrown::HashSet;
use web_time::Instant;

use super::copy::Copier;
use super::skip::sort_without_paper;
use crate::artwork::{DrawingError, Sorted};
use crate::svg::mark::{has_several_pens, tasks};
use crate::svg::open::Opened;
use crate::svg::read::Drawing;
use crate::svg::request::{Request, Result};
use crate::svg::source::{Element, tag};

/// Putting clones back may take this many further sorts, with no more than this many tasks in all.
const MOST_TRIALS: usize = 24;
const MOST_TASKS_IN_TRIALS: usize = 100_000;

/// Sorts a file, with copies in place of the clones that cost pick-ups if that was asked for.
pub(super) fn sort_unlinked(svg: &[u8], request: Request) -> Result<Sorted> {
    if !request.options.unlink_clones {
        return sort_without_paper(svg, request);
    }
    request.open(svg, |opened, _| {
        let copier = Copier::new(opened.drawing);
        let (families, refused) = families(opened.drawing, &copier);
        let fates = Fates { differing: refused, ..Fates::default() };
        let mut trials = Trials { opened, copier, request, searched: Duration::ZERO, fates };
        let linked = trials.sort(svg, if families.is_empty() { 1 } else { 3 })?;
        let sorted = trials.best(linked, families)?.with_findings(trials.fates.notes());
        Ok(match trials.fates.untried {
            0 => sorted,
            _ if request.monitor.is_cancelled() => {
                sorted.interrupted(fewest_colors(opened.drawing))
            }
            _ => sorted.with_bound_of(fewest_colors(opened.drawing)),
        })
    })
}

/// How many pick-ups the colors take, whichever clones become copies. A piece of several pens may
/// share one layer, so its pens do not count.
fn fewest_colors(Drawing { marks, colors, options, .. }: &Drawing) -> usize {
    let is_paper =
        |pen: u32| colors.all[pen as usize].rgb.is_some_and(|it| options.colors.is_paper(it));
    let alone = tasks(marks).filter(|task| task.color == task.pen && !is_paper(task.pen));
    alone.map(|task| task.pen).collect::<HashSet<_>>().len()
}

/// For each original, the clones whose copies may save something, and how many such cannot be copied.
fn families<'a>(drawing: &Drawing<'a>, copier: &Copier<'a>) -> (Vec<Vec<Element<'a>>>, usize) {
    let (mut families, mut refused) = (BTreeMap::<Element, Vec<_>>::new(), 0);
    for marks in drawing.owners() {
        let clone = marks[0].owner;
        // A single shape gains only if it is to be hidden, which an original cannot be.
        let may_gain =
            tasks(marks).count() > usize::from(drawing.options.colors.skipped.is_empty());
        if tag(clone) == "use" && may_gain && !drawing.holds.pins(clone) {
            match copier.original(clone) {
                Some(original) => families.entry(original).or_default().push(clone),
                None => refused += 1,
            }
        }
    }
    (families.into_values().collect(), refused)
}

/// How many clones met each fate.
#[derive(Default)]
struct Fates {
    unlinked: usize,
    /// Those whose copies would be drawn or sewn differently.
    differing: usize,
    /// Those whose copies were never sorted, so that no search has a bound for them.
    untried: usize,
}

impl Fates {
    fn notes(&self) -> Vec<Finding> {
        let mut notes = Vec::new();
        if self.unlinked > 0 {
            notes.push(Changed.says(format!("unlinked {}", counted(self.unlinked, "clone"))));
        }
        let left = [
            (self.differing, ", since a copy would be drawn or sewn differently"),
            (self.untried, " without trying copies, which may do better"),
        ];
        for (count, why) in left.into_iter().filter(|fate| fate.0 > 0) {
            notes.push(Held.says(format!("left {} linked{why}", counted(count, "clone"))));
        }
        if notes.is_empty() {
            notes.push(Held.says("unlinked no clone, since that would save nothing"));
        }
        notes
    }
}

struct Trials<'a> {
    opened: &'a Opened<'a>,
    copier: Copier<'a>,
    request: Request<'a>,
    searched: Duration,
    fates: Fates,
}

impl<'a> Trials<'a> {
    fn best(&mut self, linked: Sorted, mut families: Vec<Vec<Element<'a>>>) -> Result<Sorted> {
        let (drawing, monitor) = (self.opened.drawing, self.request.monitor);
        let task_count = tasks(&drawing.marks).count().max(1);
        let mut trials = MOST_TRIALS.min(MOST_TASKS_IN_TRIALS / task_count);
        let all = families.concat().len();
        if all > 0 && !self.looks_the_same(&families.concat()) {
            self.fates.untried = families.split_off(trials.min(families.len())).concat().len();
            families.retain(|family| self.looks_the_same(family));
        }
        if monitor.is_cancelled() {
            self.fates.untried = all;
            return Ok(linked);
        }
        let mut clones = families.concat();
        self.fates.differing += all - self.fates.untried - clones.len();
        let Some(mut best) = self.sort_with_copies(&clones)? else {
            self.fates.untried += clones.len();
            return Ok(linked);
        };
        // No choice of clones does better than copies of all.
        let bound = best.clone();
        let mixed = drawing.owners().filter(|it| drawing.options.layers && has_several_pens(it));
        let needed: HashSet<_> = mixed.map(|marks| marks[0].owner.id()).collect();
        let is_needed = |clones: &[Element]| clones.iter().any(|it| needed.contains(&it.id()));
        if !is_needed(&clones) && !best.costs_less_than(&linked) {
            // A sort of the copies that was cut short says nothing of what they would save.
            if bound.limit() == Some(Stop::Cancelled) {
                self.fates.untried += clones.len();
            }
            return Ok(linked.bounded_by(&bound));
        }
        let singles = families.iter().filter(|it| it.len() > 1).flat_map(|it| it.chunks(1));
        for kept in families.iter().map(Vec::as_slice).chain(singles).filter(|it| !is_needed(it)) {
            let kept: HashSet<_> = kept.iter().map(|clone| clone.id()).collect();
            let fewer =
                Vec::from_iter(clones.iter().copied().filter(|it| !kept.contains(&it.id())));
            if trials == 0 || !bound.is_optimal() || monitor.is_cancelled() {
                break;
            } else if fewer.is_empty() || fewer.len() == clones.len() {
                continue;
            }
            trials -= 1;
            if let Some(sorted) =
                self.sort_with_copies(&fewer)?.filter(|it| !best.costs_less_than(it))
            {
                (best, clones) = (sorted, fewer);
            }
        }
        self.fates.unlinked = clones.len();
        Ok(best.bounded_by(&bound))
    }

    /// The text with copies of `clones`, unless it is too long or no longer wanted.
    fn text(&self, clones: &[Element<'a>]) -> Option<String> {
        let is_needless = clones.is_empty() || self.request.monitor.is_cancelled();
        if is_needless { None } else { self.copier.text(clones) }
    }

    fn looks_the_same(&self, clones: &[Element<'a>]) -> bool {
        let changes = self.text(clones).and_then(|text| self.opened.comparer.changes(&text).ok());
        changes.is_some_and(|changes| changes.is_empty())
    }

    fn sort_with_copies(&mut self, clones: &[Element<'a>]) -> Result<Option<Sorted>> {
        let Some(text) = self.text(clones) else { return Ok(None) };
        match self.sort(&self.opened.file.with_text(Some(&text), None), 1) {
            Err(DrawingError::Cancelled) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Sorts a file in one of `shares` parts of the time that is left.
    fn sort(&mut self, svg: &[u8], shares: u32) -> Result<Sorted> {
        let started = Instant::now();
        let mut limits = self.request.limits.clone();
        limits.time_limit = limits.time_limit.map(|all| all.saturating_sub(self.searched) / shares);
        let sorted = sort_without_paper(svg, Request { limits: &limits, ..self.request });
        self.searched += started.elapsed();
        sorted
    }
}
