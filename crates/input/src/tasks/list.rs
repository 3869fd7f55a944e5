//! Collects tasks and rules with their places, and words what is wrong with them.

use std::cell::OnceCell;

use brushplan_core::{BuildError, Message, Problem, ProblemBuilder, ShownNumbers, TaskId};
use hashbrown::HashMap;

use super::color_faults::{ColorSource, are_like_channels, judge_colors};
use super::symbols::Symbols;
use crate::text::spelling::{canonical, folded, means_nothing};
use crate::text::{InputError, MOST_RULES, MOST_TASKS, Places, Warnings, quoted};

/// A rule as it was read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) before: TaskId,
    pub(super) after: TaskId,
    pub(super) strict: bool,
}

pub(super) struct TaskList<'a> {
    places: Places<'a>,
    builder: ProblemBuilder,
    /// Each id has the number of its task.
    ids: Symbols,
    task_places: Vec<usize>,
    color_numbers: Symbols,
    /// The first spelling of each color, and its place.
    colors: Vec<(String, usize)>,
    /// Each color folded, and its number.
    folded_colors: HashMap<String, usize>,
    /// The numbers of the latest task's colors.
    latest_colors: Vec<usize>,
    /// The tasks that have no color, in rising order.
    colorless: Vec<TaskId>,
    /// The place of the first task whose choice of colors may be meant as red, green and blue.
    like_channels: Option<usize>,
    links: Vec<Link>,
    shown_numbers: ShownNumbers,
    /// The tasks by the bare numbers behind their ids. It is made once all are there.
    by_bare_id: OnceCell<HashMap<String, TaskId>>,
}

impl<'a> TaskList<'a> {
    pub(super) fn new(places: Places<'a>, shown_numbers: ShownNumbers) -> Self {
        Self {
            places,
            builder: Problem::builder(),
            ids: Symbols::default(),
            task_places: Vec::new(),
            color_numbers: Symbols::default(),
            colors: Vec::new(),
            folded_colors: HashMap::new(),
            latest_colors: Vec::new(),
            colorless: Vec::new(),
            like_channels: None,
            links: Vec::new(),
            shown_numbers,
            by_bare_id: OnceCell::new(),
        }
    }

    pub(super) fn error(&self, place: usize, cause: impl Into<Message>) -> InputError {
        self.places.error(place, cause)
    }

    pub(super) fn len(&self) -> usize {
        self.task_places.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.ids.name(number))
    }

    pub(super) fn id(&self, task: TaskId) -> &str {
        self.ids.name(task.index())
    }

    pub(super) fn place(&self, task: TaskId) -> usize {
        self.task_places[task.index()]
    }

    pub(super) fn is_colorless(&self, task: TaskId) -> bool {
        self.colorless.binary_search(&task).is_ok()
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links
    }

    pub(super) fn find(&self, id: &str) -> Option<TaskId> {
        self.ids.find(&canonical(id)).map(|number| TaskId(number as u32))
    }

    /// Finds the task `0010` by `10`, or the reverse, where a workbook's format adds the zeros.
    pub(super) fn find_by_number(&self, id: &str) -> Option<TaskId> {
        if self.shown_numbers.is_empty() {
            return None;
        }
        let index = || self.shown_numbers.index(self.ids().zip((0..).map(TaskId)));
        self.by_bare_id.get_or_init(index).get(&*self.shown_numbers.bare(id)).copied()
    }

    pub(super) fn shown_numbers(&self) -> &ShownNumbers {
        &self.shown_numbers
    }

    /// The first spelling of each color, and its place.
    pub(super) fn colors(&self) -> &[(String, usize)] {
        &self.colors
    }

    pub(super) fn like_channels(&self) -> Option<usize> {
        self.like_channels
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
            return Err(self.error(place, "a task has no id; give each task its own"));
        }
        if self.len() == MOST_TASKS {
            return Err(too_many_tasks(self.places, place));
        }
        self.latest_colors.clear();
        for color in colors.into_iter().filter(|color| !color.as_ref().is_empty()) {
            let number = self.color_number(color.as_ref(), place)?;
            self.latest_colors.push(number);
        }
        if let Some(&first) = self.task_places.get(self.ids.number(&canonical(id))) {
            let (id, first) = (quoted(id), self.places.locate(first));
            let cause = format!("the id {id} is repeated from {first}; give each task its own");
            return Err(self.error(place, cause));
        }
        self.task_places.push(place);
        let name = |&number: &usize| self.colors[number].0.as_str();
        let task = match &self.latest_colors[..] {
            [only] => self.builder.task(id, name(only)),
            several => self.builder.task_in_any_of(id, several.iter().map(name)),
        };
        if self.like_channels.is_none()
            && self.latest_colors.len() > 2
            && are_like_channels(self.latest_colors.iter().map(name))
        {
            self.like_channels = Some(place);
        }
        if self.latest_colors.is_empty() {
            self.colorless.push(task);
        }
        Ok(task)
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
                    (quoted(color), quoted(other), self.places.locate(*other_place));
                let cause = format!(
                    "the color {color} differs from {other} on {first} only in {how}; spell them alike, or rename one"
                );
                return Err(self.error(place, cause));
            }
            self.colors.push((color.to_owned(), place));
        }
        Ok(number)
    }

    /// Adds stated rules.
    pub(super) fn add_links(&mut self, links: Vec<Link>) -> Result<(), InputError> {
        if let Some(excess) = links.get(MOST_RULES - self.links.len()) {
            return Err(self.error(self.place(excess.after), too_many_rules()));
        }
        if self.links.is_empty() {
            self.links = links;
        } else {
            self.links.extend(links);
        }
        Ok(())
    }

    /// Adds inferred rules, or else says why they cannot hold together with the others.
    pub(super) fn try_links(&mut self, links: Vec<Link>) -> Result<(), String> {
        if self.links.len() + links.len() > MOST_RULES {
            return Err(too_many_rules());
        }
        build(self.builder.clone(), self.links.iter().chain(&links).copied())
            .map_err(|error| error.to_string())?;
        self.links.extend(links);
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
            None => "add that task, or correct or remove the rule".to_owned(),
        };
        self.error(place, format!("a rule names the unknown id {}; {fix}", quoted(id)))
    }

    pub(super) fn finish(
        mut self,
        source: ColorSource<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<Problem, InputError> {
        judge_colors(&self, source, warnings)?;
        self.warn_of_colorless(warnings);
        let (builder, links) = (std::mem::take(&mut self.builder), std::mem::take(&mut self.links));
        let mut problem = build(builder, links.into_iter()).map_err(|error| match &error {
            BuildError::Cycle { tasks, .. } if let Some(first) = self.find(&tasks[0]) => {
                self.error(self.place(first), format!("{error}; remove one of these rules"))
            }
            _ => InputError::new(error.to_string()),
        })?;
        problem.shown_numbers = self.shown_numbers;
        Ok(problem)
    }

    fn warn_of_colorless(&self, warnings: &mut Warnings<'_>) {
        if let Some(&first) = self.colorless.first() {
            let id = quoted(self.id(first));
            let text = match self.colorless.len() {
                1 => format!("1 task has no color, and is done in any step: {id}"),
                count => {
                    format!(
                        "{count} tasks have no color, and are done in any step; the first is {id}"
                    )
                }
            };
            warnings.add(self.place(first), text);
        }
    }
}

pub(super) fn too_many_tasks(places: Places<'_>, place: usize) -> InputError {
    places.error(place, format!("a problem holds at most {MOST_TASKS} tasks"))
}

pub(super) fn too_many_rules() -> String {
    format!("a problem holds at most {MOST_RULES} rules")
}

fn build(
    mut builder: ProblemBuilder,
    links: impl Iterator<Item = Link>,
) -> Result<Problem, BuildError> {
    for Link { before, after, strict } in links {
        builder.rule_with(before, after, strict);
    }
    builder.build_with_distinct_ids()
}
