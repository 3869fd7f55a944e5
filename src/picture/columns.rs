//! A task graph as a column of tasks for each pick-up.
//!
//! Columns wrap into bands. An arrow shows each rule within a band, and each task also names what
//! it waits for, since arrows across bands could not be followed.

use std::ops::Range;

use brushplan_core::counted;

use super::canvas::{Canvas, Style, WIDTH};
use super::figure::round;
use super::palette::{FAINT_INK, INK, LINE};
use super::scene::{Color, Pickup, Scene};

/// With more tasks or pick-ups than this, the first columns are followed by a list.
const MOST_TASKS: usize = 400;
const MOST_PICKUPS: usize = 120;
const SUMMARY_COLUMNS: usize = 12;
const SUMMARY_ROWS: usize = 8;
const MOST_LISTED: usize = 1200;
/// More arrows in a band would hide each other.
const MOST_ARROWS: usize = 150;

/// Columns that are no wider than this together are not wrapped.
const ONE_BAND: f64 = 1500.0;
const GAP: f64 = 38.0;
const HEAD: f64 = 34.0;
const BOX: f64 = 38.0;
const ROW: f64 = 54.0;
/// Where arrows run within a lane, side by side.
const LINES: [f64; 5] = [5.5, 10.5, 3.0, 13.0, 8.0];

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene) {
    let is_summary = scene.tasks.len() > MOST_TASKS || scene.count > MOST_PICKUPS;
    let (count, rows) =
        if is_summary { (SUMMARY_COLUMNS, SUMMARY_ROWS) } else { (MOST_PICKUPS, MOST_TASKS) };
    let count = count.min(scene.pickups.len());
    let noun = scene.words.task;
    if is_summary {
        canvas.note(&format!(
            "Summary: up to {rows} {noun}s from each of the first {}, then all as a list. An .html picture shows more.",
            counted(count, scene.trade.step())
        ));
    }
    if !scene.rules.is_empty() {
        let mut note = format!("An arrow leads to a {noun} that waits.");
        if scene.rules.iter().any(|&[_, _, strict]| strict == 1) {
            note += " A dashed arrow or a * marks a wait for a later column.";
        }
        canvas.note(&note);
    }
    let pitch = column_width(canvas, scene) + GAP;
    let across = if count as f64 * pitch <= ONE_BAND {
        count.max(1)
    } else {
        ((WIDTH + GAP) / pitch).round() as usize
    };
    for first in (0..count).step_by(across) {
        canvas.y += 14.0;
        Band { scene, pickups: first..count.min(first + across), rows, pitch, top: canvas.y }
            .draw(canvas);
    }
    if is_summary {
        list(canvas, scene);
    }
}

/// Room for the longest name, within reason.
fn column_width(canvas: &Canvas, scene: &Scene) -> f64 {
    let tasks = scene.tasks.iter().map(|name| canvas.font.width(name, 11.0) + 62.0);
    let colors = scene.colors.iter().map(|color| canvas.font.width(&color.label, 13.0) + 46.0);
    tasks.chain(colors).fold(120.0, f64::max).min(300.0).ceil()
}

struct Band<'a> {
    scene: &'a Scene,
    pickups: Range<usize>,
    rows: usize,
    pitch: f64,
    top: f64,
}

impl Band<'_> {
    fn shown(&self, pickup: &Pickup) -> Range<usize> {
        pickup.tasks.start..pickup.tasks.end.min(pickup.tasks.start + self.rows)
    }

    /// The top left corner of a task's box, if it is in this band.
    fn place(&self, task: usize) -> Option<[f64; 2]> {
        let pickups = &self.scene.pickups[self.pickups.clone()];
        let column = pickups.iter().position(|pickup| self.shown(pickup).contains(&task))?;
        let row = task - pickups[column].tasks.start;
        Some([round(column as f64 * self.pitch), self.top + HEAD + 8.0 + row as f64 * ROW])
    }

    fn draw(&self, canvas: &mut Canvas) {
        let ends =
            |rule: &[usize; 3]| Some(([self.place(rule[0])?, self.place(rule[1])?], rule[2]));
        let arrows: Vec<_> = self.scene.rules.iter().filter_map(ends).collect();
        let count = arrows.len();
        if count <= MOST_ARROWS {
            let mut lanes = Vec::new();
            for (ends, strict) in arrows {
                let [path, head] = self.arrow(ends, &mut lanes);
                let dashes = if strict == 1 { r#" stroke-dasharray="4 3""# } else { "" };
                write!(canvas, r#"<path d="{path}" fill="none" stroke="{FAINT_INK}"{dashes}/>"#);
                writeln!(canvas, r#"<path d="{head}" fill="{FAINT_INK}"/>"#);
            }
        }
        self.pickups.clone().for_each(|step| self.column(canvas, step));
        if count > MOST_ARROWS {
            canvas
                .note(&format!("Summary: the {count} arrows between these columns are left out."));
        }
    }

    fn column(&self, canvas: &mut Canvas, step: usize) {
        let pickup = &self.scene.pickups[step];
        let Color { label, fill, ink, .. } = &self.scene.colors[pickup.color];
        let x = round((step - self.pickups.start) as f64 * self.pitch);
        let (top, width) = (self.top, round(self.pitch - GAP));
        let text = Style { size: 12.0, ink: INK, room: width - 18.0 };
        let faint = Style { size: 10.0, ink: FAINT_INK, ..text };
        canvas.rectangle([x, top, width, 28.0], &format!(r#"rx="5" fill="{fill}" stroke="{INK}""#));
        let heading = format!("{}. {label}", step + 1);
        canvas.text([x + 8.0, top + 19.0], &heading, Style { size: 13.0, ink: *ink, ..text });
        canvas.reach(x + width + 8.0);
        let mut y = top + HEAD + 8.0;
        for task in self.shown(pickup) {
            canvas.rectangle([x, y, width, BOX], &format!(r##"fill="#f6f8fa" stroke="{LINE}""##));
            canvas.rectangle([x, y, 6.0, BOX], &format!(r#"fill="{fill}" stroke="{LINE}""#));
            let waits_for = self.waits_for(canvas, task, faint);
            let baseline = y + if waits_for.is_some() { 16.0 } else { 23.0 };
            canvas.text([x + 12.0, baseline], &self.scene.tasks[task], text);
            if let Some(waits_for) = waits_for {
                canvas.text([x + 12.0, y + 31.0], &waits_for, faint);
            }
            y += ROW;
        }
        if let more @ 1.. = pickup.size - self.shown(pickup).len() {
            let style = Style { ink: FAINT_INK, ..text };
            canvas.text([x + 12.0, y + 4.0], &format!("and {more} more"), style);
            y += 20.0;
        }
        canvas.y = canvas.y.max(y);
    }

    /// "after prime, sand", or with "+2" for those that find no room.
    fn waits_for(&self, canvas: &Canvas, task: usize, style: Style) -> Option<String> {
        let rules = &self.scene.rules[self.scene.rules.partition_point(|rule| rule[1] < task)..];
        let rules = &rules[..rules.partition_point(|rule| rule[1] == task)];
        let name = |&[before, _, strict]: &[usize; 3]| {
            format!("{}{}", self.scene.tasks[before], "*".repeat(strict))
        };
        let spell = |named: usize| {
            let names = Vec::from_iter(rules[..named].iter().map(name)).join(", ");
            match rules.len() - named {
                0 => format!("after {names}"),
                more => format!("after {names} +{more}"),
            }
        };
        let fits = |text: &String| canvas.font.width(text, style.size) <= style.room;
        (!rules.is_empty()).then(|| {
            (2..=rules.len().min(8)).rev().map(spell).find(fits).unwrap_or_else(|| spell(1))
        })
    }

    /// The path data of the line and the head of an arrow between two boxes. A long one runs in the
    /// lane between two rows, so that it passes behind no task. `lanes` lists those taken so far.
    fn arrow(&self, ends: [[f64; 2]; 2], lanes: &mut Vec<f64>) -> [String; 2] {
        let [[from_x, from_y], [to_x, to_y]] = ends;
        let start = round(from_x + self.pitch - GAP);
        let (from, to) = (from_y + BOX / 2.0, to_y + BOX / 2.0);
        let bend = |x: f64, y1: f64, x2: f64, y2: f64| {
            format!("C{0} {y1} {0} {y2} {1} {y2}", round((x + x2) / 2.0), round(x2))
        };
        if to_x == from_x && to_y == from_y + ROW {
            let x = round(to_x + 40.0);
            [format!("M{x} {}V{}", from_y + BOX, to_y - 6.0), format!("M{x} {to_y}l-3.5-7h7z")]
        } else if to_x == from_x {
            let (side, end, to) = (round(start + 22.0), round(start + 6.0), to - 9.0);
            let path = format!("M{start} {from}C{side} {from} {side} {to} {end} {to}");
            [path, format!("M{start} {to}l7-3.5v7z")]
        } else {
            let mut path = format!("M{start} {from}");
            let (mut x, mut y) = (start, from);
            if to_x - start > self.pitch {
                let edge = if from_y < to_y { to_y - (ROW - BOX) } else { to_y + BOX };
                let line = lanes.iter().filter(|&&taken| taken == edge).count() % LINES.len();
                let lane = edge + LINES[line];
                lanes.push(edge);
                path += &format!("{}H{}", bend(x, y, x + GAP - 8.0, lane), round(to_x - GAP + 4.0));
                (x, y) = (to_x - GAP + 4.0, lane);
            }
            [path + &bend(x, y, to_x - 6.0, to), format!("M{to_x} {to}l-7-3.5v7z")]
        }
    }
}

/// Each pick-up with its color and its number of tasks.
fn list(canvas: &mut Canvas, scene: &Scene) {
    let (across, pitch) = (6, WIDTH / 6.0);
    let listed = scene.pickups.len().min(MOST_LISTED);
    canvas.y += 10.0;
    let (steps, count) = (&scene.words.pickup, scene.count);
    canvas.note(&format!(
        "{steps}s 1 to {listed} of {count}, each with its number of {}s:",
        scene.words.task
    ));
    for (step, pickup) in scene.pickups[..listed].iter().enumerate() {
        let color = &scene.colors[pickup.color];
        let y = canvas.y + 16.0 + (step / across) as f64 * 19.0;
        let x = canvas.swatch([(step % across) as f64 * pitch, y], color.fill);
        let text = format!("{}. {} × {}", step + 1, color.label, pickup.size);
        canvas.text([x, y], &text, Style { size: 12.0, ink: INK, room: pitch - 26.0 });
    }
    canvas.y += listed.div_ceil(across) as f64 * 19.0 + 4.0;
}
