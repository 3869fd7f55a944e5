//! The library as a WebAssembly module. An instance answers one request; see `protocol.ts`.

mod worker;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use brushplan::job::{self, Files, Guess, Job, Recorder, Worded};
use brushplan::{Picture, Reporter, Setting, Suggestion};
use serde::Deserialize;
use serde_json::{Value, json};
use worker::{Dropped, send};

const MOST_FINDINGS: usize = 100;

/// How a sentence names the control for each setting.
static CONTROLS: OnceLock<HashMap<String, String>> = OnceLock::new();

#[derive(Deserialize)]
struct Request {
    /// The command's arguments. With none, the request asks what the files may be for.
    arguments: Option<Vec<String>>,
    names: Vec<PathBuf>,
    controls: HashMap<String, String>,
    /// The name of a ZIP archive that takes all the files that are written.
    archive: Option<String>,
}

/// Answers the worker's request.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    std::panic::set_hook(Box::new(|panic| {
        let message = job::own_fault(panic.payload_as_str()).to_string();
        send(&json!({"type": "crash", "message": message}), &[]);
    }));
    let request = worker::read(0).expect("the request is in memory");
    let Request { arguments, names, controls, archive } =
        serde_json::from_slice(&request).expect("the page made it");
    CONTROLS.get_or_init(|| controls);
    match arguments {
        Some(arguments) => run(arguments, Dropped::new(names), archive),
        None => tell_guesses(names),
    }
}

fn tell_guesses(names: Vec<PathBuf>) {
    let mut files = Dropped::new(names.clone());
    let guess = |name: &PathBuf| match files.read(name) {
        Ok(bytes) => Guess::of(name, &bytes),
        Err(error) => Guess::refused(format!("cannot read it: {error}")),
    };
    send(&json!({"type": "guesses", "guesses": names.iter().map(guess).collect::<Vec<_>>()}), &[]);
}

fn as_control(Suggestion { setting, value, .. }: &Suggestion) -> String {
    match (CONTROLS.get().and_then(|controls| controls.get(setting.name())), value) {
        (Some(control), Some(value)) if value != "none" => format!("“{value}” under {control}"),
        (Some(control), Some(_)) => format!("“None” under {control}"),
        (Some(control), None) => control.clone(),
        (None, _) if *setting == Setting::Plan => "the work sheet".into(),
        (None, _) if *setting == Setting::From => "another role for it under “Files”".into(),
        (None, _) => format!("--{} in the brushplan command, which the page lacks", setting.name()),
    }
}

fn run(arguments: Vec<String>, mut files: Dropped, archive: Option<String>) {
    let show = |text: String| send(&json!({"type": "progress", "text": text}), &[]);
    let reporter = Reporter::new(as_control);
    let mut recorder = Recorder {
        reporter,
        wants_preview: true,
        picture: Some(Picture::new()),
        on_progress: Some(Arc::new(move |progress| show(job::progress(progress)))),
        on_stage: Some(Arc::new(move |stage, done| show(job::stage(stage, done)))),
        ..Recorder::default()
    };
    let result = Job::from_arguments(arguments).and_then(|job| job.run(&mut files, &mut recorder));
    let Recorder { output, findings, answers, picture, table, .. } = recorder;
    let order = answers
        .first()
        .filter(|_| archive.is_some())
        .and_then(|first| Some(serde_json::from_str::<Value>(&first.json).ok()?["order"].take()));
    files.hand_over(archive);
    if !output.is_empty() {
        send(&json!({"type": "file", "name": null}), &output);
    }
    match result {
        Ok(()) => {
            let unproved = || answers.iter().filter(|answer| !answer.optimal);
            // The hoops of an order repeat each other's findings.
            let mut seen = HashSet::new();
            let findings = findings.iter().map(|finding| json!(finding));
            let findings = findings.filter(|finding| seen.insert(finding.to_string()));
            let message = json!({
                "type": "answer",
                "table": table,
                "summary": unproved().next().or(answers.first()),
                "findings": Vec::from_iter(findings.take(MOST_FINDINGS)),
                "order": order,
                "ranks": answers.iter().map(|answer| answer.rank).collect::<Vec<_>>(),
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
