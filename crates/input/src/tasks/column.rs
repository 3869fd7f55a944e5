//! The filled cells of one column, or the values of one JSON key.

use brushplan_core::{Names, TaskId};

use super::headings::further_column_of;
use crate::text::quoted;
use crate::text::spelling::letters;

/// This many cells are kept of a column that is not read, to judge what it holds.
const SAMPLE: usize = 1000;

#[derive(Default)]
pub(super) struct Column {
    pub(super) heading: String,
    /// Whether it is read, and so is no suspect.
    pub(super) is_whole: bool,
    pub(super) is_key: bool,
    /// Whether every cell is kept though it is not read, and not only a sample.
    pub(super) keeps_all: bool,
    tasks: Vec<TaskId>,
    cells: Names,
}

impl Column {
    pub(super) fn new(heading: &str, is_whole: bool) -> Self {
        // A second tool must be seen wherever it stands.
        let keeps_all = further_column_of(heading).is_some();
        Self { heading: heading.to_owned(), is_whole, keeps_all, ..Self::default() }
    }

    pub(super) fn wants_more(&self) -> bool {
        self.is_whole || self.keeps_all || self.tasks.len() < SAMPLE
    }

    /// Whether the [`letters`] of its heading are among `names`.
    pub(super) fn is_headed(&self, names: &[&str]) -> bool {
        names.contains(&letters(&self.heading).as_str())
    }

    /// Tasks come in rising order.
    pub(super) fn push(&mut self, task: TaskId, cell: &str) {
        if !cell.is_empty() && self.wants_more() {
            self.tasks.push(task);
            self.cells.push(cell);
        }
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = (TaskId, &str)> {
        self.tasks.iter().copied().zip(self.cells.iter())
    }

    /// The cell of `task`, which may be empty.
    pub(super) fn cell(&self, task: TaskId) -> &str {
        let is_dense = self.tasks.get(task.index()) == Some(&task);
        let place = if is_dense { Ok(task.index()) } else { self.tasks.binary_search(&task) };
        place.map_or("", |place| self.cells.get(place))
    }

    pub(super) fn noun(&self) -> &'static str {
        if self.is_key { "key" } else { "column" }
    }

    /// What messages call it.
    pub(super) fn name(&self) -> String {
        let noun = self.noun();
        match self.heading.as_str() {
            "" => format!("a {noun} with no heading"),
            heading => format!("the {noun} {}", quoted(heading)),
        }
    }
}
