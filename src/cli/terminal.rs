//! Standard output and error. No name or message can steer the terminal through them.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use brushplan_core::{CancelToken, Finding, Options, Reporter, Severity};
use brushplan_sort::SortOptions;
use clap::builder::styling::AnsiColor;

use super::{interrupt, progress};
use crate::job::Console;

/// The command's console. Flush it, or an error of the last write is lost.
pub struct Terminal {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    outlives_reader: bool,
}

impl Terminal {
    pub fn new() -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self { is_terminal: out.get_ref().is_terminal(), out, outlives_reader: false }
    }

    fn excuse(&self, written: io::Result<()>) -> io::Result<()> {
        let is_closed = written.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::BrokenPipe);
        if is_closed && self.outlives_reader { Ok(()) } else { written }
    }
}

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A file or a pipe gets the bytes as they are, since there they are data.
        let shown = self.is_terminal.then(|| harmless(&String::from_utf8_lossy(bytes)));
        let written = self.out.write_all(shown.as_ref().map_or(bytes, String::as_bytes));
        self.excuse(written).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        self.excuse(flushed)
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

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: &str) {
    io::stderr().write_all((harmless(line) + "\n").as_bytes()).ok();
}

/// Writes a failure to standard error, after a label in red.
pub fn complain(label: &str, failure: &Finding) {
    let red = AnsiColor::Red.on_default().bold();
    let sentence = harmless(&Reporter::FLAGS.sentence(failure));
    writeln!(anstream::stderr(), "{red}{label}{red:#} {sentence}").ok();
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
