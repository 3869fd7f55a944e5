//! Names the fills and strokes of a drawing, and speaks of them as its user would.

use brushplan_core::{Trade, printable};

/// What a picture calls the task that is `number` in the plan's order, counted from 1.
///
/// A task is named like `sun:fill` or `path@12/2:stroke`. An id without digits was chosen by a
/// person and is kept, while programs make ids by counting.
pub(super) fn name(task: &str, number: usize, trade: Trade) -> String {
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

/// The `words` for a chain, in which the first of each pair of `names` follow one another, with
/// the second of each in its place.
pub(super) fn renamed<'n>(words: &str, names: impl Iterator<Item = (String, &'n str)>) -> String {
    let (mut renamed, mut rest) = (String::new(), words);
    for (old, new) in names {
        let Some((before, after)) = rest.split_once(&old) else { break };
        renamed.extend([before, new]);
        rest = after;
    }
    renamed + rest
}

/// A `sentence` of an explanation that has no name in it, where a task is called a `noun`.
pub(super) fn of_artwork(sentence: &str, noun: &str) -> String {
    sentence.replace("A strict rule (⇒)", "A stop (⇒)").replace("task", noun)
}
