//! Names each fill and stroke for the user, like `sun:fill`.

use crate::svg::coat::Part;
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, PerNode, tag};

pub(super) struct Namer<'a> {
    index: &'a SvgIndex<'a>,
    /// Each element's place in the document, from 1.
    places: PerNode<u32>,
    /// How many fills and strokes of each element have been named. A clone may have many.
    counts: PerNode<[u32; 2]>,
}

impl<'a> Namer<'a> {
    pub fn new(index: &'a SvgIndex<'a>) -> Self {
        let mut places = PerNode::new(index.document);
        index.elements().zip(1..).for_each(|(node, place)| places[node] = place);
        Self { index, places, counts: PerNode::new(index.document) }
    }

    pub fn next(&mut self, owner: Element<'a>, part: Part) -> String {
        // No valid id has these signs, so one that does could equal a name made here.
        let id = self.index.id(owner).filter(|id| !id.is_empty() && !id.contains(['@', '/']));
        let mut name =
            id.map_or_else(|| format!("{}@{}", tag(owner), self.places[owner]), str::to_owned);
        let count = &mut self.counts[owner][part as usize];
        *count += 1;
        if *count > 1 {
            name += &format!("/{count}");
        }
        name + ":" + part.property()
    }
}
