//! Splits a problem where its colors allow.
//!
//! Draw an arrow from the color of each rule's first task to the color of its second. A *component* is
//! a set of colors that all reach each other by arrows, with their tasks.
//!
//! The colors that will do for one task are tied into one component, and so are the first and the
//! last color of a piece. On slots, the colors inside a piece are tied to it too, since they may
//! stay loaded for other tasks.
//!
//! **Claim.** If prices add up over [groups](Additivity::Groups), the optimum is the sum of the
//! components' optima.
//!
//! **Proof.** A plan's pick-ups in one component's colors are a plan for that component, so it is no less.
//! The components can be ordered so that no arrow points back, and their plans then join into one.

use brushplan_core::Lists;

use crate::graph::Graph;
use crate::instance::{Instance, Part};
use crate::model::Additivity;
use crate::technique::Technique;

/// The components, numbered in an order in which they can be painted.
pub struct Split {
    /// For each letter.
    component_of: Vec<u32>,
    tasks: Lists<u32>,
}

impl Split {
    pub fn new(instance: &Instance) -> Self {
        let graph = &instance.graph;
        let splits = instance.model.additivity() >= Additivity::Groups && Technique::Split.is_on();
        let (component_of, count) = if splits {
            components_of_colors(graph, &ties(instance))
        } else {
            (vec![0; graph.colors], 1)
        };
        let tasks = graph
            .color
            .iter()
            .zip(0..)
            .map(|(&color, v)| (component_of[color as usize] as usize, v));
        Self { tasks: Lists::grouped(count, tasks), component_of }
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    pub fn component_of(&self, letter: u32) -> usize {
        self.component_of[letter as usize] as usize
    }

    pub fn tasks(&self, number: usize) -> &[u32] {
        &self.tasks[number]
    }

    /// `scratch` is the memory that making a view of it may take.
    pub fn component(&self, whole: &Instance, number: usize, scratch: usize) -> Part {
        if self.len() == 1 {
            let instance = whole.with_graph(whole.graph.by_height(), scratch);
            return Part { instance, letters: (0..whole.graph.colors as u32).collect() };
        }
        whole.part(whole.graph.part(&self.tasks[number]).by_height(), scratch)
    }
}

/// The pairs of letters that must be in one component.
fn ties(Instance { alphabet, model, .. }: &Instance) -> Vec<(u32, u32)> {
    let mut ties = Vec::new();
    for label in alphabet.colors as u32..alphabet.len() as u32 {
        match alphabet.set(label) {
            Some([]) => ties.extend((0..alphabet.colors as u32).map(|color| (label, color))),
            Some(set) => ties.extend(set.iter().map(|&color| (label, color))),
            None => {}
        }
        if let Some((first, last)) = alphabet.ends_of(label) {
            ties.extend([(label, first), (label, last)]);
        }
        if model.additivity() < Additivity::Pickups {
            ties.extend(alphabet.piece(label).into_iter().flatten().map(|&color| (label, color)));
        }
    }
    ties
}

/// Kosaraju's two walks, with stacks of their own so that no shape can overflow the thread's.
pub fn components_of_colors(graph: &Graph, ties: &[(u32, u32)]) -> (Vec<u32>, usize) {
    let arrows = (0..graph.len())
        .flat_map(|v| graph.after[v].iter().map(move |w| (graph.color[v], graph.color[w.task()])))
        .chain(ties.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
    let onward = Lists::grouped(graph.colors, arrows.clone().map(|(from, to)| (from as usize, to)));
    let back = Lists::grouped(graph.colors, arrows.map(|(from, to)| (to as usize, from)));

    let (mut seen, mut finished) = (vec![false; graph.colors], Vec::with_capacity(graph.colors));
    let mut stack: Vec<(u32, &[u32])> = Vec::new();
    for root in (0..graph.colors).rev() {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root as u32, &onward[root]));
        }
        while let Some((color, rest)) = stack.last_mut() {
            if let Some(&next) = rest.split_off_first() {
                if !std::mem::replace(&mut seen[next as usize], true) {
                    stack.push((next, &onward[next as usize]));
                }
            } else {
                finished.push(*color);
                stack.pop();
            }
        }
    }

    let (mut component_of, mut count, mut stack) = (vec![u32::MAX; graph.colors], 0, Vec::new());
    for root in finished.into_iter().rev() {
        if component_of[root as usize] == u32::MAX {
            stack.push(root);
            while let Some(color) = stack.pop() {
                if component_of[color as usize] == u32::MAX {
                    component_of[color as usize] = count;
                    stack.extend(&back[color as usize]);
                }
            }
            count += 1;
        }
    }
    (component_of, count as usize)
}
