//! Where the needle goes in a zigzag, which may be slanted.

use kurbo::{Point, Vec2};

/// A corner turns by more than this many radians. A flattened curve turns by less at each step.
const CORNER: f64 = 0.2;

/// How far the needle goes from the line.
///
/// A slanted zigzag is taken to keep its width and to lean either way. That also covers one whose
/// stitches keep their length.
#[derive(Clone, Copy)]
pub(super) struct Zigzag {
    across: f64,
    along: f64,
}

impl Zigzag {
    /// `slant` is the tangent of the angle by which the stitches lean.
    pub fn new(half_width: f64, slant: f64) -> Self {
        Self { across: half_width, along: half_width * slant }
    }

    /// The greatest distance from the line.
    pub fn radius(self) -> f64 {
        self.across.hypot(self.along)
    }

    /// The corners of the box that is sewn along the straight line from `start` to `end`.
    pub fn cover(self, start: Point, end: Point) -> Option<[Point; 4]> {
        let direction = direction(start, end)?;
        let [first, second, ..] = self.around(start, direction);
        let [.., third, fourth] = self.around(end, direction);
        Some([first, second, third, fourth])
    }

    /// Where the needle may be at the first of `points`, which are those of a line from one end.
    pub fn at_end(self, mut points: impl Iterator<Item = Point>) -> Vec<Point> {
        let Some(end) = points.next() else { return Vec::new() };
        let mut places = vec![end];
        if let Some(direction) = points.find_map(|next| direction(end, next)) {
            places.extend(self.around(end, direction));
        }
        places.dedup();
        places
    }

    fn around(self, point: Point, direction: Vec2) -> [Point; 4] {
        let side = direction.turn_90() * self.across;
        let ahead = direction * self.along;
        [point - ahead - side, point - ahead + side, point + ahead + side, point + ahead - side]
    }
}

/// The corners of a line, round which the stitches fan out.
pub(super) fn corners(line: &[Point]) -> Vec<Point> {
    let mut points = line.to_vec();
    points.dedup();
    let is_corner = |three: &&[Point]| {
        let (before, after) = (three[1] - three[0], three[2] - three[1]);
        before.cross(after).atan2(before.dot(after)).abs() > CORNER
    };
    points.windows(3).filter(is_corner).map(|three| three[1]).collect()
}

fn direction(from: Point, to: Point) -> Option<Vec2> {
    (from != to).then(|| (to - from).normalize())
}
