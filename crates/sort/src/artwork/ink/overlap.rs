//! Finds which inks overlap, without listing the pairs that follow from others.
//!
//! The canvas is cut into cells for as long as that saves comparisons. In a cell, each ink is
//! compared with the earlier ones from the latest back, passing over those that it is already
//! known to follow. A dense plot has a quadratic number of overlaps, but few that are news.

use std::sync::atomic::{AtomicU32, Ordering};

use super::rows::hull;
use super::{Bounds, Contact, Ink};
use crate::artwork::{Monitor, Stage, stack};

const FEW_INKS: usize = 24;
/// A cell with fewer inks is not worth a thread.
const MANY_INKS: usize = 2000;
const ALL_WORK: u32 = 1 << 30;
const DEEPEST_CELL: u32 = 48;
/// About a minute of comparing, and 256 MiB of what is known in a cell.
const BUDGET: u64 = 20_000_000_000;
const MOST_WORDS: usize = 32 << 20;

/// Pairs of an earlier and a later ink. Any two inks that overlap are linked by a chain of pairs.
#[derive(Default)]
pub(crate) struct Overlaps {
    pub pairs: Vec<(u32, u32)>,
    /// Whether work was cut short, and inks that may not overlap were paired.
    pub is_rough: bool,
    /// The work done.
    steps: u64,
}

/// The overlaps among the `chosen` inks, which are in rising order.
pub(crate) fn overlaps(
    inks: &[&Ink],
    chosen: &[u32],
    contact: Contact,
    monitor: &Monitor,
) -> Overlaps {
    monitor.report(Stage::Overlaps, 0.0);
    let frame = |ink: &Ink| ink.bounds.grown(ink.reach + contact.clearance / 2.0);
    let members: Vec<Member> = (chosen.iter().copied())
        .filter(|&index| !inks[index as usize].quads.is_empty())
        .map(|index| Member { index, frame: frame(inks[index as usize]) })
        .collect();
    let bounds = members.iter().map(|member| member.frame).fold(Bounds::EMPTY, Bounds::union);
    let threads = if members.len() >= MANY_INKS { monitor.threads() } else { 1 };
    let mut found = Overlaps::default();
    let finder = Finder { inks, contact, monitor, done: AtomicU32::new(0) };
    finder.divide(&Cell { members, bounds }, 0, threads, &mut found);
    found.pairs.sort_unstable();
    found.pairs.dedup();
    found
}

#[derive(Clone, Copy)]
struct Member {
    index: u32,
    frame: Bounds,
}

/// A part of the canvas, and the inks that enter it.
struct Cell {
    members: Vec<Member>,
    bounds: Bounds,
}

struct Finder<'a> {
    inks: &'a [&'a Ink],
    contact: Contact,
    monitor: &'a Monitor,
    /// The share of the work that is over, of [`ALL_WORK`]. Each half of a cell is half its work.
    done: AtomicU32,
}

impl Finder<'_> {
    fn ink(&self, member: &Member) -> &Ink {
        self.inks[member.index as usize]
    }

    fn divide(&self, cell: &Cell, depth: u32, threads: usize, found: &mut Overlaps) {
        let may_cut = depth < DEEPEST_CELL && !self.monitor.is_cancelled();
        let Some(halves) = may_cut.then(|| self.cut(cell)).flatten() else {
            return self.compare(cell, ALL_WORK.checked_shr(depth).unwrap_or(0), found);
        };
        if threads < 2 || cell.members.len() < MANY_INKS {
            return halves.iter().for_each(|half| self.divide(half, depth + 1, threads, found));
        }
        let apart = || {
            let mut theirs = Overlaps::default();
            self.divide(&halves[0], depth + 1, threads / 2, &mut theirs);
            theirs
        };
        let here = || self.divide(&halves[1], depth + 1, threads - threads / 2, found);
        let (theirs, ()) = stack::beside(apart, here);
        found.pairs.extend(theirs.pairs);
        found.is_rough |= theirs.is_rough;
    }

    /// Two halves of a cell, if they take fewer comparisons than the whole.
    fn cut(&self, cell: &Cell) -> Option<[Cell; 2]> {
        if cell.members.len() <= FEW_INKS {
            return None;
        }
        let pairs = |cell: &Cell| (cell.members.len() as f64).powi(2);
        let pays = |[low, high]: &[Cell; 2]| pairs(low) + pairs(high) < 0.9 * pairs(cell);
        let upright = |axis| Some(self.cut_upright(cell, axis)).filter(pays);
        upright(cell.bounds.longer_axis())
            .or_else(|| upright(1 - cell.bounds.longer_axis()))
            .or_else(|| self.cut_along_hatching(cell).filter(pays))
    }

    fn cut_upright(&self, &Cell { ref members, bounds }: &Cell, axis: usize) -> [Cell; 2] {
        let cut = median(members, |Member { frame, .. }| {
            let inside = frame.intersection(bounds);
            inside.min[axis].midpoint(inside.max[axis]).into()
        }) as f32;
        let (mut low, mut high) = (bounds, bounds);
        (low.max[axis], high.min[axis]) = (cut, cut);
        [low, high].map(|half| {
            let enters = |member: &&Member| {
                let straddles = member.frame.min[axis] <= cut && cut <= member.frame.max[axis];
                let around = half.grown(self.contact.clearance / 2.0);
                member.frame.meets(half) && (!straddles || self.ink(member).enters(around))
            };
            Cell { members: members.iter().filter(enters).copied().collect(), bounds: half }
        })
    }

    /// No upright cut parts long slanted lines, but one that runs beside them does.
    fn cut_along_hatching(&self, &Cell { ref members, bounds }: &Cell) -> Option<[Cell; 2]> {
        let sample = self.ink(&members[members.len() / 2]).quads.iter().take(FEW_INKS);
        let sides = sample.flat_map(|quad| quad.sides());
        let slanted = sides.map(|side| side.p1 - side.p0).filter(|along| along.y != 0.0);
        let along =
            slanted.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.normalize();
        let span = |member: &Member| {
            let ink = self.ink(member);
            let margin = f64::from(ink.reach + self.contact.clearance / 2.0);
            let framed = [ink.bounds.quad()];
            let quads = if ink.quads.len() > 2 * FEW_INKS { &framed[..] } else { &ink.quads };
            let spans = quads.iter().map(|quad| quad.span([-along.y, along.x]));
            let (low, high) = spans.fold((f64::MAX, f64::MIN), hull);
            (low - margin, high + margin)
        };
        let cut = median(members, |member| span(member).0);
        let low = members.iter().filter(|member| span(member).0 <= cut).copied().collect();
        let high = members.iter().filter(|member| span(member).1 >= cut).copied().collect();
        Some([low, high].map(|members| Cell { members, bounds }))
    }

    fn compare(&self, &Cell { ref members, bounds }: &Cell, work: u32, found: &mut Overlaps) {
        // For each member, a bit for each earlier one that it follows: how many words are all
        // ones, and where the rest are in `words`.
        let mut rows: Vec<(usize, std::ops::Range<usize>)> = Vec::with_capacity(members.len());
        let mut words: Vec<u64> = Vec::new();
        let mut follows = vec![0u64; members.len().div_ceil(64)];
        for (place, later) in members.iter().enumerate() {
            if found.steps > BUDGET || words.len() > MOST_WORDS || self.monitor.is_cancelled() {
                found.is_rough = true;
                found.pairs.extend(members.windows(2).map(|pair| (pair[0].index, pair[1].index)));
                return;
            }
            if place % 64 == 0 {
                let share = work / members.len().div_ceil(64) as u32;
                let done = self.done.fetch_add(share, Ordering::Relaxed);
                self.monitor.report(Stage::Overlaps, done as f32 / ALL_WORK as f32);
            }
            let (mut full, mut word) = (0, place.div_ceil(64));
            while word > full {
                word -= 1;
                let chunk = &members[word * 64..place.min(word * 64 + 64)];
                let near = |bits, earlier: &Member| {
                    bits << 1 | u64::from(earlier.frame.meets(later.frame))
                };
                let mut untried = chunk.iter().rev().fold(0, near);
                found.steps += 32;
                while let Some(bit) = (untried & !follows[word]).checked_ilog2() {
                    untried ^= 1 << bit;
                    let earlier = chunk[bit as usize].index;
                    let inks = (self.inks[earlier as usize], self.inks[later.index as usize]);
                    if inks.0.meets(inks.1, self.contact, bounds, &mut found.steps) {
                        found.pairs.push((earlier, later.index));
                        let (ones, rest) = rows[word * 64 + bit as usize].clone();
                        for (to, from) in follows[ones..].iter_mut().zip(&words[rest]) {
                            *to |= from;
                        }
                        follows[word] |= 1 << bit;
                        full = full.max(ones);
                    }
                }
            }
            let used = &mut follows[..place.div_ceil(64)];
            full += used[full..].iter().take_while(|&&word| word == u64::MAX).count();
            let end = used.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1).max(full);
            rows.push((full, words.len()..words.len() + end - full));
            words.extend(&used[full..end]);
            used.fill(0);
        }
    }
}

/// The median of a sample.
fn median(members: &[Member], position: impl Fn(&Member) -> f64) -> f64 {
    let mut sample: Vec<f64> =
        members.iter().step_by(members.len() / 64 + 1).map(position).collect();
    let middle = sample.len() / 2;
    *sample.select_nth_unstable_by(middle, f64::total_cmp).1
}
