//! The `--proof` flags of `solve`, which writes a certificate, and of `check`, which reads one.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadInput, BadSetting, FileAccess, Interrupted, InvalidPlan};
use brushplan_core::{CancelToken, Finding, Options, Outcome, Problem, Setting, message};
use brushplan_engine::solve_with_proof;
use brushplan_proof::{ProofError, check_next, ensure_provable};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::limits::parse_size;
use crate::job::context::{Context, Result, cannot_write, name_of};
use crate::job::files::{Draft, is_standard};

#[derive(clap::Args)]
pub struct WriteProofFlag {
    /// Write a certificate of the lower bound, for `check --proof`
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named))]
    proof: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ReadProofFlags {
    /// Also confirm each plan's lower bound, by a certificate from `solve --proof`
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named))]
    proof: Option<PathBuf>,

    /// The most memory for checking the certificate, like 500MB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_size)]
    memory_limit: u64,
}

fn named(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_standard(&path) { Err("name a file") } else { Ok(path) }
}

/// The certificates so far, which have not yet taken the file's place.
pub struct ProofWriter<'a> {
    path: &'a Path,
    draft: Draft,
}

impl WriteProofFlag {
    /// Fails if the file cannot or must not be written, and keeps the job's other outputs off it.
    pub fn begin(&self, context: &mut Context) -> Result<Option<ProofWriter<'_>>> {
        let Some(path) = &self.proof else { return Ok(None) };
        context.check_output(path, None)?;
        context.protect(path);
        context.console.outlive_reader();
        let draft = context.files.begin_draft(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Some(ProofWriter { path, draft }))
    }
}

impl ProofWriter<'_> {
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Result<Outcome> {
        ensure_provable(problem).map_err(|error| finding(error, self.path))?;
        let outcome = solve_with_proof(problem, options, &mut self.draft);
        outcome.map_err(|error| cannot_write(self.path, &error))
    }

    pub fn finish(self, context: &mut Context) -> Result {
        context.write_draft(self.path, self.draft)
    }
}

/// A file with a certificate for each problem, in their order.
pub struct ProofReader<'a> {
    path: &'a Path,
    input: BufReader<Cancellable>,
    lines: usize,
    memory_limit: u64,
}

impl ReadProofFlags {
    pub fn open(&self, context: &mut Context) -> Result<Option<ProofReader<'_>>> {
        let Some(path) = &self.proof else { return Ok(None) };
        let file = context.files.open(path).map_err(|it| finding(ProofError::Io(it), path))?;
        let input = BufReader::new(Cancellable { file, cancel: context.console.cancel_token() });
        Ok(Some(ProofReader { path, input, lines: 0, memory_limit: self.memory_limit }))
    }
}

impl ProofReader<'_> {
    /// The bound that the next certificate proves, which must be at least the `claimed` one.
    pub fn bound(&mut self, problem: &Problem, claimed: usize) -> Result<usize> {
        match check_next(problem, &mut self.input, &mut self.lines, self.memory_limit) {
            Ok(bound) if bound >= claimed => Ok(bound),
            Ok(bound) => {
                let cause =
                    format!("it proves a lower bound of {bound}, but the plan claims {claimed}");
                Err(InvalidPlan.says(cause).in_file(name_of(self.path)))
            }
            Err(_) if self.input.get_ref().cancel.is_cancelled() => {
                Err(Interrupted.says("interrupted"))
            }
            Err(error) => Err(finding(error, self.path)),
        }
    }

    /// Fails if the file goes on.
    pub fn finish(mut self) -> Result {
        let cause = "it goes on after the certificate of the last problem".into();
        let error = match self.input.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(_) => ProofError::Unreadable { line: self.lines + 1, cause },
            Err(error) => ProofError::Io(error),
        };
        Err(finding(error, self.path))
    }
}

/// The checker reads as it works, so a read that fails stops it.
struct Cancellable {
    file: Box<dyn Read>,
    cancel: CancelToken,
}

impl Read for Cancellable {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.cancel.is_cancelled() {
            return Err(io::Error::other("interrupted"));
        }
        self.file.read(bytes)
    }
}

fn finding(error: ProofError, path: &Path) -> Finding {
    let finding = match error {
        ProofError::Unsupported(what) => {
            return BadSetting.says(message![Setting::Proof, " is not for a problem with {what}"]);
        }
        ProofError::Io(error) => FileAccess.says(format!("cannot read it: {error}")),
        ProofError::Rejected { .. } => InvalidPlan.says(error.to_string()),
        ProofError::MemoryLimit { .. } => {
            BadSetting.says(message!["{error}; raise ", Setting::MemoryLimit])
        }
        _ => BadInput.says(error.to_string()),
    };
    finding.in_file(name_of(path))
}
