//! Reads cells that list ids as rules.
//!
//! An entry that is an id is always that id. Only other entries are tried as `-`, `7.0` or `3FS+2d`.

use brushplan_core::TaskId;
use hashbrown::HashMap;

use super::column::Column;
use super::headings::Trust;
use super::list::{Link, TaskList};
use crate::layout::ColumnRole;
use crate::table::LIST_MARK;
use crate::text::spelling::means_nothing;
use crate::text::{InputError, MOST_RULES, Warnings, is_space, quoted};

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

pub(super) fn is_whole_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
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

/// The other ways in which a table's rules may name its tasks.
#[derive(Default)]
pub(super) struct Aliases {
    pub(super) names: HashMap<String, TaskId>,
    /// Rules name tasks only by their aliases, which are row numbers.
    pub(super) are_row_numbers: bool,
    /// Ids are like `job/10`, and within a job `10` is enough.
    pub(super) within_job: bool,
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
    links: Vec<Link>,
    unknown: Option<(TaskId, &'a str)>,
    with_link_type: Option<(TaskId, &'a str)>,
    /// An id that is also a list of other ids.
    two_ways: Option<(TaskId, &'a str)>,
    /// The task whose latest entry ended in a lag that a decimal comma may have cut short.
    open_lag: Option<TaskId>,
}

impl Aliases {
    /// The task that `entry` names, in the row of `own`.
    pub(super) fn find(&self, list: &TaskList<'_>, own: TaskId, entry: &str) -> Option<TaskId> {
        let find = |id: &str| {
            let alias = || {
                let bare = || self.names.get(list.shown_numbers().behind(id)?);
                self.names.get(id).or_else(bare).copied()
            };
            if self.are_row_numbers {
                return alias();
            }
            list.find(id).or_else(alias).or_else(|| list.find_by_number(id))
        };
        // Programs write 7.0 for 7 in a column with gaps.
        let whole = || entry.strip_suffix(".0").filter(|whole| is_whole_number(whole));
        let in_job = || {
            let (job, _) = list.id(own).rsplit_once('/').filter(|_| self.within_job)?;
            let id = format!("{job}/{entry}");
            list.find(&id).or_else(|| list.find_by_number(&id))
        };
        find(entry).or_else(|| find(whole()?)).or_else(in_job)
    }

    fn resolve<'a>(
        &self,
        list: &TaskList<'_>,
        rules: &RuleColumn<'a>,
        ids_have_separators: bool,
    ) -> Found<'a> {
        let (mut found, mut owners, mut batch) = (Found::default(), Vec::new(), Vec::new());
        let mut cells = rules.column.filled().peekable();
        while cells.peek().is_some() && found.links.len() <= MOST_RULES {
            while let Some((own, cell)) = cells.next_if(|_| batch.len() < BATCH) {
                if ids_have_separators && !cell.starts_with(LIST_MARK) {
                    split_around_ids(list, own, cell, &mut batch, &mut found);
                } else {
                    batch.extend(entries(cell));
                }
                owners.resize(batch.len(), own);
            }
            let tasks = list.find_all(&batch);
            for ((own, entry), task) in owners.drain(..).zip(batch.drain(..)).zip(tasks) {
                let task = task.filter(|_| !self.are_row_numbers);
                let Some(other) = task.or_else(|| self.interpret(list, own, entry, &mut found))
                else {
                    continue;
                };
                let (before, after) =
                    if rules.role == ColumnRole::Before { (own, other) } else { (other, own) };
                let strict = rules.role == ColumnRole::StrictlyAfter;
                found.links.push(Link { before, after, strict });
            }
        }
        found
    }

    /// Reads an entry that is not plainly an id.
    fn interpret<'a>(
        &self,
        list: &TaskList<'_>,
        own: TaskId,
        entry: &'a str,
        found: &mut Found<'a>,
    ) -> Option<TaskId> {
        let may_end_lag = found.open_lag.take() == Some(own);
        if let Some(task) = self.find(list, own, entry) {
            return Some(task);
        }
        if let Some(task) = linked_id(entry).and_then(|id| self.find(list, own, id)) {
            found.with_link_type.get_or_insert((own, entry));
            found.open_lag = entry.ends_with(|c: char| c.is_ascii_digit()).then_some(own);
            return Some(task);
        }
        if !(means_nothing(entry) || (may_end_lag && has_unit(entry))) {
            found.unknown.get_or_insert((own, entry));
        }
        None
    }
}

/// Splits a cell as [`entries`] does, but keeps an id such as `door, left` in one piece unless its
/// parts are ids too.
fn split_around_ids<'a>(
    list: &TaskList<'_>,
    own: TaskId,
    cell: &'a str,
    batch: &mut Vec<&'a str>,
    found: &mut Found<'a>,
) {
    let is_one_id = list.find(cell).is_some();
    for piece in cell.split(|c| !is_one_id && matches!(c, ';' | '\n' | '\r')) {
        let piece = piece.trim_matches(is_space);
        if entries(piece).next() != Some(piece) && list.find(piece).is_some() {
            if entries(piece).any(|entry| list.find(entry).is_none()) {
                batch.push(piece);
                continue;
            }
            found.two_ways.get_or_insert((own, piece));
        }
        batch.extend(entries(piece));
    }
}

/// Adds the rules of `columns` to `list`. `noun` is "column" or "key".
pub(super) fn read_rules(
    list: &mut TaskList<'_>,
    columns: &[RuleColumn<'_>],
    aliases: &Aliases,
    noun: &str,
    warnings: &mut Warnings<'_>,
) -> Result<(), InputError> {
    let is_separator = |byte| matches!(byte, b',' | b';' | b'\n' | b'\r');
    let ids_have_separators = !columns.is_empty()
        && !aliases.are_row_numbers
        && list.ids().any(|id| id.bytes().any(is_separator));
    let (mut inferred, mut with_link_type) = (Vec::new(), None);
    for rules in columns {
        let (found, name) =
            (aliases.resolve(list, rules, ids_have_separators), rules.column.name(noun));
        if let Some((own, entry)) = found.unknown {
            let (place, shown) = (list.place(own), quoted(&entry.replace(LIST_MARK, " ")));
            match rules.trust {
                Trust::Stated if aliases.are_row_numbers => {
                    let cause = format!("a rule names row {shown}, which holds no task");
                    return Err(list.error(place, cause));
                }
                Trust::Stated | Trust::AllIds => return Err(list.unknown(entry, place)),
                // A slip in one id would drop its rule, or all those of the column.
                _ if list.misspelled_id(entry) => return Err(list.unknown(entry, place)),
                Trust::AllOrNothing if !found.links.is_empty() => {
                    let cause = format!(
                        "{name} holds rules, but {shown} is not the id of a task; correct it, or if these are no rules, rename the {noun}"
                    );
                    return Err(list.error(place, cause));
                }
                Trust::KnownIds => warnings.add(place, format!(
                    "{name} names {shown}, which is no task here; rules with unknown ids are left out"
                )),
                Trust::AllOrNothing => {
                    warnings.add(place, format!(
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
            warnings.add(list.place(own), text);
        }
        with_link_type = with_link_type.or(found.with_link_type);
        if rules.trust == Trust::Stated {
            list.add_links(found.links)?;
        } else {
            inferred.push((name, rules.role, found.links));
        }
    }
    if let Some((own, entry)) = with_link_type {
        let text = format!(
            "link types and lags, as in {}, are all read as \"after\", since one machine does one task at a time",
            quoted(entry)
        );
        warnings.add(list.place(own), text);
    }
    add_inferred(list, inferred, noun, warnings)
}

/// Adds the rules that are new, and says where they came from. A column that only repeats the
/// stated rules, as `Successors` does beside `Predecessors`, is not worth a word.
fn add_inferred(
    list: &mut TaskList<'_>,
    mut columns: Vec<(String, ColumnRole, Vec<Link>)>,
    noun: &str,
    warnings: &mut Warnings<'_>,
) -> Result<(), InputError> {
    if columns.is_empty() {
        return Ok(());
    }
    let mut stated = list.links().to_vec();
    stated.sort_unstable();
    let is_stated = |link: &Link| stated.binary_search(link).is_ok();
    let place = |list: &TaskList<'_>, role, link: Link| {
        list.place(if role == ColumnRole::Before { link.before } else { link.after })
    };
    columns.retain_mut(|(name, role, links)| {
        links.retain(|link| !is_stated(link));
        // Under "before", some list the tasks that come before this one.
        let is_reversed = |link: &Link| is_stated(&Link { before: link.after, after: link.before, ..*link });
        if *role == ColumnRole::Before && !links.is_empty() && links.iter().all(is_reversed) {
            let text = format!(
                "{name} looks like rules but is not read, since it only has the other rules turned round"
            );
            warnings.add(place(list, *role, links[0]), text);
            links.clear();
        }
        !links.is_empty()
    });
    let Some((name, role, links)) = columns.first() else { return Ok(()) };
    if let Err(cause) =
        list.try_links(columns.iter().flat_map(|column| &column.2).copied().collect())
    {
        let cause = format!(
            "with the rules in {name}, {cause}; remove one of these rules, or if they are none, rename the {noun}"
        );
        return Err(list.error(place(list, *role, links[0]), cause));
    }
    columns.dedup_by(|one, other| one.0 == other.0);
    for (name, role, links) in columns {
        let (before, after) = (quoted(list.id(links[0].before)), quoted(list.id(links[0].after)));
        let text = format!("{name} is read as rules, so that {before} comes before {after}");
        warnings.add(place(list, role, links[0]), text);
    }
    Ok(())
}
