//! The forms in which a plan is printed.

use std::borrow::Cow;
use std::io::{self, Write};

use brushplan::{Outcome, Plan, Problem, Stop};

/// Lists of tasks are wrapped at about this column.
const WRAP: usize = 100;

/// "1 pick-up" or "3 pick-ups".
pub fn pickups(count: usize) -> String {
    format!("{count} pick-up{}", if count == 1 { "" } else { "s" })
}

/// "board 3: " for one of several boards, and otherwise nothing.
pub fn label(board: Option<usize>) -> String {
    board.map_or_else(String::new, |number| format!("board {number}: "))
}

/// "3 pick-ups, the fewest possible", or the count and its bound.
pub fn verdict(count: usize, lower_bound: usize) -> String {
    if count == lower_bound {
        format!("{}, the fewest possible", pickups(count))
    } else {
        format!("{}, not proved optimal; the lower bound is {lower_bound}", pickups(count))
    }
}

/// What standard error says of a plan that is not proved.
pub fn unproved(outcome: &Outcome) -> Option<String> {
    let (cause, mend) = match outcome.stop() {
        Stop::Proved => return None,
        Stop::Cancelled => ("interrupted", ""),
        Stop::MemoryLimit => ("stopped at the memory limit", "; raise --memory-limit to search on"),
        _ => ("stopped at the time limit", "; raise --time-limit to search on"),
    };
    Some(format!("{cause} with {}{mend}", verdict(outcome.plan().len(), outcome.lower_bound())))
}

/// The object of `--json`, on one line. The `extra` fields come last.
pub fn json(
    out: &mut impl Write,
    problem: &Problem,
    plan: &Plan,
    lower_bound: usize,
    extra: &[(&str, usize)],
) -> io::Result<()> {
    let (count, optimal) = (plan.len(), plan.len() == lower_bound);
    write!(
        out,
        r#"{{"version":1,"pickups":{count},"lower_bound":{lower_bound},"optimal":{optimal},"plan":["#
    )?;
    for (step, pickup) in plan.pickups().enumerate() {
        out.write_all(if step == 0 { br#"{"color":"# } else { br#",{"color":"# })?;
        serde_json::to_writer(&mut *out, problem.color_name(pickup.color()))?;
        out.write_all(br#","tasks":"#)?;
        let tasks = pickup.tasks().iter().map(|&task| problem.task_name(task));
        serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut *out), tasks)?;
        out.write_all(b"}")?;
    }
    out.write_all(b"]")?;
    extra.iter().try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))?;
    out.write_all(b"}\n")
}

/// The steps of `--plan`.
pub fn steps(out: &mut impl Write, problem: &Problem, plan: &Plan) -> io::Result<()> {
    let digits = plan.len().to_string().len() + 2;
    for (step, pickup) in (1..).zip(plan.pickups()) {
        let color = readable(problem.color_name(pickup.color()));
        let word = if color.parse::<i64>().is_ok() { "color " } else { "" };
        let mut line = format!("{step:digits$}. Pick up {word}{color} and paint");
        for (place, &task) in pickup.tasks().iter().enumerate() {
            let name = readable(problem.task_name(task));
            if place > 0 && line.len() + name.len() >= WRAP {
                writeln!(out, "{line},")?;
                line = " ".repeat(digits + 3);
            } else if place > 0 {
                line.push(',');
            }
            line.extend([" ", &name]);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// A name in quotes if it could be taken for two, or could steer the terminal.
pub fn readable(name: &str) -> Cow<'_, str> {
    if name.contains(|c: char| c == ',' || c.is_control()) {
        format!("{name:?}").into()
    } else {
        name.into()
    }
}
