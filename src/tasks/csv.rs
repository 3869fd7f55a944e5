//! Reads a task graph as a spreadsheet saves it.

use super::header;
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
    while let Some(place) = rows.next(&mut cells)? {
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { continue };
        if last >= columns.width {
            let mend = "put a list of ids in double quotes, or give this column a heading";
            return Err(list.error(
                place,
                format!("the cell {} has no heading; {mend}", quoted(&cells[last])),
            ));
        }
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
