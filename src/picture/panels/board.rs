//! The rectangles of a board within a panel.
//!
//! They carry their paint as `color`, so that each use can choose whether to fill with it.

use std::ops::Range;

use super::{Panels, VEIL};
use crate::picture::canvas::{Canvas, escape};
use crate::picture::figure::{Shape, round};
use crate::picture::palette::{FAINT_INK, INK, LINE, PAPER};
use crate::picture::scene::Color;

/// Defines the panel's rectangles as group `s`, and their labels as group `t`.
pub(super) fn define(canvas: &mut Canvas, panels: &Panels<'_>, panel: usize) {
    let Panels { scene, figure, scale, .. } = *panels;
    write!(canvas, r#"<g id="{}">"#, panels.id('s', panel));
    for pickup in panels.pickups(panel) {
        let data = |&Shape { bounds: [x, y, width, height], .. }| {
            format!("M{x} {y}h{width}v{height}h-{width}z")
        };
        let data: String = figure.shapes[pickup.tasks.clone()].iter().map(data).collect();
        write!(canvas, r#"<path color="{}" d="{data}"/>"#, scene.colors[pickup.color].fill);
    }
    write!(canvas, r#"</g><g id="{}">"#, panels.id('t', panel));
    for pickup in panels.pickups(panel) {
        for task in pickup.tasks.clone() {
            let bounds = figure.shapes[task].bounds.map(|length| length * scale);
            label(canvas, bounds, &scene.tasks[task], &scene.colors[pickup.color]);
        }
    }
    writeln!(canvas, "</g>");
}

/// A rectangle's number and color, as far as they fit.
fn label(canvas: &mut Canvas, [left, top, width, height]: [f64; 4], name: &str, color: &Color) {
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
        let (x, y, ink) = (round(left + width / 2.0), round(top + height / 2.0 + drop), color.ink);
        let text = escape(text);
        write!(canvas, r#"<text x="{x}" y="{y}" font-size="{size}" color="{ink}">{text}</text>"#);
    }
}

pub(super) fn show(canvas: &mut Canvas, panels: &Panels<'_>, parts: [Range<usize>; 3]) {
    let (thin, thick, scale) =
        (round(0.8 * panels.pixel()), round(1.6 * panels.pixel()), panels.scale);
    let [width, height] =
        [panels.figure.width, panels.figure.height].map(|side| round(side + 2.0 * thin));
    let [done, now, to_come] = parts.clone().map(|part| panels.uses('s', part));
    let [labels_done, labels_now, labels_to_come] = parts.map(|part| panels.uses('t', part));
    writeln!(
        canvas,
        r#"<g transform="scale({scale:.4})" stroke-linejoin="round">
<g fill="currentColor" stroke="{INK}" stroke-width="{thin}">{done}</g>
<rect x="-{thin}" y="-{thin}" width="{width}" height="{height}" fill="{PAPER}" fill-opacity="{VEIL}"/>
<g fill="none" stroke="{LINE}" stroke-width="{thin}">{to_come}</g>
<g fill="currentColor">{now}</g><g fill="none" stroke="{INK}" stroke-width="{thick}">{now}</g></g>
<g text-anchor="middle" fill="{FAINT_INK}">{labels_done}{labels_to_come}<g fill="currentColor">{labels_now}</g></g>"#
    );
}
