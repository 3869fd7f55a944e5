//! The command, run through the shell as a user would.

#![cfg(all(unix, feature = "cli"))]

mod docs;
mod failures;
mod files;
mod order_lists;
mod output;
mod proofs;
mod signals;
mod tables;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The binary that `BRUSHPLAN` names, or else the one just built.
fn binary() -> PathBuf {
    std::env::var_os("BRUSHPLAN").unwrap_or(env!("CARGO_BIN_EXE_brushplan").into()).into()
}

/// An empty folder but for a copy of `examples/`, with the binary on the path.
struct Shell(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.out(&format!("cp -R '{ROOT}/examples' ."));
        shell
    }

    fn command(&self, script: &str) -> Command {
        let path =
            format!("{}:{}", binary().parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", path).env("HOME", self.0.path()).env_remove("XDG_CONFIG_HOME");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, script: &str) -> Run {
        let output = self.command(script).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a script that must succeed with nothing on standard error.
    #[track_caller]
    fn out(&self, script: &str) -> String {
        let run = self.run(script);
        assert!(run.status == 0 && run.err.is_empty(), "{script}: {run:?}");
        run.out
    }

    #[track_caller]
    fn fails(&self, script: &str, status: i32, words: &str) {
        let run = self.run(script);
        assert!(
            run.status == status && run.err.contains(words) && run.out.is_empty(),
            "{script}: {run:?}"
        );
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

/// Writes `hard.in`, which no search proves soon.
const HARD: &str = "brushplan generate board --rectangles 3000 --colors 12 > hard.in";
