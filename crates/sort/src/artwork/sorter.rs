//! Orders, writes and compares, and grows more careful for as long as the result differs.
//!
//! The lower bound comes from the first rules alone. Later rounds only add rules, so a bound from
//! one of them would be a claim about a narrower problem.

use std::time::Duration;

use brushplan_core::{Cost, FindingKind, Options, Stop};

use super::arrange::Arranger;
use super::explanation::Causes;
use super::hints::hints;
use super::ink::Bounds;
use super::order::{Found, Graph, Painted, Price, Pricing, deferred_if_better, name_as_on, tidy};
use super::rules::Rules;
use super::searches::Searches;
use super::{
    Artwork, Before, DrawingError, Format, Monitor, Order, SortOptions, Sorted, Stage, Trust,
    Unchanged, replay,
};

/// Up to this many differences, only the units round them are held in order.
const FEW_DIFFERENCES: usize = 1000;
const ROUNDS_OF_REPAIR: usize = 6;

const ROUGH: &str = "not every overlap was worked out, so some shapes keep their order unchecked";
const UNPAINTED: &str = "shapes keep their order round symbols, text and layers that are shown \
                         but not painted, so some colors are taken up again";
const STOPS: &str = "another color stays between two steps of one color so that the machine \
                     stops there, which may take more changes";
const CAREFUL: &str = "the first order changed the picture, so this is a more careful sort";
const GAVE_UP: &str = "each better order changed the picture, so the order is left as it is";
const DETOUR: &str = "by the table of costs, some changes are cheaper by way of a color that is \
                      not painted with, which a file cannot say";
const UNCHECKED: &str = "no new order had been checked yet, so the file is left as it is";

/// Sorts `artwork`, which `format` has read.
pub(crate) fn sort(
    mut artwork: Artwork,
    format: &impl Format,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted, DrawingError> {
    // New colors that were asked for may not have been chosen.
    if options.colors.may_recolor() && monitor.is_cancelled() {
        return Err(DrawingError::Cancelled);
    }
    name_as_on(&options.machine, &mut artwork.colors);
    let machine = &options.machine;
    let pricing = Pricing::new(&artwork, &artwork.colors, &artwork.task_colors(), machine)?;
    let painted = Painted::of(&artwork, pricing);
    let rules = Rules::of(&artwork, options, monitor);
    // Every stage so far takes the safe side when it is cancelled, and so may add needless rules.
    let is_rough = rules.is_rough || monitor.is_cancelled();
    let mut searches = Searches::new(&artwork, &painted, rules, limits, monitor);
    let graph = searches.graph();
    let found = searches.search(&graph, &graph.as_drawn());
    let trust = match artwork.trust {
        Trust::Rules if is_rough => Trust::Colors,
        trust => trust,
    };
    let bound = trusted_bound(&found, trust, &painted);
    let before = Before::of(&artwork, machine);
    let mut to_beat = graph.price(&graph.as_drawn());
    if let Some(pickups) = artwork.pickups_before {
        let cost = if graph.pricing.is_some() { to_beat.cost } else { Cost::of_count(pickups) };
        to_beat = Price { cost, pickups };
    }
    let sorter =
        Sorter { artwork: &artwork, format, options, monitor, painted: &painted, graph, to_beat };
    let Ending { order, written, stop, mut notes } = sorter.best_ending(searches, found.order)?;
    let (graph, problem) = (sorter.graph, found.problem);
    let cost = graph.price(&order).cost;
    if found.has_detour && cost > bound.cost {
        notes.push(DETOUR);
    }
    let plan = replay::confirmed(&artwork, &problem, &graph, &order, bound)
        .map_err(|cause| DrawingError::Internal { cause })?;
    let mut output = format.finish(&artwork, written)?;
    let mut findings = artwork.notes.clone();
    findings.extend(problem.note_on_idle_colors());
    findings.extend(notes.into_iter().map(|note| FindingKind::Held.says(note)));
    findings.append(&mut output.notes);
    findings.extend(hints(&artwork, &painted, &graph, &order, options, monitor));
    let arranger = Arranger::new(&artwork, &painted, &graph, monitor);
    let sorted = Sorted {
        stop: if monitor.is_cancelled() { Stop::Cancelled } else { stop },
        travel_before_mm: arranger.travel_mm(&graph.as_drawn()),
        travel_mm: arranger.travel_mm(&order),
        causes: Causes::of(&artwork, options, trust == Trust::Rules),
        outlines: artwork.tasks.into_iter().map(|task| task.outline).collect(),
        trade: artwork.trade,
        canvas: artwork.canvas,
        hints: Vec::new(),
        cancel: limits.cancel.clone(),
        output,
        before,
        problem,
        plan,
        cost,
        bound,
    };
    Ok(sorted.with_findings(findings))
}

/// The bound of the first search, as far as it holds for the file.
fn trusted_bound(found: &Found, trust: Trust, painted: &Painted) -> Price {
    let pickups = match trust {
        Trust::Rules => found.lower_bound,
        Trust::Colors => painted.color_count(),
        Trust::Nothing => found.lower_bound.min(1),
    };
    let cost = match (trust, &painted.pricing) {
        (_, None) => Cost::of_count(pickups),
        (Trust::Rules, Some(_)) => found.cost_bound,
        (Trust::Colors, Some(pricing)) => pricing.cost_of_colors(),
        (Trust::Nothing, Some(_)) => Cost::ZERO,
    };
    Price { cost, pickups }
}

struct Sorter<'a, F> {
    artwork: &'a Artwork,
    format: &'a F,
    options: &'a SortOptions,
    monitor: &'a Monitor,
    painted: &'a Painted,
    /// The first rules.
    graph: Graph<'a>,
    /// A new order is written for its price only if that is lower than this.
    to_beat: Price,
}

/// Where the loop of order, write and compare ended.
struct Ending<W> {
    /// The painted units.
    order: Vec<usize>,
    written: Result<W, Unchanged>,
    stop: Stop,
    notes: Vec<&'static str>,
}

/// An order of the painted units that passed the comparison, and its file.
type Accepted<W> = Result<(Vec<usize>, W), Unchanged>;

impl<'a, F: Format> Sorter<'a, F> {
    /// The ending from the `best` order for the first rules, or from the first plan if that is better.
    ///
    /// Repairs cost more from some orders than from others, so without the second try a longer
    /// search could end with more pick-ups than no search at all.
    fn best_ending(
        &self,
        searches: Searches<'a>,
        best: Vec<usize>,
    ) -> Result<Ending<F::Written>, DrawingError> {
        let (mut hasty, least) = (searches.clone(), self.graph.price(&best));
        let ending = self.ending(searches, best)?;
        let price = self.graph.price(&ending.order);
        if price <= least || !hasty.has_time || self.monitor.is_cancelled() {
            return Ok(ending);
        }
        hasty.limits.time_limit = Some(Duration::ZERO);
        let first_plan = hasty.search(&self.graph, &self.graph.as_drawn()).order;
        if price <= self.graph.price(&first_plan) {
            return Ok(ending);
        }
        let other = Ending { stop: ending.stop, ..self.ending(hasty, first_plan)? };
        Ok(if self.graph.price(&other.order) < price { other } else { ending })
    }

    fn ending(
        &self,
        mut searches: Searches<'a>,
        order: Vec<usize>,
    ) -> Result<Ending<F::Written>, DrawingError> {
        let mut notes = Vec::new();
        let accepted = match self.order_write_and_compare(&mut searches, order, &mut notes) {
            Err(DrawingError::Cancelled) => {
                notes = vec![UNCHECKED];
                Err(Unchanged::Cancelled)
            }
            other => other?,
        };
        notes.extend(searches.rules.is_rough.then_some(ROUGH));
        let (order, written) = match accepted {
            Ok((order, written)) => (order, Ok(written)),
            Err(cause) => (self.graph.as_drawn(), Err(cause)),
        };
        Ok(Ending { order, written, stop: searches.stop, notes })
    }

    fn order_write_and_compare(
        &self,
        searches: &mut Searches<'a>,
        order: Vec<usize>,
        notes: &mut Vec<&'static str>,
    ) -> Result<Accepted<F::Written>, DrawingError> {
        if self.artwork.is_fixed {
            return Ok(Err(Unchanged::NoGain));
        }
        let mut order = self.first_order(searches, order, notes);
        let mut round = 0;
        let mut has_differed = false;
        while self.graph.price(&order) < self.to_beat || !order.is_sorted() {
            let (written, differences) = self.write_and_compare(searches, &order)?;
            if differences.is_empty() {
                notes.extend(has_differed.then_some(CAREFUL));
                return Ok(Ok((order, written)));
            }
            has_differed = true;
            if round > ROUNDS_OF_REPAIR {
                break;
            }
            if differences.len() > FEW_DIFFERENCES {
                round = ROUNDS_OF_REPAIR;
            }
            round += 1;
            order = self.repaired(searches, order, &differences, round);
        }

        let mut accepted = Err(Unchanged::NoGain);
        if self.artwork.is_always_written {
            let as_drawn = self.graph.as_drawn();
            let (written, differences) = self.write_and_compare(searches, &as_drawn)?;
            if !differences.is_empty() {
                return Ok(Err(Unchanged::Differs));
            }
            accepted = Ok((as_drawn, written));
        }
        notes.extend(has_differed.then_some(GAVE_UP));
        Ok(accepted)
    }

    /// The first order to write: `order`, under the rules that the search did not see.
    fn first_order(
        &self,
        searches: &mut Searches<'a>,
        mut order: Vec<usize>,
        notes: &mut Vec<&'static str>,
    ) -> Vec<usize> {
        let mut graph = None;
        let mut obey = |searches: &mut Searches<'a>, note| {
            let price = self.graph.price(&order);
            let obeying = searches.obeying(std::mem::take(&mut order));
            (graph, order) = (Some(obeying.0), obeying.1);
            notes.extend((self.graph.price(&order) > price).then_some(note));
        };
        if self.graph.has_strict_rules() {
            obey(searches, STOPS);
        }
        if !self.painted.is_all() {
            searches.rules.add_among_all(0.0);
            obey(searches, UNPAINTED);
        }
        self.polished(graph.as_ref().unwrap_or(&self.graph), order)
    }

    /// An order that keeps what lies at the `differences` as it was. In the last `round`,
    /// everything that could make a difference keeps its order.
    fn repaired(
        &self,
        searches: &mut Searches<'a>,
        order: Vec<usize>,
        differences: &[Bounds],
        round: usize,
    ) -> Vec<usize> {
        let is_last = round > ROUNDS_OF_REPAIR;
        if is_last {
            searches.rules.add_among_all(self.format.resolution());
        } else {
            differences.iter().for_each(|&place| searches.rules.add_at(place));
        }
        let (graph, searched) = searches.obeying(order.clone());
        let deferred = (!is_last).then(|| deferred_if_better(&graph, &order, &searched, round));
        match deferred.flatten() {
            Some(order) if graph.price(&order) < self.to_beat => self.arranged(&graph, order),
            _ => self.polished(&graph, searched),
        }
    }

    /// Of the orders that are as good as `order`, one that splits and moves little.
    fn polished(&self, graph: &Graph, order: Vec<usize>) -> Vec<usize> {
        let is_gain = graph.price(&order) < self.to_beat;
        self.arranged(graph, if is_gain { tidy(graph, order) } else { graph.as_drawn() })
    }

    /// `order`, with the units of each pick-up in an order that suits the machine.
    fn arranged(&self, graph: &Graph, order: Vec<usize>) -> Vec<usize> {
        let clashes = |pair, places: &[usize]| self.format.clashes(self.artwork, pair, places);
        let arranger = Arranger::new(self.artwork, self.painted, graph, self.monitor);
        arranger.arranged(order, self.options.travel, self.format.may_clash().then_some(clashes))
    }

    fn write_and_compare(
        &self,
        searches: &Searches,
        order: &[usize],
    ) -> Result<(F::Written, Vec<Bounds>), DrawingError> {
        self.monitor.report(Stage::Writing, 0.0);
        let written = self.format.write(self.artwork, &self.full(searches, order))?;
        self.monitor.report(Stage::Comparing, 0.0);
        let differences =
            if self.options.fall_back { self.format.differences(&written)? } else { Vec::new() };
        Ok((written, differences))
    }

    /// An `order` of the painted units, with the other units put back.
    fn full(&self, searches: &Searches, order: &[usize]) -> Order {
        let Self { artwork, painted, graph, options, .. } = self;
        let follows = |unit: usize| artwork.units[unit].anchor.or(unit.checked_sub(1));
        Order {
            units: painted.with_unpainted(order, &searches.rules.pairs, follows, options.layers),
            pickups: graph.tasks_by_pickup(artwork, order),
            slots: graph.pricing.map(|it| it.slots(&graph.pickups(order))).unwrap_or_default(),
        }
    }
}
