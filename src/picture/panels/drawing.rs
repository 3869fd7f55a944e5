//! The fills and strokes of a drawing within a panel.
//!
//! Each outline is defined once, with no paint, so that it can be shown painted or merely traced.

use std::ops::Range;

use super::{Panels, VEIL};
use crate::picture::canvas::Canvas;
use crate::picture::figure::{Shape, round};
use crate::picture::palette::{FAINT_INK, INK};
use crate::picture::scene::Pickup;

/// A pick-up's fills, and its strokes of one width, that have one opacity, each group with its id.
/// Within one color, the order of painting makes no difference.
fn groups<'a>(panels: &Panels<'a>, pickup: &Pickup) -> Vec<(String, Vec<&'a Shape>)> {
    let look = |shape: &&Shape| [shape.stroke, shape.opacity].map(|it| it.map(f64::to_bits));
    let mut shapes: Vec<_> = panels.figure.shapes[pickup.tasks.clone()].iter().collect();
    shapes.sort_by_key(look);
    let groups = shapes.chunk_by(|a, b| look(a) == look(b)).zip(pickup.tasks.start..);
    groups.map(|(shapes, number)| (panels.id('c', number), shapes.to_vec())).collect()
}

/// Defines the panel's shapes traced, as group `t`, and painted, as group `s`.
pub(super) fn define(canvas: &mut Canvas, panels: &Panels<'_>, panel: usize) {
    let mut painted = String::new();
    write!(canvas, r#"<g id="{}">"#, panels.id('t', panel));
    for pickup in panels.pickups(panel) {
        let color = panels.scene.colors[pickup.color].fill;
        for (id, shapes) in groups(panels, pickup) {
            let Shape { stroke, opacity, .. } = *shapes[0];
            write!(canvas, r#"<g id="{id}">"#);
            // Strokes can share a path, but fills could cancel each other out.
            for path in shapes.chunk_by(|_, _| stroke.is_some()) {
                let rule = if path[0].even_odd { r#" fill-rule="evenodd""# } else { "" };
                let data: String =
                    path.iter().filter_map(|shape| shape.outline.as_deref()).collect();
                write!(canvas, r#"<path d="{data}"{rule}/>"#);
            }
            write!(canvas, "</g>");
            let paint = if stroke.is_some() { "stroke" } else { "fill" };
            painted += &format!(r##"<use xlink:href="#{id}" {paint}="{color}""##);
            painted.extend(stroke.map(|width| format!(r#" stroke-width="{width}""#)));
            painted.extend(opacity.map(|opacity| format!(r#" {paint}-opacity="{opacity}""#)));
            painted += "/>";
        }
    }
    writeln!(canvas, r#"</g><g id="{}">{painted}</g>"#, panels.id('s', panel));
}

/// With nothing to paint `now`, it shows the finished drawing.
pub(super) fn show(canvas: &mut Canvas, panels: &Panels, [done, now, to_come]: [Range<usize>; 3]) {
    let (width, height, scale) = (panels.figure.width, panels.figure.height, panels.scale);
    let (paper, veil) = (panels.figure.paper, if now.is_empty() { 0.0 } else { VEIL });
    let thin = round(0.8 * panels.pixel());
    // A border tells light paint from paper and from what is done.
    // It lies below, or it would hide thin lines.
    let mut borders = String::new();
    for pickup in now.clone().flat_map(|panel| panels.pickups(panel)) {
        let color = &panels.scene.colors[pickup.color];
        for (id, shapes) in groups(panels, pickup) {
            let stroke = shapes[0].stroke;
            if color.fill.is_pale() || (stroke.is_none() && color.ink == INK) {
                let width = round(stroke.unwrap_or(0.0) + 2.0 * thin);
                borders += &format!(r##"<use xlink:href="#{id}" stroke-width="{width}"/>"##);
            }
        }
    }
    // Stitches lie so close that their traces make a solid area.
    let traced = if panels.scene.has_stitches() { 0.16 } else { 0.45 };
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
<g stroke="{FAINT_INK}" stroke-width="{thin}" stroke-opacity=".45">{hoop}<g stroke-opacity="{traced}">{}</g></g></g></svg>"#,
        round(width * scale),
        round(height * scale),
        panels.uses('s', done),
        panels.uses('s', now),
        panels.uses('t', to_come),
    );
}
