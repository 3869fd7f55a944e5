//! Collects tasks and rules, and rejects what no plan could satisfy or name.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{ColorId, Names, Problem, Rule, TaskId};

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
    color_names: Names,
    color_table: HashTable<u32>,
    hasher: DefaultHashBuilder,
    task_colors: Vec<ColorId>,
    rules: Vec<Rule>,
}

impl ProblemBuilder {
    /// Adds a task. Ids must differ, and colors are the same when their names are equal.
    pub fn task(&mut self, id: &str, color: &str) -> TaskId {
        let Self { color_names, color_table, hasher, .. } = self;
        let entry = color_table.entry(
            hasher.hash_one(color),
            |&known| color_names.get(known as usize) == color,
            |&known| hasher.hash_one(color_names.get(known as usize)),
        );
        let color = entry.or_insert_with(|| {
            color_names.push(color);
            color_names.len() as u32 - 1
        });
        self.task_colors.push(ColorId(*color.get()));
        self.task_names.push(id);
        TaskId(self.task_colors.len() as u32 - 1)
    }

    /// Says that `before` is painted before `after`. In one color they may share a pick-up.
    pub fn rule(&mut self, before: TaskId, after: TaskId) -> &mut Self {
        self.rules.push(Rule { before, after, strict: false });
        self
    }

    /// Says that `after` needs a later pick-up than `before`, even in the same color.
    pub fn strict_rule(&mut self, before: TaskId, after: TaskId) -> &mut Self {
        self.rules.push(Rule { before, after, strict: true });
        self
    }

    /// Finishes the problem.
    ///
    /// # Errors
    ///
    /// If the rules form a cycle, or for another cause in [`BuildError`].
    pub fn build(self) -> Result<Problem, BuildError> {
        match self.repeated_id() {
            Some(id) => Err(BuildError::RepeatedId { id: id.to_owned() }),
            None => self.build_with_distinct_ids(),
        }
    }

    /// [`Self::build`] for readers that number their tasks or have compared the ids themselves.
    pub(crate) fn build_with_distinct_ids(self) -> Result<Problem, BuildError> {
        let tasks = self.task_colors.len();
        if tasks.max(self.rules.len()) > MOST_ITEMS {
            return Err(BuildError::TooLarge);
        }
        if self.rules.iter().any(|rule| rule.before.max(rule.after).index() >= tasks) {
            return Err(BuildError::ForeignTask);
        }
        let (rules, rule_starts) = group_by_first_task(&self.rules, tasks);
        let Self { task_names, color_names, task_colors, .. } = self;
        let mut problem =
            Problem { task_names, color_names, task_colors, rules, rule_starts, order: Vec::new() };
        problem.order = legal_order(&problem)?;
        Ok(problem)
    }

    fn repeated_id(&self) -> Option<&str> {
        let name = |task: &u32| self.task_names.get(*task as usize);
        let hash = |task: &u32| self.hasher.hash_one(name(task));
        let mut seen = HashTable::with_capacity(self.task_names.len());
        for task in 0..self.task_names.len() as u32 {
            match seen.entry(hash(&task), |other| name(other) == name(&task), hash) {
                Entry::Occupied(_) => return Some(name(&task)),
                Entry::Vacant(free) => free.insert(task),
            };
        }
        None
    }
}

fn group_by_first_task(rules: &[Rule], tasks: usize) -> (Vec<Rule>, Vec<u32>) {
    let mut starts = vec![0u32; tasks + 1];
    for rule in rules {
        starts[rule.before.index()] += 1;
    }
    for task in 0..tasks {
        starts[task + 1] += starts[task];
    }
    let mut grouped = rules.to_vec();
    for &rule in rules.iter().rev() {
        starts[rule.before.index()] -= 1;
        grouped[starts[rule.before.index()] as usize] = rule;
    }
    (grouped, starts)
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
