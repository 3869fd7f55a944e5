//! The user's table, kept so that its rows can be given back in a plan's order.

use std::borrow::Cow;

use brushplan_core::TaskId;

use super::body::Body;
use super::naming::Naming;
use super::routing::Routing;
use crate::layout::TableLayout;
use crate::table::{LIST_MARK, Table};
use crate::tasks::headings::rank_as_name;

#[derive(Clone, Debug)]
pub(crate) struct OwnRows<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) layout: TableLayout,
    pub(super) routing: Option<Routing>,
    /// What the costs call the columns that make up a color, if they are by attribute.
    pub(crate) attributes: Vec<String>,
    pub(crate) columns: OwnColumns,
    pub(super) rows: Vec<Row>,
}

/// The user's own columns. Those that a written plan has added are not among them.
#[derive(Clone, Debug)]
pub(crate) struct OwnColumns {
    /// Some are empty, for the cells of longer rows.
    pub(crate) headings: Vec<String>,
    /// The place of each among the table's.
    in_table: Vec<usize>,
    /// The columns that tell one task from another.
    pub(crate) keys: Vec<usize>,
    /// The column of each attribute, or else the one of the color.
    pub(crate) colors: Vec<usize>,
    pub(crate) job: Option<usize>,
    /// The columns whose cells are names, even where they look like numbers.
    #[cfg_attr(not(feature = "workbook"), allow(dead_code))]
    pub(crate) names: Vec<usize>,
}

/// The row of a task.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    place: usize,
    /// Its number among all the rows, with those that are left out.
    in_whole: TaskId,
}

impl OwnRows<'_> {
    pub(super) fn columns_and_rows(
        body: Body<'_>,
        naming: Naming,
        kept: Vec<TaskId>,
        has_attributes: bool,
    ) -> (OwnColumns, Vec<Row>) {
        let Body { chosen, columns, places, .. } = body;
        let in_table = Vec::from_iter((0..columns.len()).filter(|at| !chosen.of_plan.contains(at)));
        let own = |all: &[usize]| {
            Vec::from_iter(all.iter().filter_map(|at| in_table.binary_search(at).ok()))
        };
        let colors = &chosen.color[..if has_attributes { chosen.color.len() } else { 1 }];
        let mut keys = chosen.id.clone();
        if naming != Naming::Own {
            keys.extend(chosen.job.iter().chain(&chosen.operation).chain(&chosen.color));
        }
        let mut names = [&chosen.id[..], &chosen.job].concat();
        names.extend(chosen.rules.iter().map(|rule| rule.0));
        names.extend((0..columns.len()).filter(|&at| rank_as_name(&columns[at].heading).is_some()));
        let own_columns = OwnColumns {
            headings: in_table.iter().map(|&at| columns[at].heading.clone()).collect(),
            keys: own(&keys),
            colors: own(colors),
            job: own(&chosen.job).pop().filter(|_| chosen.job.len() == 1),
            names: own(&names),
            in_table,
        };
        let row = |task: TaskId| Row { place: places[task.index()], in_whole: task };
        (own_columns, kept.into_iter().map(row).collect())
    }

    /// A cell of the row of `task` for each heading. Every row names its job, since it will no
    /// longer stand below the row that did.
    pub(crate) fn cells(&self, task: TaskId) -> Vec<Cow<'_, str>> {
        let row = self.rows[task.index()];
        let mut all = self.table.row_at(row.place);
        let take = |&at: &usize| all.get_mut(at).map(std::mem::take).unwrap_or_default();
        let mut cells: Vec<_> = self.columns.in_table.iter().map(take).collect();
        if let Some((job, routing)) = self.columns.job.zip(self.routing.as_ref()) {
            cells[job] = routing.job(row.in_whole).into();
        }
        for cell in cells.iter_mut().filter(|cell| cell.starts_with(LIST_MARK)) {
            *cell = cell[LIST_MARK.len_utf8()..].replace(LIST_MARK, "; ").into();
        }
        cells
    }

    /// What a cell of a workbook holds, unless that is text.
    #[cfg(feature = "workbook")]
    pub(crate) fn typed(&self, task: TaskId, column: usize) -> Option<&crate::table::typed::Typed> {
        self.table.typed(self.rows[task.index()].place, self.columns.in_table[column])
    }
}
