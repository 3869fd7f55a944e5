//! Refuses colors that a plan would take for something that they are not.

use brushplan_core::{Message, Setting, message};

use super::list::TaskList;
use super::several_tools::{ToolList, column_of, find_list, find_pair_of_numbers};
use crate::text::spelling::{is_ditto_mark, is_failed_formula, means_nothing};
use crate::text::{InputError, Warnings, quoted};

/// The column or key that the colors came from.
#[derive(Clone, Copy)]
pub(super) struct ColorSource<'a> {
    pub heading: &'a str,
    /// A column that the user has named is taken as it stands, and its faults are only warnings.
    pub is_named: bool,
    /// Whether the user has said that cells hold choices.
    pub has_choices: bool,
}

struct Fault {
    place: usize,
    cause: Message,
    /// The separator of either-or colors, if that is the likely cure.
    either: Option<&'static str>,
}

pub(super) fn judge_colors(
    list: &TaskList<'_>,
    source: ColorSource<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<(), InputError> {
    for Fault { place, cause, either } in faults(list, source) {
        if !source.is_named {
            let column = Setting::ColorColumn.to(source.heading);
            return Err(list
                .error(place, message![cause, "; to take each cell as it stands, use ", column]));
        }
        warnings.add_with_fix(place, cause, either.map(|separator| Setting::Either.to(separator)));
    }
    for (color, place) in list.colors().iter().filter(|(color, _)| means_nothing(color)) {
        let color = quoted(color);
        let fix = "if the task needs none, leave its color empty";
        warnings.add(*place, format!("{color} is read as the name of a color; {fix}"));
    }
    Ok(())
}

fn faults(list: &TaskList<'_>, source: ColorSource<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    let is_paint = column_of(source.heading) == Some("color");
    if let Some((color, place)) = list.colors().iter().find(|(color, _)| is_failed_formula(color)) {
        let cause =
            format!("the color {} is the result of a formula that failed; mend it", quoted(color));
        faults.push(Fault { place: *place, cause: cause.into(), either: None });
    }
    if let Some((mark, place)) = list.colors().iter().find(|(color, _)| is_ditto_mark(color)) {
        let cause = format!(
            "the ditto mark {} would be a color of its own; write the color out",
            quoted(mark)
        );
        faults.push(Fault { place: *place, cause: cause.into(), either: None });
    }
    if let Some(place) = list.like_channels().filter(|_| is_paint && !source.has_choices) {
        let cause = "a list of numbers means colors of which any will do; for red, green and blue, write one like \"#ff0000\"";
        faults.push(Fault { place, cause: cause.into(), either: None });
    }
    // A cell like `255, 0, 0` is one paint.
    let names = list.colors().iter().map(|(color, _)| {
        if is_paint && are_like_channels(color.split(',').map(str::trim)) {
            ""
        } else {
            color.as_str()
        }
    });
    let found = find_list(names.clone()).or_else(|| find_pair_of_numbers(names));
    if let Some(ToolList { color, shared, separator }) = found {
        let (color, place) = &list.colors()[color];
        let mut cause = Message::from(format!(
            "{} looks like a list, since {} occurs in other cells too, and a plan has one tool or color for each task; give each its own row",
            quoted(color),
            quoted(&shared)
        ));
        if !separator.contains(['\n', '\r']) {
            cause = message![
                cause,
                ", or if any one of them will do, use ",
                Setting::Either.to(separator)
            ];
        }
        let either = Some(separator).filter(|separator| ["|", " or "].contains(separator));
        faults.push(Fault { place: *place, cause, either });
    }
    faults
}

/// Whether these are red, green and blue, perhaps with opacity, and not the numbers of three tools.
pub(super) fn are_like_channels<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u8>> = names.take(5).map(|name| name.parse().ok()).collect();
    numbers.is_some_and(|all| {
        matches!(all.len(), 3 | 4) && all.iter().any(|&number| number == 0 || number > 30)
    })
}
