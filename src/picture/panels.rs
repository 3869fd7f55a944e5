//! A board or a drawing, once for each pick-up.
//!
//! The shapes of each panel are defined once, and every panel shows them as done, now or to come.
//! They carry their paint as `color`, so that each use can choose whether to fill with it.

use std::ops::Range;

use super::canvas::{Canvas, Style, WIDTH, escape};
use super::figure::{Figure, SIDE, Shape, round};
use super::palette::{FAINT_INK, INK, PAPER};
use super::scene::{Pickup, Scene};
use crate::wording::counted;

const MOST_PANELS: usize = 72;
/// Panels times shapes, which is what a viewer has to draw.
const MOST_SHAPES_SHOWN: usize = 300_000;
const MOST_IN_LEGEND: usize = 40;
const GAP: f64 = 20.0;
const CAPTION: f64 = 26.0;
const TEXT: Style = Style { size: 13.0, ink: INK, room: 140.0 };

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, figure: &Figure) {
    let most_panels = (MOST_SHAPES_SHOWN / figure.shapes.len()).min(MOST_PANELS);
    let per_panel = scene.pickups.len().div_ceil(most_panels);
    let count = scene.pickups.len().div_ceil(per_panel);
    let across = match figure.shapes.len() {
        ..=24 => 5,
        25..=60 => 4,
        1500.. if count <= 30 => 2,
        _ => 3,
    };
    let side = (WIDTH + GAP) / across as f64 - GAP;
    let panels = Panels { scene, figure, count, scale: side / SIDE };

    if scene.number == 1 {
        canvas.note("Painted now: full color. Done: pale. To come: outlined.");
    }
    if per_panel > 1 {
        canvas.note(&format!("Summary: each panel shows up to {per_panel} pick-ups. An .html picture steps through them all."));
        legend(canvas, scene);
    }
    writeln!(canvas, "<defs>");
    for (panel, pickups) in scene.pickups.chunks(per_panel).enumerate() {
        panels.define(canvas, panel, pickups);
    }
    writeln!(canvas, "</defs>");

    let row_height = (CAPTION + figure.height * panels.scale + 8.0).ceil();
    for panel in 0..count {
        let (x, y) = (
            (panel % across) as f64 * (side + GAP),
            canvas.y + (panel / across) as f64 * row_height,
        );
        let pickups = panel * per_panel..scene.pickups.len().min((panel + 1) * per_panel);
        caption(canvas, scene, pickups, [x, y + CAPTION - 7.0], side);
        panels.show(canvas, panel, [x, y + CAPTION]);
        canvas.reach(x + figure.width * panels.scale);
    }
    canvas.y += count.div_ceil(across) as f64 * row_height;
}

fn caption(
    canvas: &mut Canvas,
    scene: &Scene,
    pickups: Range<usize>,
    [left, y]: [f64; 2],
    room: f64,
) {
    if pickups.len() > 1 {
        canvas.text(
            [left, y],
            &format!("Pick-ups {} to {}", pickups.start + 1, pickups.end),
            Style { room, ..TEXT },
        );
        return;
    }
    let color = &scene.colors[scene.pickups[pickups.start].color];
    let x = canvas.text([left, y], &format!("{}.", pickups.end), TEXT);
    let x = canvas.swatch([x + 5.0, y], color.fill);
    canvas.text([x, y], &color.label, Style { room: left + room - x, ..TEXT });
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
    count: usize,
    /// Pixels for each unit of the figure.
    scale: f64,
}

impl Panels<'_> {
    fn define(&self, canvas: &mut Canvas, panel: usize, pickups: &[Pickup]) {
        let number = self.scene.number;
        write!(canvas, r#"<g id="s{number}-{panel}">"#);
        for pickup in pickups {
            let (shapes, fill) =
                (&self.figure.shapes[pickup.tasks.clone()], self.scene.colors[pickup.color].fill);
            // Rectangles never overlap, so they can share a path.
            for path in shapes.chunk_by(|a, b| a.outline.is_none() && b.outline.is_none()) {
                write!(
                    canvas,
                    r#"<path color="{fill}" d="{}"/>"#,
                    path.iter().map(path_data).collect::<String>()
                );
            }
        }
        write!(canvas, r#"</g><g id="t{number}-{panel}">"#);
        for pickup in pickups {
            pickup.tasks.clone().for_each(|task| self.label(canvas, task, pickup));
        }
        writeln!(canvas, "</g>");
    }

    /// A rectangle's number and color, as far as they fit.
    fn label(&self, canvas: &mut Canvas, task: usize, pickup: &Pickup) {
        let Shape { bounds, outline: None } = &self.figure.shapes[task] else { return };
        let [left, top, width, height] = bounds.map(|length| length * self.scale);
        let (name, color) = (&self.scene.tasks[task], &self.scene.colors[pickup.color]);
        let fits = |text: &str, size: f64, tall: f64| {
            canvas.font.width(text, size) + 3.0 <= width && tall <= height
        };
        let lines = if fits(name, 12.0, 27.0) && fits(&color.label, 9.0, 0.0) {
            vec![(name, 12.0, -1.0), (&color.label, 9.0, 10.0)]
        } else {
            let size = [12.0, 9.0].into_iter().find(|&size| fits(name, size, size + 1.0));
            size.map(|size| (name, size, 0.36 * size)).into_iter().collect()
        };
        for (text, size, drop) in lines {
            let (x, y, ink) =
                (round(left + width / 2.0), round(top + height / 2.0 + drop), color.ink);
            write!(
                canvas,
                r#"<text x="{x}" y="{y}" font-size="{size}" color="{ink}">{}</text>"#,
                escape(text)
            );
        }
    }

    fn show(&self, canvas: &mut Canvas, panel: usize, [x, y]: [f64; 2]) {
        let uses = |kind: char, panels: Range<usize>| -> String {
            panels
                .map(|other| {
                    format!(r##"<use xlink:href="#{kind}{}-{other}"/>"##, self.scene.number)
                })
                .collect()
        };
        let (done, now, to_come) = (0..panel, panel..panel + 1, panel + 1..self.count);
        let (Figure { width, height, shapes, .. }, scale) = (self.figure, self.scale);
        let pixel = (20.0 / (shapes.len() as f64).sqrt()).clamp(0.25, 1.0) / scale;
        let (thin, thick, x, y) = (round(0.8 * pixel), round(1.6 * pixel), round(x), round(y));
        let [shapes_done, shapes_now, shapes_to_come] =
            [&done, &now, &to_come].map(|part| uses('s', part.clone()));
        let border =
            format!(r#"<g fill="none" stroke="{INK}" stroke-width="{thick}">{shapes_now}</g>"#);
        let paint = format!(r#"<g fill="currentColor">{shapes_now}</g>"#);
        // A border on top would hide the color of a drawing's thin lines.
        let is_drawing = shapes[0].outline.is_some();
        let (shapes_now, seam) =
            if is_drawing { (border + &paint, 0.0) } else { (paint + &border, thin) };
        writeln!(
            canvas,
            r##"<g transform="translate({x} {y})" text-anchor="middle"><g transform="scale({scale:.4})" stroke-linejoin="round">
<g fill="currentColor" stroke="{INK}" stroke-width="{seam}">{shapes_done}</g>
<rect x="-{thin}" y="-{thin}" width="{}" height="{}" fill="{PAPER}" fill-opacity=".72"/>
<g fill="none" stroke="#9aa3ad" stroke-width="{thin}">{shapes_to_come}</g>
{shapes_now}</g>"##,
            round(width + 2.0 * thin),
            round(height + 2.0 * thin),
        );
        if !is_drawing {
            let (others, now) = (uses('t', done) + &uses('t', to_come), uses('t', now));
            write!(canvas, r#"<g fill="{FAINT_INK}">{others}</g><g fill="currentColor">{now}</g>"#);
        }
        writeln!(canvas, "</g>");
    }
}

fn path_data(shape: &Shape) -> String {
    let [x, y, width, height] = shape.bounds;
    shape.outline.clone().unwrap_or_else(|| format!("M{x} {y}h{width}v{height}h-{width}z"))
}
