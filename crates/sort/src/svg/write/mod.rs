//! Writes a drawing in a new order by moving the source's own text.
//!
//! Pieces are copied as they stand, each inside copies of the wrappers that it had. Comments and
//! hidden elements go with the piece after them. Definitions and metadata stay in the first copy
//! of their wrapper, which also keeps its id.

mod layers;
mod pieces;

use std::ops::Range;

use layers::Layers;
use pieces::Piece;

use super::edit::ids::NewIds;
use super::edit::{Edit, NewStyle, append, edited, remove_attribute, set_style, span};
use super::plotter::{is_sorted_layer, needed_ids};
use super::read::Drawing;
use super::request::Result;
use super::source::{Element, INKSCAPE, Limit, PerNode, children, is_graphic, tag};
use super::stitch::commands::{Commands, version};
use crate::artwork::Order;

pub(super) struct Reordered {
    pub text: String,
    /// How many shapes became two.
    pub splits: usize,
    /// Whether the source's numbered layers are still layers, but out of their order.
    pub shuffles_layers: bool,
    pub order: Order,
}

/// The drawing with its units in `order`, and with the changes to its Ink/Stitch `commands`.
pub(super) fn write(drawing: &Drawing, order: &Order, commands: &Commands) -> Result<Reordered> {
    let Drawing { index, options, .. } = drawing;
    let pieces = pieces::in_order(drawing, &order.units);
    let mut writer = Writer::new(drawing, &pieces, commands);
    let root = index.document.root_element();
    let slots = options.machine.slots.map(|count| (count, &order.slots[..]));
    let layers = options.layers.then(|| Layers::new(root, &pieces, slots));
    let declaration = layers.iter().map(|layers| append(root, layers.declaration.clone()));
    writer.copy_edited(0..span::start_tag(root).end, declaration.collect());
    writer.head(root);
    match layers {
        Some(layers) => writer.in_layers(&pieces, &layers)?,
        None => writer.pieces(&pieces)?,
    }
    let tail = writer.last_moved[root].map_or(span::start_tag(root).end, span::end);
    let version = if commands.adds_any() { version(index) } else { None };
    writer.copy_edited(tail..index.document.input_text().len(), Vec::from_iter(version));
    let halves = pieces.iter().filter(|piece| piece.only.is_some()).count();
    let shuffles_layers = !options.layers && layers::are_shuffled(&pieces);
    Ok(Reordered { text: writer.text, splits: halves / 2, shuffles_layers, order: order.clone() })
}

struct Writer<'a> {
    drawing: &'a Drawing<'a>,
    commands: &'a Commands,
    /// Which groups keep their ids inside layers, if layers are written.
    needed_ids: Option<PerNode<bool>>,
    text: String,
    ids: NewIds<'a>,
    /// Pieces, and the wrappers around them.
    is_moved: PerNode<bool>,
    /// For each wrapper, its last child that is moved.
    last_moved: PerNode<Option<Element<'a>>>,
    is_written: PerNode<bool>,
    /// The open wrappers below the root, and whether this copy has the wrapper's last piece.
    open: Vec<(Element<'a>, bool)>,
}

impl<'a> Writer<'a> {
    fn new(drawing: &'a Drawing<'a>, pieces: &[Piece<'a>], commands: &'a Commands) -> Self {
        let Drawing { index, options, .. } = drawing;
        let document = index.document;
        let (mut is_moved, mut last_moved) = (PerNode::new(document), PerNode::new(document));
        for node in pieces.iter().flat_map(|piece| piece.node.ancestors()) {
            let Some(parent) = node.parent() else { continue };
            is_moved[node] = true;
            last_moved[parent] = Some(node).max(last_moved[parent]);
        }
        Self {
            drawing,
            commands,
            needed_ids: options.layers.then(|| needed_ids(index, &drawing.holds)),
            text: String::with_capacity(document.input_text().len() * 5 / 4),
            ids: NewIds::beside(&index.ids),
            is_moved,
            last_moved,
            is_written: PerNode::new(document),
            open: Vec::new(),
        }
    }

    fn in_layers(&mut self, pieces: &[Piece<'a>], layers: &Layers) -> Result<()> {
        let root = self.drawing.index.document.root_element();
        let space = self.last_moved[root].map_or("", span::indentation);
        let outside = pieces.iter().filter(|piece| piece.stays_outside);
        let outside: Vec<_> = outside.flat_map(|piece| piece.node.descendants()).collect();
        let mut pauses = 0;
        for (pen, run) in layers::runs(pieces) {
            let Some(pen) = pen else {
                pauses = run.iter().filter_map(|piece| piece.pauses).fold(pauses, u32::max);
                self.pieces(run)?;
                continue;
            };
            let mut id = format!("layer{}", layers.numbers[pen.pickup]);
            let is_free = |old| self.needed_ids.as_ref().is_some_and(|needed| !needed[old]);
            let is_moved_group = |old| tag(old) == "g" && self.is_moved[old];
            let is_given_up = |old| is_moved_group(old) && !outside.contains(&old) && is_free(old);
            id += &self.ids.suffix(&id, is_given_up);
            let is_paused =
                std::mem::replace(&mut pauses, pen.controls.pauses) < pen.controls.pauses;
            self.text.extend([space, &layers.start_tag(pen, &id, is_paused)]);
            self.pieces(run)?;
            self.text.extend([space, "</", &layers.group, ">"]);
        }
        Ok(())
    }

    /// Writes pieces inside their wrappers, and leaves none open.
    fn pieces(&mut self, pieces: &[Piece<'a>]) -> Result<()> {
        for piece in pieces {
            let below_root = |node: &Element| node.parent_element().is_some();
            let mut wrappers: Vec<_> = piece.node.ancestors().skip(1).filter(below_root).collect();
            wrappers.reverse();
            let pairs = self.open.iter().zip(&wrappers);
            let shared = pairs.take_while(|(open, wanted)| open.0 == **wanted).count();
            self.close_down_to(shared);
            wrappers[shared..].iter().for_each(|&wrapper| self.open(wrapper));
            self.piece(piece);
            Limit::BYTES.check(self.text.len())?;
        }
        self.close_down_to(0);
        Ok(())
    }

    fn open(&mut self, wrapper: Element<'a>) {
        let is_first = self.lead(wrapper);
        if !self.is_dropped(wrapper) {
            let mut edits = self.demotion(wrapper, !is_first);
            let loses_id = self.needed_ids.is_some() && tag(wrapper) == "g";
            if !is_first && !loses_id {
                edits.extend(self.ids.rename(wrapper, ""));
            }
            self.copy_edited(span::start_tag(wrapper), edits);
        }
        if is_first {
            self.head(wrapper);
        }
        self.open.push((wrapper, false));
    }

    fn close_down_to(&mut self, depth: usize) {
        for (wrapper, has_last) in self.open.split_off(depth).into_iter().rev() {
            let closing = span::closing(wrapper);
            if let Some(last) = self.last_moved[wrapper].filter(|_| has_last) {
                self.copy(span::end(last)..closing.start);
            }
            if !self.is_dropped(wrapper) {
                self.copy(closing);
            }
            if has_last {
                self.copy(wrapper.range().end..span::end(wrapper));
            }
        }
    }

    fn piece(&mut self, piece: &Piece<'a>) {
        let node = piece.node;
        let is_first = self.lead(node);
        let whole = node.range().start..span::end(node);
        // An element that comes from an entity stands elsewhere in the text.
        let is_here = |inner: &Element| whole.contains(&inner.range().start);
        let objects = piece.marks.clone().map(|mark| (mark, self.drawing.marks[mark].owner));
        let objects = objects.filter(|(_, object)| is_here(object));
        let mut edits: Vec<_> =
            objects.flat_map(|(mark, it)| self.commands.after(mark, it)).collect();
        if let Some(part) = piece.only {
            let name = part.other().property().into();
            let off = NewStyle { name, value: "none".into(), important: false };
            edits.extend(set_style(node, &[off], self.drawing.index.styles.has_sheet()));
            if !is_first {
                edits.extend(self.ids.rename(node, &format!("-{}", part.property())));
                edits.push((span::attributes_end(node)..whole.end, "/>".to_owned()));
            }
        } else if !piece.stays_outside {
            let inside = node.descendants().filter(is_here);
            edits.extend(inside.flat_map(|inner| self.demotion(inner, false)));
        }
        self.copy_edited(whole, edits);
    }

    /// Writes what goes before `node`, and says whether this is its first copy.
    fn lead(&mut self, node: Element<'a>) -> bool {
        if !self.is_written.insert(node) {
            self.text.push_str(if self.is_dropped(node) { "" } else { span::indentation(node) });
            return false;
        }
        if let Some((wrapper, has_last)) = self.open.last_mut() {
            *has_last |= self.last_moved[*wrapper] == Some(node);
        }
        let earlier = node.prev_siblings().skip(1).take_while(|&sibling| !self.is_moved[sibling]);
        let hidden: Vec<_> = earlier.filter(|&sibling| is_graphic(sibling)).collect();
        for &hidden in hidden.iter().rev() {
            self.copy(span::start(hidden)..span::end(hidden));
        }
        let before = &node.document().input_text()[span::start(node)..node.range().start];
        self.text.push_str(if self.is_dropped(node) { before.trim_end() } else { before });
        true
    }

    /// Writes the children of `wrapper` that are never drawn in place, up to its last piece.
    fn head(&mut self, wrapper: Element<'a>) {
        let last = self.last_moved[wrapper];
        for child in children(wrapper).take_while(|&child| Some(child) < last) {
            if !is_graphic(child) {
                self.copy(span::start(child)..span::end(child));
            }
        }
    }

    /// Whether `node` is a wrapper whose tags give way to the new layers.
    fn is_dropped(&self, node: Element<'a>) -> bool {
        self.last_moved[node].is_some()
            && is_sorted_layer(node)
            && self.needed_ids.as_ref().is_some_and(|needed| !needed[node])
    }

    /// Makes a group inside a layer into one that no plotter program takes for a layer, as far as
    /// its id is not needed. A further copy of a group never needs it.
    fn demotion(&self, node: Element<'a>, is_copy: bool) -> Vec<Edit> {
        let Some(needed) = self.needed_ids.as_ref().filter(|_| tag(node) == "g") else {
            return Vec::new();
        };
        let id = remove_attribute(node, None, "id").filter(|_| is_copy || !needed[node]);
        id.into_iter().chain(remove_attribute(node, Some(INKSCAPE), "groupmode")).collect()
    }

    fn copy(&mut self, range: Range<usize>) {
        self.copy_edited(range, Vec::new());
    }

    /// Copies a range of the source with `edits`, and without the stops that are removed.
    fn copy_edited(&mut self, range: Range<usize>, mut edits: Vec<Edit>) {
        let removed = &self.commands.removed;
        let later = removed[removed.partition_point(|stop| stop.start < range.start)..].iter();
        let inside = later.take_while(|stop| stop.end <= range.end);
        edits.extend(inside.map(|stop| (stop.clone(), String::new())));
        self.text += &edited(self.drawing.index.document.input_text(), range, edits);
    }
}
