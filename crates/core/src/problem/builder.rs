//! Collects tasks and rules, and rejects what no plan could satisfy or name.

use std::hint::black_box;

use super::{ColorId, Names, Piece, Problem, Rule, Symbols, TaskId};
use crate::lists::Lists;

/// The most tasks, and the most rules, in one problem. The engine packs flags beside 30-bit numbers.
const MOST_ITEMS: usize = 1_000_000_000;

/// A long cycle is spelled out this far.
const SHOWN_CYCLE_TASKS: usize = 20;

/// The rules of this many tasks are fetched together. One at a time, each of a million shuffled
/// tasks would wait for three cache misses in a row. Loads whose result no branch needs overlap.
const FETCHED_TASKS: usize = 128;

/// Why tasks and rules make no [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The rules go round in a circle.
    #[error("the rules form a cycle: {}", spell_cycle(.tasks))]
    #[non_exhaustive]
    Cycle {
        /// The ids on the cycle. Each comes before the next, and the last before the first.
        tasks: Vec<String>,
    },
    /// Two tasks have one id.
    #[error("two tasks have the id {id:?}")]
    #[non_exhaustive]
    RepeatedId {
        /// The id that they share.
        id: String,
    },
    /// A rule names a task that another builder made.
    #[error("a rule names a task of another problem")]
    ForeignTask,
    /// There are more than a billion tasks or rules.
    #[error("a problem holds at most {MOST_ITEMS} tasks and as many rules")]
    TooLarge,
}

fn spell_cycle(tasks: &[String]) -> String {
    let mut words: Vec<String> =
        tasks.iter().take(SHOWN_CYCLE_TASKS).map(|id| format!("{id:?}")).collect();
    if tasks.len() > SHOWN_CYCLE_TASKS {
        words.push(format!("{} more", tasks.len() - SHOWN_CYCLE_TASKS));
    }
    words.extend(words.first().cloned());
    words.join(" before ")
}

/// Collects the tasks and rules of a [`Problem`].
///
/// ```
/// let mut builder = brushplan::Problem::builder();
/// let hen = builder.task("hen", "brown");
/// let egg = builder.task("egg", "white");
/// builder.rule(hen, egg).rule(egg, hen);
/// let error = builder.build().unwrap_err();
/// assert_eq!(error.to_string(), r#"the rules form a cycle: "hen" before "egg" before "hen""#);
/// ```
#[derive(Clone, Debug, Default)]
pub struct ProblemBuilder {
    task_names: Names,
    colors: Symbols,
    task_colors: Vec<ColorId>,
    /// A reader that has collected its rules moves them in whole.
    #[doc(hidden)]
    pub rules: Vec<Rule>,
    flexible_tasks: Vec<TaskId>,
    choices: Lists<ColorId>,
    pieces: Vec<Piece>,
}

impl ProblemBuilder {
    /// Adds a task. Ids must differ, and colors are the same when their names are equal.
    pub fn task(&mut self, id: &str, color: &str) -> TaskId {
        let color = self.color(color);
        self.add_task(id, color)
    }

    /// Adds a task that any one of `colors` will do for. With no colors, it can be done in any step.
    pub fn task_in_any_of<S: AsRef<str>>(
        &mut self,
        id: &str,
        colors: impl IntoIterator<Item = S>,
    ) -> TaskId {
        let mut colors: Vec<ColorId> =
            colors.into_iter().map(|color| self.color(color.as_ref())).collect();
        let task = self.add_task(id, colors.first().copied().unwrap_or(ColorId(0)));
        colors.sort_unstable();
        colors.dedup();
        if colors.len() != 1 {
            self.flexible_tasks.push(task);
            self.choices.push(colors);
        }
        task
    }

    /// Adds a task with no color, such as a milestone. It can be done in any step.
    pub fn colorless_task(&mut self, id: &str) -> TaskId {
        self.task_in_any_of::<&str>(id, [])
    }

    /// Makes a piece of the tasks from `first` to `last`: they are done in the order of adding,
    /// with no other task between them. A rule with one of them holds for the whole piece.
    ///
    /// Each must have one color, and pieces must be made in rising order.
    #[doc(hidden)]
    pub fn keep_whole(&mut self, first: TaskId, last: TaskId) {
        assert!(self.pieces.last().is_none_or(|piece| piece.last < first), "pieces overlap");
        if first < last {
            self.pieces.push(Piece { first, last });
        }
    }

    fn add_task(&mut self, id: &str, color: ColorId) -> TaskId {
        self.task_colors.push(color);
        self.task_names.push(id);
        TaskId(self.task_colors.len() as u32 - 1)
    }

    fn color(&mut self, color: &str) -> ColorId {
        ColorId(self.colors.number(color) as u32)
    }

    /// Says that `before` is painted before `after`. In one color they may share a pick-up.
    pub fn rule(&mut self, before: TaskId, after: TaskId) -> &mut Self {
        self.rule_with(before, after, false)
    }

    /// Says that `after` needs a later pick-up than `before`, even in the same color.
    pub fn strict_rule(&mut self, before: TaskId, after: TaskId) -> &mut Self {
        self.rule_with(before, after, true)
    }

    #[doc(hidden)]
    pub fn rule_with(&mut self, before: TaskId, after: TaskId, strict: bool) -> &mut Self {
        self.rules.push(Rule { before, after, strict });
        self
    }

    /// Finishes the problem.
    ///
    /// # Errors
    ///
    /// If the rules form a cycle, or for another cause in [`BuildError`].
    pub fn build(self) -> Result<Problem, BuildError> {
        if let Some(id) = self.repeated_id() {
            return Err(BuildError::RepeatedId { id: id.to_owned() });
        }
        self.build_with_distinct_ids()
    }

    /// [`Self::build`] for readers that number their tasks or have compared the ids themselves.
    #[doc(hidden)]
    pub fn build_with_distinct_ids(mut self) -> Result<Problem, BuildError> {
        let tasks = self.task_colors.len();
        if tasks.max(self.rules.len()) > MOST_ITEMS {
            return Err(BuildError::TooLarge);
        }
        if self.rules.iter().any(|rule| rule.before.max(rule.after).index() >= tasks) {
            return Err(BuildError::ForeignTask);
        }
        if tasks > 0 && self.colors.names.len() == 0 {
            self.color("");
        }
        if !self.pieces.is_empty() {
            self.tie_pieces();
        }
        let by_first_task = self.rules.iter().map(|&rule| (rule.before.index(), rule));
        let mut problem = Problem {
            own_colors: self.colors.names.len(),
            task_names: self.task_names,
            color_names: self.colors.names,
            task_colors: self.task_colors,
            rules: Lists::grouped(tasks, by_first_task),
            order: Vec::new(),
            flexible_tasks: self.flexible_tasks,
            choices: self.choices,
            pieces: self.pieces,
            stages: Vec::new(),
            setup: None,
            shown_numbers: Default::default(),
        };
        problem.order = legal_order(&problem)?;
        Ok(problem)
    }

    /// Chains each piece's tasks, and moves the rules from outside to its ends.
    fn tie_pieces(&mut self) {
        let Self { pieces, rules, .. } = self;
        let piece = |task| Piece::find(pieces, task).map(|place| pieces[place]);
        rules.retain_mut(|rule| {
            let (from, to) = (piece(rule.before), piece(rule.after));
            if from.is_some() && from == to {
                // A rule against the piece's own order stays, and is reported as a cycle.
                return rule.strict || rule.before >= rule.after;
            }
            rule.before = from.map_or(rule.before, |piece| piece.last);
            rule.after = to.map_or(rule.after, |piece| piece.first);
            true
        });
        let links = pieces.iter().flat_map(|piece| piece.tasks().zip(piece.tasks().skip(1)));
        rules.extend(links.map(|(before, after)| Rule { before, after, strict: false }));
    }

    fn repeated_id(&self) -> Option<&str> {
        let mut seen = Symbols::default();
        let mut ids = self.task_names.iter().enumerate();
        ids.find(|&(task, id)| seen.number(id) != task).map(|(_, id)| id)
    }
}

/// Takes the tasks as they were added, and one that had to wait as soon as it may go.
fn legal_order(problem: &Problem) -> Result<Vec<TaskId>, BuildError> {
    let mut waiting = vec![0u32; problem.tasks().len()];
    for rule in problem.rules() {
        waiting[rule.after.index()] += 1;
    }
    let mut order = Vec::with_capacity(waiting.len());
    let (mut groups, mut released) = (Vec::new(), Vec::new());
    for reached in problem.tasks() {
        let mut next = order.len();
        if waiting[reached.index()] == 0 {
            order.push(reached);
        }
        while next < order.len() {
            let batch = &order[next..order.len().min(next + FETCHED_TASKS)];
            next += batch.len();
            groups.extend(batch.iter().map(|&task| problem.rules_from(task)));
            groups.iter().for_each(|rules| _ = black_box(rules.first().copied()));
            released.extend(groups.drain(..).flatten().map(|rule| rule.after));
            released.iter().for_each(|task| _ = black_box(waiting[task.index()]));
            for task in released.drain(..) {
                waiting[task.index()] -= 1;
                if waiting[task.index()] == 0 && task < reached {
                    order.push(task);
                }
            }
        }
    }
    if order.len() == waiting.len() { Ok(order) } else { Err(cycle(problem, &waiting)) }
}

/// Every task left waiting waits for another such task, so walking back must come round.
fn cycle(problem: &Problem, waiting: &[u32]) -> BuildError {
    let mut waits_for = vec![TaskId(0); waiting.len()];
    let mut task = TaskId(0);
    for rule in problem.rules().filter(|rule| waiting[rule.before.index()] > 0) {
        waits_for[rule.after.index()] = rule.before;
        task = rule.after;
    }
    for _ in problem.tasks() {
        task = waits_for[task.index()];
    }
    let back = |from: &TaskId| Some(waits_for[from.index()]).filter(|&next| next != task);
    let mut tasks: Vec<TaskId> = std::iter::successors(Some(task), back).collect();
    tasks.reverse();
    let first = (0..tasks.len()).min_by_key(|&place| tasks[place]).unwrap_or(0);
    tasks.rotate_left(first);
    BuildError::Cycle { tasks: tasks.iter().map(|&task| problem.task_name(task).into()).collect() }
}
