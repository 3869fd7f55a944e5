//! One group of colors, solved alone within a limit of work.

use super::pool::Group;
use crate::bounds::color_groups::project;
use crate::bounds::group_search::GroupSearch;
use crate::instance::Instance;
use crate::resources::{Ended, Resources};

pub struct Trial {
    colors: Vec<u32>,
    search: GroupSearch,
    pub work: u64,
    limit: u64,
}

impl Trial {
    pub fn new(whole: &Instance, colors: Vec<u32>, limit: u64, resources: Resources) -> Self {
        let graph = project(&whole.graph, &colors);
        let work = whole.graph.size() + graph.size() * 30;
        let instance = whole.with_colors(graph, &colors, resources.memory / 2);
        Self {
            colors,
            search: GroupSearch::new(instance, resources.tuning),
            work,
            limit: work + limit,
        }
    }

    /// Returns the work done.
    pub fn advance(&mut self, budget: u64, resources: Resources) -> Result<u64, Ended> {
        let work =
            self.search.advance(budget.min(self.limit.saturating_sub(self.work)), resources)?;
        self.work += work;
        Ok(work)
    }

    pub fn is_over(&self) -> bool {
        self.search.best.is_proved() || self.work >= self.limit
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes()
    }

    pub fn into_group(self) -> Group {
        let best = &self.search.best;
        Group {
            word: best.word.iter().map(|&own| self.colors[own as usize]).collect(),
            colors: self.colors.into(),
            need: self.search.bound() as u32,
            is_proved: best.is_proved(),
            work: self.work,
            notes: self.search.instance.notes.clone(),
        }
    }
}
