//! Stages: all the tasks of one are done before any of the next, with no rule for each pair.

use super::{Problem, TaskId};

#[doc(hidden)]
impl Problem {
    /// Puts tasks with a lower rank before all with a higher one. A task that an earlier one waits
    /// for moves up with it. The problem must have no pieces.
    pub fn in_stages(mut self, mut ranks: Vec<u32>) -> Self {
        for &task in self.order.iter().rev() {
            for rule in self.rules_from(task) {
                ranks[task.index()] = ranks[task.index()].min(ranks[rule.after.index()]);
            }
        }
        let mut distinct = ranks.clone();
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() > 1 {
            let stage = |rank: &u32| distinct.partition_point(|other| other < rank) as u32;
            self.stages = ranks.iter().map(stage).collect();
            self.order.sort_by_key(|task| self.stages[task.index()]);
        }
        self
    }

    pub fn has_stages(&self) -> bool {
        !self.stages.is_empty()
    }

    /// Stages are numbered from 0, and none is empty.
    pub fn stage_of(&self, task: TaskId) -> usize {
        self.stages.get(task.index()).map_or(0, |&stage| stage as usize)
    }
}
