//! Finds the paper or cloth among the colors of the user's own file.

use brushplan_core::{Finding, Setting};

use super::{ColorOptions, Rgb, Shade, hex};
use crate::artwork::{Artwork, Brush, Medium, SortOptions};

const WHITE: Rgb = [u8::MAX; 3];
/// A scan or a trace leaves the paper in shades that lie within this CIEDE2000 distance.
const SAME_PAPER: f32 = 2.0;
/// A background within this distance of a skipped color is the paper that was meant.
pub(super) const MEANT_PAPER: f32 = 5.0;
/// From this lightness on, a color is near-white.
const PALE: f32 = 90.0;
/// The share of the canvas that a background covers at least.
const BACKGROUND_SHARE: f32 = 0.95;

impl ColorOptions {
    /// Whether `rgb` is the paper. Two dark or vivid colors that differ a little may be two pens,
    /// so only near-whites are alike unless colors are to be merged.
    pub fn is_paper(&self, rgb: Rgb) -> bool {
        if self.skipped.contains(&rgb) {
            return true;
        }
        self.papers.iter().any(|&paper| {
            let paper = Shade::of(paper);
            let tolerance = match self.merge_distance {
                _ if paper.lab.l >= PALE => SAME_PAPER,
                Some(distance) => distance.min(SAME_PAPER),
                None => 0.0,
            };
            paper.distance(Shade::of(rgb)) <= tolerance
        })
    }

    /// Skips every shade that the paper has in `artwork`, whose colors have not been changed yet.
    pub fn find_paper(&mut self, artwork: &Artwork) {
        if let Some(background) = background(artwork).filter(|&rgb| !self.is_paper(rgb)) {
            let distance = |&paper: &Rgb| Shade::of(paper).distance(Shade::of(background));
            if self.papers.iter().any(|paper| distance(paper) <= MEANT_PAPER) {
                self.papers.push(background);
            }
        }
        let shades = artwork.colors.iter().filter_map(|color| color.rgb);
        self.skipped = shades.filter(|&rgb| self.is_paper(rgb)).collect();
        self.skipped.extend(&self.papers);
    }
}

/// The color with which a drawing begins by filling its canvas, if it has others too.
pub(crate) fn background(artwork: &Artwork) -> Option<Rgb> {
    let (first, others) = artwork.tasks.split_first()?;
    let (path, [width, height]) = (&first.outline.path, artwork.canvas);
    let bounds = path.bounds();
    let share = |from: f32, to: f32, side: f32| (to.min(side) - from.max(0.0)).max(0.0) / side;
    let covered =
        share(bounds.left(), bounds.right(), width) * share(bounds.top(), bounds.bottom(), height);
    let is_background = artwork.medium == Medium::Drawing
        && matches!(first.outline.brush, Brush::Fill { .. })
        && path.points().len() <= 5
        && covered >= BACKGROUND_SHARE
        && others.iter().any(|task| task.color != first.color);
    artwork.colors[first.color as usize].rgb.filter(|_| is_background)
}

/// The hint to skip the `background` of a drawing that takes `pickups` with it.
pub(crate) fn hint_for_paper(
    background: Option<Rgb>,
    options: &SortOptions,
    pickups: usize,
) -> Option<Finding> {
    let rgb = background.filter(|_| options.colors.skipped.is_empty())?;
    let is_white = Shade::of(rgb).distance(Shade::of(WHITE)) <= SAME_PAPER;
    // A shell takes a word that starts with `#` for a comment.
    let color = if is_white { "white".to_owned() } else { hex(rgb)[1..].to_owned() };
    // A plotter should not draw it, however little that saves.
    let left = (!options.layers).then(|| pickups.saturating_sub(1));
    let effect = "takes the background for the paper or cloth";
    Some(Finding::hint(Setting::Skip.to(color), effect, left))
}
