//! Reads a task graph as a spreadsheet saves it.

use std::borrow::Cow;

use super::header::{self, Columns};
use super::list::TaskList;
use crate::input::{InputError, decode, is_space, quoted, trim_end};
use crate::problem::Problem;

/// Reads a table with the columns `id`, `color`, `after` and optionally `strictly_after`.
///
/// Cells are separated by commas, semicolons or tabs. One cell lists several ids with commas or
/// semicolons between them. Rows come in any order, and other columns are ignored.
///
/// ```
/// let problem = brushplan::read_csv(b"\
/// id,color,after
/// prime door,grey,
/// prime frame,grey,
/// top coat,red,prime door; prime frame
/// ")?;
/// assert_eq!((problem.tasks().len(), problem.rules().len()), (3, 2));
/// # Ok::<(), brushplan::InputError>(())
/// ```
///
/// # Errors
///
/// For a missing column, a cycle, an unknown or repeated id, colors that differ only in letter
/// case, or a heading that is nearly `after` or `strictly_after`.
pub fn read_csv(bytes: &[u8]) -> Result<Problem, InputError> {
    let text = decode(bytes, "save it from the spreadsheet as \"CSV UTF-8\"")?;
    let text = trim_end(&text);
    let (columns, mut rows) = header::find(text)?;
    let (mut list, mut cells) = (TaskList::new(text), Vec::new());
    let mut longest_row = None;
    while let Some(place) = rows.next(&mut cells)? {
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if let Some(stray) = stray_cell(&cells, &columns, longest_row) {
            let mend = "put a list of ids in double quotes, or give each column a heading";
            return Err(list.error(
                place,
                format!("the row has too many cells, at {}; {mend}", quoted(stray)),
            ));
        }
        longest_row = longest_row.max(Some(cells.len().max(columns.cells)));
        let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
        let task = list.task(cell(columns.id), cell(columns.color), place)?;
        for &(column, strict) in &columns.rules {
            let ids =
                cell(column).split([',', ';', '\n', '\r']).map(|id| id.trim_matches(is_space));
            for before in ids.filter(|id| !id.is_empty()) {
                list.rule(before, task, strict, place)?;
            }
        }
    }
    list.finish()
}

/// A cell that seems to have spilled out of a list typed without quotes, and would lose its rule:
/// one with no heading, or one that follows a list in a row longer than any above it.
fn stray_cell<'a>(
    cells: &'a [Cow<'_, str>],
    columns: &Columns,
    longest_row: Option<usize>,
) -> Option<&'a str> {
    let filled =
        |column: usize| cells.get(column).map(|cell| &**cell).filter(|cell| !cell.is_empty());
    let is_longest = longest_row.is_some_and(|longest| cells.len() > longest);
    let mut lists = columns.rules.iter().filter(|_| is_longest);
    (columns.width..cells.len())
        .find_map(filled)
        .or_else(|| lists.find_map(|&(list, _)| filled(list).and(filled(list + 1))))
}
