//! Stretches of a level row, into which it cuts an area.

use kurbo::Line;

/// The left and right end of a part of a row.
pub(crate) type Stretch = (f64, f64);

pub(super) fn hull(a: Stretch, b: Stretch) -> Stretch {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The part of the row at `y` that lies within `reach` of a convex outline with these `sides`.
pub(crate) fn cut(sides: &[Line], y: f64, reach: f64) -> Option<Stretch> {
    let mut found = (f64::MAX, f64::MIN);
    for side in sides {
        let (start, along) = (side.p0, side.p1 - side.p0);
        if (y - start.y).abs() <= reach {
            let half = (reach.powi(2) - (y - start.y).powi(2)).sqrt();
            found = hull(found, (start.x - half, start.x + half));
        }
        if along.y != 0.0 {
            let outward = along.turn_90() * (reach / along.length());
            for moved in [start + outward, start - outward] {
                let share = (y - moved.y) / along.y;
                if (0.0..=1.0).contains(&share) {
                    let x = moved.x + share * along.x;
                    found = hull(found, (x, x));
                }
            }
        }
    }
    (found.0 <= found.1).then_some(found)
}

/// The stretches from the left, with those that touch joined.
pub(crate) fn merged(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    stretches.dedup_by(|later, earlier| {
        let touches = later.0 <= earlier.1;
        if touches {
            *earlier = hull(*earlier, *later);
        }
        touches
    });
    stretches
}
