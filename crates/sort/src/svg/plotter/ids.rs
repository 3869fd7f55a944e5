//! Which groups keep their ids inside a layer, although saxi takes such a group for a layer.

use hashbrown::HashSet;

use crate::svg::holds::{Hold, Holds};
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, attribute, tag};

pub(crate) struct NeededIds<'a> {
    index: &'a SvgIndex<'a>,
    holds: &'a Holds,
    /// Every word that follows a `#` in an attribute, as in a link, a connector or a path effect.
    referred: HashSet<&'a str>,
}

impl<'a> NeededIds<'a> {
    pub fn of(index: &'a SvgIndex<'a>, holds: &'a Holds) -> Self {
        let values = index.elements().flat_map(|node| node.attributes()).map(|found| found.value());
        let after_signs = values.flat_map(|value| value.split('#').skip(1));
        let words =
            after_signs.filter_map(|rest| rest.split([' ', ',', ';', '|', ')', '"', '\'']).next());
        Self { index, holds, referred: words.collect() }
    }

    /// Whether `node` is a group whose id something refers to.
    pub fn has(&self, node: Element<'a>) -> bool {
        let is_needed = |id| {
            self.referred.contains(id)
                || self.index.users.contains_key(id)
                || self.index.styles.resists_copying(node)
                || self.holds.get(node).is_some_and(Hold::pins)
        };
        tag(node) == "g" && attribute(node, "id").is_some_and(is_needed)
    }
}
