//! Names the fills and strokes of a drawing as its user would.

use brushplan_core::{Trade, printable};

/// What a picture calls the task that is `number` in the plan's order, counted from 1.
///
/// A task is named like `sun:fill` or `path@12/2:stroke`. An id without digits was chosen by a
/// person and is kept, while programs make ids by counting.
pub(super) fn shape_name(task: &str, number: usize, trade: Trade) -> String {
    let (id, part) = task.rsplit_once(':').unwrap_or((task, ""));
    let kind = match (part, trade) {
        ("fill", _) => "fill",
        (_, Trade::Embroidery) => "stroke",
        _ => "line",
    };
    match id.contains(|c: char| c.is_ascii_digit()) {
        true => format!("{kind} {number}"),
        false => format!("{} {kind}", printable(id)),
    }
}
