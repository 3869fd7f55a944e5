//! Writes a drawing in a new order by moving the source's own text.
//!
//! Pieces are copied as they stand, each inside copies of the wrappers that it had. Comments and
//! hidden elements go with the piece after them. Definitions and metadata stay in the first copy
//! of their wrapper, which also keeps its id.

mod layers;
mod tag;

use std::ops::Range;

use layers::Layers;
use tag::{Edit, NewIds, attributes_end, content_end, locate, start_tag};

use super::SortOptions;
use super::coat::Part;
use super::read::Survey;
use super::source::{Element, PerNode, attribute, children, is_graphic, is_notes_layer, tag};

/// One piece to write.
pub(super) struct Step<'a, 'c> {
    pub piece: Element<'a>,
    /// The half to write, if the shape is split.
    pub only: Option<Part>,
    /// The number and color of its pick-up, if it is painted.
    pub pickup: Option<(usize, &'c str)>,
}

pub(super) fn write<'a>(
    survey: &Survey<'a>,
    steps: &[Step<'a, '_>],
    options: &SortOptions,
) -> String {
    let (document, root) = (survey.document, survey.document.root_element());
    let mut writer = Writer {
        survey,
        options,
        source: document.input_text(),
        text: String::with_capacity(document.input_text().len() * 5 / 4),
        ids: NewIds::beside(&survey.ids),
        is_moved: PerNode::new(document),
        last_moved: PerNode::new(document),
        is_written: PerNode::new(document),
        open: Vec::new(),
    };
    for node in steps.iter().flat_map(|step| step.piece.ancestors()) {
        let Some(parent) = node.parent() else { continue };
        writer.is_moved[node] = true;
        writer.last_moved[parent] = writer.last_moved[parent].max(Some(node));
    }
    let count =
        steps.iter().filter_map(|step| step.pickup).next_back().map_or(0, |last| last.0 + 1);
    let (layers, declaration) = options.layers.then(|| Layers::new(survey, count)).unzip();
    writer.copy(0..start_tag(root).end, declaration.flatten().into_iter().collect());
    writer.head(root);
    match layers {
        Some(layers) => writer.in_layers(steps, &layers),
        None => steps.iter().for_each(|step| writer.step(step)),
    }
    writer.close_down_to(0);
    let tail = writer.last_moved[root].map_or(start_tag(root).end, |last| writer.end_of(last));
    writer.copy(tail..writer.source.len(), Vec::new());
    writer.text
}

struct Writer<'s, 'a> {
    survey: &'s Survey<'a>,
    options: &'s SortOptions,
    source: &'a str,
    text: String,
    ids: NewIds<'s, 'a>,
    /// Pieces, and the wrappers around them.
    is_moved: PerNode<bool>,
    last_moved: PerNode<Option<Element<'a>>>,
    is_written: PerNode<bool>,
    /// The open wrappers below the root, and whether this copy has the wrapper's last piece.
    open: Vec<(Element<'a>, bool)>,
}

impl<'a> Writer<'_, 'a> {
    fn in_layers<'c>(&mut self, steps: &[Step<'a, 'c>], layers: &Layers) {
        let space = steps
            .first()
            .and_then(|step| step.piece.ancestors().nth(step.piece.ancestors().count() - 3));
        let space = space.map_or("", |outermost| self.space_before(outermost.range().start));
        let mut pickup = steps.iter().find_map(|step| step.pickup);
        let layer_of = |step: &Step<'a, 'c>| {
            pickup = step.pickup.or(pickup);
            pickup.filter(|_| !is_notes_layer(step.piece))
        };
        let steps: Vec<_> = steps.iter().map(layer_of).zip(steps).collect();
        for run in steps.chunk_by(|a, b| a.0 == b.0) {
            let layer = run[0].0;
            if let Some((number, color)) = layer {
                let mut id = layers.id(number);
                let is_given_up = self.survey.ids.get(&id[..]).is_some_and(|&old| {
                    self.is_moved[old]
                        && !is_notes_layer(old)
                        && layers::loses_id(self.survey, old, &self.options.keep)
                });
                id += &self.ids.suffix(&id, is_given_up);
                self.text.extend([space, &layers.start_tag(number, &id, color)]);
            }
            run.iter().for_each(|(_, step)| self.step(step));
            self.close_down_to(0);
            if layer.is_some() {
                self.text.extend([space, "</", &layers.group, ">"]);
            }
        }
    }

    fn step(&mut self, step: &Step<'a, '_>) {
        let mut wrappers: Vec<_> =
            step.piece.ancestors().skip(1).filter(|node| node.parent_element().is_some()).collect();
        wrappers.reverse();
        let shared =
            self.open.iter().zip(&wrappers).take_while(|(open, wanted)| open.0 == **wanted).count();
        self.close_down_to(shared);
        for &wrapper in &wrappers[shared..] {
            let is_first = self.lead(wrapper);
            let edits = match (self.options.layers, is_first) {
                (true, _) if layers::is_ours(wrapper) => vec![(start_tag(wrapper), String::new())],
                (true, _) => self.demoted(wrapper, is_first),
                (false, true) => Vec::new(),
                (false, false) => self.renamed(wrapper, "").into_iter().collect(),
            };
            self.copy(start_tag(wrapper), edits);
            if is_first {
                self.head(wrapper);
            }
            self.open.push((wrapper, false));
        }

        let (piece, is_first) = (step.piece, self.lead(step.piece));
        let mut edits = Vec::new();
        if let Some(part) = step.only {
            let other = if part == Part::Fill { Part::Stroke } else { Part::Fill };
            edits.push(tag::without(piece, other, self.survey.styles.has_sheet()));
            if !is_first {
                edits.extend(self.renamed(piece, &format!("-{}", part.property())));
                edits.push((attributes_end(piece)..self.end_of(piece), "/>".to_owned()));
            }
        } else if self.options.layers && !is_notes_layer(piece) {
            let groups = piece
                .descendants()
                .filter(|&node| tag(node) == "g" && piece.range().contains(&node.range().start));
            edits.extend(
                groups.flat_map(|group| layers::demote(self.survey, group, &self.options.keep)),
            );
        }
        self.copy(piece.range().start..self.end_of(piece), edits);
    }

    fn demoted(&mut self, wrapper: Element<'a>, is_first: bool) -> Vec<Edit> {
        let mut edits = layers::demote(self.survey, wrapper, &self.options.keep);
        if !is_first && tag(wrapper) != "g" {
            edits.extend(self.renamed(wrapper, ""));
        }
        edits
    }

    /// Gives a copy an id of its own.
    fn renamed(&mut self, node: Element<'a>, ending: &str) -> Option<Edit> {
        let (id, (_, value)) = attribute(node, "id").zip(locate(node, None, "id"))?;
        let suffix = self.ids.suffix(&format!("{id}{ending}"), false);
        Some((value.end..value.end, format!("{ending}{suffix}")))
    }

    fn close_down_to(&mut self, depth: usize) {
        for (wrapper, has_last) in self.open.split_off(depth).into_iter().rev() {
            let end = content_end(wrapper);
            let start = match self.last_moved[wrapper].filter(|_| has_last) {
                Some(last) => self.end_of(last),
                None => end - self.space_before(end).len(),
            };
            let is_dropped = self.options.layers && layers::is_ours(wrapper);
            let dropped = is_dropped
                .then(|| (end - self.space_before(end).len()..wrapper.range().end, String::new()));
            self.copy(
                start..if has_last { self.end_of(wrapper) } else { wrapper.range().end },
                dropped.into_iter().collect(),
            );
        }
    }

    /// Writes what goes before `node`, and says whether this is its first copy.
    fn lead(&mut self, node: Element<'a>) -> bool {
        let start = node.range().start;
        if std::mem::replace(&mut self.is_written[node], true) {
            self.text.push_str(self.space_before(start));
            return false;
        }
        if let Some((wrapper, has_last)) = self.open.last_mut() {
            *has_last |= self.last_moved[*wrapper] == Some(node);
        }
        let earlier = node.prev_siblings().skip(1).take_while(|&sibling| !self.is_moved[sibling]);
        let hidden: Vec<_> = earlier.filter(|&sibling| is_graphic(sibling)).collect();
        for sibling in hidden.into_iter().rev() {
            self.copy(self.start_of(sibling)..self.end_of(sibling), Vec::new());
        }
        if !(self.options.layers
            && layers::is_ours(node)
            && self.source[self.start_of(node)..start].trim().is_empty())
        {
            self.copy(self.start_of(node)..start, Vec::new());
        }
        true
    }

    /// Writes the children of `wrapper` that are never drawn in place, up to its last piece.
    fn head(&mut self, wrapper: Element<'a>) {
        let last = self.last_moved[wrapper];
        for child in children(wrapper)
            .take_while(|&child| Some(child) < last)
            .filter(|&child| !is_graphic(child))
        {
            self.copy(self.start_of(child)..self.end_of(child), Vec::new());
        }
    }

    /// Where the space and comments that belong to an element start.
    fn start_of(&self, node: Element<'a>) -> usize {
        match (node.prev_sibling_element(), node.parent()) {
            (Some(previous), _) => self.end_of(previous),
            (None, parent) => parent.map_or(0, |parent| start_tag(parent).end),
        }
    }

    /// Where an element ends, with a comment that closes its line.
    fn end_of(&self, node: Element<'a>) -> usize {
        let (end, rest) = (node.range().end, &self.source[node.range().end..]);
        let comment = rest
            .trim_start_matches([' ', '\t'])
            .strip_prefix("<!--")
            .and_then(|text| text.split_once("-->"));
        comment
            .filter(|(_, after)| after.starts_with(['\r', '\n']))
            .map_or(end, |(_, after)| self.source.len() - after.len())
    }

    /// The line break and indentation before `at`.
    fn space_before(&self, at: usize) -> &'a str {
        let space =
            &self.source[self.source[..at].trim_end_matches([' ', '\t', '\r', '\n']).len()..at];
        &space[space.rfind("\r\n").or_else(|| space.rfind('\n')).unwrap_or(space.len())..]
    }

    fn copy(&mut self, mut range: Range<usize>, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
        for (replaced, text) in edits {
            self.text.extend([&self.source[range.start..replaced.start], &text]);
            range.start = replaced.end;
        }
        self.text.push_str(&self.source[range]);
    }
}
