//! Runs brushplan's jobs for the Python package, which gives them their Python form.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use brushplan::cli::{self, Disk};
use brushplan::job::{Job, Recorder};
use brushplan::{CancelToken, Finding, FindingKind, Picture};
use clap::CommandFactory;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// Python runs its signal handlers only when asked, and this is how often a job asks.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// The job gets the stack that it has as the command's main thread.
const STACK_BYTES: usize = 8 << 20;

pyo3::import_exception!(brushplan._errors, Error);
pyo3::import_exception!(brushplan._errors, NoPlan);
pyo3::import_exception!(brushplan._errors, Rejected);

/// What a job printed and drew.
#[pyclass(frozen)]
struct Run {
    /// For each problem or file: its summary as JSON, what `--json` prints, and its steps.
    #[pyo3(get)]
    answers: Vec<(String, String, String)>,
    #[pyo3(get)]
    output: Vec<u8>,
    #[pyo3(get)]
    notes: Vec<String>,
    /// Every finding, as JSON.
    #[pyo3(get)]
    findings: String,
    picture: Option<Picture>,
}

#[pymethods]
impl Run {
    fn storyboard(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.picture.as_ref().map(Picture::svg))
    }
}

/// Runs the job that `arguments` name. Files in `given` are read from memory.
#[pyfunction]
fn run(
    py: Python<'_>,
    arguments: Vec<OsString>,
    given: HashMap<PathBuf, Vec<u8>>,
    draws: bool,
) -> PyResult<Run> {
    let job = Job::from_arguments(arguments).map_err(exception)?;
    let mut recorder = Recorder { picture: draws.then(Picture::new), ..Recorder::default() };
    let cancel = recorder.cancel.clone();
    until_interrupted(py, &cancel, || job.run(&mut Disk { given }, &mut recorder))?
        .map_err(exception)?;
    let answers = recorder.answers.into_iter().map(|answer| {
        (
            serde_json::to_string(&answer).expect("a summary is plain data"),
            answer.json,
            answer.steps,
        )
    });
    let Recorder { output, notes, findings, picture, .. } = recorder;
    let findings = serde_json::to_string(&findings).expect("findings are plain data");
    Ok(Run { answers: answers.collect(), output, notes, findings, picture })
}

/// Does `work` on another thread with the interpreter released, and cancels it if a signal handler
/// raises, as that of Ctrl-C does.
fn until_interrupted<T: Send>(
    py: Python<'_>,
    cancel: &CancelToken,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let wait = || receiver.lock().expect("only this thread waits").recv_timeout(SIGNAL_INTERVAL);
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, move || sender.send(work()).ok())?;
        let mut raised = Ok(());
        loop {
            match py.detach(wait) {
                Ok(result) => return raised.map(|()| result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::new_err("the job failed"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    raised =
                        raised.and_then(|()| py.check_signals().inspect_err(|_| cancel.cancel()));
                }
            }
        }
    })
}

fn exception(error: Finding) -> PyErr {
    match error.kind() {
        FindingKind::InvalidPlan => Rejected::new_err(error.to_string()),
        FindingKind::NoPlan(_) => NoPlan::new_err(error.to_string()),
        FindingKind::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => Error::new_err(error.to_string()),
    }
}

/// The long flags of a job, each with whether it takes a value.
#[pyfunction]
fn flags(job: &str) -> HashMap<String, bool> {
    let jobs = Job::command();
    let flags = jobs.find_subcommand(job).into_iter().flat_map(clap::Command::get_arguments);
    let named = flags.filter_map(|flag| Some((flag.get_long()?, flag.get_action().takes_values())));
    named.map(|(name, takes_value)| (name.to_owned(), takes_value)).collect()
}

/// Runs the whole command and gives its exit status. `launcher` is the file that starts it.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>, launcher: Option<PathBuf>) -> u8 {
    py.detach(|| cli::run_from(launcher, arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Run, flags, main, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
