//! A search by layers, in which layer `d` has the starts of orders that have done `d` items.
//!
//! It keeps at most `width` starts in a layer. If it drops none, it is exact for every problem.

use super::guide::Guide;
use super::layer::{Layer, NONE, Start};
use super::moves::Moves;
use super::problem::{Hand, Sequencing, Visit};
use super::rows::{has, insert};
use crate::price::{Price, UNREACHABLE};

/// A layer that is being made is thinned out once it is this many times as wide as it may stay.
const SPARE: usize = 3;
/// The growth of earlier layers says little of the later ones.
const TELLING_DEPTH: usize = 8;

/// What stays the same during a pass.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub problem: &'a Sequencing,
    pub moves: &'a Moves,
    pub guide: Option<&'a Guide>,
}

impl Setting<'_> {
    fn fine_bits(self) -> u32 {
        self.guide.map_or(0, |guide| guide.duals.fine_bits)
    }

    /// The highest estimate of an order whose price is within `target`.
    fn most_estimate(self, target: Price) -> Price {
        self.problem.changes.scale.units(target) << self.fine_bits()
    }
}

pub struct OrderPass {
    pub width: usize,
    depth: usize,
    /// Whether its layers have stopped growing fast, so that it is likely to reach its end.
    pub is_levelling_off: bool,
    layer: Layer,
    /// The keys of `layer` below this have been expanded.
    expanded: usize,
    next: Layer,
    /// The last visit of each start that was expanded, and the place here of the start before.
    trail: Vec<(Visit, u32)>,
    /// The least estimate of a start that was dropped, and of one in `layer`.
    least_dropped: Price,
    least_open: Price,
    scratch: Vec<u64>,
}

/// A start that is being expanded.
#[derive(Clone, Copy)]
struct Parent {
    start: Start,
    place: u32,
    forced: Option<u32>,
}

impl Parent {
    fn allows(&self, item: u32) -> bool {
        self.forced.is_none_or(|forced| forced == item)
    }
}

/// Of `parents`, which come cheapest first, the one after which `visit` ends cheapest. Also gives
/// the number that were compared.
#[inline]
fn cheapest_before<'a>(
    problem: &Sequencing,
    parents: &'a [Parent],
    visit: Visit,
) -> (&'a Parent, u64) {
    let (mut best, mut least, mut compared) = (&parents[0], Price::MAX, 0);
    for parent in parents.iter().filter(|parent| parent.allows(visit.item)) {
        if parent.start.price >= least {
            break;
        }
        let price = parent.start.price + problem.link(parent.start.hand.color, visit.color);
        if price < least {
            (best, least) = (parent, price);
        }
        compared += 1;
    }
    (best, compared + 1)
}

impl OrderPass {
    pub fn new(Setting { problem, moves, guide }: Setting, width: usize) -> Self {
        let stride = moves.words * (1 + usize::from(problem.has_strict_rules));
        let estimate =
            guide.map_or(problem.changes.scale.units(problem.inside), |guide| guide.duals.bound);
        let last = (Visit { item: NONE, color: NONE }, NONE);
        let mut layer = Layer::new(stride);
        layer.add(
            &vec![0; stride],
            Start {
                price: problem.inside,
                charged: estimate,
                estimate,
                has_looked_ahead: true,
                hand: Hand::EMPTY,
                node: 0,
                last,
                sibling: NONE,
            },
        );
        let (least_dropped, least_open) = (UNREACHABLE, estimate);
        Self {
            width,
            depth: 0,
            is_levelling_off: false,
            layer,
            expanded: 0,
            next: Layer::new(stride),
            trail: Vec::new(),
            least_dropped,
            least_open,
            scratch: Vec::new(),
        }
    }

    /// What it holds, and what a store that doubles takes for a moment.
    pub fn bytes(&self) -> usize {
        self.layer.bytes()
            + self.next.bytes() * 3
            + self.trail.capacity() * size_of::<(Visit, u32)>() * 2
    }

    pub fn is_over(&self, problem: &Sequencing) -> bool {
        self.depth == problem.items.len() || self.layer.len() == 0
    }

    pub fn has_dropped(&self) -> bool {
        self.least_dropped < UNREACHABLE
    }

    /// No order within the target costs less, but for the one that it gives once it is over.
    pub fn bound(&self, setting: Setting) -> Price {
        let open = if self.is_over(setting.problem) { UNREACHABLE } else { self.least_open };
        match open.min(self.least_dropped) {
            UNREACHABLE => UNREACHABLE,
            fine => ((fine - 1) >> setting.fine_bits()) + 1,
        }
    }

    /// The cheapest order that it found. It must be over.
    pub fn order(&self) -> Option<Vec<Visit>> {
        let starts = (0..self.layer.key_count()).flat_map(|key| self.layer.starts_of(key));
        let cheapest =
            starts.filter(|start| !start.hand.is_idle).min_by_key(|start| start.price)?;
        let back = std::iter::successors(Some(cheapest.last), |last| {
            self.trail.get(last.1 as usize).copied()
        });
        let mut order: Vec<Visit> = back.map(|last| last.0).take(self.depth).collect();
        order.reverse();
        Some(order)
    }

    /// Looks for orders whose price is at most `target`, for about `budget`. Returns the work done.
    pub fn advance(&mut self, setting: Setting, target: Price, budget: u64) -> u64 {
        let (mut work, mut parents, mut ready, mut key) = (0, Vec::new(), Vec::new(), Vec::new());
        while work <= budget && !self.is_over(setting.problem) {
            if self.expanded == self.layer.key_count() {
                work += self.thin_out(setting, target);
                self.deepen();
                continue;
            }
            key.clear();
            key.extend_from_slice(self.layer.key(self.expanded));
            let (done, barred) = key.split_at(setting.moves.words);
            work += setting.moves.find_ready(done, &mut ready) + 16;
            parents.clear();
            for &start in self.layer.starts_of(self.expanded) {
                let forced = setting.moves.forced(setting.problem, start.hand, &ready, barred);
                parents.push(Parent { start, place: self.trail.len() as u32, forced });
                self.trail.push(start.last);
            }
            parents.sort_unstable_by_key(|parent| (parent.start.price, parent.place));
            self.expanded += 1;
            for &item in &ready {
                work += self.add_children(setting, &key, &parents, item, target);
            }
            if self.next.len() > self.width.saturating_mul(SPARE) {
                work += self.thin_out(setting, target);
            }
        }
        work
    }

    /// Brings the next layer down to the width. Returns the work done.
    fn thin_out(&mut self, setting: Setting, target: Price) -> u64 {
        let (most, mut work) = (setting.most_estimate(target), self.next.len() as u64 * 8 + 100);
        if let Some((guide, network)) = setting.guide.zip(setting.problem.network()) {
            self.next.look_ahead(|start, key| {
                work += network.groups() as u64;
                start.charged + guide.ahead(network, key, start.node as usize, most - start.charged)
            });
        }
        self.next.keep_best(self.width, most);
        work
    }

    fn deepen(&mut self) {
        self.is_levelling_off |=
            self.depth >= TELLING_DEPTH && self.next.len() * 2 < self.layer.len() * 3;
        self.least_dropped = self.least_dropped.min(self.next.cutoff);
        self.least_open = self.next.least_estimate();
        let empty = Layer::new(self.layer.key(0).len());
        self.layer = std::mem::replace(&mut self.next, empty);
        (self.depth, self.expanded) = (self.depth + 1, 0);
    }

    #[inline]
    fn add_children(
        &mut self,
        setting: Setting,
        key: &[u64],
        parents: &[Parent],
        item: u32,
        target: Price,
    ) -> u64 {
        let Setting { problem, moves, guide } = setting;
        let (done, barred) = key.split_at(moves.words);
        let is_barred = problem.has_strict_rules && has(barred, item as usize);
        let most_estimate = setting.most_estimate(target);
        let network = guide.and(problem.network());
        let mut work = 0;
        for (choice, &color) in problem.colors_of(item).iter().enumerate() {
            let visit = Visit { item, color };
            let node = network.map_or(0, |network| Guide::node_of(network, visit, choice));
            // Without strict rules and tasks with no color, all parents lead to one state.
            let are_alike = !problem.has_strict_rules && !problem.has_colorless;
            for rivals in parents.chunks(if are_alike { parents.len() } else { 1 }) {
                let (parent, compared) = match rivals {
                    [only] => (only, 1),
                    _ => cheapest_before(problem, rivals, visit),
                };
                work += compared;
                let (Start { hand, node: from, .. }, mut child) = (parent.start, parent.start);
                child.charged += guide.map_or(0, |guide| guide.reduced_cost(from as usize, node));
                if child.charged > most_estimate || !parent.allows(item) {
                    continue;
                }
                let (price, next_hand) = problem.enter(hand, visit, is_barred);
                child.price += price;
                match guide {
                    Some(guide) if from as usize != node => {
                        child.charged += guide.surcharge(from as usize, node, done)
                    }
                    Some(_) => {}
                    None => child.charged = problem.changes.scale.units(child.price),
                }
                child.estimate = child.estimate.max(child.charged);
                work += 8;
                if child.price <= target
                    && child.estimate <= most_estimate
                    && child.estimate < self.next.cutoff
                {
                    let last = (visit, parent.place);
                    let child = Start {
                        hand: next_hand,
                        node: node as u32,
                        last,
                        has_looked_ahead: false,
                        ..child
                    };
                    self.add(
                        setting,
                        key,
                        child,
                        is_barred || hand.color != color || problem.is_piece(item),
                    );
                    work += 16;
                }
            }
        }
        work
    }

    #[inline]
    fn add(
        &mut self,
        Setting { problem, moves, .. }: Setting,
        parent_key: &[u64],
        child: Start,
        is_new_step: bool,
    ) {
        let (item, mut key) = (child.last.0.item as usize, std::mem::take(&mut self.scratch));
        parent_key.clone_into(&mut key);
        let (done, barred) = key.split_at_mut(moves.words);
        insert(done, item);
        if problem.has_strict_rules {
            if is_new_step {
                barred.fill(0);
            }
            let strict = problem.items.after[item].iter().filter(|link| link.is_step());
            strict.for_each(|link| insert(barred, link.task()));
        }
        self.next.add(&key, child);
        self.scratch = key;
    }
}
