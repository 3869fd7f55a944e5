//! Beam passes over the whole graph, ever wider, in the directions and styles that have done best.
//!
//! A beam also gives a bound, from the states that it dropped, and a proof if it dropped none.

use crate::best::Best;
use crate::certificate::Reason;
use crate::instance::Instance;
use crate::method::{Claim, Method, Precedence, Situation, Turn};
use crate::pass::{Pass, Run, Style};
use crate::price::{Price, UNREACHABLE};
use crate::resources::Ended;
use crate::tuning::Tuning;
use crate::view::Direction;

/// A direct try that lasts this many layers nearly always lasts to the end.
const SURE_DEPTH: usize = 100;
/// On a larger graph a beam costs more than a failed direct try, so that goes first.
const SMALL_GRAPH: u64 = 1 << 12;
/// Once every entrant has had a pass, the width grows by this much and half of them drop out.
const WIDENING: usize = 4;
/// Luck matters about as much as style, so this many always stay.
const FEWEST_ENTRANTS: usize = 4;
/// The work of the first pass for each task and rule, until one has been measured.
const GUESSED_WORK: u64 = 40;
/// With no wider a gap, pruning by the target is worth more than comparing styles.
const SMALL_GAP: Price = 4;

#[derive(Clone, Copy)]
struct Entrant {
    direction: Direction,
    style: Style,
    /// The cost of its last word.
    result: Price,
}

/// One of the two passes that come before styles are compared.
#[derive(Clone, Copy, PartialEq)]
enum FirstPass {
    Beam,
    /// An exact pass, which proves a graph whose layers stay narrow.
    Direct,
}

pub struct Beams {
    /// They are taken from the end.
    first_passes: Vec<FirstPass>,
    entrants: Vec<Entrant>,
    next: usize,
    width: usize,
    run: Option<Box<dyn Run>>,
    /// The work of the last beam, scaled to the width of the next.
    beam_work: u64,
}

impl Beams {
    pub fn new(instance: &Instance, tuning: &Tuning) -> Self {
        let (size, settings) = (instance.graph.size(), instance.beam_settings());
        let mut first_passes = vec![FirstPass::Direct, FirstPass::Beam];
        if size > SMALL_GRAPH {
            first_passes.reverse();
        }
        let both =
            |&style| Direction::BOTH.map(|direction| Entrant { direction, style, result: 0 });
        let mut entrants: Vec<Entrant> = settings.styles.iter().flat_map(both).collect();
        // The first beam has the usual style, so another style goes next.
        entrants.swap(0, 2);
        Self {
            first_passes,
            entrants,
            next: 0,
            width: tuning.first_beam_width.div_ceil(settings.narrowing),
            run: None,
            beam_work: size * GUESSED_WORK,
        }
    }

    fn next_pass(&self, instance: &Instance, best: &Best, tuning: &Tuning) -> Pass {
        let Entrant { direction, mut style, .. } = self.entrants[self.next];
        if !self.first_passes.is_empty() {
            style = Style::USUAL;
        }
        if instance.scale.is_breaking_ties() {
            style.step_weight = 1.0;
        }
        let view = instance.view(direction);
        // While styles are compared, each must reach the end to have a result.
        let is_comparing = self.entrants.len() > FEWEST_ENTRANTS
            && best.cost - best.bound > SMALL_GAP
            && !instance.scale.is_breaking_ties();
        match self.first_passes.last() {
            Some(FirstPass::Direct) => Pass::exact(view, best.target(), tuning.direct_width),
            None if is_comparing => Pass::beam(view, best.cost + best.cost / 8, self.width, style),
            _ => Pass::beam(view, best.target(), self.width, style),
        }
    }

    /// Takes note of a pass that is over.
    fn record(&mut self, work: u64, result: Price) -> Result<(), Ended> {
        let first_pass = self.first_passes.pop();
        if first_pass != Some(FirstPass::Direct) {
            self.beam_work = work;
        }
        if first_pass.is_some() {
            return Ok(());
        }
        self.entrants[self.next].result = result;
        self.next += 1;
        if self.next == self.entrants.len() {
            self.entrants.sort_by_key(|entrant| entrant.result);
            self.entrants.truncate((self.next / 2).max(FEWEST_ENTRANTS));
            self.next = 0;
            self.width = self.width.checked_mul(WIDENING).ok_or(Ended::NothingLeft)?;
            self.beam_work *= WIDENING as u64;
        }
        Ok(())
    }
}

impl Method for Beams {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        let mut run = match self.run.take() {
            Some(run) => run,
            None => instance.begin(self.next_pass(instance, best, resources.tuning), resources)?,
        };
        let work = run.advance(budget, resources);
        let report = run.report();
        let result = instance.learn(best, report);
        instance.notes.add(report.bound, || Reason::Pass(self.entrants[self.next].direction));
        if report.out_of_memory {
            return Err(Ended::OutOfMemory);
        }
        if report.is_over {
            self.record(report.work, result.unwrap_or(UNREACHABLE))?;
        } else {
            self.run = Some(run);
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        self.run.as_ref().map_or(0, |run| run.bytes())
    }

    fn claim(&self, now: &Situation) -> Claim {
        let report = self.run.as_ref().map(|run| run.report());
        let is_direct = self.first_passes.last() == Some(&FirstPass::Direct);
        let goes_first = Claim { precedence: Precedence::GoesFirst, ..Claim::USUAL };
        // A beam gives nothing until it is over, so it waits until the rounds can pay for one.
        let expected_work = self.beam_work.max(report.map_or(0, |report| report.expected_work));
        if is_direct && report.is_some_and(|report| report.layers > SURE_DEPTH) {
            Claim { for_other_goal: 0.0, ..goes_first }
        } else if !is_direct && expected_work > now.clock * 2 {
            Claim { weight: 0.0, ..Claim::USUAL }
        } else if self.first_passes.is_empty() {
            Claim::USUAL
        } else {
            goes_first
        }
    }
}
