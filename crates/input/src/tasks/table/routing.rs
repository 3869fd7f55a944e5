//! Makes a chain of each job's rows.

use brushplan_core::{Names, TaskId};
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use super::columns::Columns;
use super::steps::StepOrder;
use crate::table::Table;
use crate::tasks::list::Link;
use crate::tasks::symbols::Symbols;
use crate::text::spelling::{canonical, folded, is_ditto_mark, is_failed_formula};
use crate::text::{InputError, Warnings, quoted};

#[derive(Clone, Debug)]
pub(super) struct Routing {
    jobs: Names,
    /// The job of each task, and the task's place among that job's rows, from 1.
    positions: Vec<(u32, u32)>,
}

impl Routing {
    pub(super) fn read(
        table: &Table<'_>,
        body: &Body,
        chosen: &Columns,
        warnings: &mut Warnings<'_>,
    ) -> Result<Self, InputError> {
        let (mut jobs, mut positions) = (Names::default(), Vec::<(u32, u32)>::new());
        let (mut lengths, mut spellings, mut has_gaps) = (Vec::new(), HashMap::new(), false);
        // The first row of each job that is spelled nearly as an earlier one, and that one.
        let mut look_alikes = Vec::new();
        let mut keys = Symbols::default();
        for (task, &place) in body.tasks().zip(&body.places) {
            let name = body.joined(&chosen.job, task);
            if is_failed_formula(&name) {
                let cause = format!(
                    "the job is {}, the result of a formula that failed; mend it",
                    quoted(&name)
                );
                return Err(table.places().error(place, cause));
            }
            // A job that is named once, or in a merged cell, leaves the cells below it empty.
            let is_gap = name.is_empty() || is_ditto_mark(&name);
            let job = match positions.last() {
                _ if !is_gap => {
                    let number = keys.number(&canonical(table.shown_numbers().unpadded(&name)));
                    if number == jobs.len() {
                        jobs.push(&canonical(&name));
                    }
                    number
                }
                Some(&(above, _)) => above as usize,
                None => return Err(table.places().error(place, "the first row names no job")),
            };
            if is_gap && !std::mem::replace(&mut has_gaps, true) {
                let text = format!(
                    "rows that name no job are read as part of the job above them, here {}",
                    quoted(jobs.get(job))
                );
                warnings.add(place, text);
            }
            if job == lengths.len() {
                lengths.push(0);
                if let Some(other) = spellings.insert(loose_spelling(&name), job) {
                    look_alikes.push((task, other as u32));
                }
            }
            lengths[job] += 1;
            positions.push((job as u32, lengths[job]));
        }
        let routing = Self { jobs, positions };
        routing.judge_look_alikes(&look_alikes, table, body, chosen, warnings)?;
        Ok(routing)
    }

    /// To part one job in two would drop a rule. So jobs that are spelled nearly alike are taken
    /// for two only if an operation number shows that they are.
    fn judge_look_alikes(
        &self,
        look_alikes: &[(TaskId, u32)],
        table: &Table<'_>,
        body: &Body,
        chosen: &Columns,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        if look_alikes.is_empty() {
            return Ok(());
        }
        let operations = chosen.operation.iter().flat_map(|&column| body.columns[column].filled());
        let operations: HashSet<_> =
            operations.map(|(task, cell)| (self.positions[task.index()].0, cell)).collect();
        for &(task, other) in look_alikes {
            let place = body.places[task.index()];
            let operation = body.joined(chosen.operation.as_slice(), task);
            let are_two = operations.contains(&(other, &*operation));
            let (name, other) = (quoted(self.job(task)), quoted(self.jobs.get(other as usize)));
            if !are_two {
                let cause = format!(
                    "{name} and {other} could be one job or two jobs; spell them alike, or rename one"
                );
                return Err(table.places().error(place, cause));
            }
            let text = format!(
                "{name} and {other} are read as two jobs; if they are one, spell them alike"
            );
            warnings.add(place, text);
        }
        Ok(())
    }

    pub(super) fn job(&self, task: TaskId) -> &str {
        self.jobs.get(self.positions[task.index()].0 as usize)
    }

    pub(super) fn position(&self, task: TaskId) -> u32 {
        self.positions[task.index()].1
    }

    /// The rules that chain each job's rows.
    pub(super) fn links(
        &self,
        steps: &mut StepOrder<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<Vec<Link>, InputError> {
        let job = |task: &TaskId| self.positions[task.index()].0;
        let mut tasks: Vec<_> = (0..self.positions.len() as u32).map(TaskId).collect();
        tasks.sort_by_key(job);
        let mut links = Vec::new();
        for rows in tasks.chunk_by_mut(|one, other| job(one) == job(other)) {
            steps.sort(rows, warnings)?;
            let link = |pair: &[TaskId]| Link { before: pair[0], after: pair[1], strict: false };
            links.extend(rows.windows(2).map(link));
        }
        Ok(links)
    }
}

/// Equal for `WO-071` and `wo 71`, as a typist or a spreadsheet may spell one job.
fn loose_spelling(job: &str) -> String {
    let folded = folded(job);
    let letters: Vec<char> = folded.strip_suffix(".0").unwrap_or(&folded).chars().collect();
    let runs = letters.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let loose = |run: &[char]| {
        let kept = run.iter().skip_while(|&&c| c == '0').filter(|c| !" -_".contains(**c));
        kept.chain(&[' ']).collect::<String>()
    };
    runs.map(loose).collect()
}
