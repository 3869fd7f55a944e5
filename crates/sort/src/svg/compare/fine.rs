//! Strokes and fills that are so fine that their overlaps are ignored.
//!
//! Any order of them is right, and where they lie densely, a new order changes whole areas. So they
//! are left out of the picture, and compared one by one: each must keep its place, shape and color.

use std::hash::{DefaultHasher, Hash, Hasher};

use kurbo::{Line, Point};
use resvg::tiny_skia::Transform;

use super::part::PathPart;
use crate::artwork::ink::{affine, flatten};

#[derive(Default)]
pub(super) struct FineParts {
    /// A part is fine if it is thinner than this many pixels.
    width: f64,
    /// A hash of each part, and the pixel at which it starts.
    found: Vec<(u64, [usize; 2])>,
}

impl FineParts {
    pub fn thinner_than(width: f32) -> Self {
        Self { width: width.into(), found: Vec::new() }
    }

    pub fn is_on(&self) -> bool {
        self.width > 0.0
    }

    pub fn is_fine(&self, part: &PathPart, transform: Transform) -> bool {
        if !self.is_on() {
            return false;
        }
        let transform = affine(transform);
        if let Some(stroke) = &part.stroke {
            let least_scale = transform.determinant().abs() / transform.spectral_norm();
            return f64::from(stroke.width) * least_scale < self.width;
        }
        // A shape that holds no disc has less area than a strip along its outline as wide as the radius.
        let polygons = flatten(part.path.data(), transform, self.width / 16.0);
        let sides = polygons.iter().flat_map(|all| all.iter().zip(all.iter().cycle().skip(1)));
        let (area, length) = sides.fold((0.0, 0.0), |(area, length), (&from, &to)| {
            (area + from.to_vec2().cross(to.to_vec2()) / 2.0, length + Line::new(from, to).length())
        });
        f64::abs(area) < length * self.width / 2.0
    }

    /// Records `part` if it is fine, and says whether it is.
    pub fn takes(&mut self, part: &PathPart, transform: Transform) -> bool {
        if !self.is_fine(part, transform) {
            return false;
        }
        let (mut hasher, points) = (DefaultHasher::new(), part.path.data().points());
        let Transform { sx, kx, ky, sy, tx, ty } = transform;
        let width = part.stroke.as_ref().map_or(-1.0, |stroke| stroke.width);
        let color = [part.color.red(), part.color.green(), part.color.blue(), part.color.alpha()];
        let coordinates = points.iter().flat_map(|point| [point.x, point.y]);
        for number in coordinates.chain([sx, kx, ky, sy, tx, ty, width]).chain(color) {
            // Adding zero makes a negative zero positive.
            (number + 0.0).to_bits().hash(&mut hasher);
        }
        let start = affine(transform) * Point::new(points[0].x.into(), points[0].y.into());
        self.found.push((hasher.finish(), [start.x as usize, start.y as usize]));
        true
    }

    /// Readies the parts for [`Self::missing_from`].
    pub fn sort(&mut self) {
        self.found.sort_unstable();
    }

    /// Where each part starts that `other` does not have as often.
    pub fn missing_from(&self, other: &Self) -> Vec<[usize; 2]> {
        let mut theirs = other.found.iter().peekable();
        let is_missing = |part: &&(u64, [usize; 2])| {
            while theirs.next_if(|next| next < part).is_some() {}
            theirs.next_if_eq(part).is_none()
        };
        self.found.iter().filter(is_missing).map(|part| part.1).collect()
    }
}
