//! The per-color bound.
//!
//! A task's *level* is the most pick-ups of its own color that one chain from it needs. The tasks
//! of one color and level form a *tier*.
//!
//! **Claim.** Whatever is left to paint needs a pick-up for each tier that it still has a task of.
//!
//! **Proof.** A task of level k + 1 comes at least one pick-up before some task of its color and
//! level k. So while a tier has a task left, the next pick-up cannot finish the tier below, nor any
//! lower one. A pick-up therefore finishes one tier at most.

use multiversion::multiversion;

use crate::graph::Graph;

/// Colors followed in one sweep.
const SWEEP_COLORS: usize = 8;
/// Sweeps may cost this many times the graph's size, and [`FREE_WORK`] more, so that many colors
/// cannot make them quadratic. Colors left over count only chains within their color.
const MOST_SWEEPS: u64 = 8;
const FREE_WORK: u64 = 1 << 22;

pub struct Tiers {
    pub of_task: Vec<u32>,
    /// The tiers of color `c` are `first_of_color[c]..first_of_color[c + 1]`, the lowest first.
    pub first_of_color: Vec<u32>,
}

impl Tiers {
    pub fn new(graph: &Graph) -> Self {
        Self::within(graph, MOST_SWEEPS * graph.size() + FREE_WORK)
    }

    pub fn within(graph: &Graph, work: u64) -> Self {
        let mut of_task = levels(graph, work);
        let mut first_of_color = vec![0; graph.colors + 1];
        for (&color, &level) in graph.color.iter().zip(&of_task) {
            first_of_color[color as usize + 1] = level.max(first_of_color[color as usize + 1]);
        }
        for color in 0..graph.colors {
            first_of_color[color + 1] += first_of_color[color];
        }
        for (&color, level) in graph.color.iter().zip(&mut of_task) {
            *level = first_of_color[color as usize] + *level - 1;
        }
        Self { of_task, first_of_color }
    }

    /// The bound for each color alone.
    pub fn of_each_color(&self) -> Vec<u32> {
        self.first_of_color.windows(2).map(|ends| ends[1] - ends[0]).collect()
    }

    /// The bound for the whole graph.
    pub fn count(&self) -> usize {
        self.first_of_color.last().map_or(0, |&count| count as usize)
    }
}

fn levels(graph: &Graph, mut work: u64) -> Vec<u32> {
    let mut level = vec![1; graph.len()];
    let mut span = vec![(u32::MAX, 0); graph.colors];
    for v in (0..graph.len()).rev() {
        let own = graph.after[v].iter().filter(|w| graph.color[w.task()] == graph.color[v]);
        level[v] = own.map(|w| level[w.task()] + w.gap()).max().unwrap_or(1);
        let span = &mut span[graph.color[v] as usize];
        *span = (v as u32, span.1.max(v as u32));
    }
    let repeated: Vec<u32> =
        (0..graph.colors as u32).filter(|&c| span[c as usize].0 < span[c as usize].1).collect();
    for colors in repeated.chunks(SWEEP_COLORS) {
        let spans = colors.iter().map(|&color| span[color as usize]);
        let (first, last) = spans.fold((u32::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        if work > 0 {
            let lanes = std::array::from_fn(|lane| colors.get(lane).copied().unwrap_or(u32::MAX));
            let spent = sweep(graph, lanes, first as usize..last as usize + 1, &mut level);
            work = work.saturating_sub(spent);
        }
    }
    level
}

/// Sets the levels of the tasks of `colors`, all of which lie in `tasks`, and returns the work done.
#[multiversion(targets("x86_64+avx2"))]
fn sweep(
    graph: &Graph,
    colors: [u32; SWEEP_COLORS],
    tasks: std::ops::Range<usize>,
    level: &mut [u32],
) -> u64 {
    let mut needs = vec![[0u32; SWEEP_COLORS]; tasks.len()];
    let mut work = tasks.len();
    for v in tasks.clone().rev() {
        let own = colors.map(|color| u32::from(color == graph.color[v]));
        let mut most = own;
        for link in &graph.after[v] {
            if let Some(below) = needs.get(link.task() - tasks.start) {
                for lane in 0..SWEEP_COLORS {
                    most[lane] = most[lane].max(below[lane] + (own[lane] & link.gap()));
                }
            }
        }
        work += graph.after[v].len();
        needs[v - tasks.start] = most;
        level[v] = (0..SWEEP_COLORS).map(|lane| most[lane] * own[lane]).fold(level[v], u32::max);
    }
    work as u64
}
