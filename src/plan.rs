//! Pick-ups in order.

use crate::problem::{ColorId, TaskId};

/// Pick-ups in order. [`check`](crate::check()) says whether they solve a problem.
///
/// ```
/// use brushplan::{Plan, Problem, check};
///
/// let mut builder = Problem::builder();
/// let (wall, door) = (builder.task("wall", "white"), builder.task("door", "white"));
/// let problem = builder.build()?;
///
/// let mut plan = Plan::new();
/// plan.push(problem.color_of(wall), [wall, door]);
/// assert_eq!(check(&problem, &plan), Ok(()));
/// # Ok::<(), brushplan::BuildError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Each pick-up's color, and where its tasks end.
    pickups: Vec<(ColorId, usize)>,
    tasks: Vec<TaskId>,
}

impl Plan {
    /// A plan with no pick-ups.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pick-up at the end, with its tasks in painting order.
    pub fn push(&mut self, color: ColorId, tasks: impl IntoIterator<Item = TaskId>) {
        self.tasks.extend(tasks);
        self.pickups.push((color, self.tasks.len()));
    }

    /// The number of pick-ups, the first included.
    pub fn len(&self) -> usize {
        self.pickups.len()
    }

    /// Whether there are no pick-ups.
    pub fn is_empty(&self) -> bool {
        self.pickups.is_empty()
    }

    /// The pick-ups in order.
    pub fn pickups(&self) -> impl ExactSizeIterator<Item = Pickup<'_>> + DoubleEndedIterator {
        self.pickups.iter().enumerate().map(|(step, &(color, end))| {
            let start = step.checked_sub(1).map_or(0, |previous| self.pickups[previous].1);
            Pickup { color, tasks: &self.tasks[start..end] }
        })
    }
}

/// Loading a color once, and the tasks done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup<'a> {
    color: ColorId,
    tasks: &'a [TaskId],
}

impl<'a> Pickup<'a> {
    /// The color that is loaded.
    pub fn color(self) -> ColorId {
        self.color
    }

    /// The tasks, in painting order.
    pub fn tasks(self) -> &'a [TaskId] {
        self.tasks
    }
}
