//! The search by layers for a graph whose state fits one word, such as a contest board.
//!
//! Setting up a [pass](crate::counted_pass) takes longer than solving these. This uses only its rules of
//! dominance and of finishing a color, which are proved there.

use crate::graph::{Graph, Word};
use crate::simd::ones;

const MOST_TASKS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
struct State {
    left: u64,
    parent: u32,
    color: u32,
}

struct Masks {
    of_color: [u64; MOST_TASKS],
    /// For each task, those that it waits for by loose rules and by steps.
    waits_for: [[u64; 2]; MOST_TASKS],
}

/// An optimal word, unless the graph is too large or some layer has over `widest` states.
pub fn solve_tiny(graph: &Graph, widest: usize) -> Option<Word> {
    let masks = Masks::new(graph)?;
    let colors = &masks.of_color[..graph.colors];
    let mut states = Vec::with_capacity(MOST_TASKS);
    states.push(State { left: colors.iter().sum(), parent: 0, color: 0 });
    let mut layer = 0..1;
    // A state with nothing left dominates its whole layer.
    while states[layer.start].left != 0 {
        for parent in layer.clone() {
            let left = states[parent].left;
            let child = |(&tasks, color): (&u64, u32)| State {
                left: masks.paint(left, tasks),
                parent: parent as u32,
                color,
            };
            let first = states.len();
            for child in colors.iter().zip(0..).map(child).filter(|child| child.left != left) {
                if child.left & colors[child.color as usize] == 0 {
                    states.truncate(first);
                    states.push(child);
                    break;
                }
                states.push(child);
            }
            drop_dominated(&mut states, layer.end, first);
            if states.len() - layer.end > widest {
                return None;
            }
        }
        layer = layer.end..states.len();
    }
    let back = |&state: &usize| Some(states[state].parent as usize);
    let path = std::iter::successors(Some(layer.start), back).take_while(|&state| state > 0);
    let mut word: Word = path.map(|state| states[state].color).collect();
    word.reverse();
    Some(word)
}

/// Merges the states from `new` on into those from `layer` on, of which none dominates another.
fn drop_dominated(states: &mut Vec<State>, layer: usize, new: usize) {
    let mut end = new;
    for next in new..states.len() {
        let state = states[next];
        if states[layer..end].iter().all(|kept| kept.left & !state.left != 0) {
            let mut kept = layer;
            for other in layer..end {
                states[kept] = states[other];
                kept += usize::from(state.left & !states[kept].left != 0);
            }
            states[kept] = state;
            end = kept + 1;
        }
    }
    states.truncate(end);
}

impl Masks {
    fn new(graph: &Graph) -> Option<Self> {
        if graph.len().max(graph.colors) > MOST_TASKS {
            return None;
        }
        let mut masks = Self { of_color: [0; MOST_TASKS], waits_for: [[0; 2]; MOST_TASKS] };
        for (v, &color) in graph.color.iter().enumerate() {
            masks.of_color[color as usize] |= 1 << v;
            for link in &graph.before[v] {
                masks.waits_for[v][usize::from(link.is_step())] |= 1 << link.task();
            }
        }
        Some(masks)
    }

    /// What is left after a pick-up of the color that has `tasks`.
    fn paint(&self, left: u64, tasks: u64) -> u64 {
        ones(left & tasks).fold(left, |now, v| {
            let [loose, steps] = self.waits_for[v];
            now & !(u64::from(loose & now | steps & left == 0) << v)
        })
    }
}
