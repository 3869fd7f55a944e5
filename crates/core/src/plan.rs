//! Pick-ups in order.

use std::num::NonZeroU32;

use crate::problem::{ColorId, TaskId};

/// Pick-ups in order. `check` says whether they solve a problem.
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
    steps: Vec<Step>,
    tasks: Vec<TaskId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    color: ColorId,
    /// One more than the slot, so that a step without one takes no more room.
    slot: Option<NonZeroU32>,
    /// Where its tasks end.
    end: usize,
}

fn stored_slot(slot: usize) -> Option<NonZeroU32> {
    Some(NonZeroU32::MIN.saturating_add(u32::try_from(slot).unwrap_or(u32::MAX)))
}

impl Plan {
    /// A plan with no pick-ups.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pick-up at the end, with its tasks in painting order.
    pub fn push(&mut self, color: ColorId, tasks: impl IntoIterator<Item = TaskId>) {
        self.tasks.extend(tasks);
        self.steps.push(Step { color, slot: None, end: self.tasks.len() });
    }

    /// Adds a pick-up whose color is in `slot`, counted from 1, or is loaded there for it.
    pub fn push_in_slot(
        &mut self,
        color: ColorId,
        slot: usize,
        tasks: impl IntoIterator<Item = TaskId>,
    ) {
        self.tasks.extend(tasks);
        self.steps.push(Step { color, slot: stored_slot(slot), end: self.tasks.len() });
    }

    /// Takes the last pick-up off, if it has no task.
    #[doc(hidden)]
    pub fn drop_idle_end(&mut self) {
        if self.pickups().next_back().is_some_and(|last| last.tasks.is_empty()) {
            self.steps.pop();
        }
    }

    /// Gives each pick-up its slot.
    pub(crate) fn set_slots(&mut self, slots: impl Iterator<Item = usize>) {
        self.steps.iter_mut().zip(slots).for_each(|(step, slot)| step.slot = stored_slot(slot));
    }

    /// The number of pick-ups, the first included.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are no pick-ups.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The pick-ups in order.
    pub fn pickups(&self) -> impl ExactSizeIterator<Item = Pickup<'_>> + DoubleEndedIterator {
        self.steps.iter().enumerate().map(|(step, &Step { color, slot, end })| {
            let start = step.checked_sub(1).map_or(0, |previous| self.steps[previous].end);
            Pickup { color, slot, tasks: &self.tasks[start..end] }
        })
    }
}

/// Loading a color once, and the tasks done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup<'a> {
    color: ColorId,
    slot: Option<NonZeroU32>,
    tasks: &'a [TaskId],
}

impl<'a> Pickup<'a> {
    /// The color that is loaded.
    pub fn color(self) -> ColorId {
        self.color
    }

    /// The slot that holds the color, counted from 1, if the plan is for a machine with slots.
    pub fn slot(self) -> Option<usize> {
        self.slot.map(|stored| stored.get() as usize - 1)
    }

    /// The tasks, in painting order. A step that is only the cheap way to the next color has none.
    pub fn tasks(self) -> &'a [TaskId] {
        self.tasks
    }
}
