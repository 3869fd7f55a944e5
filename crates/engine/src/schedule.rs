//! When a word paints each task.

use brushplan_core::Lists;

use crate::graph::{Graph, Link};

/// A word, indexed to find the next pick-up of a color. It repeats without end.
pub struct Schedule {
    places: Lists<u32>,
    len: u32,
}

impl Schedule {
    /// The word must hold every color that it is asked about.
    pub fn new(word: impl Iterator<Item = u32> + Clone, colors: usize) -> Self {
        let places =
            Lists::grouped(colors, word.zip(0..).map(|(color, place)| (color as usize, place)));
        Self { len: places.item_count() as u32, places }
    }

    /// The first pick-up of `color` that the given rules allow.
    fn next(&self, color: u32, rules: &[Link], place: &[u32]) -> u32 {
        let free = rules.iter().map(|link| place[link.task()].saturating_add(link.gap()));
        self.first_from(color, free.max().unwrap_or(0))
    }

    /// The first pick-up of `color` at the place `free` or later.
    #[inline]
    pub fn first_from(&self, color: u32, free: u32) -> u32 {
        let places = &self.places[color as usize];
        let within = if free < self.len { free } else { free % self.len };
        let next = places.get(places.partition_point(|&other| other < within));
        (free - within).saturating_add(next.copied().unwrap_or(places[0] + self.len))
    }

    /// The pick-up that paints each task, from 0, when each paints all that it can.
    pub fn earliest(&self, graph: &Graph) -> Vec<u32> {
        let mut place = vec![0; graph.len()];
        for v in 0..graph.len() {
            place[v] = self.next(graph.color[v], &graph.before[v], &place);
        }
        place
    }

    /// The same with every rule turned round.
    pub fn earliest_backward(&self, graph: &Graph) -> Vec<u32> {
        let mut place = vec![0; graph.len()];
        for v in (0..graph.len()).rev() {
            place[v] = self.next(graph.color[v], &graph.after[v], &place);
        }
        place
    }
}
