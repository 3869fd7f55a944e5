//! Each rule of the checker, with a certificate that only this rule stops. None comes from the engine.

mod arguments;
mod reading;
mod searches;

use brushplan_core::Problem;
use brushplan_proof::{ProofError, check_next};

/// A task for each letter, in that color. Rules are like `0>1`, or `0>>1` if they are strict.
fn problem(colors: &str, rules: &str) -> Problem {
    let mut builder = Problem::builder();
    let add = |(v, color): (usize, char)| builder.task(&v.to_string(), &color.to_string());
    let tasks: Vec<_> = colors.chars().enumerate().map(add).collect();
    let task = |number: &str| tasks[number.parse::<usize>().unwrap()];
    for rule in rules.split_whitespace() {
        match (rule.split_once(">>"), rule.split_once('>').unwrap()) {
            (Some((first, second)), _) => builder.strict_rule(task(first), task(second)),
            (None, (first, second)) => builder.rule(task(first), task(second)),
        };
    }
    builder.build().unwrap()
}

fn check_text(problem: &Problem, text: &str) -> Result<usize, ProofError> {
    check_next(problem, &mut text.as_bytes(), &mut 0, 1 << 30)
}

/// The lines of `argument` have semicolons between them.
fn certificate(bound: usize, argument: &str) -> String {
    format!("brushplan-proof 1\nbound {bound}\n{}\n", argument.replace(';', "\n"))
}

#[track_caller]
fn proves(problem: &Problem, bound: usize, argument: &str) {
    assert_eq!(check_text(problem, &certificate(bound, argument)).unwrap(), bound);
    fails(problem, bound + 1, argument, "its steps prove only");
}

#[track_caller]
fn fails(problem: &Problem, bound: usize, argument: &str, words: &str) {
    match check_text(problem, &certificate(bound, argument)) {
        Err(ProofError::Rejected { cause, .. }) if cause.contains(words) => {}
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_checker_is_as_short_as_the_manual_says() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    assert!(texts.map(|text| text.lines().count()).sum::<usize>() < 1000);
}
