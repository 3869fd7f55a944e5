//! Decides from the headings and the options which column is which.

use std::borrow::Cow;

use brushplan_core::{Message, Setting, message};

use super::plan_columns;
use super::selection::Condition;
use crate::layout::ColumnRole;
use crate::options::ReadOptions;
use crate::table::Table;
use crate::tasks::headings::{
    AFTER, COLOR, Headings, ID, JIRA_ID, JOB, OUTLINE_CODE, OUTLINE_LEVEL, ROW_NUMBER,
    STRICTLY_AFTER, Trust, column_of, further_column_of, numbers_operations, rank_as_name,
    rule_meaning, stem,
};
use crate::tasks::several_tools::second_tool_refusal;
use crate::text::spelling::{letters, rule_word_near};
use crate::text::{listed, quoted};

/// The score of a header with ids, colors and rules.
pub(super) const FULL_SCORE: usize = 3;

/// Columns by their places among the headings.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    pub(super) id: Vec<usize>,
    pub(super) color: Vec<usize>,
    pub(super) job: Vec<usize>,
    /// The column that orders each chain.
    pub(super) step: Option<usize>,
    /// The step column, or else one like `Op No`.
    pub(super) operation: Option<usize>,
    /// The step column, or else all those like `Op No`, unless the rows' own order is asked for.
    pub(super) step_candidates: Vec<usize>,
    pub(super) outline: Option<usize>,
    pub(super) rules: Vec<(usize, ColumnRole, Trust)>,
    /// Columns that may give the tasks other names, such as row numbers.
    pub(super) aliases: Vec<usize>,
    /// Columns like `Order`, the likeliest first, if the table is no routing.
    pub(super) names: Vec<usize>,
    /// What to say if rules need ids, and no column turns out to hold any.
    pub(super) lacks_ids: Option<Message>,
    /// The columns that a written plan has added.
    pub(super) of_plan: Vec<usize>,
    pub(super) conditions: Vec<Condition>,
    pub(super) firsts: Vec<Condition>,
    /// Whether the user has said that no other column holds rules.
    pub(super) sets_others_aside: bool,
    /// A column like `Color` that costs by attribute leave out.
    pub(super) unpriced: Option<usize>,
}

struct Chooser<'a> {
    headings: &'a [&'a str],
    letters: Vec<String>,
    options: &'a ReadOptions,
    /// Which columns an option has named, or a written plan has added.
    is_named: Vec<bool>,
    /// The first reason why the table cannot be read.
    fault: Option<Message>,
}

/// How many of the three things that a header needs are among `cells`.
pub(super) fn score(cells: &[Cow<'_, str>], options: &ReadOptions) -> usize {
    let letters: Vec<_> = cells.iter().map(|cell| letters(cell)).collect();
    let has = |named: Option<&String>, usual: Headings| match named {
        Some(named) => !matching(cells, &letters, named).is_empty(),
        None => letters.iter().any(|cell| usual.iter().any(|group| group.contains(&cell.as_str()))),
    };
    let is_numbered_color = |cell: &Cow<'_, str>| further_column_of(cell).is_some();
    let has_numbered_color = options.color_column.is_none() && cells.iter().any(is_numbered_color);
    let has_attribute = options.attributes.iter().any(|heading| has(Some(heading), &[]));
    let has_color =
        has_numbered_color || has_attribute || has(options.color_column.as_ref(), COLOR);
    let color = usize::from(has_color);
    if options.chain_by.is_some() {
        return color + 2 * usize::from(has(options.chain_by.as_ref(), &[]));
    }
    let has_rules = match options.after_columns.first() {
        None => cells.iter().any(|cell| rule_meaning(cell).is_some()),
        named => has(named, &[]),
    };
    // `Name:` above the table is a label.
    let is_label = !has_color && cells.iter().any(|cell| cell.ends_with(':'));
    let has_ids = has(options.id_column.as_ref(), ID) && !is_label;
    let has_names = has_color && cells.iter().any(|cell| rank_as_name(cell).is_some());
    color + usize::from(has_ids || has_names) + usize::from(has_rules)
}

/// The columns headed exactly `wanted`, or else those headed so but for case and punctuation.
fn matching<S: AsRef<str>>(headings: &[S], their_letters: &[String], wanted: &str) -> Vec<usize> {
    let (columns, loose) = (0..headings.len(), letters(wanted));
    let exact: Vec<_> =
        columns.clone().filter(|&at| headings[at].as_ref() == wanted.trim()).collect();
    if exact.is_empty() && !loose.is_empty() {
        return columns.filter(|&at| their_letters[at] == loose).collect();
    }
    exact
}

impl Columns {
    /// The columns that were found, and what is missing or in doubt.
    pub(super) fn choose(table: &Table<'_>, options: &ReadOptions) -> (Self, Option<Message>) {
        let headings: Vec<_> = table.headings().iter().map(String::as_str).collect();
        let letters = headings.iter().map(|heading| letters(heading)).collect();
        let is_named = headings.iter().map(|heading| plan_columns::is_ours(heading)).collect();
        let mut chooser = Chooser { headings: &headings, letters, options, is_named, fault: None };
        (chooser.choose(), chooser.fault)
    }

    /// Whether no column gives rules or jobs.
    pub(super) fn is_free(&self) -> bool {
        self.rules.is_empty() && self.job.is_empty()
    }

    pub(super) fn stated_rules(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().filter(|rule| rule.2 == Trust::Stated).map(|rule| rule.0)
    }

    /// The role of each of `count` columns.
    pub(super) fn roles(&self, count: usize) -> Vec<Option<ColumnRole>> {
        let mut roles = vec![None; count];
        let mut set =
            |columns: &[usize], role| columns.iter().for_each(|&at| roles[at] = Some(role));
        set(self.outline.as_slice(), ColumnRole::Outline);
        self.rules.iter().for_each(|&(column, role, _)| set(&[column], role));
        set(self.step.as_slice(), ColumnRole::Step);
        set(&self.job, ColumnRole::Job);
        set(&self.id, ColumnRole::Id);
        set(&self.color, ColumnRole::Color);
        roles
    }
}

impl Chooser<'_> {
    fn choose(&mut self) -> Columns {
        let options = self.options;
        let of_plan = (0..self.headings.len()).filter(|&at| self.is_named[at]).collect();
        let has_none = self.letters.iter().any(|own| own == "none");
        let is_none = |heading: &String| heading.eq_ignore_ascii_case("none") && !has_none;
        let keeps_rows = options.step_column.as_ref().is_some_and(is_none);
        let mut named = |heading: &Option<String>| heading.as_ref().map(|name| self.named(name));
        let (id, mut color) = (named(&options.id_column), named(&options.color_column));
        let step_column = options.step_column.clone().filter(|_| !keeps_rows);
        let (job, step) = (named(&options.chain_by), named(&step_column));
        let after = options.after_columns.iter().filter(|name| !is_none(name));
        let after: Vec<_> = after.flat_map(|name| self.named(name)).collect();
        let mut unpriced = None;
        if !options.attributes.is_empty() {
            color = Some(self.attributes(color.as_deref()));
            unpriced = self.headed(&COLOR.concat()).next();
        }
        self.refuse_misspelled_rules();
        let (by_step, by_job) = (Setting::StepColumn, Setting::ChainBy);
        if step.as_ref().is_some_and(|step| step.len() > 1) {
            self.refuse(message!["two columns have the heading in ", by_step, "; rename one"]);
        } else if step.is_some() && job.is_none() {
            self.refuse(message![by_step, " orders the rows of each job, so it needs ", by_job]);
        }
        let step = step.and_then(|step| step.first().copied());
        let rules = self.rules(after);
        let operations = step.map_or_else(|| self.operations(), |step| vec![step]);
        if color.is_none() {
            self.refuse_numbered_tools();
        }
        let needs_ids = job.is_none() && !rules.is_empty();
        let has_id_heading = self.headed(&ID.concat()).next().is_some();
        let mut names = Vec::from_iter(self.unnamed().filter(|_| job.is_none() && id.is_none()));
        names.retain(|&at| rank_as_name(self.headings[at]).is_some() || self.headings[at] == "#");
        names.sort_by_key(|&at| rank_as_name(self.headings[at]).unwrap_or(usize::MAX));
        let mut columns = Columns {
            // Only rules need ids, so no other table is refused for having two kinds.
            id: id
                .unwrap_or_else(|| self.usual(ID, Setting::IdColumn, needs_ids && has_id_heading)),
            lacks_ids: needs_ids.then(|| self.missing("id", Setting::IdColumn)),
            conditions: self.conditions(&options.conditions, Setting::Where),
            firsts: self.conditions(&options.firsts, Setting::First),
            sets_others_aside: options.after_columns.iter().any(is_none),
            names,
            of_plan,
            unpriced,
            color: color.unwrap_or_else(|| self.usual(COLOR, Setting::ColorColumn, true)),
            operation: operations.first().copied(),
            step_candidates: if keeps_rows { Vec::new() } else { operations },
            outline: self.headed(OUTLINE_LEVEL).chain(self.headed(OUTLINE_CODE)).next(),
            aliases: self.headed(ROW_NUMBER).chain(self.headed(JIRA_ID)).collect(),
            job: job.unwrap_or_default(),
            step,
            rules,
        };
        columns.aliases.extend(self.headings.iter().position(|&heading| heading == "#"));
        columns.aliases.retain(|column| !columns.id.contains(column));
        columns
    }

    /// The column of each attribute. The user's `color` column stands for one called `Color`.
    fn attributes(&mut self, color: Option<&[usize]>) -> Vec<usize> {
        let mut columns = Vec::new();
        for attribute in &self.options.attributes {
            let mut found = matching(self.headings, &self.letters, attribute);
            if let Some(kind) = column_of(attribute).filter(|_| found.is_empty()) {
                let alike = self.unnamed().filter(|&at| column_of(self.headings[at]) == Some(kind));
                let alike = alike.filter(|&at| COLOR.concat().contains(&&*self.letters[at]));
                found = color.map_or_else(|| alike.collect(), <[usize]>::to_vec);
            }
            let (name, seen) = (quoted(attribute), listed(self.headings));
            match found[..] {
                [only] if !columns.contains(&only) => columns.push(only),
                [] => self.refuse(format!(
                    "the costs are for the attribute {name}, but there is no such column; the headings are {seen}"
                )),
                _ => self.refuse(format!("the attribute {name} of the costs needs one column of its own")),
            }
        }
        if color.is_some_and(|named| named.iter().any(|at| !columns.contains(at))) {
            self.refuse(message![
                Setting::ColorColumn,
                " names a column that is no attribute of the costs"
            ]);
        }
        columns.iter().for_each(|&column| self.is_named[column] = true);
        columns
    }

    fn conditions(&mut self, texts: &[String], setting: Setting) -> Vec<Condition> {
        let column = |heading: &str| match matching(self.headings, &self.letters, heading)[..] {
            [only] => Ok(only),
            [] => Err(format!(
                "there is no column {}; the headings are {}",
                quoted(heading),
                listed(self.headings)
            )),
            _ => Err(format!("two columns have the heading {}; rename one", quoted(heading))),
        };
        let parsed = texts.iter().map(|text| Condition::parse(text, setting, column));
        parsed.collect::<Result<_, _>>().map_err(|cause| self.refuse(cause)).unwrap_or_default()
    }

    fn refuse(&mut self, cause: impl Into<Message>) {
        self.fault.get_or_insert(cause.into());
    }

    fn named(&mut self, heading: &str) -> Vec<usize> {
        let columns = matching(self.headings, &self.letters, heading);
        if columns.is_empty() {
            let (heading, seen) = (quoted(heading), listed(self.headings));
            self.refuse(format!("there is no column {heading}; the headings are {seen}"));
        }
        columns.iter().for_each(|&column| self.is_named[column] = true);
        columns
    }

    fn unnamed(&self) -> impl Iterator<Item = usize> {
        (0..self.headings.len()).filter(|&column| !self.is_named[column])
    }

    fn headed(&self, group: &[&str]) -> impl Iterator<Item = usize> {
        self.unnamed().filter(move |&column| group.contains(&self.letters[column].as_str()))
    }

    /// `Op No` wins over `Operation`, which may hold descriptions.
    fn operations(&self) -> Vec<usize> {
        let mut like: Vec<_> =
            self.unnamed().filter(|&column| numbers_operations(self.headings[column])).collect();
        like.sort_by_key(|&column| matches!(self.letters[column].as_str(), "operation" | "step"));
        like
    }

    /// Fails for `Tool 1` and `Tool 2` where there is no plain `Tool`.
    fn refuse_numbered_tools(&mut self) {
        if self.headed(&COLOR.concat()).next().is_some() {
            return;
        }
        let headings = self.unnamed().map(|column| self.headings[column]);
        let numbered: Vec<_> =
            headings.filter(|heading| further_column_of(heading).is_some()).collect();
        if let [first, second, ..] = numbered[..] {
            self.refuse(second_tool_refusal(&format!("the column {}", quoted(second)), first));
        }
    }

    /// The one column under the first group of `headings` that has any.
    fn usual(&mut self, headings: Headings, setting: Setting, is_needed: bool) -> Vec<usize> {
        let ours = headings[0][0];
        let mut groups = headings.iter().map(|group| self.headed(group).collect::<Vec<_>>());
        let columns = groups.find(|columns| !columns.is_empty()).unwrap_or_default();
        match columns[..] {
            [_] => return columns,
            _ if !is_needed => {}
            [] => self.refuse(self.missing(ours, setting)),
            [first, second, ..] => {
                let (first, second) = (quoted(self.headings[first]), quoted(self.headings[second]));
                self.refuse(message![
                    "both {first} and {second} could be the {ours} column; choose with ",
                    setting
                ]);
            }
        }
        Vec::new()
    }

    fn missing(&self, ours: &str, setting: Setting) -> Message {
        let chains = match self.headed(JOB).next() {
            _ if setting == Setting::ColorColumn => Message::default(),
            Some(job) => message![
                ", or if each job's rows are done in order, use ",
                Setting::ChainBy.to(self.headings[job])
            ],
            None => message![", or chain each job's rows with ", Setting::ChainBy],
        };
        let seen = listed(self.headings);
        message!["the header has no \"{ours}\" column, only {seen}; name it with ", setting, chains]
    }

    fn refuse_misspelled_rules(&mut self) {
        let misspelled = self.unnamed().map(|column| self.headings[column]).find_map(|heading| {
            Some((heading, rule_word_near(heading).filter(|_| rule_meaning(heading).is_none())?))
        });
        if let Some((heading, meant)) = misspelled {
            let heading = quoted(heading);
            self.refuse(format!(
                "the heading {heading} would be ignored; did you mean \"{meant}\"?"
            ));
        }
    }

    /// The columns of rules. If the user has named some, other headings for `after` may use other
    /// ids, as in MS Project's `Unique ID Predecessors`, so they are only read if they are our own.
    fn rules(&self, named: Vec<usize>) -> Vec<(usize, ColumnRole, Trust)> {
        let first_group = AFTER.iter().find(|group| self.headed(group).next().is_some());
        let stated_group = if named.is_empty() { first_group } else { AFTER.first() };
        let named_stems: Vec<_> =
            self.options.after_columns.iter().map(|name| stem(name)).collect();
        let mut rules: Vec<_> =
            named.iter().map(|&at| (at, ColumnRole::After, Trust::Stated)).collect();
        for column in self.unnamed() {
            let (heading, letters) = (self.headings[column], self.letters[column].as_str());
            let is_stated = letters == STRICTLY_AFTER
                || stated_group.is_some_and(|group| group.contains(&letters));
            let stem = stem(heading);
            match rule_meaning(heading) {
                Some((role, _)) if is_stated => rules.push((column, role, Trust::Stated)),
                Some((role, trust)) if named.is_empty() || role == ColumnRole::StrictlyAfter => {
                    rules.push((column, role, trust));
                }
                _ if !stem.is_empty() && named_stems.contains(&stem) => {
                    rules.push((column, ColumnRole::After, Trust::AllIds));
                }
                _ => {}
            }
        }
        // With no other rules, these are what the table is for. Only Jira's links may lead out of it.
        if self.options.chain_by.is_none() && rules.iter().all(|rule| rule.2 != Trust::Stated) {
            for rule in rules.iter_mut().filter(|rule| !self.letters[rule.0].contains("issuelink"))
            {
                rule.2 = Trust::Stated;
            }
        }
        rules
    }
}
