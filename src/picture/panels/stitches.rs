//! The blocks of a stitch file within a panel.
//!
//! Each outline is defined once, with no paint, so that it can be shown painted or merely traced.

use std::ops::Range;

use super::{Panels, VEIL};
use crate::picture::canvas::Canvas;
use crate::picture::figure::round;
use crate::picture::palette::{FAINT_INK, INK};
use crate::picture::scene::Pickup;

/// Stitches lie so close that their traces make a solid area.
const TRACED: f64 = 0.16;

/// Defines the panel's blocks traced, as group `t`, and painted, as group `s`.
pub(super) fn define(canvas: &mut Canvas, panels: &Panels<'_>, panel: usize) {
    let mut painted = String::new();
    write!(canvas, r#"<g id="{}">"#, panels.id('t', panel));
    for (id, pickup, width) in threads(panels, panel) {
        let blocks = panels.figure.shapes[pickup.tasks.clone()].iter();
        let data: String = blocks.filter_map(|shape| shape.outline.as_deref()).collect();
        write!(canvas, r#"<path id="{id}" d="{data}"/>"#);
        let color = panels.scene.colors[pickup.color].fill;
        painted +=
            &format!(r##"<use xlink:href="#{id}" stroke="{color}" stroke-width="{width}"/>"##);
    }
    writeln!(canvas, r#"</g><g id="{}">{painted}</g>"#, panels.id('s', panel));
}

/// Each pick-up of a panel that sews anything, with the id of its path and its thread's width.
fn threads<'a>(panels: &Panels<'a>, panel: usize) -> Vec<(String, &'a Pickup, f64)> {
    let thread = |pickup: &'a Pickup| {
        let width = panels.figure.shapes[pickup.tasks.clone()].first()?.stroke?;
        Some((panels.id('c', pickup.tasks.start), pickup, width))
    };
    panels.pickups(panel).iter().filter_map(thread).collect()
}

/// With nothing to paint `now`, it shows the finished drawing.
pub(super) fn show(canvas: &mut Canvas, panels: &Panels, [done, now, to_come]: [Range<usize>; 3]) {
    let (width, height, scale) = (panels.figure.width, panels.figure.height, panels.scale);
    let (paper, veil) = (panels.figure.paper, if now.is_empty() { 0.0 } else { VEIL });
    let thin = round(0.8 * panels.pixel());
    // A border tells light paint from paper and from what is done.
    // It lies below, or it would hide thin lines.
    let mut borders = String::new();
    for (id, pickup, width) in now.clone().flat_map(|panel| threads(panels, panel)) {
        if panels.scene.colors[pickup.color].fill.is_pale() {
            let width = round(width + 2.0 * thin);
            borders += &format!(r##"<use xlink:href="#{id}" stroke-width="{width}"/>"##);
        }
    }
    let hoop = panels.figure.hoop.map_or_else(String::new, |[x, y, width, height]| {
        format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" stroke-dasharray="14 10"/>"#
        )
    });
    // The inner svg crops the shapes that reach beyond the canvas.
    writeln!(
        canvas,
        r#"<svg width="{}" height="{}" viewBox="0 0 {width} {height}"><g fill="none" stroke-linejoin="round" stroke-linecap="round">
<rect width="{width}" height="{height}" fill="{paper}"/>
{}<rect width="{width}" height="{height}" fill="{paper}" fill-opacity="{veil}"/>
<g stroke="{INK}">{borders}</g>{}
<g stroke="{FAINT_INK}" stroke-width="{thin}" stroke-opacity=".45">{hoop}<g stroke-opacity="{TRACED}">{}</g></g></g></svg>"#,
        round(width * scale),
        round(height * scale),
        panels.uses('s', done),
        panels.uses('s', now),
        panels.uses('t', to_come),
    );
}
