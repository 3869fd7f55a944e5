//! A rendered drawing, and where two differ by more than a seam.
//!
//! Swapping two shapes that touch changes the pixels on their seam, by up to a quarter of the
//! range and never in a patch. The limits here are a little tighter than a change needs to show,
//! since other renderers smooth edges differently.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Group, Node, Tree};

use super::fine::FineParts;
use super::rasterizer::Rasterizer;
use crate::artwork::{DrawingError, Monitor, Stage};
use crate::svg::request::Result;

/// A change is one pixel that differs by more than this in some channel,
const LONE_DIFFERENCE: u8 = 104;
/// or a square of pixels that all differ by more than this,
const PATCH_DIFFERENCE: u8 = 2;
/// and whose side is this much longer than an overlap that is ignored.
const PATCH_SIDE: usize = 3;

/// How a drawing is rendered.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// Pixels to a unit of the canvas.
    pub scale: f32,
    /// Neither side may be 0.
    pub size: [u32; 2],
    /// Overlaps that are thinner than this many pixels may change.
    pub ignored_width: f32,
}

pub(super) struct Rendering {
    pixmap: Pixmap,
    fine: FineParts,
    view: View,
}

impl Rendering {
    /// Reports its progress if it `is_watched`.
    pub fn of(tree: &Tree, view: View, monitor: &Monitor, is_watched: bool) -> Result<Self> {
        let mut pixmap = Pixmap::new(view.size[0], view.size[1]).expect("the sides are in range");
        // Gray shows both black and white ink.
        pixmap.fill(Color::from_rgba8(128, 128, 128, 255));
        let (all, mut done, mut is_cut_short) = (count_nodes(tree.root()), 0, false);
        let mut proceed = || {
            done += 1;
            if is_watched {
                monitor.report(Stage::Comparing, done as f32 / all as f32);
            }
            is_cut_short |= monitor.is_overdue();
            !is_cut_short
        };
        let mut fine = FineParts::thinner_than(view.ignored_width);
        let transform = Transform::from_scale(view.scale, view.scale);
        let mut rasterizer = Rasterizer { proceed: &mut proceed, fine: &mut fine };
        rasterizer.children(tree.root(), transform, &mut pixmap);
        fine.sort();
        if is_cut_short { Err(DrawingError::Cancelled) } else { Ok(Self { pixmap, fine, view }) }
    }

    /// The pixel in the middle of each change from `other`, which has the same view.
    pub fn changes(&self, other: &Self) -> Vec<[usize; 2]> {
        let mut changes = self.fine.missing_from(&other.fine);
        changes.extend(other.fine.missing_from(&self.fine));
        let side = (self.view.ignored_width.ceil() as usize).saturating_add(PATCH_SIDE);
        // For each column, how many rows running have `side` differing pixels that end in it.
        let mut heights = vec![0; self.pixmap.width() as usize];
        for (y, (ours, theirs)) in self.rows().zip(other.rows()).enumerate() {
            if ours == theirs {
                heights.fill(0);
                continue;
            }
            let mut run = 0;
            for (x, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                let [red, green, blue] = [0, 1, 2].map(|at| ours[at].abs_diff(theirs[at]));
                let difference = red.max(green).max(blue);
                run = if difference > PATCH_DIFFERENCE { run + 1 } else { 0 };
                heights[x] = if run >= side { heights[x] + 1 } else { 0 };
                if heights[x] >= side {
                    changes.push([x - side / 2, y - side / 2]);
                } else if difference > LONE_DIFFERENCE && !self.fine.is_on() {
                    changes.push([x, y]);
                }
            }
        }
        changes
    }

    fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixmap.data().as_chunks().0.chunks(self.pixmap.width() as usize)
    }
}

/// The nodes that a [`Rasterizer`] visits, unless it paints layers itself.
fn count_nodes(group: &Group) -> usize {
    let count = |node: &Node| match node {
        Node::Group(group) if !group.should_isolate() => 1 + count_nodes(group),
        _ => 1,
    };
    group.children().iter().map(count).sum()
}
