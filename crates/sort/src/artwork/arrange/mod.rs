//! Arranges the units inside each pick-up, where their order costs no pick-up.
//!
//! `gather` saves stops and changes of setting, `route` shortens the way, and `apart` parts
//! neighbours that the format cannot have. Each moves units only inside a `run`, and within its
//! rules, so the pick-ups and the rules stay as they were.

mod apart;
mod gather;
mod route;
mod run;
#[cfg(test)]
mod tests;

use brushplan_core::{Finding, Setting};
use kurbo::Point;

use super::options::millimetres;
use super::order::{Graph, Painted};
use super::{Artwork, Monitor, Unit};
use route::Route;
use run::Run;

/// Runs up to this long are routed again once it is known where the next one starts.
const SHORT_RUN: usize = 64;
/// Shorter travel is suggested if it saves both this share of the way and this length.
const MUCH_SHARE: f64 = 1.0 / 3.0;
const MUCH_MM: f64 = 300.0;

/// Where the pen or needle enters a unit, and where it leaves.
#[derive(Clone, Copy)]
struct Ends {
    entry: Point,
    exit: Point,
}

/// Rearranges orders of the painted units that keep the rules of `graph`.
pub(super) struct Arranger<'a> {
    graph: &'a Graph<'a>,
    painted: &'a Painted,
    monitor: &'a Monitor,
    /// For each node.
    units: Vec<&'a Unit>,
    ends: Vec<Ends>,
}

impl<'a> Arranger<'a> {
    pub fn new(
        artwork: &'a Artwork,
        painted: &'a Painted,
        graph: &'a Graph,
        monitor: &'a Monitor,
    ) -> Self {
        let units: Vec<&Unit> =
            painted.units.iter().map(|&unit| &artwork.units[unit as usize]).collect();
        let ends = |unit: &&Unit| {
            let [entry, exit] = unit.ends.unwrap_or_default();
            Ends { entry, exit }
        };
        Self { graph, painted, monitor, ends: units.iter().map(ends).collect(), units }
    }

    /// The length of the jumps from each unit of `order` to the next, in mm.
    pub fn travel_mm(&self, order: &[usize]) -> f64 {
        let jump = |pair: &[usize]| self.ends[pair[0]].exit.distance(self.ends[pair[1]].entry);
        millimetres(order.windows(2).map(jump).fold(0.0, |sum, jump| sum + jump))
    }

    /// `order` with few stops and changes of setting, with a short way if it is to `travel`, and
    /// if it can be helped with no neighbours that `clash`.
    pub fn arranged(
        &self,
        mut order: Vec<usize>,
        travel: bool,
        clash: Option<impl Fn([usize; 2], &[usize]) -> bool>,
    ) -> Vec<usize> {
        let stops_before = self.gather(&mut order);
        if travel {
            order = self.shortened(order, &stops_before);
        }
        if let Some(clash) = clash {
            // Moves inside a run do not change which units of other colors come first.
            let unit = |node: usize| self.painted.units[node] as usize;
            let mut places =
                vec![0; self.painted.units.last().map_or(0, |&last| last as usize + 1)];
            order.iter().enumerate().for_each(|(place, &node)| places[unit(node)] = place);
            let clash = |earlier, later| clash([unit(earlier), unit(later)], &places);
            self.runs(&order, &stops_before)
                .iter()
                .for_each(|run| apart::part(run, &mut order, &clash));
        }
        order
    }

    /// A hint to shorten the travel, if going to the nearest unit each time would save much.
    pub fn hint(&self, order: &[usize]) -> Option<Finding> {
        let (now, mut nearest) = (self.travel_mm(order), order.to_vec());
        if now < MUCH_MM || self.monitor.is_cancelled() {
            return None;
        }
        let stops_before = self.gather(&mut nearest);
        for run in self.runs(&nearest, &stops_before) {
            run.put(self.route(&run, &nearest, false).nearest_first(), &mut nearest);
        }
        let then = self.travel_mm(&nearest);
        let effect = format!("would shorten the travel to about {then:.0} mm");
        let saves_much = now - then >= MUCH_MM.max(MUCH_SHARE * now);
        saves_much.then(|| Finding::hint(Setting::Travel, effect, None))
    }

    /// Sorts each run by the stops that must come first, which it returns, and then by setting.
    fn gather(&self, order: &mut [usize]) -> Vec<u32> {
        let mut stops_before = vec![0; order.len()];
        if self.units.iter().any(|unit| unit.stops) {
            for run in run::runs(self.graph, order, |_| ()) {
                let counts = gather::stops_before(&run, |node| self.units[node].stops);
                run.nodes.iter().zip(counts).for_each(|(&node, count)| stops_before[node] = count);
                order[run.places].sort_by_key(|&node| stops_before[node]);
            }
        }
        if self.units.iter().any(|unit| unit.setting != 0) {
            for run in run::runs(self.graph, order, |node| stops_before[node]) {
                run.put(gather::by_setting(&run, |node| self.units[node].setting), order);
            }
        }
        stops_before
    }

    fn shortened(&self, given: Vec<usize>, stops_before: &[u32]) -> Vec<usize> {
        let route_each = |mut order: Vec<usize>, goes_on: bool, longest: usize| {
            for run in self.runs(&order, stops_before).iter().filter(|run| run.len() <= longest) {
                run.put(self.route(run, &order, goes_on).shortened(self.monitor), &mut order);
            }
            order
        };
        let order = route_each(route_each(given.clone(), false, usize::MAX), true, SHORT_RUN);
        // A run that may end anywhere can end far from the next. Between fixed ends, none loses.
        if self.travel_mm(&order) < self.travel_mm(&given) {
            order
        } else {
            route_each(given, true, usize::MAX)
        }
    }

    fn route<'r>(&self, run: &'r Run, order: &[usize], goes_on: bool) -> Route<'r> {
        let from = order[..run.places.start].last().map(|&node| self.ends[node].exit);
        let to = order.get(run.places.end).filter(|_| goes_on).map(|&node| self.ends[node].entry);
        Route::new(run, &self.ends, from, to)
    }

    /// The runs that share their stops and their setting. Halves of a shape that stand together
    /// are in none, since moving one would split the shape.
    fn runs(&self, order: &[usize], stops_before: &[u32]) -> Vec<Run> {
        let mut alone = vec![None; order.len()];
        for pair in order
            .windows(2)
            .filter(|pair| self.units[pair[0]].starts_pair && pair[0] + 1 == pair[1])
        {
            pair.iter().for_each(|&node| alone[node] = Some(node));
        }
        run::runs(self.graph, order, |node| {
            (stops_before[node], self.units[node].setting, alone[node])
        })
    }
}
