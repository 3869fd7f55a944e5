//! Finds, among the ways to sew a row of threads with the fewest loads, one with the fewest halts.
//!
//! Once the halts are fixed, it is best to keep at each the cones that are needed soonest (Tang and
//! Denardo). So only the halts are searched, breadth first. A state is a halt and the cones on the
//! machine, and counts only if Belady's rule can still finish from it with the fewest loads.

use std::collections::VecDeque;

use brushplan_core::ColorId;
use hashbrown::{HashMap, HashSet};

/// In units of a few nanoseconds.
const MOST_WORK: usize = 30_000_000;
const NEVER: usize = usize::MAX;

/// The cones that are needed again, each named by the step that needs it next, in rising order.
type Cones = Vec<usize>;

struct State {
    /// The machine stands before this step, and has not been threaded for it yet.
    step: usize,
    cones: Cones,
    loads: usize,
    earlier: Option<usize>,
}

struct Row {
    /// For each step, the next with its thread.
    next_use: Vec<usize>,
    needles: usize,
}

/// Whether each step needs a load, unless the search is too long. The machine `stops` anyway after
/// the steps that are marked.
pub(super) fn loads(
    word: &[ColorId],
    needles: usize,
    loaded: &[ColorId],
    stops: &[bool],
) -> Option<Vec<bool>> {
    let (mut next_use, mut first_use) = (vec![NEVER; word.len()], HashMap::new());
    for (step, color) in word.iter().enumerate().rev() {
        next_use[step] = first_use.insert(color, step).unwrap_or(NEVER);
    }
    let row = Row { next_use, needles };
    let mut cones = Vec::from_iter(loaded.iter().filter_map(|color| first_use.remove(color)));
    cones.sort_unstable();
    let fewest = row.fewest_loads(0, cones.clone());

    let mut states = vec![State { step: 0, cones, loads: 0, earlier: None }];
    let (mut waiting, mut seen, mut work) = (VecDeque::from([0]), HashSet::new(), 0);
    while let Some(number) = waiting.pop_front() {
        let State { step, loads, .. } = states[number];
        if step == word.len() {
            return Some(row.loads_up_to(&states, number));
        }
        // Every way to one state has as many halts left to make, and the first has made the fewest.
        if !seen.insert((step, states[number].cones.clone())) {
            continue;
        }
        for end in step + 1..=word.len() {
            work += (word.len() - step) * (10 + needles.min(word.len()) / 4);
            if work > MOST_WORK {
                return None;
            }
            let Some((cones, added)) = row.sewn(&states[number], end) else { break };
            let loads = loads + added.len();
            // A longer stretch with no halt would not take fewer.
            if loads + row.fewest_loads(end, cones.clone()) > fewest {
                break;
            }
            if end == word.len() || stops[end - 1] {
                waiting.push_front(states.len());
            } else {
                waiting.push_back(states.len());
            }
            states.push(State { step: end, cones, loads, earlier: Some(number) });
        }
    }
    None
}

impl Row {
    /// The cones after sewing from a state up to `end` with no halt, and the steps that need a
    /// load. There are none if the needles are too few for that.
    fn sewn(&self, from: &State, end: usize) -> Option<(Cones, Vec<usize>)> {
        let (mut used, mut loads, mut threads) = (Cones::new(), Vec::new(), 0);
        for step in from.step..end {
            if let Some(place) = used.iter().position(|&next| next == step) {
                used[place] = self.next_use[step];
                continue;
            }
            used.push(self.next_use[step]);
            threads += 1;
            if from.cones.binary_search(&step).is_err() {
                loads.push(step);
            }
        }
        let spare = self.needles.checked_sub(threads)?;
        used.extend(from.cones.iter().filter(|&&next| next >= end).take(spare));
        used.retain(|&next| next != NEVER);
        used.sort_unstable();
        Some((used, loads))
    }

    /// The loads from step `start` on, if the machine may halt before every step.
    fn fewest_loads(&self, start: usize, mut cones: Cones) -> usize {
        let mut loads = 0;
        for (step, &next) in self.next_use.iter().enumerate().skip(start) {
            if cones.first() == Some(&step) {
                cones.remove(0);
            } else {
                loads += 1;
                cones.truncate(self.needles - 1);
            }
            if next != NEVER {
                cones.insert(cones.partition_point(|&other| other < next), next);
            }
        }
        loads
    }

    /// Whether each step needs a load, on the way that ends with the state `last`.
    fn loads_up_to(&self, states: &[State], mut last: usize) -> Vec<bool> {
        let mut loads = vec![false; self.next_use.len()];
        while let Some(earlier) = states[last].earlier {
            let (_, steps) = self.sewn(&states[earlier], states[last].step).expect("it was sewn");
            steps.into_iter().for_each(|step| loads[step] = true);
            last = earlier;
        }
        loads
    }
}
