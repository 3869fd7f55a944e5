//! Shows that no word of fewer than `bound` pick-ups paints a graph.
//!
//! A state is *hopeful* if it can still be finished within that. Each *pass* lists layers of states.
//! Every child of a layer must be shown not to be hopeful, or to have painted nothing that some
//! state of the next layer has not. So if a layer is empty, the first state was not hopeful either.

use std::collections::HashMap;

use brushplan_core::Lists;

use crate::error::Result;
use crate::graph::Graph;
use crate::index::{Index, Questions};
use crate::layer::{Block, Child, Layer};
use crate::reader::{Line, Reader};
use crate::relaxation;

/// The bytes that an open task may take for each block: as painted, ready, in a child and in an index.
const SLOT_BYTES: usize = 64;

/// The layers of a pass over an easier graph. The next pass runs from the other end.
struct Table {
    graph: Graph,
    layers: Vec<Index>,
    done_at: Vec<Option<usize>>,
    bytes: usize,
}

/// Reads passes up to one that ends in an empty layer, and then why `graph` is no easier than its graph.
pub fn bound(reader: &mut Reader, bound: usize, graph: &Graph) -> Result<usize> {
    let mut table: Option<Table> = None;
    loop {
        let is_final = reader.one_of(&["table", "final"])?.word == "final";
        let own = Graph::read(reader)?;
        if let Some(table) = &table {
            let link = relaxation::read(reader, &own, &table.graph)?;
            if !link.is_turned || link.colors.iter().any(|(old, new)| old != new) {
                return Err(link.line.rejected("a table must be turned, and have the same colors"));
            }
        }
        match pass(reader, bound, &own, table.as_ref(), is_final)? {
            Some((layers, done_at, bytes)) => {
                table = Some(Table { graph: own, layers, done_at, bytes });
            }
            None => return relaxation::read(reader, graph, &own).map(|_| bound),
        }
    }
}

type Stored = (Vec<Index>, Vec<Option<usize>>, usize);

/// Reads the layers of a pass, and gives them unless the last is empty.
fn pass(
    reader: &mut Reader,
    bound: usize,
    graph: &Graph,
    table: Option<&Table>,
    is_final: bool,
) -> Result<Option<Stored>> {
    // Each state's pick-ups are also replayed on the table's graph.
    let facing = table.map(|table| Graph { colors: graph.colors, ..table.graph.turned() });
    let (mut own, mut easier) = (Layer::first(graph), facing.as_ref().map(Layer::first));
    let mut tiers = Tiers::new(graph);
    let mut layers = vec![Index::new(&[], &[Vec::new()])];
    let mut bytes = 0;
    loop {
        let line = reader.one_of(if is_final { &["layer"] } else { &["layer", "end"] })?;
        if line.word == "end" {
            return Ok(Some((layers, own.done_at, bytes)));
        }
        if let Some(state) = tiers.left.iter().position(|&left| left == 0) {
            return Err(line.rejected(format!("state {state} before it has painted everything")));
        }
        let children = children_in(&line, tiers.left.len(), graph.colors)?;
        let held = table.map_or(0, |table| table.bytes).saturating_add(bytes);
        let blocks = own.blocks.len().max(children.len().div_ceil(64));
        let most_open = reader.memory_limit.saturating_sub(held) / 2 / SLOT_BYTES / blocks;
        for layer in std::iter::once(&mut own).chain(&mut easier) {
            layer.find_ready(most_open).ok_or_else(|| reader.out_of_memory())?;
        }

        let slots = own.slots_by_color();
        let painted = own.painted_by(&children, &slots);
        let next = Index::new(&own.open, &painted);
        let easier_slots = easier.as_ref().map(Layer::slots_by_color);
        // The pick-ups that a hopeful child has left.
        let spare = bound.checked_sub(own.depth + 2);
        let test = || {
            let (easier, slots) = easier.as_ref().zip(easier_slots.as_ref())?;
            Some((easier, slots, table?.asked_by(easier, spare?)?))
        };
        let mut judge = Judge {
            own: &own,
            slots: &slots,
            spare,
            is_final,
            next: next.asked_by((0..own.open.len()).map(|slot| (slot, slot)).collect()),
            table: test(),
        };
        tiers.left = judge.layer(&tiers, &children).map_err(|(state, color)| {
            line.rejected(format!("it leaves out state {state} with a pick-up of color {color}"))
        })?;
        if children.is_empty() {
            return Ok(None);
        }

        if let Some((easier, slots)) = easier.as_mut().zip(easier_slots) {
            easier.advance(easier.painted_by(&children, &slots), children.len());
        }
        for task in own.advance(painted, children.len()) {
            tiers.not_done[tiers.of_task[task]] -= 1;
        }
        if !is_final {
            bytes += next.bytes();
            layers.push(next);
        }
    }
}

/// Each parent is given by how far it lies past the one before.
fn children_in(line: &Line, states: usize, colors: usize) -> Result<Vec<Child>> {
    let (mut children, mut parent) = (Vec::new(), 0usize);
    for &[past, color] in line.pairs()? {
        parent = parent.saturating_add(past);
        if parent >= states || color >= colors {
            return Err(line.rejected(format!("there is no state {parent}, or no color {color}")));
        }
        children.push((parent, color));
    }
    Ok(children)
}

impl Table {
    /// Asks what `pickups` from the other end can paint, unless the table ends before that depth.
    fn asked_by(&self, easier: &Layer, pickups: usize) -> Option<Questions<'_>> {
        let index = self.layers.get(pickups)?;
        let column_of: HashMap<usize, usize> = index.tasks.iter().copied().zip(0..).collect();
        let columns = easier.open.iter().enumerate().filter_map(|(slot, task)| {
            let task = self.graph.len() - 1 - task;
            let is_done = self.done_at[task].is_some_and(|depth| depth <= pickups);
            (!is_done).then(|| (slot, column_of.get(&task).copied().unwrap_or(index.tasks.len())))
        });
        Some(index.asked_by(columns.collect()))
    }
}

/// Counts the tiers of which each state has a task left. It needs a pick-up for each.
struct Tiers {
    left: Vec<usize>,
    levels: Vec<usize>,
    of_task: Vec<usize>,
    /// For each tier, how many of its tasks are not done.
    not_done: Vec<usize>,
}

impl Tiers {
    fn new(graph: &Graph) -> Self {
        let (levels, mut numbers) = (graph.levels(), HashMap::new());
        let number = |tier| {
            let next = numbers.len();
            *numbers.entry(tier).or_insert(next)
        };
        let of_task: Vec<usize> = graph.color.iter().zip(&levels).map(number).collect();
        let mut not_done = vec![0; numbers.len()];
        of_task.iter().for_each(|&tier| not_done[tier] += 1);
        Self { left: vec![not_done.len()], levels, of_task, not_done }
    }

    /// The tiers whose tasks are all open or done: the color, the level and the slots of each.
    fn open(&self, layer: &Layer) -> Vec<(usize, usize, Vec<usize>)> {
        let tier = |slot: &usize| self.of_task[layer.open[*slot]];
        let mut slots: Vec<usize> = (0..layer.open.len()).collect();
        slots.sort_by_key(tier);
        let tiers = slots.chunk_by(|a, b| tier(a) == tier(b));
        let whole = tiers.filter(|slots| slots.len() == self.not_done[tier(&slots[0])]);
        let described = |slots: &[usize]| {
            let task = layer.open[slots[0]];
            (layer.graph.color[task], self.levels[task], slots.to_vec())
        };
        whole.map(described).collect()
    }
}

/// Accounts for every child of one layer.
struct Judge<'a> {
    own: &'a Layer<'a>,
    slots: &'a Lists<usize>,
    spare: Option<usize>,
    is_final: bool,
    next: Questions<'a>,
    table: Option<(&'a Layer<'a>, &'a Lists<usize>, Questions<'a>)>,
}

/// The states of a block for which a pick-up of one color does each of these.
#[derive(Clone, Copy, Default)]
struct Pickup {
    finishes_tier: u64,
    finishes_color: u64,
    is_listed: u64,
}

impl Judge<'_> {
    /// Gives the tiers that each of `children` has left, or a child that should be among them.
    fn layer(
        &mut self,
        tiers: &Tiers,
        mut children: &[Child],
    ) -> std::result::Result<Vec<usize>, Child> {
        let (open_tiers, mut left) = (tiers.open(self.own), Vec::with_capacity(children.len()));
        for (number, block) in self.own.blocks.iter().enumerate() {
            let mut pickups = vec![Pickup::default(); self.own.graph.colors];
            for (color, level, slots) in &open_tiers {
                let after = slots.iter().map(|&slot| block.painted[slot] | block.ready[slot]);
                let finishes = after.fold(useful(block, slots), |all, states| all & states);
                pickups[*color].finishes_tier |= finishes;
                // Every other task of the color comes before one of level 1.
                if *level == 1 && self.is_final {
                    pickups[*color].finishes_color = finishes;
                }
            }
            let listed;
            (listed, children) =
                children.split_at(children.partition_point(|c| c.0 / 64 == number));
            for &(parent, color) in listed {
                pickups[color].is_listed |= 1 << (parent % 64);
                let finishes = pickups[color].finishes_tier >> (parent % 64) & 1;
                left.push(tiers.left[parent] - finishes as usize);
            }
            self.block(number, &tiers.left[number * 64..], &pickups)?;
        }
        Ok(left)
    }

    fn block(
        &mut self,
        number: usize,
        tiers_left: &[usize],
        pickups: &[Pickup],
    ) -> std::result::Result<(), Child> {
        let block = &self.own.blocks[number];
        let fit = |finished: usize| {
            let states = tiers_left.iter().take(64).enumerate();
            let fitting = states.filter(|&(_, left)| Some(left - finished) <= self.spare);
            fitting.fold(0u64, |all, (state, _)| all | 1 << state)
        };
        let (fits, fits_with_one_less) = (fit(0), fit(1));
        // A state that can finish a color need only pick up the lowest such color.
        let forced = pickups.iter().fold(0, |all, pickup| all | pickup.finishes_color);
        let mut unserved = forced;
        for (color, pickup) in pickups.iter().enumerate() {
            let slots = &self.slots[color];
            let mut open = useful(block, slots) & !forced | pickup.finishes_color & unserved;
            unserved &= !pickup.finishes_color;
            open &= fits | fits_with_one_less & pickup.finishes_tier;
            open &= !pickup.is_listed;
            if let Some((easier, slots, table)) = self.table.as_mut().filter(|_| open != 0) {
                open = table.met(&easier.front(&easier.blocks[number].after(&slots[color])), open);
            }
            if open != 0 {
                open &= !self.next.met(&self.own.tips(&block.after(slots)), open);
            }
            if open != 0 {
                return Err((number * 64 + open.trailing_zeros() as usize, color));
            }
        }
        Ok(())
    }
}

/// The states in which one of `slots` is ready. A pick-up that paints nothing is no better than another.
fn useful(block: &Block, slots: &[usize]) -> u64 {
    slots.iter().fold(0, |any, &slot| any | block.ready[slot])
}
