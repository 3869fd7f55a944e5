//! Collects tasks whose rules name other tasks by id, in any order.
//!
//! A place is a byte offset in the text that is being read.

use hashbrown::HashMap;

use super::spelling::{canonical, folded};
use super::symbols::Symbols;
use crate::input::{InputError, MOST_RULES, MOST_TASKS, line_at, quoted};
use crate::problem::{BuildError, Names, Problem, ProblemBuilder, TaskId};

/// The ids of this many rules are looked up together.
const BATCH: usize = 256;

/// What people write in a cell that they mean to be empty.
const NOTHING: [&str; 4] = ["-", "\u{2013}", "none", "n/a"];

/// An id that a task has or a rule names.
struct Id {
    task: Option<TaskId>,
    /// The place of its task, or else of the first rule that names it.
    place: usize,
}

pub(super) struct TaskList<'a> {
    text: &'a str,
    builder: ProblemBuilder,
    id_numbers: Symbols,
    ids: Vec<Id>,
    color_numbers: Symbols,
    /// The first spelling of each color, and its place.
    colors: Vec<(String, usize)>,
    /// Each color folded, and its number.
    folded_colors: HashMap<String, usize>,
    /// Each rule as the number of the id that it names, the task that waits, and strictness.
    rules: Vec<(u32, TaskId, bool)>,
    /// The latest rules, with their places, and the ids that they name.
    batch: Vec<(TaskId, bool, usize)>,
    batch_ids: Names,
    tasks: usize,
}

impl<'a> TaskList<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            builder: Problem::builder(),
            id_numbers: Symbols::default(),
            ids: Vec::new(),
            color_numbers: Symbols::default(),
            colors: Vec::new(),
            folded_colors: HashMap::new(),
            rules: Vec::new(),
            batch: Vec::new(),
            batch_ids: Names::default(),
            tasks: 0,
        }
    }

    pub(super) fn error(&self, place: usize, cause: impl Into<String>) -> InputError {
        InputError::at(self.text, place, cause)
    }

    pub(super) fn task(
        &mut self,
        id: &str,
        color: &str,
        place: usize,
    ) -> Result<TaskId, InputError> {
        if id.is_empty() {
            return Err(self.error(place, "a task has no id; give each task its own"));
        }
        if color.is_empty() {
            return Err(self.error(place, format!("task {} has no color; give it one", quoted(id))));
        }
        self.tasks += 1;
        if self.tasks > MOST_TASKS {
            return Err(self.error(place, format!("a problem holds at most {MOST_TASKS} tasks")));
        }
        let (number, color) = (self.id_number(id, place), self.color_number(color, place)?);
        if self.ids[number].task.is_some() {
            let (id, first) = (quoted(id), line_at(self.text, self.ids[number].place));
            let cause =
                format!("the id {id} is repeated from line {first}; give each task its own");
            return Err(self.error(place, cause));
        }
        let task = self.builder.task(id, &self.colors[color].0);
        self.ids[number] = Id { task: Some(task), place };
        Ok(task)
    }

    /// Makes `task` wait for the task with the id `before`.
    pub(super) fn rule(
        &mut self,
        before: &str,
        task: TaskId,
        strict: bool,
        place: usize,
    ) -> Result<(), InputError> {
        if self.rules.len() + self.batch.len() == MOST_RULES {
            return Err(self.error(place, format!("a problem holds at most {MOST_RULES} rules")));
        }
        self.batch.push((task, strict, place));
        self.batch_ids.push(&canonical(before));
        if self.batch.len() == BATCH {
            self.look_up_batch();
        }
        Ok(())
    }

    fn look_up_batch(&mut self) {
        let numbers = self.id_numbers.numbers(&std::mem::take(&mut self.batch_ids));
        for (number, (task, strict, place)) in numbers.into_iter().zip(self.batch.drain(..)) {
            if number == self.ids.len() {
                self.ids.push(Id { task: None, place });
            }
            self.rules.push((number as u32, task, strict));
        }
    }

    pub(super) fn finish(mut self) -> Result<Problem, InputError> {
        self.look_up_batch();
        for (number, task, strict) in std::mem::take(&mut self.rules) {
            let before =
                self.ids[number as usize].task.ok_or_else(|| self.unknown(number as usize))?;
            if strict {
                self.builder.strict_rule(before, task);
            } else {
                self.builder.rule(before, task);
            }
        }
        std::mem::take(&mut self.builder).build_with_distinct_ids().map_err(|error| match &error {
            BuildError::Cycle { tasks } => {
                let first = self.id_number(&tasks[0], 0);
                self.error(self.ids[first].place, format!("{error}; remove one of these rules"))
            }
            _ => InputError::new(error.to_string()),
        })
    }

    fn id_number(&mut self, id: &str, place: usize) -> usize {
        let number = self.id_numbers.number(&canonical(id));
        if number == self.ids.len() {
            self.ids.push(Id { task: None, place });
        }
        number
    }

    fn color_number(&mut self, color: &str, place: usize) -> Result<usize, InputError> {
        let number = self.color_numbers.number(&canonical(color));
        if number == self.colors.len() {
            if let Some(other) = self.folded_colors.insert(folded(color), number) {
                let (other, other_place) = &self.colors[other];
                let is_case = other.to_uppercase() == color.to_uppercase();
                let how = if is_case {
                    "letter case"
                } else {
                    "spaces, a final period or the form of its letters"
                };
                let (color, other, line) =
                    (quoted(color), quoted(other), line_at(self.text, *other_place));
                let cause = format!(
                    "the color {color} differs from {other} on line {line} only in {how}; spell them alike, or rename one"
                );
                return Err(self.error(place, cause));
            }
            self.colors.push((color.to_owned(), place));
        }
        Ok(number)
    }

    fn unknown(&self, number: usize) -> InputError {
        let id = self.id_numbers.name(number);
        let mut known = (0..self.ids.len())
            .filter(|&other| self.ids[other].task.is_some())
            .map(|other| self.id_numbers.name(other));
        let is_alike = |other: &str| other.trim().eq_ignore_ascii_case(id.trim());
        let has_it_as_part = |other: &&str| other.split([',', ';']).any(is_alike);
        let mend = match known.clone().find(|other| is_alike(other)) {
            Some(other) => format!("did you mean {}?", quoted(other)),
            None if let Some(other) = known.clone().find(has_it_as_part) => format!(
                "did you mean {}? In a table, such an id needs a name with no comma or semicolon",
                quoted(other)
            ),
            None if id
                .split_once([' ', ','])
                .is_some_and(|(first, _)| known.any(|other| other == first)) =>
            {
                "if these are several ids, list them one by one".to_owned()
            }
            None if NOTHING.iter().any(|word| word.eq_ignore_ascii_case(id)) => {
                "if the task waits for nothing, list nothing".to_owned()
            }
            None => "add that task, or correct or remove the rule".to_owned(),
        };
        self.error(
            self.ids[number].place,
            format!("a rule names the unknown id {}; {mend}", quoted(id)),
        )
    }
}
