//! What AxiDraw reads from a layer's label: a pause, and the pen's height, speed and delay.

use std::fmt;
use std::ops::Range;

use hashbrown::HashMap;

use crate::artwork::Artwork;
use crate::svg::coat::Coat;
use crate::svg::index::SvgIndex;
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
    let is_next = |rest: &str, letter: char| {
        rest.strip_prefix('+')
            .is_some_and(|key| key.starts_with([letter, letter.to_ascii_lowercase()]))
    };
    while let Some(setting) = LETTERS.iter().position(|&letter| is_next(rest, letter)) {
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
struct Layer<'a> {
    element: Element<'a>,
    /// The numbers of its nodes.
    nodes: Range<usize>,
    controls: Controls,
    /// Whether the plotter waits before it: it has a pause, or it is empty and has a delay.
    waits: bool,
    is_empty: bool,
}

/// The outermost layers in order.
#[derive(Default)]
pub(crate) struct LayerControls<'a>(Vec<Layer<'a>>);

impl<'a> LayerControls<'a> {
    pub fn of(index: &SvgIndex<'a>, coats: &[Coat<'a>]) -> Self {
        let is_shown = |node: Element| {
            node.ancestors().all(|outer| index.styles.get(outer, "display") != Some("none"))
        };
        let plotted = coats.iter().filter(|coat| coat.task.is_some());
        let mut plotted: Vec<usize> = plotted.map(|coat| coat.owner.id().get_usize()).collect();
        plotted.sort_unstable();
        let mut layers: Vec<Layer> = Vec::new();
        for element in index.elements().filter(|&node| is_layer(node) && is_shown(node)) {
            let first = element.id().get_usize();
            if layers.last().is_some_and(|outer| outer.nodes.contains(&first)) {
                continue;
            }
            let nodes = first..first + element.descendants().len();
            let next_shape = plotted.get(plotted.partition_point(|&shape| shape < first));
            let is_empty = next_shape.is_none_or(|shape| !nodes.contains(shape));
            let (mut controls, ..) = parse_label(label(element));
            let waits = controls.pauses > 0 || is_empty && controls.settings[DELAY].is_some();
            let earlier = layers.last().map_or(0, |layer| layer.controls.pauses);
            controls.pauses = earlier + u32::from(waits);
            layers.push(Layer { element, nodes, controls, waits, is_empty });
        }
        Self(layers)
    }

    /// Whether some label speaks to a plotter.
    pub fn has_any(&self) -> bool {
        self.0.iter().any(|layer| layer.controls != Controls::default())
    }

    /// The layers that plot nothing, and are there only to make the plotter wait.
    pub fn empty_waits(&self) -> impl Iterator<Item = Element<'a>> {
        self.0.iter().filter(|layer| layer.waits && layer.is_empty).map(|layer| layer.element)
    }

    /// Gives `artwork` its pauses, and each unit its setting. `units` are the coats of each.
    ///
    /// Unless new `layers` are written, the layer with a pause must itself come first and once, so
    /// nothing passes its end either.
    pub fn hold<'c>(
        &self,
        artwork: &mut Artwork,
        units: impl Iterator<Item = &'c [Coat<'a>]>,
        layers: bool,
    ) where
        'a: 'c,
    {
        let mut numbers = HashMap::<_, u32>::from([(Controls::default(), 0)]);
        let mut section = (0, false);
        for ((place, unit), coats) in (0..).zip(&mut artwork.units).zip(units) {
            let painted = coats.iter().find(|coat| coat.task.is_some());
            let owner = painted.unwrap_or(&coats[0]).owner;
            let is_in_kept_pause = !layers && self.around(owner).is_some_and(|layer| layer.waits);
            if painted.is_none() {
                unit.is_barrier |= is_in_kept_pause;
                continue;
            }
            let controls = self.at(owner);
            unit.is_barrier |= self.at(coats[coats.len() - 1].owner).pauses != controls.pauses;
            let next = numbers.len() as u32;
            unit.setting = *numbers.entry(controls).or_insert(next);
            if section != (controls.pauses, is_in_kept_pause) {
                section = (controls.pauses, is_in_kept_pause);
                artwork.pauses.push(place);
            }
        }
    }

    /// Whether the plotted `coats` of one piece lie in layers that differ in their controls.
    pub fn differ_within(&self, coats: &[Coat]) -> bool {
        let plotted = coats.iter().filter(|coat| coat.task.is_some());
        let mut all = plotted.map(|coat| self.at(coat.owner));
        all.next().is_some_and(|first| all.any(|other| other != first))
    }

    /// The last layer that starts at `node` or before it.
    fn last_before(&self, node: Element) -> Option<&Layer<'a>> {
        let number = node.id().get_usize();
        self.0[..self.0.partition_point(|layer| layer.nodes.start <= number)].last()
    }

    fn around(&self, node: Element) -> Option<&Layer<'a>> {
        self.last_before(node).filter(|layer| layer.nodes.contains(&node.id().get_usize()))
    }

    pub fn at(&self, shape: Element) -> Controls {
        match self.around(shape) {
            Some(layer) => layer.controls,
            None => {
                let pauses = self.last_before(shape).map_or(0, |layer| layer.controls.pauses);
                Controls { pauses, ..Controls::default() }
            }
        }
    }
}
