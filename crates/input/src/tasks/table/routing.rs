//! Finds the job of each row.

use brushplan_core::{Lists, Names, Symbols, TaskId};
use hashbrown::{HashMap, HashSet};

use super::body::Body;
use crate::text::spelling::{canonical, folded, is_ditto_mark, is_failed_formula};
use crate::text::{InputError, Warnings, quoted};

#[derive(Clone, Debug, Default)]
pub(super) struct Routing {
    jobs: Names,
    /// The job of each task, and the task's place among that job's rows, from 1.
    positions: Vec<(u32, u32)>,
}

impl Routing {
    pub(super) fn read(body: &Body<'_>, warnings: &mut Warnings<'_>) -> Result<Self, InputError> {
        let mut routing = Self::default();
        let (mut keys, mut spellings) = (Symbols::default(), HashMap::new());
        let (mut lengths, mut has_gaps) = (Vec::new(), false);
        // The first row of each job that is spelled nearly as an earlier one, and that one.
        let mut look_alikes = Vec::new();
        for (task, &place) in body.tasks().zip(&body.places) {
            let name = body.joined(&body.chosen.job, task);
            if is_failed_formula(&name) {
                let name = quoted(&name);
                let cause =
                    format!("the job is {name}, the result of a formula that failed; mend it");
                return Err(body.error(task, cause));
            }
            // A job that is named once, or in a merged cell, leaves the cells below it empty.
            let is_gap = name.is_empty() || is_ditto_mark(&name);
            let job = match routing.positions.last() {
                _ if !is_gap => keys.number(&canonical(body.table.shown_numbers.unpadded(&name))),
                Some(&(above, _)) => above as usize,
                None => return Err(body.error(task, "the first row names no job")),
            };
            if is_gap && !std::mem::replace(&mut has_gaps, true) {
                let text = "rows that name no job are read as part of the job above them";
                warnings.add(place, format!("{text}, here {}", quoted(routing.jobs.get(job))));
            }
            if job == lengths.len() {
                routing.jobs.push(&canonical(&name));
                lengths.push(0);
                if let Some(other) = spellings.insert(loose_spelling(&name), job) {
                    look_alikes.push((task, other as u32));
                }
            }
            lengths[job] += 1;
            routing.positions.push((job as u32, lengths[job]));
        }
        if !look_alikes.is_empty() {
            routing.judge_look_alikes(&look_alikes, body, warnings)?;
        }
        Ok(routing)
    }

    /// To part one job in two would drop a rule. So jobs that are spelled nearly alike are taken
    /// for two only if an operation number shows that they are.
    fn judge_look_alikes(
        &self,
        look_alikes: &[(TaskId, u32)],
        body: &Body<'_>,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), InputError> {
        let column = body.chosen.operation.as_slice();
        let operations = column.iter().flat_map(|&column| body.columns[column].filled());
        let operations: HashSet<_> =
            operations.map(|(task, cell)| (self.positions[task.index()].0, cell)).collect();
        for &(task, other) in look_alikes {
            let are_two = operations.contains(&(other, &*body.joined(column, task)));
            let (name, other) = (quoted(self.job(task)), quoted(self.jobs.get(other as usize)));
            let both = format!("{name} and {other}");
            if !are_two {
                let doubt = " could be one job or two jobs; spell them alike, or rename one";
                return Err(body.error(task, both + doubt));
            }
            let text = both + " are read as two jobs; if they are one, spell them alike";
            warnings.add(body.places[task.index()], text);
        }
        Ok(())
    }

    pub(super) fn job(&self, task: TaskId) -> &str {
        self.jobs.get(self.positions[task.index()].0 as usize)
    }

    pub(super) fn position(&self, task: TaskId) -> u32 {
        self.positions[task.index()].1
    }

    /// The rows of each job, as the file has them.
    pub(super) fn rows_by_job(&self) -> Lists<TaskId> {
        let jobs = self.positions.iter().map(|&(job, _)| job as usize);
        Lists::grouped(self.jobs.len(), jobs.zip((0..).map(TaskId)))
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
