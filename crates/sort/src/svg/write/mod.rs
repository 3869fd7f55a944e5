//! Writes a drawing in a new order by moving the source's own text.
//!
//! Pieces are copied as they stand, each inside copies of the wrappers that it had. Comments and
//! hidden elements go with the piece after them. Definitions and metadata stay in the first copy
//! of their wrapper, which also keeps its id.

mod commands;
mod layers;
mod steps;

use std::ops::Range;

pub(super) use commands::trim_edits;
use layers::Layers;
use steps::{Step, steps};

use super::edit::ids::NewIds;
use super::edit::{Edit, Property, set_style, span};
use super::index::SvgIndex;
use super::plotter::{NeededIds, is_sorted_layer};
use super::read::Drawing;
use super::source::{Element, Limit, PerNode, children, is_graphic, tag};
use super::stitch::Commands;
use super::{DrawingError, SortOptions};
use crate::artwork::Order;

pub(super) struct Written {
    pub text: String,
    /// How many shapes became two.
    pub splits: usize,
    /// Whether the source's numbered layers are still layers, but out of their order.
    pub shuffles_layers: bool,
    pub order: Order,
}

/// The drawing with its units in `order`, and with the changes to its Ink/Stitch `commands`.
pub(super) fn write<'a>(
    drawing: &'a Drawing<'a>,
    order: Order,
    commands: &Commands,
    options: &SortOptions,
) -> Result<Written, DrawingError> {
    let steps = steps(drawing, &order.units, commands);
    let mut writer = Writer::new(drawing, &steps, options);
    writer.omitted = commands::stops(commands);
    let root = drawing.index.document.root_element();
    let slots = options.machine.slots.map(|count| (count, &order.slots[..]));
    let layers = options.layers.then(|| Layers::new(drawing.index, &steps, slots));
    let declaration = layers.as_ref().and_then(|layers| layers.declaration(root));
    writer.copy_edited(0..span::start_tag(root).end, declaration.into_iter().collect());
    writer.head(root);
    match layers {
        Some(layers) => writer.in_layers(&steps, &layers)?,
        None => writer.steps(&steps)?,
    }
    let tail = writer.last_moved[root].map_or(span::start_tag(root).end, span::end);
    let version =
        commands::version(drawing.index).filter(|_| commands.adds_any()).map(|metadata| {
            let closing = span::closing(root).start.max(tail);
            (closing..closing, metadata)
        });
    writer.copy_edited(tail..writer.source.len(), version.into_iter().collect());
    let halves = steps.iter().filter(|step| step.only.is_some()).count();
    let shuffles_layers = !options.layers && layers::are_shuffled(&steps);
    Ok(Written { text: writer.text, splits: halves / 2, shuffles_layers, order })
}

struct Writer<'a> {
    index: &'a SvgIndex<'a>,
    /// The ids that groups keep inside layers, if layers are written.
    needed_ids: Option<NeededIds<'a>>,
    /// Ranges of the source that are never copied, in rising order.
    omitted: Vec<Range<usize>>,
    source: &'a str,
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
    fn new(drawing: &'a Drawing<'a>, steps: &[Step<'a>], options: &SortOptions) -> Self {
        let index = drawing.index;
        let (document, source) = (index.document, index.document.input_text());
        let (mut is_moved, mut last_moved) = (PerNode::new(document), PerNode::new(document));
        for node in steps.iter().flat_map(|step| step.piece.ancestors()) {
            let Some(parent) = node.parent() else { continue };
            is_moved[node] = true;
            last_moved[parent] = Some(node).max(last_moved[parent]);
        }
        Self {
            index,
            needed_ids: options.layers.then(|| NeededIds::of(index, &drawing.holds)),
            omitted: Vec::new(),
            source,
            text: String::with_capacity(source.len() * 5 / 4),
            ids: NewIds::beside(&index.ids),
            is_moved,
            last_moved,
            is_written: PerNode::new(document),
            open: Vec::new(),
        }
    }

    fn in_layers(&mut self, steps: &[Step<'a>], layers: &Layers) -> Result<(), DrawingError> {
        let root = self.index.document.root_element();
        let space = self.last_moved[root].map_or("", span::indentation);
        let outside = steps.iter().filter(|step| step.stays_outside);
        let outside: Vec<_> = outside.flat_map(|step| step.piece.descendants()).collect();
        let mut pauses = 0;
        for (pen, run) in layers::runs(steps) {
            let Some(pen) = pen else {
                pauses = run.iter().filter_map(|step| step.pauses).fold(pauses, u32::max);
                self.steps(run)?;
                continue;
            };
            let mut id = layers.id(pen.pickup);
            let is_given_up = |old| {
                self.is_moved[old]
                    && !outside.contains(&old)
                    && tag(old) == "g"
                    && self.needed_ids.as_ref().is_some_and(|needed| !needed.has(old))
            };
            id += &self.ids.suffix(&id, is_given_up);
            let is_paused =
                std::mem::replace(&mut pauses, pen.controls.pauses) < pen.controls.pauses;
            self.text.extend([space, &layers.start_tag(pen, &id, is_paused)]);
            self.steps(run)?;
            self.text.extend([space, &layers.end_tag()]);
        }
        Ok(())
    }

    /// Writes pieces inside their wrappers, and leaves none open.
    fn steps(&mut self, steps: &[Step<'a>]) -> Result<(), DrawingError> {
        for step in steps {
            let below_root = |node: &Element| node.parent_element().is_some();
            let mut wrappers: Vec<_> = step.piece.ancestors().skip(1).filter(below_root).collect();
            wrappers.reverse();
            let pairs = self.open.iter().zip(&wrappers);
            let shared = pairs.take_while(|(open, wanted)| open.0 == **wanted).count();
            self.close_down_to(shared);
            wrappers[shared..].iter().for_each(|&wrapper| self.open(wrapper));
            self.piece(step);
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

    fn piece(&mut self, step: &Step<'a>) {
        let Step { piece, only, stays_outside, .. } = *step;
        let (is_first, whole) = (self.lead(piece), piece.range().start..span::end(piece));
        // An element that comes from an entity stands elsewhere in the text.
        let is_here = |node: &Element| whole.contains(&node.range().start);
        let mut edits = Vec::new();
        for (object, parameters) in step.commands.iter().filter(|(object, _)| is_here(object)) {
            edits.extend(commands::turn_on(*object, parameters));
        }
        if let Some(part) = only {
            let off = Property {
                name: part.other().property().into(),
                value: "none".into(),
                important: false,
            };
            edits.extend(set_style(piece, &[off], self.index.styles.has_sheet()));
            if !is_first {
                edits.extend(self.ids.rename(piece, &format!("-{}", part.property())));
                edits.push((span::attributes_end(piece)..whole.end, "/>".to_owned()));
            }
        } else if !stays_outside {
            let inside = piece.descendants().filter(is_here);
            edits.extend(inside.flat_map(|node| self.demotion(node, false)));
        }
        self.copy_edited(whole, edits);
    }

    /// Writes what goes before `node`, and says whether this is its first copy.
    fn lead(&mut self, node: Element<'a>) -> bool {
        if std::mem::replace(&mut self.is_written[node], true) {
            self.text.push_str(if self.is_dropped(node) { "" } else { span::indentation(node) });
            return false;
        }
        if let Some((wrapper, has_last)) = self.open.last_mut() {
            *has_last |= self.last_moved[*wrapper] == Some(node);
        }
        let earlier = node.prev_siblings().skip(1).take_while(|&sibling| !self.is_moved[sibling]);
        let hidden: Vec<_> = earlier.filter(|&sibling| is_graphic(sibling)).collect();
        hidden
            .into_iter()
            .rev()
            .for_each(|hidden| self.copy(span::start(hidden)..span::end(hidden)));
        let before = &self.source[span::start(node)..node.range().start];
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
            && self.needed_ids.as_ref().is_some_and(|needed| !needed.has(node))
    }

    fn demotion(&self, node: Element<'a>, is_copy: bool) -> Vec<Edit> {
        let needed = self.needed_ids.as_ref().filter(|_| tag(node) == "g");
        needed.map(|needed| layers::demote(node, needed, is_copy)).unwrap_or_default()
    }

    fn copy(&mut self, mut range: Range<usize>) {
        let later = &self.omitted[self.omitted.partition_point(|gap| gap.end <= range.start)..];
        for gap in later.iter().take_while(|gap| gap.start < range.end) {
            self.text.push_str(&self.source[range.start..gap.start.max(range.start)]);
            range.start = gap.end.clamp(range.start, range.end);
        }
        self.text.push_str(&self.source[range]);
    }

    fn copy_edited(&mut self, mut range: Range<usize>, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
        for (replaced, text) in edits {
            self.copy(range.start..replaced.start);
            self.text.push_str(&text);
            range.start = replaced.end;
        }
        self.copy(range);
    }
}
