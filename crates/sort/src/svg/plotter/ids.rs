//! Which groups keep their ids inside a layer, although saxi takes such a group for a layer.

use hashbrown::HashSet;

use crate::svg::holds::Holds;
use crate::svg::index::SvgIndex;
use crate::svg::source::{PerNode, attribute, tag};

/// For each element, whether it is a group whose id something refers to.
pub(crate) fn needed_ids(index: &SvgIndex, holds: &Holds) -> PerNode<bool> {
    // Any word that follows a `#` may be a link, or the end of a connector or a path effect.
    let values = index.elements().flat_map(|node| node.attributes()).map(|found| found.value());
    let after_signs = values.flat_map(|value| value.split('#').skip(1));
    let ends = [' ', ',', ';', '|', ')', '"', '\''];
    let referred: HashSet<_> = after_signs.filter_map(|rest| rest.split(ends).next()).collect();
    let mut is_needed = PerNode::new(index.document);
    for group in index.elements().filter(|&node| tag(node) == "g") {
        let Some(id) = attribute(group, "id") else { continue };
        is_needed[group] = referred.contains(id)
            || index.users.contains_key(id)
            || index.styles.resists_copying(group)
            || holds.pins(group);
    }
    is_needed
}
