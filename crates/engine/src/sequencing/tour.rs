//! An order that can be changed quickly, by swapping two neighbouring stretches of it.
//!
//! Such a swap replaces three changes and turns no stretch round, so it suits an uneven table. It
//! is legal if both lie in one stage, and no rule leads from the first to the second.

use std::collections::VecDeque;
use std::ops::Range;

use brushplan_core::Lists;

use super::colors::choose_colors;
use super::problem::{START, Sequencing, Visit};
use crate::price::Price;

/// The most items that are tried after each color.
const NEIGHBOURS: usize = 48;

/// The table in machine words, with one more color for either end of the order.
pub struct Distances {
    cells: Vec<i64>,
    width: usize,
    /// For each stage and color, the items of the stage that are cheapest after the color, each with
    /// its least distance. The first stands for whatever follows the stage.
    nearest: Lists<(u32, i64)>,
}

impl Distances {
    pub fn new(problem: &Sequencing) -> Self {
        let (colors, items) = (problem.colors(), problem.items.len() as u32);
        // Only the choice of moves rests on these, so the low bits of vast prices may go.
        let penalty = problem.penalty();
        let shift = (penalty * Price::from(items + 4)).ilog2().saturating_sub(61);
        let mut cells = Vec::with_capacity((colors + 1).pow(2));
        for from in (0..colors as u32).chain([START]) {
            let distance = |to| (problem.link(from, to).min(penalty) >> shift) as i64;
            cells.extend((0..colors as u32).map(distance).chain([0]));
        }
        let (mut nearest, mut ranked) = (Lists::default(), Vec::new());
        // Only a color of a stage, or of the one before it, can stand before one of its items.
        let mut last_stage_with = vec![None; colors + 1];
        last_stage_with[colors] = Some(0);
        for (stage, own) in problem.stages.iter().enumerate() {
            let own = own.start as u32..own.end as u32;
            for item in own.clone() {
                let exits = problem
                    .colors_of(item)
                    .iter()
                    .map(|&color| problem.exit(Visit { item, color }));
                exits.for_each(|exit| last_stage_with[exit as usize] = Some(stage));
            }
            for (from, row) in cells.chunks(colors + 1).enumerate() {
                if last_stage_with[from].is_none_or(|last| last + 1 < stage) {
                    nearest.push([]);
                    continue;
                }
                let least = |item| problem.colors_of(item).iter().map(|&to| row[to as usize]).min();
                // Ties go another way for each color, so that every item is somebody's neighbour.
                let turn = |item: u32| (item ^ from as u32).wrapping_mul(0x9e37_79b9);
                ranked.clear();
                ranked.extend(own.clone().map(|item| (least(item).unwrap_or(0), turn(item), item)));
                if ranked.len() > NEIGHBOURS {
                    ranked.select_nth_unstable(NEIGHBOURS);
                    ranked.truncate(NEIGHBOURS);
                }
                ranked.sort_unstable();
                let others = ranked.iter().map(|&(least, _, item)| (item, least));
                nearest.push([(items, 0)].into_iter().chain(others));
            }
        }
        Self { cells, width: colors + 1, nearest }
    }

    pub fn bytes(problem: &Sequencing) -> usize {
        let width = problem.colors() + 1;
        let lists = (problem.stages.len() * width).min(2 * problem.items.len() + width);
        width * (width * 8 + problem.stages.len() * 4) + lists * NEIGHBOURS * 16
    }

    #[inline(always)]
    fn between(&self, from: Stop, to: Stop) -> i64 {
        self.cells[from.exit as usize * self.width + to.entry as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Stop {
    item: u32,
    entry: u32,
    exit: u32,
}

/// *Gap* `k` lies between stops `k` and `k + 1`. The first and the last stop are one more item,
/// which stands for the ends.
pub struct Tour<'a> {
    problem: &'a Sequencing,
    distances: &'a Distances,
    pub stops: Vec<Stop>,
    /// The gap before each item.
    gap_before: Vec<u32>,
    pub length: i64,
    /// The items whose gaps have changed since they were looked at.
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
    /// The stops that have changed since the last [`keep`](Self::keep).
    changed: Option<Range<usize>>,
    kept: (Vec<Stop>, i64),
    pub work: u64,
}

impl<'a> Tour<'a> {
    pub fn new(problem: &'a Sequencing, distances: &'a Distances, order: &[Visit]) -> Self {
        let (items, colors) = (order.len(), problem.colors() as u32);
        let end = Stop { item: items as u32, entry: colors, exit: colors };
        let stop = |&visit: &Visit| Stop {
            item: visit.item,
            entry: visit.color,
            exit: problem.exit(visit),
        };
        let stops: Vec<Stop> =
            [end].into_iter().chain(order.iter().map(stop)).chain([end]).collect();
        let length = stops.windows(2).map(|pair| distances.between(pair[0], pair[1])).sum();
        let mut tour = Self {
            problem,
            distances,
            gap_before: vec![0; items + 1],
            length,
            waiting: VecDeque::new(),
            is_waiting: vec![false; items + 1],
            changed: None,
            kept: (stops.clone(), length),
            stops,
            work: items as u64 * 8,
        };
        tour.index(1..items + 2);
        tour
    }

    pub fn order(&self) -> Vec<Visit> {
        let stops = &self.stops[1..self.stops.len() - 1];
        stops.iter().map(|stop| Visit { item: stop.item, color: stop.entry }).collect()
    }

    pub fn gaps(&self) -> usize {
        self.stops.len() - 1
    }

    fn index(&mut self, places: Range<usize>) {
        self.work += places.len() as u64 / 2;
        for place in places {
            self.gap_before[self.stops[place].item as usize] = place as u32 - 1;
        }
    }

    /// Makes this the order to which [`go_back`](Self::go_back) returns.
    pub fn keep(&mut self) {
        if let Some(changed) = self.changed.take() {
            self.kept.0[changed.clone()].copy_from_slice(&self.stops[changed]);
        }
        self.kept.1 = self.length;
    }

    pub fn go_back(&mut self) {
        if let Some(changed) = self.changed.take() {
            self.stops[changed.clone()].copy_from_slice(&self.kept.0[changed.clone()]);
            self.index(changed);
        }
        self.length = self.kept.1;
    }

    /// How much longer it is than the order that was kept.
    pub fn loss(&self) -> i64 {
        self.length - self.kept.1
    }

    /// Has the next descent look at the gap.
    pub fn wake(&mut self, gap: usize) {
        let item = self.stops[gap].item;
        if !std::mem::replace(&mut self.is_waiting[item as usize], true) {
            self.waiting.push_back(item);
        }
    }

    fn note_change(&mut self, places: Range<usize>) {
        let old = self.changed.take().unwrap_or(places.clone());
        self.changed = Some(old.start.min(places.start)..old.end.max(places.end));
    }

    /// The length of a change from the stop before one gap to the stop after another.
    #[inline(always)]
    fn bridge(&self, from: usize, to: usize) -> i64 {
        self.distances.between(self.stops[from], self.stops[to + 1])
    }

    /// Whether the stretches between three gaps of one stage, in rising order, may change places.
    pub fn may_swap(&mut self, [first, middle, last]: [usize; 3]) -> bool {
        let items = &self.problem.items;
        if items.after.item_count() == 0 {
            return true;
        }
        let (own, rules, others) = if middle - first < last - middle {
            (first..middle, &items.after, middle..last)
        } else {
            (middle..last, &items.before, first..middle)
        };
        self.stops[own.start + 1..=own.end].iter().all(|stop| {
            let links = &rules[stop.item as usize];
            self.work += 1 + links.len() as u64 / 4;
            links.iter().all(|link| !others.contains(&(self.gap_before[link.task()] as usize)))
        })
    }

    pub fn swap(&mut self, [first, middle, last]: [usize; 3]) {
        self.length +=
            self.bridge(first, middle) + self.bridge(last, first) + self.bridge(middle, last);
        self.length -=
            self.bridge(first, first) + self.bridge(middle, middle) + self.bridge(last, last);
        self.stops[first + 1..=last].rotate_left(middle - first);
        self.index(first + 1..last + 1);
        self.note_change(first + 1..last + 1);
        for gap in [first, first + last - middle, last] {
            self.wake(gap);
        }
    }

    /// Makes swaps that gain until the waiting gaps allow none, or `budget` is spent. Returns
    /// whether it came to an end.
    pub fn descend(&mut self, budget: u64) -> bool {
        while self.work <= budget
            && let Some(item) = self.waiting.pop_front()
        {
            self.is_waiting[item as usize] = false;
            let gap = (self.gap_before[item as usize] as usize + 1) % self.gaps();
            // A gap at a border belongs to two stages.
            let stage = |place: usize| self.problem.stage_of(place.min(self.gaps() - 2) as u32);
            let mut stages = stage(gap.saturating_sub(1))..=stage(gap);
            if let Some(gaps) = stages.find_map(|stage| self.gainful_swap(gap, stage)) {
                self.swap(gaps);
            }
        }
        self.waiting.is_empty()
    }

    /// Every swap that gains has a gap from which its first and its first two new changes gain too.
    /// So only near items are tried, and only while that holds.
    fn gainful_swap(&mut self, a: usize, stage: usize) -> Option<[usize; 3]> {
        let Distances { nearest, width, .. } = self.distances;
        let (items, last_gap) = (self.problem.items.len(), self.problem.stages[stage].end);
        let near = |stop: Stop, freed: i64| {
            let list = &nearest[stage * width + stop.exit as usize];
            list.iter().take_while(move |near| near.1 < freed).map(|near| near.0 as usize)
        };
        let freed = self.bridge(a, a);
        for item in near(self.stops[a], freed) {
            let b = if item == items { last_gap } else { self.gap_before[item] as usize };
            self.work += 2;
            if b == a || self.bridge(a, b) >= freed {
                continue;
            }
            let freed = freed - self.bridge(a, b) + self.bridge(b, b);
            for item in near(self.stops[b], freed) {
                let c = if item == items { last_gap } else { self.gap_before[item] as usize };
                self.work += 1;
                let gaps = match () {
                    _ if a < b && b < c => [a, b, c],
                    _ if b < c && c < a => [b, c, a],
                    _ if c < a && a < b => [c, a, b],
                    _ => continue,
                };
                let gain = freed - self.bridge(b, c) + self.bridge(c, c) - self.bridge(c, a);
                if gain > 0 && self.may_swap(gaps) {
                    return Some(gaps);
                }
            }
        }
        None
    }

    /// Chooses the cheapest colors for the order as it stands. Returns whether that gained.
    pub fn recolor(&mut self) -> bool {
        let (mut order, before) = (self.order(), self.length);
        self.work += choose_colors(self.problem, &mut order);
        for (place, visit) in (1..).zip(order) {
            if self.stops[place].entry != visit.color {
                self.length -= self.bridge(place - 1, place - 1) + self.bridge(place, place);
                self.stops[place] =
                    Stop { item: visit.item, entry: visit.color, exit: visit.color };
                self.length += self.bridge(place - 1, place - 1) + self.bridge(place, place);
                self.note_change(place..place + 1);
                self.wake(place - 1);
                self.wake(place);
            }
        }
        self.length < before
    }
}
