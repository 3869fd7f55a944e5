//! Finds the lines at which fabric may be laid, and what lies inside them.
//!
//! The fabric of an appliqué covers all that its line surrounds, so the line keeps its order with
//! things that its own thread never touches.

use std::ops::Range;

use hashbrown::HashSet;
use kurbo::Point;

use super::enclosures;
use crate::artwork::ink::{Ink, InkIndex, Patch, Tracer};

/// Past this many pairs, a step holds everything and not only its inside.
const MOST_PAIRS: usize = 2_000_000;

/// Tasks in a row that are thin lines in one thread, with no stop between them.
pub(crate) struct ThinLines {
    pub tasks: Range<usize>,
    pub lines: Vec<Vec<Point>>,
}

/// Tasks are given by their numbers.
#[derive(Default)]
pub(crate) struct FabricSteps {
    /// The first task of each step, in rising order.
    pub starts: Vec<usize>,
    /// The last task of each step.
    pub ends: HashSet<usize>,
    /// An earlier and a later task that keep their order.
    pub(super) pairs: Vec<[usize; 2]>,
    /// Lines that surround something, which was not looked into.
    pub barriers: Vec<usize>,
}

impl FabricSteps {
    /// `inks` gives the ink of each task, and is called only if a line surrounds something.
    pub fn find(rows: Vec<ThinLines>, inks: impl Fn() -> Vec<Ink>, tracer: &Tracer) -> Self {
        let (mut steps, mut sewn) = (Self::default(), None);
        for ThinLines { tasks, lines } in rows {
            for boxes in enclosures(&lines) {
                if steps.pairs.len() > MOST_PAIRS {
                    steps.barriers.extend(tasks);
                    break;
                }
                let mut area = Patch::default();
                boxes.into_iter().for_each(|part| area.add(tracer.rectangle(part)));
                let (index, inks) = sewn.get_or_insert_with(|| {
                    let inks = inks();
                    (InkIndex::new(&inks), inks)
                });
                steps.add(&tasks, &index.overlapping(&Ink::new(area), |task| &inks[task]));
            }
        }
        steps.starts.sort_unstable();
        steps.starts.dedup();
        steps
    }

    /// Adds the step of one area, which the lines in `row` surround and the tasks `inside` touch.
    fn add(&mut self, row: &Range<usize>, inside: &[usize]) {
        let (earlier, rest) = inside.split_at(inside.partition_point(|&task| task < row.start));
        let (own, later) = rest.split_at(rest.partition_point(|&task| task < row.end));
        let Some((&first, &last)) = own.first().zip(own.last()) else { return };
        self.starts.push(first);
        self.ends.insert(last);
        self.pairs.extend(earlier.iter().map(|&task| [task, first]));
        self.pairs.extend(own.windows(2).map(|pair| [pair[0], pair[1]]));
        self.pairs.extend(later.iter().map(|&task| [last, task]));
    }
}
