//! The tasks that a layer can touch, so that a step costs the front and not the whole graph.
//!
//! A task *opens* once some state could paint it, and *settles* once every state has. In between
//! it has a *slot*. Slots are ordered by color and then by task, so a pick-up changes one run of
//! bits, and a loose rule leads to a later slot.

use std::ops::Range;
use std::sync::Arc;

use brushplan_core::Lists;

use crate::graph::{Graph, Link};

pub const UNOPENED: u32 = u32::MAX;
pub const SETTLED: u32 = u32::MAX - 1;

pub struct Window {
    pub graph: Arc<Graph>,
    /// Each task's slot, or [`UNOPENED`], or [`SETTLED`].
    pub slot_of: Vec<u32>,
    pub tasks: Vec<u32>,
    /// Each slot's number before the last [`Self::advance`], or [`UNOPENED`].
    pub old_slot: Vec<u32>,
    /// The rules into each slot from other slots.
    pub before: Lists<Link>,
    /// The slots of each color that has any.
    pub runs: Vec<(u32, Range<usize>)>,
    /// Tasks that the last [`Self::advance`] opened.
    pub opened: Vec<u32>,
    /// Tasks that the last [`Self::advance`] saw painted for the first time.
    pub first_painted: Vec<u32>,
    /// The run of each color; stale for a color that has none.
    run_of: Vec<u32>,
    /// Rules into each task that keep it closed.
    waiting: Vec<u32>,
    ever_painted: Vec<bool>,
}

impl Window {
    pub fn new(graph: &Arc<Graph>) -> Self {
        let waiting: Vec<u32> = (0..graph.len()).map(|v| graph.before[v].len() as u32).collect();
        let mut window = Self {
            graph: Arc::clone(graph),
            slot_of: vec![UNOPENED; graph.len()],
            tasks: Vec::new(),
            old_slot: Vec::new(),
            before: Lists::default(),
            runs: Vec::new(),
            opened: (0..graph.len() as u32).filter(|&v| waiting[v as usize] == 0).collect(),
            first_painted: Vec::new(),
            run_of: vec![0; graph.colors],
            waiting,
            ever_painted: vec![false; graph.len()],
        };
        window.assign_slots();
        window
    }

    /// Words in a state's row. There is always one, so that rows can be counted.
    pub fn words(&self) -> usize {
        self.tasks.len().div_ceil(64).max(1)
    }

    pub fn was_ever_painted(&self, task: u32) -> bool {
        self.ever_painted[task as usize]
    }

    #[inline(always)]
    pub fn slots_of_color(&self, color: u32) -> Range<usize> {
        match self.runs.get(self.run_of[color as usize] as usize) {
            Some((found, slots)) if *found == color => slots.clone(),
            _ => 0..0,
        }
    }

    /// Moves on to a layer of `states` states, of which `painted[slot]` have painted the slot's task.
    pub fn advance(&mut self, painted: &[u32], states: usize) {
        self.opened.clear();
        self.first_painted.clear();
        let mut tasks = std::mem::take(&mut self.tasks);
        let mut counts = painted.iter();
        tasks.retain(|&task| {
            let count = counts.next().map_or(0, |&count| count as usize);
            if count > 0 && !std::mem::replace(&mut self.ever_painted[task as usize], true) {
                self.first_painted.push(task);
                self.release(task, true);
            }
            if count == states {
                self.slot_of[task as usize] = SETTLED;
            }
            count < states
        });
        self.tasks = tasks;
        self.assign_slots();
    }

    /// Lifts the steps from `task`, or its loose rules.
    fn release(&mut self, task: u32, steps: bool) {
        for link in self.graph.after[task as usize].iter().filter(|link| link.is_step() == steps) {
            self.waiting[link.task()] -= 1;
            if self.waiting[link.task()] == 0 {
                self.opened.push(link.task() as u32);
            }
        }
    }

    fn assign_slots(&mut self) {
        let mut next = 0;
        while let Some(&task) = self.opened.get(next) {
            self.release(task, false);
            next += 1;
        }
        let graph = &*self.graph;
        let key = |&task: &u32| u64::from(graph.color[task as usize]) << 32 | u64::from(task);
        self.opened.sort_unstable_by_key(key);
        self.tasks.extend(&self.opened);
        // A stable sort merges the two ordered runs in linear time.
        self.tasks.sort_by_key(key);

        self.old_slot.clear();
        self.runs.clear();
        for (slot, &task) in self.tasks.iter().enumerate() {
            self.old_slot.push(std::mem::replace(&mut self.slot_of[task as usize], slot as u32));
            let color = graph.color[task as usize];
            match self.runs.last_mut() {
                Some((last, slots)) if *last == color => slots.end += 1,
                _ => {
                    self.run_of[color as usize] = self.runs.len() as u32;
                    self.runs.push((color, slot..slot + 1));
                }
            }
        }
        self.before.clear();
        for &task in &self.tasks {
            self.before.push(graph.before[task as usize].iter().filter_map(|link| {
                let slot = self.slot_of[link.task()];
                (slot != SETTLED).then(|| link.to(slot as usize))
            }));
        }
    }
}
