//! Puts each job's rows in the order of their operation numbers.

use std::cmp::Ordering;

use brushplan_core::{Message, Setting, TaskId, message};

use super::body::Body;
use super::columns::Columns;
use super::routing::Routing;
use crate::table::Table;
use crate::table::numbers::{Notation, Written};
use crate::tasks::column::Column;
use crate::text::spelling::letters;
use crate::text::{InputError, Warnings, quoted};

fn keep_rows() -> Message {
    message!["; to follow the rows' order, use ", Setting::StepColumn.to("none")]
}

/// A step's number, and the letter that puts `10A` between `10` and `20`.
type Step = (f64, Option<u8>);

/// A column that may number the operations, with what each row's cell is as a number.
struct StepColumn<'a> {
    place: usize,
    column: &'a Column,
    steps: Vec<Result<Step, &'static str>>,
}

impl<'a> StepColumn<'a> {
    fn read(table: &Table<'_>, body: &'a Body, place: usize, is_named: bool) -> Self {
        let column = &body.columns[place];
        let notation = Notation::of(table, column.filled().map(|(_, cell)| cell));
        let prefix = |cell| Written::in_cell(cell).map(|written| letters(written.prefix));
        let mut prefixes = column.filled().map(|(_, cell)| prefix(cell));
        let first_prefix = prefixes.next().flatten();
        let has_one_prefix = prefixes.all(|other| other == first_prefix);
        let read = |task| {
            let cell = column.cell(task);
            // `Tap 8` and `Drill 5` describe operations, while `Op 8` and `Coat 2` number them.
            let is_numbered = || {
                let words = ["", "op", "opn", "oper", "step", "seq", "no", "nr"];
                has_one_prefix || prefix(cell).is_some_and(|prefix| words.contains(&&*prefix))
            };
            if let Some(Ok(number)) = table.shown_numbers().behind(cell).map(str::parse) {
                Ok((number, None))
            } else if is_named || is_numbered() || before_description(cell) != cell {
                step(before_description(cell), &notation, is_named)
            } else {
                Err(NOT_A_NUMBER)
            }
        };
        Self { place, column, steps: body.tasks().map(read).collect() }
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

    fn quoted(&self, task: TaskId) -> String {
        quoted(self.column.cell(task))
    }
}

fn first_fall<K: PartialOrd>(
    rows: &[TaskId],
    key: impl Fn(TaskId) -> Option<K>,
) -> Option<[TaskId; 2]> {
    let keyed: Vec<_> = rows.iter().filter_map(|&task| Some((task, key(task)?))).collect();
    keyed.windows(2).find(|pair| pair[0].1 > pair[1].1).map(|pair| [pair[0].0, pair[1].0])
}

/// Orders the rows of one job after another.
pub(super) struct StepOrder<'a> {
    table: &'a Table<'a>,
    body: &'a Body,
    routing: &'a Routing,
    /// The named column, or else all those like `Op No` that hold numbers.
    columns: Vec<StepColumn<'a>>,
    is_named: bool,
    /// Each kind of warning is given for the first job only.
    has_warned: [bool; 3],
}

/// A warning with its row.
type Doubt = (Warning, TaskId, Message);

#[derive(Clone, Copy)]
enum Warning {
    Reordered,
    Tie,
    TwoReadings,
}

impl<'a> StepOrder<'a> {
    pub(super) fn new(
        table: &'a Table<'a>,
        body: &'a Body,
        routing: &'a Routing,
        chosen: &Columns,
    ) -> Self {
        let is_named = chosen.step.is_some();
        let read = |&place: &usize| StepColumn::read(table, body, place, is_named);
        let mut columns: Vec<_> = chosen.step_candidates.iter().map(read).collect();
        let has_numbers = |column: &StepColumn<'_>| {
            body.tasks().any(|task| column.step(task).is_some() || column.parts(task).is_some())
        };
        columns.retain(|column| is_named || has_numbers(column));
        Self { table, body, routing, columns, is_named, has_warned: [false; 3] }
    }

    /// The place of the column whose numbers are followed.
    pub(super) fn column(&self) -> Option<usize> {
        self.columns.first().map(|column| column.place)
    }

    /// Orders `rows`, which are those of one job as the file has them.
    pub(super) fn sort(
        &mut self,
        rows: &mut [TaskId],
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        if self.columns.is_empty() {
            return Ok(());
        }
        let notes = if self.is_named { self.sort_as_told(rows)? } else { self.sort_if_sure(rows)? };
        for (kind, task, text) in notes {
            if !std::mem::replace(&mut self.has_warned[kind as usize], true) {
                warnings.add(self.body.places[task.index()], text);
            }
        }
        Ok(())
    }

    fn sort_as_told(&self, rows: &mut [TaskId]) -> Result<Vec<Doubt>, InputError> {
        let column = &self.columns[0];
        self.refuse_unnumbered(column, rows)?;
        rows.sort_by(|&one, &other| compare(column.step(one), column.step(other)));
        let mut notes = Vec::from_iter(self.tie(column, rows));
        let turned = column.first_fall_of_parts(rows).filter(|[first, second]| first > second);
        if let Some([first, second]) = turned {
            let (earlier, later) = (column.quoted(first), column.quoted(second));
            let text =
                message!["{earlier} is read as a decimal, which comes before {later}", keep_rows()];
            notes.push((Warning::TwoReadings, first, text));
        }
        Ok(notes)
    }

    /// Follows numbers that nobody has pointed us to, and fails where they leave the order in doubt.
    fn sort_if_sure(&self, rows: &mut [TaskId]) -> Result<Vec<Doubt>, InputError> {
        let fall = |column: &StepColumn<'_>| {
            if is_dotted(column, rows) {
                column.first_fall_of_parts(rows)
            } else {
                column.first_fall(rows)
            }
        };
        let falling = self.columns.iter().find_map(|column| Some((column, fall(column)?)));
        let Some((column, [upper, lower])) = falling else { return Ok(Vec::new()) };
        let (job, heading) = (quoted(self.routing.job(upper)), quoted(&column.column.heading));
        let (upper_step, lower_step) = (column.quoted(upper), column.quoted(lower));
        let fact = format!("in job {job}, {heading} {lower_step} stands below {upper_step}");
        let named = || Setting::StepColumn.to(&column.column.heading);
        let follow = message!["; to follow the numbers, use ", named(), keep_rows()];

        let by_parts = is_dotted(column, rows);
        let has_parts = rows.iter().all(|&task| column.parts(task).is_some());
        if !by_parts && has_parts && column.first_fall_of_parts(rows).is_none() {
            let text = message![
                "{fact}, which is right if the numbers are not decimals, so the rows' order is followed; if they are, use ",
                named()
            ];
            return Ok(vec![(Warning::TwoReadings, lower, text)]);
        }
        if !by_parts {
            self.refuse_unnumbered(column, rows)?;
        }
        if column.column.cell(lower) == column.column.cell(rows[0]) {
            let cause = message![
                "{fact}, so the numbers begin again; if a new job begins here, give it its own name",
                follow
            ];
            return Err(self.error(lower, cause));
        }
        if by_parts {
            rows.sort_by_cached_key(|&task| column.parts(task));
        } else {
            let keys = |task| {
                let all = [column].into_iter().chain(&self.columns);
                Vec::from_iter(all.map(|column| column.step(task)))
            };
            rows.sort_by(|&one, &other| compare(keys(one), keys(other)));
            if has_parts && let Some([first, second]) = column.first_fall_of_parts(rows) {
                let (first, second) = (column.quoted(first), column.quoted(second));
                let cause = message![
                    "{fact}, and {first} comes before {second} only if they are decimals; if they are, use ",
                    named(),
                    "; otherwise sort the rows"
                ];
                return Err(self.error(lower, cause));
            }
        }
        let mut others = self.columns.iter().filter(|other| other.place != column.place);
        if let Some(other) = others.find(|other| other.first_fall(rows).is_some()) {
            let other = quoted(&other.column.heading);
            let cause = message!["{fact}, but {other} gives another order", follow];
            return Err(self.error(lower, cause));
        }
        let text = message!["{fact}; each job is done in the order of these numbers", keep_rows()];
        let mut notes = vec![(Warning::Reordered, lower, text)];
        notes.extend(self.tie(column, rows));
        Ok(notes)
    }

    fn tie(&self, column: &StepColumn<'_>, rows: &[TaskId]) -> Option<Doubt> {
        let is_tie = |pair: &&[TaskId]| {
            column.step(pair[0]).is_some() && column.step(pair[0]) == column.step(pair[1])
        };
        let task = rows.windows(2).find(is_tie)?[1];
        let (job, heading) = (quoted(self.routing.job(task)), quoted(&column.column.heading));
        let step = column.quoted(task);
        let text = format!("job {job} has {heading} {step} twice; such rows keep their order");
        Some((Warning::Tie, task, text.into()))
    }

    fn refuse_unnumbered(
        &self,
        column: &StepColumn<'_>,
        rows: &[TaskId],
    ) -> Result<(), InputError> {
        let fault = rows.iter().find_map(|&task| Some((task, column.steps[task.index()].err()?)));
        let Some((task, why)) = fault else { return Ok(()) };
        let heading = quoted(&column.column.heading);
        let cause = match column.column.cell(task) {
            "" => format!("the cell under {heading} is empty; give each row a step number"),
            cell => format!("{} under {heading} cannot order the steps: {why}", quoted(cell)),
        };
        Err(self.error(task, message![cause, keep_rows()]))
    }

    fn error(&self, task: TaskId, cause: Message) -> InputError {
        self.table.places().error(self.body.places[task.index()], cause)
    }
}

fn compare<K: PartialOrd>(one: K, other: K) -> Ordering {
    one.partial_cmp(&other).expect("step numbers are finite")
}

/// Whether `rows` have numbers like `1.2.3` or `10-2`, which cannot be decimals.
fn is_dotted(column: &StepColumn<'_>, rows: &[TaskId]) -> bool {
    rows.iter().any(|&task| column.step(task).is_none())
        && rows.iter().all(|&task| column.parts(task).is_some())
}

/// The numbers in `1.10`, `1.2.3` or `10-2`. Three digits after a point may be thousands instead.
fn dotted_parts(cell: &str) -> Option<Vec<u64>> {
    if cell.split('.').skip(1).any(|part| part.len() == 3) {
        return None;
    }
    cell.split(['.', '-']).map(|part| part.parse().ok()).collect()
}

/// The `10` of `10 - saw`, and otherwise the whole cell.
fn before_description(cell: &str) -> &str {
    let (number, rest) = cell.split_at(cell.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let description = rest.trim_start().strip_prefix(['-', '\u{2013}', ':']).map(str::trim_start);
    let is_described =
        description.is_some_and(|text| text.len() > 1 && text.starts_with(char::is_alphabetic));
    if is_described && !number.is_empty() { number } else { cell }
}

const NOT_A_NUMBER: &str = "it is not a number";

fn step(cell: &str, notation: &Notation, is_named: bool) -> Result<Step, &'static str> {
    let written = Written::in_cell(cell).ok_or(NOT_A_NUMBER)?;
    // `Op 10` is a number, but the 8 in `drill 8 mm` is not a step.
    if written.prefix.len() > "step.".len() || written.suffix.len() > 1 {
        return Err(NOT_A_NUMBER);
    }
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
