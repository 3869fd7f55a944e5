//! Why a command did not succeed, what the user is told, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;

pub const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub enum Failure {
    /// `check` found a fault in the plan.
    Rejected(String),
    /// Bad input or usage, or output that cannot be written.
    Bad(String),
    Interrupted,
    /// Whoever reads our output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// A fault in the file that the user knows as `name`.
    pub fn in_file(name: impl Display, cause: impl Display) -> Self {
        Self::Bad(format!("{name}: {cause}"))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (label, message, status) = match self {
            Self::Rejected(message) => ("rejected:", message, 1),
            Self::Bad(message) => ("error:", message, 2),
            Self::Interrupted => return INTERRUPTED.into(),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        let red = AnsiColor::Red.on_default().bold();
        writeln!(anstream::stderr(), "{red}{label}{red:#} {message}").ok();
        status.into()
    }
}

/// For writing to standard output. Errors of files go through [`Failure::in_file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Bad(format!("cannot write to standard output: {error}")),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}
