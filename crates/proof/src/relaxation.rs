//! Shows that every word which paints one graph also paints an easier one.
//!
//! A task is *later* than another if a chain with a step leads to it from the other.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::Result;
use crate::graph::{Graph, colors_in};
use crate::index::{Bits, NONE, and, or};
use crate::reader::{Line, Reader};

/// Tasks are followed this many at a time, so that memory stays in proportion to the graph.
const BATCH: usize = size_of::<Bits>() * 8;

pub struct Relaxation {
    pub line: Line,
    /// The easier graph's color for each color that it keeps.
    pub colors: BTreeMap<usize, usize>,
}

/// Reads pairs `(v, h)`, each of which claims that task `h` of `easier` can wait until `v` is painted.
/// That holds if every task later than `h` is, or follows, one that is paired with a task later than `v`.
pub fn read(reader: &mut Reader, graph: &Graph, easier: &Graph) -> Result<Relaxation> {
    let line = reader.one_of(&["pairs", "turned"])?;
    let turned = (line.word == "turned").then(|| graph.turned());
    let graph = turned.as_ref().unwrap_or(graph);
    let (mut pairs, mut colors) = (Vec::new(), BTreeMap::new());
    let mut is_paired = vec![false; easier.len()];
    for &[name, h] in line.pairs()? {
        let Some(&v) = graph.named.get(name).filter(|_| h < easier.len()) else {
            return Err(line.rejected(format!("{name} {h} names a task that is not there")));
        };
        if *colors.entry(graph.color[v]).or_insert(easier.color[h]) != easier.color[h] {
            return Err(line.rejected(format!("{name} {h} gives one color a second new color")));
        }
        is_paired[h] = true;
        pairs.push((v, h, name));
    }
    if let Some(h) = is_paired.iter().position(|is_paired| !is_paired) {
        return Err(line.rejected(format!("task {h} of the easier graph is in no pair")));
    }

    let paired = pairs.iter().map(|&(v, ..)| v);
    let span = paired.clone().min().unwrap_or(0)..paired.max().map_or(0, |last| last + 1);
    for batch in batches(easier) {
        let wanted = Reach::of_batch(easier, batch);
        let mut marks = vec![NONE; span.len()];
        for &(v, h, _) in &pairs {
            marks[v - span.start] = or(marks[v - span.start], wanted.any[h]);
        }
        let given = Reach::new(graph, span.clone(), marks);
        for &(v, h, name) in &pairs {
            if !holds(given.later[v - span.start], wanted.later[h]) {
                let cause =
                    format!("task {h} has a rule that does not follow from those of {name}");
                return Err(line.rejected(cause));
            }
        }
    }
    Ok(Relaxation { colors, line })
}

/// Gives tasks the new colors in `line`. The new colors of one old color must be in a row, with all
/// tasks of each later than all tasks of the one before. Then no pick-up paints two of them.
pub fn split(reader: &Reader, line: &Line, graph: &Graph) -> Result<Graph> {
    let colors = colors_in(line, reader)?;
    if colors.len() != graph.len() {
        return Err(line.rejected("it needs one color for each task"));
    }
    let mut color = vec![0; graph.len()];
    graph.named.iter().zip(colors).for_each(|(&v, new)| color[v] = new);
    let split = graph.with_colors(color);

    let (mut newest, mut next) = (vec![None; graph.colors], vec![None; split.colors]);
    let mut origin = vec![None; split.colors];
    for (&old, &new) in graph.color.iter().zip(&split.color) {
        match origin[new].replace(old) {
            None => newest[old].replace(new).into_iter().for_each(|last| next[last] = Some(new)),
            Some(other) if other == old => {}
            Some(_) => return Err(line.rejected(format!("color {new} comes from two colors"))),
        }
    }
    for batch in batches(graph) {
        let mut of_color = vec![NONE; split.colors];
        batch.clone().for_each(|v| insert(&mut of_color[split.color[v]], v));
        for (&new, later) in split.color.iter().zip(Reach::of_batch(graph, batch).later) {
            if let Some(next) = next[new].filter(|&next| !holds(later, of_color[next])) {
                return Err(line.rejected(format!("colors {new} and {next} might share a pick-up")));
            }
        }
    }
    Ok(split)
}

/// For each task, the marks on itself and on all that follow it, and the marks on later tasks.
struct Reach {
    any: Vec<Bits>,
    later: Vec<Bits>,
}

impl Reach {
    /// Only the tasks of `span` have marks, and the lists begin with its first.
    fn new(graph: &Graph, span: Range<usize>, mut any: Vec<Bits>) -> Self {
        let mut later = vec![NONE; any.len()];
        for v in (0..span.len()).rev() {
            for &(w, step) in graph.after[span.start + v].iter().filter(|rule| rule.0 < span.end) {
                let w = w - span.start;
                any[v] = or(any[v], any[w]);
                later[v] = or(later[v], if step { any[w] } else { later[w] });
            }
        }
        Self { any, later }
    }

    /// Each task of `batch` has a mark of its own.
    fn of_batch(graph: &Graph, batch: Range<usize>) -> Self {
        let mut marks = vec![NONE; graph.len()];
        batch.clone().for_each(|v| insert(&mut marks[v], v));
        Self::new(graph, 0..batch.end, marks)
    }
}

fn batches(graph: &Graph) -> impl Iterator<Item = Range<usize>> {
    (0..graph.len()).step_by(BATCH).map(|first| first..graph.len().min(first + BATCH))
}

fn insert(marks: &mut Bits, task: usize) {
    marks[task % BATCH / 64] |= 1 << (task % 64);
}

fn holds(marks: Bits, wanted: Bits) -> bool {
    and(marks, wanted) == wanted
}
