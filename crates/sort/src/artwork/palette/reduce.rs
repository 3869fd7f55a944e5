//! Chooses a few colors to stand for many, by weighted k-means in CIELAB.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::color::Shade;
use crate::artwork::Monitor;

const MOST_ROUNDS: u64 = 30;
/// How many distances the rounds may measure in all.
const MOST_DISTANCES: u64 = 100_000_000;

type Point = [f32; 3];

/// A color, and how much of it shows.
pub(super) type Weighted = (Shade, f32);

/// At most `count` of `shades`, which are distinct. The choice is among them, and not of their
/// means, so that flat artwork keeps its main colors exactly and threads stay threads.
pub(super) fn reduce(shades: &[Weighted], count: usize, monitor: &Monitor) -> Vec<Shade> {
    let mut groups = split(shades, count);
    let rounds = MOST_DISTANCES / (shades.len() as u64 * groups.len() as u64).max(1);
    for _ in (0..rounds.min(MOST_ROUNDS)).take_while(|_| !monitor.is_cancelled()) {
        let means: Vec<Point> = groups.iter().map(|group| mean(group)).collect();
        let mut next = vec![Vec::new(); groups.len()];
        for &shade in shades {
            next[closest(means.iter().copied(), shade.0.lab.into())].push(shade);
        }
        let is_settled = next.iter().map(|group| mean(group)).eq(means);
        if is_settled || next.iter().any(Vec::is_empty) {
            break;
        }
        groups = next;
    }
    let middle = |group: &Vec<Weighted>| {
        group[closest(group.iter().map(|member| member.0.lab.into()), mean(group))].0
    };
    groups.iter().map(middle).collect()
}

/// The first groups. The one with the greatest error is cut across its widest axis, again and again.
fn split(shades: &[Weighted], count: usize) -> Vec<Vec<Weighted>> {
    // The bits of floats that are not negative are in the order of the floats.
    let error = |group: &[Weighted]| spread(group).iter().sum::<f32>().to_bits();
    let mut groups = Vec::from_iter((!shades.is_empty()).then(|| shades.to_vec()));
    let mut worst: BinaryHeap<_> = groups.iter().map(|all| (error(all), Reverse(0))).collect();
    while groups.len() < count
        && let Some((_, Reverse(place))) = worst.pop()
    {
        let (spread, mean) = (spread(&groups[place]), mean(&groups[place]));
        let axis = (0..3).max_by(|&a, &b| spread[a].total_cmp(&spread[b])).unwrap_or(0);
        let along = |member: &Weighted| Point::from(member.0.lab)[axis];
        let group = &mut groups[place];
        if group.len() > 1 {
            group.sort_by(|a, b| along(a).total_cmp(&along(b)));
            let cut = group.partition_point(|member| along(member) < mean[axis]);
            let upper = group.split_off(cut.clamp(1, group.len() - 1));
            worst.extend([(error(group), Reverse(place)), (error(&upper), Reverse(groups.len()))]);
            groups.push(upper);
        }
    }
    groups
}

fn mean(group: &[Weighted]) -> Point {
    let total: f32 = group.iter().map(|member| member.1).sum();
    [0, 1, 2].map(|axis| {
        group.iter().map(|(shade, weight)| Point::from(shade.lab)[axis] * weight).sum::<f32>()
            / total
    })
}

/// The weighted squares of the distances from the mean, along each axis.
fn spread(group: &[Weighted]) -> Point {
    let mean = mean(group);
    [0, 1, 2].map(|axis| {
        let square = |shade: &Shade| (Point::from(shade.lab)[axis] - mean[axis]).powi(2);
        group.iter().map(|(shade, weight)| square(shade) * weight).sum()
    })
}

fn closest(points: impl Iterator<Item = Point>, to: Point) -> usize {
    let gaps = points.map(|point| (0..3).map(|axis| (point[axis] - to[axis]).powi(2)).sum::<f32>());
    gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}
