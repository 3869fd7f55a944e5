//! Passes the rules of a summary row on to the rows under it, as project planners do.

use brushplan_core::{Rule, TaskId};

use super::body::Body;
use crate::tasks::column::Column;
use crate::tasks::headings::OUTLINE_LEVEL;
use crate::tasks::list::{TaskList, too_many_rules};
use crate::text::spelling::{has_word, letters, words};
use crate::text::{InputError, MOST_RULES, quoted};

/// Tasks in an order in which those under each one follow it directly.
struct Outline {
    order: Vec<TaskId>,
    /// For each task, the places in `order` of itself and of the tasks under it.
    spans: Vec<std::ops::Range<usize>>,
}

impl Outline {
    /// `is_under(summary, task)` is asked only about the tasks that follow a summary.
    fn new(order: Vec<TaskId>, is_under: impl Fn(TaskId, TaskId) -> bool) -> Self {
        let (mut spans, mut open) = (vec![0..0; order.len()], Vec::<TaskId>::new());
        for (place, &task) in order.iter().enumerate() {
            while let Some(closed) = open.pop_if(|summary| !is_under(*summary, task)) {
                spans[closed.index()].end = place;
            }
            spans[task.index()] = place..order.len();
            open.push(task);
        }
        Self { order, spans }
    }

    fn of_levels(order: Vec<TaskId>, levels: &[usize]) -> Self {
        Self::new(order, |summary, task| levels[summary.index()] < levels[task.index()])
    }

    /// Codes are like `2.1`, which is under `2`.
    fn of_codes(body: &Body, column: &Column) -> Self {
        let code = |task| column.cell(task).trim_end_matches(".0");
        let mut order: Vec<_> = body.tasks().collect();
        order.sort_by(|&one, &other| code(one).split('.').cmp(code(other).split('.')));
        Self::new(order, |summary, task| {
            let rest = code(task).strip_prefix(code(summary));
            !code(summary).is_empty() && rest.is_some_and(|rest| rest.starts_with('.'))
        })
    }

    /// The task and those under it.
    fn family(&self, task: TaskId) -> &[TaskId] {
        &self.order[self.spans[task.index()].clone()]
    }

    /// Whether `task` has as many tasks under it in `other`, its direct children among them.
    fn has_same_family(&self, other: &Self, task: TaskId) -> bool {
        let family = self.family(task);
        let mut children =
            std::iter::successors(Some(1), |&at| Some(at + self.family(*family.get(at)?).len()))
                .filter_map(|at| family.get(at));
        family.len() == other.family(task).len() && children.all(|&child| other.holds(task, child))
    }

    fn holds(&self, summary: TaskId, task: TaskId) -> bool {
        self.spans[summary.index()].contains(&self.spans[task.index()].start)
    }

    /// The rules that tie a summary to a task outside it.
    fn outer_rules(&self, list: &TaskList<'_>) -> impl Iterator<Item = Rule> {
        list.rules().iter().copied().filter(|&Rule { before, after, .. }| {
            self.family(before).len() + self.family(after).len() > 2
                && !self.holds(before, after)
                && !self.holds(after, before)
        })
    }

    /// The rules that the outline implies, or none if they are too many.
    fn implied_rules(&self, list: &TaskList<'_>) -> Option<Vec<Rule>> {
        // A summary with no color is done after its rows and then stands for them, which keeps the
        // rules between two summaries from multiplying. One that its own rows wait for cannot be.
        let mut stands_in: Vec<_> = (0..list.len() as u32)
            .map(TaskId)
            .map(|task| list.is_colorless(task) && !list.is_left_out(task))
            .collect();
        for rule in list.rules().iter().filter(|rule| self.holds(rule.before, rule.after)) {
            stands_in[rule.before.index()] = false;
        }
        let (mut rules, mut is_closed) = (Vec::new(), vec![false; list.len()]);
        let mut add = |earlier: &[TaskId], later: &[TaskId], strict| {
            let count = earlier.len() as u64 * later.len() as u64;
            (rules.len() as u64 + count <= MOST_RULES as u64).then(|| {
                for &before in earlier {
                    rules.extend(later.iter().map(|&after| Rule { before, after, strict }));
                }
            })
        };
        for Rule { before, after, strict } in self.outer_rules(list) {
            let mut earlier = self.family(before);
            if stands_in[before.index()] {
                if !std::mem::replace(&mut is_closed[before.index()], true) {
                    add(&earlier[1..], &[before], false)?;
                }
                earlier = &earlier[..1];
            }
            add(earlier, self.family(after), strict)?;
        }
        Some(rules)
    }
}

/// The level of each row. A row with none stays at the level of the row above.
fn levels(body: &Body, column: &Column) -> Option<Vec<usize>> {
    let mut level = 0;
    let next = |task| {
        let cell = column.cell(task);
        if !cell.is_empty() {
            level = cell.trim_end_matches(".0").parse().ok()?;
        } else if letters(&column.heading).starts_with("indent") {
            level = 0;
        }
        Some(level)
    };
    body.tasks().map(next).collect()
}

/// Whether `levels` begin at the top and deepen one at a time, as an outline's do.
fn is_well_formed(levels: &[usize]) -> bool {
    levels.first().is_some_and(|&top| top <= 1 && levels.iter().all(|&level| level >= top))
        && levels.windows(2).all(|pair| pair[1] <= pair[0].saturating_add(1))
}

/// An outline that the table may have.
struct Candidate {
    /// What messages call its source.
    source: String,
    outline: Outline,
    /// Why it is not to be relied on.
    doubt: Option<&'static str>,
}

fn from_column(body: &Body, column: &Column, list: &TaskList<'_>) -> Result<Candidate, InputError> {
    let source = column.name();
    let Some(levels) = levels(body, column).filter(|_| column.is_headed(OUTLINE_LEVEL)) else {
        return Ok(Candidate { source, outline: Outline::of_codes(body, column), doubt: None });
    };
    let numbers: Option<Vec<u64>> = list.ids().map(|id| id.parse().ok()).collect();
    // Levels mean something only in the planner's own order, which is that of the ids or the rows.
    let mut by_id: Vec<_> = body.tasks().collect();
    if let Some(numbers) = numbers {
        by_id.sort_by_key(|task| numbers[task.index()]);
    }
    let levels_by_id: Vec<_> = by_id.iter().map(|task| levels[task.index()]).collect();
    let by_rows = Outline::of_levels(body.tasks().collect(), &levels);
    let by_id = Outline::of_levels(by_id, &levels);
    let (fits_rows, fits_ids) = (is_well_formed(&levels), is_well_formed(&levels_by_id));
    if fits_rows == fits_ids
        && body.tasks().any(|task| !by_rows.has_same_family(&by_id, task))
        && by_rows.outer_rules(list).chain(by_id.outer_rules(list)).next().is_some()
    {
        let cause = format!(
            "{source} gives one outline in the order of the rows and another in that of the ids; sort them by id, or add the column \"Outline Number\" in its place"
        );
        return Err(list.error(TaskId(0), cause));
    }
    Ok(Candidate {
        source,
        outline: if fits_ids && !fits_rows { by_id } else { by_rows },
        doubt: None,
    })
}

/// An outline under a heading such as `Level`, or in the indentation of names.
fn from_other_signs(body: &Body, list: &TaskList<'_>) -> Option<Candidate> {
    const ADVICE: &str = "it may mean something else; if it is one, use a column \"Outline Level\"";
    const HINTS: &[&str] = &["level", "lvl", "depth", "outline", "hierarchy"];
    const FILLERS: &[&str] = &["task", "wbs", "row", "bom"];
    let by_heading = body.columns.iter().find_map(|column| {
        let is_bare = |word: &String| HINTS.contains(&&**word) || FILLERS.contains(&&**word);
        let is_hinted =
            has_word(&column.heading, HINTS) && words(&column.heading).iter().all(is_bare);
        let levels =
            is_hinted.then(|| levels(body, column))?.filter(|levels| is_well_formed(levels))?;
        let outline = Outline::of_levels(body.tasks().collect(), &levels);
        Some(Candidate { source: column.name(), outline, doubt: Some(ADVICE) })
    });
    if by_heading.is_some() || body.indents.is_empty() {
        return by_heading;
    }
    let mut levels = vec![0; list.len()];
    body.indents.iter().for_each(|&(task, indent)| levels[task.index()] = indent);
    let outline = Outline::of_levels(body.tasks().collect(), &levels);
    // Stray spaces are common, but they do not fall only below rows that have no color.
    let is_plain =
        body.tasks().all(|task| outline.family(task).len() == 1 || list.is_colorless(task));
    let source = "the indentation of the names".into();
    Some(Candidate { source, outline, doubt: (!is_plain).then_some(ADVICE) })
}

/// Adds the rules that the table's outline implies, if it has one, and says so.
pub(super) fn apply(body: &Body, list: &mut TaskList<'_>) -> Result<(), InputError> {
    let candidate = match body.chosen.outline {
        Some(column) => Some(from_column(body, &body.columns[column], list)?),
        None => from_other_signs(body, list),
    };
    let Some(Candidate { source, outline, doubt }) = candidate else {
        warn_of_lost_outline(body, list);
        return Ok(());
    };
    let Some(rule) = outline.outer_rules(list).next() else { return Ok(()) };
    let summary = if outline.family(rule.before).len() > 1 { rule.before } else { rule.after };
    let result = match doubt {
        Some(doubt) => Err(doubt.to_owned()),
        None => (outline.implied_rules(list).ok_or_else(too_many_rules))
            .and_then(|rules| list.add_inferred(rules))
            .map_err(|cause| format!("then {cause}")),
    };
    let id = quoted(list.id(summary));
    let text = match result {
        Ok(()) => format!(
            "{source} is read as an outline, so the rules of a summary such as {id} hold for the rows under it"
        ),
        Err(cause) => format!(
            "{source} looks like an outline in which {id} is a summary, but is not read, since {cause}"
        ),
    };
    list.warn(summary, text);
    Ok(())
}

/// A project's export to CSV may keep its summary rows and lose what is under them.
fn warn_of_lost_outline(body: &Body, list: &mut TaskList<'_>) {
    let flags = body.columns.iter().find(|column| column.is_headed(&["summary"]));
    let is_summary = |&task: &TaskId| {
        list.is_colorless(task)
            || flags.is_some_and(|flags| flags.cell(task).eq_ignore_ascii_case("yes"))
    };
    let rules = if body.is_project() { list.rules() } else { &[] };
    let summary = rules.iter().flat_map(|rule| [rule.before, rule.after]).find(is_summary);
    if let Some(task) = summary {
        let text = format!(
            "if {} is a summary row, its rules do not reach the rows under it; export a column \"Outline Level\" too",
            quoted(list.id(task))
        );
        list.warn(task, text);
    }
}
