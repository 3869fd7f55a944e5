//! Tells pens of one color apart by the widths that their named layers are drawn with.

use std::collections::BTreeMap;

use super::colors::ColorTable;
use crate::artwork::Brush;
use crate::artwork::options::millimetres;
use crate::svg::mark::Mark;
use crate::svg::plotter::{is_sorted_layer, parse_label};
use crate::svg::source::{Element, is_layer, label};

/// Widths that differ by less than this factor are one, since files round them.
const SAME_WIDTH: f32 = 1.02;

/// The shapes that the user has put together for one pen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PenLayer<'a> {
    Named(Element<'a>),
    /// All layers of an earlier sort that have this pen in their label.
    Sorted(&'a str),
}

/// The least and the greatest width of some strokes.
type Widths = [f32; 2];

/// Gives each named layer a pen of its own for a color, if those layers differ in their widths.
pub(super) fn tell_apart(marks: &mut [Mark], colors: &mut ColorTable) {
    let mut widths = BTreeMap::<u32, BTreeMap<PenLayer, Widths>>::new();
    for mark in &*marks {
        let Some(task) = &mark.task else { continue };
        let Brush::Stroke { width } = task.outline.brush else { continue };
        let Some(layer) = named_layer(mark.owner) else { continue };
        let known = widths.entry(task.color).or_default().entry(layer).or_insert([width; 2]);
        *known = [known[0].min(width), known[1].max(width)];
    }
    let mut pens = BTreeMap::new();
    for (color, mut layers) in widths {
        let sizes = sizes(layers.values().flatten().copied().collect());
        for widths in layers.values_mut() {
            *widths = widths.map(|width| size_of(width, &sizes).unwrap_or(width));
        }
        if layers.values().zip(layers.values().skip(1)).any(|(a, b)| a != b) {
            pens.insert(color, (layers, sizes));
        }
    }
    for mark in marks {
        let Some(task) = &mut mark.task else { continue };
        let Some((layers, sizes)) = pens.get(&task.color) else { continue };
        let of_layer = named_layer(mark.owner).and_then(|layer| layers.get(&layer).copied());
        // A stroke outside those layers goes with the pen of its width, if there is one.
        let of_width = match task.outline.brush {
            Brush::Stroke { width } => size_of(width, sizes).map(|size| [size; 2]),
            Brush::Fill { .. } => None,
        };
        if let Some(widths) = of_layer.or(of_width) {
            task.pen = colors.pen(task.color, &spelled(widths), task.outline.rgb);
            task.color = task.pen;
        }
    }
}

/// The layer that an earlier sort put a shape in, or else the nearest round it that has a name.
fn named_layer(shape: Element<'_>) -> Option<PenLayer<'_>> {
    if let Some(layer) = shape.ancestors().find(|&node| is_sorted_layer(node)) {
        return Some(PenLayer::Sorted(parse_label(label(layer)).2));
    }
    shape.ancestors().find(|&node| is_layer(node) && !label(node).is_empty()).map(PenLayer::Named)
}

/// The least of each group of `widths` that are one, in rising order.
fn sizes(mut widths: Vec<f32>) -> Vec<f32> {
    widths.sort_unstable_by(f32::total_cmp);
    widths.dedup_by(|width, least| *width <= *least * SAME_WIDTH);
    widths
}

fn size_of(width: f32, sizes: &[f32]) -> Option<f32> {
    let size = *sizes.get(sizes.partition_point(|&size| size * SAME_WIDTH < width))?;
    (size <= width * SAME_WIDTH).then_some(size)
}

/// Like `0.2mm`, or `0.2-0.5mm`.
fn spelled(widths: Widths) -> String {
    let [least, greatest] = widths.map(|width| (millimetres(width.into()) * 1e3).round() / 1e3);
    if least == greatest { format!("{least}mm") } else { format!("{least}-{greatest}mm") }
}
