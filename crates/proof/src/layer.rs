//! Replays pick-ups. A *state* is a set of painted tasks, and a *layer* has states of one depth.
//!
//! States go 64 to a block, with one bit each, so that one operation applies a rule to them all.
//! Only *open* tasks are stored, each in a *slot*. A task opens once each task that it waits for has
//! been ready in some state, and is *done* once every state has painted it.

use brushplan_core::Lists;

use crate::graph::Graph;

/// A state of the next layer: the number of its parent in this one, and the color that is picked up.
pub type Child = (usize, usize);

pub struct Layer<'a> {
    pub graph: &'a Graph,
    pub depth: usize,
    /// The task in each slot. It comes after those that it waits for.
    pub open: Vec<usize>,
    /// The slots of each color.
    pub slots: Lists<usize>,
    pub blocks: Vec<Block>,
    /// For each task, the depth at which it was done.
    pub done_at: Vec<Option<usize>>,
    /// The rules between slots, and whether each is a step.
    rules: Vec<(usize, usize, bool)>,
    slot_of: Vec<usize>,
    /// For each task, its rules from tasks that have never been ready.
    waiting: Vec<usize>,
    has_been_ready: Vec<bool>,
}

pub struct Block {
    /// The bits that stand for states.
    pub states: u64,
    /// By slot, the states that have painted it.
    pub painted: Vec<u64>,
    /// By slot, the states in which a pick-up of its color would paint it.
    pub ready: Vec<u64>,
}

impl<'a> Layer<'a> {
    /// The one state that has painted nothing.
    pub fn first(graph: &'a Graph) -> Self {
        let waiting: Vec<usize> = (0..graph.len()).map(|v| graph.before[v].len()).collect();
        Self {
            graph,
            depth: 0,
            open: (0..graph.len()).filter(|&v| waiting[v] == 0).collect(),
            blocks: vec![Block { states: 1, painted: Vec::new(), ready: Vec::new() }],
            slots: Lists::default(),
            done_at: vec![None; graph.len()],
            rules: Vec::new(),
            slot_of: vec![0; graph.len()],
            waiting,
            has_been_ready: vec![false; graph.len()],
        }
    }

    /// Works out what is ready, and opens the tasks that wait for no more than that. It gives up
    /// if more than `most_open` would be open.
    pub fn find_ready(&mut self, most_open: usize) -> Option<()> {
        self.rules.clear();
        for slot in 0..=most_open {
            let Some(&task) = self.open.get(slot) else {
                let colors = self.open.iter().map(|&task| self.graph.color[task]);
                self.slots = Lists::grouped(self.graph.colors, colors.zip(0..));
                return Some(());
            };
            self.slot_of[task] = slot;
            let first = self.rules.len();
            let awaited =
                self.graph.before[task].iter().filter(|(v, _)| self.done_at[*v].is_none());
            self.rules.extend(awaited.map(|&(v, step)| (self.slot_of[v], slot, step)));
            let mut is_ready = false;
            for Block { states, painted, ready } in &mut self.blocks {
                if painted.len() == slot {
                    painted.push(0);
                }
                let mut free = *states & !painted[slot];
                for &(other, _, step) in &self.rules[first..] {
                    free &= if step { painted[other] } else { painted[other] | ready[other] };
                }
                ready.push(free);
                is_ready |= free != 0;
            }
            if is_ready && !std::mem::replace(&mut self.has_been_ready[task], true) {
                for &(w, _) in &self.graph.after[task] {
                    self.waiting[w] -= 1;
                    if self.waiting[w] == 0 {
                        self.open.push(w);
                    }
                }
            }
        }
        None
    }

    /// What `children` have painted, block by block.
    pub fn painted_by(&self, children: &[Child]) -> Vec<Vec<u64>> {
        let block = |children: &[Child]| {
            let mut painted = vec![0; self.open.len()];
            for (bit, &(parent, color)) in children.iter().enumerate() {
                let from = &self.blocks[parent / 64];
                let moved = |states: u64| (states >> (parent % 64) & 1) << bit;
                painted.iter_mut().zip(&from.painted).for_each(|(new, &old)| *new |= moved(old));
                self.slots[color].iter().for_each(|&slot| painted[slot] |= moved(from.ready[slot]));
            }
            painted
        };
        children.chunks(64).map(block).collect()
    }

    /// Moves on to the layer of so many `states`, which have `painted` this. Gives the tasks now done.
    pub fn advance(&mut self, painted: Vec<Vec<u64>>, states: usize) -> Vec<usize> {
        let present = |block: usize| u64::MAX >> (64 - (states - block * 64).min(64));
        let is_done = |&slot: &usize| (0..painted.len()).all(|at| painted[at][slot] == present(at));
        let (done, kept): (Vec<usize>, Vec<usize>) = (0..self.open.len()).partition(is_done);
        let block = |(number, painted): (usize, Vec<u64>)| Block {
            states: present(number),
            painted: kept.iter().map(|&slot| painted[slot]).collect(),
            ready: Vec::with_capacity(painted.len()),
        };
        self.blocks = painted.into_iter().enumerate().map(block).collect();
        self.depth += 1;
        let done: Vec<usize> = done.into_iter().map(|slot| self.open[slot]).collect();
        done.iter().for_each(|&task| self.done_at[task] = Some(self.depth));
        self.open = kept.into_iter().map(|slot| self.open[slot]).collect();
        done
    }

    /// By slot, the states of a block that have painted it after a pick-up of `color`.
    fn after(&self, block: usize, color: usize) -> Vec<u64> {
        let mut painted = self.blocks[block].painted.clone();
        self.slots[color].iter().for_each(|&slot| painted[slot] |= self.blocks[block].ready[slot]);
        painted
    }

    /// The same, where they have painted nothing that waits for it. Whatever state has painted all
    /// of another's *tips* has painted the rest too.
    pub fn tips(&self, block: usize, color: usize) -> Vec<u64> {
        let painted = self.after(block, color);
        let mut tips = painted.clone();
        self.rules.iter().for_each(|&(first, second, _)| tips[first] &= !painted[second]);
        tips
    }

    /// The same, where they have not painted it but all that it waits for. Whatever paints all of
    /// this *front* from the other end paints all else that is left.
    pub fn front(&self, block: usize, color: usize) -> Vec<u64> {
        let painted = self.after(block, color);
        let mut front: Vec<u64> = painted.iter().map(|states| !states).collect();
        self.rules.iter().for_each(|&(first, second, _)| front[second] &= painted[first]);
        front
    }
}

impl Block {
    pub fn any_ready(&self, slots: &[usize]) -> u64 {
        slots.iter().fold(0, |any, &slot| any | self.ready[slot])
    }
}
