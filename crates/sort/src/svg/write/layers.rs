//! One numbered layer a pick-up, in the form that vpype, AxiDraw and saxi all read in order.

use hashbrown::HashSet;

use super::pieces::{Pen, Piece};
use crate::svg::edit::{name_like, prefix};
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
    pub group: String,
    prefix: &'a str,
    /// What the root needs to declare Inkscape's namespace.
    pub declaration: String,
    /// For each pick-up, its number as written.
    pub numbers: Vec<String>,
}

impl<'a> Layers<'a> {
    /// `slots` are how many pens the plotter holds, and the slot of each pick-up from 1.
    pub fn new(root: Element<'a>, pieces: &[Piece], slots: Option<(usize, &[usize])>) -> Self {
        let count =
            pieces.iter().rev().find_map(|piece| piece.pen).map_or(0, |last| last.pickup + 1);
        let (taken, mut last) = (numbers_outside(pieces), 0);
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
        let numbers = numbers.iter().map(|number| format!("{number:0width$}")).collect();
        let (prefix, declaration) = prefix(root, INKSCAPE, ["inkscape", "inkscape-layers"]);
        Self { group: name_like(root, "g"), prefix, declaration, numbers }
    }

    /// The start of a layer for `pen`, before which the plotter `pauses` or not.
    pub fn start_tag(&self, pen: Pen, id: &str, pauses: bool) -> String {
        let (Pen { pickup, color, controls }, pause) = (pen, if pauses { "!" } else { "" });
        let Self { group, prefix, numbers, .. } = self;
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
}

/// The numbers that vpype gives the groups that stay outside, since it merges equal numbers.
/// It takes them from the label, or else from the id, or else from the group's place.
fn numbers_outside(pieces: &[Piece]) -> HashSet<usize> {
    let (mut numbers, mut place) = (HashSet::new(), 0);
    for (pen, run) in runs(pieces) {
        if pen.is_some() {
            place += 1;
            continue;
        }
        let below_root = |node: &Element| node.parent_element().is_some();
        let outermost = run.iter().filter_map(|it| it.node.ancestors().filter(below_root).last());
        let mut groups: Vec<_> = outermost.filter(|&node| tag(node) == "g").collect();
        groups.dedup();
        for group in groups {
            place += 1;
            let number =
                first_number(label(group)).or_else(|| first_number(attribute(group, "id")?));
            numbers.insert(number.unwrap_or(place).max(1));
        }
    }
    numbers
}

/// The pieces of each layer with its pen, and those that stay outside.
/// What is not painted joins the layer before it, or else the first.
pub(super) fn runs<'s, 'a>(
    mut pieces: &'s [Piece<'a>],
) -> impl Iterator<Item = (Option<Pen<'a>>, &'s [Piece<'a>])> {
    let mut in_hand = pieces.iter().find_map(|piece| piece.pen);
    std::iter::from_fn(move || {
        in_hand = pieces.first()?.pen.or(in_hand);
        let layer = |piece: &Piece<'a>| piece.pen.or(in_hand).filter(|_| !piece.stays_outside);
        let first = layer(&pieces[0]);
        let length = pieces.iter().take_while(|piece| layer(piece) == first).count();
        Some((first, pieces.split_off(..length)?))
    })
}

/// Whether `pieces` reorder numbered layers, which plotter programs gather by number.
pub(super) fn are_shuffled<'a>(pieces: &[Piece<'a>]) -> bool {
    let outermost = |piece: &Piece<'a>| piece.node.ancestors().filter(|&it| is_layer(it)).last();
    !pieces
        .iter()
        .filter_map(outermost)
        .filter(|&layer| first_number(label(layer)).is_some())
        .is_sorted()
}

fn first_number(text: &str) -> Option<usize> {
    let mut numbers = text.split(|letter: char| !letter.is_ascii_digit());
    numbers.find(|digits| !digits.is_empty())?.parse().ok()
}
