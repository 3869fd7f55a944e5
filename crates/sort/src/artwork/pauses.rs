//! The rules of a pause, which stands between two units and which nothing passes.

use hashbrown::{HashMap, HashSet};

use super::Artwork;
use super::order::Pair;

/// Up to this many rules, each unit before a pause gets one to each unit after it.
const FEW_RULES: usize = 1 << 12;

/// The rules for the artwork's pauses, given its other `pairs`.
///
/// It is enough to lead from the units that nothing waits for to those that wait for nothing. If
/// these are many, one unit stands for all of its color. That costs no pick-up: a unit that nothing
/// waits for can always move to the last pick-up of its color before the pause, and likewise after.
pub(super) fn rules(artwork: &Artwork, pairs: &[Pair]) -> Vec<Pair> {
    if artwork.pauses.is_empty() {
        return Vec::new();
    }
    let (mut has_earlier, mut has_later) = (HashSet::new(), HashSet::new());
    let in_one_section = |a: u32, b: u32| artwork.pauses_before(a) == artwork.pauses_before(b);
    let is_painted = |unit: u32| artwork.units[unit as usize].is_painted();
    for &(earlier, later) in pairs {
        if in_one_section(earlier, later) && is_painted(earlier) && is_painted(later) {
            has_later.insert(earlier);
            has_earlier.insert(later);
        }
    }
    let painted: Vec<u32> = artwork.painted_units().map(|(number, _)| number).collect();
    let sections: Vec<&[u32]> = painted.chunk_by(|&a, &b| in_one_section(a, b)).collect();
    let mut rules = Vec::new();
    for pair in sections.windows(2) {
        let (mut lasts, mut firsts) = (pair[0].to_vec(), pair[1].to_vec());
        lasts.retain(|unit| !has_later.contains(unit));
        lasts.reverse();
        firsts.retain(|unit| !has_earlier.contains(unit));
        if lasts.len().saturating_mul(firsts.len()) > FEW_RULES {
            keep_one_of_each_color(artwork, &mut lasts, &mut rules);
            keep_one_of_each_color(artwork, &mut firsts, &mut rules);
        }
        rules.extend(lasts.iter().flat_map(|&last| firsts.iter().map(move |&first| (last, first))));
    }
    rules
}

/// Keeps the first of `units` in each color, and adds the rules that hold the others beyond it.
fn keep_one_of_each_color(artwork: &Artwork, units: &mut Vec<u32>, rules: &mut Vec<Pair>) {
    let mut kept = HashMap::new();
    units.retain(|&unit| {
        let tasks = artwork.units[unit as usize].tasks.clone();
        if tasks.clone().skip(1).any(|task| artwork.needs_new_pickup(task)) {
            return true;
        }
        let first = *kept.entry(artwork.tasks[tasks.start].color).or_insert(unit);
        if first != unit {
            rules.push((first.min(unit), first.max(unit)));
        }
        first == unit
    });
}
