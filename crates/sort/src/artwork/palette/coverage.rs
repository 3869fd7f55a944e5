//! Measures how much of each color shows.

use resvg::tiny_skia::{FillRule, Paint, Pixmap, Rect, Stroke, Transform};

use crate::artwork::{Artwork, Brush, Monitor};

/// The longer side of the picture that is counted, in pixels.
const SIDE: f32 = 512.0;
/// A task that reaches further than this many pixels is taken as its box, or left out if a stroke.
const FARTHEST: f32 = 16_000.0;
/// Hidden ink counts for this share of its box, since what covers it may be translucent or clipped.
const HIDDEN_SHARE: f32 = 1e-3;

/// For each color, the pixels in which it is on top, and a little more for each of its tasks.
pub(super) fn coverage(artwork: &Artwork, monitor: &Monitor) -> Vec<f32> {
    let scale = SIDE / artwork.canvas[0].max(artwork.canvas[1]).max(f32::EPSILON);
    let [width, height] = artwork.canvas.map(|side| (side * scale).ceil().clamp(1.0, SIDE));
    let mut pixmap = Pixmap::new(width as u32, height as u32).expect("the sides are in range");
    let page = Rect::from_xywh(0.0, 0.0, width, height).expect("the sides are in range");
    let transform = Transform::from_scale(scale, scale);
    let mut weights = vec![0.0; artwork.colors.len()];
    for task in artwork.tasks.iter().take_while(|_| !monitor.is_cancelled()) {
        let (path, bounds) = (&task.outline.path, task.outline.path.bounds().transform(transform));
        let shown = bounds.and_then(|bounds| bounds.intersect(&page));
        let area = shown.map_or(0.0, |shown| shown.width() * shown.height());
        weights[task.color as usize] += HIDDEN_SHARE * (1.0 + area);

        // Each pixel holds the number of its color.
        let [red, green, blue, _] = task.color.to_le_bytes();
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        let is_near = bounds.is_some_and(|it| {
            [it.left(), it.top(), it.right(), it.bottom()].iter().all(|edge| edge.abs() < FARTHEST)
        });
        match (task.outline.brush, shown) {
            (Brush::Fill { even_odd }, _) if is_near => {
                let rule = if even_odd { FillRule::EvenOdd } else { FillRule::Winding };
                pixmap.fill_path(path, &paint, rule, transform, None);
            }
            (Brush::Fill { .. }, Some(shown)) => {
                pixmap.fill_rect(shown, &paint, Transform::identity(), None);
            }
            (Brush::Stroke { width }, _) if is_near && width * scale < FARTHEST => {
                let stroke = Stroke { width, ..Stroke::default() };
                pixmap.stroke_path(path, &paint, &stroke, transform, None);
            }
            _ => {}
        }
    }
    for &[red, green, blue, alpha] in pixmap.data().as_chunks().0 {
        let color = u32::from_le_bytes([red, green, blue, 0]) as usize;
        if alpha == u8::MAX && color < weights.len() {
            weights[color] += 1.0;
        }
    }
    weights
}
