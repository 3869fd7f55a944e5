//! The steps of `--plan`, for a person to follow.

use std::borrow::Cow;
use std::io::{self, Write};

use brushplan_core::{Changeover, ColorId, Trade, printable};

use super::Answer;

/// Lists of tasks are wrapped at about this column.
const WRAP: usize = 100;

impl Answer<'_> {
    pub(crate) fn write_steps(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { problem, plan, .. } = *self;
        if let Some(word) = &self.supersequence {
            return writeln!(out, "{}", printable(word));
        }
        let digits = plan.len().to_string().len() + 2;
        for ((step, pickup), change) in (1..).zip(plan.pickups()).zip(self.changes()) {
            if let Some((title, cones)) = self.threading_after(step - 1) {
                writeln!(out, "{:digits$}  {title}:", "")?;
                cones.iter().try_for_each(|cone| writeln!(out, "{:digits$}    {cone}", ""))?;
            }
            let mut line = format!("{step:digits$}. {change}");
            if !pickup.tasks().is_empty() {
                line.extend([" and ", self.trade.verb()]);
            }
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
            let is_stop = self.fabric_stops.binary_search(&step).is_ok();
            writeln!(out, "{line}{}", if is_stop { "; then stop for fabric" } else { "" })?;
        }
        self.closing()
            .map_or(Ok(()), |closing| writeln!(out, "{:digits$}  {closing} at the end", ""))
    }

    /// What to do to the cones of a stitch file once so many `steps` are sewn: a title, and a line
    /// for each.
    pub(crate) fn threading_after(&self, steps: usize) -> Option<(&'static str, &[String])> {
        let place = self.threadings.binary_search_by_key(&steps, |threading| threading.0).ok()?;
        let title = if steps == 0 { "Before you start" } else { "Halt, and change cones" };
        Some((title, &self.threadings[place].1[..])).filter(|(_, cones)| !cones.is_empty())
    }

    /// What to do after the last step, if the machine must end with another color.
    pub(crate) fn closing(&self) -> Option<String> {
        let (color, changeover) = self.problem.closing_changeover(self.plan)?;
        Some(self.change(color, Some(changeover)))
    }

    /// What to do before the tasks of each step.
    pub(crate) fn changes(&self) -> impl Iterator<Item = String> {
        let Self { problem, plan, .. } = *self;
        let changeovers =
            if problem.has_machine() { problem.changeovers(plan) } else { Vec::new() };
        plan.pickups().enumerate().map(move |(step, pickup)| {
            if let Some(needle) = pickup.slot().filter(|_| !self.threadings.is_empty()) {
                return format!("Use {} on needle {needle}", self.color_name(pickup.color()));
            }
            let change = self.change(pickup.color(), changeovers.get(step).copied());
            let is_detour = pickup.tasks().is_empty();
            if is_detour { change + ", only as the way to the next color" } else { change }
        })
    }

    fn color_name(&self, color: ColorId) -> String {
        readable_color(self.problem.color_name(color))
    }

    /// "Pick up red", with its cost on a machine, or what to do with the machine's slots.
    fn change(&self, color: ColorId, changeover: Option<Changeover>) -> String {
        let take = self.trade.take();
        let name = |color| self.color_name(color);
        let Some(changeover) = changeover else { return format!("{take} {}", name(color)) };
        let color = name(color);
        let has_costs = self.problem.setup().is_some_and(|setup| setup.has_costs);
        let cost = if has_costs { format!(" (cost {})", changeover.cost()) } else { String::new() };
        let (into, out_of) = match self.trade {
            Trade::Embroidery => ("on needle", "off needle"),
            _ => ("in slot", "out of slot"),
        };
        match (changeover.slot(), changeover.takes_out().map(name)) {
            (None, _) => format!("{take} {color}{cost}"),
            (Some(slot), _) if !changeover.is_load() => format!("Use {color} {into} {slot}"),
            (Some(slot), None) => format!("Load {color} {into} {slot}{cost}"),
            (Some(slot), Some(old)) => format!("Take {old} {out_of} {slot}, load {color}{cost}"),
        }
    }
}

/// "red", but "color 2".
pub(super) fn readable_color(name: &str) -> String {
    if name.parse::<i64>().is_ok() { format!("color {name}") } else { readable(name).into() }
}

/// A name in quotes if it could be taken for two, or could steer the terminal.
fn readable(name: &str) -> Cow<'_, str> {
    if name.contains(|c: char| c == ',' || c.is_control()) {
        format!("{name:?}").into()
    } else {
        name.into()
    }
}
