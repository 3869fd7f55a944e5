//! Conditions on a column, and the rows that they leave.

use brushplan_core::{Message, Problem, Rule, Setting, TaskId, loose_name, message};
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::routing::Routing;
use crate::tasks::list::TaskList;
use crate::text::spelling::canonical;
use crate::text::{InputError, Warnings, listed, quoted};

/// `Status=Open`, `Status!=Done`, or with no value, `Due`.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub column: usize,
    pub value: Option<String>,
    is_negated: bool,
    /// As the user gave it.
    text: String,
    setting: Setting,
}

/// The cells that conditions are about.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub body: &'a Body<'a>,
    pub routing: Option<&'a Routing>,
}

impl<'a> Cells<'a> {
    /// A job that is named once holds for the rows below it.
    pub(super) fn get(self, column: usize, task: TaskId) -> &'a str {
        match self.routing {
            Some(routing) if self.body.chosen.job == [column] => routing.job(task),
            _ => self.body.columns[column].cell(task),
        }
    }

    /// The different cells of a column, in their order.
    pub(super) fn distinct(
        self,
        column: usize,
        tasks: impl Iterator<Item = TaskId>,
    ) -> Vec<&'a str> {
        let mut seen = HashSet::new();
        tasks.map(|task| self.get(column, task)).filter(|&cell| seen.insert(cell)).collect()
    }
}

impl Condition {
    /// `column` finds a heading, or says why it cannot.
    pub(super) fn parse(
        text: &str,
        setting: Setting,
        column: impl Fn(&str) -> Result<usize, String>,
    ) -> Result<Self, Message> {
        let (heading, value) =
            text.split_once('=').map_or((text, None), |(a, b)| (a.trim(), Some(b)));
        // Headings are matched without their signs, so `Due<=` would pass for `Due=`.
        let compares =
            heading.ends_with(['<', '>']) || value.is_none() && text.contains(['<', '>']);
        if compares || (value.is_none() && setting == Setting::Where) {
            let shown = quoted(text);
            return Err(message![
                setting,
                " takes a heading and a value, like Status=Open or Status!=Done, and not {shown}"
            ]);
        }
        let negated = heading.strip_suffix('!').filter(|_| value.is_some());
        Ok(Self {
            column: column(negated.unwrap_or(heading))
                .map_err(|cause| message![setting, ": ", cause])?,
            value: value.map(|value| value.strip_prefix('=').unwrap_or(value).trim().to_owned()),
            is_negated: negated.is_some(),
            text: text.to_owned(),
            setting,
        })
    }

    /// Whether each row meets it. A value that no row has is named in a warning.
    pub(super) fn test(&self, cells: Cells<'_>, warnings: &mut Warnings<'_>) -> Vec<bool> {
        let table = cells.body.table;
        let key = |cell: &str| loose_name(&canonical(&table.shown_numbers.bare(cell)));
        let (wanted, mut known) = (key(self.value.as_deref().unwrap_or("")), HashMap::new());
        let has_value = |task| {
            let cell = cells.get(self.column, task);
            *known.entry(cell).or_insert_with(|| key(cell) == wanted)
        };
        let found: Vec<bool> = cells.body.tasks().map(has_value).collect();
        if !found.contains(&true) {
            warnings.add(table.header_place(), self.absence(cells));
        }
        found.into_iter().map(|has_value| has_value != self.is_negated).collect()
    }

    fn absence(&self, cells: Cells<'_>) -> Message {
        let value = quoted(self.value.as_deref().unwrap_or(""));
        let name = cells.body.columns[self.column].name();
        let values = listed(cells.distinct(self.column, cells.body.tasks()));
        message![self.setting.to(&self.text), ": no row has {value} in {name}, only {values}"]
    }
}

/// Whether each row is to be planned.
pub(super) fn kept_rows(
    cells: Cells<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<Vec<bool>, InputError> {
    let Body { table, chosen, places, .. } = cells.body;
    let mut is_kept = vec![true; places.len()];
    let mut alternatives: HashMap<usize, Vec<bool>> = HashMap::new();
    let mut unmet = None;
    for condition in &chosen.conditions {
        let meets = condition.test(cells, warnings);
        if condition.is_negated {
            is_kept.iter_mut().zip(meets).for_each(|(is_kept, meets)| *is_kept &= meets);
            continue;
        } else if !meets.contains(&true) {
            unmet = Some(condition);
        }
        let meets_any = alternatives.entry(condition.column).or_insert_with(|| meets.clone());
        meets_any.iter_mut().zip(meets).for_each(|(any, meets)| *any |= meets);
    }
    for meets_any in alternatives.into_values() {
        is_kept.iter_mut().zip(meets_any).for_each(|(is_kept, meets)| *is_kept &= meets);
    }
    if !is_kept.is_empty() && !is_kept.contains(&true) {
        let cause = unmet.map(|condition| condition.absence(cells));
        let cause = cause.unwrap_or_else(|| message![Setting::Where, " leaves no row to plan"]);
        return Err(table.error(table.header_place(), cause));
    }

    let is_hidden =
        |&(place, is_kept): &(&usize, &bool)| *is_kept && table.hidden.binary_search(place).is_ok();
    let hidden = Vec::from_iter(places.iter().zip(&is_kept).filter(is_hidden));
    if let Some(&(&first, _)) = hidden.first() {
        let rows = if hidden.len() == 1 {
            "this row is".into()
        } else {
            format!("this and {} more rows are", hidden.len() - 1)
        };
        let text = message![
            "{rows} hidden, as by a filter, but planned all the same; to leave rows out, use ",
            Setting::Where
        ];
        warnings.add(first, text);
    }
    Ok(is_kept)
}

/// Names a pair of tasks whose order rested only on a row between them that is left out.
pub(super) fn warn_of_parted_rules(list: &mut TaskList<'_>) {
    let is_left_out = |task| list.is_left_out(task);
    let into =
        list.rules().iter().filter(|rule| !is_left_out(rule.before) && is_left_out(rule.after));
    let into: HashMap<TaskId, TaskId> = into.map(|rule| (rule.after, rule.before)).collect();
    let is_parted = |rule: &&Rule| into.contains_key(&rule.before) && !is_left_out(rule.after);
    let Some(&Rule { before, after, .. }) = list.rules().iter().find(is_parted) else { return };
    let [first, middle, last] = [into[&before], before, after].map(|task| quoted(list.id(task)));
    let text = format!(
        "{middle} is left out, so {last} no longer waits for {first} through it; if it should, give it that rule"
    );
    list.warn(after, text);
}

/// The problem of the tasks that are `kept`, in rising order, with the rules among them.
pub(super) fn only(whole: Problem, kept: &[TaskId]) -> Problem {
    if kept.len() == whole.tasks().len() {
        return whole;
    }
    let (mut builder, mut new) = (Problem::builder(), vec![None; whole.tasks().len()]);
    for &task in kept {
        let colors = whole.colors_of(task).iter().map(|&color| whole.color_name(color));
        new[task.index()] = Some(builder.task_in_any_of(whole.task_name(task), colors));
    }
    for rule in whole.rules() {
        if let Some((before, after)) = new[rule.before.index()].zip(new[rule.after.index()]) {
            builder.rule_with(before, after, rule.strict);
        }
    }
    let mut problem = builder.build_with_distinct_ids().expect("fewer rules make no cycle");
    problem.shown_numbers = whole.shown_numbers;
    problem
}
