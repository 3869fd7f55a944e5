//! What the caller may choose about colors.

use std::sync::Arc;

use super::{Palette, Rgb, hex};
use crate::artwork::SortOptions;

#[derive(Clone, Debug, Default)]
pub(crate) struct ColorOptions {
    pub(super) merge_distance: Option<f32>,
    pub(super) most_colors: Option<usize>,
    pub(super) palette: Option<Arc<Palette>>,
    /// The paper or the cloth, as the user named it and as the background has it.
    pub papers: Vec<Rgb>,
    /// Each shade that the paper has in the file, once [`Self::find_paper`] has looked.
    pub skipped: Vec<Rgb>,
    /// The colors that the machine has loaded or has a cost for. Others rather become these.
    pub on_machine: Vec<Rgb>,
}

impl ColorOptions {
    pub fn may_recolor(&self) -> bool {
        self.merge_distance.is_some() || self.most_colors.is_some() || self.palette.is_some()
    }

    pub fn without_recoloring(&self) -> Self {
        Self { merge_distance: None, most_colors: None, palette: None, ..self.clone() }
    }

    /// The name of a flat color: the palette's, or else its hex code.
    pub fn name_of(&self, rgb: Rgb) -> String {
        self.name_in_palette(rgb).map_or_else(|| hex(rgb), str::to_owned)
    }

    pub fn name_in_palette(&self, rgb: Rgb) -> Option<&str> {
        self.palette.as_ref()?.name_of(rgb)
    }
}

impl SortOptions {
    /// Merges the colors into as few as it can, with none moving further than this CIEDE2000
    /// distance. About 1 can just be seen. A negative distance merges nothing.
    #[must_use]
    pub fn merge_colors(mut self, distance: f64) -> Self {
        self.colors.merge_distance = (distance >= 0.0).then_some(distance.min(1000.0) as f32);
        self
    }

    /// Reduces the colors to this many, weighted by how much of each shows. 0 means no limit.
    #[must_use]
    pub fn colors(mut self, count: usize) -> Self {
        self.colors.most_colors = (count > 0).then_some(count);
        self
    }

    /// Makes each color the nearest one of `palette`, and gives it that one's name.
    #[must_use]
    pub fn palette(mut self, palette: Palette) -> Self {
        self.colors.palette = Some(Arc::new(palette));
        self
    }

    /// Takes this red, green and blue as the paper or cloth, which needs no pick-up. White stands
    /// for the near-whites too. With [`layers`](Self::layers), its shapes are hidden unless they
    /// cover others. Call it once for each color.
    #[must_use]
    pub fn skip(mut self, rgb: [u8; 3]) -> Self {
        self.colors.papers.push(rgb);
        self.colors.skipped.push(rgb);
        self
    }
}
