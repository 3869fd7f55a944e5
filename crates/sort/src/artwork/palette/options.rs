//! What the caller may choose about colors.

use std::sync::Arc;

use super::{Palette, Rgb, hex};

#[derive(Clone, Debug, Default)]
pub(crate) struct ColorOptions {
    pub merge_distance: Option<f32>,
    pub most_colors: Option<usize>,
    pub palette: Option<Arc<Palette>>,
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
