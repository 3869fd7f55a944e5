//! The problem that every reader produces and the engine solves.

mod builder;
mod cost;
mod cost_grid;
mod costs;
mod machine;
mod machine_error;
mod names;
mod packed_costs;
mod prices;
mod shown_numbers;
mod spelling;
mod stages;
mod symbols;

pub use builder::{BuildError, ProblemBuilder};
pub use cost::{Cost, ParseCostError};
pub use cost_grid::ANY;
pub use costs::{BETWEEN_VALUES, Costs, as_one_value};
pub use machine::{Machine, Setup};
pub use machine_error::MachineError;
pub use names::Names;
pub use prices::{ChangeTable, Changes, Prices};
pub use shown_numbers::ShownNumbers;
pub use spelling::{loose_name, slip_for};
pub use symbols::Symbols;

use crate::lists::Lists;

/// A task of one [`Problem`]. Using it with another problem may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(#[doc(hidden)] pub u32);

impl TaskId {
    /// The task's place in the order of adding, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A color of one [`Problem`]. Using it with another problem may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColorId(#[doc(hidden)] pub u32);

impl ColorId {
    /// The color's place in the order of first use, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One task comes before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    #[doc(hidden)]
    pub before: TaskId,
    #[doc(hidden)]
    pub after: TaskId,
    #[doc(hidden)]
    pub strict: bool,
}

impl Rule {
    /// The task that comes first.
    pub fn before(self) -> TaskId {
        self.before
    }

    /// The task that waits.
    pub fn after(self) -> TaskId {
        self.after
    }

    /// Whether the task that waits needs a later pick-up even in the same color.
    pub fn is_strict(self) -> bool {
        self.strict
    }
}

/// Tasks with consecutive numbers that are done in that order, with no other task between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub first: TaskId,
    pub last: TaskId,
}

impl Piece {
    pub fn tasks(self) -> impl DoubleEndedIterator<Item = TaskId> + Clone {
        (self.first.0..=self.last.0).map(TaskId)
    }

    /// The place of the piece that has `task`, among `pieces` in rising order.
    pub fn find(pieces: &[Self], task: TaskId) -> Option<usize> {
        let place = pieces.partition_point(|piece| piece.last < task);
        pieces.get(place).is_some_and(|piece| piece.first <= task).then_some(place)
    }
}

/// Colored tasks, and rules about which come first. The rules have no cycle.
#[derive(Clone, Debug)]
pub struct Problem {
    task_names: Names,
    color_names: Names,
    task_colors: Vec<ColorId>,
    /// A list for each task, of the rules in which it comes first.
    rules: Lists<Rule>,
    order: Vec<TaskId>,
    /// The tasks that do not have exactly one color, in rising order, and the colors of each. They
    /// are listed apart, so that other tasks cost nothing.
    flexible_tasks: Vec<TaskId>,
    choices: Lists<ColorId>,
    /// In rising order. Rules from outside lead only to a piece's first task, and from its last.
    pieces: Vec<Piece>,
    /// The stage of each task, or nothing if all have the same.
    stages: Vec<u32>,
    /// How many colors there were before a machine added its own.
    pub(crate) own_colors: usize,
    setup: Option<Box<Setup>>,
    #[doc(hidden)]
    pub shown_numbers: ShownNumbers,
}

impl Problem {
    /// Starts an empty problem.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    /// The tasks, in the order of adding.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = TaskId> + DoubleEndedIterator + use<> {
        (0..self.task_colors.len() as u32).map(TaskId)
    }

    /// The colors, in the order of first use, and then those that only the machine has.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = ColorId> + DoubleEndedIterator + use<> {
        (0..self.color_names.len() as u32).map(ColorId)
    }

    /// Every rule, in no promised order.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rule> {
        self.rules.items_of(0..self.rules.len()).iter().copied()
    }

    /// A color that the task may be painted in: for most tasks, their only one.
    ///
    /// An either-or task gives the first of its colors, and a task with no color gives the first
    /// color of the problem. If no task has a color, that is a placeholder with an empty name.
    pub fn color_of(&self, task: TaskId) -> ColorId {
        self.task_colors[task.index()]
    }

    /// The colors that will do for a task. There are none if it can be done in any step.
    pub fn colors_of(&self, task: TaskId) -> &[ColorId] {
        match self.flexible_tasks.binary_search(&task) {
            Ok(place) => &self.choices[place],
            Err(_) => std::slice::from_ref(&self.task_colors[task.index()]),
        }
    }

    /// Whether plans are judged by their cost on a [`Machine`].
    pub fn has_machine(&self) -> bool {
        self.setup.is_some()
    }

    /// The id that a task was added with.
    pub fn task_name(&self, task: TaskId) -> &str {
        self.task_names.get(task.index())
    }

    /// The name that a color was added with.
    pub fn color_name(&self, color: ColorId) -> &str {
        self.color_names.get(color.index())
    }
}

/// For the other crates of brushplan.
#[doc(hidden)]
impl Problem {
    /// The rules in which `task` comes first.
    pub fn rules_from(&self, task: TaskId) -> &[Rule] {
        &self.rules[task.index()]
    }

    /// Whether a step in `color` can do `task`.
    pub fn suits(&self, task: TaskId, color: ColorId) -> bool {
        let colors = self.colors_of(task);
        colors.is_empty() || colors.contains(&color)
    }

    /// The either-or tasks and those with no color, in rising order.
    pub fn flexible_tasks(&self) -> impl ExactSizeIterator<Item = TaskId> {
        self.flexible_tasks.iter().copied()
    }

    /// Whether `color` exists only because no task has one.
    fn is_placeholder(&self, color: ColorId) -> bool {
        color.index() < self.own_colors && self.tasks().all(|task| self.colors_of(task).is_empty())
    }

    pub fn piece_of(&self, task: TaskId) -> Option<Piece> {
        Piece::find(&self.pieces, task).map(|place| self.pieces[place])
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    /// Whether every task has one color, and there are no pieces, no stages and no machine.
    pub fn is_plain(&self) -> bool {
        self.setup.is_none()
            && self.pieces.is_empty()
            && !self.has_stages()
            && self.flexible_tasks().len() == 0
    }

    /// Whether the rule's two tasks can never share a pick-up, given that each has one color.
    pub fn separates(&self, rule: Rule) -> bool {
        rule.strict || self.color_of(rule.before) != self.color_of(rule.after)
    }

    /// Every task, each after all that it waits for and all of earlier stages, and otherwise close to the order of adding.
    pub fn order(&self) -> &[TaskId] {
        &self.order
    }
}
