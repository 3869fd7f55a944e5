//! The problem that every reader produces and the engine solves.

mod builder;
mod names;

pub use builder::{BuildError, ProblemBuilder};
pub(crate) use names::Names;

/// A task of one [`Problem`]. Using it with another problem may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(pub(crate) u32);

impl TaskId {
    /// The task's place in the order of adding, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A color of one [`Problem`]. Using it with another problem may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColorId(pub(crate) u32);

impl ColorId {
    /// The color's place in the order of first use, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One task comes before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    before: TaskId,
    after: TaskId,
    strict: bool,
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

/// Colored tasks, and rules about which come first. The rules have no cycle.
#[derive(Clone, Debug)]
pub struct Problem {
    task_names: Names,
    color_names: Names,
    task_colors: Vec<ColorId>,
    /// Grouped by the task that comes first; `rule_starts` delimits the groups.
    rules: Vec<Rule>,
    rule_starts: Vec<u32>,
    order: Vec<TaskId>,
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

    /// The colors, in the order of first use.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = ColorId> + DoubleEndedIterator + use<> {
        (0..self.color_names.len() as u32).map(ColorId)
    }

    /// Every rule, in no promised order.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rule> {
        self.rules.iter().copied()
    }

    /// The color that a task is painted in.
    pub fn color_of(&self, task: TaskId) -> ColorId {
        self.task_colors[task.index()]
    }

    /// The id that a task was added with.
    pub fn task_name(&self, task: TaskId) -> &str {
        self.task_names.get(task.index())
    }

    /// The name that a color was added with.
    pub fn color_name(&self, color: ColorId) -> &str {
        self.color_names.get(color.index())
    }

    /// The rules in which `task` comes first.
    pub(crate) fn rules_from(&self, task: TaskId) -> &[Rule] {
        let (start, end) = (self.rule_starts[task.index()], self.rule_starts[task.index() + 1]);
        &self.rules[start as usize..end as usize]
    }

    /// Whether the rule's two tasks can never share a pick-up.
    pub(crate) fn separates(&self, rule: Rule) -> bool {
        rule.strict || self.color_of(rule.before) != self.color_of(rule.after)
    }

    /// Every task, each after all that it waits for, and otherwise close to the order of adding.
    pub(crate) fn order(&self) -> &[TaskId] {
        &self.order
    }
}
