//! Names elements in the notes of a report.

use super::source::{Element, attribute, line, tag};

const NAMES_IN_A_NOTE: usize = 3;

pub(super) fn name(node: Element) -> String {
    match attribute(node, "id") {
        _ if node.parent_element().is_none() => "the whole drawing".to_owned(),
        Some(id) => format!("{id:?}"),
        None => format!("<{}> on line {}", tag(node), line(node)),
    }
}

/// The first few of `nodes`, and how many more there are.
pub(super) fn listed(nodes: &[Element]) -> String {
    let names: Vec<_> = nodes.iter().take(NAMES_IN_A_NOTE).map(|&node| name(node)).collect();
    match nodes.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// A line that says `what` became of `nodes` and `why`, if there are any.
pub(super) fn note(what: &str, why: &str, nodes: &[Element]) -> Option<String> {
    (!nodes.is_empty()).then(|| format!("{what} because {why}: {}", listed(nodes)))
}
