//! A relaxation's layers, kept to prune a search that runs the other way.
//!
//! Let a pass over a relaxation look for words of at most `target` pick-ups, and drop a state only
//! if it is dominated or begins no such word. Its layers are the *table*. A search from the other
//! end follows the same relaxation on a second track, of *relaxed states*.
//!
//! **Claim.** A state after `d` pick-ups begins no plan of at most `target` unless some state in the
//! table's layer `target - d` has painted all that its relaxed state has left.
//!
//! **Proof.** Pad such a plan to `target` pick-ups. It is valid for the relaxation, so its last
//! `target - d`, read backward, paint all that its first `d` leave. The state that they lead to
//! begins a valid word, so layer by layer the table holds it or one that has painted more. A pass
//! never tries an idle pick-up, but it need not: a state that has tasks left has a useful pick-up,
//! and its child dominates the idle one, which is the state itself. Once a state has no tasks left
//! the table ends, and every later layer lets all states pass.

use std::sync::Arc;

use brushplan_core::Lists;

use super::track::{Block, Track};
use super::window::{SETTLED, UNOPENED, Window};
use crate::graph::Graph;
use crate::pass::Table;
use crate::simd::{BLOCK, Lanes, queries, scan, vectorized};

pub struct LayerTable {
    /// The relaxation, turned to face the search that it prunes.
    pub relaxation: Arc<Graph>,
    /// Ends before the first layer in which a state has painted everything.
    layers: Vec<StoredLayer>,
    bytes: usize,
}

/// Tasks are numbered as in [`LayerTable::relaxation`].
#[derive(Default)]
struct StoredLayer {
    /// The tasks on which the states may differ, the most rarely painted first.
    varying: Vec<u32>,
    /// The tasks that no state has painted until the next layer.
    next_painted: Vec<u32>,
    blocks: Vec<Vec<Lanes>>,
    states: usize,
}

impl Table for LayerTable {
    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl LayerTable {
    pub fn new(graph: &Graph) -> Self {
        let start = StoredLayer { blocks: vec![Vec::new()], states: 1, ..StoredLayer::default() };
        Self { relaxation: Arc::new(graph.reversed()), layers: vec![start], bytes: graph.bytes() }
    }

    /// Stores the layer that `track` has just advanced to, or closes the table if it is `last`.
    pub fn push(&mut self, track: &Track, last: bool) {
        let window = &track.window;
        let flip = |task: u32| self.relaxation.len() as u32 - 1 - task;
        if let Some(previous) = self.layers.last_mut() {
            previous.next_painted = window.first_painted.iter().copied().map(flip).collect();
        }
        if last {
            return;
        }
        let mut slots: Vec<usize> = (0..window.tasks.len()).collect();
        slots.retain(|&slot| window.was_ever_painted(window.tasks[slot]));
        slots.sort_by_cached_key(|&slot| track.count(slot));
        let pick = |block: &Vec<Lanes>| {
            slots.iter().map(|&slot| block[window.old_slot[slot] as usize]).collect()
        };
        let block_bytes = (slots.len() + 2) * size_of::<Lanes>();
        self.bytes +=
            track.carried.len() * block_bytes + slots.len() * 8 + 2 * size_of::<StoredLayer>();
        self.layers.push(StoredLayer {
            varying: slots.iter().map(|&slot| flip(window.tasks[slot])).collect(),
            next_painted: Vec::new(),
            blocks: track.carried.iter().map(pick).collect(),
            states: track.states,
        });
    }

    /// The test for children with `pickups_left`, unless every state passes it. All parents must have passed
    /// theirs, so only the tasks that have just fallen due need a look.
    pub fn test<'a>(&'a self, relaxed: &'a Window, pickups_left: usize) -> Option<Test<'a>> {
        let layer = self.layers.get(pickups_left)?;
        let slot = |task: u32| relaxed.slot_of[task as usize];
        let due = layer.next_painted.iter().map(|&task| slot(task)).filter(|&at| at != SETTLED);
        let mut test = Test {
            layer,
            relaxed,
            due: due.collect(),
            columns: Vec::new(),
            slots: Vec::new(),
            before: Lists::default(),
        };
        for (column, &task) in (0..).zip(&layer.varying) {
            let before =
                self.relaxation.before[task as usize].iter().map(|link| slot(link.task() as u32));
            if slot(task) != SETTLED && before.clone().all(|at| at != UNOPENED) {
                test.columns.push(column);
                test.slots.push(slot(task));
                test.before.push(before.filter(|&at| at != SETTLED));
            }
        }
        Some(test)
    }
}

/// One layer of a table, in terms of the relaxed states' slots. It asks only about a child's *front*, the
/// tasks left that wait for no other: a state of the table that has painted those has painted the rest.
pub struct Test<'a> {
    layer: &'a StoredLayer,
    relaxed: &'a Window,
    due: Vec<u32>,
    /// For each task that may be in a front: its column, its slot, and the slots that it waits for.
    columns: Vec<u32>,
    slots: Vec<u32>,
    before: Lists<u32>,
}

vectorized! {
    /// Those of `parents` whose pick-up of `color` passes the test, and the work done.
    pub fn passing(test: &Test, relaxed: &Block, color: u32, parents: Lanes) -> (Lanes, usize) {
        let slots = test.relaxed.slots_of_color(color);
        let painted = |slot: u32| match relaxed.painted.get(slot as usize) {
            Some(&painted) if slots.contains(&(slot as usize)) => painted | relaxed.ready[slot as usize],
            Some(&painted) => painted,
            None => Lanes::NONE,
        };
        let asking = test.due.iter().fold(parents, |asking, &slot| asking & painted(slot));
        if asking.is_empty() {
            return (asking, 0);
        }
        let mut front = Vec::with_capacity(test.slots.len());
        for (index, &slot) in test.slots.iter().enumerate() {
            let mut free = !painted(slot);
            for &other in &test.before[index] {
                free &= painted(other);
            }
            front.push(free);
        }
        let mut fronts = queries(&front, &test.columns, asking, relaxed.states);
        let mut work = front.len() * 2 + fronts.open.len() * 6;
        for (at, block) in test.layer.blocks.iter().enumerate() {
            work += scan(&mut fronts, block, test.layer.states - at * BLOCK);
        }
        let mut failing = Lanes::NONE;
        fronts.open.iter().for_each(|query| failing.insert(query.state as usize));
        (asking & !failing, work)
    }
}
