//! Refuses colors that a plan would take for something that they are not.

use brushplan_core::{Message, Setting, TaskId, message};

use super::column::Column;
use super::headings::{column_of, further_column_of};
use super::list::TaskList;
use super::several_tools::{
    ToolList, are_like_channels, find_list, find_pair_of_numbers, second_tool_refusal,
};
use crate::text::spelling::{is_ditto_mark, is_failed_formula, means_nothing};
use crate::text::{InputError, quoted};

/// The column or key that the colors came from.
#[derive(Clone, Copy)]
pub(super) struct ColorSource<'a> {
    pub heading: &'a str,
    /// A column that the user has named is taken as it stands, and its faults are only warnings.
    pub is_named: bool,
    /// The separator, if the user has said that cells hold choices.
    pub either: Option<&'a str>,
}

/// A place, a cause, and the separator of either-or colors if that is the likely cure.
type Fault = (usize, Message, Option<&'static str>);

impl ColorSource<'_> {
    /// Speaks of the first task to which each of `columns` gives another tool than its own.
    pub(super) fn judge_further_columns(
        self,
        columns: &[Column],
        is_own_tool: impl Fn(TaskId, &str) -> bool,
        list: &mut TaskList<'_>,
    ) -> Result<(), InputError> {
        let Some(kind) = column_of(self.heading) else { return Ok(()) };
        let is_second =
            |&(task, cell): &(TaskId, &str)| !means_nothing(cell) && !is_own_tool(task, cell);
        for column in columns.iter().filter(|own| further_column_of(&own.heading) == Some(kind)) {
            let Some((task, _)) = column.filled().find(is_second) else { continue };
            let name = column.name();
            if !self.is_named {
                return Err(list.error(task, second_tool_refusal(&name, self.heading)));
            }
            list.warn(task, format!("{name} is not read, and its tools are not planned"));
        }
        Ok(())
    }

    pub(super) fn judge_colors(self, list: &mut TaskList<'_>) -> Result<(), InputError> {
        let colors = std::mem::take(&mut list.colors);
        self.judge_values(&colors, list)?;
        for (color, place) in colors.iter().filter(|(color, _)| means_nothing(color)) {
            let color = quoted(color);
            let fix = "if the task needs none, leave its color empty";
            list.warnings.add(*place, format!("{color} is read as the name of a color; {fix}"));
        }
        Ok(())
    }

    /// `values` are the different ones of this source, each with its first place.
    pub(super) fn judge_values(
        self,
        values: &[(String, usize)],
        list: &mut TaskList<'_>,
    ) -> Result<(), InputError> {
        for (place, cause, either) in self.faults(values, list.like_channels) {
            if !self.is_named {
                let column = Setting::ColorColumn.to(self.heading);
                let cause = message![cause, "; to take each cell as it stands, use ", column];
                return Err(list.error_at(place, cause));
            }
            let fix = either.map(|separator| Setting::Either.to(separator));
            list.warnings.add_with_fix(place, cause, fix);
        }
        Ok(())
    }

    fn faults(self, colors: &[(String, usize)], like_channels: Option<usize>) -> Vec<Fault> {
        let mut faults = Vec::new();
        let is_paint = column_of(self.heading) == Some("color");
        let first = |test: fn(&str) -> bool| {
            let (color, place) = colors.iter().find(|(color, _)| test(color))?;
            Some((quoted(color), *place))
        };
        if let Some((color, place)) = first(is_failed_formula) {
            let cause =
                message!["the color {color} is the result of a formula that failed; mend it"];
            faults.push((place, cause, None));
        }
        if let Some((mark, place)) = first(is_ditto_mark) {
            let cause =
                message!["the ditto mark {mark} would be a color of its own; write the color out"];
            faults.push((place, cause, None));
        }
        if let Some(place) = like_channels.filter(|_| is_paint && self.either.is_none()) {
            let cause = "a list of numbers means colors of which any will do; for red, green and blue, write one like \"#ff0000\"";
            faults.push((place, cause.into(), None));
        }
        // A cell like `255, 0, 0` is one paint.
        let is_one_paint =
            |name: &str| is_paint && are_like_channels(name.split(',').map(str::trim));
        let names = colors.iter().map(|(name, _)| if is_one_paint(name) { "" } else { name });
        let names: Vec<&str> = names.collect();
        let found = find_list(&names).or_else(|| find_pair_of_numbers(&names));
        if let Some(ToolList { color, shared, separator }) = found {
            let (name, shared) = (quoted(names[color]), quoted(&shared));
            let mut cause = message![
                "{name} looks like a list, since {shared} occurs in other cells too, and a plan has one tool or color for each task; give each its own row"
            ];
            if !separator.contains(['\n', '\r']) {
                let either = Setting::Either.to(separator);
                cause = message![cause, ", or if any one of them will do, use ", either];
            }
            let either = Some(separator).filter(|separator| ["|", " or "].contains(separator));
            faults.push((colors[color].1, cause, either));
        }
        faults
    }
}
