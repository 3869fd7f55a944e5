//! Compares the picture of a sorted drawing with the original's.

mod cost;
mod fine;
mod part;
mod rasterizer;
mod rendering;

use std::cell::OnceCell;

use resvg::usvg::Tree;

use cost::Cost;
use rendering::{Rendering, View};

use super::plain;
use super::request::{Request, Result};
use super::source::Limit;
use crate::artwork::ink::Bounds;
use crate::artwork::stack;

/// The longer side of the pictures, in pixels, unless they would take more than the next two.
const SIDE: f64 = 1536.0;
const MOST_PIXELS_PAINTED: f64 = 8e9;
const MOST_PIXELS_HELD: f64 = 1e8;
/// Shapes that are this many pixels apart share none.
const APART: f32 = 2.0;
/// What a layer that is held and a dash count for, in canvases that are painted.
const LAYER_HELD: f64 = 100.0;
const DASH: f64 = 0.005;

pub(super) struct Comparer<'t> {
    /// What one rendering takes, in canvases filled with one color.
    pub work: f64,
    tree: &'t Tree,
    view: View,
    request: Request<'t>,
    original: OnceCell<Result<Rendering>>,
}

impl<'t> Comparer<'t> {
    /// Renders nothing yet, but refuses a drawing that would take too much even at a small size.
    pub fn new(tree: &'t Tree, request: Request<'t>) -> Result<Self> {
        let Cost { painting, layers, dashes } = Cost::of(tree);
        Limit::PAINTING.check(painting as usize)?;
        Limit::LAYERS.check(layers as usize)?;
        Limit::DASHES.check(dashes as usize)?;
        let pixels = (MOST_PIXELS_PAINTED / painting).min(MOST_PIXELS_HELD / layers);
        let canvas = [tree.size().width(), tree.size().height()];
        let scale = pixels.sqrt().min(SIDE) as f32 / canvas[0].max(canvas[1]);
        let size = canvas.map(|side| ((side * scale).round() as u32).clamp(1, SIDE as u32));
        let view = View { scale, size, ignored_width: request.options.ignored_overlap * scale };
        let work = painting + LAYER_HELD * layers + DASH * dashes;
        Ok(Self { work, tree, view, request, original: OnceCell::new() })
    }

    /// The distance on the canvas beyond which two shapes share no pixel.
    pub fn reach(&self) -> f32 {
        APART / self.view.scale
    }

    /// A box on the canvas round each place where the picture of `text` differs.
    pub fn changes(&self, text: &str) -> Result<Vec<Bounds>> {
        let Self { tree, view, request: Request { options, monitor, .. }, .. } = *self;
        let render = |tree: &Tree, is_watched| Rendering::of(tree, view, monitor, is_watched);
        let render_text = || render(&plain::tree_of(text, options.layers)?, true);
        let sorted = if self.original.get().is_none() && monitor.threads() > 1 {
            let (original, sorted) = stack::beside(|| render(tree, false), render_text);
            self.original.get_or_init(|| original);
            sorted
        } else {
            render_text()
        };
        let original = self.original.get_or_init(|| render(tree, true));
        let changes = sorted?.changes(original.as_ref().map_err(Clone::clone)?);
        let on_canvas =
            |pixel: [usize; 2]| Bounds::at(pixel.map(|at| (at as f32 + 0.5) / view.scale));
        Ok(changes.into_iter().map(|pixel| on_canvas(pixel).grown(self.reach())).collect())
    }
}
