//! A console that keeps what a job says, for a front end with no terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use brushplan_core::{CancelToken, Options, Progress};
use brushplan_input::{ColumnRole, TableLayout};
use brushplan_sort::{SortOptions, Stage};
use serde::Serialize;

use super::{Console, Failure};
use crate::picture::Picture;
use crate::report::{Answer, Hint};

/// Keeps what a job says.
#[derive(Default)]
pub struct Recorder {
    /// What the command would print on standard output.
    pub output: Vec<u8>,
    /// The lines that it would print on standard error.
    pub notes: Vec<String>,
    /// One for each problem or file.
    pub answers: Vec<Summary>,
    /// How the table of tasks was read, if there is one.
    pub table: Option<TableSummary>,
    /// Set this to an empty picture to have the plans drawn.
    pub picture: Option<Picture>,
    /// Cancel this to stop the job with its best plan so far.
    pub cancel: CancelToken,
    /// Is called as [`Options::on_progress`] says, for each search.
    pub on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Is called as [`SortOptions::on_stage`] says.
    pub on_stage: Option<Arc<dyn Fn(Stage, f32) + Send + Sync>>,
}

/// An answer in every form that does not depend on a flag.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The name of its file.
    pub name: String,
    /// Like "24 → 6 threads, the fewest possible".
    pub verdict: String,
    /// Whether the plan is proved to be the best.
    pub optimal: bool,
    /// Which limit ended the search before a proof.
    pub limit: Option<String>,
    /// What was assumed, held in place or changed, a line each.
    pub notes: Vec<String>,
    /// Flags that would help.
    pub hints: Vec<Hint>,
    /// What `--json` prints.
    #[serde(skip)]
    pub json: String,
    /// The steps that `--plan` prints.
    #[serde(skip)]
    pub steps: String,
}

/// The sheets and columns of a table, for the user to choose among.
#[derive(Clone, Debug, Serialize)]
pub struct TableSummary {
    sheets: Vec<String>,
    sheet: Option<String>,
    headings: Vec<String>,
    /// For each flag that names a column, the headings that were taken for it.
    taken: BTreeMap<&'static str, Vec<String>>,
}

impl TableSummary {
    fn new(layout: &TableLayout) -> Self {
        let mut taken = BTreeMap::<_, Vec<_>>::new();
        for (column, heading) in layout.headings().iter().enumerate() {
            let flag = match layout.role(column) {
                Some(ColumnRole::Id) => "--id-column",
                Some(ColumnRole::Color) => "--color-column",
                Some(ColumnRole::After) => "--after-column",
                Some(ColumnRole::Job) => "--chain-by",
                Some(ColumnRole::Step) => "--step-column",
                _ => continue,
            };
            taken.entry(flag).or_default().push(heading.clone());
        }
        Self {
            sheets: layout.sheets().to_vec(),
            sheet: layout.sheet().map(str::to_owned),
            headings: layout.headings().to_vec(),
            taken,
        }
    }
}

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Console for Recorder {
    fn note(&mut self, line: &str) {
        self.notes.push(line.to_owned());
    }

    fn skipped(&mut self, failure: &Failure) {
        self.notes.push(format!("error: {failure}"));
    }

    fn cancel_token(&mut self) -> CancelToken {
        self.cancel.clone()
    }

    fn begin_search(&mut self, _label: &str, options: Options) -> Options {
        match self.on_progress.clone() {
            Some(report) => options.on_progress(move |progress| report(progress)),
            None => options,
        }
    }

    fn watch_stages(&mut self, options: SortOptions) -> SortOptions {
        match self.on_stage.clone() {
            Some(report) => options.on_stage(move |stage, done| report(stage, done)),
            None => options,
        }
    }

    fn wants_answers(&self) -> bool {
        true
    }

    fn saw_table(&mut self, layout: &TableLayout) {
        self.table = Some(TableSummary::new(layout));
    }

    fn answered(&mut self, name: &str, answer: &Answer<'_>) {
        self.answers.push(Summary {
            name: name.to_owned(),
            verdict: answer.verdict(),
            optimal: answer.is_optimal(),
            limit: answer.limit_reached(),
            notes: answer.notes.clone(),
            hints: answer.hints.clone(),
            json: text_of(|out| answer.write_json(out)),
            steps: text_of(|out| answer.write_steps(out)),
        });
    }

    fn picture(&mut self) -> Option<&mut Picture> {
        self.picture.as_mut()
    }
}

fn text_of(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("reports are text")
}
