//! Whether an ink, or the overlap of two, holds a disc.
//!
//! A level row cuts ink into stretches. A disc fits where, on each of a few rows through it, its
//! chord lies in a stretch. Every approximation here errs toward finding a disc, and so toward
//! keeping a rule: one is found if it fits, and never if it is a sixteenth too wide.

use super::rows::{Stretch, cut, hull, merged};
use super::{Bounds, Ink, Quad};

/// Rows of centres lie this share of the radius apart.
const ROW_OF_RADIUS: f64 = 1.0 / 32.0;
/// Cracks between quads up to this share of the radius are closed.
const CRACK_OF_RADIUS: f64 = 1.0 / 256.0;
/// The heights of the rows that are tried through a disc, as shares of its radius: the corners of
/// a polygon with 24 sides. Those that most often fail come first.
const CHORDS: [f64; 12] =
    [1.0, -1.0, 0.7, -0.7, 0.5, -0.5, 0.866, -0.866, 0.259, -0.259, 0.966, -0.966];
/// An ink with no more quads than this is first measured as a whole.
const FEW_QUADS: usize = 8;

/// Looks for a disc of one size.
#[derive(Clone, Copy)]
pub(crate) struct Disc {
    diameter: f64,
    /// The true radius, less what a centre between two rows would lose.
    radius: f64,
    row: f64,
    crack: f64,
}

impl Disc {
    /// `diameter` is positive.
    pub fn new(diameter: f32) -> Self {
        let (diameter, radius) = (f64::from(diameter), f64::from(diameter) / 2.0);
        let (row, crack) = (radius * ROW_OF_RADIUS, radius * CRACK_OF_RADIUS);
        Self { diameter, radius: radius - row / 2.0, row, crack }
    }

    /// Whether `ink` holds the disc anywhere. If not, none of its overlaps does.
    pub fn fits_in(&self, ink: &Ink) -> bool {
        if ink.quads.len() <= FEW_QUADS && self.is_narrow(&ink.quads, &ink.quads, ink.reach) {
            return false;
        }
        ink.quads.iter().any(|quad| self.fits_on(ink, quad, quad.bounds().grown(ink.reach)))
    }

    /// Whether `ink` holds the disc with its centre on `quad`, inside `centres`. Halving the box
    /// rules out the straight runs of a thin line at once, and leaves only its corners to rows.
    fn fits_on(&self, ink: &Ink, quad: &Quad, centres: Bounds) -> bool {
        if !quad.overlaps(&centres.quad(), -ink.reach - self.crack as f32) {
            return false;
        }
        let around = centres.grown(ink.reach + self.diameter as f32 / 2.0);
        let mut near = Vec::new();
        let is_crowded = ink.any(ink.root(), around, &mut |other| {
            if other.bounds().meets(around) {
                other.clip(&around.quad(), &mut near);
            }
            near.len() > 4 * FEW_QUADS
        });
        if !is_crowded && self.is_narrow(&near, &[*quad], ink.reach) {
            return false;
        }
        match centres.halves().filter(|_| f64::from(centres.size()) > self.diameter) {
            Some(halves) => halves.into_iter().any(|half| self.fits_on(ink, quad, half)),
            None => self.has_centre_in(centres, &[ink], &mut 0),
        }
    }

    /// Whether both `inks` hold the disc with its centre where their two `quads` meet.
    /// Adds the work done to `steps`.
    pub(super) fn fits_at(&self, inks: [&Ink; 2], quads: [&Quad; 2], steps: &mut u64) -> bool {
        let [first, second] = [0, 1].map(|at| quads[at].bounds().grown(inks[at].reach));
        let mut centres = first.intersection(second);
        if inks.iter().all(|ink| ink.reach == 0.0) {
            let mut parts = Vec::new();
            quads[0].clip(quads[1], &mut parts);
            centres = parts.iter().map(Quad::bounds).reduce(Bounds::union).unwrap_or(centres);
        }
        self.has_centre_in(centres, &inks, steps)
    }

    /// Whether all `quads` lie in a strip that is too narrow, along the longest side in `guides`.
    fn is_narrow(&self, quads: &[Quad], guides: &[Quad], reach: f32) -> bool {
        let sides = guides.iter().flat_map(Quad::sides).map(|side| side.p1 - side.p0);
        let longest = sides.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let along = longest.filter(|side| side.length() > 0.0).unwrap_or((1.0, 0.0).into());
        let across = along.normalize().turn_90();
        let spans = quads.iter().map(|quad| quad.span([across.x, across.y]));
        let (low, high) = spans.fold((f64::MAX, f64::MIN), hull);
        high - low + 2.0 * f64::from(reach) < self.diameter - self.crack
    }

    /// Whether all `inks` hold the disc with its centre in `centres`, or near it.
    fn has_centre_in(&self, centres: Bounds, inks: &[&Ink], steps: &mut u64) -> bool {
        let margin = self.radius + self.crack;
        let window = (f64::from(centres.min[0]) - margin, f64::from(centres.max[0]) + margin);
        let [mut row, last] =
            [centres.min[1], centres.max[1]].map(|y| (f64::from(y) / self.row).round());
        // Past this, `f32` coordinates are coarser than the disc, or the rows would take too long.
        if !(last - row < 1e7 && row.abs() < 1e9) {
            return true;
        }
        while row <= last {
            let y = row * self.row;
            let stretches = self.stretches(inks, y, window, steps);
            let widest = stretches.iter().map(|(left, right)| right - left).fold(0.0, f64::max);
            let mut fitting = shrunk(stretches, self.radius);
            for height in CHORDS.map(|share| share * self.radius) {
                if !fitting.is_empty() {
                    let chords = self.stretches(inks, y + height, window, steps);
                    fitting = common(&fitting, &shrunk(chords, self.half_chord(height)));
                }
            }
            if !fitting.is_empty() {
                return true;
            }
            // A disc with its centre nearer than this would cut this row in a wider stretch.
            row += (self.half_chord(widest / 2.0) / self.row).floor().max(1.0);
        }
        false
    }

    fn half_chord(&self, height: f64) -> f64 {
        (self.radius.powi(2) - height.powi(2)).max(0.0).sqrt()
    }

    /// The parts of `window` on the row at `y` that all `inks` cover, from the left.
    fn stretches(&self, inks: &[&Ink], y: f64, window: Stretch, steps: &mut u64) -> Vec<Stretch> {
        let row = Bounds { min: [window.0 as f32, y as f32], max: [window.1 as f32, y as f32] };
        inks.iter().fold(vec![window], |so_far, ink| {
            let (reach, mut own) = (f64::from(ink.reach) + self.crack, Vec::new());
            let around = row.grown(reach as f32);
            ink.any(ink.root(), around, &mut |quad| {
                *steps += 8;
                if quad.bounds().meets(around) {
                    own.extend(cut(&quad.sides(), y, reach));
                }
                false
            });
            *steps += 32;
            common(&so_far, &merged(own))
        })
    }
}

fn shrunk(mut stretches: Vec<Stretch>, by: f64) -> Vec<Stretch> {
    stretches.retain_mut(|stretch| {
        *stretch = (stretch.0 + by, stretch.1 - by);
        stretch.0 <= stretch.1
    });
    stretches
}

/// What two rows of stretches, each from the left, have in common.
fn common(mut first: &[Stretch], mut second: &[Stretch]) -> Vec<Stretch> {
    let mut both = Vec::new();
    while let (Some(a), Some(b)) = (first.first(), second.first()) {
        both.extend(Some((a.0.max(b.0), a.1.min(b.1))).filter(|part| part.0 <= part.1));
        if a.1 < b.1 { first = &first[1..] } else { second = &second[1..] }
    }
    both
}
