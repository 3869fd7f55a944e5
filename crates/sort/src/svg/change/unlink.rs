//! Makes clones into copies where that saves pick-ups.
//!
//! The drawing is sorted with its clones, and then with copies. If that is better, the clones of
//! each original, and then single clones, are put back for as long as the result stays as good.
//! A clone of several pens would share one plotter layer, so there it always becomes a copy.

use std::collections::BTreeMap;
use std::time::Duration;

use brushplan_core::FindingKind::{Changed, Held};
use brushplan_core::{Finding, Options, Setting, Stop, counted};
use hashbrown::HashSet;
use roxmltree::NodeId;
use web_time::Instant;

use super::copy::Copier;
use super::sort_without_paper;
use crate::artwork::{Artwork, DrawingError, Monitor, SortOptions, Sorted};
use crate::svg::coat::Coat;
use crate::svg::holds::Hold;
use crate::svg::read::Drawing;
use crate::svg::source::{Element, tag};
use crate::svg::stitch::is_design;
use crate::svg::{Opened, open};

/// Putting clones back may take this many further sorts, with no more than this many tasks in all.
const MOST_TRIALS: usize = 24;
const MOST_TASKS_IN_TRIALS: usize = 100_000;

/// Sorts a file, with copies in place of the clones that cost pick-ups.
pub(super) fn sort_unlinked(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted, DrawingError> {
    open(svg, options, monitor, |opened, artwork| {
        let index = opened.drawing.index;
        let copier = Copier::new(index, is_design(index));
        let (families, refused) = families(opened.drawing, &copier, options);
        let mut trials =
            Trials { opened, copier, options, limits, monitor, searched: Duration::ZERO };
        let linked = trials.sort(svg, if families.is_empty() { 1 } else { 3 })?;
        let Best { sorted, unlinked, differing, untried } =
            trials.best(linked, families, &artwork)?;

        let mut notes = Vec::new();
        if unlinked > 0 {
            notes.push(Changed.says(format!("unlinked {}", counted(unlinked, "clone"))));
        }
        if let left @ 1.. = refused + differing {
            let left = counted(left, "clone");
            notes.push(Held.says(format!(
                "left {left} linked, since a copy would be drawn or sewn differently"
            )));
        }
        if untried > 0 {
            let left = counted(untried, "clone");
            notes.push(
                Held.says(format!("left {left} linked without trying copies, which may do better")),
            );
        }
        if notes.is_empty() {
            notes.push(Held.says("unlinked no clone, since that would save nothing"));
        }
        let sorted = sorted.with_findings(notes);
        Ok(match untried {
            0 => sorted,
            _ if monitor.is_cancelled() => {
                sorted.interrupted(fewest_colors(opened, &artwork, options))
            }
            _ => sorted.with_bound_of(fewest_colors(opened, &artwork, options)),
        })
    })
}

/// How many pick-ups the colors take, whichever clones become copies. A piece of several pens may
/// share one layer, so its pens do not count.
fn fewest_colors(opened: &Opened, artwork: &Artwork, options: &SortOptions) -> usize {
    let tasks = opened.drawing.coats.iter().flat_map(|coat| &coat.task);
    let colors: HashSet<u32> =
        tasks.filter(|task| task.color == task.own_color).map(|task| task.color).collect();
    let is_paper = |color: u32| {
        artwork.colors[color as usize].rgb.is_some_and(|rgb| options.colors.is_paper(rgb))
    };
    colors.into_iter().filter(|&color| !is_paper(color)).count()
}

/// The hint for a drawing whose clones change color inside, and how many such changes it has.
pub(in crate::svg) fn hint_for_clones(drawing: &Drawing) -> (Finding, usize) {
    let is_clone = |piece: Element| tag(piece) == "use" && drawing.holds.get(piece).is_none();
    let units = drawing.units.iter().map(|unit| &drawing.coats[unit.clone()]);
    let changes = units.filter(|coats| is_clone(coats[0].piece)).map(|coats| {
        let colors = coats.iter().flat_map(|coat| &coat.task).map(|task| task.own_color);
        colors.clone().zip(colors.skip(1)).filter(|(one, next)| one != next).count()
    });
    let effect = "makes clones into copies, whose colors can be sorted apart";
    (Finding::hint(Setting::UnlinkClones, effect, None), changes.sum())
}

/// For each original, the clones whose copies may save something, and how many such cannot be copied.
fn families<'a>(
    drawing: &Drawing<'a>,
    copier: &Copier<'a>,
    options: &SortOptions,
) -> (Vec<Vec<Element<'a>>>, usize) {
    let (mut families, mut refused) = (BTreeMap::<u32, Vec<_>>::new(), 0);
    for coats in drawing.coats.chunk_by(|a, b| a.owner == b.owner) {
        let clone = coats[0].owner;
        // A single shape gains only if it is to be hidden, which an original cannot be.
        let tasks = coats.iter().filter(|coat| coat.task.is_some()).count();
        let may_gain = tasks > usize::from(options.colors.skipped.is_empty());
        if tag(clone) == "use" && may_gain && !drawing.holds.get(clone).is_some_and(Hold::pins) {
            match copier.original(clone) {
                Some(original) => {
                    families.entry(NodeId::get(original.id())).or_default().push(clone)
                }
                None => refused += 1,
            }
        }
    }
    (families.into_values().collect(), refused)
}

struct Trials<'t, 'a> {
    opened: &'t Opened<'t, 'a>,
    copier: Copier<'a>,
    options: &'t SortOptions,
    limits: &'t Options,
    monitor: &'t Monitor,
    searched: Duration,
}

/// The best result, and what became of the clones.
struct Best {
    sorted: Sorted,
    unlinked: usize,
    /// Those whose copies would look different.
    differing: usize,
    /// Those whose copies were never sorted, so that no search has a bound for them.
    untried: usize,
}

impl<'a> Trials<'_, 'a> {
    fn best(
        &mut self,
        linked: Sorted,
        mut families: Vec<Vec<Element<'a>>>,
        artwork: &Artwork,
    ) -> Result<Best, DrawingError> {
        let mut trials = MOST_TRIALS.min(MOST_TASKS_IN_TRIALS / artwork.tasks.len().max(1));
        let all = families.concat().len();
        let mut untried = 0;
        if all > 0 && !self.looks_the_same(&families.concat()) {
            untried = families.drain(trials.min(families.len())..).map(|it| it.len()).sum();
            families.retain(|family| self.looks_the_same(family));
        }
        if self.monitor.is_cancelled() {
            return Ok(Best { sorted: linked, unlinked: 0, differing: 0, untried: all });
        }
        let mut clones = families.concat();
        let differing = all - untried - clones.len();
        let Some(mut best) = self.sort_with_copies(&clones)? else {
            return Ok(Best { sorted: linked, unlinked: 0, differing, untried: all - differing });
        };
        // No choice of clones does better than copies of all.
        let bound = best.clone();
        let needed = self.clones_of_several_pens();
        let is_needed = |clones: &[Element]| clones.iter().any(|it| needed.contains(&it.id()));
        if !is_needed(&clones) && !best.costs_less_than(&linked) {
            // A sort of the copies that was cut short says nothing of what they would save.
            untried += if bound.limit() == Some(Stop::Cancelled) { clones.len() } else { 0 };
            return Ok(Best { sorted: linked.bounded_by(&bound), unlinked: 0, differing, untried });
        }
        let singles = families.iter().filter(|it| it.len() > 1).flat_map(|it| it.chunks(1));
        for kept in families.iter().map(Vec::as_slice).chain(singles).filter(|it| !is_needed(it)) {
            let kept: HashSet<NodeId> = kept.iter().map(|clone| clone.id()).collect();
            let fewer: Vec<_> =
                clones.iter().copied().filter(|clone| !kept.contains(&clone.id())).collect();
            if trials == 0 || !bound.is_optimal() || self.monitor.is_cancelled() {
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
        Ok(Best { sorted: best.bounded_by(&bound), unlinked: clones.len(), differing, untried })
    }

    fn clones_of_several_pens(&self) -> HashSet<NodeId> {
        let owners = self.opened.drawing.coats.chunk_by(|a, b| a.owner == b.owner);
        let has_several = |coats: &&[Coat]| {
            let mut pens = coats.iter().flat_map(|coat| &coat.task).map(|task| task.own_color);
            self.options.layers && pens.next().is_some_and(|first| pens.any(|pen| pen != first))
        };
        owners.filter(has_several).map(|coats| coats[0].owner.id()).collect()
    }

    fn looks_the_same(&self, clones: &[Element<'a>]) -> bool {
        if self.monitor.is_cancelled() {
            return false;
        }
        let changes = self
            .copier
            .text(clones)
            .map(|text| self.opened.comparer.changes(&text, self.options.layers));
        changes.is_some_and(|changes| changes.is_ok_and(|changes| changes.is_empty()))
    }

    fn sort_with_copies(&mut self, clones: &[Element<'a>]) -> Result<Option<Sorted>, DrawingError> {
        let is_needless = clones.is_empty() || self.monitor.is_cancelled();
        let Some(text) = (!is_needless).then(|| self.copier.text(clones)).flatten() else {
            return Ok(None);
        };
        match self.sort(&self.opened.file.with_text(Some(&text), None), 1) {
            Err(DrawingError::Cancelled) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Sorts a file in one of `shares` parts of the time that is left.
    fn sort(&mut self, svg: &[u8], shares: u32) -> Result<Sorted, DrawingError> {
        let (mut limits, started) = (self.limits.clone(), Instant::now());
        limits.time_limit = limits.time_limit.map(|all| all.saturating_sub(self.searched) / shares);
        let sorted = sort_without_paper(svg, self.options, &limits, self.monitor);
        self.searched += started.elapsed();
        sorted
    }
}
