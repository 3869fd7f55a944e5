//! The fills and strokes of a drawing within a panel.
//!
//! Each outline is defined once, with no paint, so that it can be shown painted or merely traced.

use std::ops::Range;

use super::{Panels, VEIL};
use crate::picture::canvas::Canvas;
use crate::picture::figure::{Shape, round};
use crate::picture::palette::{INK, LINE, PAPER};
use crate::picture::scene::Pickup;

/// A pick-up's fills, or its strokes of one width.
struct Coat<'a> {
    id: String,
    stroke: Option<f64>,
    shapes: Vec<&'a Shape>,
}

/// Within one color, the order of painting makes no difference.
fn coats<'a>(panels: &Panels<'a>, pickup: &Pickup) -> Vec<Coat<'a>> {
    let mut shapes: Vec<_> = panels.figure.shapes[pickup.tasks.clone()].iter().collect();
    shapes.sort_by_key(|shape| shape.stroke.map(f64::to_bits));
    let coat = |(shapes, number): (&[&'a Shape], usize)| Coat {
        id: format!("c{}-{number}", panels.scene.number),
        stroke: shapes[0].stroke,
        shapes: shapes.to_vec(),
    };
    shapes.chunk_by(|a, b| a.stroke == b.stroke).zip(pickup.tasks.start..).map(coat).collect()
}

/// Defines the panel's shapes traced, as group `t`, and painted, as group `s`.
pub(super) fn define(canvas: &mut Canvas, panels: &Panels<'_>, panel: usize) {
    let mut painted = String::new();
    write!(canvas, r#"<g id="{}">"#, panels.id('t', panel));
    for pickup in panels.pickups(panel) {
        let color = panels.scene.colors[pickup.color].fill;
        for Coat { id, stroke, shapes } in coats(panels, pickup) {
            write!(canvas, r#"<g id="{id}">"#);
            // Strokes can share a path, but fills could cancel each other out.
            for path in shapes.chunk_by(|_, _| stroke.is_some()) {
                let rule = if path[0].even_odd { r#" fill-rule="evenodd""# } else { "" };
                let data: String =
                    path.iter().filter_map(|shape| shape.outline.as_deref()).collect();
                write!(canvas, r#"<path d="{data}"{rule}/>"#);
            }
            write!(canvas, "</g>");
            painted += &match stroke {
                Some(width) => {
                    format!(
                        r##"<use xlink:href="#{id}" stroke="{color}" stroke-width="{width}"/>"##
                    )
                }
                None => format!(r##"<use xlink:href="#{id}" fill="{color}"/>"##),
            };
        }
    }
    writeln!(canvas, r#"</g><g id="{}">{painted}</g>"#, panels.id('s', panel));
}

pub(super) fn show(
    canvas: &mut Canvas,
    panels: &Panels<'_>,
    [done, now, to_come]: [Range<usize>; 3],
) {
    let (width, height, scale) = (panels.figure.width, panels.figure.height, panels.scale);
    let thin = round(0.8 * panels.pixel());
    // A border tells light paint from paper and from what is done.
    // It lies below, or it would hide thin lines.
    let mut borders = String::new();
    for pickup in panels.pickups(now.start) {
        let color = &panels.scene.colors[pickup.color];
        for Coat { id, stroke, .. } in coats(panels, pickup) {
            if color.fill.is_pale() || (stroke.is_none() && color.ink == INK) {
                let width = round(stroke.unwrap_or(0.0) + 2.0 * thin);
                borders += &format!(r##"<use xlink:href="#{id}" stroke-width="{width}"/>"##);
            }
        }
    }
    // The inner svg crops the shapes that reach beyond the canvas.
    writeln!(
        canvas,
        r#"<svg width="{}" height="{}" viewBox="0 0 {width} {height}"><g fill="none" stroke-linejoin="round" stroke-linecap="round">
{}<rect width="{width}" height="{height}" fill="{PAPER}" fill-opacity="{VEIL}"/>
<g stroke="{INK}">{borders}</g>{}
<g stroke="{LINE}" stroke-width="{thin}" stroke-opacity=".7">{}</g></g></svg>"#,
        round(width * scale),
        round(height * scale),
        panels.uses('s', done),
        panels.uses('s', now),
        panels.uses('t', to_come),
    );
}
