//! A graph under search, with its two views made when first needed.

use std::sync::OnceLock;

use super::graph::Graph;
use super::view::{Direction, View};

pub struct Subject {
    pub graph: Graph,
    views: [OnceLock<View>; 2],
}

impl Subject {
    pub fn new(graph: Graph) -> Self {
        Self { graph, views: Default::default() }
    }

    pub fn view(&self, direction: Direction) -> &View {
        self.views[direction as usize].get_or_init(|| View::new(&self.graph, direction))
    }
}
