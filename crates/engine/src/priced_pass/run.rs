//! A priced pass under way.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::expander::{Arrival, Batch, Expander, State};
use super::layer::Layer;
use super::moves::Moves;
use super::store::{Block, StateTable};
use crate::pass::{Context, Pass, Report, Run};
use crate::price::{Price, Scale, UNREACHABLE};
use crate::resources::{Ended, Resources};
use crate::simd::BLOCK;

/// A state has a bit for every task, so passes over larger graphs are too slow to be of use.
const MOST_TASKS: usize = 1 << 14;
/// A beam looks this many times its width for states that no other dominates.
const SPARE: usize = 4;
/// The blocks expanded between two looks at the memory.
const WAVE: usize = 16;

/// Starts a pass on a graph that has a task.
pub fn begin<M: Moves>(model: &M, pass: Pass, context: Context) -> Result<Box<dyn Run>, Ended> {
    let Context { alphabet, scale, resources } = context;
    let tasks = pass.view.graph.len();
    if tasks > MOST_TASKS {
        return Err(Ended::NothingLeft);
    }
    let rows = alphabet.len().saturating_mul(tasks.div_ceil(64) * 24 + 64);
    let setup_bytes = rows.saturating_add(tasks * 256);
    resources.without(setup_bytes)?;
    let expander = Expander::new(&pass, alphabet, model, scale);
    Ok(Box::new(PricedRun {
        frontier: Frontier::new(&expander, scale.ceiling(pass.target)),
        expander,
        pass,
        scale,
        setup_bytes,
        report: Report::default(),
    }))
}

struct PricedRun<M: Moves> {
    pass: Pass,
    scale: Scale,
    expander: Expander<M>,
    /// What the expander holds.
    setup_bytes: usize,
    frontier: Frontier<M::Mode>,
    report: Report,
}

/// All that changes from layer to layer.
struct Frontier<Mode> {
    target: Price,
    /// The layers to come, each with the least bound of its states.
    queue: BTreeMap<Price, (Batch<Mode>, Price)>,
    kept: Vec<Block<Mode>>,
    kept_bytes: usize,
    /// The move to each state that was kept.
    trail: Vec<Arrival<Mode>>,
    finished: Option<State<Mode>>,
    /// No word through a state that was dropped, for any reason but dominance, is cheaper.
    least_dropped: Price,
}

impl<Mode: Copy> Frontier<Mode> {
    fn new<M: Moves<Mode = Mode>>(expander: &Expander<M>, target: Price) -> Self {
        let mut frontier = Self {
            target,
            queue: BTreeMap::new(),
            kept: Vec::new(),
            kept_bytes: 0,
            trail: Vec::new(),
            finished: None,
            least_dropped: target + 1,
        };
        let root = expander.root();
        let price = root.states[0].price + expander.model.finish(root.states[0].arrival.mode);
        if expander.is_finished(&root.rows) && price <= target {
            frontier.finished = Some(State { bound: price, ..root.states[0] });
        }
        frontier.enqueue(expander, &root);
        frontier
    }

    fn bytes(&self) -> usize {
        let queued: usize = self.queue.values().map(|layer| layer.0.bytes()).sum();
        queued + self.kept_bytes + self.trail.capacity() * size_of::<Arrival<Mode>>()
    }

    fn enqueue<M: Moves<Mode = Mode>>(&mut self, expander: &Expander<M>, batch: &Batch<Mode>) {
        for (state, row) in batch.states.iter().zip(batch.rows.chunks_exact(expander.stride)) {
            let entry = self.queue.entry(expander.ranking.layer(state.price));
            let (layer, least) = entry.or_insert_with(|| (Batch::default(), UNREACHABLE));
            layer.states.push(*state);
            layer.rows.extend_from_slice(row);
            *least = state.bound.min(*least);
        }
    }

    fn bound(&self) -> Price {
        let found = self.finished.map_or(UNREACHABLE, |state| state.bound);
        self.queue.values().map(|layer| layer.1).fold(found.min(self.least_dropped), Price::min)
    }
}

impl<M: Moves> Run for PricedRun<M> {
    fn advance(&mut self, budget: u64, resources: Resources) -> u64 {
        let before = self.report.work;
        self.report.work = before.max(self.pass.view.graph.size() * 24 + 1500);
        while !self.report.is_over && self.report.work - before <= budget {
            self.report.is_over = self.next_layer(resources.less(self.setup_bytes)).is_break();
        }
        if self.report.is_over {
            self.conclude();
        }
        self.report.work - before
    }

    fn report(&self) -> &Report {
        &self.report
    }

    fn bytes(&self) -> usize {
        let filter = self.pass.filter.as_ref().map_or(0, |table| table.bytes());
        self.setup_bytes + self.frontier.bytes() + filter
    }

    fn lower_target(&mut self, target: Price) {
        let target = self.scale.ceiling(target);
        self.frontier.target = self.frontier.target.min(target);
        self.frontier.least_dropped = self.frontier.least_dropped.min(target + 1);
    }
}

impl<M: Moves> PricedRun<M> {
    fn next_layer(&mut self, resources: Resources) -> ControlFlow<()> {
        let Self { pass, expander, frontier, report, .. } = self;
        let is_exact = pass.style.is_none();
        report.bound = report.bound.max(self.scale.units(frontier.bound()));
        let Some((_, (batch, _))) = frontier.queue.pop_first() else {
            report.is_complete = true;
            return Break(());
        };
        let mut layer = Layer::new(expander, batch, frontier.target);
        let mut dropped = UNREACHABLE;
        if !is_exact && expander.filter.is_none() {
            dropped = layer.keep_best(pass.width.saturating_mul(SPARE));
        }
        layer.drop_repeats();
        // The root has no pick-up that the rest of a word could be joined to.
        if !frontier.trail.is_empty() {
            layer.drop_hopeless(frontier.target, resources);
            layer.drop_dominated_by(&frontier.kept, resources);
        }
        if !is_exact {
            dropped = dropped.min(layer.keep_best(pass.width.saturating_mul(2)));
        }
        layer.drop_dominated_within(resources);
        report.work += layer.work;
        if resources.is_stopped() || is_exact && layer.members.len() > pass.width {
            return Break(());
        }
        frontier.least_dropped =
            frontier.least_dropped.min(dropped).min(layer.keep_best(pass.width));
        report.widest = report.widest.max(layer.members.len());

        let mut blocks = layer.blocks(resources).into_iter();
        let filter_bytes = expander.filter.as_ref().map_or(0, |filter| filter.0.bytes);
        for wave in layer.members.chunks(WAVE * BLOCK) {
            // A queue that doubles holds its old and its new room for a moment.
            let held = (frontier.bytes() + layer.bytes()) / 2 * 3 + filter_bytes;
            report.out_of_memory = held > resources.memory;
            if report.out_of_memory || resources.is_stopped() {
                return Break(());
            }
            let numbers = (frontier.trail.len() as u32..).step_by(BLOCK);
            let parents: Vec<(u32, &[u32])> = numbers.zip(wave.chunks(BLOCK)).collect();
            frontier.trail.extend(wave.iter().map(|&place| layer.state(place).arrival));
            // The children are held twice while they move to the queue.
            let room = resources.with_memory((resources.memory - held) / (2 * parents.len()));
            let expansions = resources.map(&parents, |&(first, places)| {
                let states =
                    places.iter().map(|&place| (layer.state(place), layer.whole_row(place)));
                expander.expand(states, first, frontier.target, room)
            });
            for (expansion, mut block) in expansions.into_iter().zip(&mut blocks) {
                let Some(expansion) = expansion else {
                    report.out_of_memory = !resources.is_stopped();
                    return Break(());
                };
                report.work += expansion.work + expansion.children.states.len() as u64 * 8;
                if is_exact && expansion.least_skipped < UNREACHABLE {
                    return Break(());
                }
                frontier.least_dropped = frontier.least_dropped.min(expansion.least_skipped);
                frontier.enqueue(expander, &expansion.children);
                let found = frontier.finished.into_iter().chain(expansion.finished);
                frontier.finished = found.min_by_key(|state| state.bound);
                block.children_by = expansion.children_by;
                frontier.kept_bytes += block.bytes();
                frontier.kept.push(block);
            }
        }
        if !pass.tabulate {
            let Frontier { target, queue, kept, kept_bytes, finished, .. } = frontier;
            *target = finished.map_or(*target, |state| (state.bound - 1).min(*target));
            let now = queue.values().next().map_or(0, |layer| layer.0.states[0].price);
            let spent = now - expander.model.greatest_handicap();
            let is_spent = |block: &mut Block<_>| {
                expander.ranking.layer(block.children_by) < expander.ranking.layer(spent)
            };
            *kept_bytes -= kept.extract_if(.., is_spent).map(|block| block.bytes()).sum::<usize>();
        }
        Continue(())
    }

    fn conclude(&mut self) {
        let Frontier { finished: Some(last), trail, kept, kept_bytes, .. } = &mut self.frontier
        else {
            return;
        };
        let back = |arrival: &Arrival<_>| trail.get(arrival.parent as usize).copied();
        let mut path: Vec<_> = std::iter::successors(Some(last.arrival), back).collect();
        path.reverse();
        self.report.word = Some(self.expander.word_of(&path));
        if self.pass.tabulate && self.report.is_complete {
            let relaxed = self.expander.view.graph.reversed();
            let table = StateTable {
                bytes: *kept_bytes + relaxed.bytes(),
                relaxed,
                blocks: std::mem::take(kept),
            };
            self.report.table = Some(Arc::new(table));
        }
    }
}
