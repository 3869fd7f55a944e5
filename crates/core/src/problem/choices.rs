//! The tasks that do not have exactly one color. They are listed apart, so that others cost nothing.

use super::{ColorId, TaskId};

#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    /// In rising order, each with where its colors end.
    tasks: Vec<(TaskId, usize)>,
    colors: Vec<ColorId>,
}

impl Choices {
    pub fn push(&mut self, task: TaskId, colors: &[ColorId]) {
        self.colors.extend(colors);
        self.tasks.push((task, self.colors.len()));
    }

    pub fn tasks(&self) -> impl ExactSizeIterator<Item = TaskId> {
        self.tasks.iter().map(|&(task, _)| task)
    }

    pub fn of(&self, task: TaskId) -> Option<&[ColorId]> {
        let place = self.tasks.binary_search_by_key(&task, |&(task, _)| task).ok()?;
        let start = place.checked_sub(1).map_or(0, |previous| self.tasks[previous].1);
        Some(&self.colors[start..self.tasks[place].1])
    }
}
