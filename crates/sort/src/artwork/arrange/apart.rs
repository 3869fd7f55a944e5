//! Separates neighbours that must not be painted one straight after the other.

use super::part::PickupPart;

/// How many places a unit is moved at most, which keeps the time linear.
const FARTHEST: usize = 16;

/// Moves units of `part` in `order` until no two neighbours `clash`, as far as single moves can.
pub(super) fn separate(
    part: &PickupPart,
    order: &mut [usize],
    clash: &impl Fn(usize, usize) -> bool,
) {
    let start = part.places.start;
    let mut members: Vec<usize> = (0..part.len()).collect();
    let clashes = |order: &[usize], later: usize| {
        (1..order.len()).contains(&later) && clash(order[later - 1], order[later])
    };
    for later in start..=part.places.end {
        if !clashes(order, later) {
            continue;
        }
        let both = [later, later - 1].into_iter().filter(|place| part.places.contains(place));
        let moves: Vec<_> = both.flat_map(|place| moves(part, &members, place - start)).collect();
        for (from, to) in moves {
            shift(&mut order[start..], from, to);
            // The unit has two new neighbours, and its old ones now meet.
            let joints = [to, to + 1, if from < to { from } else { from + 1 }];
            if !joints.into_iter().any(|joint| clashes(order, start + joint)) {
                shift(&mut members, from, to);
                break;
            }
            shift(&mut order[start..], to, from);
        }
    }
}

/// The moves of the member at `from` that pass nothing which it keeps its order with.
fn moves(
    part: &PickupPart,
    members: &[usize],
    from: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let (earlier, later) = (&part.earlier[members[from]], &part.later[members[from]]);
    let on = (from + 1..members.len()).take_while(|&to| !later.contains(&members[to]));
    let back = (0..from).rev().take_while(|&to| !earlier.contains(&members[to]));
    on.take(FARTHEST).chain(back.take(FARTHEST)).map(move |to| (from, to))
}

fn shift(items: &mut [usize], from: usize, to: usize) {
    if from < to { items[from..=to].rotate_left(1) } else { items[to..=from].rotate_right(1) }
}
