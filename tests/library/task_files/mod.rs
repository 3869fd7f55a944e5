//! Tables, JSON and words as `Input::read` takes them, with options and warnings.

mod costs;
mod exports;
mod order_lists;
mod order_oracle;
mod own_rows;
mod routings;
mod several_tools;
mod warnings;
mod wildcards;
mod words;
#[cfg(feature = "workbook")]
mod workbooks;

use brushplan::{Input, InputError, Problem, ReadOptions, TaskFile};

fn try_read<'a>(
    name: &str,
    bytes: &'a (impl AsRef<[u8]> + ?Sized),
    options: &ReadOptions,
) -> Result<TaskFile<'a>, InputError> {
    match Input::read(name, bytes.as_ref(), options)? {
        Input::Tasks(file) => Ok(file),
        _ => panic!("{name} was read as boards"),
    }
}

#[track_caller]
fn table<'a>(bytes: &'a (impl AsRef<[u8]> + ?Sized), options: &ReadOptions) -> TaskFile<'a> {
    try_read("tasks.csv", bytes, options).unwrap()
}

fn plain() -> ReadOptions {
    ReadOptions::new()
}

fn by_job() -> ReadOptions {
    ReadOptions::new().chain_by("Job")
}

/// The rules in alphabetical order, like "a<b b<c".
fn rules(file: &TaskFile<'_>) -> String {
    let described = crate::describe(file.problem());
    let mut rules: Vec<_> = described.split('|').filter(|part| part.contains('<')).collect();
    rules.dedup();
    rules.join(" ")
}

/// The colors of each task, like "red red|blue -".
fn colors(problem: &Problem) -> String {
    let of_task = |task| match problem.colors_of(task) {
        [] => "-".to_owned(),
        all => all.iter().map(|&color| problem.color_name(color)).collect::<Vec<_>>().join("|"),
    };
    problem.tasks().map(of_task).collect::<Vec<_>>().join(" ")
}

/// The file has just these warnings, each with the given words.
#[track_caller]
fn assert_warns(file: &TaskFile<'_>, words: &[&str]) {
    let found: Vec<_> = file.warnings().iter().map(ToString::to_string).collect();
    let is_said = |words: &&str| found.iter().any(|warning| warning.contains(words));
    assert!(found.len() == words.len() && words.iter().all(is_said), "{found:#?}, not {words:?}");
}
