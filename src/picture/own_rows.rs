//! The user's own rows, for the work sheet of a table.

use brushplan_core::{TaskId, printable};
use serde::Serialize;

use crate::report::Answer;

/// With more cells than this, the sheet names only the tasks.
const MOST_CELLS: usize = 300_000;

#[derive(Clone, Debug, Serialize)]
pub(super) struct OwnRows {
    headings: Vec<String>,
    /// A row for each of the scene's tasks.
    cells: Vec<Vec<String>>,
    /// What each step's change costs, and all of them, if there are costs.
    changeovers: Option<Vec<String>>,
    total: Option<String>,
    /// The color that the machine must end with, and the cost of changing to it.
    end: Option<(String, Option<String>)>,
}

impl OwnRows {
    pub(super) fn new(answer: &Answer<'_>, tasks: &[TaskId]) -> Option<Self> {
        let Answer { problem, plan, .. } = *answer;
        let (file, has_costs) =
            (answer.file?, problem.setup().is_some_and(|setup| setup.has_costs));
        let headings = file.own_headings().filter(|own| own.len() * tasks.len() <= MOST_CELLS)?;
        let row = |&task| file.own_cells(task).iter().map(|cell| shown(cell)).collect();
        let costs =
            || problem.changeovers(plan).iter().map(|change| change.cost().to_string()).collect();
        Some(Self {
            headings: headings.iter().map(|heading| shown(heading)).collect(),
            cells: tasks.iter().map(row).collect(),
            changeovers: has_costs.then(costs),
            total: has_costs.then(|| problem.cost_of(plan).to_string()),
            end: problem.closing_changeover(plan).map(|(color, change)| {
                (printable(problem.color_name(color)), has_costs.then(|| change.cost().to_string()))
            }),
        })
    }
}

fn shown(cell: &str) -> String {
    printable(&cell.replace("\r\n", " ").replace(['\n', '\t'], " "))
}
