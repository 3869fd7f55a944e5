//! Strings the parts of a drawing together, opening and closing the layers that they are in.

use std::collections::HashMap;

use brushplan_sort::Content;
use kurbo::Affine;

use super::definitions::Definitions;
use super::part::Part;
use super::tree::{Flattened, affine};
use crate::picture::art::{Art, Ink, Item, Style};
use crate::picture::figure::path;

pub(super) struct Items<'t> {
    tree: &'t Flattened<'t>,
    pub(super) definitions: Definitions<'t>,
    /// From the canvas to the figure.
    fit: Affine,
    tolerance: f64,
    art: Art,
    styles: HashMap<Style, usize>,
    /// The place of each layer's clip among the art's windows.
    windows: HashMap<usize, usize>,
    /// The open layers from the outside in, each with the number of groups that stand for it.
    open: Vec<(usize, usize)>,
}

impl<'t> Items<'t> {
    pub(super) fn new(
        tree: &'t Flattened<'t>,
        definitions: Definitions<'t>,
        fit: Affine,
        tolerance: f64,
    ) -> Self {
        let (art, styles, windows, open) = Default::default();
        Self { tree, definitions, fit, tolerance, art, styles, windows, open }
    }

    /// Adds a part, which may be the `task` of that number, and with which some `pickups` may begin.
    pub(super) fn add(&mut self, part: &Part, task: Option<usize>, pickups: usize) {
        let mut layers = Vec::from_iter(self.tree.around(&self.tree.paths[part.source.path]));
        layers.reverse();
        let shared = self.open.iter().zip(&layers).take_while(|(open, it)| open.0 == **it).count();
        self.close_to(shared);
        self.art.starts.extend(std::iter::repeat_n(self.art.items.len(), pickups));
        for &layer in &layers[shared..] {
            let group = &self.tree.layers[layer];
            let styles = self.definitions.layer(group.node, self.fit * group.transform);
            self.open.push((layer, styles.len()));
            for style in styles {
                let style = self.number(style);
                self.art.items.push(Item::Open(style));
            }
        }

        let style = part.style(&mut self.definitions);
        let (style, markup) = (self.number(style), part.markup(self.tolerance));
        if let Some(Item::Ink(last)) = self.art.items.last_mut()
            && (last.style, Some(last.tasks[1])) == (style, task)
            && (last.markup.is_none() && markup.is_none() && pickups == 0)
        {
            last.tasks[1] += 1;
            return;
        }
        let is_image = matches!(part.source.content, Content::Image(_)) && !part.is_unseen;
        let without_image = is_image.then(|| part.element(self.tolerance));
        let tasks = task.map_or([0, 0], |task| [task, task + 1]);
        let traces_markup = part.traces_markup();
        self.art.items.push(Item::Ink(Ink { style, tasks, markup, traces_markup, without_image }));
    }

    /// The innermost clip of the part that was added last.
    pub(super) fn window(&mut self) -> Option<usize> {
        let clip_of = |layer: usize| Some((layer, self.tree.layers[layer].node.clip_path()?));
        let (layer, clip) = self.open.iter().rev().find_map(|open| clip_of(open.0))?;
        let place = self.windows.entry(layer).or_insert_with(|| {
            let fit = self.fit * self.tree.layers[layer].transform * affine(clip.transform());
            let tolerance = self.tolerance.max(1.0);
            let paths = Flattened::of(clip.root()).paths.into_iter();
            let data = paths.map(|it| path::data(it.node.data(), fit * it.transform, tolerance));
            self.art.windows.push(data.collect());
            self.art.windows.len() - 1
        });
        Some(*place)
    }

    pub(super) fn finish(mut self) -> Art {
        self.close_to(0);
        Art { definitions: self.definitions.all, ..self.art }
    }

    fn close_to(&mut self, depth: usize) {
        let groups = self.open.drain(depth..).map(|(_, groups)| groups).sum();
        self.art.items.extend(std::iter::repeat_n(Item::Close, groups));
    }

    fn number(&mut self, style: Style) -> usize {
        *self.styles.entry(style).or_insert_with_key(|style| {
            self.art.styles.push(style.clone());
            self.art.styles.len() - 1
        })
    }
}
