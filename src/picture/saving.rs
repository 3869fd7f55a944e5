//! The file's own order of colors above the plan's, as two rows of tiles.

use brushplan_core::ColorId;

use super::canvas::{Canvas, Style, WIDTH};
use super::figure::round;
use super::palette::{INK, LINE};
use super::scene::Scene;
use crate::report::Answer;

/// With more tiles than this, each would be thinner than a line.
const MOST_TILES: usize = 300;
const TILE: f64 = 40.0;
const HEIGHT: f64 = 22.0;
const LABEL: Style = Style { size: 14.0, ink: INK, room: 100.0 };

/// The color of each pick-up of the file's own order, if the plan saves some.
///
/// It is told from the order of the tasks, and only if that gives the count that was reported.
pub(super) fn own_order(answer: &Answer<'_>) -> Option<Vec<ColorId>> {
    let before =
        answer.before.map(|own| own.pickups).filter(|&before| before > answer.plan.len())?;
    if before > MOST_TILES {
        return None;
    }
    let mut colors: Vec<_> = answer.problem.tasks().map(|t| answer.problem.color_of(t)).collect();
    // In a stitch file every block is a pick-up, whatever the thread before it.
    if colors.len() > before {
        colors.dedup();
    }
    (colors.len() == before).then_some(colors)
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let Some(before) = &scene.before else { return };
    let after: Vec<_> = scene.pickups.iter().map(|pickup| pickup.color).collect();
    let pitch = ((WIDTH - LABEL.room) / before.len() as f64).min(TILE);
    let (width, corner) = (round(0.9 * pitch), round(0.1 * pitch));
    for (title, colors) in [("Before", before), ("After", &after)] {
        let y = canvas.y + 6.0;
        canvas.text([0.0, y + 16.0], &format!("{title}: {}", colors.len()), LABEL);
        for (place, &color) in colors.iter().enumerate() {
            let (x, fill) = (round(LABEL.room + place as f64 * pitch), scene.colors[color].fill);
            let border = if fill.is_pale() { LINE } else { fill };
            writeln!(
                canvas,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" rx="{corner}" fill="{fill}" stroke="{border}" stroke-width=".5"/>"#
            );
            canvas.reach(x + width);
        }
        canvas.y = y + HEIGHT;
    }
    canvas.y += 14.0;
}
