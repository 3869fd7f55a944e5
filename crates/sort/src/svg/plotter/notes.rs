//! Says where a plotter program would not draw the layers as they are meant.

use brushplan_core::{Finding, FindingKind};

use super::{LayerControls, NeededIds};
use crate::svg::coat::Coat;
use crate::svg::holds::Holds;
use crate::svg::index::SvgIndex;
use crate::svg::naming::{listed, note};
use crate::svg::source::{Element, PerNode, is_notes_layer, is_shape, tag};

pub(crate) fn notes<'a>(
    index: &'a SvgIndex<'a>,
    holds: &'a Holds,
    controls: &LayerControls,
    coats: &[Coat<'a>],
) -> Vec<Finding> {
    let mut is_plotted = PerNode::<bool>::new(index.document);
    for coat in coats.iter().filter(|coat| coat.task.is_some()) {
        let mut outward = coat.owner.ancestors();
        outward.find(|&node| std::mem::replace(&mut is_plotted[node], true));
    }
    let all = |is_it: &dyn Fn(Element<'a>) -> bool| {
        Vec::from_iter(index.elements().filter(|&node| is_it(node)))
    };
    let say = |text: &str, nodes: Vec<Element>| {
        (!nodes.is_empty()).then(|| FindingKind::Remark.says(format!("{text}: {}", listed(&nodes))))
    };

    let needed = NeededIds::of(index, holds);
    let named = all(&|node| is_plotted[node] && needed.has(node));
    let clones = all(&|node| is_plotted[node] && tag(node) == "use");
    let comments = all(&|node| is_notes_layer(node) && node.descendants().any(is_shape));
    let bare = all(&|node| is_shape(node) && !is_plotted[node] && is_bare(index, node));
    let pieces = coats.chunk_by(|a, b| a.piece == b.piece);
    let mixed: Vec<_> =
        pieces.filter(|piece| controls.differ_within(piece)).map(|piece| piece[0].piece).collect();
    [
        say("saxi takes a group with an id for a layer, and something needs the id of", named),
        say("saxi plots no clones, so unlink these for it", clones),
        say("AxiDraw skips a % layer, but vpype and saxi list it like any other", comments),
        say("plotters draw an outline that has no stroke and no fill with the pen in hand", bare),
        note(
            "left with its own layers",
            "it moves whole and their AxiDraw settings differ",
            &mixed,
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Whether a shape stands in the drawing, is not hidden, and has no paint.
fn is_bare<'a>(index: &SvgIndex<'a>, shape: Element<'a>) -> bool {
    let is_in_place =
        |node: Element<'a>| matches!(tag(node), "svg" | "g" | "a") && !is_notes_layer(node);
    let style = |name| index.styles.inherited(shape, name);
    style("fill") == Some("none")
        && style("stroke").is_none_or(|paint| paint == "none")
        && style("visibility").is_none_or(|value| value == "visible")
        && shape.ancestors().skip(1).filter(Element::is_element).all(is_in_place)
        && shape.ancestors().all(|node| index.styles.get(node, "display") != Some("none"))
}
