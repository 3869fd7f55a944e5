//! The library as a WebAssembly module. An instance answers one request; see `protocol.ts`.

mod worker;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use brushplan::job::{self, FileKind, Files, Job, Recorder, Worded};
use brushplan::{Picture, Reporter, Suggestion};
use serde::Deserialize;
use serde_json::json;
use worker::{Dropped, send};

const MOST_FINDINGS: usize = 100;

/// How a sentence names the control for each setting.
static CONTROLS: OnceLock<HashMap<String, String>> = OnceLock::new();

#[derive(Deserialize)]
struct Request {
    /// The command's arguments. With none, the request asks what kinds the files are of.
    arguments: Option<Vec<String>>,
    names: Vec<PathBuf>,
    controls: HashMap<String, String>,
}

/// Answers the worker's request.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    std::panic::set_hook(Box::new(|panic| {
        let message = job::own_fault(panic.payload_as_str()).to_string();
        send(&json!({"type": "crash", "message": message}), &[]);
    }));
    let request = worker::read(0).expect("the request is in memory");
    let Request { arguments, names, controls } =
        serde_json::from_slice(&request).expect("the page made it");
    CONTROLS.get_or_init(|| controls);
    match arguments {
        Some(arguments) => run(arguments, Dropped(names)),
        None => tell_kinds(names),
    }
}

fn tell_kinds(names: Vec<PathBuf>) {
    let mut files = Dropped(names.clone());
    // A file that cannot be read is judged by its name, and its job will give the cause.
    let kind = |name: &PathBuf| FileKind::of(name, &files.read(name).unwrap_or_default());
    send(&json!({"type": "kinds", "kinds": names.iter().map(kind).collect::<Vec<_>>()}), &[]);
}

fn as_control(Suggestion { setting, value, .. }: &Suggestion) -> String {
    match (CONTROLS.get().and_then(|controls| controls.get(setting.name())), value) {
        (Some(control), Some(value)) => format!("{value:?} as {control}"),
        (Some(control), None) => control.clone(),
        (None, _) => format!("the command’s --{}", setting.name()),
    }
}

fn run(arguments: Vec<String>, mut files: Dropped) {
    let show = |text: String| send(&json!({"type": "progress", "text": text}), &[]);
    let reporter = Reporter::new(as_control);
    let mut recorder = Recorder {
        reporter,
        picture: Some(Picture::new()),
        on_progress: Some(Arc::new(move |progress| show(job::progress(progress)))),
        on_stage: Some(Arc::new(move |stage, done| show(job::stage(stage, done)))),
        ..Recorder::default()
    };
    let result = Job::from_arguments(arguments).and_then(|job| job.run(&mut files, &mut recorder));
    let Recorder { output, findings, answers, picture, table, .. } = recorder;
    if !output.is_empty() {
        send(&json!({"type": "file", "name": null}), &output);
    }
    match result {
        Ok(()) => {
            let unproved = || answers.iter().filter(|answer| !answer.optimal);
            let message = json!({
                "type": "answer",
                "table": table,
                "summary": unproved().next().or(answers.first()),
                "findings": findings[..findings.len().min(MOST_FINDINGS)],
                "problems": answers.len(),
                "unproved": unproved().count(),
            });
            send(&message, job::scenes(&picture.unwrap_or_default()).as_bytes());
        }
        Err(error) => {
            send(
                &json!({"type": "refusal", "table": table, "error": Worded::new(&error, reporter)}),
                &[],
            );
        }
    }
}
