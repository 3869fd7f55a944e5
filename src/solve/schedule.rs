//! When a word paints each task.

use super::graph::{Graph, Lists};

/// A word, indexed to find the next pick-up of a color.
pub struct Schedule {
    places: Lists<u32>,
    len: u32,
}

impl Schedule {
    pub fn new(word: &[u32], colors: usize) -> Self {
        let places = word.iter().enumerate().map(|(place, &color)| (color as usize, place as u32));
        Self { places: Lists::grouped(colors, places), len: word.len() as u32 }
    }

    /// The first pick-up of `color` from `place` on. The word repeats, so that a task which it
    /// fails to paint shows by how much.
    fn next(&self, color: u32, place: u32) -> u32 {
        let places = &self.places[color as usize];
        let Some(first) = places.first() else { return place.max(self.len).saturating_add(1) };
        let within = if place < self.len { place } else { place % self.len };
        let next = places.get(places.partition_point(|&other| other < within));
        (place - within).saturating_add(next.copied().unwrap_or(first + self.len))
    }

    /// The pick-up that paints each task, from 0, when each paints all that it can.
    pub fn earliest(&self, graph: &Graph) -> Vec<u32> {
        let mut place: Vec<u32> = Vec::with_capacity(graph.len());
        for v in 0..graph.len() {
            let free = graph.before[v].iter().map(|u| place[u.task()].saturating_add(u.gap()));
            place.push(self.next(graph.color[v], free.max().unwrap_or(0)));
        }
        place
    }

    /// The same for the graph's rules turned round: give it the word read backward, and it counts
    /// the pick-ups that must follow each task's.
    pub fn earliest_backward(&self, graph: &Graph) -> Vec<u32> {
        let mut place = vec![0u32; graph.len()];
        for v in (0..graph.len()).rev() {
            let free = graph.after[v].iter().map(|w| place[w.task()].saturating_add(w.gap()));
            place[v] = self.next(graph.color[v], free.max().unwrap_or(0));
        }
        place
    }
}

/// For each task, the fewest of the word's pick-ups that come before its own, and after it.
pub fn heads_and_tails(graph: &Graph, word: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let backward: Vec<u32> = word.iter().rev().copied().collect();
    let heads = Schedule::new(word, graph.colors).earliest(graph);
    (heads, Schedule::new(&backward, graph.colors).earliest_backward(graph))
}
