//! The convex piece that all ink is cut into, and the box around it.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

/// Coordinates are clamped to this, so that their products stay finite.
const FARTHEST: f64 = 1e12;

/// One instruction, where `min` takes several to deal with NaN.
fn lower<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

fn higher<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// An upright box in canvas coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    pub fn at(point: [f32; 2]) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| lower(self.min[axis], other.min[axis])),
            max: [0, 1].map(|axis| higher(self.max[axis], other.max[axis])),
        }
    }

    /// What the two have in common. If they do not meet, its sides are crossed.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| higher(self.min[axis], other.min[axis])),
            max: [0, 1].map(|axis| lower(self.max[axis], other.max[axis])),
        }
    }

    /// The box cut across its longer side, unless `f32` has no number between its ends.
    pub fn halves(self) -> Option<[Self; 2]> {
        let (axis, mut low, mut high) = (self.longer_axis(), self, self);
        let middle = self.min[axis].midpoint(self.max[axis]);
        (low.max[axis], high.min[axis]) = (middle, middle);
        (self.min[axis] < middle && middle < self.max[axis]).then_some([low, high])
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min[0] <= other.max[0])
            & (other.min[0] <= self.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[1] <= self.max[1])
    }

    /// Whether no more than `gap` lies between the two, measured round the corners too.
    pub fn is_within(self, gap: f32, other: Self) -> bool {
        let apart = |axis: usize| {
            higher(0.0, higher(self.min[axis] - other.max[axis], other.min[axis] - self.max[axis]))
        };
        // The margin leaves the close calls to the exact test.
        apart(0) * apart(0) + apart(1) * apart(1) <= 1.001 * gap * gap
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn extent(self, axis: usize) -> f32 {
        self.max[axis] - self.min[axis]
    }

    pub fn longer_axis(self) -> usize {
        usize::from(self.extent(1) > self.extent(0))
    }

    pub fn size(self) -> f32 {
        self.extent(self.longer_axis())
    }

    pub fn quad(self) -> Quad {
        Quad([self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]])
    }
}

/// Four corners in order round a convex area. A triangle repeats one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quad(pub [[f32; 2]; 4]);

impl Quad {
    pub fn new(corners: [Point; 4]) -> Self {
        Self(corners.map(|at| [at.x, at.y].map(|value| value.clamp(-FARTHEST, FARTHEST) as f32)))
    }

    pub fn of_rect(Rect { x0, y0, x1, y1 }: Rect) -> Self {
        Self::new([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from))
    }

    pub fn corners(&self) -> [Point; 4] {
        self.0.map(|[x, y]| Point::new(x.into(), y.into()))
    }

    pub fn sides(&self) -> [Line; 4] {
        let corners = self.corners();
        [0, 1, 2, 3].map(|side| Line::new(corners[side], corners[(side + 1) % 4]))
    }

    pub fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.0.map(Bounds::at);
        a.union(b).union(c.union(d))
    }

    /// The least and the greatest position along `direction`.
    pub fn span(&self, direction: [f64; 2]) -> (f64, f64) {
        let [a, b, c, d] =
            self.0.map(|[x, y]| f64::from(x) * direction[0] + f64::from(y) * direction[1]);
        (lower(lower(a, b), lower(c, d)), higher(higher(a, b), higher(c, d)))
    }

    /// Whether one must shift by more than `slack` to clear the other.
    ///
    /// Level sides are mostly cuts through the middle of a shape, and two shapes cut into slices
    /// thinner than the slack would pass through each other. So upward, the slack shrinks with
    /// the slices.
    pub fn overlaps(&self, other: &Self, slack: f32) -> bool {
        let (a, b) = (self.bounds(), other.bounds());
        let depth = |axis: usize| (a.max[axis] - b.min[axis]).min(b.max[axis] - a.min[axis]);
        depth(0) > slack
            && depth(1) > slack.min((a.extent(1) + b.extent(1)) / 8.0)
            && !self.has_side_clear_of(other, slack)
            && !other.has_side_clear_of(self, slack)
    }

    fn has_side_clear_of(&self, other: &Self, slack: f32) -> bool {
        self.sides().iter().any(|side| {
            let along = side.p1 - side.p0;
            along.y != 0.0 && along.x != 0.0 && {
                let (a, b) = (self.span([-along.y, along.x]), other.span([-along.y, along.x]));
                (a.1 - b.0).min(b.1 - a.0) <= f64::from(slack) * along.length()
            }
        })
    }

    /// Whether the two are nearer than `gap`, which is positive.
    pub fn is_near(&self, other: &Self, gap: f32) -> bool {
        let reaches = |from: &Self, to: &Self| {
            let near = |side: &Line, at| side.nearest(at, 0.0).distance_sq < f64::from(gap).powi(2);
            from.corners().iter().any(|&at| to.sides().iter().any(|side| near(side, at)))
        };
        self.overlaps(other, -gap)
            && (self.overlaps(other, 0.0) || reaches(self, other) || reaches(other, self))
    }

    /// Adds the part of this quad that lies inside `window` to `parts`.
    pub fn clip(&self, window: &Self, parts: &mut Vec<Quad>) {
        let [a, b, c, d] = window.corners();
        let turn = (c - a).cross(d - b).signum();
        let mut polygon = self.corners().to_vec();
        for side in window.sides() {
            let inward = |at: Point| (side.p1 - side.p0).cross(at - side.p0) * turn;
            if polygon.iter().all(|&at| inward(at) >= 0.0) {
                continue;
            }
            let whole = std::mem::take(&mut polygon);
            for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let (here, there) = (inward(from), inward(to));
                polygon.extend((here >= 0.0).then_some(from));
                polygon.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
            }
        }
        let corner = |index: usize| polygon[index.min(polygon.len() - 1)];
        let fan = (1..polygon.len().saturating_sub(1)).step_by(2);
        parts.extend(fan.map(|next| Self::new([0, next, next + 1, next + 2].map(corner))));
    }
}
