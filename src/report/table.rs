//! The table of `--csv`.

use std::io::{self, Write};

use brushplan_core::{Problem, spreadsheet_cell as cell};

use super::Answer;

/// With several boards, a first column tells them apart. A machine's slots come last.
pub fn header(
    out: &mut impl Write,
    several_boards: bool,
    has_slots: bool,
    is_ascii: bool,
) -> io::Result<()> {
    // Excel takes a file for UTF-8 only by this mark. ASCII needs none, and scripts prefer none.
    let mark = if is_ascii { "" } else { "\u{feff}" };
    let board = if several_boards { "board," } else { "" };
    writeln!(out, "{mark}{board}step,color,task{}", if has_slots { ",slot" } else { "" })
}

pub fn is_ascii(problem: &Problem) -> bool {
    problem.tasks().all(|task| problem.task_name(task).is_ascii())
        && problem.colors().all(|color| problem.color_name(color).is_ascii())
}

/// One row for each task, in painting order, and one for each step that has none.
pub fn rows(out: &mut impl Write, board: Option<usize>, answer: &Answer<'_>) -> io::Result<()> {
    let Answer { problem, plan, .. } = *answer;
    let board = board.map_or_else(String::new, |number| format!("{number},"));
    for (step, pickup) in (1..).zip(plan.pickups()) {
        let color = cell(problem.color_name(pickup.color()));
        let slot = pickup.slot().map_or_else(String::new, |slot| format!(",{slot}"));
        if pickup.tasks().is_empty() {
            writeln!(out, "{board}{step},{color},{slot}")?;
        }
        for &task in pickup.tasks() {
            writeln!(out, "{board}{step},{color},{}{slot}", cell(problem.task_name(task)))?;
        }
    }
    Ok(())
}
