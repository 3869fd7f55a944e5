//! Simulated annealing that takes one color out of the plan and places it anew.
//!
//! Every task has a time, and the tasks of one color and time are a pick-up. With the other colors
//! held still, each task of a color has an interval of legal times, and a greedy sweep finds the
//! fewest pick-ups that meet them all. A move chooses among those placements at random. Heat pins a
//! task to a random time first, which may cost a pick-up and lets other colors pass.
//!
//! Where each color has its own price, the fewest pick-ups of a color are still its cheapest, and a
//! dear color is pinned less often.

use brushplan_core::Lists;

use crate::graph::{Graph, Word};
use crate::instance::Instance;
use crate::method::{Claim, Method, Situation, Turn};
use crate::price::{Price, UNREACHABLE};
use crate::random::Random;
use crate::resources::Ended;
use crate::schedule::Schedule;

/// Times lie strictly between 0 and this.
const END: u32 = 1 << 31;
/// Sweeps over all colors in the first cooling. Each later one takes half as many again.
const FIRST_COOLING: u64 = 64;
/// The tasks pinned for each pick-up, at the start of a cooling and at its end.
const HOT: f32 = 0.1;
const COLD: f32 = 0.005;
/// A cheap color is pinned up to this many times as often as one of the mean price.
const MOST_CHEAPNESS: f32 = 4.0;
/// Among few colors, it begins only after this many times the work of an easy proof.
const LATE: u64 = 8;

pub struct Annealing {
    placement: Option<Placement>,
    /// The cost of the cheapest word that it has started from or found.
    cheapest: Price,
    sweeps: u64,
    cooling: u64,
    bytes: usize,
}

impl Annealing {
    pub fn new(instance: &Instance) -> Self {
        let bytes = instance.graph.len() * 56 + instance.graph.colors * 32;
        Self { placement: None, cheapest: UNREACHABLE, sweeps: 0, cooling: FIRST_COOLING, bytes }
    }
}

impl Method for Annealing {
    fn step(&mut self, Turn { instance, best, budget, resources }: Turn) -> Result<u64, Ended> {
        resources.without(self.bytes)?;
        let graph = &instance.graph;
        let placement = self.placement.get_or_insert_with(|| Placement::new(instance));
        let mut work = 0;
        while work <= budget && !best.is_proved() && !resources.is_stopped() {
            if self.sweeps == 0 && best.cost < self.cheapest {
                placement.start_from(graph, &best.word);
                self.cheapest = best.cost;
            }
            let left = 1.0 - self.sweeps as f32 / self.cooling as f32;
            placement.sweep(graph, COLD + (HOT - COLD) * left * left);
            work += graph.size() * 4 + graph.len() as u64 * 8;
            self.cheapest = self.cheapest.min(placement.cost);
            if placement.cost < best.cost {
                best.merge(instance.priced(placement.word(graph)));
            }
            self.sweeps += 1;
            if self.sweeps == self.cooling {
                (self.sweeps, self.cooling) = (0, self.cooling * 3 / 2);
            }
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn claim(&self, now: &Situation) -> Claim {
        let weight = match now.has_many_colors {
            true => 2.0,
            false if now.clock >= now.easy_work * LATE => 0.25,
            false => 0.0,
        };
        Claim { weight, ..Claim::USUAL }
    }
}

struct Placement {
    of_color: Lists<u32>,
    time: Vec<u32>,
    pickups_of_color: Vec<u32>,
    prices: Vec<Price>,
    mean_price: f32,
    cost: Price,
    random: Random,
    /// For the tasks of the color being placed.
    intervals: Vec<Interval>,
    by_deadline: Vec<u64>,
    /// The new pick-ups: each one's time and number of tasks.
    points: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Interval {
    earliest: u32,
    latest: u32,
    /// The number of its pick-up among the new ones.
    point: u32,
    has_rule_in_color: bool,
}

impl Placement {
    fn new(instance: &Instance) -> Self {
        let graph = &instance.graph;
        let prices: Vec<Price> =
            (0..graph.colors as u32).map(|color| instance.way_in(color)).collect();
        Self {
            mean_price: prices.iter().sum::<Price>() as f32 / prices.len() as f32,
            prices,
            of_color: graph.tasks_by_color(),
            time: Vec::new(),
            pickups_of_color: vec![0; graph.colors],
            cost: 0,
            random: Random::new(0),
            intervals: vec![Interval::default(); graph.len()],
            by_deadline: Vec::new(),
            points: Vec::new(),
        }
    }

    fn start_from(&mut self, graph: &Graph, word: &[u32]) {
        let spacing = END / (word.len() as u32 + 1);
        self.time = Schedule::new(word.iter().copied(), graph.colors).earliest(graph);
        self.time.iter_mut().for_each(|place| *place = (*place + 1) * spacing);
        self.pickups_of_color.fill(0);
        word.iter().for_each(|&color| self.pickups_of_color[color as usize] += 1);
        self.cost = word.iter().map(|&color| self.prices[color as usize]).sum();
    }

    fn word(&self, graph: &Graph) -> Word {
        let mut pickups: Vec<_> = self.time.iter().zip(&graph.color).collect();
        pickups.sort_unstable();
        pickups.dedup();
        pickups.into_iter().map(|(_, &color)| color).collect()
    }

    /// Places every color anew. `heat` is the number of tasks pinned for each pick-up.
    fn sweep(&mut self, graph: &Graph, heat: f32) {
        for color in 0..graph.colors {
            let cheapness = (self.mean_price / self.prices[color] as f32).min(MOST_CHEAPNESS);
            let pins =
                heat * cheapness * self.pickups_of_color[color] as f32 + self.random.fraction();
            self.find_intervals(graph, color, pins as u32);
            if self.place_late(graph) {
                self.scatter(graph);
                let added = self.points.len() as Price - Price::from(self.pickups_of_color[color]);
                self.cost += added * self.prices[color];
                self.pickups_of_color[color] = self.points.len() as u32;
            }
        }
    }

    /// The earliest times heed only other colors. The latest heed the color's own rules too.
    fn find_intervals(&mut self, graph: &Graph, color: usize, pins: u32) {
        let Self { time, intervals, random, .. } = self;
        let tasks = &self.of_color[color];
        let is_own = |task: usize| graph.color[task] as usize == color;
        // A pinned task is marked by a point that no task has.
        (0..pins).for_each(|_| intervals[tasks[random.below(tasks.len())] as usize].point = END);
        self.by_deadline.clear();
        for &task in tasks.iter().rev() {
            let v = task as usize;
            let (mut earliest, mut latest, mut has_rule_in_color) = (1, END - 1, false);
            for link in &graph.before[v] {
                let own = is_own(link.task());
                earliest = earliest.max(if own { 0 } else { time[link.task()] + 1 });
                has_rule_in_color |= own;
            }
            for link in &graph.after[v] {
                let (w, own) = (link.task(), is_own(link.task()));
                let limit = if own { intervals[w].latest } else { time[w] };
                latest = latest.min(limit.saturating_sub(link.gap()));
                has_rule_in_color |= own;
            }
            if intervals[v].point == END && earliest < latest {
                earliest = random.between(earliest as usize, latest as usize) as u32;
                latest = earliest;
            }
            intervals[v] = Interval { earliest, latest, point: 0, has_rule_in_color };
            self.by_deadline.push(u64::from(latest) << 32 | u64::from(task));
        }
        self.by_deadline.reverse();
        self.by_deadline.sort_unstable();
    }

    /// Finds the fewest pick-ups, each as late as it can be. Returns false if the pins allow none.
    fn place_late(&mut self, graph: &Graph) -> bool {
        let Self { intervals, points, .. } = self;
        points.clear();
        for key in &mut self.by_deadline {
            let v = *key as u32 as usize;
            let Interval { mut earliest, latest, has_rule_in_color, .. } = intervals[v];
            if has_rule_in_color {
                for link in
                    graph.before[v].iter().filter(|u| graph.color[u.task()] == graph.color[v])
                {
                    let above = points[intervals[link.task()].point as usize].0;
                    earliest = earliest.max(above + link.gap());
                }
            }
            if earliest > latest {
                return false;
            }
            let point = points.partition_point(|point| point.0 < earliest);
            if point == points.len() {
                points.push((latest, 0));
            }
            points[point].1 += 1;
            intervals[v].point = point as u32;
            *key = (point as u64) << 32 | v as u64;
        }
        self.by_deadline.sort_unstable();
        true
    }

    /// From the last pick-up to the first, lets each task go to a later one at random, and then
    /// moves the pick-up to a random time that suits the tasks which stay.
    fn scatter(&mut self, graph: &Graph) {
        let Self { intervals, points, random, .. } = self;
        let mut keys = self.by_deadline.iter().rev();
        for point in (0..points.len()).rev() {
            let mut earliest = if point == 0 { 1 } else { points[point - 1].0 + 1 };
            for &key in keys.by_ref().take(points[point].1 as usize) {
                let v = key as u32 as usize;
                let interval = intervals[v];
                let mut later =
                    points[point + 1..].partition_point(|later| later.0 <= interval.latest);
                if later > 0 && interval.has_rule_in_color {
                    for link in
                        graph.after[v].iter().filter(|w| graph.color[w.task()] == graph.color[v])
                    {
                        later =
                            later.min((intervals[link.task()].point - link.gap()) as usize - point);
                    }
                }
                let moved = if later > 0 { random.below(later + 1) } else { 0 };
                intervals[v].point += moved as u32;
                earliest = earliest.max(if moved == 0 { interval.earliest } else { 0 });
            }
            points[point].0 = random.between(earliest as usize, points[point].0 as usize) as u32;
        }
        for &key in &self.by_deadline {
            let v = key as u32 as usize;
            self.time[v] = points[intervals[v].point as usize].0;
        }
    }
}
