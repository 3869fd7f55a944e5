//! One numbered layer a pick-up, in the form that vpype, AxiDraw and saxi all read in order.

use hashbrown::HashSet;

use super::steps::{Pen, Step};
use crate::svg::edit::span::{attributes_end, name};
use crate::svg::edit::{Edit, remove_attribute};
use crate::svg::index::SvgIndex;
use crate::svg::plotter::NeededIds;
use crate::svg::source::{Element, INKSCAPE, attribute, is_layer, label, tag};

/// Pens that most people own. Other colors are labelled by their hex code.
const PENS: [(&str, &str); 10] = [
    ("#000000", "black"),
    ("#ffffff", "white"),
    ("#ff0000", "red"),
    ("#008000", "green"),
    ("#0000ff", "blue"),
    ("#ffff00", "yellow"),
    ("#00ffff", "cyan"),
    ("#ff00ff", "magenta"),
    ("#ffa500", "orange"),
    ("#800080", "purple"),
];

pub(super) struct Layers<'a> {
    /// The name of a group, with the root's prefix.
    group: String,
    prefix: &'a str,
    /// For each pick-up, its number as written.
    numbers: Vec<String>,
}

impl<'a> Layers<'a> {
    /// `slots` are how many pens the plotter holds, and the slot of each pick-up from 1.
    pub fn new(index: &SvgIndex<'a>, steps: &[Step], slots: Option<(usize, &[usize])>) -> Self {
        let count = steps.iter().rev().find_map(|step| step.pen).map_or(0, |last| last.pickup + 1);
        let root = index.document.root_element();
        let is_free = root.lookup_namespace_uri(Some("inkscape")).is_none();
        let new_prefix = if is_free { "inkscape" } else { "inkscape-layers" };
        let (taken, mut last) = (numbers_outside(steps), 0);
        // vpype plots layers in the order of their numbers, and takes pen 1 again after the last.
        let next = |pickup: usize| {
            let (period, slot) =
                slots.map_or((1, 0), |(period, slots)| (period, slots[pickup] - 1));
            last += 1 + (slot + period - last % period) % period;
            while taken.contains(&last) {
                last += period;
            }
            last
        };
        let numbers: Vec<usize> = (0..count).map(next).collect();
        let width = last.to_string().len().max(2);
        Self {
            group: format!("{}g", name(root).trim_end_matches("svg")),
            prefix: root.lookup_prefix(INKSCAPE).unwrap_or(new_prefix),
            numbers: numbers.iter().map(|number| format!("{number:0width$}")).collect(),
        }
    }

    /// Declares Inkscape's namespace, unless the root does.
    pub fn declaration(&self, root: Element) -> Option<Edit> {
        let (end, prefix) = (attributes_end(root), self.prefix);
        let is_missing = root.lookup_prefix(INKSCAPE).is_none();
        is_missing.then(|| (end..end, format!(" xmlns:{prefix}=\"{INKSCAPE}\"")))
    }

    pub fn id(&self, pickup: usize) -> String {
        format!("layer{}", self.numbers[pickup])
    }

    /// The start of a layer for `pen`, before which the plotter `pauses` or not.
    pub fn start_tag(&self, pen: Pen, id: &str, pauses: bool) -> String {
        let (Pen { pickup, color, controls }, pause) = (pen, if pauses { "!" } else { "" });
        let Self { group, prefix, numbers } = self;
        let known = |word| PENS.iter().find(|pen| pen.0 == word).map_or(word, |pen| pen.1);
        let is_flat = color.starts_with('#');
        let words: Vec<_> = color.split(' ').map(known).collect();
        let pen = if is_flat { words.join(" ") } else { color.to_owned() };
        // A name is the user's text, and AxiDraw reads `+` as the start of a setting.
        let pen = pen.replace(|letter: char| letter.is_control() || "+<>&\"".contains(letter), "_");
        // The file's encoding may not have every letter.
        let spelled = |letter: char| match letter.is_ascii() {
            true => letter.to_string(),
            false => format!("&#{};", u32::from(letter)),
        };
        let pen: String = pen.chars().map(spelled).collect();
        format!(
            "<{group} id=\"{id}\" {prefix}:groupmode=\"layer\" {prefix}:label=\"{pause}{}{controls} {pen}\">",
            numbers[pickup]
        )
    }

    pub fn end_tag(&self) -> String {
        format!("</{}>", self.group)
    }
}

/// The numbers that vpype gives the groups that stay outside, since it merges equal numbers.
/// It takes them from the label, or else from the id, or else from the group's place.
fn numbers_outside(steps: &[Step]) -> HashSet<usize> {
    let (mut numbers, mut place) = (HashSet::new(), 0);
    for (pen, run) in runs(steps) {
        let outermost = |step: &Step<'_>| {
            let below_root = step.piece.ancestors().filter(|node| node.parent_element().is_some());
            below_root.last().filter(|&node| tag(node) == "g").map(|group| {
                (
                    group.id(),
                    first_number(label(group)).or_else(|| first_number(attribute(group, "id")?)),
                )
            })
        };
        let mut groups: Vec<_> =
            run.iter().filter(|_| pen.is_none()).filter_map(outermost).collect();
        groups.dedup();
        place += usize::from(pen.is_some());
        for (_, number) in groups {
            place += 1;
            numbers.insert(number.unwrap_or(place).max(1));
        }
    }
    numbers
}

/// The steps of each layer with its pen, and those that stay outside.
/// What is not painted joins the layer before it, or else the first.
pub(super) fn runs<'s, 'a>(
    mut steps: &'s [Step<'a>],
) -> impl Iterator<Item = (Option<Pen<'a>>, &'s [Step<'a>])> {
    let mut in_hand = steps.iter().find_map(|step| step.pen);
    std::iter::from_fn(move || {
        in_hand = steps.first()?.pen.or(in_hand);
        let layer = |step: &Step<'a>| step.pen.or(in_hand).filter(|_| !step.stays_outside);
        let first = layer(&steps[0]);
        let length = steps.iter().take_while(|step| layer(step) == first).count();
        Some((first, steps.split_off(..length)?))
    })
}

/// Whether `steps` reorder numbered layers, which plotter programs gather by number.
pub(super) fn are_shuffled(steps: &[Step]) -> bool {
    let outermost = steps
        .iter()
        .filter_map(|step| step.piece.ancestors().filter(|&node| is_layer(node)).last());
    !outermost.filter(|&layer| first_number(label(layer)).is_some()).is_sorted()
}

fn first_number(text: &str) -> Option<usize> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .find(|digits| !digits.is_empty())?
        .parse()
        .ok()
}

/// Makes a group inside a layer into one that no plotter program takes for a layer, as far as its
/// id is not `needed`. A further copy of a group never needs it.
pub(super) fn demote<'a>(group: Element<'a>, needed: &NeededIds<'a>, is_copy: bool) -> Vec<Edit> {
    let id = remove_attribute(group, None, "id").filter(|_| is_copy || !needed.has(group));
    id.into_iter().chain(remove_attribute(group, Some(INKSCAPE), "groupmode")).collect()
}
