//! A graph made ready for passes in one direction.

use std::sync::Arc;

use crate::color_bound::Tiers;
use crate::covering::with_covering;
use crate::graph::{Graph, Word};
use crate::technique::Technique;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    /// Turning every rule round keeps the optimum, and one direction is often much the easier.
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

pub struct View {
    pub graph: Arc<Graph>,
    pub heights: Vec<u32>,
    pub tiers: Arc<Tiers>,
    pub direction: Direction,
    /// What it cost to make.
    pub work: u64,
}

impl View {
    /// It goes without covering if that would take more than `memory`.
    pub fn new(graph: &Graph, direction: Direction, memory: usize) -> Arc<Self> {
        Self::covered(graph, direction, memory).0
    }

    /// The same, and the task of the view for each task of `graph`.
    pub fn with_places(
        graph: &Graph,
        direction: Direction,
        memory: usize,
    ) -> (Arc<Self>, Vec<u32>) {
        let (view, places) = Self::covered(graph, direction, memory);
        let mut places = places.unwrap_or_else(|| (0..graph.len() as u32).collect());
        if direction == Direction::Backward {
            places.reverse();
        }
        (view, places)
    }

    /// Also gives the numbers that covering has given to the tasks, as they face `direction`.
    fn covered(
        graph: &Graph,
        direction: Direction,
        memory: usize,
    ) -> (Arc<Self>, Option<Vec<u32>>) {
        let reversed = (direction == Direction::Backward).then(|| graph.reversed());
        let facing = reversed.as_ref().unwrap_or(graph);
        let (covered, work) =
            if Technique::Covering.is_on() { with_covering(facing, memory) } else { (None, 0) };
        let (covered, places) = covered.unzip();
        let graph = covered.or(reversed).unwrap_or_else(|| graph.clone());
        let (heights, tiers) = (graph.heights(), Arc::new(Tiers::new(&graph)));
        let work = work + graph.size() * 8;
        (Arc::new(Self { graph: Arc::new(graph), heights, tiers, direction, work }), places)
    }

    /// About what a view of `graph` holds.
    pub fn bytes(graph: &Graph) -> usize {
        graph.bytes() + graph.len() * 8
    }

    /// A word of this view as a word of the graph that it was made from.
    pub fn forward(&self, mut word: Word) -> Word {
        if self.direction == Direction::Backward {
            word.reverse();
        }
        word
    }
}
