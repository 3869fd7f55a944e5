//! Reads cells that list ids as rules.
//!
//! An entry that is an id is always that id. Only other entries are tried as `-`, `7.0` or `3FS+2d`.

use brushplan_core::{Rule, TaskId};

use super::column::Column;
use super::headings::Trust;
use super::list::TaskList;
use crate::layout::ColumnRole;
use crate::table::LIST_MARK;
use crate::text::spelling::{is_whole_number, means_nothing};
use crate::text::{InputError, MOST_RULES, is_space, quoted};

/// This many ids are looked up together.
pub(super) const BATCH: usize = 256;

/// Finish-to-start and its kin, as project planners write them in English, German, French and
/// Spanish.
const LINK_TYPES: [&str; 14] =
    ["FS", "SS", "FF", "SF", "EA", "AA", "EE", "AE", "FD", "DD", "DF", "FC", "CC", "CF"];

/// The entries of a cell that lists ids.
pub(super) fn entries(cell: &str) -> impl Iterator<Item = &str> {
    let is_list = cell.starts_with(LIST_MARK);
    let separates =
        move |c| if is_list { c == LIST_MARK } else { matches!(c, ',' | ';' | '\n' | '\r') };
    cell.split(separates)
        .map(|entry| entry.trim_matches(is_space))
        .filter(|entry| !entry.is_empty())
}

/// The id in an entry that has a link type or a lag, such as `3FS+2 days`, `3SS` or `3 +2d`.
pub(super) fn linked_id(entry: &str) -> Option<&str> {
    fn without_type(text: &str) -> Option<&str> {
        let (id, end) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let is_type = |name: &&str| {
            end == *name || (is_whole_number(id.trim_end()) && end.eq_ignore_ascii_case(name))
        };
        (!id.is_empty() && LINK_TYPES.iter().any(is_type)).then(|| id.trim_end())
    }
    let with_lag = entry.rsplit_once(['+', '-']).and_then(|(link, lag)| {
        let (link, lag) = (link.trim_end(), lag.trim_start());
        let bare = Some(link).filter(|link| is_whole_number(link) && has_unit(lag));
        without_type(link).or(bare).filter(|_| lag.starts_with(|c: char| c.is_ascii_digit()))
    });
    with_lag.or_else(|| without_type(entry))
}

/// Whether `text` is like `2d` or `5 days`.
fn has_unit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && !text.ends_with(|c: char| c.is_ascii_digit())
}

/// A column of rules, and how to read it.
pub(super) struct RuleColumn<'a> {
    pub(super) column: &'a Column,
    pub(super) role: ColumnRole,
    pub(super) trust: Trust,
}

/// What one column holds. Each oddity is kept for the first task that has it.
#[derive(Default)]
struct Found<'a> {
    rules: Vec<Rule>,
    unknown: Option<(TaskId, &'a str)>,
    with_link_type: Option<(TaskId, &'a str)>,
    /// An id that is also a list of other ids.
    two_ways: Option<(TaskId, &'a str)>,
    /// The task whose latest entry ended in a lag that a decimal comma may have cut short.
    open_lag: Option<TaskId>,
}

impl<'a> Found<'a> {
    fn in_column(list: &TaskList<'_>, source: &RuleColumn<'a>, ids_have_separators: bool) -> Self {
        let (mut found, mut owners, mut batch) = (Self::default(), Vec::new(), Vec::new());
        let strict = source.role == ColumnRole::StrictlyAfter;
        let mut cells = source.column.filled().peekable();
        while cells.peek().is_some() && found.rules.len() <= MOST_RULES {
            while let Some((own, cell)) = cells.next_if(|_| batch.len() < BATCH) {
                if ids_have_separators && !cell.starts_with(LIST_MARK) {
                    batch.extend(found.split_around_ids(list, own, cell));
                } else {
                    batch.extend(entries(cell));
                }
                owners.resize(batch.len(), own);
            }
            let tasks = list.find_all(&batch);
            for ((own, entry), task) in owners.drain(..).zip(batch.drain(..)).zip(tasks) {
                let task = task.filter(|_| !list.aliases.are_row_numbers);
                let Some(other) = task.or_else(|| found.interpret(list, own, entry)) else {
                    continue;
                };
                let (before, after) =
                    if source.role == ColumnRole::Before { (own, other) } else { (other, own) };
                found.rules.push(Rule { before, after, strict });
            }
        }
        found
    }

    /// Reads an entry that is not plainly an id.
    fn interpret(&mut self, list: &TaskList<'_>, own: TaskId, entry: &'a str) -> Option<TaskId> {
        let may_end_lag = self.open_lag.take() == Some(own);
        if let Some(task) = list.find_in_row(own, entry) {
            return Some(task);
        }
        if let Some(task) = linked_id(entry).and_then(|id| list.find_in_row(own, id)) {
            self.with_link_type.get_or_insert((own, entry));
            self.open_lag = entry.ends_with(|c: char| c.is_ascii_digit()).then_some(own);
            return Some(task);
        }
        if !(means_nothing(entry) || (may_end_lag && has_unit(entry))) {
            self.unknown.get_or_insert((own, entry));
        }
        None
    }

    /// Splits a cell as [`entries`] does, but keeps an id such as `door, left` in one piece unless
    /// its parts are ids too.
    fn split_around_ids(&mut self, list: &TaskList, own: TaskId, cell: &'a str) -> Vec<&'a str> {
        let is_one_id = list.find(cell).is_some();
        let mut ids = Vec::new();
        for piece in cell.split(|c| !is_one_id && matches!(c, ';' | '\n' | '\r')) {
            let piece = piece.trim_matches(is_space);
            if entries(piece).next() != Some(piece) && list.find(piece).is_some() {
                if entries(piece).any(|entry| list.find(entry).is_none()) {
                    ids.push(piece);
                    continue;
                }
                self.two_ways.get_or_insert((own, piece));
            }
            ids.extend(entries(piece));
        }
        ids
    }
}

/// Adds the rules of `columns` to `list`.
pub(super) fn read_rules(list: &mut TaskList, columns: &[RuleColumn]) -> Result<(), InputError> {
    let is_separator = |byte| matches!(byte, b',' | b';' | b'\n' | b'\r');
    let ids_have_separators = !columns.is_empty()
        && !list.aliases.are_row_numbers
        && list.ids().any(|id| id.bytes().any(is_separator));
    let (mut inferred, mut with_link_type) = (Vec::new(), None);
    for source in columns {
        let found = Found::in_column(list, source, ids_have_separators);
        if let Some((own, entry)) = found.unknown {
            let (name, noun) = (source.column.name(), source.column.noun());
            let shown = quoted(&entry.replace(LIST_MARK, " "));
            match source.trust {
                Trust::Stated if list.aliases.are_row_numbers => {
                    let cause = format!("a rule names row {shown}, which holds no task");
                    return Err(list.error(own, cause));
                }
                Trust::Stated | Trust::AllIds => return Err(list.unknown(entry, list.place(own))),
                // A slip in one id would drop its rule, or all those of the column.
                _ if list.misspelled_id(entry) => return Err(list.unknown(entry, list.place(own))),
                Trust::AllOrNothing if !found.rules.is_empty() => {
                    let cause = format!(
                        "{name} holds rules, but {shown} is not the id of a task; correct it, or if these are no rules, rename the {noun}"
                    );
                    return Err(list.error(own, cause));
                }
                Trust::KnownIds => list.warn(own, format!(
                    "{name} names {shown}, which is no task here; rules with unknown ids are left out"
                )),
                Trust::AllOrNothing => {
                    list.warn(own, format!(
                        "{name} looks like rules but is not read, since {shown} is not the id of a task"
                    ));
                    continue;
                }
            }
        }
        if let Some((own, cell)) = found.two_ways {
            let text = format!(
                "{} is read as a list of ids, but it is also the id of one task; rename that task if you meant it",
                quoted(cell)
            );
            list.warn(own, text);
        }
        with_link_type = with_link_type.or(found.with_link_type);
        if source.trust == Trust::Stated {
            list.add_stated(found.rules)?;
        } else {
            inferred.push((source, found.rules));
        }
    }
    if let Some((own, entry)) = with_link_type {
        let text = format!(
            "link types and lags, as in {}, are all read as \"after\", since one machine does one task at a time",
            quoted(entry)
        );
        list.warn(own, text);
    }
    if inferred.is_empty() { Ok(()) } else { add_inferred(list, inferred) }
}

/// Adds the rules that are new, and says where they came from. A column that only repeats the
/// stated rules, as `Successors` does beside `Predecessors`, is not worth a word.
fn add_inferred(
    list: &mut TaskList<'_>,
    mut columns: Vec<(&RuleColumn<'_>, Vec<Rule>)>,
) -> Result<(), InputError> {
    let mut stated = list.rules().to_vec();
    stated.sort_unstable();
    let is_stated = |rule: &Rule| stated.binary_search(rule).is_ok();
    let row_of =
        |rule: Rule, role| if role == ColumnRole::Before { rule.before } else { rule.after };
    columns.retain_mut(|(source, rules)| {
        rules.retain(|rule| !is_stated(rule));
        // Under "before", some list the tasks that come before this one.
        let is_reversed =
            |rule: &Rule| is_stated(&Rule { before: rule.after, after: rule.before, ..*rule });
        if source.role == ColumnRole::Before && !rules.is_empty() && rules.iter().all(is_reversed) {
            let text =
                " looks like rules but is not read, since it only has the other rules turned round";
            list.warn(rules[0].before, source.column.name() + text);
            rules.clear();
        }
        !rules.is_empty()
    });
    let Some((source, rules)) = columns.first() else { return Ok(()) };
    let all = columns.iter().flat_map(|(_, rules)| rules).copied().collect();
    if let Err(cause) = list.add_inferred(all) {
        let (name, noun) = (source.column.name(), source.column.noun());
        let cause = format!(
            "with the rules in {name}, {cause}; remove one of these rules, or if they are none, rename the {noun}"
        );
        return Err(list.error(row_of(rules[0], source.role), cause));
    }
    columns.dedup_by_key(|(source, _)| source.column.name());
    for (source, rules) in columns {
        let [before, after] = [rules[0].before, rules[0].after].map(|task| quoted(list.id(task)));
        let name = source.column.name();
        let text = format!("{name} is read as rules, so that {before} comes before {after}");
        list.warn(row_of(rules[0], source.role), text);
    }
    Ok(())
}
