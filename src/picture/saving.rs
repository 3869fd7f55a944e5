//! The file's own order of colors above the plan's, as two rows of tiles.

use super::canvas::{Canvas, Style, WIDTH};
use super::figure::round;
use super::palette::{INK, LINE};
use super::scene::Scene;

const TILE: f64 = 40.0;
const HEIGHT: f64 = 22.0;
const LABEL: Style = Style { size: 14.0, ink: INK, room: 70.0 };

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let Some(before) = &scene.before else { return };
    let after: Vec<_> = scene.pickups.iter().map(|pickup| pickup.color).collect();
    let pitch = ((WIDTH - LABEL.room) / before.len() as f64).min(TILE);
    let (width, corner) = (round(0.9 * pitch), round(0.1 * pitch));
    for (title, colors) in [("Before", before), ("After", &after)] {
        let y = canvas.y + 6.0;
        canvas.text([0.0, y + 16.0], title, LABEL);
        for (place, &color) in colors.iter().enumerate() {
            let (x, fill) = (round(LABEL.room + place as f64 * pitch), scene.colors[color].fill);
            let border = if fill.is_pale() { LINE } else { fill };
            let look =
                format!(r#"rx="{corner}" fill="{fill}" stroke="{border}" stroke-width=".5""#);
            canvas.rectangle([x, y, width, HEIGHT], &look);
            canvas.reach(x + width);
        }
        canvas.y = y + HEIGHT;
    }
    canvas.y += 14.0;
}
