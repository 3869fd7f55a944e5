//! Units that show on a screen but are not painted, such as Ink/Stitch's command symbols.
//!
//! They cost no pick-up, so the search does not see them. Rules are led past them, and they are
//! put back afterwards.

use super::pairs::{Pair, successors};
use crate::artwork::Artwork;

/// Past this many rules round one unpainted unit, they are led through one painted unit instead.
const MOST_BRIDGES: usize = 1 << 14;

/// The rules among the painted units that `pairs` make, with those that pass an unpainted one.
pub(super) fn among_painted(artwork: &Artwork, pairs: &[Pair]) -> Vec<Pair> {
    let units = &artwork.units;
    if units.iter().all(|unit| unit.is_painted()) {
        return pairs.to_vec();
    }
    let after = successors(units.len(), pairs.to_vec());
    let mut before: Vec<Vec<u32>> = vec![Vec::new(); units.len()];
    let mut rules = Vec::new();
    for unit in 0..units.len() {
        let mut sources = std::mem::take(&mut before[unit]);
        sources.sort_unstable();
        sources.dedup();
        if units[unit].is_painted() || sources.len() * after[unit].len() > MOST_BRIDGES {
            let funnel = sources.pop_if(|_| !units[unit].is_painted()).unwrap_or(unit as u32);
            rules.extend(sources.iter().map(|&source| (source, funnel)));
            sources = vec![funnel];
        }
        after[unit].iter().for_each(|&later| before[later as usize].extend(&sources));
    }
    rules
}

/// Every unit, given an order of the `painted` ones that keeps the `pairs`. An unpainted unit goes
/// as near as the rules let it to the place after its anchor.
pub(crate) fn with_unpainted(
    artwork: &Artwork,
    painted: &[usize],
    pairs: &[Pair],
    between_pickups: bool,
) -> Vec<usize> {
    let (units, mut order) = (&artwork.units, painted.to_vec());
    if painted.len() == units.len() {
        return order;
    }
    // How many painted units come before each unit, itself included.
    let mut places = vec![0; units.len()];
    painted.iter().enumerate().for_each(|(place, &unit)| places[unit] = place + 1);
    let after = successors(units.len(), pairs.to_vec());
    let after = |unit: usize| after[unit].iter().map(|&later| later as usize);
    let mut latest = vec![0; units.len()];
    for unit in (0..units.len()).rev() {
        let before_all = || after(unit).map(|later| latest[later]).min().unwrap_or(painted.len());
        latest[unit] = if units[unit].is_painted() { places[unit] - 1 } else { before_all() };
    }
    let ends_pickup = |place: usize| {
        let color = |task: usize| artwork.tasks[task].color;
        let tasks = |place: usize| &units[painted[place]].tasks;
        place == 0
            || place == painted.len()
            || color(tasks(place - 1).end - 1) != color(tasks(place).start)
    };
    let mut earliest = vec![0; units.len()];
    for unit in 0..units.len() {
        if !units[unit].is_painted() {
            let anchor = units[unit].anchor.or(unit.checked_sub(1));
            let wanted = anchor.map_or(0, |it| places[it]).min(latest[unit]).max(earliest[unit]);
            let mut nearby = (wanted..=latest[unit]).chain((earliest[unit]..wanted).rev());
            places[unit] = nearby.find(|&at| !between_pickups || ends_pickup(at)).unwrap_or(wanted);
            order.push(unit);
        }
        after(unit).for_each(|later| earliest[later] = earliest[later].max(places[unit]));
    }
    order.sort_by_key(|&unit| places[unit]);
    order
}
