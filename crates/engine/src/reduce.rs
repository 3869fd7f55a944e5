//! Makes a problem smaller before it is searched.
//!
//! Four reductions take turns, from either end of the graph, since each opens the way for the others:
//! [covering](super::covering) merges tasks and gives new colors to those that never share a
//! pick-up, the rules between [components](super::split) are dropped, and *solitary* tasks, which
//! are alone in their color, are taken out.
//!
//! **Claim.** Taking out a solitary task, and joining all that it waits for to all that waits for it
//! by steps, lowers the optimum by exactly one.
//!
//! **Proof.** The task has a pick-up to itself in every plan, and the rest of the plan keeps the new
//! steps. Conversely the new steps leave a place for that pick-up in any plan of the rest.
//!
//! Every reduction keeps this true: if the tasks that share a pick-up in a plan of the reduced
//! graph also share one in the original, those pick-ups can be put in an order that keeps its rules.
//! Each pick-up keeps its original color, so all of this holds as well where each color has its
//! own price. A solitary task then lowers the optimum by that price.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use brushplan_core::Lists;

use crate::certificate::Step;
use crate::covering::with_covering_and_split_colors;
use crate::graph::{Graph, Link, Word};
use crate::resources::Resources;
use crate::schedule::Schedule;
use crate::split::components_of_colors;

/// On a larger graph in fewer colors, reducing can take longer than the whole proof.
const SMALL_GRAPH: u64 = 1 << 10;
const ENOUGH_COLORS: usize = 10;
/// Another turn from both ends follows if the last took out one task in this many.
const WORTHWHILE: usize = 24;
/// Solitary tasks stay if the rules that replace them would be this many times the graph's size.
const MOST_GROWTH: u64 = 8;
/// Reducing may take this many times the graph's bytes for a moment.
const SCRATCH: usize = 64;

/// What has become of a task.
#[derive(Clone, Copy)]
enum Fate {
    /// It is, or was merged into, this task of the reduced graph.
    Task(u32),
    /// It was taken out, as the solitary task with this number.
    Solitary(u32),
}

pub struct Reduced {
    pub graph: Graph,
    /// The solitary tasks taken out. The original's optimum is higher by this much.
    pub solitary: usize,
    /// How the graph came about, if that is kept for a certificate.
    pub steps: Option<Vec<Step>>,
    fates: Vec<Fate>,
}

impl Reduced {
    pub fn pays_on(graph: &Graph) -> bool {
        graph.colors >= ENOUGH_COLORS || graph.size() <= SMALL_GRAPH
    }

    /// Returns `None` if the graph is too large for covering or the memory, or the search is stopped.
    pub fn new(original: &Graph, keeps_steps: bool, resources: Resources) -> Option<Self> {
        resources.without(original.bytes().saturating_mul(SCRATCH)).ok()?;
        let (graph, merged_into) = with_covering_and_split_colors(original, resources.memory / 2)?;
        let fates = merged_into.iter().copied().map(Fate::Task).collect();
        let mut reduced = Self { graph, solitary: 0, steps: keeps_steps.then(Vec::new), fates };
        reduced.keep(|graph| Step::Cover(graph.clone(), merged_into));
        reduced.take_out_solitary_tasks();
        let mut tasks = original.len();
        while (tasks - reduced.graph.len()) * WORTHWHILE >= tasks
            && reduced.graph.len() > 0
            && !resources.is_stopped()
        {
            tasks = reduced.graph.len();
            for _ in 0..2 {
                reduced.turn_round();
                reduced.cover(resources.memory / 2);
                reduced.take_out_solitary_tasks();
            }
        }
        if original.colors < resources.tuning.many_colors {
            reduced.rejoin_colors(original);
        }
        (!resources.is_stopped()).then_some(reduced)
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + size_of_val(&*self.fates)
    }

    /// Keeps the step that has led to the present graph.
    fn keep(&mut self, step: impl FnOnce(&Graph) -> Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step(&self.graph));
        }
    }

    fn follow(&mut self, fate_of: impl Fn(usize) -> Fate) {
        for fate in &mut self.fates {
            if let Fate::Task(task) = *fate {
                *fate = fate_of(task as usize);
            }
        }
    }

    fn turn_round(&mut self) {
        let tasks = self.graph.len();
        self.graph = self.graph.reversed();
        self.follow(|task| Fate::Task((tasks - 1 - task) as u32));
        self.keep(|_| Step::TurnRound);
    }

    fn cover(&mut self, memory: usize) {
        if let Some((graph, merged_into)) = with_covering_and_split_colors(&self.graph, memory) {
            self.graph = graph;
            self.follow(|task| Fate::Task(merged_into[task]));
            self.keep(|graph| Step::Cover(graph.clone(), merged_into));
        }
    }

    /// Also drops the rules between components.
    fn take_out_solitary_tasks(&mut self) {
        let graph = &self.graph;
        let (component_of, components) = components_of_colors(graph, &[]);
        let mut tasks_of_color = vec![0; graph.colors];
        graph.color.iter().for_each(|&color| tasks_of_color[color as usize] += 1);
        if components <= 1 && !tasks_of_color.contains(&1) {
            return;
        }
        let (mut kept, mut solitary) = (0.., self.solitary as u32..);
        let fate = |&color: &u32| match tasks_of_color[color as usize] {
            1 => solitary.next().map(Fate::Solitary),
            _ => kept.next().map(Fate::Task),
        };
        let fates: Vec<Fate> = graph.color.iter().filter_map(fate).collect();
        let Some(mut rest) = bypassed(graph, &fates, &component_of) else { return };
        rest.renumber_colors();
        (self.graph, self.solitary) = (rest, solitary.start as usize);
        self.follow(|task| fates[task]);
        let place = |fate: &Fate| if let Fate::Task(task) = *fate { Some(task) } else { None };
        self.keep(|graph| Step::Relax(graph.clone(), fates.iter().map(place).collect()));
    }

    /// Gives split colors their old number again within each component. That keeps the optimum,
    /// since their tasks still cannot share a pick-up, and the ladder does better with few colors.
    fn rejoin_colors(&mut self, original: &Graph) {
        let (component_of, _) = components_of_colors(&self.graph, &[]);
        let mut keys = vec![(0, 0); self.graph.colors];
        for (fate, &old) in self.fates.iter().zip(&original.color) {
            if let Fate::Task(task) = *fate {
                let color = self.graph.color[task as usize] as usize;
                keys[color] = (component_of[color], old);
            }
        }
        let mut distinct = keys.clone();
        distinct.sort_unstable();
        distinct.dedup();
        for color in &mut self.graph.color {
            *color = distinct.partition_point(|&key| key < keys[*color as usize]) as u32;
        }
        self.graph.colors = distinct.len();
        self.keep(|graph| Step::Relax(graph.clone(), (0..graph.len() as u32).map(Some).collect()));
    }

    /// The original's color for each color of the reduced graph, and for each solitary task.
    pub fn original_colors(&self, original: &Graph) -> (Vec<u32>, Vec<u32>) {
        let (mut colors, mut solitary) = (vec![0; self.graph.colors], vec![0; self.solitary]);
        for (fate, &old) in self.fates.iter().zip(&original.color) {
            match *fate {
                Fate::Task(task) => colors[self.graph.color[task as usize] as usize] = old,
                Fate::Solitary(number) => solitary[number as usize] = old,
            }
        }
        (colors, solitary)
    }

    /// A word of the original graph, from a word of the reduced one.
    pub fn restore(&self, original: &Graph, word: &[u32]) -> Word {
        let places = Schedule::new(word.iter().copied(), self.graph.colors).earliest(&self.graph);
        let pickup_of = |task: usize| match self.fates[task] {
            Fate::Task(task) => places[task as usize] as usize,
            Fate::Solitary(number) => word.len() + number as usize,
        };
        let pickups = word.len() + self.solitary;
        let tasks = Lists::grouped(pickups, (0..original.len()).map(|v| (pickup_of(v), v as u32)));
        let later = |task: usize| {
            let later = original.after[task].iter().map(|link| pickup_of(link.task()));
            later.filter(move |&later| later != pickup_of(task))
        };
        let mut waiting = vec![0u32; pickups];
        (0..original.len()).flat_map(later).for_each(|pickup| waiting[pickup] += 1);

        // Pick-ups are named by their first task, which keeps the word close to the given order.
        let name = |pickup: usize| tasks[pickup].first().copied().map(Reverse);
        let mut free: BinaryHeap<_> =
            (0..pickups).filter(|&pickup| waiting[pickup] == 0).filter_map(name).collect();
        let mut restored = Word::with_capacity(pickups);
        while let Some(Reverse(first)) = free.pop() {
            restored.push(original.color[first as usize]);
            for pickup in tasks[pickup_of(first as usize)].iter().flat_map(|&v| later(v as usize)) {
                waiting[pickup] -= 1;
                if waiting[pickup] == 0 {
                    free.extend(name(pickup));
                }
            }
        }
        restored
    }
}

/// The graph of the tasks that stay, with the rules that hold between them within a component.
fn bypassed(graph: &Graph, fates: &[Fate], component_of: &[u32]) -> Option<Graph> {
    let component = |task: usize| component_of[graph.color[task] as usize];
    // The lists are made from the last task to the first.
    let mut onward: Lists<Link> = Lists::with_capacity(graph.len(), graph.after.item_count());
    let last = graph.len() - 1;
    let (mut links, mut room) = (Vec::new(), graph.size() * MOST_GROWTH);
    for v in (0..graph.len()).rev() {
        for link in graph.after[v].iter().filter(|link| component(link.task()) == component(v)) {
            match fates[link.task()] {
                Fate::Task(task) => links.push(link.to(task as usize)),
                Fate::Solitary(_) => links.extend(&onward[last - link.task()]),
            }
        }
        room = room.checked_sub(links.len() as u64)?;
        links.sort_unstable_by_key(|link| (link.task(), !link.is_step()));
        links.dedup_by_key(|link| link.task());
        onward.push(links.drain(..));
    }
    let kept = || (0..graph.len()).filter(|&v| matches!(fates[v], Fate::Task(_)));
    let mut after = Lists::default();
    kept().for_each(|v| after.push(onward[last - v].iter().copied()));
    Some(Graph::new(kept().map(|v| graph.color[v]).collect(), graph.colors, after))
}
