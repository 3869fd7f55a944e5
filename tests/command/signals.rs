use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use crate::{HARD, Shell};

#[test]
fn ctrl_c_prints_the_best_plan_so_far_and_is_status_130() {
    let shell = Shell::new();
    shell.out(&format!("{HARD}; (echo 2 1 0 0 1 1 1; tail -n +2 hard.in) > two.in"));
    let mut command = shell.command("exec brushplan solve two.in --json --time-limit none");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut out, mut plans) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    // The easy board's answer shows that the hard one is about to begin.
    out.read_line(&mut plans).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    shell.out(&format!("kill -INT {}", child.id()));
    out.read_to_string(&mut plans).unwrap();

    let end = child.wait_with_output().unwrap();
    assert_eq!(end.status.code(), Some(130));
    assert!(String::from_utf8(end.stderr).unwrap().starts_with("board 2: interrupted with"));
    shell.write("plans.json", plans);
    shell.out("brushplan check two.in plans.json");
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let shell = Shell::new();
    let mut child = shell.command("exec brushplan solve").stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so that it returns only once the command is reading.
    let mut input = child.stdin.take().unwrap();
    input.write_all(&vec![b' '; 4 << 20]).unwrap();
    shell.out(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
