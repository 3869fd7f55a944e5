//! The user's table, kept so that its rows can be given back in a plan's order.

use std::borrow::Cow;

use brushplan_core::TaskId;

use super::routing::Routing;
use crate::layout::TableLayout;
use crate::table::{LIST_MARK, Table};

#[derive(Clone, Debug)]
pub(crate) struct OwnRows<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) layout: TableLayout,
    /// The place of each task's row.
    pub(super) places: Vec<usize>,
    pub(super) routing: Option<Routing>,
    /// The headings, with empty ones for the cells of longer rows.
    pub(crate) headings: Vec<String>,
    /// The columns that tell one task from another.
    pub(crate) keys: Vec<usize>,
    pub(crate) color: usize,
    pub(crate) job: Option<usize>,
}

impl OwnRows<'_> {
    /// The heading of the column that gives an either-or task the color of its step.
    pub(crate) const STEP_COLOR: &'static str = "step color";

    /// A cell of the row of `task` for each heading. Every row names its job, since it will no
    /// longer stand below the row that did.
    pub(crate) fn cells(&self, task: TaskId) -> Vec<Cow<'_, str>> {
        let mut cells = self.table.row_at(self.places[task.index()]);
        cells.resize(self.headings.len(), "".into());
        if let Some((job, routing)) = self.job.zip(self.routing.as_ref()) {
            cells[job] = routing.job(task).into();
        }
        for cell in cells.iter_mut().filter(|cell| cell.starts_with(LIST_MARK)) {
            *cell = cell[LIST_MARK.len_utf8()..].replace(LIST_MARK, "; ").into();
        }
        cells
    }
}
