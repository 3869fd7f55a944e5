//! The rules of a pause, which stands between two units and which nothing passes.

use hashbrown::HashMap;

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
    let Artwork { units, pauses, .. } = artwork;
    if pauses.is_empty() {
        return Vec::new();
    }
    let section = |unit: u32| pauses.partition_point(|&first| first <= unit);
    let is_painted = |unit: u32| !units[unit as usize].tasks.is_empty();
    let (mut is_first, mut is_last) = (vec![true; units.len()], vec![true; units.len()]);
    for &(earlier, later) in pairs.iter().filter(|pair| section(pair.0) == section(pair.1)) {
        if is_painted(earlier) && is_painted(later) {
            (is_last[earlier as usize], is_first[later as usize]) = (false, false);
        }
    }
    let painted: Vec<u32> = (0..units.len() as u32).filter(|&unit| is_painted(unit)).collect();
    let sections: Vec<&[u32]> = painted.chunk_by(|&a, &b| section(a) == section(b)).collect();
    let mut rules = Vec::new();
    for pair in sections.windows(2) {
        let mut lasts: Vec<u32> =
            pair[0].iter().rev().copied().filter(|&unit| is_last[unit as usize]).collect();
        let mut firsts: Vec<u32> =
            pair[1].iter().copied().filter(|&unit| is_first[unit as usize]).collect();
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
        rules.extend((first != unit).then(|| (first.min(unit), first.max(unit))));
        first == unit
    });
}
