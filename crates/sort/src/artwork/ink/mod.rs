//! Where a fill or a stroke leaves ink, and which inks overlap.
//!
//! Ink is a set of convex quads that follows the true outline, holes included, under a tree of
//! boxes. Curves are flattened, so an overlap no deeper than the ink's *slack* is a touch.

mod bands;
mod disc;
mod fill;
mod index;
mod outline;
mod overlap;
mod quad;
pub(super) mod rows;
mod tracer;

pub(crate) use disc::Disc;
pub(crate) use index::InkIndex;
pub(crate) use outline::flatten;
pub(crate) use overlap::overlaps;
pub(crate) use quad::{Bounds, Quad};
pub(crate) use tracer::{Patch, Tracer, affine, frame, rect};

const LEAF_QUADS: usize = 4;

/// What two inks must do to keep their order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    /// They overlap, or are nearer than this.
    pub clearance: f32,
    /// If there is one, their overlap also holds this disc.
    pub disc: Option<Disc>,
}

/// The area that one unit covers, indexed for search.
#[derive(Debug)]
pub(crate) struct Ink {
    quads: Vec<Quad>,
    bounds: Bounds,
    /// The boxes of the branches below the root, in heap order.
    boxes: Vec<Bounds>,
    slack: f32,
    /// How far the ink spreads past its quads.
    reach: f32,
}

/// A node of the tree, and the quads under it.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    start: usize,
    end: usize,
}

impl Branch {
    fn halves(self) -> Option<[Self; 2]> {
        let (Self { node, start, end }, middle) = (self, self.start.midpoint(self.end));
        (end - start > LEAF_QUADS).then_some([
            Self { node: 2 * node, start, end: middle },
            Self { node: 2 * node + 1, start: middle, end },
        ])
    }
}

impl Ink {
    pub fn new(Patch { quads, slack, reach }: Patch) -> Self {
        let mut ink = Self { quads, bounds: Bounds::EMPTY, boxes: Vec::new(), slack, reach };
        if ink.root().halves().is_some() {
            let leaves = ink.quads.len().div_ceil(LEAF_QUADS).next_power_of_two();
            ink.boxes = vec![Bounds::EMPTY; 2 * leaves];
        }
        ink.bounds = ink.arrange(ink.root());
        ink
    }

    fn root(&self) -> Branch {
        Branch { node: 1, start: 0, end: self.quads.len() }
    }

    fn arrange(&mut self, branch: Branch) -> Bounds {
        let quads = &mut self.quads[branch.start..branch.end];
        let Some([low, high]) = branch.halves() else {
            return quads.iter().map(Quad::bounds).fold(Bounds::EMPTY, Bounds::union);
        };
        let middle = |quad: &Quad| [0, 1].map(|axis| quad.0[0][axis] + quad.0[2][axis]);
        let sample = quads.iter().step_by(quads.len() / 16 + 1);
        let spread = sample.map(|quad| Bounds::at(middle(quad))).fold(Bounds::EMPTY, Bounds::union);
        let axis = spread.longer_axis();
        quads.select_nth_unstable_by(low.end - low.start, |a, b| {
            middle(a)[axis].total_cmp(&middle(b)[axis])
        });
        self.boxes[low.node] = self.arrange(low);
        self.boxes[high.node] = self.arrange(high);
        self.boxes[low.node].union(self.boxes[high.node])
    }

    fn quads_of(&self, branch: Branch) -> &[Quad] {
        &self.quads[branch.start..branch.end]
    }

    fn bounds_of(&self, branch: Branch) -> Bounds {
        if branch.node == 1 { self.bounds } else { self.boxes[branch.node] }
    }

    /// Whether `found` holds for some quad whose branch meets `window`.
    fn any(&self, branch: Branch, window: Bounds, found: &mut impl FnMut(&Quad) -> bool) -> bool {
        self.bounds_of(branch).meets(window)
            && match branch.halves() {
                Some(halves) => halves.into_iter().any(|half| self.any(half, window, found)),
                None => self.quads_of(branch).iter().any(found),
            }
    }

    /// Whether there is ink in `window` or on its edge.
    pub fn enters(&self, window: Bounds) -> bool {
        let window = window.grown(self.reach + self.slack);
        self.bounds.meets(window)
            && (window.contains(self.bounds)
                || self.any(self.root(), window, &mut |quad| quad.overlaps(&window.quad(), 0.0)))
    }

    /// Whether the two make `contact`. Places outside `cell` may be missed.
    /// Adds the work done to `steps`.
    fn meets(&self, other: &Self, contact: Contact, cell: Bounds, steps: &mut u64) -> bool {
        let slack = self.slack.min(other.slack);
        let gap = self.reach + other.reach + contact.clearance;
        let (inks, cell) = ([self, other], cell.grown(gap));
        Descent { inks, disc: contact.disc, slack, gap, cell, steps }
            .meets(self.root(), other.root())
    }
}

/// Descends the trees of two inks together.
struct Descent<'a> {
    inks: [&'a Ink; 2],
    disc: Option<Disc>,
    slack: f32,
    gap: f32,
    cell: Bounds,
    steps: &'a mut u64,
}

impl Descent<'_> {
    fn meets(&mut self, a: Branch, b: Branch) -> bool {
        *self.steps += 4;
        let (first, second) = (self.inks[0].bounds_of(a), self.inks[1].bounds_of(b));
        if !(first.grown(self.gap).meets(second) & first.meets(self.cell) & second.meets(self.cell))
        {
            return false;
        }
        if self.gap > 0.0 && !first.is_within(self.gap, second) {
            return false;
        }
        match (a.halves(), b.halves()) {
            (Some(halves), other) if other.is_none() || first.size() > second.size() => {
                halves.into_iter().any(|half| self.meets(half, b))
            }
            (_, Some(halves)) => halves.into_iter().any(|half| self.meets(a, half)),
            _ => {
                *self.steps += 32;
                let (quads, others) = (self.inks[0].quads_of(a), self.inks[1].quads_of(b));
                let window = second.grown(self.gap);
                quads.iter().filter(|quad| quad.bounds().meets(window)).any(|quad| {
                    let window = quad.bounds().grown(self.gap);
                    let mut near = others.iter().filter(|other| other.bounds().meets(window));
                    near.any(|other| self.quads_meet(quad, other))
                })
            }
        }
    }

    fn quads_meet(&mut self, a: &Quad, b: &Quad) -> bool {
        let is_near = match self.gap - self.slack {
            gap if gap > 0.0 => a.is_near(b, gap),
            slack => a.overlaps(b, -slack),
        };
        is_near && self.disc.is_none_or(|disc| disc.fits_at(self.inks, [a, b], self.steps))
    }
}
