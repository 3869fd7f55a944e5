//! Chains each job's rows in the order of their operation numbers.

use std::cmp::Ordering;

use brushplan_core::{Message, Rule, Setting, TaskId, message};

use super::body::Body;
use super::routing::Routing;
use crate::table::numbers::{Notation, Written};
use crate::tasks::column::Column;
use crate::tasks::headings::numbers_operations;
use crate::text::spelling::letters;
use crate::text::{InputError, Warnings, quoted};

fn keep_rows() -> Message {
    message!["; to follow the rows' order, use ", Setting::StepColumn.to("none")]
}

/// A step's number, and the letter that puts `10A` between `10` and `20`.
type Step = (f64, Option<u8>);

/// A warning with its row.
type Doubt = (DoubtKind, TaskId, Message);

/// Each kind of warning is given for the first job only.
#[derive(Clone, Copy)]
enum DoubtKind {
    Reordered,
    Tie,
    TwoReadings,
}

/// The rules that chain those of each job's rows that are kept, and the place of the column whose
/// numbers they follow.
pub(super) fn chain_jobs(
    body: &Body<'_>,
    routing: &Routing,
    is_kept: &[bool],
    warnings: &mut Warnings<'_>,
) -> Result<(Vec<Rule>, Option<usize>), InputError> {
    let is_named = body.chosen.step.is_some();
    let read = |&place: &usize| StepColumn::read(body, routing, place);
    let mut columns: Vec<_> = body.chosen.step_candidates.iter().map(read).collect();
    columns.retain(|column| is_named || body.tasks().any(|task| column.has_number(task)));
    let mut jobs = routing.rows_by_job();
    let (mut rules, mut has_warned) = (Vec::new(), [false; 3]);
    for job in 0..jobs.len() {
        let rows = &mut jobs[job];
        let doubts =
            if is_named { columns[0].sort_as_told(rows)? } else { sort_if_sure(&columns, rows)? };
        for (kind, task, text) in doubts {
            if !std::mem::replace(&mut has_warned[kind as usize], true) {
                warnings.add(body.places[task.index()], text);
            }
        }
        let rule = |pair: &[TaskId]| Rule { before: pair[0], after: pair[1], strict: false };
        let kept = Vec::from_iter(rows.iter().copied().filter(|task| is_kept[task.index()]));
        rules.extend(kept.windows(2).map(rule));
    }
    Ok((rules, columns.first().map(|column| column.place)))
}

/// A column that may number the operations, with what each row's cell is as a number.
struct StepColumn<'a> {
    body: &'a Body<'a>,
    routing: &'a Routing,
    place: usize,
    column: &'a Column,
    steps: Vec<Result<Step, &'static str>>,
}

impl<'a> StepColumn<'a> {
    fn read(body: &'a Body<'a>, routing: &'a Routing, place: usize) -> Self {
        let column = &body.columns[place];
        let is_named = body.chosen.step.is_some();
        let mut notation = Notation::new(body.table);
        column.filled().for_each(|(_, cell)| notation.learn(cell));
        let prefix = |cell| Written::in_cell(cell).map(|written| letters(written.prefix));
        let mut prefixes = column.filled().map(|(_, cell)| prefix(cell));
        let first_prefix = prefixes.next().flatten();
        let has_one_prefix = prefixes.all(|other| other == first_prefix);
        let read = |task| {
            let cell = column.cell(task);
            if let Some(Ok(number)) = body.table.shown_numbers.behind(cell).map(str::parse) {
                return Ok((number, None));
            }
            let written = Written::in_cell(before_description(cell)).ok_or(NOT_A_NUMBER)?;
            // `Tap 8` and `Drill 5` describe operations, while `Op 8` and `Coat 2` number them.
            let is_label = (is_named || has_one_prefix) && written.prefix.len() <= "step.".len();
            // Nor is the 8 in `8 mm` a step.
            if !(is_label || announces_step(written.prefix)) || written.suffix.len() > 1 {
                return Err(NOT_A_NUMBER);
            }
            step(&written, &notation, is_named)
        };
        Self { body, routing, place, column, steps: body.tasks().map(read).collect() }
    }

    fn has_number(&self, task: TaskId) -> bool {
        self.step(task).is_some() || self.parts(task).is_some()
    }

    fn step(&self, task: TaskId) -> Option<Step> {
        self.steps[task.index()].ok()
    }

    fn parts(&self, task: TaskId) -> Option<Vec<u64>> {
        dotted_parts(self.column.cell(task))
    }

    /// The first two of `rows` whose numbers fall. Rows with no number are passed over.
    fn first_fall(&self, rows: &[TaskId]) -> Option<[TaskId; 2]> {
        first_fall(rows, |task| self.step(task))
    }

    /// The same if `1.10` is the tenth part of step 1, and not a decimal.
    fn first_fall_of_parts(&self, rows: &[TaskId]) -> Option<[TaskId; 2]> {
        first_fall(rows, |task| self.parts(task))
    }

    /// Whether `rows` have numbers like `1.2.3` or `10-2`, which cannot be decimals.
    fn is_dotted(&self, rows: &[TaskId]) -> bool {
        rows.iter().any(|&task| self.step(task).is_none())
            && rows.iter().all(|&task| self.parts(task).is_some())
    }

    fn quoted(&self, task: TaskId) -> String {
        quoted(self.column.cell(task))
    }

    fn sort_as_told(&self, rows: &mut [TaskId]) -> Result<Vec<Doubt>, InputError> {
        self.refuse_unnumbered(rows)?;
        rows.sort_by(|&one, &other| compare(self.step(one), self.step(other)));
        let mut doubts = Vec::from_iter(self.tie(rows));
        let turned = self.first_fall_of_parts(rows).filter(|[first, second]| first > second);
        if let Some([first, second]) = turned {
            let (earlier, later) = (self.quoted(first), self.quoted(second));
            let text = message!["{earlier} is read as a decimal, which comes before {later}"];
            doubts.push((DoubtKind::TwoReadings, first, text.and(keep_rows())));
        }
        Ok(doubts)
    }

    fn tie(&self, rows: &[TaskId]) -> Option<Doubt> {
        let is_tie = |pair: &&[TaskId]| {
            self.step(pair[0]).is_some() && self.step(pair[0]) == self.step(pair[1])
        };
        let task = rows.windows(2).find(is_tie)?[1];
        let (job, heading) = (quoted(self.routing.job(task)), quoted(&self.column.heading));
        let step = self.quoted(task);
        let text = message!["job {job} has {heading} {step} twice; such rows keep their order"];
        Some((DoubtKind::Tie, task, text))
    }

    fn refuse_unnumbered(&self, rows: &[TaskId]) -> Result<(), InputError> {
        let fault = rows.iter().find_map(|&task| Some((task, self.steps[task.index()].err()?)));
        let Some((task, why)) = fault else { return Ok(()) };
        let heading = quoted(&self.column.heading);
        let cause = match self.column.cell(task) {
            "" => format!("the cell under {heading} is empty; give each row a step number"),
            cell => format!("{} under {heading} cannot order the steps: {why}", quoted(cell)),
        };
        Err(self.body.error(task, message![cause, keep_rows()]))
    }
}

fn first_fall<K: PartialOrd>(
    rows: &[TaskId],
    key: impl Fn(TaskId) -> Option<K>,
) -> Option<[TaskId; 2]> {
    let keyed: Vec<_> = rows.iter().filter_map(|&task| Some((task, key(task)?))).collect();
    keyed.windows(2).find(|pair| pair[0].1 > pair[1].1).map(|pair| [pair[0].0, pair[1].0])
}

/// Follows numbers that nobody has pointed us to, and fails where they leave the order in doubt.
fn sort_if_sure(columns: &[StepColumn<'_>], rows: &mut [TaskId]) -> Result<Vec<Doubt>, InputError> {
    let fall = |column: &StepColumn<'_>| {
        if column.is_dotted(rows) {
            column.first_fall_of_parts(rows)
        } else {
            column.first_fall(rows)
        }
    };
    let falling = columns.iter().find_map(|column| Some((column, fall(column)?)));
    let Some((column, [upper, lower])) = falling else { return Ok(Vec::new()) };
    let (job, heading) = (quoted(column.routing.job(upper)), quoted(&column.column.heading));
    let (upper_step, lower_step) = (column.quoted(upper), column.quoted(lower));
    let fact = format!("in job {job}, {heading} {lower_step} stands below {upper_step}");
    let named = || Setting::StepColumn.to(&column.column.heading);
    let refuse = |cause: Message| Err(column.body.error(lower, cause));
    let follow = message!["; to follow the numbers, use ", named(), keep_rows()];

    let by_parts = column.is_dotted(rows);
    let has_parts = rows.iter().all(|&task| column.parts(task).is_some());
    if !by_parts && has_parts && column.first_fall_of_parts(rows).is_none() {
        let text = message![
            "{fact}, which is right if the numbers are not decimals, so the rows' order is followed; if they are, use ",
            named()
        ];
        return Ok(vec![(DoubtKind::TwoReadings, lower, text)]);
    }
    if !by_parts {
        column.refuse_unnumbered(rows)?;
    }
    if column.column.cell(lower) == column.column.cell(rows[0]) {
        return refuse(message![
            "{fact}, so the numbers begin again; if a new job begins here, give it its own name",
            follow
        ]);
    }
    if by_parts {
        rows.sort_by_cached_key(|&task| column.parts(task));
    } else {
        let keys = |task| {
            let all = [column].into_iter().chain(columns);
            Vec::from_iter(all.map(|column| column.step(task)))
        };
        rows.sort_by(|&one, &other| compare(keys(one), keys(other)));
        if has_parts && let Some([first, second]) = column.first_fall_of_parts(rows) {
            let (first, second) = (column.quoted(first), column.quoted(second));
            return refuse(message![
                "{fact}, and {first} comes before {second} only if they are decimals; if they are, use ",
                named(),
                "; otherwise sort the rows"
            ]);
        }
    }
    let mut others = columns.iter().filter(|other| other.place != column.place);
    if let Some(other) = others.find(|other| other.first_fall(rows).is_some()) {
        let other = quoted(&other.column.heading);
        return refuse(message!["{fact}, but {other} gives another order", follow]);
    }
    let text = message!["{fact}; each job is done in the order of these numbers", keep_rows()];
    let mut doubts = vec![(DoubtKind::Reordered, lower, text)];
    doubts.extend(column.tie(rows));
    Ok(doubts)
}

fn compare<K: PartialOrd>(one: K, other: K) -> Ordering {
    one.partial_cmp(&other).expect("step numbers are finite")
}

/// The numbers in `1.10`, `1.2.3` or `10-2`. Three digits after a point may be thousands instead.
fn dotted_parts(cell: &str) -> Option<Vec<u64>> {
    if cell.split('.').skip(1).any(|part| part.len() == 3) {
        return None;
    }
    cell.split(['.', '-']).map(|part| part.parse().ok()).collect()
}

/// Whether `prefix` is what may stand before any step's number: nothing, or words like `Op No`.
fn announces_step(prefix: &str) -> bool {
    ["", "no", "nr"].contains(&letters(prefix).as_str()) || numbers_operations(prefix)
}

/// The `10` of `10 - saw` or the `Op 10` of `Op 10: saw`, and otherwise the whole cell.
fn before_description(cell: &str) -> &str {
    let Some(start) = cell.find(|c: char| c.is_ascii_digit()) else { return cell };
    let rest = cell[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    let description = rest.trim_start().strip_prefix(['-', '\u{2013}', ':']).map(str::trim_start);
    let is_described =
        description.is_some_and(|text| text.len() > 1 && text.starts_with(char::is_alphabetic));
    if is_described && announces_step(&cell[..start]) {
        &cell[..cell.len() - rest.len()]
    } else {
        cell
    }
}

const NOT_A_NUMBER: &str = "it is not a number";

fn step(written: &Written<'_>, notation: &Notation, is_named: bool) -> Result<Step, &'static str> {
    let is_thousands = || {
        let (whole, rest) = written.number.split_once(['.', ',']).unwrap_or_default();
        !is_named && whole.len() <= 3 && rest.len() == 3
    };
    let number = match notation.plain(written.number) {
        // An operation is far more likely to be number 1,250 than to have three decimals.
        Err(_) if is_thousands() => written.number.replace(['.', ','], ""),
        plain => plain?,
    };
    let number = number.parse::<f64>().map_err(|_| NOT_A_NUMBER)?;
    let letter = written.suffix.bytes().next().map(|letter| letter.to_ascii_uppercase());
    Ok((if written.prefix == "-" { -number } else { number }, letter))
}
