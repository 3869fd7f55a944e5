//! A graph made ready for passes in one direction.

use super::color_bound::Tiers;
use super::covering::with_covering;
use super::graph::{Graph, Word};
use super::technique::Technique;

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
    pub graph: Graph,
    pub heights: Vec<u32>,
    pub tiers: Tiers,
    direction: Direction,
    /// What it cost to make.
    pub work: usize,
}

impl View {
    pub fn new(graph: &Graph, direction: Direction) -> Self {
        let reversed = (direction == Direction::Backward).then(|| graph.reversed());
        let facing = reversed.as_ref().unwrap_or(graph);
        let (covered, work) =
            if Technique::Covering.is_on() { with_covering(facing) } else { (None, 0) };
        let graph = covered.or(reversed).unwrap_or_else(|| graph.clone());
        Self { work: work + graph.size() * 8, ..Self::plain(graph, direction) }
    }

    /// Without covering. The graph must face `direction` already.
    pub fn plain(graph: Graph, direction: Direction) -> Self {
        Self { heights: graph.heights(), tiers: Tiers::new(&graph), direction, work: 0, graph }
    }

    /// A word of this view as a word of the graph that it was made from.
    pub fn forward(&self, mut word: Word) -> Word {
        if self.direction == Direction::Backward {
            word.reverse();
        }
        word
    }
}
