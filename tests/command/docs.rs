//! Runs the `console` blocks of the README and the docs, so that they cannot go stale.
//!
//! A line that begins with `$ ` is a command, and the lines below it are all that it prints. A
//! line of `...` stands for any lines. The commands of one page share a folder.

use std::fs;
use std::path::Path;

use crate::{ROOT, Shell};

fn fits(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| fits(rest, &found[skipped..])),
        [line, rest @ ..] => found.first() == Some(line) && fits(rest, &found[1..]),
    }
}

fn pages() -> Vec<(String, String)> {
    let list = |folder| fs::read_dir(Path::new(ROOT).join("docs").join(folder)).unwrap();
    let docs = ["guides", "reference", "internals"].into_iter().flat_map(list);
    let others = ["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name));
    let pages = docs.map(|entry| entry.unwrap().path()).chain(others);
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn commands_print_what_the_docs_show() {
    let (mut commands, mut stale) = (0, String::new());
    for (name, page) in pages() {
        let shell = Shell::new();
        // The reader's own solution, which the docs compare with ours.
        shell.out("printf '#!/bin/sh\\nexec brushplan solve' > mine && chmod +x mine");
        let blocks =
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.lines().collect();
            let run = shell.run(&format!("exec 2>&1; {}", lines[0]));
            let found: Vec<_> = run.out.lines().collect();
            let may_fail = example.contains("\nerror: ") || example.contains("\nrejected: ");
            if !fits(&lines[1..], &found) || run.status != 0 && !may_fail {
                stale += &format!("{name}: `{}` gives {}:\n{}\n", lines[0], run.status, run.out);
            }
            commands += 1;
        }
    }
    assert!(stale.is_empty(), "{stale}");
    assert!(commands >= 10);
}

#[test]
fn links_lead_somewhere() {
    for (name, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains(':')) {
            assert!(
                Path::new(&name).parent().unwrap().join(target).exists(),
                "{name} links to {target}"
            );
        }
    }
}
