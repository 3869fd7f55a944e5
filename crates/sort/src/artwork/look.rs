//! What a screen shows of a sorted drawing, in the renderer's terms.

use std::sync::Arc;

use brushplan_core::TaskId;
use resvg::usvg::Tree;

/// All the ink of the written file, whether or not a machine paints it.
#[derive(Clone, Debug)]
pub struct Look {
    /// The drawing in its old order.
    pub tree: Arc<Tree>,
    /// In the order of the written file.
    pub parts: Vec<LookPart>,
    /// The ids of the tree's gradients that stand in for what could not be read.
    pub stand_in_paints: [&'static str; 2],
    /// Whether the tree lacks some of what a filter, a clip, a mask or a pattern does.
    pub has_rough_effects: bool,
    /// What rendering it takes, in canvases filled with one color.
    pub work: f64,
}

/// The fill or the stroke of one path.
#[derive(Clone, Debug)]
pub struct LookPart {
    /// How many paths come before it when the tree's groups are walked depth first.
    pub path: usize,
    pub is_stroke: bool,
    /// Whether it is a stroke whose width no transform changes.
    pub is_fixed: bool,
    pub task: Option<TaskId>,
    pub content: Content,
}

/// What a path stands for. Markup is in the path's own coordinates, is written by this crate from
/// a list of harmless attributes, and links to nothing.
#[derive(Clone, Debug)]
pub enum Content {
    Shape,
    /// It inherits the path's paint.
    Text(Box<str>),
    Image(Box<str>),
    /// The path is a box round a text or an image that cannot be shown.
    Box,
}
