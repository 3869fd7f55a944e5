//! Ranks the rows that are to come first, by a condition or by a column's dates or numbers.

use brushplan_core::{Setting, TaskId, message};
use chrono::{Month, Timelike};
use hashbrown::HashMap;

use super::selection::Cells;
use super::unused::{Subject, subject};
use crate::table::Table;
use crate::table::dates::{CONVENTIONS, date, time};
use crate::table::numbers::{Notation, Written};
use crate::text::spelling::{letters, means_nothing};
use crate::text::{InputError, Warnings, quoted};

/// A way of reading dates that spreads a list over more seconds than this yields to one that does not.
const LIKELY_SPAN: f64 = 3.0 * 366.0 * 86_400.0;

/// The rank of each of the `kept` rows. Each key orders those that the earlier keys leave equal.
pub(super) fn ranks(
    cells: Cells<'_>,
    kept: &[TaskId],
    warnings: &mut Warnings<'_>,
) -> Result<Vec<u32>, InputError> {
    let mut ranks = vec![0; kept.len()];
    for key in &cells.body.chosen.firsts {
        let own = if key.value.is_some() {
            let meets = key.test(cells, warnings);
            kept.iter().map(|task| u32::from(!meets[task.index()])).collect()
        } else {
            by_column(cells, key.column, kept)?
        };
        ranks = dense(&Vec::from_iter(ranks.into_iter().zip(own)));
    }
    Ok(ranks)
}

/// For each key, how many different ones are lower.
fn dense<K: PartialOrd + Copy>(keys: &[K]) -> Vec<u32> {
    let mut sorted = keys.to_vec();
    sorted.sort_unstable_by(|one, other| one.partial_cmp(other).expect("keys are finite"));
    sorted.dedup();
    keys.iter().map(|key| sorted.partition_point(|other| other < key) as u32).collect()
}

fn by_column(cells: Cells<'_>, column: usize, kept: &[TaskId]) -> Result<Vec<u32>, InputError> {
    let mut values = cells.distinct(column, kept.iter().copied());
    values.retain(|cell| !cell.is_empty() && !means_nothing(cell));
    let heading = &cells.body.columns[column].heading;
    let is_due = subject(heading) == Some(Subject::Due);
    let ranks = of_values(&values, cells.body.table);
    let ranks = ranks.and_then(|ranks| unless_days(&values, ranks, is_due));
    let ranks = ranks.map_err(|(value, fault)| {
        let (shown, under) = (quoted(value), quoted(heading));
        let cause = match fault {
            Fault::NoDate => message!["{shown} under {under} is no date, though others are; write it like 2027-01-08, or leave it empty"],
            Fault::TwoReadings => message!["the order of the dates under {under} depends on whether {shown} begins with the day, the month or the year; write them like 2027-01-08"],
            Fault::NoNumber => message![
                "{shown} under {under} is no date with its year, and no number like the others; to do such rows first, use ",
                Setting::First.to(format!("{heading}={value}"))
            ],
        };
        let task = kept.iter().find(|&&task| cells.get(column, task) == value);
        cells.body.error(*task.expect("it is a cell"), cause)
    })?;
    let rank_of: HashMap<&str, u32> = values.iter().copied().zip(ranks).collect();
    let rank = |&task: &TaskId| rank_of.get(cells.get(column, task)).copied().unwrap_or(u32::MAX);
    Ok(kept.iter().map(rank).collect())
}

enum Fault {
    NoDate,
    TwoReadings,
    NoNumber,
}

type Ranks<'a> = Result<Vec<u32>, (&'a str, Fault)>;

fn of_values<'a>(values: &[&'a str], table: &Table<'_>) -> Ranks<'a> {
    let is_date = |value: &&str| CONVENTIONS.iter().any(|own| date(value, own).is_some());
    if values.iter().any(is_date) {
        return of_dates(values);
    }
    let times: Option<Vec<_>> =
        values.iter().map(|value| Some(time(value)?.num_seconds_from_midnight())).collect();
    times.map_or_else(|| of_numbers(values, table), |times| Ok(dense(&times)))
}

/// Refuses numbers like `28.01` that would have another order as days with no year. With one digit
/// after the point, they are taken for days only in a column that `is_due`.
fn unless_days<'a>(values: &[&'a str], ranks: Vec<u32>, is_due: bool) -> Ranks<'a> {
    let as_day = |value: &&str| {
        let (day, month) = value.split_once('.').filter(|parts| is_due || parts.1.len() == 2)?;
        let [day, month] = [day.parse::<u8>().ok()?, month.parse().ok()?];
        ((1..=31).contains(&day) && (1..=12).contains(&month)).then_some((month, day))
    };
    match values.iter().map(as_day).collect::<Option<Vec<_>>>() {
        Some(days) if dense(&days) != ranks => Err((values[0], Fault::NoNumber)),
        _ => Ok(ranks),
    }
}

fn of_dates<'a>(values: &[&'a str]) -> Ranks<'a> {
    let read = |convention| -> Result<Vec<f64>, usize> {
        let seconds = |value| Some(date(value, convention)?.and_utc().timestamp() as f64);
        values.iter().enumerate().map(|(at, value)| seconds(value).ok_or(at)).collect()
    };
    let readings = CONVENTIONS.map(read);
    let mut whole = Vec::from_iter(readings.iter().flatten());
    let is_likely =
        |dates: &&Vec<f64>| dates.iter().all(|own| (own - dates[0]).abs() < LIKELY_SPAN);
    if whole.iter().any(is_likely) {
        whole.retain(is_likely);
    }
    let Some(first) = whole.first() else {
        let furthest = readings.iter().filter_map(|reading| reading.as_ref().err()).max();
        return Err((values[*furthest.expect("each failed")], Fault::NoDate));
    };
    let ranks = dense(first);
    for other in &whole[1..] {
        if let Some(at) = dense(other).iter().zip(&ranks).position(|(one, other)| one != other) {
            return Err((values[at], Fault::TwoReadings));
        }
    }
    Ok(ranks)
}

/// Numbers may all have one label or unit, as in `Week 7`, or each a description, as in `1 - High`.
fn of_numbers<'a>(values: &[&'a str], table: &Table<'_>) -> Ranks<'a> {
    let mut notation = Notation::new(table);
    values.iter().for_each(|value| notation.learn(value));
    let (mut shared_label, mut described) = (None, HashMap::new());
    let mut number = |value: &'a str| {
        if let Some(bare) = table.shown_numbers.behind(value) {
            return bare.parse::<f64>().ok();
        }
        let Written { prefix, number, suffix } = Written::in_cell(value)?;
        // A description belongs to one number. In `28-Jan` and `29-Jan`, it is a month.
        let is_description = suffix.starts_with(['-', '\u{2013}', ':', '('])
            && letters(suffix).parse::<Month>().is_err();
        let is_shared = *described.entry(suffix).or_insert(number) != number;
        if is_description && is_shared {
            return None;
        }
        let unit = if is_description { "" } else { suffix };
        let label = [letters(prefix), letters(unit)];
        // `08.01` and `8.1.` are days with no year.
        let is_day = suffix == "."
            || (number.len() == 5 && number.starts_with('0') && number.find('.') == Some(2));
        if is_day || *shared_label.get_or_insert_with(|| label.clone()) != label {
            return None;
        }
        let size =
            notation.plain(number).ok()?.parse::<f64>().ok().filter(|size| size.is_finite())?;
        Some(if matches!(prefix, "-" | "\u{2212}") { -size } else { size })
    };
    let numbers = values.iter().map(|&value| number(value).ok_or((value, Fault::NoNumber)));
    Ok(dense(&numbers.collect::<Result<Vec<_>, _>>()?))
}
