//! The small pictures that a Brother machine shows: one of the design, then one of each block.

use crate::stitches::design::{Design, Point};

const WIDTH: usize = 48;
const HEIGHT: usize = 38;
/// As the header states it: the width in bytes, and the height.
pub(super) const SIZE: [u8; 2] = [WIDTH as u8 / 8, HEIGHT as u8];
/// The room for the design inside the frame, in pixels.
const ROOM: [f64; 2] = [39.0, 29.0];

/// A row of pixels in each number, with the leftmost in the lowest bit.
type Rows = [u64; HEIGHT];

pub(super) fn write_all(out: &mut Vec<u8>, design: &Design) {
    let extent = design.extent();
    let size = [extent.size().x, extent.size().y].map(|side| f64::from(side.max(1)));
    let scale = (ROOM[0] / size[0]).min(ROOM[1] / size[1]);
    let pixel = |point: Point| {
        let Point { x, y } = point - extent.center();
        let place = |length: i32, side: usize| {
            (f64::from(length) * scale + side as f64 / 2.0).clamp(3.0, side as f64 - 4.0) as i32
        };
        Point::new(place(x, WIDTH), place(y, HEIGHT))
    };

    let mut pictures = vec![frame(); design.blocks.len() + 1];
    let (whole, parts) = pictures.split_first_mut().expect("the first is of the whole design");
    for (block, rows) in design.blocks.iter().zip(parts) {
        let mut here = Point::ORIGIN;
        for arrival in block.arrivals() {
            let to = pixel(arrival.stitch.to);
            draw_line(rows, if arrival.leaves_thread() { here } else { to }, to);
            here = to;
        }
        whole.iter_mut().zip(rows).for_each(|(whole, part)| *whole |= *part);
    }
    for row in pictures.as_flattened() {
        out.extend(&row.to_le_bytes()[..WIDTH / 8]);
    }
}

/// A rectangle with cut corners, as Brother's software draws it.
fn frame() -> Rows {
    std::array::from_fn(|y| match y.min(HEIGHT - 1 - y) {
        0 => 0,
        1 => ((1 << (WIDTH - 8)) - 1) << 4,
        from_edge => {
            let inset = 5usize.saturating_sub(from_edge).max(1);
            1 << inset | 1 << (WIDTH - 1 - inset)
        }
    })
}

fn draw_line(rows: &mut Rows, from: Point, to: Point) {
    let (by, steps) = (to - from, (to - from).reach().max(1));
    for step in 1..=steps {
        rows[(from.y + by.y * step / steps) as usize] |= 1 << (from.x + by.x * step / steps);
    }
}
