//! A console that keeps what a job says, for a front end with no terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use brushplan_core::{CancelToken, Finding, Options, Progress, Reporter, Setting, Suggestion};
use brushplan_input::{ColumnRole, Preview, TableLayout};
use brushplan_sort::{SortOptions, Stage};
use serde::Serialize;

use super::Console;
use crate::picture::Picture;
use crate::report::Answer;

const MOST_COLORS: usize = 300;

/// Keeps what a job says.
#[derive(Default)]
pub struct Recorder {
    /// How settings are spelled.
    pub reporter: Reporter,
    /// What the command would print on standard output.
    pub output: Vec<u8>,
    /// The lines that it would print on standard error.
    pub notes: Vec<String>,
    /// Every finding, those of the answers too.
    pub findings: Vec<Worded>,
    /// One for each problem or file.
    pub answers: Vec<Summary>,
    /// How the table of tasks was read, if there is one.
    pub table: Option<TableSummary>,
    /// Set this to have the table summed up with its first rows.
    pub wants_preview: bool,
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
    /// Like "23 → 5 thread changes".
    pub saving: String,
    /// Like "the fewest possible".
    pub proof: String,
    /// Whether the plan is proved to be the best.
    pub optimal: bool,
    /// What plans are compared by: the cost, and then the steps.
    pub rank: (f64, usize),
    /// The first of the problem's colors, for the user to choose among.
    pub colors: Vec<String>,
    /// Why the search ended early, if it did, and then the warnings, notes and hints.
    pub remarks: Vec<Worded>,
    /// What `--json` prints.
    #[serde(skip)]
    pub json: String,
    /// The steps that `--plan` prints.
    #[serde(skip)]
    pub steps: String,
}

/// A finding as data, with its words.
#[derive(Clone, Debug, Serialize)]
pub struct Worded {
    severity: &'static str,
    kind: &'static str,
    file: Option<String>,
    /// See [`Reporter::line`], [`Reporter::sentence`] and [`Reporter::clause`].
    line: String,
    sentence: String,
    clause: String,
    /// The name of a setting, and its value.
    suggestion: Option<(&'static str, Option<String>)>,
    settings: Vec<(&'static str, Option<String>)>,
}

impl Worded {
    /// `reporter` spells the settings.
    pub fn new(finding: &Finding, reporter: Reporter) -> Self {
        let named = |named: &Suggestion| (named.setting.name(), named.value.clone());
        Self {
            severity: finding.severity().into(),
            kind: finding.kind().into(),
            file: finding.file().map(str::to_owned),
            line: reporter.line(finding),
            sentence: reporter.sentence(finding),
            clause: reporter.clause(finding),
            suggestion: finding.suggestion().map(named),
            settings: finding.settings().map(named).collect(),
        }
    }
}

/// The sheets and columns of a table, for the user to choose among.
#[derive(Clone, Debug, Serialize)]
pub struct TableSummary {
    sheets: Vec<String>,
    sheet: Option<String>,
    headings: Vec<String>,
    /// For each setting that names a column, the headings that were taken for it.
    taken: BTreeMap<&'static str, Vec<String>>,
    preview: Option<Preview>,
}

impl TableSummary {
    fn new(layout: &TableLayout) -> Self {
        let mut taken = BTreeMap::<_, Vec<_>>::new();
        for (column, heading) in layout.headings().iter().enumerate() {
            let setting = match layout.role(column) {
                Some(ColumnRole::Id) => Setting::IdColumn,
                Some(ColumnRole::Color) => Setting::ColorColumn,
                Some(ColumnRole::After) => Setting::AfterColumn,
                Some(ColumnRole::Job) => Setting::ChainBy,
                Some(ColumnRole::Step) => Setting::StepColumn,
                _ => continue,
            };
            taken.entry(setting.name()).or_default().push(heading.clone());
        }
        Self {
            sheets: layout.sheets().to_vec(),
            sheet: layout.sheet().map(str::to_owned),
            headings: layout.headings().to_vec(),
            taken,
            preview: layout.preview.clone(),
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
    fn reporter(&self) -> Reporter {
        self.reporter
    }

    fn note(&mut self, line: &str) {
        self.notes.push(line.to_owned());
    }

    fn found(&mut self, finding: &Finding) {
        self.notes.push(self.reporter.line(finding));
        self.findings.push(Worded::new(finding, self.reporter));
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

    fn wants_preview(&self) -> bool {
        self.wants_preview
    }

    fn saw_table(&mut self, layout: &TableLayout) {
        self.table = Some(TableSummary::new(layout));
    }

    fn answered(&mut self, answer: &Answer<'_>) {
        let remarks = Vec::from_iter(answer.remarks().map(|it| Worded::new(&it, self.reporter)));
        self.findings.extend_from_slice(&remarks);
        let colors = answer.problem.colors().take(MOST_COLORS);
        self.answers.push(Summary {
            saving: answer.saving(answer.before),
            proof: answer.proof(),
            optimal: answer.is_optimal(),
            rank: (answer.cost.map_or(0.0, |(cost, _)| cost.0 as f64), answer.plan.len()),
            colors: colors.map(|color| answer.problem.color_name(color).to_owned()).collect(),
            remarks,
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
