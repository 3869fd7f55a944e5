//! No bytes make the checker panic, or prove more than the optimum.
//!
//! Random text would seldom get past the first lines, so the input is also read as changes to a true
//! certificate, whose bound has been raised by one.

#![no_main]

use std::sync::LazyLock;

use brushplan::{Options, Problem, check_proof, solve_with_proof};

struct Case {
    problem: Problem,
    optimum: usize,
    lines: Vec<Vec<String>>,
}

/// So many chains, of this length, in so many colors.
const SHAPES: [[usize; 3]; 6] =
    [[2, 2, 2], [3, 4, 3], [5, 14, 4], [9, 8, 5], [14, 3, 16], [30, 2, 14]];

static CASES: LazyLock<[Case; 6]> = LazyLock::new(|| SHAPES.map(case));

fn case([chains, length, colors]: [usize; 3]) -> Case {
    let (mut builder, mut last, mut random) = (Problem::builder(), None, 1u32);
    for number in 0..chains * length {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let color = (random >> 16) as usize % colors;
        let task = builder.task(&number.to_string(), &color.to_string());
        match last.replace(task).filter(|_| number % length > 0) {
            Some(last) if number % 2 == 0 => builder.strict_rule(last, task),
            Some(last) => builder.rule(last, task),
            None => continue,
        };
    }
    let (problem, mut text) = (builder.build().unwrap(), Vec::new());
    let options = Options::new().time_limit(None).threads(1);
    let optimum = solve_with_proof(&problem, &options, &mut text).unwrap().plan().len();
    let fields = |line: &str| line.split(' ').map(String::from).collect();
    Case { problem, optimum, lines: str::from_utf8(&text).unwrap().lines().map(fields).collect() }
}

fn changed(case: &Case, changes: &[u8]) -> String {
    let mut lines = case.lines.clone();
    lines[1][1] = (case.optimum + 1).to_string();
    for &[kind, line, field, value] in changes.as_chunks().0.iter().take(64) {
        let (at, other) = (usize::from(line) % lines.len(), usize::from(field) % lines.len());
        let field = usize::from(field) % lines[at].len();
        let old: u32 = lines[at][field].parse().unwrap_or(0);
        match kind % 7 {
            0 => lines[at][field] = value.to_string(),
            1 => lines[at][field] = old.wrapping_add_signed((value as i8).into()).to_string(),
            2 => lines[at].extend([value % 16, value / 16].map(|number| number.to_string())),
            3 => lines[at].truncate(field + 1),
            4 if lines.len() > 1 => drop(lines.remove(at)),
            5 => lines.insert(at, lines[other].clone()),
            _ => lines.swap(at, other),
        }
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, rest)) = bytes.split_first() else { return };
    let case = &CASES[usize::from(first) % CASES.len()];
    let options = Options::new().memory_limit(16 << 20);
    for text in [bytes, changed(case, rest).as_bytes()] {
        if let Ok(bound) = check_proof(&case.problem, text, &options) {
            assert!(bound <= case.optimum);
        }
    }
});
