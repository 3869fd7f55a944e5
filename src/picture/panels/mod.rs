//! A board or a drawing, once for each pick-up.
//!
//! The shapes of each panel are defined once, and every panel shows them as done, now or to come.

mod board;
mod drawing;
mod stitches;

use std::ops::Range;

use brushplan_core::{Trade, counted};

use super::canvas::{Canvas, Style, WIDTH};
use super::figure::{Figure, SIDE, round};
use super::palette::INK;
use super::scene::{Pickup, Scene};
use drawing::Drawing;

const MOST_PANELS: usize = 72;
/// However intricate the figure, a summary has about this many panels.
const FEWEST_PANELS: usize = 12;
/// Panels times the figure's weight, which is what a viewer has to draw.
const MOST_WEIGHT: usize = 120_000;
/// A figure has fewer panels still, if the fewest would take more than this.
const UTMOST_WEIGHT: usize = 600_000;
/// How much paper shows through what is done.
const VEIL: f64 = 0.72;
const MOST_IN_LEGEND: usize = 40;
const GAP: f64 = 20.0;
const CAPTION: f64 = 26.0;
const TEXT: Style = Style { size: 13.0, ink: INK, room: 140.0 };
pub(super) const TOO_INTRICATE: &str =
    "Summary: this is too intricate for a .png picture. An .svg or .html picture shows it.";

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, figure: &Figure) {
    let weight = figure.weight();
    if canvas.is_for_png && weight > UTMOST_WEIGHT {
        return canvas.note(TOO_INTRICATE);
    }
    let fewest = (UTMOST_WEIGHT / weight).clamp(1, FEWEST_PANELS);
    let most_panels = (MOST_WEIGHT / weight).clamp(fewest, MOST_PANELS);
    let per_panel = scene.pickups.len().div_ceil(most_panels);
    let count = scene.pickups.len().div_ceil(per_panel);
    let across = match figure.shapes.len() {
        _ if figure.is_drawing() && figure.width > 2.5 * figure.height => 2,
        ..=24 if !figure.is_drawing() => 5,
        ..=60 => 4,
        1500.. if count <= 30 => 2,
        _ => 3,
    };
    let side = (WIDTH + GAP) / across as f64 - GAP;
    // An upright drawing grows into the width of its panel.
    let across_figure = if figure.is_drawing() { figure.width.max(0.7 * SIDE) } else { SIDE };
    let panels = Panels { scene, figure, per_panel, scale: side / across_figure };

    if scene.number == 1 {
        let done = match scene.trade {
            Trade::Embroidery => "Sewn",
            Trade::Plotting => "Drawn",
            _ => "Painted",
        };
        let to_come = if figure.is_drawing() { "gray" } else { "outlined" };
        canvas.note(&format!("{done} now: full color. Done: pale. To come: {to_come}."));
    }
    if per_panel > 1 {
        let step = scene.trade.step();
        canvas.note(&format!("Summary: each panel shows up to {per_panel} {step}s. An .html picture steps through them all."));
        legend(canvas, scene);
    }
    writeln!(canvas, "<defs>");
    let drawing = figure.art.as_ref().map(|art| Drawing::define(canvas, &panels, art));
    let define = if figure.is_drawing() { stitches::define } else { board::define };
    if drawing.is_none() {
        (0..count).for_each(|panel| define(canvas, &panels, panel));
    }
    writeln!(canvas, "</defs>");

    let row_height = (CAPTION + figure.height * panels.scale + 8.0).ceil();
    // A drawing ends with a panel of the finished work.
    let shown = count + usize::from(figure.is_drawing());
    for panel in 0..shown {
        let x = (panel % across) as f64 * (side + GAP);
        let y = canvas.y + (panel / across) as f64 * row_height;
        panels.caption(canvas, panel, [x, y + CAPTION - 7.0], side);
        write!(canvas, r#"<g transform="translate({} {})">"#, round(x), round(y + CAPTION));
        let show = if figure.is_drawing() { stitches::show } else { board::show };
        match &drawing {
            Some(drawing) => drawing.show(canvas, panel),
            None => {
                show(canvas, &panels, [0..panel, panel..count.min(panel + 1), panel + 1..count])
            }
        }
        writeln!(canvas, "</g>");
        canvas.reach(x + figure.width * panels.scale);
    }
    canvas.y += shown.div_ceil(across) as f64 * row_height;
}

fn legend(canvas: &mut Canvas, scene: &Scene) {
    let mut x = 0.0;
    for color in scene.colors.iter().take(MOST_IN_LEGEND) {
        if x + TEXT.room > WIDTH {
            (x, canvas.y) = (0.0, canvas.y + 20.0);
        }
        x = canvas.swatch([x, canvas.y + 14.0], color.fill);
        x = canvas.text([x, canvas.y + 14.0], &color.label, TEXT) + 14.0;
    }
    canvas.y += 22.0;
    if let more @ 1.. = scene.colors.len().saturating_sub(MOST_IN_LEGEND) {
        canvas.note(&format!("and {}", counted(more, "other color")));
    }
}

struct Panels<'a> {
    scene: &'a Scene,
    figure: &'a Figure,
    /// The pick-ups in each panel but the last.
    per_panel: usize,
    /// Pixels for each unit of the figure.
    scale: f64,
}

impl<'a> Panels<'a> {
    fn steps(&self, panel: usize) -> Range<usize> {
        panel * self.per_panel..self.scene.pickups.len().min((panel + 1) * self.per_panel)
    }

    fn pickups(&self, panel: usize) -> &'a [Pickup] {
        &self.scene.pickups[self.steps(panel)]
    }

    fn caption(&self, canvas: &mut Canvas, panel: usize, [left, y]: [f64; 2], room: f64) {
        let Range { start, end } = self.steps(panel);
        if start >= end {
            canvas.text([left, y], "Finished", TEXT);
        } else if end - start > 1 {
            let steps = format!("{}s {} to {end}", self.scene.words.pickup, start + 1);
            canvas.text([left, y], &steps, Style { room, ..TEXT });
        } else {
            let color = &self.scene.colors[self.scene.pickups[start].color];
            let x = canvas.text([left, y], &format!("{end}."), TEXT);
            let x = canvas.swatch([x + 5.0, y], color.fill);
            canvas.text([x, y], &color.label, Style { room: left + room - x, ..TEXT });
        }
    }

    fn id(&self, group: char, panel: usize) -> String {
        format!("{group}{}-{panel}", self.scene.number)
    }

    fn uses(&self, group: char, panels: Range<usize>) -> String {
        panels.map(|panel| format!(r##"<use xlink:href="#{}"/>"##, self.id(group, panel))).collect()
    }

    /// The unit of line widths: a pixel, or less among many shapes.
    fn pixel(&self) -> f64 {
        (20.0 / (self.figure.shapes.len() as f64).sqrt()).clamp(0.25, 1.0) / self.scale
    }
}
