//! Collects tasks and rules with their places, and words what is wrong with them.

use std::cell::OnceCell;

use brushplan_core::{
    BuildError, Message, Problem, ProblemBuilder, Rule, Setting, ShownNumbers, Symbols, TaskId,
    message,
};
use hashbrown::HashMap;

use super::several_tools::are_like_channels;
use crate::text::spelling::{canonical, folded, is_whole_number, means_nothing};
use crate::text::{InputError, InputWarning, MOST_RULES, MOST_TASKS, Warnings, quoted};

/// The other ways in which a table's rules may name its tasks.
#[derive(Default)]
pub(super) struct Aliases {
    pub(super) names: HashMap<String, TaskId>,
    /// Rules name tasks only by their aliases, which are row numbers.
    pub(super) are_row_numbers: bool,
    /// Ids are like `job/10`, and within a job `10` is enough.
    pub(super) within_job: bool,
}

#[derive(Default)]
pub(super) struct TaskList<'a> {
    pub(super) warnings: Warnings<'a>,
    builder: ProblemBuilder,
    /// Each id has the number of its task.
    ids: Symbols,
    task_places: Vec<usize>,
    color_numbers: Symbols,
    /// The first spelling of each color, and its place.
    pub(super) colors: Vec<(String, usize)>,
    /// Each color folded, and its number.
    folded_colors: HashMap<String, usize>,
    /// The numbers of the latest task's colors.
    latest_colors: Vec<usize>,
    /// The tasks that have no color, in rising order.
    colorless: Vec<TaskId>,
    /// The tasks that are here only so that rules can name them, in rising order.
    pub(super) left_out: Vec<TaskId>,
    /// Whether rows can be left out by a condition.
    pub(super) is_table: bool,
    /// The place of the first task whose choice of colors may be meant as red, green and blue.
    pub(super) like_channels: Option<usize>,
    pub(super) aliases: Aliases,
    /// How many tasks have wanted each id that is repeated.
    repeats: HashMap<String, usize>,
    shown_numbers: ShownNumbers,
    /// The tasks by the bare numbers behind their ids. It is made once all are there.
    by_bare_id: OnceCell<HashMap<String, TaskId>>,
}

impl<'a> TaskList<'a> {
    pub(super) fn new(warnings: Warnings<'a>, shown_numbers: ShownNumbers) -> Self {
        Self { warnings, shown_numbers, ..Self::default() }
    }

    pub(super) fn error_at(&self, place: usize, cause: impl Into<Message>) -> InputError {
        self.warnings.places.error(place, cause)
    }

    pub(super) fn error(&self, task: TaskId, cause: impl Into<Message>) -> InputError {
        self.error_at(self.place(task), cause)
    }

    pub(super) fn warn(&mut self, task: TaskId, text: impl Into<Message>) {
        self.warnings.add(self.place(task), text);
    }

    pub(super) fn len(&self) -> usize {
        self.task_places.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.ids.names.iter()
    }

    pub(super) fn id(&self, task: TaskId) -> &str {
        self.ids.names.get(task.index())
    }

    pub(super) fn place(&self, task: TaskId) -> usize {
        self.task_places[task.index()]
    }

    pub(super) fn is_colorless(&self, task: TaskId) -> bool {
        self.colorless.binary_search(&task).is_ok()
    }

    pub(super) fn is_left_out(&self, task: TaskId) -> bool {
        self.left_out.binary_search(&task).is_ok()
    }

    pub(super) fn rules(&self) -> &[Rule] {
        &self.builder.rules
    }

    pub(super) fn find(&self, id: &str) -> Option<TaskId> {
        self.ids.find(&canonical(id)).map(|number| TaskId(number as u32))
    }

    /// Finds the task `0010` by `10`, or the reverse, where a workbook's format adds the zeros.
    fn find_by_number(&self, id: &str) -> Option<TaskId> {
        if self.shown_numbers.is_empty() {
            return None;
        }
        let index = || self.shown_numbers.index(self.ids().zip((0..).map(TaskId)));
        self.by_bare_id.get_or_init(index).get(&*self.shown_numbers.bare(id)).copied()
    }

    /// The task that `entry` names in the row of `own`, by its id or by an alias.
    pub(super) fn find_in_row(&self, own: TaskId, entry: &str) -> Option<TaskId> {
        let Aliases { names, are_row_numbers, within_job } = &self.aliases;
        let alias =
            |id| names.get(id).or_else(|| names.get(self.shown_numbers.behind(id)?)).copied();
        let find = |id| {
            if *are_row_numbers {
                return alias(id);
            }
            self.find(id).or_else(|| alias(id)).or_else(|| self.find_by_number(id))
        };
        // Programs write 7.0 for 7 in a column with gaps.
        let whole = || entry.strip_suffix(".0").filter(|whole| is_whole_number(whole));
        let in_job = || {
            let (job, _) = self.id(own).rsplit_once('/').filter(|_| *within_job)?;
            let id = format!("{job}/{entry}");
            self.find(&id).or_else(|| self.find_by_number(&id))
        };
        find(entry).or_else(|| find(whole()?)).or_else(in_job)
    }

    /// `wanted`, with a number after it if a task has that id.
    pub(super) fn unused_id(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while self.find(&id).is_some() {
            let count = self.repeats.entry_ref(&*canonical(wanted)).or_insert(1);
            *count += 1;
            id = format!("{wanted} ({count})");
        }
        id
    }

    /// Quicker than [`Self::find`] for many ids, but it finds only their canonical spelling.
    pub(super) fn find_all(&self, ids: &[&str]) -> impl Iterator<Item = Option<TaskId>> + use<> {
        self.ids.find_all(ids).into_iter().map(|number| Some(TaskId(number? as u32)))
    }

    /// Adds a task that any of `colors` will do for. Empty ones do not count.
    pub(super) fn add_task<S: AsRef<str>>(
        &mut self,
        id: &str,
        colors: impl IntoIterator<Item = S>,
        place: usize,
    ) -> Result<TaskId, InputError> {
        if id.is_empty() {
            return Err(self.error_at(place, "a task has no id; give each task its own"));
        }
        if self.len() == MOST_TASKS {
            return Err(self.error_at(place, too_many_tasks()));
        }
        self.latest_colors.clear();
        for color in colors.into_iter().filter(|color| !color.as_ref().is_empty()) {
            let number = self.color_number(color.as_ref(), place)?;
            self.latest_colors.push(number);
        }
        if let Some(&first) = self.task_places.get(self.ids.number(&canonical(id))) {
            let (id, first) = (quoted(id), self.warnings.places.locate(first));
            let cause = format!("the id {id} is repeated from {first}; give each task its own");
            return Err(self.error_at(place, cause));
        }
        self.task_places.push(place);
        let name = |&number: &usize| self.colors[number].0.as_str();
        let task = match &self.latest_colors[..] {
            [only] => self.builder.task(id, name(only)),
            several => self.builder.task_in_any_of(id, several.iter().map(name)),
        };
        if self.latest_colors.len() > 2 && are_like_channels(self.latest_colors.iter().map(name)) {
            self.like_channels.get_or_insert(place);
        }
        if self.latest_colors.is_empty() {
            self.colorless.push(task);
        }
        Ok(task)
    }

    /// Adds a task whose colors are not read, so that a fault in them does no harm.
    pub(super) fn add_left_out(
        &mut self,
        id: &str,
        has_color: bool,
        place: usize,
    ) -> Result<(), InputError> {
        let task = self.add_task(id, [""], place)?;
        self.colorless.pop_if(|_| has_color);
        self.left_out.push(task);
        Ok(())
    }

    fn color_number(&mut self, color: &str, place: usize) -> Result<usize, InputError> {
        let number = self.color_numbers.number(&canonical(self.shown_numbers.unpadded(color)));
        if number == self.colors.len() {
            if let Some(other) = self.folded_colors.insert(folded(color), number) {
                let (other, other_place) = &self.colors[other];
                let is_case = other.to_uppercase() == color.to_uppercase();
                let how = if is_case {
                    "letter case"
                } else {
                    "spaces, a final period or the form of its letters"
                };
                let (color, other, first) =
                    (quoted(color), quoted(other), self.warnings.places.locate(*other_place));
                let cause = format!(
                    "the color {color} differs from {other} on {first} only in {how}; spell them alike, or rename one"
                );
                return Err(self.error_at(place, cause));
            }
            self.colors.push((color.to_owned(), place));
        }
        Ok(number)
    }

    pub(super) fn add_stated(&mut self, rules: Vec<Rule>) -> Result<(), InputError> {
        if let Some(excess) = rules.get(MOST_RULES - self.rules().len()) {
            return Err(self.error(excess.after, too_many_rules()));
        }
        if self.rules().is_empty() {
            self.builder.rules = rules;
        } else {
            self.builder.rules.extend(rules);
        }
        Ok(())
    }

    /// Adds inferred rules, or else says why they cannot hold together with the others.
    pub(super) fn add_inferred(&mut self, rules: Vec<Rule>) -> Result<(), String> {
        if self.rules().len() + rules.len() > MOST_RULES {
            return Err(too_many_rules());
        }
        let mut trial = self.builder.clone();
        trial.rules.extend(&rules);
        trial.build_with_distinct_ids().map_err(|error| error.to_string())?;
        self.builder.rules.extend(rules);
        Ok(())
    }

    /// Whether `id` is that of a task but for letter case.
    pub(super) fn misspelled_id(&self, id: &str) -> bool {
        self.ids().any(|other| other.eq_ignore_ascii_case(id))
    }

    /// The error for a stated rule that names an `id` which no task has.
    pub(super) fn unknown(&self, id: &str, place: usize) -> InputError {
        let is_alike = |other: &str| other.trim().eq_ignore_ascii_case(id.trim());
        let has_it_as_part = |other: &&str| other.split([',', ';']).any(is_alike);
        let begins_with_id =
            || id.split_once([' ', ',', '.']).is_some_and(|(first, _)| self.find(first).is_some());
        let fix = match self.ids().find(|other| is_alike(other)) {
            Some(other) => format!("did you mean {}?", quoted(other)),
            None if let Some(other) = self.ids().find(has_it_as_part) => format!(
                "did you mean {}? In a table, put semicolons around such an id",
                quoted(other)
            ),
            None if begins_with_id() => "if these are several ids, list them one by one".to_owned(),
            None if means_nothing(id) => "if the task waits for nothing, list nothing".to_owned(),
            None if self.is_table => {
                let id = quoted(id);
                return self.error_at(place, message![
                    "a rule names the unknown id {id}; add that task, or correct or remove the rule. If it is finished, keep its row and leave it out with ",
                    Setting::Where
                ]);
            }
            None => "add that task, or correct or remove the rule".to_owned(),
        };
        self.error_at(place, format!("a rule names the unknown id {}; {fix}", quoted(id)))
    }

    pub(super) fn finish(mut self) -> Result<(Problem, Vec<InputWarning>), InputError> {
        self.colorless.retain(|task| self.left_out.binary_search(task).is_err());
        if let Some(&first) = self.colorless.first() {
            let id = quoted(self.id(first));
            let text = match self.colorless.len() {
                1 => format!("1 task has no color, and is done in any step: {id}"),
                n => {
                    format!("{n} tasks have no color, and are done in any step; the first is {id}")
                }
            };
            self.warn(first, text);
        }
        let built = std::mem::take(&mut self.builder).build_with_distinct_ids();
        let mut problem = built.map_err(|error| match &error {
            BuildError::Cycle { tasks, .. } if let Some(first) = self.find(&tasks[0]) => {
                self.error(first, format!("{error}; remove one of these rules"))
            }
            _ => InputError::new(error.to_string()),
        })?;
        problem.shown_numbers = self.shown_numbers;
        Ok((problem, self.warnings.finish()))
    }
}

pub(super) fn too_many_tasks() -> String {
    format!("a problem holds at most {MOST_TASKS} tasks")
}

pub(super) fn too_many_rules() -> String {
    format!("a problem holds at most {MOST_RULES} rules")
}
