//! Names elements in the notes of a report.

use brushplan_core::{Finding, FindingKind, first_few};

use super::source::{Element, attribute, line, tag};

const NAMES_IN_A_NOTE: usize = 3;

fn name(node: Element) -> String {
    match attribute(node, "id") {
        _ if node.parent_element().is_none() => "the whole drawing".to_owned(),
        Some(id) => format!("{id:?}"),
        None => format!("<{}> on line {}", tag(node), line(node)),
    }
}

/// The first few of `nodes`, and how many more there are.
pub(super) fn listed(nodes: &[Element]) -> String {
    first_few(nodes, NAMES_IN_A_NOTE, |&node| name(node))
}

/// A finding that says `text` of `nodes`, if there are any.
pub(super) fn about(kind: FindingKind, text: &str, nodes: &[Element]) -> Option<Finding> {
    (!nodes.is_empty()).then(|| kind.says(format!("{text}: {}", listed(nodes))))
}

/// A note that says `what` became of `nodes` and `why`, if there are any.
pub(super) fn note(what: &str, why: &str, nodes: &[Element]) -> Option<Finding> {
    about(FindingKind::Held, &format!("{what} because {why}"), nodes)
}
