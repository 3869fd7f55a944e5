//! Says where a plotter program would not draw the layers as they are meant.

use brushplan_core::Finding;
use brushplan_core::FindingKind::Remark;

use super::Drawing;
use crate::svg::index::SvgIndex;
use crate::svg::mark::{Mark, has_several_pens};
use crate::svg::naming::{about, note};
use crate::svg::plotter::needed_ids;
use crate::svg::source::{Element, PerNode, is_notes_layer, is_shape, tag};

const PARTING_PENS: &str = "to give each of its pens a layer, ungroup or unlink it, or remove its \
                            opacity, blend mode, mask or filter";

impl<'a> Drawing<'a> {
    pub(super) fn notes_for_plotters(&self) -> Vec<Finding> {
        let index = self.index;
        let mut is_plotted = PerNode::<bool>::new(index.document);
        for mark in self.marks.iter().filter(|mark| mark.task.is_some()) {
            mark.owner.ancestors().find(|&node| !is_plotted.insert(node));
        }
        let say = |text, is_it: &dyn Fn(Element<'a>) -> bool| {
            about(Remark, text, &Vec::from_iter(index.elements().filter(|&node| is_it(node))))
        };
        let pieces = |is_it: &dyn Fn(&[Mark]) -> bool| {
            Vec::from_iter(self.pieces().filter(|piece| is_it(piece)).map(|piece| piece[0].piece))
        };

        let needed = needed_ids(index, &self.holds);
        let named = &|node| is_plotted[node] && needed[node];
        let clones = &|node| is_plotted[node] && tag(node) == "use";
        let comments = &|node: Element| is_notes_layer(node) && node.descendants().any(is_shape);
        let bare = &|node| is_shape(node) && !is_plotted[node] && is_bare(index, node);
        let mixed = pieces(&has_several_pens);
        let unlike = pieces(&|piece| self.controls.differ_within(piece));
        let why_kept = "it moves whole and their AxiDraw settings differ";
        let notes = [
            note("given a layer of its own", "it needs several pens", &mixed),
            (!mixed.is_empty()).then(|| Remark.says(PARTING_PENS)),
            say("saxi takes a group with an id for a layer, and something needs the id of", named),
            say("saxi plots no clones, so unlink these for it", clones),
            say("AxiDraw skips a % layer, but vpype and saxi list it like any other", comments),
            say(
                "plotters draw an outline that has no stroke and no fill with the pen in hand",
                bare,
            ),
            note("left with its own layers", why_kept, &unlike),
        ];
        notes.into_iter().flatten().collect()
    }
}

/// Whether a shape stands in the drawing, is not hidden, and has no paint.
fn is_bare<'a>(index: &SvgIndex<'a>, shape: Element<'a>) -> bool {
    let is_in_place =
        |node: Element<'a>| matches!(tag(node), "svg" | "g" | "a") && !is_notes_layer(node);
    let style = |name| index.styles.inherited(shape, name);
    style("fill") == Some("none")
        && !index.styles.has(shape, "stroke")
        && style("visibility").is_none_or(|value| value == "visible")
        && shape.ancestors().skip(1).filter(Element::is_element).all(is_in_place)
        && index.styles.is_displayed(shape)
}
