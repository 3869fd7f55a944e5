//! Standard output and error. No name or message can steer the terminal through them.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use brushplan_core::{CancelToken, Finding, Options, Reporter, Severity};
use brushplan_sort::SortOptions;
use clap::builder::styling::AnsiColor;

use super::{interrupt, progress};
use crate::job::Console;

/// The command's console. Flush it, or an error of the last write is lost.
pub struct Terminal(BufWriter<Stdout>);

struct Stdout {
    lock: StdoutLock<'static>,
    is_terminal: bool,
    outlives_reader: bool,
}

impl Terminal {
    pub fn new() -> Self {
        let lock = io::stdout().lock();
        let stdout = Stdout { is_terminal: lock.is_terminal(), lock, outlives_reader: false };
        Self(BufWriter::with_capacity(1 << 16, stdout))
    }
}

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.get_ref().is_terminal {
            // A file or a pipe gets the bytes as they are, since there they are data.
            self.0.write_all(harmless(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.0.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Console for Terminal {
    fn note(&mut self, line: &str) {
        note(line);
    }

    fn reporter(&self) -> Reporter {
        Reporter::FLAGS
    }

    fn found(&mut self, finding: &Finding) {
        progress::end();
        match finding.severity() {
            Severity::Error => complain("error:", finding),
            _ => note(&Reporter::FLAGS.line(finding)),
        }
    }

    fn cancel_token(&mut self) -> CancelToken {
        interrupt::token()
    }

    fn begin_search(&mut self, label: &str, options: Options) -> Options {
        progress::begin(label, options)
    }

    fn watch_stages(&mut self, options: SortOptions) -> SortOptions {
        progress::watch_stages(options)
    }

    fn end_search(&mut self) {
        progress::end();
    }

    fn outlive_reader(&mut self) {
        self.0.get_mut().outlives_reader = true;
    }
}

impl Stdout {
    fn excuse<T>(&self, error: io::Error, done: T) -> io::Result<T> {
        if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe {
            Ok(done)
        } else {
            Err(error)
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock.write(bytes).or_else(|error| self.excuse(error, bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock.flush().or_else(|error| self.excuse(error, ()))
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: &str) {
    io::stderr().write_all((harmless(line) + "\n").as_bytes()).ok();
}

/// Writes a failure to standard error, after a label in red.
pub fn complain(label: &str, failure: &Finding) {
    let red = AnsiColor::Red.on_default().bold();
    writeln!(
        anstream::stderr(),
        "{red}{label}{red:#} {}",
        harmless(&Reporter::FLAGS.sentence(failure))
    )
    .ok();
}

/// Spells out every control character but tabs and the ends of lines.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
