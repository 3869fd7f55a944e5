//! Merges colors into as few as it can, with none moving further than a given distance.
//!
//! This is a set cover: each candidate for a new color covers the old ones that are near enough.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::color::{MOST_LIGHTNESS_WEIGHT, Shade};
use crate::artwork::Monitor;

/// Up to this many colors, the middle of each pair is a candidate too.
const MOST_FOR_MIDDLES: usize = 100;
/// Up to this many, each color is a candidate. Beyond it, only some that are spread evenly are.
const MOST_CANDIDATES: usize = 1500;
/// How many times the search for a smaller cover may try a candidate, in all.
const SEARCH_STEPS: u64 = 300_000;

/// The new color for each of `shades`. They are distinct, and earlier ones rather stay as they are.
/// There is no answer if the sort is cancelled.
pub(super) fn merge(shades: &[Shade], distance: f32, monitor: &Monitor) -> Option<Vec<Shade>> {
    let index = ShadeIndex::new(shades, distance);
    let candidates = candidates(&index, monitor);
    let in_time = candidates.iter().take_while(|_| !monitor.is_cancelled());
    let covers: Vec<Vec<usize>> =
        in_time.map(|&candidate| index.within(candidate, distance)).collect();
    if monitor.is_cancelled() {
        return None;
    }
    let chosen = smaller_cover(&covers, greedy_cover(&covers, shades.len()), shades.len());

    let mut nearest = vec![(f32::INFINITY, 0); shades.len()];
    for &candidate in &chosen {
        for &shade in &covers[candidate] {
            let gap = shades[shade].distance(candidates[candidate]);
            nearest[shade] = if gap < nearest[shade].0 { (gap, candidate) } else { nearest[shade] };
        }
    }
    let mut merged = shades.to_vec();
    for &candidate in &chosen {
        if monitor.is_cancelled() {
            return None;
        }
        let mut group = covers[candidate].clone();
        group.retain(|&shade| nearest[shade].1 == candidate);
        group.sort_unstable();
        let mut members = group.iter().map(|&shade| shades[shade]);
        let others = members.clone();
        let own = members.find(|&own| others.clone().all(|other| other.distance(own) <= distance));
        group.iter().for_each(|&shade| merged[shade] = own.unwrap_or(candidates[candidate]));
    }
    Some(merged)
}

/// How many of `shades` have another within `distance`.
pub(crate) fn count_near(shades: &[Shade], distance: f32) -> usize {
    let index = ShadeIndex::new(shades, distance);
    shades.iter().filter(|&&shade| index.within(shade, distance).len() > 1).count()
}

/// Finds the colors near a given one.
struct ShadeIndex<'s> {
    shades: &'s [Shade],
    distance: f32,
    tree: RTree<GeomWithData<[f32; 3], usize>>,
}

impl<'s> ShadeIndex<'s> {
    fn new(shades: &'s [Shade], distance: f32) -> Self {
        let points =
            shades.iter().zip(0..).map(|(it, place)| GeomWithData::new(it.lab.into(), place));
        Self { shades, distance, tree: RTree::bulk_load(points.collect()) }
    }

    fn within(&self, center: Shade, distance: f32) -> Vec<usize> {
        // CIEDE2000 forgives more between vivid colors, and most between blues.
        let chroma = center.lab.a.hypot(center.lab.b) + 4.0 * distance;
        let across = 2.0 * distance * (1.0 + 0.045 * chroma);
        let reach = [distance * MOST_LIGHTNESS_WEIGHT, across, across];
        let middle = <[f32; 3]>::from(center.lab);
        let [low, high] = [-1.0, 1.0].map(|sign| [0, 1, 2].map(|at| middle[at] + sign * reach[at]));
        let boxed = self.tree.locate_in_envelope(AABB::from_corners(low, high));
        let places = boxed.map(|point| point.data);
        places.filter(|&place| self.shades[place].distance(center) <= distance).collect()
    }
}

/// Between them, the candidates cover every color.
fn candidates(index: &ShadeIndex, monitor: &Monitor) -> Vec<Shade> {
    let ShadeIndex { shades, distance, .. } = *index;
    if shades.len() > MOST_CANDIDATES {
        let (mut is_near_one, mut spread) = (vec![false; shades.len()], Vec::new());
        for (place, &shade) in shades.iter().enumerate() {
            if !is_near_one[place] && !monitor.is_cancelled() {
                let near = index.within(shade, distance / 2.0);
                near.into_iter().for_each(|it| is_near_one[it] = true);
                spread.push(shade);
            }
        }
        return spread;
    }
    let mut candidates = shades.to_vec();
    for (place, &shade) in shades.iter().enumerate().filter(|_| shades.len() <= MOST_FOR_MIDDLES) {
        let near = shades[..place].iter().filter(|other| other.distance(shade) <= 2.0 * distance);
        candidates.extend(near.map(|other| Shade::near((shade.lab + other.lab) / 2.0)));
    }
    candidates
}

/// Takes the candidate that covers the most that is left, and at last drops those that others
/// have made needless.
fn greedy_cover(covers: &[Vec<usize>], colors: usize) -> Vec<usize> {
    let mut heap: BinaryHeap<_> =
        covers.iter().enumerate().map(|(place, cover)| (cover.len(), Reverse(place))).collect();
    let (mut times_covered, mut chosen) = (vec![0u32; colors], Vec::new());
    while let Some((gain, Reverse(candidate))) = heap.pop() {
        match covers[candidate].iter().filter(|&&color| times_covered[color] == 0).count() {
            0 => {}
            left if left < gain => heap.push((left, Reverse(candidate))),
            _ => {
                covers[candidate].iter().for_each(|&color| times_covered[color] += 1);
                chosen.push(candidate);
            }
        }
    }
    chosen.retain(|&candidate| {
        let is_needed = covers[candidate].iter().any(|&color| times_covered[color] == 1);
        covers[candidate].iter().filter(|_| !is_needed).for_each(|&it| times_covered[it] -= 1);
        is_needed
    });
    chosen
}

/// `cover`, or a smaller one. Each family of colors that candidates link is searched on its own.
fn smaller_cover(covers: &[Vec<usize>], cover: Vec<usize>, colors: usize) -> Vec<usize> {
    let mut covered_by = vec![Vec::new(); colors];
    for (candidate, cover) in covers.iter().enumerate() {
        cover.iter().for_each(|&color| covered_by[color].push(candidate));
    }
    let mut is_chosen = vec![false; covers.len()];
    cover.into_iter().for_each(|candidate| is_chosen[candidate] = true);
    let (mut is_seen, mut bit_of) = (vec![false; covers.len()], vec![None; colors]);
    let (mut steps, mut smallest) = (SEARCH_STEPS, Vec::new());
    for first in 0..colors {
        if bit_of[first].is_some() {
            continue;
        }
        let (mut family, mut candidates, mut next) = (vec![first], Vec::new(), 0);
        bit_of[first] = Some(0);
        while let Some(&color) = family.get(next) {
            for &candidate in &covered_by[color] {
                if !std::mem::replace(&mut is_seen[candidate], true) {
                    candidates.push(candidate);
                    for &other in &covers[candidate] {
                        if bit_of[other].is_none() {
                            bit_of[other] = Some(family.len());
                            family.push(other);
                        }
                    }
                }
            }
            next += 1;
        }
        let mut best: Vec<usize> = candidates.into_iter().filter(|&it| is_chosen[it]).collect();
        if best.len() > 1 && family.len() <= u128::BITS as usize {
            let mask = |candidate: usize| {
                let bits = covers[candidate].iter().filter_map(|&it| bit_of[it]);
                bits.fold(0, |all, bit| all | 1 << bit)
            };
            let choices =
                |&color: &usize| covered_by[color].iter().map(|&it| (mask(it), it)).collect();
            let mut search = CoverSearch::new(family.iter().map(choices).collect(), best, steps);
            search.extend(u128::MAX >> (u128::BITS as usize - family.len()), &mut Vec::new());
            (best, steps) = (search.best, search.steps);
        }
        smallest.extend(best);
    }
    smallest
}

/// Branch and bound over one family, with a bit for each of its colors.
struct CoverSearch {
    /// For each color, the candidates that cover it, each with all that it covers.
    choices: Vec<Vec<(u128, usize)>>,
    /// For each color, those that can share a candidate with it.
    neighbours: Vec<u128>,
    best: Vec<usize>,
    steps: u64,
}

impl CoverSearch {
    fn new(mut choices: Vec<Vec<(u128, usize)>>, best: Vec<usize>, steps: u64) -> Self {
        for list in &mut choices {
            list.sort_by_key(|choice| Reverse(choice.0.count_ones()));
            for choice in std::mem::take(list) {
                if list.iter().all(|wider| choice.0 & !wider.0 != 0) {
                    list.push(choice);
                }
            }
        }
        let neighbours = choices.iter().map(|list| list.iter().fold(0, |all, it| all | it.0));
        Self { neighbours: neighbours.collect(), choices, best, steps }
    }

    fn extend(&mut self, left: u128, chosen: &mut Vec<usize>) {
        // Colors of which no two can share a candidate need one each.
        let (mut apart, mut needed) = (left, 0);
        while apart != 0 {
            apart &= !self.neighbours[apart.trailing_zeros() as usize];
            needed += 1;
        }
        if chosen.len() + needed >= self.best.len() || self.steps == 0 {
            return;
        }
        let open = (0..self.choices.len()).filter(|color| left >> color & 1 == 1);
        let Some(hardest) = open.min_by_key(|&color| self.choices[color].len()) else {
            return self.best.clone_from(chosen);
        };
        for place in 0..self.choices[hardest].len() {
            let (covered, candidate) = self.choices[hardest][place];
            self.steps = self.steps.saturating_sub(1);
            chosen.push(candidate);
            self.extend(left & !covered, chosen);
            chosen.pop();
        }
    }
}
