//! Orders, writes and compares, and grows more careful for as long as the result differs.
//!
//! The lower bound comes from the first rules alone. Later rounds only add rules, so a bound from
//! one of them would be a claim about a narrower problem.

use std::time::Duration;

use brushplan_core::{
    Cost, Finding, FindingKind, Options, Outcome, Setting, Stop, counted, message,
};
use web_time::Instant;

use super::arrange::{arranged, travel_mm};
use super::explanation::Causes;
use super::hints::hints;
use super::ink::Bounds;
use super::order::{self, Found, MOST_NODES_MOVED, Price, RuleGraph};
use super::rules::Rules;
use super::{
    Artwork, Before, DrawingError, Format, Monitor, Order, SortOptions, Sorted, Stage, Trust,
    Unchanged, replay,
};

type Result<T, E = DrawingError> = std::result::Result<T, E>;

/// Up to this many differences, only the units round them are held in order.
const FEW_DIFFERENCES: usize = 1000;
const ROUNDS_OF_REPAIR: usize = 6;

const ROUGH: &str = "not every overlap was worked out, so some shapes keep their order unchecked";
const UNPAINTED: &str = "shapes keep their order round symbols, text and layers that are shown \
                         only on a screen, so some colors are taken up again";
const STOPS: &str = "another color stays between two steps of one color so that the machine \
                     stops there, which may take more changes";
const CAREFUL: &str = "the first order changed the picture, so this is a more careful sort";
const GAVE_UP: &str = "each better order changed the picture, so the order is left as it is";
const UNCHECKED: &str = "no new order had been checked yet, so the file is left as it is";

/// Sorts `artwork`, which `format` has read.
pub(crate) fn sort(
    mut artwork: Artwork,
    format: &impl Format,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    // New colors that were asked for may not have been chosen.
    if options.colors.may_recolor() && monitor.is_cancelled() {
        return Err(DrawingError::Cancelled);
    }
    order::name_as_on(&options.machine, &mut artwork.colors);
    let pricing =
        order::pricing(&artwork, &artwork.colors, &artwork.task_colors(), &options.machine)?;
    let rules = Rules::of(&artwork, options, monitor);
    // Every stage so far takes the safe side when it is cancelled, and so may add needless rules.
    let is_rough = rules.is_rough || monitor.is_cancelled();
    let trust = if is_rough { artwork.trust.min(Trust::Colors) } else { artwork.trust };
    let graph = &RuleGraph::new(&artwork, pricing.as_ref(), &rules.pairs);
    let mut sorter = Sorter {
        format,
        options,
        monitor,
        graph,
        to_beat: price_to_beat(graph),
        rules,
        limits: limits.clone(),
        stop: Stop::Proved,
        notes: Vec::new(),
    };
    let Found { problem, outcome, order } = sorter.search(graph, &graph.as_drawn());
    if let Some(why) = outcome.no_plan() {
        // Rules that may be needless prove nothing.
        let is_doubtful = outcome.stop() == Stop::Impossible && trust != Trust::Rules;
        let doubt = "with some shapes held in order to be safe, every order has a forbidden change";
        let why = if is_doubtful { Finding::no_plan(Stop::Exhausted, doubt) } else { why.clone() };
        return Err(DrawingError::NoPlan(why));
    }
    let has_time = limits.time_limit != Some(Duration::ZERO);
    let Ending { order, written } = sorter.best_ending(order, has_time)?;
    let (cost, bound) = (graph.price(&order).cost, trusted_bound(graph, &outcome, trust));
    if pricing.as_ref().is_some_and(|pricing| !pricing.allows(&graph.pickups(&order))) {
        let cause = "each order that was found to keep the picture has a forbidden change";
        return Err(DrawingError::NoPlan(Finding::no_plan(Stop::Exhausted, cause)));
    }
    let plan = replay::confirmed(&problem, graph, &order, bound)
        .map_err(|cause| DrawingError::Internal { cause })?;
    let mut output = format.finish(&artwork, written)?;
    let mut findings = artwork.notes.clone();
    findings.extend(problem.findings_on_machine(&plan));
    let ways = plan.pickups().filter(|step| step.tasks().is_empty()).count();
    if ways > 0 {
        let count = counted(ways, "step");
        let text = message![
            "the file cannot hold the {count} with no work; do them by hand, where ",
            Setting::Plan,
            " shows"
        ];
        findings.push(FindingKind::Risk.says(text));
    }
    findings.extend(sorter.notes.iter().map(|&note| FindingKind::Held.says(note)));
    findings.append(&mut output.notes);
    findings.extend(hints(graph, &order, options, monitor));
    let sorted = Sorted {
        stop: if monitor.is_cancelled() { Stop::Cancelled } else { sorter.stop },
        travel_before_mm: travel_mm(graph, &graph.as_drawn()),
        travel_mm: travel_mm(graph, &order),
        threading: order::threading(&problem, &artwork, &plan),
        before: Before::of(&artwork, &options.machine),
        causes: Causes::of(&artwork, options, trust == Trust::Rules),
        outlines: artwork.tasks.into_iter().map(|task| task.outline).collect(),
        trade: artwork.trade,
        canvas: artwork.canvas,
        hints: Vec::new(),
        cancel: limits.cancel.clone(),
        output,
        problem,
        plan,
        cost,
        bound,
    };
    Ok(sorted.with_findings(findings))
}

/// The price of the file's own order, with the pick-ups that the file takes for it.
fn price_to_beat(graph: &RuleGraph) -> Price {
    let as_drawn = graph.price(&graph.as_drawn());
    let pickups = graph.artwork.pickups_before.unwrap_or(as_drawn.pickups);
    let cost = if graph.pricing.is_some() { as_drawn.cost } else { Cost::of_count(pickups) };
    Price { cost, pickups }
}

/// The bound of the first search, as far as it holds for the file.
fn trusted_bound(graph: &RuleGraph, outcome: &Outcome, trust: Trust) -> Price {
    let pickups = match trust {
        Trust::Rules => outcome.lower_bound(),
        Trust::Colors => graph.artwork.color_count(),
        Trust::Nothing => outcome.lower_bound().min(1),
    };
    let cost = match (trust, graph.pricing) {
        (_, None) => Cost::of_count(pickups),
        (Trust::Rules, Some(_)) => outcome.cost_bound(),
        (Trust::Colors, Some(pricing)) => pricing.cost_of_colors(),
        (Trust::Nothing, Some(_)) => Cost::ZERO,
    };
    Price { cost, pickups }
}

/// Finds orders that keep a growing set of rules, within one time limit for them all.
struct Sorter<'a, F> {
    format: &'a F,
    options: &'a SortOptions,
    monitor: &'a Monitor,
    /// The first rules.
    graph: &'a RuleGraph<'a>,
    /// A new order is written for its price only if that is lower than this.
    to_beat: Price,
    /// The present rules.
    rules: Rules<'a>,
    /// What is left for the next search.
    limits: Options,
    /// The first limit that a search reached.
    stop: Stop,
    notes: Vec<&'static str>,
}

/// Where the loop of order, write and compare ended.
struct Ending<W> {
    /// The painted units.
    order: Vec<usize>,
    written: Result<W, Unchanged>,
}

impl<'a, F: Format> Sorter<'a, F> {
    /// The ending from the `best` order for the first rules, or the first plan's if that is better.
    ///
    /// Repairs cost more from some orders than from others, so without the second try a longer
    /// search could end with more pick-ups than no search at all.
    fn best_ending(&mut self, best: Vec<usize>, has_time: bool) -> Result<Ending<F::Written>> {
        let limits = self.limits.clone().time_limit(Some(Duration::ZERO));
        let mut hasty = Self { rules: self.rules.clone(), limits, notes: Vec::new(), ..*self };
        let (graph, least) = (self.graph, self.graph.price(&best));
        let ending = self.ending(best)?;
        let price = graph.price(&ending.order);
        if price <= least || !has_time || hasty.monitor.is_cancelled() {
            return Ok(ending);
        }
        let first_plan = hasty.search(graph, &graph.as_drawn()).order;
        if price <= graph.price(&first_plan) {
            return Ok(ending);
        }
        let other = hasty.ending(first_plan)?;
        if price <= graph.price(&other.order) {
            return Ok(ending);
        }
        self.notes = hasty.notes;
        Ok(other)
    }

    fn ending(&mut self, order: Vec<usize>) -> Result<Ending<F::Written>> {
        let mut ending = self.order_write_and_compare(order);
        if matches!(ending, Err(DrawingError::Cancelled)) {
            self.notes = vec![UNCHECKED];
            ending = Ok(self.as_drawn(Err(Unchanged::Cancelled)));
        }
        self.note_if(self.rules.is_rough, ROUGH);
        ending
    }

    fn as_drawn(&self, written: Result<F::Written, Unchanged>) -> Ending<F::Written> {
        Ending { order: self.graph.as_drawn(), written }
    }

    fn note_if(&mut self, applies: bool, note: &'static str) {
        if applies {
            self.notes.push(note);
        }
    }

    fn order_write_and_compare(&mut self, order: Vec<usize>) -> Result<Ending<F::Written>> {
        if self.graph.artwork.is_fixed {
            return Ok(self.as_drawn(Err(Unchanged::NoGain)));
        }
        let mut order = self.first_order(order);
        let mut round = 0;
        while self.graph.price(&order) < self.to_beat || !order.is_sorted() {
            let (written, differences) = self.write_and_compare(&order)?;
            if differences.is_empty() {
                self.note_if(round > 0, CAREFUL);
                return Ok(Ending { order, written: Ok(written) });
            }
            if round > ROUNDS_OF_REPAIR {
                break;
            }
            if differences.len() > FEW_DIFFERENCES {
                round = ROUNDS_OF_REPAIR;
            }
            round += 1;
            order = self.repaired(&order, &differences, round);
        }

        let mut accepted = Err(Unchanged::NoGain);
        let Artwork { is_always_written, can_halt, .. } = *self.graph.artwork;
        let needs_halts = || !order::added_halts(self.graph, &self.graph.as_drawn()).is_empty();
        if is_always_written || can_halt && needs_halts() {
            let (written, differences) = self.write_and_compare(&self.graph.as_drawn())?;
            if !differences.is_empty() {
                return Ok(self.as_drawn(Err(Unchanged::Differs)));
            }
            accepted = Ok(written);
        }
        self.note_if(round > 0, GAVE_UP);
        Ok(self.as_drawn(accepted))
    }

    /// The first order to write: `order`, under the rules that the search did not see.
    fn first_order(&mut self, mut order: Vec<usize>) -> Vec<usize> {
        let (graph, mut stricter) = (self.graph, None);
        let mut obey = |sorter: &mut Self, note| {
            let price = graph.price(&order);
            stricter = Some(sorter.obey(&mut order));
            sorter.note_if(graph.price(&order) > price, note);
        };
        if graph.has_strict_rules() {
            obey(self, STOPS);
        }
        if graph.nodes.len() < graph.artwork.units.len() {
            self.rules.add_among_all(0.0);
            obey(self, UNPAINTED);
        }
        self.polished(stricter.as_ref().unwrap_or(graph), order)
    }

    /// An order that keeps what lies at the `differences` as it was. In the last `round`,
    /// everything that could make a difference keeps its order.
    fn repaired(&mut self, order: &[usize], differences: &[Bounds], round: usize) -> Vec<usize> {
        let is_last = round > ROUNDS_OF_REPAIR;
        if is_last {
            self.rules.add_among_all(self.format.resolution());
        } else {
            differences.iter().for_each(|&place| self.rules.add_at(place));
        }
        let mut searched = order.to_vec();
        let graph = self.obey(&mut searched);
        if !is_last
            && order.len() > MOST_NODES_MOVED
            && let Some(deferred) = order::deferred_if_better(&graph, order, &searched, round)
            && graph.price(&deferred) < self.to_beat
        {
            return arranged(&graph, deferred, self.format, self.options.travel, self.monitor);
        }
        self.polished(&graph, searched)
    }

    /// Makes `order` the best that keeps the present rules, unless it does, and gives their graph.
    ///
    /// The engine may answer a strict rule with a stop in one color. Where the format cannot write
    /// one, a unit of another color is held between the two, and the search runs again.
    fn obey(&mut self, order: &mut Vec<usize>) -> RuleGraph<'a> {
        loop {
            let graph = RuleGraph::new(self.graph.artwork, self.graph.pricing, &self.rules.pairs);
            if !graph.keeps_pairs(order) {
                *order = self.search(&graph, order).order;
            }
            let separators = graph.rules_for_missed_stops(order);
            if separators.is_empty() {
                return graph;
            }
            self.rules.pairs.extend(separators);
        }
    }

    /// The best order that the limits allow, and a lower bound.
    fn search(&mut self, graph: &RuleGraph, guide: &[usize]) -> Found {
        self.monitor.report(Stage::Searching, 0.0);
        let started = Instant::now();
        let found = order::search(graph, guide, &self.limits);
        let limits = &mut self.limits;
        limits.time_limit = limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        // A later search would report the bound of a narrower problem.
        limits.on_progress = None;
        if self.stop == Stop::Proved {
            self.stop = found.outcome.stop();
        }
        found
    }

    /// Of the orders that are as good as `order`, one that splits and moves little, with the units
    /// of each pick-up in an order that suits the machine.
    fn polished(&self, graph: &RuleGraph, order: Vec<usize>) -> Vec<usize> {
        let is_gain = graph.price(&order) < self.to_beat;
        let order = if is_gain { order::tidy(graph, order) } else { graph.as_drawn() };
        arranged(graph, order, self.format, self.options.travel, self.monitor)
    }

    fn write_and_compare(&self, order: &[usize]) -> Result<(F::Written, Vec<Bounds>)> {
        let Self { graph, options, rules, .. } = self;
        self.monitor.report(Stage::Writing, 0.0);
        let painted = Vec::from_iter(order.iter().map(|&node| graph.nodes[node].number as usize));
        let whole = Order {
            units: order::with_unpainted(graph.artwork, &painted, &rules.pairs, options.layers),
            pickups: graph.tasks_by_pickup(order),
            slots: graph.pricing.map(|it| it.slots(&graph.pickups(order))).unwrap_or_default(),
            halts: order::added_halts(graph, order),
        };
        let written = self.format.write(graph.artwork, &whole)?;
        self.monitor.report(Stage::Comparing, 0.0);
        let differences =
            if options.fall_back { self.format.differences(&written)? } else { Vec::new() };
        Ok((written, differences))
    }
}
