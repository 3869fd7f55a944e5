//! A short way through part of a pick-up. A unit is entered at its start and left at its end.
//!
//! The route first goes to the nearest unit that is ready. Then two neighbouring stretches of it
//! trade places for as long as that shortens it. This is the one move on three jumps that reverses
//! nothing, and it includes moving a single unit.

use std::collections::VecDeque;

use kurbo::Point;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::part::PickupPart;
use crate::artwork::Monitor;
use crate::artwork::options::millimetres;
use crate::artwork::order::RuleGraph;

/// How many of the nearest entries are tried after each exit.
const NEIGHBOURS: usize = 8;
/// How many places and rules the trades may visit for each unit, which keeps the time linear.
const WORK_A_UNIT: u64 = 20_000;
/// A smaller saving, in pixels, may be a rounding error.
const LEAST_SAVING: f64 = 1e-4;

type Entry = GeomWithData<[f64; 2], usize>;

/// Where the pen or needle enters a unit, and where it leaves.
struct Ends {
    entry: Point,
    exit: Point,
}

fn ends(graph: &RuleGraph, node: usize) -> Ends {
    let [entry, exit] = graph.nodes[node].unit.ends.unwrap_or_default();
    Ends { entry, exit }
}

/// The length of the jumps from each unit of `order` to the next, in mm.
pub(crate) fn travel_mm(graph: &RuleGraph, order: &[usize]) -> f64 {
    let jump = |pair: &[usize]| ends(graph, pair[0]).exit.distance(ends(graph, pair[1]).entry);
    millimetres(order.windows(2).map(jump).fold(0.0, |sum, jump| sum + jump))
}

pub(super) struct Route<'r> {
    part: &'r PickupPart,
    /// For each member of the part, and last for the *depot*, which stands for all that is outside
    /// the part: its exit is where the machine comes from, and its entry where it goes on to.
    ends: Vec<Ends>,
    /// Whether the way out of the part counts.
    goes_on: bool,
    /// Whether the way into the part counts.
    comes_in: bool,
    /// The depot, and then the members.
    order: Vec<usize>,
    places: Vec<usize>,
    work_left: u64,
}

impl<'r> Route<'r> {
    /// The part as it stands in `order`. If it `goes_on`, it should end near the unit after it.
    pub fn new(graph: &RuleGraph, part: &'r PickupPart, order: &[usize], goes_on: bool) -> Self {
        let from = order[..part.places.start].last().map(|&node| ends(graph, node).exit);
        let to = order.get(part.places.end).filter(|_| goes_on).map(|&it| ends(graph, it).entry);
        let depot = Ends { entry: to.unwrap_or_default(), exit: from.unwrap_or_default() };
        let mut route = Self {
            part,
            ends: part.nodes.iter().map(|&node| ends(graph, node)).chain([depot]).collect(),
            goes_on: to.is_some(),
            comes_in: from.is_some(),
            order: Vec::new(),
            places: vec![0; part.len() + 1],
            work_left: WORK_A_UNIT * part.len() as u64,
        };
        route.take(0..part.len());
        route
    }

    /// The members of the part in an order that is no longer than their present one.
    pub fn shortened(mut self, monitor: &Monitor) -> Vec<usize> {
        let given = self.length();
        self.take(self.nearest_first());
        if self.length() >= given {
            self.take(0..self.part.len());
        }
        let neighbours = self.neighbours();
        let mut open: VecDeque<usize> = self.order.iter().copied().collect();
        let mut is_open = vec![true; self.order.len()];
        while let Some(member) = open.pop_front()
            && self.work_left > 0
            && !monitor.is_cancelled()
        {
            is_open[member] = false;
            for changed in self.trade_after(member, &neighbours).into_iter().flatten() {
                if !std::mem::replace(&mut is_open[changed], true) {
                    open.push_back(changed);
                }
            }
        }
        self.order.split_off(1)
    }

    fn depot(&self) -> usize {
        self.part.len()
    }

    fn take(&mut self, members: impl IntoIterator<Item = usize>) {
        self.order = [self.depot()].into_iter().chain(members).collect();
        self.order.iter().enumerate().for_each(|(place, &member)| self.places[member] = place);
    }

    fn jump(&self, from: usize, to: usize) -> f64 {
        if from == self.depot() && !self.comes_in || to == self.depot() && !self.goes_on {
            return 0.0;
        }
        (self.ends[to].entry - self.ends[from].exit).length()
    }

    /// The member at a place. The place after the last is the depot again.
    fn at(&self, place: usize) -> usize {
        self.order.get(place).copied().unwrap_or(self.depot())
    }

    /// The place at which the route enters a member.
    fn place_of(&self, member: usize) -> usize {
        if member == self.depot() { self.order.len() } else { self.places[member] }
    }

    fn length(&self) -> f64 {
        (0..self.order.len()).map(|place| self.jump(self.at(place), self.at(place + 1))).sum()
    }

    fn entry(&self, member: usize) -> Entry {
        // A tree cannot tell equal points apart, and would search them all.
        let nudge = member as f64 * 1e-9;
        let Point { x, y } = self.ends[member].entry;
        Entry::new([x + nudge, y + nudge], member)
    }

    fn exit(&self, member: usize) -> [f64; 2] {
        let Point { x, y } = self.ends[member].exit;
        [x, y]
    }

    /// The members in the order that always goes on to the nearest one that is ready.
    pub fn nearest_first(&self) -> Vec<usize> {
        let mut waits: Vec<usize> = self.part.earlier.iter().map(Vec::len).collect();
        let free = (0..self.part.len()).filter(|&member| waits[member] == 0);
        let mut ready = RTree::bulk_load(free.map(|member| self.entry(member)).collect());
        let (mut order, mut last) = (Vec::with_capacity(self.part.len()), self.depot());
        while let Some(nearest) = ready.pop_nearest_neighbor(self.exit(last)) {
            last = nearest.data;
            order.push(last);
            for &later in &self.part.later[last] {
                waits[later] -= 1;
                if waits[later] == 0 {
                    ready.insert(self.entry(later));
                }
            }
        }
        order
    }

    /// For each member and the depot, what may follow it: the nearest entries, and the depot.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let all = RTree::bulk_load((0..self.part.len()).map(|member| self.entry(member)).collect());
        let of = |member: usize| {
            let nearest = all.nearest_neighbor_iter(self.exit(member)).map(|entry| entry.data);
            let others = nearest.filter(|&other| other != member).take(NEIGHBOURS);
            others.chain([self.depot()]).collect()
        };
        (0..=self.part.len()).map(of).collect()
    }

    /// Makes the best trade that gives `member` a nearer successor, if one shortens the route.
    /// Returns the three members that have new successors.
    fn trade_after(&mut self, member: usize, neighbours: &[Vec<usize>]) -> Option<[usize; 3]> {
        let first = self.places[member] + 1;
        let ahead = |place: usize| (place + self.order.len() - first) % self.order.len();
        let mut trades = Vec::new();
        for &nearer in &neighbours[member] {
            let saved = self.jump(member, self.at(first)) - self.jump(member, nearer);
            if saved <= 0.0 {
                continue;
            }
            let second = self.place_of(nearer);
            let left = self.at(second - 1);
            for &next in &neighbours[left] {
                let third = self.place_of(next);
                let last = self.at(third - 1);
                let saved = saved + self.jump(left, nearer) - self.jump(left, next)
                    + self.jump(last, next)
                    - self.jump(last, self.at(first));
                if saved > LEAST_SAVING && ahead(third) > ahead(second) {
                    trades.push((saved, [first, second, third]));
                }
            }
        }
        trades.sort_by(|a, b| b.0.total_cmp(&a.0));
        let cuts = trades.into_iter().find_map(|(_, mut cuts)| {
            cuts.sort_unstable();
            self.may_trade(cuts).then_some(cuts)
        })?;
        let (changed, [start, middle, end]) = (cuts.map(|cut| self.at(cut - 1)), cuts);
        self.order[start..end].rotate_left(middle - start);
        (start..end).for_each(|place| self.places[self.order[place]] = place);
        self.work_left = self.work_left.saturating_sub((end - start) as u64);
        Some(changed)
    }

    /// Whether no rule leads from the stretch before `middle` to the one after it.
    fn may_trade(&mut self, [start, middle, end]: [usize; 3]) -> bool {
        let (shorter, links, other) = if middle - start < end - middle {
            (start..middle, &self.part.later, middle..end)
        } else {
            (middle..end, &self.part.earlier, start..middle)
        };
        let mut work = 0;
        let is_free = self.order[shorter].iter().all(|&member| {
            work += 1 + links[member].len() as u64;
            links[member].iter().all(|&linked| !other.contains(&self.places[linked]))
        });
        self.work_left = self.work_left.saturating_sub(work);
        is_free
    }
}
