//! What a sort gives back.

use brushplan_check::Explanation;
use brushplan_core::{
    CancelToken, Cost, Finding, Plan, Problem, Setting, Severity, Stop, TaskId, Trade,
};
use hashbrown::HashSet;

use super::explanation::Causes;
use super::hints::is_worth_saying;
use super::needles::{Halt, Load, Threading};
use super::order::Price;
use super::{Before, Look, Outline, Output, Sheet};

/// A drawing in its new order, and what was done to it.
#[derive(Clone, Debug)]
pub struct Sorted {
    pub(super) output: Output,
    pub(super) trade: Trade,
    pub(super) before: Before,
    pub(super) problem: Problem,
    pub(super) plan: Plan,
    pub(super) threading: Threading,
    pub(super) cost: Cost,
    pub(super) bound: Price,
    pub(super) causes: Causes,
    pub(super) stop: Stop,
    pub(super) travel_before_mm: f64,
    pub(super) travel_mm: f64,
    pub(super) hints: Vec<Finding>,
    pub(super) outlines: Vec<Outline>,
    pub(super) canvas: [f32; 2],
    /// Cuts the explanation short.
    #[doc(hidden)]
    pub cancel: Option<CancelToken>,
}

impl Sorted {
    /// The file, in the encoding that it came in. Unless layers were asked for, it is the input
    /// byte for byte if no better order was found.
    pub fn bytes(&self) -> &[u8] {
        &self.output.bytes
    }

    /// For a DST or EXP file, the extension and the bytes of the file that lists its colors.
    /// Write it beside the sorted file, under the same name.
    pub fn sidecar(&self) -> Option<(&str, &[u8])> {
        self.output.sidecar.as_ref().map(|(extension, bytes)| (*extension, &bytes[..]))
    }

    /// Every color file that belongs beside the output: the one of [`sidecar`](Self::sidecar), and
    /// an `.inf` if that one cannot hold the threads' names and codes.
    pub fn sidecars(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let both = self.output.sidecar.iter().chain(&self.output.second_sidecar);
        both.map(|(extension, bytes)| (*extension, &bytes[..]))
    }

    #[doc(hidden)]
    pub fn sheet(&self) -> Option<&Sheet> {
        self.output.sheet.as_ref()
    }

    #[doc(hidden)]
    pub fn look(&self) -> Option<&Look> {
        self.output.look.as_ref()
    }

    /// The left, top, width and height of the hoop on the canvas, if there is one.
    #[doc(hidden)]
    pub fn hoop(&self) -> Option<[f32; 4]> {
        let [width, height] = self.canvas;
        self.output.sheet.as_ref()?.hoop_mm.map(|_| [0.0, 0.0, width, height])
    }

    /// The pick-ups that the drawing took as it came.
    pub fn before(&self) -> usize {
        self.before.pickups
    }

    /// The problem that was solved: the fills and strokes as tasks, named like `sun:fill`, with the
    /// rules that overlap makes.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The order of [`bytes`](Self::bytes), as a plan for [`problem`](Self::problem).
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Whether it is a stitch file for a machine with several needles.
    #[doc(hidden)]
    pub fn has_needles(&self) -> bool {
        self.sheet().is_some() && self.problem.setup().is_some_and(|it| it.slots > Some(1))
    }

    /// For a stitch file on a machine with several needles, the cones to put on before the first step.
    pub fn first_loads(&self) -> &[Load] {
        &self.threading.first
    }

    /// For a stitch file on a machine with several needles, the later changes of cones. The plan's
    /// slots are chosen so that they are few, and fall where the machine stops for fabric anyway.
    pub fn halts(&self) -> &[Halt] {
        &self.threading.halts
    }

    /// The steps before the last, from 1, that sew a fabric step or end where the file stopped
    /// within a thread.
    #[doc(hidden)]
    pub fn fabric_stops(&self) -> Vec<usize> {
        let Some(sheet) = self.sheet() else { return Vec::new() };
        let stops = |task: &TaskId| {
            let row = &sheet.rows[task.index()];
            row.is_fabric_step || row.is_stop
        };
        let steps = (1..self.plan.len()).zip(self.plan.pickups());
        steps.filter(|(_, step)| step.tasks().iter().any(stops)).map(|(step, _)| step).collect()
    }

    /// The steps, from 1, after which the machine must stop, for fabric or for cones.
    #[doc(hidden)]
    pub fn stops(&self) -> Vec<usize> {
        let mut stops = self.fabric_stops();
        stops.extend(self.halts().iter().map(Halt::after_step));
        stops.sort_unstable();
        stops.dedup();
        stops
    }

    /// No order that keeps the picture and its whole pieces has fewer pick-ups.
    pub fn lower_bound(&self) -> usize {
        self.bound.pickups
    }

    /// What the plan costs: its pick-ups, unless there is a [machine](crate::SortOptions::machine).
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// What the file costs in its own order and its own colors. If the machine has costs only for
    /// the new colors, no gain is known, and this is [`cost`](Self::cost).
    pub fn cost_before(&self) -> Cost {
        self.before.cost.unwrap_or(self.cost)
    }

    #[doc(hidden)]
    pub fn as_it_came(&self) -> Before {
        self.before
    }

    /// No order that keeps the picture and its whole pieces costs less.
    pub fn cost_bound(&self) -> Cost {
        self.bound.cost
    }

    /// Whether the plan is proved to cost the least, which without a machine is the fewest
    /// pick-ups. If not, either a
    /// [`limit`](Self::limit) was reached or the [`notes`](Self::notes) say what stood in the way.
    pub fn is_optimal(&self) -> bool {
        self.cost == self.bound.cost
    }

    /// The limit that ended the search before a proof, if one did.
    pub fn limit(&self) -> Option<Stop> {
        Some(self.stop).filter(|&stop| stop != Stop::Proved && !self.is_optimal())
    }

    /// The length of the jumps from the end of each shape to the start of the next, as the file
    /// came. A piece that moves whole counts as one shape.
    pub fn travel_before_mm(&self) -> f64 {
        self.travel_before_mm
    }

    /// The same length in the new order.
    pub fn travel_mm(&self) -> f64 {
        self.travel_mm
    }

    /// How many shapes became two, a fill and a stroke.
    pub fn splits(&self) -> usize {
        self.output.splits
    }

    /// What was kept whole, left in place or changed, and why.
    pub fn notes(&self) -> &[Finding] {
        &self.output.notes
    }

    /// The settings that would help much with this file.
    pub fn hints(&self) -> &[Finding] {
        &self.hints
    }

    /// Why the file takes its pick-ups, in plain words: for each color that must be picked up
    /// again, a chain of overlapping shapes that forces it. The wording may change.
    pub fn explanation(&self) -> String {
        let why =
            Explanation::until(self.cancel.as_ref(), &self.problem, &self.plan, self.bound.pickups);
        let why = why.with_cost_bound(self.bound.cost).in_trade(self.trade);
        let mut lines = Vec::from_iter(why.reasons().next().map(|_| self.causes.legend.clone()));
        lines.push(why.opening());
        lines.extend(why.reasons().map(|reason| reason.to_string()));
        lines.extend(self.causes.remarks(&self.problem, &why));
        let mut closing = why.closing();
        if !self.causes.are_exact && why.bound() > self.lower_bound() {
            closing = vec![format!(
                "Some of this was taken on the safe side, as the notes say, so the only proved \
                 bound is {}.",
                self.trade.count(self.lower_bound())
            )];
        } else if !self.is_optimal() && self.limit().is_none() {
            // The last sentence would blame the search.
            closing.pop();
            closing.push("The notes say what kept this plan from a proof.".to_owned());
        }
        lines.into_iter().chain(closing).map(|line| line + "\n").collect()
    }

    #[doc(hidden)]
    pub fn trade(&self) -> Trade {
        self.trade
    }

    /// How to show a task of [`Self::problem`].
    #[doc(hidden)]
    pub fn outline(&self, task: TaskId) -> &Outline {
        &self.outlines[task.index()]
    }

    /// The width and height of the canvas, whose top left corner is the origin.
    #[doc(hidden)]
    pub fn canvas(&self) -> [f32; 2] {
        self.canvas
    }
}

/// For a format that sorts a changed copy of its file, or several.
impl Sorted {
    pub(crate) fn with_before(self, before: Before) -> Self {
        Self { before, ..self }
    }

    /// Puts these notes before those that it has, and these hints after.
    pub(crate) fn with_findings(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        let findings = findings.into_iter().map(|finding| finding.in_trade(self.trade));
        let (hints, notes): (Vec<_>, Vec<_>) = findings
            .filter(|finding| is_worth_saying(finding, self.plan.len()))
            .partition(|finding| finding.severity() == Severity::Hint);
        self.output.notes.splice(..0, notes);
        self.hints.extend(hints);
        self
    }

    /// The result of both sorts, where this one was given the file that `first` wrote.
    pub(crate) fn after_sort(mut self, first: &Self) -> Self {
        self.output.notes.retain(|note| !first.notes().contains(note));
        self.output.splits += first.output.splits;
        self.travel_before_mm = first.travel_before_mm;
        self.with_findings(first.notes().to_vec())
    }

    pub(crate) fn sheet_mut(&mut self) -> Option<&mut Sheet> {
        self.output.sheet.as_mut()
    }

    /// For a sort whose colors were changed before it began.
    pub(crate) fn drop_hints_on_colors(&mut self) {
        let recolors = |setting| matches!(setting, Setting::Colors | Setting::MergeColors);
        self.hints.retain(|hint| !hint.suggestion().is_some_and(|it| recolors(it.setting)));
    }

    pub(crate) fn color_count(&self) -> usize {
        self.plan.pickups().map(|pickup| pickup.color()).collect::<HashSet<_>>().len()
    }

    /// Claims only that so many `colors` must be picked up, where the search had a narrower
    /// problem than the user's.
    pub(crate) fn with_bound_of(mut self, colors: usize) -> Self {
        self.bound.pickups = self.bound.pickups.min(colors);
        self.bound.cost = match self.problem.has_machine() {
            true => Cost::ZERO,
            false => Cost::of_count(self.bound.pickups),
        };
        self
    }

    /// The result where the sort was cancelled before it had tried all that was asked for.
    pub(crate) fn interrupted(self, colors: usize) -> Self {
        Self { stop: Stop::Cancelled, ..self.with_bound_of(colors) }
    }

    pub(crate) fn costs_less_than(&self, other: &Self) -> bool {
        (self.cost, self.plan.len()) < (other.cost, other.plan.len())
    }

    /// Claims no more than was proved for `freer`, which has all the orders that this has.
    pub(crate) fn bounded_by(mut self, freer: &Self) -> Self {
        self.bound.pickups = self.bound.pickups.min(freer.bound.pickups);
        if freer.bound.cost < self.bound.cost {
            (self.bound.cost, self.stop) = (freer.bound.cost, freer.stop);
        }
        self
    }
}
