//! A chain of tasks, each of which waits for the one before it.

use brushplan_core::TaskId;

/// A stretch of more tasks than this, which adds nothing to the count, is left out. That keeps
/// the chains of all the colors together no longer than a few times the problem.
const LONGEST_STRETCH: usize = 6;

/// How a task of a chain waits for the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Rule,
    StrictRule,
    /// Through tasks that are left out.
    Distant,
}

impl Link {
    pub(super) fn is_strict(self) -> bool {
        self == Self::StrictRule
    }
}

#[derive(Clone, Debug)]
pub struct Chain {
    pub links: Vec<(Link, TaskId)>,
}

impl Chain {
    /// The chain along `path`, from the first of the places in `runs` to the last.
    pub(super) fn along(path: &[(Link, TaskId)], runs: &[usize]) -> Self {
        let mut links = vec![(Link::Rule, path[runs[0]].1)];
        for (&run, &next) in runs.iter().zip(&runs[1..]) {
            if next - run - 1 <= LONGEST_STRETCH {
                links.extend(&path[run + 1..=next]);
            } else {
                links.extend([(Link::Distant, path[next - 1].1), path[next]]);
            }
        }
        Self { links }
    }

    pub fn tasks(&self) -> impl Iterator<Item = TaskId> {
        self.links.iter().map(|&(_, task)| task)
    }
}
