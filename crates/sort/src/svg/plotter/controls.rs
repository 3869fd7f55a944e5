//! What AxiDraw reads from a layer's label: a pause, and the pen's height, speed and delay.

use std::fmt;
use std::ops::Range;

use hashbrown::HashMap;

use crate::artwork::Artwork;
use crate::svg::holds::{Hold, Holds};
use crate::svg::index::SvgIndex;
use crate::svg::mark::{Mark, differ};
use crate::svg::source::{Element, attribute, is_layer, label};

/// The letters of the settings, which follow a `+`.
const LETTERS: [char; 3] = ['H', 'S', 'D'];
/// The place of the delay among them.
const DELAY: usize = 2;

/// How a shape is plotted. Shapes that differ in this cannot share a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Controls {
    /// How often the plotter has paused before it.
    pub pauses: u32,
    /// A value for each of the [`LETTERS`].
    settings: [Option<u32>; 3],
}

/// The settings, as they follow the number in a label.
impl fmt::Display for Controls {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut set =
            LETTERS.iter().zip(self.settings).filter_map(|(letter, value)| Some((letter, value?)));
        set.try_for_each(|(letter, value)| write!(out, "+{letter}{value}"))
    }
}

/// The controls, the number and the rest of a label such as `!2+H30+S15 brush`.
pub(crate) fn parse_label(label: &str) -> (Controls, &str, &str) {
    let mut controls = Controls { pauses: label.starts_with('!').into(), ..Controls::default() };
    let (number, mut rest) = split_digits(&label[controls.pauses as usize..]);
    let setting_of = |key: u8| LETTERS.iter().position(|it| it.eq_ignore_ascii_case(&key.into()));
    while let [b'+', key, ..] = *rest.as_bytes()
        && let Some(setting) = setting_of(key)
    {
        let value;
        (value, rest) = split_digits(&rest[2..]);
        controls.settings[setting] = value.parse().ok().or(controls.settings[setting]);
    }
    (controls, number, rest)
}

/// Whether this is a layer from an earlier sort, which the new ones replace.
pub(crate) fn is_sorted_layer(node: Element) -> bool {
    let (_, number, pen) = parse_label(label(node));
    let in_id = attribute(node, "id").and_then(|id| id.strip_prefix("layer")?.split('-').next());
    is_layer(node)
        && node.attributes().len() == 3
        && number.len() > 1
        && in_id == Some(number)
        && pen.starts_with(' ')
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// An outermost layer that is shown.
struct Layer {
    /// The numbers of its nodes.
    nodes: Range<usize>,
    controls: Controls,
    /// Whether the plotter waits before it: it has a pause, or it is empty and has a delay.
    waits: bool,
}

/// The outermost layers in order.
#[derive(Default)]
pub(crate) struct LayerControls(Vec<Layer>);

impl LayerControls {
    /// A layer that plots nothing, and is there only to make the plotter wait, is added to `holds`.
    pub fn of(index: &SvgIndex, marks: &[Mark], holds: &mut Holds) -> Self {
        let plotted = marks.iter().filter(|mark| mark.task.is_some());
        let mut plotted: Vec<usize> = plotted.map(|mark| mark.owner.id().get_usize()).collect();
        plotted.sort_unstable();
        let mut layers: Vec<Layer> = Vec::new();
        for element in index.elements().filter(|&node| is_layer(node)) {
            let first = element.id().get_usize();
            let is_inner = layers.last().is_some_and(|outer| outer.nodes.contains(&first));
            if is_inner || !index.styles.is_displayed(element) {
                continue;
            }
            let nodes = first..first + element.descendants().len();
            let next_shape = plotted.get(plotted.partition_point(|&shape| shape < first));
            let is_empty = next_shape.is_none_or(|shape| !nodes.contains(shape));
            let (mut controls, ..) = parse_label(label(element));
            let waits = controls.pauses > 0 || is_empty && controls.settings[DELAY].is_some();
            let earlier = layers.last().map_or(0, |layer| layer.controls.pauses);
            controls.pauses = earlier + u32::from(waits);
            if waits && is_empty {
                holds.add(element, Hold::Pause);
            }
            layers.push(Layer { nodes, controls, waits });
        }
        Self(layers)
    }

    /// Whether some label speaks to a plotter.
    pub fn has_any(&self) -> bool {
        self.0.iter().any(|layer| layer.controls != Controls::default())
    }

    /// Gives `artwork` its pauses, and each unit its setting. `units` are the marks of each.
    ///
    /// Unless new `layers` are written, the layer with a pause must itself come first and once, so
    /// nothing passes its end either.
    pub fn hold(&self, artwork: &mut Artwork, units: &[&[Mark]], layers: bool) {
        let mut numbers = HashMap::<_, u32>::from([(Controls::default(), 0)]);
        let mut section = (0, false);
        for ((place, unit), marks) in (0..).zip(&mut artwork.units).zip(units) {
            let painted = marks.iter().find(|mark| mark.task.is_some());
            let owner = painted.unwrap_or(&marks[0]).owner;
            let is_in_kept_pause = !layers && self.around(owner).is_some_and(|layer| layer.waits);
            if painted.is_none() {
                unit.is_barrier |= is_in_kept_pause;
                continue;
            }
            let controls = self.at(owner);
            unit.is_barrier |= self.at(marks[marks.len() - 1].owner).pauses != controls.pauses;
            let next = numbers.len() as u32;
            unit.setting = *numbers.entry(controls).or_insert(next);
            if section != (controls.pauses, is_in_kept_pause) {
                section = (controls.pauses, is_in_kept_pause);
                artwork.pauses.push(place);
            }
        }
    }

    /// Whether the plotted `marks` of one piece lie in layers that differ in their controls.
    pub fn differ_within(&self, marks: &[Mark]) -> bool {
        let plotted = marks.iter().filter(|mark| mark.task.is_some());
        differ(plotted.map(|mark| self.at(mark.owner)))
    }

    /// The last layer that starts at `node` or before it.
    fn last_before(&self, node: Element) -> Option<&Layer> {
        let number = node.id().get_usize();
        self.0[..self.0.partition_point(|layer| layer.nodes.start <= number)].last()
    }

    fn around(&self, node: Element) -> Option<&Layer> {
        self.last_before(node).filter(|layer| layer.nodes.contains(&node.id().get_usize()))
    }

    pub fn at(&self, shape: Element) -> Controls {
        let pauses = self.last_before(shape).map_or(0, |layer| layer.controls.pauses);
        let settings = self.around(shape).map_or([None; 3], |layer| layer.controls.settings);
        Controls { pauses, settings }
    }
}
