//! Renders two drawings and finds where they differ by more than a seam.
//!
//! Swapping two shapes that touch changes the pixels on their seam, by up to a quarter of the
//! range and never in a patch. The limits here are a little tighter than a change needs to show,
//! since other renderers smooth edges differently.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use super::ink::Bounds;

/// The longer side of the pictures, in pixels.
const SIDE: f32 = 1536.0;
/// A change is one pixel that differs by more than this in some channel,
const LONE_DIFFERENCE: u8 = 104;
/// or three by three that all differ by more than this.
const PATCH_DIFFERENCE: u8 = 2;

pub(super) struct Rendering {
    pixmap: Pixmap,
    scale: f32,
}

/// The size of a pixel on the canvas.
pub(super) fn pixel(tree: &Tree) -> f32 {
    tree.size().width().max(tree.size().height()) / SIDE
}

impl Rendering {
    pub fn of(tree: &Tree) -> Self {
        let scale = pixel(tree).recip();
        let [width, height] = [tree.size().width(), tree.size().height()]
            .map(|side| ((side * scale).round() as u32).clamp(1, SIDE as u32));
        let mut pixmap = Pixmap::new(width, height).expect("the sides are in range");
        // Gray shows both black and white ink.
        pixmap.fill(Color::from_rgba8(128, 128, 128, 255));
        resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Self { pixmap, scale }
    }

    /// A box on the canvas round each change.
    pub fn changes(&self, other: &Self) -> Vec<Bounds> {
        let width = self.pixmap.width() as usize;
        if (self.pixmap.width(), self.pixmap.height())
            != (other.pixmap.width(), other.pixmap.height())
        {
            return vec![Bounds { min: [f32::MIN; 2], max: [f32::MAX; 2] }];
        }
        let rows = self.pixmap.data().chunks(4 * width).zip(other.pixmap.data().chunks(4 * width));
        // For each column, how many rows running have three differing pixels that end in it.
        let (mut heights, mut changes) = (vec![0u16; width], Vec::new());
        for (y, (ours, theirs)) in rows.enumerate() {
            if ours == theirs {
                heights.fill(0);
                continue;
            }
            let mut run = 0;
            for (x, (ours, theirs)) in
                ours.as_chunks::<4>().0.iter().zip(theirs.as_chunks::<4>().0).enumerate()
            {
                let difference = (0..3)
                    .map(|channel| ours[channel].abs_diff(theirs[channel]))
                    .max()
                    .unwrap_or(0);
                run = if difference > PATCH_DIFFERENCE { run + 1 } else { 0 };
                heights[x] = if run >= 3 { heights[x] + 1 } else { 0 };
                if heights[x] >= 3 || difference > LONE_DIFFERENCE {
                    let middle = [x, y].map(|at| {
                        (at as f32 + if heights[x] >= 3 { -0.5 } else { 0.5 }) / self.scale
                    });
                    changes.push(Bounds::at(middle).grown(2.0 / self.scale));
                }
            }
        }
        changes
    }
}
